/** Checks on the control library's arguments, so that a slip is an error at its line and not a silent NaN. */

export function finite(value: unknown, what: string): number {
  if (typeof value !== "number" || !Number.isFinite(value))
    throw new TypeError(`${what} must be a finite number, not ${value}`);
  return value;
}

export function notNegative(value: unknown, what: string): number {
  if (!(typeof value === "number" && value >= 0))
    throw new RangeError(`${what} must be a number of 0 or more, not ${value}`);
  return value;
}

/** `known` is the keys, with spaces between. */
export function onlyKeys(options: object, known: string): void {
  for (const key in options)
    if (!known.split(" ").includes(key)) throw new TypeError(`There is no option "${key}". The options: ${known}`);
}

export function stateKey(name: unknown): string {
  if (typeof name !== "string")
    throw new TypeError('The first argument is a name, such as "height", under which the state survives a reload');
  return name;
}

/** The share of the way to its input that a first-order filter goes in `dt` seconds. */
export const blend = (hertz: number, dt: number): number => (dt > 0 ? 1 - Math.exp(-2 * Math.PI * hertz * dt) : 0);
