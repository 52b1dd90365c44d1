/**
 * Finite differences of a simulation that stores its state in single precision. A step that is too small drowns in
 * rounding, and one that is too large leaves the linear range. So each derivative compares a step with its half, and
 * shrinks the step only while that lowers the estimated error.
 */

/** The change in each output, when one variable changes by `amount`. */
export type Response = (amount: number) => readonly number[];

export interface Derivative {
  readonly slopes: readonly number[];
  /** An estimate of each slope's absolute error. */
  readonly errors: readonly number[];
}

/** The scale and the precision of each output. */
export interface OutputScales {
  /** A change of the output that counts as one. */
  readonly units: readonly number[];
  /** The rounding error of one reading. */
  readonly rounding: readonly number[];
}

/** A derivative whose error is below this fraction of its largest slope needs no smaller step. */
const GOOD_ENOUGH = 0.002;
const MAX_SHRINKS = 3;

const largest = (values: readonly number[], { units }: OutputScales): number =>
  values.reduce((most, value, i) => Math.max(most, Math.abs(value) / units[i]), 0);

function differenceAt(respond: Response, step: number, { rounding }: OutputScales): Derivative {
  const [up, down, halfUp, halfDown] = [step, -step, step / 2, -step / 2].map(respond);
  const columns = up.map((_, i) => {
    const [coarse, fine] = [(up[i] - down[i]) / (2 * step), (halfUp[i] - halfDown[i]) / step];
    // Air drag, which goes as v·|v|, has an error in proportion to the step. This extrapolation removes it.
    const slope = 2 * fine - coarse;
    // The two one-sided slopes of a smooth function converge as the step shrinks. At a kink they do not.
    const kink = Math.abs(4 * (halfUp[i] + halfDown[i]) - (up[i] + down[i])) / (2 * step);
    const noise = (3 * rounding[i]) / step;
    const error = Math.max(Math.abs(fine - coarse), kink - 3 * noise, noise);
    // An entry that cannot be told from zero is zero. Noise in it would split a repeated pole.
    return [Math.abs(slope) <= Math.max(noise, Math.abs(fine - coarse)) ? 0 : slope, error];
  });
  return { slopes: columns.map(([slope]) => slope), errors: columns.map(([, error]) => error) };
}

export function differentiate(respond: Response, step: number, scales: OutputScales): Derivative {
  let best = differenceAt(respond, step, scales);
  for (let i = 0, size = step / 4; i < MAX_SHRINKS; i++, size /= 4) {
    const error = largest(best.errors, scales);
    if (error <= GOOD_ENOUGH * largest(best.slopes, scales)) break;
    const finer = differenceAt(respond, size, scales);
    if (!(largest(finer.errors, scales) < 0.7 * error)) break;
    best = finer;
  }
  return best;
}

/**
 * Finds a step for an input of unknown scale. The step grows until it changes some output by about one unit, or until the
 * response stops growing with it, as when the input saturates.
 */
export function stepFor(respond: Response, value: number, scales: OutputScales): number {
  const sizeAt = (step: number): number => Math.max(largest(respond(step), scales), largest(respond(-step), scales));
  const measurable = 1000 * largest(scales.rounding, scales);
  let step = Math.max(0.01, 1e-3 * Math.abs(value));
  let size = sizeAt(step);
  for (let i = 0; i < 8 && (size < 0.25 || size > 2); i++) {
    const factor = size > 0 ? Math.min(1 / size, 100) : 100;
    const next = sizeAt(step * factor);
    if (factor > 1 && size > measurable / 100 && next < 0.9 * factor * size) return step * Math.max(1, next / size / 4);
    [step, size] = [step * factor, next];
  }
  return step;
}
