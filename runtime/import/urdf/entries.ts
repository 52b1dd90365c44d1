/** Writes the scene's entries for a link and for a joint. */
import { ORIGIN, poseToWorld } from "../../../engine/math/pose";
import { shortestArc } from "../../../engine/math/quat";
import { traceOf } from "../../../engine/math/tensor";
import { METRES_PER_UNIT } from "../../../engine/math/units";
import { Z } from "../../../engine/math/vec3";
import { rounded, type SceneObject, significant, unlessZero } from "../output/scene-text";
import type { Coordinate, Coupling } from "./coordinates";
import type { Gains } from "./gains";
import type { Inertial, Joint } from "./robot";
import { type Collider, colliderKeys, DECIMALS, poseKeys } from "./shapes";

/** A body needs a shape even if it never collides. A thinner one would cost substeps in fast motion. */
const PLACEHOLDER: SceneObject = { sphere: 0.5, collide: false };

/** A product of inertia below this fraction of the trace is a rounding error. */
const NEGLIGIBLE = 1e-8;

export function massKeys({ mass, center, inertia }: Inertial): SceneObject {
  const [x, y, z] = inertia;
  const products = [x.y, x.z, y.z].map((product) => (Math.abs(product) < NEGLIGIBLE * traceOf(inertia) ? 0 : product));
  const entries = [x.x, y.y, z.z, ...(products.some(Boolean) ? products : [])];
  return {
    mass: significant(mass, 7),
    massCenter: unlessZero(center, DECIMALS) ?? [0, 0, 0],
    inertia: entries.map((entry) => significant(entry * METRES_PER_UNIT * METRES_PER_UNIT, 7)),
  };
}

/** `visuals` is undefined for a body that is drawn as its shapes. */
export function shapeKeys(colliders: readonly Collider[], visuals: readonly SceneObject[] | undefined): SceneObject {
  if (colliders.length === 0) return { ...PLACEHOLDER, visuals: visuals ?? [] };
  const shapes = colliders.map(colliderKeys);
  const repeatsShapes =
    JSON.stringify(visuals?.map((visual) => ({ ...visual, color: undefined }))) === JSON.stringify(shapes);
  const drawn = repeatsShapes ? (visuals as SceneObject[]) : shapes;
  const isPlain = drawn.length === 1 && !drawn[0].at && !drawn[0].angles;
  return { ...(isPlain ? drawn[0] : { shapes: drawn }), visuals: repeatsShapes ? undefined : visuals };
}

/** The frames line up where the joint's position is 0, and their Z axis is the joint's. */
export function frameKeys({ type, origin, axis }: Joint, lift: number): SceneObject {
  const onChild = type === "fixed" ? ORIGIN : { ...ORIGIN, rot: shortestArc(Z, axis) };
  const lifted = { ...origin, pos: { ...origin.pos, z: origin.pos.z + lift } };
  return { frameA: poseKeys(onChild), frameB: poseKeys(poseToWorld(lifted, onChild)) };
}

/** A joint without gains is moved by a gear. */
export function servoKeys(joint: Joint, { range, start }: Coordinate, gains: Gains | undefined): SceneObject {
  const [position, target, effort] =
    joint.type === "prismatic" ? ["length", "Length", "Force"] : ["angle", "Angle", "Torque"];
  const amount = (value: number | undefined, digits: number): number | undefined =>
    value ? significant(value, digits) : undefined;
  const [min, max] = range.map((limit) => (Number.isFinite(limit) ? limit : undefined));
  return {
    stiffness: amount(gains?.stiffness, 2) ?? 0,
    damping: amount(gains?.damping, 2),
    [`max${effort}`]: gains && amount(joint.effort, 5),
    [`friction${effort}`]: amount(joint.friction, 5),
    viscousFriction: amount(joint.damping, 5),
    min,
    max,
    ...(gains && start !== 0 && { [position]: start, inputs: { [target]: start } }),
  };
}

export function gearKeys({ factor, offset }: Coupling): SceneObject {
  const ratio = significant(1 / factor, 7);
  return { ratio: ratio === 1 ? undefined : ratio, offset: rounded(offset, DECIMALS) || undefined };
}
