function unitResult(convert: () => number): number {
  try {
    return convert();
  } catch (error) {
    if (error instanceof RangeError) return -1;
    throw error;
  }
}

/**
 * Converts inches, inches a second or kilograms to the named unit. An unknown unit gives -1.
 * @e2 toUnit(string, number): number
 */
export function unitTo(unit: string, value: number): number {
  return unitResult(() => toUnit(unit as Unit, value));
}

/**
 * Converts from the named unit to inches, inches a second or kilograms. An unknown unit gives -1.
 * @e2 fromUnit(string, number): number
 */
export function unitFrom(unit: string, value: number): number {
  return unitResult(() => fromUnit(unit as Unit, value));
}

/**
 * Converts from the first unit to the second, or gives -1 if they do not measure the same thing.
 * @e2 convertUnit(string, string, number): number
 */
export function unitConvert(from: string, to: string, value: number): number {
  return unitResult(() => convertUnit(from as Unit, to as Unit, value));
}
