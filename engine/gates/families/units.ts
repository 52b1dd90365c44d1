import { METRES_PER_UNIT } from "../../math/units";
import { action, type Family } from "../action/action";
import { number, string } from "../action/ports";

const KILOGRAMS_PER_POUND = 0.45359237;

/** The size of each length in metres. The game's `u` is three quarters of an inch. */
const METRES = {
  u: 0.75 * METRES_PER_UNIT,
  mm: 0.001,
  cm: 0.01,
  dm: 0.1,
  m: 1,
  km: 1000,
  in: METRES_PER_UNIT,
  ft: 0.3048,
  yd: 0.9144,
  mi: 1609.344,
  nmi: 1852,
};
const SECONDS = { s: 1, m: 60, h: 3600 };
const KILOGRAMS = { g: 0.001, kg: 1, t: 1000, oz: KILOGRAMS_PER_POUND / 16, lb: KILOGRAMS_PER_POUND };
/** Mach 1 is the game's 295 m/s. */
const METRES_PER_SECOND = { mph: METRES.mi / 3600, knots: METRES.nmi / 3600, mach: 295 };

interface Unit {
  readonly dimension: "length" | "speed" | "mass";
  /** How many of the unit make one inch, one inch per second or one kilogram. */
  readonly factor: number;
}

const entryOf = (table: Readonly<Record<string, number>>, key: string): number | undefined =>
  Object.hasOwn(table, key) ? table[key] : undefined;

function unitNamed(name: string): Unit | undefined {
  const kilograms = entryOf(KILOGRAMS, name);
  if (kilograms) return { dimension: "mass", factor: 1 / kilograms };
  const metres = entryOf(METRES, name);
  if (metres) return { dimension: "length", factor: METRES_PER_UNIT / metres };
  const [, length = "", time = ""] = /^(\w+)\/(\w)$/.exec(name) ?? [];
  const speed = entryOf(METRES_PER_SECOND, name) ?? Number(entryOf(METRES, length)) / Number(entryOf(SECONDS, time));
  return speed ? { dimension: "speed", factor: METRES_PER_UNIT / speed } : undefined;
}

const QUANTITY = [...number("Value"), ...string("Unit")] as const;

export const UNITS: Family = {
  unit_tounit: action(
    "Converts inches, inches per second or kilograms to `Unit`.",
    QUANTITY,
    number("Out"),
    ([value, name]) => {
      const unit = unitNamed(name);
      return unit && value * unit.factor;
    },
  ),
  unit_fromunit: action("The inverse of `unit_tounit`.", QUANTITY, number("Out"), ([value, name]) => {
    const unit = unitNamed(name);
    return unit && value / unit.factor;
  }),
  unit_convertunit: action(
    "How many of the unit `To` make one of the unit `From`. Units of different dimensions give 0.",
    string("From", "To"),
    number("Out"),
    (names) => {
      const [from, to] = names.map(unitNamed);
      return from && from.dimension === to?.dimension ? to.factor / from.factor : 0;
    },
  ),
};
