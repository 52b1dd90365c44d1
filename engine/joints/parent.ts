import { defineDevice } from "../device/definition";
import { FORCE_OUTPUT } from "./measurements";

export const parent = defineDevice({
  summary: "Attaches `a`, the child, to `b`, its parent.",
  law: "The child follows the parent exactly, and has no collisions, drag or gravity. It adds no mass unless it is also welded.",
  approximation: "Rangers pass through the child. Forces on the child, and its other joints, act on the parent.",
  settings: {},
  outputs: FORCE_OUTPUT,
  holds: "frames",
  mergeMode: () => "parented",
});
