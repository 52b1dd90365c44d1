/** Shapes that report what is in them, and stop nothing. */
import type { Assembly } from "../body/assembly";
import type { LeafShape } from "../jolt/shape-cache";
import { entryFraction } from "../math/bounds";
import { type Pose, poseToWorld, toLocal } from "../math/pose";
import { unrotate } from "../math/quat";
import { addScaled, length, normalize, scale, sub, type Vec3 } from "../math/vec3";
import type { World } from "../world/world";

/** A body this fast could be on one side of a sensor after one step, and on the other after the next. */
const outruns = (world: World, { accumulator: tally, thickness }: Assembly): boolean =>
  length(tally.velBefore) * world.tickInterval > thickness;

/** Where the path of a mass centre in the last step met the box that stands for a sensor, if it did. */
function crossing(
  { collider: piece }: LeafShape,
  pose: Pose,
  { joltBody: rigid, accumulator: tally }: Assembly,
): Vec3 | undefined {
  const start = tally.posBefore;
  const travel = sub(rigid.pos, start);
  const from = sub(toLocal(pose, start), toLocal(piece.pose, piece.centroid));
  const half = scale(piece.boxSize, 0.5);
  const share = entryFraction([sub(scale(half, -1), from), sub(half, from)], unrotate(pose.rot, travel));
  return share ? addScaled(start, travel, share) : undefined;
}

/** Tells the contacts of all that is in a sensor now. The solver is left out of it: a sensor would hide a wall behind it from its sweeps. */
export function detectSensorOverlaps(world: World, astir: readonly Assembly[]): void {
  const { contacts } = world;
  let fast: Assembly[] | undefined;
  for (const own of world.structure.withSensors) {
    for (const sensor of own.sensors) {
      const senses = (leaf: LeafShape): boolean => {
        const other = world.body(leaf.bodyId)?.assembly;
        return other !== own && !(own.isStatic && (other?.isStatic ?? true)) && contacts.mayTouch(sensor, leaf);
      };
      const pose = poseToWorld(own.pose, sensor.pose);
      const inside = new Set<number>();
      for (const { leaf, point, normal } of world.joltWorld.overlaps.find(sensor.collider.shape, pose)) {
        if (senses(leaf)) contacts.onSensed(sensor, leaf, point, normal);
        inside.add(leaf.bodyId);
      }
      fast ??= astir.filter((assembly) => outruns(world, assembly));
      for (const other of fast) {
        const point = other.joltBody.bodyIds.some((id) => inside.has(id)) ? undefined : crossing(sensor, pose, other);
        const leaf = point && other.joltBody.subShapes.find(senses);
        if (point && leaf) contacts.onSensed(sensor, leaf, point, scale(normalize(other.accumulator.velBefore), -1));
      }
    }
  }
}
