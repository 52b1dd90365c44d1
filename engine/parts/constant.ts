import { z } from "zod";
import { defineDevice, type PortSpec, port } from "../device/definition";
import { toPortText } from "../math/port-text";
import { portValue, type SignalValue } from "../math/value-schemas";
import { fromTriple } from "../math/vec3";

/** An output that has this value and its type. */
export function constantPort(value: SignalValue, isAngle: boolean): PortSpec {
  if (typeof value === "object") return port(isAngle ? "angle" : "vector", "", fromTriple(value));
  return typeof value === "string" ? port("string", "", toPortText(value)) : port("number", "", Number(value));
}

export const constant = defineDevice({
  summary: "Outputs a constant value for wires.",
  law: "`Out` is `value`.",
  settings: {
    value: portValue.describe("A number, text, or a list of three numbers."),
    angle: z.boolean().default(false).describe("Treats a list of three numbers as an angle instead of a vector."),
  },
  outputs: { Out: port("number", "The value. The port's type follows the type of `value`.") },
  outputsFor: ({ value, angle }) => ({ Out: constantPort(value, angle) }),
});
