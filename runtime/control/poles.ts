import { EigenvalueDecomposition, type Matrix } from "ml-matrix";
import { log } from "../../engine/math/exp";
import { atan2 } from "../../engine/math/trig";
import { formatNumber } from "../text/numbers";

/** A continuous-time pole, in 1/s. */
export type Pole = readonly [re: number, im: number];

/** A mode that dies within one tick has no finite pole. It is reported as if it shrank by this factor. */
const SMALLEST_EIGENVALUE = 1e-9;

export function poleOf(re: number, im: number, dt: number): Pole {
  const magnitude = Math.max(Math.sqrt(re * re + im * im), SMALLEST_EIGENVALUE);
  return [log(magnitude) / dt + 0, atan2(im, re) / dt + 0];
}

/** The poles of x′ = A·x over a tick of `dt`, with the least stable first. */
export function polesOf(A: Matrix, dt: number): Pole[] {
  const { realEigenvalues, imaginaryEigenvalues } = new EigenvalueDecomposition(A);
  return realEigenvalues
    .map((re, i) => poleOf(re, imaginaryEigenvalues[i], dt))
    .sort((p, q) => q[0] - p[0] || q[1] - p[1]);
}

/** Rounding errors leave values such as 1e-22 in place of 0. */
export const zeroIfTiny = (value: number): number => (Math.abs(value) < 1e-9 ? 0 : value);

export const formatPole = ([re, im]: Pole): string => {
  const real = formatNumber(zeroIfTiny(re));
  return im === 0 ? real : `${real} ${im < 0 ? "−" : "+"} ${formatNumber(Math.abs(im))}i`;
};
