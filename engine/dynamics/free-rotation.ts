/**
 * The rotation of a body with no torque on it. With principal moments A ≤ B ≤ C, its energy splits into
 *
 *   |L|²/2B  +  Lx²·(1/A − 1/B)/2  +  Lz²·(1/C − 1/B)/2.
 *
 * Each term alone turns the body about one axis at a steady rate, and leaves L fixed in the world. The first commutes
 * with the others, so a symmetric top is exact. The last two alternate in substeps, which is symplectic: the error in
 * the energy is bounded, and does not drift.
 */
import type { PrincipalAxes } from "../math/principal-axes";
import { composeInto, type Quat, rotateInto, scratchQuat, turnInto, unrotateInto } from "../math/quat";
import { cosine, sinc } from "../math/trig";
import { scratch, type Vec3 } from "../math/vec3";

/** The most that one of the alternating terms turns the body in a substep, in radians. */
const MAX_TURN = 0.2;
const MAX_SUBSTEPS = 256;

export interface FreeRotation {
  readonly rot: Quat;
  /** In the body's own axes, in rad/s. */
  readonly localSpin: Vec3;
}

const RESULT = { rot: scratchQuat(), localSpin: scratch() };
/** The principal axes in the world, and the angular momentum in those axes. */
const FRAME = scratchQuat();
const L = scratch();
const TURN = scratchQuat();

function turnAboutX(angle: number): void {
  const c = cosine(angle / 2);
  const s = (angle / 2) * sinc(angle / 2);
  const { w, x, y, z } = FRAME;
  FRAME.w = w * c - x * s;
  FRAME.x = x * c + w * s;
  FRAME.y = y * c + z * s;
  FRAME.z = z * c - y * s;
  const cos = c * c - s * s;
  const sin = 2 * c * s;
  const ly = L.y;
  L.y = cos * ly + sin * L.z;
  L.z = cos * L.z - sin * ly;
}

function turnAboutZ(angle: number): void {
  const c = cosine(angle / 2);
  const s = (angle / 2) * sinc(angle / 2);
  const { w, x, y, z } = FRAME;
  FRAME.w = w * c - z * s;
  FRAME.x = x * c + y * s;
  FRAME.y = y * c - x * s;
  FRAME.z = z * c + w * s;
  const cos = c * c - s * s;
  const sin = 2 * c * s;
  const lx = L.x;
  L.x = cos * lx + sin * L.y;
  L.y = cos * L.y - sin * lx;
}

/**
 * The count follows from the highest Lx and Lz on the body's whole orbit, so it stays the same from step to step.
 * A count that changed along the orbit would let the energy drift.
 */
function substepsFor(rateX: number, rateZ: number, seconds: number): number {
  const share = -rateZ / (rateX - rateZ);
  const peakX = L.x * L.x + share * L.y * L.y;
  const peakZ = L.z * L.z + (1 - share) * L.y * L.y;
  const turn = Math.sqrt(Math.max(rateX * rateX * peakX, rateZ * rateZ * peakZ)) * seconds;
  return Math.min(MAX_SUBSTEPS, Math.ceil(turn / MAX_TURN));
}

/** `spin` is in world axes. The result is a temporary, which is good until the next call. */
export function rotateFreely(axes: PrincipalAxes, rot: Quat, spin: Vec3, seconds: number): FreeRotation {
  const { x: a, y: b, z: c } = axes.moments;
  unrotateInto(L, composeInto(FRAME, rot, axes.rot), spin);
  L.x *= a;
  L.y *= b;
  L.z *= c;
  const rateX = 1 / a - 1 / b;
  const rateZ = 1 / c - 1 / b;
  if (b - a < 1e-9 * b) turnAboutZ(rateZ * L.z * seconds);
  else if (c - b < 1e-9 * b) turnAboutX(rateX * L.x * seconds);
  else {
    const count = substepsFor(rateX, rateZ, seconds);
    const step = seconds / count;
    for (let i = 0; i < count; i++) {
      turnAboutZ(rateZ * L.z * (i === 0 ? step / 2 : step));
      turnAboutX(rateX * L.x * step);
    }
    if (count > 0) turnAboutZ((rateZ * L.z * step) / 2);
  }
  composeInto(FRAME, FRAME, turnInto(TURN, L, seconds / b));
  composeInto(RESULT.rot, FRAME, axes.rot, -1);
  L.x /= a;
  L.y /= b;
  L.z /= c;
  rotateInto(RESULT.localSpin, axes.rot, L);
  return RESULT;
}
