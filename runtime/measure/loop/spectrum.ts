/** Fourier transforms. They use the portable trigonometry, since a margin can decide an expectation on any machine. */
import { cosDeg, sinDeg } from "../../../engine/math/trig";

export type Complex = readonly [re: number, im: number];

export interface Spectrum {
  readonly re: Float64Array;
  readonly im: Float64Array;
}

export const magnitude = ([re, im]: Complex): number => Math.sqrt(re * re + im * im);

export const distance = (a: Complex, b: Complex): number => magnitude([a[0] - b[0], a[1] - b[1]]);

export function divide([a, b]: Complex, [c, d]: Complex): Complex {
  const square = c * c + d * d;
  return [(a * c + b * d) / square, (b * c - a * d) / square];
}

export const rms = (values: readonly number[]): number =>
  Math.sqrt(values.reduce((sum, value) => sum + value * value, 0) / (values.length || 1));

/** The radix-2 fast Fourier transform, in place. */
function fft({ re, im }: Spectrum): void {
  const { length } = re;
  for (let i = 1, reversed = 0; i < length; i++) {
    let bit = length >> 1;
    for (; reversed & bit; bit >>= 1) reversed ^= bit;
    reversed ^= bit;
    if (i < reversed) [re[i], im[i], re[reversed], im[reversed]] = [re[reversed], im[reversed], re[i], im[i]];
  }
  for (let half = 1; half < length; half *= 2) {
    for (let k = 0; k < half; k++) {
      const [cos, sin] = [cosDeg((180 * k) / half), -sinDeg((180 * k) / half)];
      for (let even = k; even < length; even += 2 * half) {
        const odd = even + half;
        const x = re[odd] * cos - im[odd] * sin;
        const y = re[odd] * sin + im[odd] * cos;
        re[odd] = re[even] - x;
        im[odd] = im[even] - y;
        re[even] += x;
        im[even] += y;
      }
    }
  }
}

/** The spectrum of the samples, padded with zeros to a power of two that is at least `minLength`. */
export function spectrumOf(samples: readonly number[], minLength: number): Spectrum {
  let length = 1;
  while (length < minLength) length *= 2;
  const spectrum = { re: new Float64Array(length), im: new Float64Array(length) };
  spectrum.re.set(samples);
  fft(spectrum);
  return spectrum;
}

/** The impulse response that turns `input` into `output`. The second half of the result holds the negative lags. */
export function deconvolve(output: readonly number[], input: readonly number[]): number[] {
  const [result, divisor] = [output, input].map((samples) => spectrumOf(samples, 2 * output.length));
  const { re, im } = result;
  for (let i = 0; i < re.length; i++) [re[i], im[i]] = divide([re[i], im[i]], [divisor.re[i], divisor.im[i]]);
  // Swapping the real and the imaginary parts turns the transform into its inverse.
  fft({ re: im, im: re });
  return Array.from(re, (value) => value / re.length);
}

/**
 * The transform of an impulse response at one frequency, in cycles per sample. The samples count in full up to `flat`,
 * and fade out smoothly between there and `end`.
 */
export function transformAt(samples: readonly number[], frequency: number, flat: number, end: number): Complex {
  const stepCos = cosDeg(360 * frequency);
  const stepSin = -sinDeg(360 * frequency);
  let [re, im, cos, sin] = [0, 0, 1, 0];
  for (let i = 0; i < end; i++) {
    const left = (end - i) / (end - flat);
    const value = i <= flat ? samples[i] : samples[i] * left * left * (3 - 2 * left);
    re += value * cos;
    im += value * sin;
    const nextCos = cos * stepCos - sin * stepSin;
    sin = cos * stepSin + sin * stepCos;
    cos = nextCos;
  }
  return [re, im];
}
