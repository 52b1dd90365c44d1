/** The shapes of the injected signal. */
import { cosDeg } from "../../../engine/math/trig";
import { clamp } from "../../../engine/math/units";

/** A factor on a sweep's amplitude, by frequency in cycles per sample. */
export type Envelope = (frequency: number) => number;

export const FLAT: Envelope = () => 1;

/**
 * A flat sweep saturates a loop in one band first, which leaves room in the other. At a controller's output, the room is
 * above the crossover, where little returns. At its input, the room is at the low frequencies, which a derivative spares.
 */
export const tiltedEnvelopes = (crossover: number): Envelope[] => [
  (frequency) => clamp(frequency / (1.5 * (crossover || 0.02)), 1, 10),
  (frequency) => clamp(0.3 / frequency, 1, 5),
];

/**
 * A cosine whose frequency rises from 0 to the Nyquist frequency with the cube of time. Its spectrum has no zero. The
 * phase ends on a whole turn if `length` is a multiple of 8, which gives the Nyquist frequency its share.
 */
export const sweep = (length: number, envelope = FLAT): number[] =>
  Array.from({ length }, (_, i) => {
    const cube = (i * i * i) / (length * length * length);
    return envelope(cube / 2) * cosDeg(45 * i * cube);
  });
