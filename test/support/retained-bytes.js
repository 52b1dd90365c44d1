// This module needs a process that was started with --expose-gc.
import { setTimeout as delay } from "node:timers/promises";

/** The bytes that JavaScript objects and buffers occupy after garbage collection. */
export async function retainedBytes() {
  for (let i = 0; i < 3; i++) {
    gc();
    await delay(10);
  }
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}
