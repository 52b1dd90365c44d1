function unitResult(convert: () => number): number {
  try {
    return convert();
  } catch (error) {
    if (error instanceof RangeError) return -1;
    throw error;
  }
}

/**
 * Converts inches, inches per second or kilograms to the named unit. Returns -1 for an unknown unit.
 * @e2 toUnit(string, number): number
 */
export function unitTo(unit: string, value: number): number {
  return unitResult(() => toUnit(unit as Unit, value));
}

/**
 * Converts from the named unit to inches, inches per second or kilograms. Returns -1 for an unknown unit.
 * @e2 fromUnit(string, number): number
 */
export function unitFrom(unit: string, value: number): number {
  return unitResult(() => fromUnit(unit as Unit, value));
}

/**
 * Converts a value from the first unit to the second. Returns -1 if the units do not measure the same quantity.
 * @e2 convertUnit(string, string, number): number
 */
export function unitConvert(from: string, to: string, value: number): number {
  return unitResult(() => convertUnit(from as Unit, to as Unit, value));
}
