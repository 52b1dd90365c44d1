import { clamp } from "../../math/units";
import { action, type Family } from "../action/action";
import { A_TO_H, flag, number, optional } from "../action/ports";
import { flooredModulo } from "../lua/numbers";

const OUT = number("Out");

/** The lit segments of each digit. A is the top, B to F follow clockwise, and G is the middle. */
const DIGITS = ["ABCDEF", "BC", "ABDEG", "ABCDG", "BCFG", "ACDFG", "ACDEFG", "ABC", "ABCDEFG", "ABCDFG"];
const SEGMENTS = A_TO_H.slice(0, 7);

/** The game's dates count this many days in every year. */
export const DAYS_PER_YEAR = 366;

export const SELECTION: Family = {
  min: action("The smallest of the inputs in use.", optional(number(...A_TO_H)), OUT, (values) => Math.min(...values)),
  max: action("The largest of the inputs in use.", optional(number(...A_TO_H)), OUT, (values) => Math.max(...values)),
  minmax: action(
    "`Value`, limited to the two bounds. The bounds may be in either order.",
    number("Min", "Max", "Value"),
    OUT,
    ([a, b, value]) => clamp(value, Math.min(a, b), Math.max(a, b)),
  ),
  if: action("B if A is on, and otherwise C.", [...flag("A"), ...number("B", "C")], OUT, ([a, b, c]) => (a ? b : c)),
  select: action(
    "Input number `Choice`, from 1 to 8. Any other choice gives 0.",
    number("Choice", ...A_TO_H),
    OUT,
    ([choice, ...values]) => values[Math.floor(choice) - 1],
  ),
  router: action(
    "Sends `Data` to output number `Path`, from 1 to 8. The other outputs are 0.",
    number("Path", "Data"),
    number(...A_TO_H),
    ([path, data]) => A_TO_H.map((_, i) => (i + 1 === Math.floor(path) ? data : 0)),
  ),
  // The game calls the first input A, but a signal's name cannot be both an input and an output.
  "7seg": action(
    "The segments that show the last digit of `Value`. `Clear` turns them all off.",
    [...number("Value"), ...flag("Clear")],
    flag(...SEGMENTS),
    ([value, clear]) => SEGMENTS.map((segment) => !clear && DIGITS[Math.abs(Math.floor(value)) % 10].includes(segment)),
  ),
  timedec: action(
    "Splits the outputs of `ostime` and `osdate` into their fields.",
    number("Time", "Date"),
    number("Hours", "Minutes", "Seconds", "Year", "Day"),
    ([time, date]) => [
      Math.floor(time / 3600),
      flooredModulo(Math.floor(time / 60), 60),
      flooredModulo(Math.floor(time), 60),
      Math.floor(date / DAYS_PER_YEAR),
      flooredModulo(Math.floor(date), DAYS_PER_YEAR),
    ],
  ),
};
