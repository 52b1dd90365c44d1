import type { Body } from "../body/body";
import type { Device } from "../device/device";
import type { Vec3 } from "../math/vec3";
import { type Beam, traceBeam } from "../parts/beam";

/**
 * Casts a ray that skips only the part itself, so that it can hit the part's own contraption. A part has no shape. If
 * its mount is inside its carrier, the carrier therefore stands for the part.
 */
export function castWireBeam(
  device: Device<unknown, unknown>,
  length: number,
  direction: Vec3 = device.axis,
  { hitWater = false, ignored }: { hitWater?: boolean; ignored?: ReadonlySet<Body> } = {},
): Beam {
  const cast = (skipped?: Body): Beam =>
    traceBeam(device, length, direction, hitWater, (body) => body !== skipped && !ignored?.has(body));
  const first = cast();
  const beam = first.startSolid && first.body && first.body === device.a ? cast(device.a) : first;
  device.world.onBeam?.(beam.from, beam.pos, beam.hit);
  return beam;
}
