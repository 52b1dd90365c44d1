/** Shapes that report what is in them, and stop nothing. */
import type { Assembly } from "../assembly";
import type { Leaf } from "../jolt/shapes";
import { entryInto } from "../math/bounds";
import { type Pose, poseToWorld, toLocal } from "../math/pose";
import { unrotate } from "../math/quat";
import { addScaled, length, normalize, scale, sub, type Vec3 } from "../math/vec3";
import type { World } from "../world";

/** A body this fast could be on one side of a sensor after one step, and on the other after the next. */
const outruns = (world: World, { tally, thickness }: Assembly): boolean =>
  length(tally.velBefore) * world.tickInterval > thickness;

/** Where the path of a mass centre in the last step met the box that stands for a sensor, if it did. */
function crossing({ piece }: Leaf, pose: Pose, { rigid, tally }: Assembly): Vec3 | undefined {
  const start = tally.posBefore;
  const travel = sub(rigid.pos, start);
  const from = sub(toLocal(pose, start), toLocal(piece.pose, piece.centre));
  const half = scale(piece.sides, 0.5);
  const share = entryInto([sub(scale(half, -1), from), sub(half, from)], unrotate(pose.rot, travel));
  return share ? addScaled(start, travel, share) : undefined;
}

/** Tells the contacts of all that is in a sensor now. The solver is left out of it: a sensor would hide a wall behind it from its sweeps. */
export function sense(world: World, astir: readonly Assembly[]): void {
  const { contacts } = world;
  let fast: Assembly[] | undefined;
  for (const own of world.structure.sensing) {
    for (const sensor of own.sensors) {
      const senses = (leaf: Leaf): boolean => {
        const other = world.body(leaf.bodyId)?.assembly;
        return other !== own && !(own.pinned && (other?.pinned ?? true)) && contacts.mayTouch(sensor, leaf);
      };
      const pose = poseToWorld(own.pose, sensor.pose);
      const inside = new Set<number>();
      for (const { leaf, point, normal } of world.space.overlaps.find(sensor.piece.shape, pose)) {
        if (senses(leaf)) contacts.onSensed(sensor, leaf, point, normal);
        inside.add(leaf.bodyId);
      }
      fast ??= astir.filter((assembly) => outruns(world, assembly));
      for (const other of fast) {
        const point = other.rigid.bodyIds.some((id) => inside.has(id)) ? undefined : crossing(sensor, pose, other);
        const leaf = point && other.rigid.subShapes.find(senses);
        if (point && leaf) contacts.onSensed(sensor, leaf, point, scale(normalize(other.tally.velBefore), -1));
      }
    }
  }
}
