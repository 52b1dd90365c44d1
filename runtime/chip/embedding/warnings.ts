const MAX_WARNINGS = 100;

/** Adds a warning to an immutable list. Returns the same list if it has the warning already, or is full. */
export const withWarning = (warnings: readonly string[], text: string): readonly string[] =>
  warnings.length >= MAX_WARNINGS || warnings.includes(text) ? warnings : [...warnings, text];
