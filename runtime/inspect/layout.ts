/** The places of a loaded scene's bodies and devices, from which the editor computes its geometric edits. */
import { internalsOf } from "../simulation/internals";
import type { Simulation } from "../simulation/simulation";
import { type Placement, placementOf } from "../simulation/views";

/** The placement is that of the body's origin. */
export interface BodyLayout extends Placement {
  readonly mass: number;
  /** Whether the body is frozen or kinematic. */
  readonly isFixed: boolean;
}

/** A joint or a part. A part's `a` is its carrier, and its `b` is the body that it adds. */
export interface DeviceLayout {
  /** Undefined for the world. */
  readonly a: string | undefined;
  readonly b: string | undefined;
  /** The world placement of each end. */
  readonly ends: readonly [Placement, Placement];
  /** Whether moving one of the two bodies alone would pull the device apart. */
  readonly isRigid: boolean;
  readonly isTwoEnded: boolean;
  /** Present for a hinge or a slider. */
  readonly coordinate: "angle" | "length" | undefined;
}

export interface Layout {
  readonly bodies: ReadonlyMap<string, BodyLayout>;
  readonly devices: ReadonlyMap<string, DeviceLayout>;
}

export function layoutOf(sim: Simulation): Layout {
  const { world } = internalsOf(sim).live;
  const bodies = Array.from(world.bodies(), ({ name, origin, settings }): [string, BodyLayout] => [
    name,
    { ...placementOf(origin), mass: settings.mass, isFixed: settings.frozen || settings.kinematic },
  ]);
  const devices = Array.from(world.devices, ({ name, a, b, endA, endB, type }): [string, DeviceLayout] => [
    name,
    {
      a: a?.name,
      b: b?.name,
      ends: [placementOf(endA), placementOf(endB)],
      isRigid: type.holds !== undefined,
      isTwoEnded: type.twoEnded === true,
      coordinate: type.coordinate?.name,
    },
  ]);
  return { bodies: new Map(bodies), devices: new Map(devices) };
}
