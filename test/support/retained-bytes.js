// For processes that are run with --expose-gc.
import { setTimeout as delay } from "node:timers/promises";

/** What JavaScript's objects and buffers take, once garbage is gone. */
export async function retainedBytes() {
  for (let i = 0; i < 3; i++) {
    gc();
    await delay(10);
  }
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}
