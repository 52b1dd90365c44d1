/** Argument checks for the control library. They report a mistake at the caller's line, instead of producing NaN. */

export function checkFinite(value: unknown, subject: string): number {
  if (typeof value !== "number" || !Number.isFinite(value))
    throw new TypeError(`${subject} must be a finite number, not ${value}`);
  return value;
}

export function checkNonNegative(value: unknown, subject: string): number {
  if (!(typeof value === "number" && value >= 0))
    throw new RangeError(`${subject} must be a number of 0 or more, not ${value}`);
  return value;
}

/** `known` lists the valid keys, separated by spaces. */
export function checkKeys(options: object, known: string): void {
  for (const key in options)
    if (!known.split(" ").includes(key)) throw new TypeError(`There is no option "${key}". The options are: ${known}`);
}

export function checkStateName(name: unknown): string {
  if (typeof name !== "string")
    throw new TypeError(
      'The first argument is a name, such as "height", under which the state is kept across a reload',
    );
  return name;
}
