import { z } from "zod";
import { defineDevice, port } from "../device/device";
import { toPortText } from "../math/port-text";
import { portValue } from "../math/value-schemas";
import { fromTriple } from "../math/vec3";

export const constant = defineDevice({
  summary: "A value to wire from.",
  law: "`Out` is `value`.",
  settings: {
    value: portValue.describe("A number, text, or a list of three numbers."),
    angle: z.boolean().default(false).describe("Makes a list of three an angle, and not a vector."),
  },
  outputs: { Out: port("number", "The value, in its own type.") },
  outputsFor({ value, angle }) {
    if (Array.isArray(value)) return { Out: port(angle ? "angle" : "vector", "", fromTriple(value)) };
    return {
      Out: typeof value === "string" ? port("string", "", toPortText(value)) : port("number", "", Number(value)),
    };
  },
});
