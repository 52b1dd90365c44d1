export const SLIDER_STEPS = 1000;

export interface Range {
  readonly min: number;
  readonly max: number;
}

/**
 * Widens a range to include a value. The end that moves becomes 0, or a power of ten with a margin beyond the value.
 */
export function widenedFor(value: number, { min, max }: Range): Range {
  const bound = Math.min(10 ** Math.ceil(Math.log10(1.25 * Math.abs(value))), Number.MAX_VALUE / 2);
  return {
    min: value >= min ? min : value < 0 ? -bound : 0,
    max: value <= max ? max : value > 0 ? bound : 0,
  };
}

/** Maps between values and slider positions. A positive range that spans a factor of 50 or more is logarithmic. */
export function scaleOf({ min, max }: Range): { toPosition(value: number): number; toValue(position: number): number } {
  const isLogarithmic = min > 0 && max >= 50 * min;
  const step = 10 ** Math.floor(Math.log10((max - min) / 200));
  return {
    toPosition: (value) =>
      SLIDER_STEPS *
      (isLogarithmic ? Math.log(Math.max(value, min) / min) / Math.log(max / min) : (value - min) / (max - min)),
    toValue(position) {
      const fraction = position / SLIDER_STEPS;
      const value = isLogarithmic
        ? (min * (max / min) ** fraction).toPrecision(3)
        : (step * Math.round((min + fraction * (max - min)) / step)).toPrecision(12);
      return Math.max(min, Math.min(max, Number(value)));
    },
  };
}
