import { type Action, action, type Family } from "../action/action";
import { flag, number } from "../action/ports";
import { binary } from "../action/templates";

const TOLERANCE = 0.001;

const inRange = (description: string, test: (low: number, value: number, high: number) => boolean): Action =>
  action(description, number("Min", "Max", "Value"), flag("Out"), ([a, b, value]) =>
    test(Math.min(a, b), value, Math.max(a, b)),
  );

export const COMPARISON: Family = {
  "=": binary("1 if A and B differ by less than 0.001.", number, flag, (a, b) => Math.abs(a - b) < TOLERANCE),
  "!=": binary("1 if A and B differ by 0.001 or more.", number, flag, (a, b) => Math.abs(a - b) >= TOLERANCE),
  "<": binary("1 if A < B.", number, flag, (a, b) => a < b),
  ">": binary("1 if A > B.", number, flag, (a, b) => a > b),
  "<=": binary("1 if A ≤ B.", number, flag, (a, b) => a <= b),
  ">=": binary("1 if A ≥ B.", number, flag, (a, b) => a >= b),
  inrangei: inRange(
    "1 if `Value` is between the two bounds or equals one. The bounds may be in either order.",
    (low, value, high) => low <= value && value <= high,
  ),
  inrangee: inRange("As `inrangei`, but a bound itself gives 0.", (low, value, high) => low < value && value < high),
};
