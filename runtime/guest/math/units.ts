/** A unit of length. `"in"` is the simulation's unit. `"u"` is the map-making unit of 0.75 inch, as in Expression 2. */
export type LengthUnit = "u" | "mm" | "cm" | "dm" | "m" | "km" | "in" | "ft" | "yd" | "mi" | "nmi";

/** A unit of length, speed or mass. A unit of speed is a length per second, minute or hour. */
export type Unit =
  LengthUnit | `${LengthUnit}/${"s" | "m" | "h"}` | "mph" | "knots" | "mach" | "g" | "kg" | "t" | "oz" | "lb";

// The tables are strings, which take far less of each chip's memory than objects would.
const METRES = " u 0.01905 mm 0.001 cm 0.01 dm 0.1 m 1 km 1000 in 0.0254 ft 0.3048 yd 0.9144 mi 1609.344 nmi 1852";
const SECONDS = " s 1 m 60 h 3600";
const KILOGRAMS = " g 0.001 kg 1 t 1000 oz 0.028349523125 lb 0.45359237";

function lookUp(table: string, name: string): number {
  const at = table.indexOf(` ${name} `);
  return at < 0 ? Number.NaN : Number.parseFloat(table.slice(at + name.length + 2));
}

/** Returns the unit's dimension, and its size in the simulation's unit of that dimension. */
function parseUnit(unit: string): [string, number] {
  if (unit === "mach") return ["speed", 295 / 0.0254];
  const [length, time, extra] = (unit === "mph" ? "mi/h" : unit === "knots" ? "nmi/h" : String(unit)).split("/");
  const inches = lookUp(METRES, length) / 0.0254;
  const [dimension, size] =
    time !== undefined
      ? ["speed", inches / lookUp(SECONDS, time)]
      : inches
        ? ["length", inches]
        : ["mass", lookUp(KILOGRAMS, length)];
  if (!size || extra !== undefined) throw new RangeError(`There is no unit "${unit}"`);
  return [dimension, size];
}

/** Converts from the simulation's units (inches, inches per second, kg): `toUnit("km/h", body().vel().length())`. */
export function toUnit(unit: Unit, value: number): number {
  return value / parseUnit(unit)[1];
}

/** Converts to the simulation's units (inches, inches per second, kg): `fromUnit("m", 2)` is 78.74. */
export function fromUnit(unit: Unit, value: number): number {
  return value * parseUnit(unit)[1];
}

/** Converts between two units of length, two of speed or two of mass. */
export function convertUnit(from: Unit, to: Unit, value: number): number {
  if (parseUnit(from)[0] !== parseUnit(to)[0]) throw new RangeError(`"${from}" cannot be converted to "${to}"`);
  return toUnit(to, fromUnit(from, value));
}
