import { exp, log } from "../../math/exp";
import { uniformStream } from "../../math/random";
import { clamp } from "../../math/units";
import { type Action, type ActionContext, action, type Family, TIMED } from "../action/action";
import { A_TO_H, flag, number, optional } from "../action/ports";
import { binary, hasRisen, identity, unary } from "../action/templates";
import { log10, power, roundHalfUp } from "../lua/numbers";

/** A smaller divisor counts as 0. */
const MIN_DIVISOR = 0.0001;

const OUT = number("Out");

const divide = (a: number, b: number): number => (Math.abs(b) < MIN_DIVISOR ? 0 : a / b);

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

/** Uniform numbers that depend only on the scene's seed, the gate's name and the tick. */
export const randomStream = ({ world, device }: ActionContext): (() => number) =>
  uniformStream(`${world.settings.seed} ${device.name} ${world.tickCount}`);

const delta = (description: string, wrap: (change: number) => number): Action =>
  action(
    description,
    number("A"),
    OUT,
    ([a], { variables }) => {
      const change = a - variables.previous;
      variables.previous = a;
      return wrap(change);
    },
    { variables: { previous: 0 } },
  );

export const ARITHMETIC: Family = {
  "+": action("The sum of the inputs.", number(...A_TO_H), OUT, sum),
  "-": binary("A − B.", number, number, (a, b) => a - b),
  "*": action("The product of the inputs in use.", optional(number(...A_TO_H)), OUT, (values) =>
    values.reduce((product, value) => product * value),
  ),
  "/": binary("A ÷ B, or 0 if B is within 0.0001 of 0.", number, number, divide),
  "%": binary("The remainder of A ÷ B, with the sign of A.", number, number, (a, b) => a % b),
  pow: binary("A to the power B.", number, number, power),
  identity: identity(number),
  negate: unary("−A.", number, number, (a) => -a),
  inverse: unary("1 ÷ A, or 0 if A is within 0.0001 of 0.", number, number, (a) => divide(1, a)),
  sqrt: unary("The square root of A's magnitude.", number, number, (a) => Math.sqrt(Math.abs(a))),
  exp: unary("The exponential function of A.", number, number, exp),
  log: unary("The natural logarithm of A.", number, number, log),
  log10: unary("The logarithm of A to base 10.", number, number, log10),
  abs: unary("A's magnitude.", number, number, Math.abs),
  sgn: unary("A's sign: −1, 0 or 1.", number, number, Math.sign),
  floor: unary("A, rounded down.", number, number, Math.floor),
  ceil: unary("A, rounded up.", number, number, Math.ceil),
  round: binary("A, rounded to B decimal places. A half rounds up.", number, number, (a, places) => {
    const factor = power(10, clamp(places, -50, 50));
    return roundHalfUp(a * factor) / factor;
  }),
  clamp: action("A, raised to `Min` and then lowered to `Max`.", number("A", "Min", "Max"), OUT, ([a, min, max]) =>
    clamp(a, min, max),
  ),
  PI: action("π.", [], OUT, () => Math.PI),
  rand: action(
    "A new random number between A and B in each tick.",
    number("A", "B"),
    OUT,
    ([a, b], gate) => a + randomStream(gate)() * (b - a),
    TIMED,
  ),
  "and/add": binary("A + B if both are above 0, and otherwise 0.", number, number, (a, b) =>
    a > 0 && b > 0 ? a + b : 0,
  ),
  Percent: action(
    "`Value` as a percentage of `Max`.",
    number("Value", "Max"),
    OUT,
    ([value, max]) => divide(value, max) * 100,
  ),
  Average: action(
    "The mean of the inputs in use.",
    optional(number(...A_TO_H)),
    OUT,
    (values) => sum(values) / values.length,
  ),
  Delta: delta("A's latest change. The output stays until A changes again.", (change) => change),
  Delta360: delta("As `Delta`, wrapped to ±180.", (change) => (((change % 360) + 540) % 360) - 180),
  increment: action(
    "Adds A to a total when `Clk` rises. The total returns to 0 when `Reset` rises.",
    [...number("A"), ...flag("Clk", "Reset")],
    OUT,
    ([a, clock, reset], { variables }) => {
      if (hasRisen(variables, "clock", clock)) variables.total += a;
      if (hasRisen(variables, "reset", reset)) variables.total = 0;
      return variables.total;
    },
    { variables: { total: 0, clock: false, reset: false } },
  ),
  "increment/decrement": action(
    "Adds A to a total if `Increment` is on, or subtracts A if `Decrement` is on, whenever any input changes. The total returns to 0 when `Reset` rises.",
    [...number("A"), ...flag("Increment", "Decrement", "Reset")],
    OUT,
    ([a, up, down, reset], { variables }) => {
      // The game detects both edges with one variable, so each input resets the other's detection.
      if (hasRisen(variables, "clock", up)) variables.total += a;
      if (hasRisen(variables, "clock", down)) variables.total -= a;
      if (hasRisen(variables, "reset", reset)) variables.total = 0;
      return variables.total;
    },
    { variables: { total: 0, clock: false, reset: false } },
  ),
};
