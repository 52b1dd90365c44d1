import { z } from "zod";
import { defineDevice, port } from "../device/definition";
import { toPortText } from "../math/port-text";
import { portValue } from "../math/value-schemas";
import { fromTriple } from "../math/vec3";

export const constant = defineDevice({
  summary: "Outputs a constant value for wires.",
  law: "`Out` is `value`.",
  settings: {
    value: portValue.describe("A number, text, or a list of three numbers."),
    angle: z.boolean().default(false).describe("Treats a list of three numbers as an angle instead of a vector."),
  },
  outputs: { Out: port("number", "The value. The port's type follows the type of `value`.") },
  outputsFor({ value, angle }) {
    if (Array.isArray(value)) return { Out: port(angle ? "angle" : "vector", "", fromTriple(value)) };
    return {
      Out: typeof value === "string" ? port("string", "", toPortText(value)) : port("number", "", Number(value)),
    };
  },
});
