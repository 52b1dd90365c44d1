/** Actions that several families have, each for its own type. */
import { clamp } from "../../math/units";
import type { Vec3 } from "../../math/vec3";
import { type Action, action } from "./action";
import { A_TO_H, flag, type GateInput, type GateOutput, number } from "./ports";

/** One of the functions in ports.ts that make ports. */
export type PortsOf<T> = <Names extends string[]>(
  ...names: Names
) => { [Index in keyof Names]: GateInput<T> & GateOutput<T> };

/** An action from the input `A` to the output `Out`. */
export const unary = <In, Out>(description: string, from: PortsOf<In>, to: PortsOf<Out>, law: (a: In) => Out): Action =>
  action(description, from("A"), to("Out"), ([a]) => law(a));

/** An action from the inputs `A` and `B` to the output `Out`. */
export const binary = <In, Out>(
  description: string,
  from: PortsOf<In>,
  to: PortsOf<Out>,
  law: (a: In, b: In) => Out,
): Action => action(description, from("A", "B"), to("Out"), ([a, b]) => law(a, b));

export const identity = <T>(type: PortsOf<T>): Action => unary("A, unchanged.", type, type, (a) => a);

export const clampedSelect = <T>(type: PortsOf<T>): Action =>
  action(
    "Input number `Choice`, which is clamped to 1 to 8. A fraction selects nothing.",
    [...number("Choice"), ...type(...A_TO_H)],
    type("Out"),
    ([choice, ...values]) => values[clamp(choice, 1, 8) - 1],
  );

/** Whether a level has risen since the last call with this variable. */
export function hasRisen<Key extends string>(variables: Record<Key, boolean>, key: Key, level: boolean): boolean {
  const wasHigh = variables[key];
  variables[key] = level;
  return level && !wasHigh;
}

export const edgeLatch = <T extends number | Vec3>(type: PortsOf<T>, input: string, empty: T): Action =>
  action(
    `Stores \`${input}\` when \`Clk\` rises.`,
    [...type(input), ...flag("Clk")],
    type("Out"),
    ([data, clock], { variables }) => {
      if (hasRisen(variables, "clock", clock)) variables.stored = data;
      return variables.stored;
    },
    { variables: { stored: empty, clock: false } },
  );

export const levelLatch = <T extends number | Vec3>(type: PortsOf<T>, input: string, empty: T): Action =>
  action(
    `Follows \`${input}\` while \`Clk\` is on, and holds its value otherwise.`,
    [...type(input), ...flag("Clk")],
    type("Out"),
    ([data, clock], { variables }) => {
      if (clock) variables.stored = data;
      return variables.stored;
    },
    { variables: { stored: empty } },
  );
