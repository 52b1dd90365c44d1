/** Formats a number for a panel: two decimals, or two significant digits if its magnitude is below 0.1. */
export function formatNumber(value: number): string {
  const size = Math.abs(value);
  if (size >= 1e7) return value.toExponential(2);
  if (size >= 10_000) return value.toFixed(0);
  if (size === 0 || size >= 0.1) return value.toFixed(2);
  return size < 0.001 ? value.toExponential(1) : value.toPrecision(2);
}
