/** Sensor colliders, which report overlaps and apply no forces. */
import type { Assembly } from "../body/assembly";
import type { JoltWorld } from "../jolt/jolt-world";
import type { LeafShape } from "../jolt/shape-cache";
import { entryFraction } from "../math/bounds";
import { type Pose, poseToWorld, toLocal } from "../math/pose";
import { unrotate } from "../math/quat";
import { addScaled, length, normalize, scale, sub, type Vec3 } from "../math/vec3";
import type { Contacts, ContactWorld } from "./contacts";

interface SensorWorld extends ContactWorld {
  readonly contacts: Contacts;
  readonly joltWorld: JoltWorld;
  readonly structure: { readonly withSensors: Iterable<Assembly> };
}

/** Whether a body is fast enough to pass through a sensor between two ticks. */
const mayJumpSensor = (world: SensorWorld, { accumulator, thickness }: Assembly): boolean =>
  length(accumulator.velBefore) * world.tickInterval > thickness;

/** The point where a centre of mass entered the sensor's equivalent box during the last tick, if it did. */
function entryPoint({ collider }: LeafShape, pose: Pose, { joltBody, accumulator }: Assembly): Vec3 | undefined {
  const start = accumulator.posBefore;
  const travel = sub(joltBody.pos, start);
  const from = sub(toLocal(pose, start), toLocal(collider.pose, collider.centroid));
  const half = scale(collider.boxSize, 0.5);
  const fraction = entryFraction([sub(scale(half, -1), from), sub(half, from)], unrotate(pose.rot, travel));
  return fraction ? addScaled(start, travel, fraction) : undefined;
}

/**
 * Reports every current sensor overlap to the contacts. Sensors are not Jolt shapes, because a sensor would hide a wall
 * behind it from Jolt's continuous collision detection.
 */
export function detectSensorOverlaps(world: SensorWorld, awake: readonly Assembly[]): void {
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
      const overlaps = world.joltWorld.overlaps.find(sensor.collider.shape, pose, { skipsStatic: own.isStatic });
      for (const { leaf, point, normal } of overlaps) {
        if (senses(leaf)) contacts.onSensed(sensor, leaf, point, normal);
        inside.add(leaf.bodyId);
      }
      fast ??= awake.filter((assembly) => mayJumpSensor(world, assembly));
      for (const other of fast) {
        const point = other.joltBody.bodyIds.some((id) => inside.has(id)) ? undefined : entryPoint(sensor, pose, other);
        const leaf = point && other.joltBody.subShapes.find(senses);
        if (point && leaf) contacts.onSensed(sensor, leaf, point, scale(normalize(other.accumulator.velBefore), -1));
      }
    }
  }
}
