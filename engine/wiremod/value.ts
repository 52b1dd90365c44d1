import { z } from "zod";
import { defineDevice, type PortSpec, port } from "../device/definition";
import { componentsPort } from "../device/port-json";
import { triple } from "../math/value-schemas";
import { constantPort } from "../parts/constant";

const value = z.union(
  [z.number(), z.string().max(1000), z.array(z.number()).min(2).max(4), z.strictObject({ angle: triple(z.number()) })],
  { error: 'Expected a number, text, a list of two to four numbers, or { "angle": [pitch, yaw, roll] }.' },
);

function portFor(given: z.output<typeof value>): PortSpec {
  if (typeof given !== "object") return constantPort(given, false);
  if (!Array.isArray(given)) return constantPort(given.angle, true);
  return given.length === 3 ? constantPort([given[0], given[1], given[2]], false) : componentsPort(given);
}

export const wireValue = defineDevice({
  summary: "Wiremod's constant value. It outputs up to 20 constants, each with its own type.",
  law: "The outputs are called `1`, `2` and so on, in the order of `values`. A wirelink also reads each number as a memory cell, counted from 0.",
  settings: {
    values: z
      .array(value)
      .min(1)
      .max(20)
      .default([0])
      .describe(
        'Each value is a number, text, a vector of two to four numbers, or an angle as `{ "angle": [pitch, yaw, roll] }`.',
      )
      .meta({ show: "always" }),
  },
  outputs: { 1: port("number", "The first value. The port's type follows the value's.") },
  outputsFor: ({ values }) => Object.fromEntries(values.map((each, i) => [i + 1, portFor(each)])),
  memory: {
    size: ({ settings }) => settings.values.length,
    read: ({ settings: { values } }, address) => (typeof values[address] === "number" ? values[address] : 0),
  },
});
