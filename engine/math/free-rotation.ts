/**
 * The rotation of a body with no torque on it. With principal moments A ≤ B ≤ C, its energy splits into
 *
 *   |L|²/2B  +  Lx²·(1/A − 1/B)/2  +  Lz²·(1/C − 1/B)/2.
 *
 * Each term alone turns the body about one axis at a steady rate, and leaves L fixed in the world. The first commutes
 * with the others, so a symmetric top is exact. The last two alternate in substeps, which is symplectic: the error in
 * the energy is bounded, and does not drift.
 */

import type { PrincipalAxes } from "./principal-axes";
import { composeInto, type Quat, rotateInto, scratchQuat, unrotateInto } from "./quat";
import { cosine, sinc } from "./trig";
import { isZero, scratch, type Vec3 } from "./vec3";

/** The most that one of the alternating terms turns the body in a substep, in radians. */
const MAX_TURN = 0.2;
const MAX_SUBSTEPS = 256;

export interface FreeRotation {
  readonly rot: Quat;
  /** In the body's own axes, in rad/s. */
  readonly localSpin: Vec3;
}

const RESULT = { rot: scratchQuat(), localSpin: scratch() };
const AXES = scratchQuat();

/**
 * The count follows from the highest Lx and Lz on the body's whole orbit, so it stays the same from step to step.
 * A count that changed along the orbit would let the energy drift.
 */
function substepsFor(rateX: number, rateZ: number, { x, y, z }: Vec3): number {
  const share = -rateZ / (rateX - rateZ);
  const squared = Math.max(rateX * rateX * (x * x + share * y * y), rateZ * rateZ * (z * z + (1 - share) * y * y));
  return squared <= MAX_TURN * MAX_TURN ? 1 : Math.min(MAX_SUBSTEPS, Math.ceil(Math.sqrt(squared) / MAX_TURN));
}

/** `spin` is in world axes. The result is a temporary, which is good until the next call. */
export function rotateFreely(axes: PrincipalAxes, rot: Quat, spin: Vec3, seconds: number): FreeRotation {
  const a = axes[0];
  const b = axes[1];
  const c = axes[2];
  AXES.w = axes[3];
  AXES.x = axes[4];
  AXES.y = axes[5];
  AXES.z = axes[6];
  // The principal axes in the world, and the angular momentum in those axes.
  const { rot: frame, localSpin: momentum } = RESULT;
  const isAligned = AXES.w === 1 && isZero(AXES);
  unrotateInto(momentum, isAligned ? rot : composeInto(frame, rot, AXES), spin);
  momentum.x *= a;
  momentum.y *= b;
  momentum.z *= c;
  // The turns in the whole step, for each unit of momentum.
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
    if (i === count) break;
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
