import { defineDevice } from "../device/definition";
import { SWITCH, SWITCH_SETTINGS } from "./switch";

export const button = defineDevice({
  ...SWITCH,
  summary: "A button, pressed by the timeline, a wire or the host.",
  settings: SWITCH_SETTINGS,
});
