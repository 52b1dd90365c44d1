import { defineDevice } from "../device/definition";
import { FORCE_OUTPUT } from "./measurements";

export const noCollide = defineDevice({
  summary: 'Lets two bodies pass through each other. With `"world"` as `b`, `a` passes through the ground.',
  law: "The joint applies no force, and does not join the bodies into one contraption.",
  settings: {},
  outputs: FORCE_OUTPUT,
  connects: false,
});
