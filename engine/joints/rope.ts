import { z } from "zod";
import { defineDevice } from "../device/device";
import { distance } from "../math/value-schemas";
import { LENGTH_OUTPUTS, measureLength, span } from "./measurements";

export const rope = defineDevice({
  summary: "Keeps `at` and `to` within a length of each other.",
  law: "It is massless and does not stretch. It only pulls, unless it is `rigid`.",
  settings: {
    length: distance.optional().describe("In units. Without it, the length as built."),
    rigid: z.boolean().default(false).describe("Makes it a rod, which pushes too."),
  },
  twoEnded: true,
  collide: true,
  outputs: LENGTH_OUTPUTS,
  start: (device) => ({ length: device.settings.length ?? span(device) }),
  links: () => [{ kind: "distance" }],
  gap: (device) =>
    device.settings.rigid ? Math.abs(span(device) - device.state.length) : span(device) - device.state.length,
  beforeStep: ({ constraints: links, settings, state }) =>
    links[0]?.setRange(settings.rigid ? state.length : 0, state.length),
  measure: measureLength,
});
