/** The number formats of Lua and C that several families use. */

/** Formats a number as Lua's `%.14g` does. */
export function numberText(value: number): string {
  const whole = value | 0;
  if (whole === value && whole !== 0) return `${whole}`;
  if (!Number.isFinite(value)) return Number.isNaN(value) ? "nan" : value > 0 ? "inf" : "-inf";
  const [digits, power] = value.toExponential(13).split("e");
  const exponent = Number(power);
  if (exponent >= -4 && exponent < 14) return Object.is(value, -0) ? "-0" : String(Number(value.toPrecision(14)));
  return `${Number(digits)}e${power[0]}${power.slice(1).padStart(2, "0")}`;
}

export function formatFixed(size: number, precision = 6): string {
  // From 1e21, `toFixed` writes an exponent.
  return size < 1e21 ? size.toFixed(precision) : BigInt(size) + (0).toFixed(precision).slice(1);
}

export function formatExponential(size: number, precision = 6): string {
  return size.toExponential(precision).replace(/[+-](?=\d$)/, "$&0");
}

export function formatSign(value: number, flags: string): string {
  if (value < 0 || Object.is(value, -0)) return "-";
  return flags.includes("+") ? "+" : flags.includes(" ") ? " " : "";
}

/** Formats a number as C's `%g` does. */
export function formatGeneral(value: number, precision = 6, keepsZeros = false): string {
  if (!Number.isFinite(value)) return numberText(value);
  const size = Math.abs(value);
  const decimals = Math.max(precision - 1, 0);
  const [digits, power] = formatExponential(size, decimals).split("e");
  const exponent = Number(power);
  const isPlain = exponent >= -4 && exponent <= decimals;
  const full = isPlain ? formatFixed(size, Math.min(decimals - exponent, 100)) : digits;
  const short = keepsZeros || !full.includes(".") ? full : full.replace(/\.?0*$/, "");
  return formatSign(value, "") + short + (isPlain ? "" : `e${power}`);
}
