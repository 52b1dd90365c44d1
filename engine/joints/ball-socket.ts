import { defineDevice } from "../device";
import { FORCE_OUTPUT, measureForce, span } from "./common";

export const ballSocket = defineDevice({
  summary: "The bodies share the point `at`, and turn freely about it.",
  law: "It passes on any force, and no torque.",
  settings: {},
  outputs: FORCE_OUTPUT,
  links: () => [{ kind: "point" }],
  gap: span,
  measure: measureForce,
});
