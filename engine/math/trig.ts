/**
 * Trigonometry from + − × ÷ and sqrt alone, which IEEE 754 specifies to the last bit. `Math.sin` and similar functions
 * differ between JavaScript engines, so they would make a simulation's hash depend on the engine.
 */

export const RADIANS_PER_DEGREE = Math.PI / 180;
export const DEGREES_PER_RADIAN = 180 / Math.PI;

/** The Taylor series in Horner form: cos x for `parity` 0, and sin x / x for 1. Exact to rounding for |x| ≤ π/4. */
function series(x: number, parity: 0 | 1): number {
  let sum = 1;
  for (let n = 18 + parity; n > 1; n -= 2) sum = 1 - (sum * x * x) / (n * (n - 1));
  return sum;
}

/** sin(degrees + 90·quarterTurns). Range reduction in degrees is exact, so right angles give exactly 0 and ±1. */
function shiftedSine(degrees: number, quarterTurns: number): number {
  const reduced = degrees % 360;
  const quarters = Math.round(reduced / 90);
  const x = (reduced - quarters * 90) * RADIANS_PER_DEGREE;
  const quadrant = (quarters + quarterTurns) & 3;
  const magnitude = quadrant & 1 ? series(x, 0) : x * series(x, 1);
  return quadrant & 2 ? 0 - magnitude : magnitude;
}

export const sinDeg = (degrees: number): number => shiftedSine(degrees, 0);
export const cosDeg = (degrees: number): number => shiftedSine(degrees, 1);

/** atan t in degrees for 0 ≤ t ≤ 1. Halving the angle twice brings t under 0.2, where the series is short. */
function atanOfRatio(t: number): number {
  const half = t / (1 + Math.sqrt(1 + t * t));
  const quarter = half / (1 + Math.sqrt(1 + half * half));
  let sum = 0;
  for (let n = 25; n > 0; n -= 2) sum = 1 / n - sum * quarter * quarter;
  return 4 * quarter * sum * DEGREES_PER_RADIAN;
}

/** The angle of the point (x, y), in (−180, 180]. */
export function atan2Deg(y: number, x: number): number {
  const absX = Math.abs(x);
  const absY = Math.abs(y);
  if (absX === 0 && absY === 0) return 0;
  const acute = absY <= absX ? atanOfRatio(absY / absX) : 90 - atanOfRatio(absX / absY);
  const angle = x < 0 ? 180 - acute : acute;
  return y < 0 ? -angle : angle;
}

// The functions below use radians, and have fast paths for the small angles of one substep.

/** sin x / x */
export function sinc(x: number): number {
  const s = x * x;
  if (s > 0.09) return sinDeg(x * DEGREES_PER_RADIAN) / x;
  return 1 - s * (1 / 6 - s * (1 / 120 - s * (1 / 5040 - s * (1 / 362_880 - s * (1 / 39_916_800)))));
}

export function cosine(x: number): number {
  const s = x * x;
  if (s > 0.09) return cosDeg(x * DEGREES_PER_RADIAN);
  return 1 - s * (1 / 2 - s * (1 / 24 - s * (1 / 720 - s * (1 / 40_320 - s * (1 / 3_628_800)))));
}

/** The angle of the point (x, y), in (−π, π]. */
export function atan2(y: number, x: number): number {
  const t = y / x;
  const s = t * t;
  if (!(x > 0 && s < 0.01)) return atan2Deg(y, x) * RADIANS_PER_DEGREE;
  return t * (1 - s * (1 / 3 - s * (1 / 5 - s * (1 / 7 - s * (1 / 9 - s * (1 / 11))))));
}
