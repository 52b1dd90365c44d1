/**
 * Torque-free rotation of a rigid body, by splitting. With principal moments A ≤ B ≤ C and angular momentum L, the
 * kinetic energy is
 *
 *   |L|²/2B  +  Lx²·(1/A − 1/B)/2  +  Lz²·(1/C − 1/B)/2.
 *
 * Each term alone rotates the body about one axis at a constant rate, and leaves L fixed in the world. The first term
 * commutes with the others, so a symmetric top is exact. The last two terms alternate in substeps (Strang splitting).
 * That is symplectic, so the energy error is bounded and does not drift.
 */

import type { PrincipalAxes } from "./principal-axes";
import { composeInto, type Quat, rotateInto, scratchQuat, unrotateInto } from "./quat";
import { cosine, sinc } from "./trig";
import { isZero, scratch, type Vec3 } from "./vec3";

/** The largest rotation, in radians, by one of the alternating terms in a substep. */
const MAX_ANGLE = 0.2;
const MAX_SUBSTEPS = 256;

export interface FreeRotation {
  readonly rot: Quat;
  /** In the body's own axes, in rad/s. */
  readonly localAngVel: Vec3;
}

const RESULT = { rot: scratchQuat(), localAngVel: scratch() };
const AXES = scratchQuat();

/**
 * The substep count depends on the largest Lx and Lz over the body's whole orbit, so it is the same in every step. A
 * count that changed along the orbit would let the energy drift.
 */
function substepsFor(rateX: number, rateZ: number, { x, y, z }: Vec3): number {
  const weight = -rateZ / (rateX - rateZ);
  const squared = Math.max(rateX * rateX * (x * x + weight * y * y), rateZ * rateZ * (z * z + (1 - weight) * y * y));
  return squared <= MAX_ANGLE * MAX_ANGLE ? 1 : Math.min(MAX_SUBSTEPS, Math.ceil(Math.sqrt(squared) / MAX_ANGLE));
}

/** `angVel` is in world axes. The result is a temporary, valid until the next call. */
export function rotateFreely(axes: PrincipalAxes, rot: Quat, angVel: Vec3, seconds: number): FreeRotation {
  const a = axes[0];
  const b = axes[1];
  const c = axes[2];
  AXES.w = axes[3];
  AXES.x = axes[4];
  AXES.y = axes[5];
  AXES.z = axes[6];
  // The principal axes in the world, and the angular momentum in those axes.
  const { rot: frame, localAngVel: momentum } = RESULT;
  const isAligned = AXES.w === 1 && isZero(AXES);
  unrotateInto(momentum, isAligned ? rot : composeInto(frame, rot, AXES), angVel);
  momentum.x *= a;
  momentum.y *= b;
  momentum.z *= c;
  // The rotation angles over the whole step, per unit of angular momentum.
  const rateX = (seconds * (b - a)) / (a * b);
  const rateZ = (seconds * (b - c)) / (c * b);
  const count = b - a < 1e-9 * b || c - b < 1e-9 * b ? 1 : substepsFor(rateX, rateZ, momentum);
  let { w, x, y, z } = isAligned ? rot : frame;
  let { x: lx, y: ly, z: lz } = momentum;
  for (let i = 0; ; i++) {
    let half = (rateZ * lz * (i === 0 || i === count ? 0.25 : 0.5)) / count;
    let cos = cosine(half);
    let sin = half * sinc(half);
    [w, x, y, z] = [w * cos - z * sin, x * cos + y * sin, y * cos - x * sin, z * cos + w * sin];
    [cos, sin] = [cos * cos - sin * sin, 2 * cos * sin];
    [lx, ly] = [cos * lx + sin * ly, cos * ly - sin * lx];
    // Written so that a count of NaN ends the loop too.
    if (!(i < count)) break;
    half = (rateX * lx * 0.5) / count;
    cos = cosine(half);
    sin = half * sinc(half);
    [w, x, y, z] = [w * cos - x * sin, x * cos + w * sin, y * cos + z * sin, z * cos - y * sin];
    [cos, sin] = [cos * cos - sin * sin, 2 * cos * sin];
    [ly, lz] = [cos * ly + sin * lz, cos * lz - sin * ly];
  }
  const perMomentum = (0.5 * seconds) / b;
  const half = perMomentum * Math.sqrt(lx * lx + ly * ly + lz * lz);
  const cos = cosine(half);
  const sin = perMomentum * sinc(half);
  frame.w = w * cos - sin * (x * lx + y * ly + z * lz);
  frame.x = x * cos + sin * (w * lx + y * lz - z * ly);
  frame.y = y * cos + sin * (w * ly + z * lx - x * lz);
  frame.z = z * cos + sin * (w * lz + x * ly - y * lx);
  momentum.x = lx / a;
  momentum.y = ly / b;
  momentum.z = lz / c;
  if (isAligned) return RESULT;
  composeInto(frame, frame, AXES, -1);
  rotateInto(momentum, AXES, momentum);
  return RESULT;
}
