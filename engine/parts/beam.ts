import type { Device } from "../device/device";
import { clamp, MAX_COORDINATE } from "../math/units";
import { addScaled, type Vec3 } from "../math/vec3";
import { type Trace, trace } from "../queries/trace";

/** What a part sees along a unit direction in the world. It looks through its own contraption. */
export function beam(
  device: Device<unknown, unknown>,
  length: number,
  direction: Vec3 = device.axis,
  hitWater = false,
): Trace {
  const { world, a } = device;
  const from = device.endA.pos;
  const own = a && world.contraptionOf(a);
  const to = addScaled(from, direction, clamp(length, 0, MAX_COORDINATE));
  const found = trace(world, { from, to, hitGround: true, hitWater, accepts: (body) => !own?.has(body) });
  world.onBeam?.(from, found.pos, found.hit);
  return found;
}
