/** Poses as matrices, and their conversion from and to a scene's keys. No function here changes its arguments. */
import { Euler, MathUtils, Matrix4, Quaternion, Vector3 } from "three";
import { type JsonObject, toAngles } from "../../../runtime/scene/index";
import type { Triple } from "../../../runtime/simulation/index";

export interface Placement {
  readonly pos: Triple;
  /** (w, x, y, z) */
  readonly quat: readonly number[];
}

export const IDENTITY = new Matrix4();

export const UP = new Vector3(0, 0, 1);

/** Computed values are written with this many decimals. The engine lines frames up to within 0.01 units and degrees. */
const DECIMALS = 3;

/** Two numbers that differ by less than this, in units or in degrees, differ only by rounding. */
const ROUNDING = 0.6 * 10 ** -DECIMALS;

/** The engine holds a position in single precision, which has this relative error. */
const SINGLE_PRECISION = 3e-7;

export const vectorOf = (triple: readonly number[]): Vector3 => new Vector3().fromArray(triple);

export const quaternionOf = ([w, x, y, z]: readonly number[]): Quaternion => new Quaternion(x, y, z, w);

/** Rz(yaw)·Ry(pitch)·Rx(roll). */
export function quaternionOfAngles(angles: readonly number[]): Quaternion {
  const [pitch, yaw, roll] = angles.map(MathUtils.degToRad);
  return new Quaternion().setFromEuler(new Euler(roll, pitch, yaw, "ZYX"));
}

/** Adding 0 turns −0 into 0. */
export const rounded = (values: readonly number[], decimals = DECIMALS): Triple =>
  values.map((value) => Number(value.toFixed(decimals)) + 0) as Triple;

export const isTriple = (value: unknown): value is Triple =>
  Array.isArray(value) && value.length === 3 && value.every(Number.isFinite);

export const tripleOr = (value: unknown, fallback: Triple = [0, 0, 0]): Triple => (isTriple(value) ? value : fallback);

export const poseFrom = (position: Vector3, rotation: Quaternion): Matrix4 =>
  new Matrix4().compose(position, rotation.clone().normalize(), new Vector3(1, 1, 1));

export const poseOf = ({ pos, quat }: Placement): Matrix4 => poseFrom(vectorOf(pos), quaternionOf(quat));

export const translation = (offset: readonly number[]): Matrix4 => new Matrix4().makeTranslation(vectorOf(offset));

export const positionOf = (pose: Matrix4): Vector3 => new Vector3().setFromMatrixPosition(pose);

const rotationOf = (pose: Matrix4): Quaternion => new Quaternion().setFromRotationMatrix(pose).normalize();

export function placementOf(pose: Matrix4): Placement & { readonly quat: [number, number, number, number] } {
  const { w, x, y, z } = rotationOf(pose);
  return { pos: positionOf(pose).toArray(), quat: [w, x, y, z] };
}

export const product = (...factors: Matrix4[]): Matrix4 =>
  factors.reduce((result, factor) => result.multiply(factor), new Matrix4());

export const inverse = (pose: Matrix4): Matrix4 => pose.clone().invert();

/** A transform of the world, expressed in the frame that has this pose. */
export const inFrame = (pose: Matrix4, transform: Matrix4): Matrix4 => product(inverse(pose), transform, pose);

const isSameNumber = (p: number, q: number): boolean => Math.abs(p - q) < ROUNDING + SINGLE_PRECISION * Math.abs(p);

function isSameRotation(p: Quaternion, q: Quaternion): boolean {
  const { x, y, z } = p.clone().invert().multiply(q);
  return MathUtils.radToDeg(2 * Math.hypot(x, y, z)) < 2 * ROUNDING;
}

export function isSamePose(p: Matrix4, q: Matrix4): boolean {
  const [from, to] = [p, q].map((pose) => positionOf(pose).toArray());
  return from.every((each, i) => isSameNumber(each, to[i])) && isSameRotation(rotationOf(p), rotationOf(q));
}

/** The key of the position: `pos` in a body or an instance, and `at` in a frame or a shape. */
type PositionKey = "pos" | "at";

export const poseIn = (entry: JsonObject | undefined, key: PositionKey): Matrix4 =>
  poseFrom(vectorOf(tripleOr(entry?.[key])), quaternionOfAngles(tripleOr(entry?.angles)));

/** Keeps each number that the entry already has right, and omits a vector that is and stays at its default. */
export function withVector(
  entry: JsonObject,
  key: string,
  vector: Vector3,
  fallback?: Triple,
  decimals = DECIMALS,
): JsonObject {
  const old = tripleOr(entry[key], fallback);
  const value = rounded(vector.toArray(), decimals).map((each, i) => (isSameNumber(each, old[i]) ? old[i] : each));
  return value.every((each, i) => each === old[i]) ? entry : { ...entry, [key]: value };
}

/** Changes only the numbers that differ from the pose. */
export function withPose(entry: JsonObject, key: PositionKey, pose: Matrix4): JsonObject {
  const placed = withVector(entry, key, positionOf(pose));
  const rotation = rotationOf(pose);
  if (isSameRotation(quaternionOfAngles(tripleOr(entry.angles)), rotation)) return placed;
  const { x, y, z } = toAngles(rotation);
  const [pitch, yaw, roll] = rounded([x, y, z]);
  // Straight up or down, yaw and roll turn about the same axis, and rounding errors would decide their shares.
  const angles = Math.abs(pitch) === 90 ? [pitch, y - Math.sign(pitch) * z, 0] : [pitch, yaw, roll];
  return { ...placed, angles: rounded(angles.map((each) => 180 - MathUtils.euclideanModulo(180 - each, 360))) };
}

/** The direction keeps its length, and is +Z by default. With `sign` −1, it is also reversed. */
export function withDirectionTransformed(entry: JsonObject, key: string, transform: Matrix4, sign = 1): JsonObject {
  const given = vectorOf(tripleOr(entry[key], UP.toArray()));
  const length = sign * given.length();
  return withVector(entry, key, given.transformDirection(transform).multiplyScalar(length), UP.toArray(), 2 * DECIMALS);
}

/** Applies a transform of its carrier's frame to a part or a chip. */
export function withMountTransformed(entry: JsonObject, transform: Matrix4, sign = 1): JsonObject {
  const placed = withVector(entry, "at", vectorOf(tripleOr(entry.at)).applyMatrix4(transform));
  return withDirectionTransformed(placed, "direction", transform, sign);
}
