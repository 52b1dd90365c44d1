import { Slot } from "../../protocol/index";
import { shared } from "./bridge";

/** Simulated seconds since the scene began. It is 0 at load and in the first tick. */
export function curtime(): number {
  return shared[Slot.Tick] / shared[Slot.TickRate];
}

/** Ticks a second: 66.566669 on a 66-tick server. */
export function tickRate(): number {
  return shared[Slot.TickRate];
}

/** Seconds a tick: the dt of an integral or a derivative. */
export function tickInterval(): number {
  return 1 / shared[Slot.TickRate];
}

/** The acceleration of gravity along the world's −Z, in units/s². It is 600 unless the scene says otherwise. */
export function gravity(): number {
  return shared[Slot.Gravity];
}
