export const NOTCHES = 1000;

export interface Range {
  readonly min: number;
  readonly max: number;
}

/** The range, with a round end and room to spare on any side that the value lies beyond. */
export function widenedFor(value: number, { min, max }: Range): Range {
  const reach = Math.min(10 ** Math.ceil(Math.log10(1.25 * Math.abs(value))), Number.MAX_VALUE / 2);
  return {
    min: value >= min ? min : value < 0 ? -reach : 0,
    max: value <= max ? max : value > 0 ? reach : 0,
  };
}

/** A range of many decades is spread by its logarithm. */
export function scaleOf({ min, max }: Range): { toNotch(value: number): number; toValue(notch: number): number } {
  const isWide = min > 0 && max >= 50 * min;
  const step = 10 ** Math.floor(Math.log10((max - min) / 200));
  return {
    toNotch: (value) =>
      NOTCHES * (isWide ? Math.log(Math.max(value, min) / min) / Math.log(max / min) : (value - min) / (max - min)),
    toValue(notch) {
      const share = notch / NOTCHES;
      const value = isWide
        ? (min * (max / min) ** share).toPrecision(3)
        : (step * Math.round((min + share * (max - min)) / step)).toPrecision(12);
      return Math.max(min, Math.min(max, Number(value)));
    },
  };
}
