/** A number to at most this many significant digits, without trailing zeros. */
export const formatNumber = (value: number, digits = 4): string => String(Number(value.toPrecision(digits)));

/** A number as model files write it. `Number` alone would also accept hexadecimal digits and empty text. */
export const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
