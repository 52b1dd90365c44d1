import { defineDevice } from "../device/device";
import { FORCE_OUTPUT } from "./measurements";

export const noCollide = defineDevice({
  summary: 'Lets two bodies pass through each other. With `"world"` as `b`, `a` passes through the ground.',
  law: "It holds nothing, and does not make the bodies one contraption.",
  settings: {},
  outputs: FORCE_OUTPUT,
  connects: false,
});
