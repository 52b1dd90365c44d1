import type { Device } from "../device/device";
import { clamp, MAX_COORDINATE } from "../math/units";
import { addScaled, type Vec3 } from "../math/vec3";
import type { Trace } from "../queries/trace";

/** Casts a ray from a part along a unit direction in world axes. The ray ignores the part's own contraption. */
export function castBeam(
  device: Device<unknown, unknown>,
  length: number,
  direction: Vec3 = device.axis,
  hitWater = false,
): Trace {
  const { world, a } = device;
  const from = device.endA.pos;
  const own = a && world.contraptionOf(a);
  const to = addScaled(from, direction, clamp(length, 0, MAX_COORDINATE));
  const found = world.trace({ from, to, hitGround: true, hitWater, accepts: (body) => !own?.has(body) });
  world.onBeam?.(from, found.pos, found.hit);
  return found;
}
