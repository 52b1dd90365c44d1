import type { Device } from "../device/device";
import { clamp, MAX_COORDINATE } from "../math/units";
import { addScaled, type Vec3 } from "../math/vec3";
import type { Trace, TraceQuery } from "../queries/trace";

/** A trace, with the two ends of the whole ray. */
export interface Beam extends Trace, Pick<TraceQuery, "from" | "to"> {}

/** Casts a ray from a part along a unit direction in world axes. The caller reports it to `onBeam`. */
export function traceBeam(
  { world, endA }: Device<unknown, unknown>,
  length: number,
  direction: Vec3,
  hitWater: boolean,
  accepts: TraceQuery["accepts"],
): Beam {
  const from = endA.pos;
  const to = addScaled(from, direction, length);
  return Object.assign(world.trace({ from, to, hitGround: true, hitWater, accepts }), { from, to });
}

/** Casts a ray that ignores the part's own contraption. */
export function castBeam(
  device: Device<unknown, unknown>,
  length: number,
  direction: Vec3 = device.axis,
  hitWater = false,
): Beam {
  const { world, a } = device;
  const own = a && world.contraptionOf(a);
  const beam = traceBeam(device, clamp(length, 0, MAX_COORDINATE), direction, hitWater, (body) => !own?.has(body));
  world.onBeam?.(beam.from, beam.pos, beam.hit);
  return beam;
}
