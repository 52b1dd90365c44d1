const MAX_LISTED = 3;

/** The first few distinct names and the number of the rest, as in `a, b, c and 2 more`. */
export function summariseNames(names: readonly string[]): string {
  const distinct = [...new Set(names)];
  const rest = distinct.length - MAX_LISTED;
  return distinct.slice(0, MAX_LISTED).join(", ") + (rest > 0 ? ` and ${rest} more` : "");
}

/** `1 wire` or `2 wires`. */
export const countOf = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;
