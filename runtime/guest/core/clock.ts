import { Slot } from "../../protocol/index";
import { shared } from "./bridge";

/** The simulated time since the scene began, in seconds. The time is 0 while the script loads and in the first tick. */
export function curtime(): number {
  return shared[Slot.Tick] / shared[Slot.TickRate];
}

/** The length of a tick, in seconds. Use this as the dt of an integral or a derivative. */
export function tickInterval(): number {
  return 1 / shared[Slot.TickRate];
}

/** The number of ticks per second: 66.566669 on a 66-tick server. */
export function tickRate(): number {
  return shared[Slot.TickRate];
}

/** The acceleration of gravity along the world's −Z axis, in units/s². The default is 600. */
export function gravity(): number {
  return shared[Slot.Gravity];
}
