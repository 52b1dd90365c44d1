import type Jolt from "jolt-physics";
import type { JoltInstance } from "./instance";

type Transfer = (address: number, count: number) => void;

function recorder(jolt: JoltInstance, transfer: Transfer): Jolt.StateRecorderJS {
  const stream = new jolt.api.StateRecorderJS();
  stream.ReadBytes = transfer;
  stream.WriteBytes = transfer;
  stream.IsEOF = () => false;
  stream.IsFailed = () => false;
  return stream;
}

/**
 * Saves everything that a step changes: motion, sleep timers, and the contact and constraint impulses for warm
 * starting.
 */
export function saveState(jolt: JoltInstance, physics: Jolt.PhysicsSystem): Uint8Array {
  const heap = jolt.api.HEAPU8;
  let bytes = new Uint8Array(4096);
  let size = 0;
  const write: Transfer = (address, count) => {
    if (size + count > bytes.length) {
      const larger = new Uint8Array(2 * (size + count));
      larger.set(bytes);
      bytes = larger;
    }
    for (let i = 0; i < count; i++) bytes[size++] = heap[address + i];
  };
  jolt.using(recorder(jolt, write), (stream) => physics.SaveState(stream));
  return bytes.slice(0, size);
}

export function loadState(jolt: JoltInstance, physics: Jolt.PhysicsSystem, bytes: Uint8Array): void {
  const heap = jolt.api.HEAPU8;
  let at = 0;
  const read: Transfer = (address, count) => {
    for (let i = 0; i < count; i++) heap[address + i] = bytes[at++];
  };
  const restored = jolt.using(recorder(jolt, read), (stream) => physics.RestoreState(stream));
  if (!restored || at !== bytes.length) throw new Error("The saved physics state does not fit the rebuilt world.");
}

/**
 * Sets the length of the previous step. Jolt scales its warm-start impulses by the ratio of the new step's length to
 * it.
 */
export function setPreviousStep(jolt: JoltInstance, physics: Jolt.PhysicsSystem, seconds: number): void {
  // The record is the state's kind, the step length, and a gravity vector of zero.
  const bytes = new Uint8Array(17);
  bytes[0] = jolt.api.EStateRecorderState_Global;
  new DataView(bytes.buffer).setFloat32(1, seconds, true);
  loadState(jolt, physics, bytes);
}
