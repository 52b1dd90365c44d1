/** A number to at most this many significant digits, without trailing zeros. */
export const formatNumber = (value: number, digits = 4): string => String(Number(value.toPrecision(digits)));
