/** exp and log from + − × ÷ and sqrt alone, for determinism (see trig.ts). Both are accurate to about 1e-12. */

/** Halves the argument until the Taylor series converges quickly, and squares the result once for each halving. */
export function exp(x: number): number {
  if (!(Math.abs(x) < 1000)) return x < 0 ? 0 : x * Number.POSITIVE_INFINITY;
  if (Math.abs(x) > 0.5) {
    const root = exp(x / 2);
    return root * root;
  }
  let sum = 1;
  for (let n = 16; n > 0; n--) sum = 1 + (sum * x) / n;
  return sum;
}

/** NaN unless x is finite and positive. Square roots bring x near 1, where ln x = 2·atanh((x − 1)/(x + 1)). */
export function log(x: number): number {
  if (!(x > 0 && x < Number.POSITIVE_INFINITY)) return Number.NaN;
  if (x > 1.5 || x < 0.7) return 2 * log(Math.sqrt(x));
  const t = (x - 1) / (x + 1);
  let sum = 0;
  for (let n = 25; n > 0; n -= 2) sum = 1 / n + sum * t * t;
  return 2 * t * sum;
}
