import { compose, fromAxisAngle, IDENTITY, inverse, normalizeInPlace } from "./quat";
import { applyRotated, type Tensor } from "./tensor";
import { atan2Deg } from "./trig";
import { dot, type Vec3, vec3, X, Y, Z } from "./vec3";

/**
 * The frame in which an inertia tensor is diagonal. The array has the three principal moments in ascending order, then
 * w, x, y and z of the rotation from the principal axes to the tensor's axes. One array causes fewer cache misses than
 * two objects.
 */
export type PrincipalAxes = readonly number[];

/** Each plane's two axes, and its normal. */
const PLANES = [
  [X, Y, Z],
  [Y, Z, X],
  [X, Z, vec3(0, -1, 0)],
];

const MAX_SWEEPS = 12;

/**
 * The Jacobi eigenvalue method. Each rotation zeroes one product of inertia, and puts that plane's smaller moment
 * first.
 */
export function principalAxes(tensor: Tensor): PrincipalAxes {
  let rot = IDENTITY;
  const entry = (row: Vec3, column: Vec3): number => dot(row, applyRotated(tensor, inverse(rot), column));
  for (let sweep = 0, isDiagonal = false; !isDiagonal && sweep < MAX_SWEEPS; sweep++) {
    isDiagonal = true;
    for (const [first, second, normal] of PLANES) {
      const [p, q, product] = [entry(first, first), entry(second, second), entry(first, second)];
      const roundingError = 1e-14 * (p + q);
      if (Math.abs(product) <= roundingError && p <= q + roundingError) continue;
      isDiagonal = false;
      rot = normalizeInPlace(compose(rot, fromAxisAngle(normal, atan2Deg(-2 * product, q - p) / 2)));
    }
  }
  return [entry(X, X), entry(Y, Y), entry(Z, Z), rot.w, rot.x, rot.y, rot.z];
}
