import { defineDevice } from "../device/device";
import { FORCE_OUTPUT } from "./measurements";

export const parent = defineDevice({
  summary: "`a` rides on `b`, its parent.",
  law: "The child follows exactly, and has no collisions, drag or gravity. It adds no mass, unless it is also welded.",
  approximation: "Rangers pass through the child. Its pushes and its other joints act on the parent.",
  settings: {},
  outputs: FORCE_OUTPUT,
  merges: () => "carried",
});
