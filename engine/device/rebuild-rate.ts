import type { Body } from "../body/body";
import type { DeviceContext } from "./context";

/** The bodies of one contraption that the inputs of its parts may cause to be rebuilt in a tick, on average. */
export const REBUILT_BODIES_PER_TICK = 50;

/**
 * Whether a part's input may cause an edit of the body's contraption in this tick. A rebuild takes time in proportion to
 * the contraption's size, and no chip pays for this one. All parts wait for the same ticks, so they cannot take turns.
 */
export const mayRebuildNow = (world: DeviceContext, body: Body): boolean =>
  world.tickCount % Math.ceil(world.contraptionOf(body).size / REBUILT_BODIES_PER_TICK) === 0;
