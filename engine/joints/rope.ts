import { z } from "zod";
import { defineDevice } from "../device/definition";
import { distance } from "../math/value-schemas";
import { anchorDistance, hidden, LENGTH_OUTPUTS, measureLength } from "./measurements";

export const rope = defineDevice({
  summary: "Limits the distance between `at` and `to`.",
  law: "The rope is massless and does not stretch. It only pulls, unless it is `rigid`.",
  settings: {
    length: distance
      .optional()
      .describe("The rope's length, in units. The default is the initial distance between the ends."),
    rigid: z.boolean().default(false).describe("Makes the rope a rod, which also pushes."),
    hidden,
  },
  twoEnded: true,
  collide: true,
  outputs: LENGTH_OUTPUTS,
  start: (device) => ({ length: device.settings.length ?? anchorDistance(device) }),
  constraints: () => [{ kind: "distance" }],
  constraintError: (device) =>
    device.settings.rigid
      ? Math.abs(anchorDistance(device) - device.state.length)
      : anchorDistance(device) - device.state.length,
  beforeStep: ({ constraints, settings, state }) =>
    constraints[0]?.setRange(settings.rigid ? state.length : 0, state.length),
  measure: measureLength,
});
