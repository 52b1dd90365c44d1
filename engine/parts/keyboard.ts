import { z } from "zod";
import { defineDevice } from "../device/device";
import { SWITCH, SWITCH_SETTINGS } from "./switch";

export const keyboard = defineDevice({
  ...SWITCH,
  summary: "A button that a key presses, in the editor while the view has the focus. Elsewhere, set `Pressed`.",
  settings: {
    key: z
      .string()
      .min(1)
      .max(20)
      .describe('The key as browsers name it, in any case: `"w"`, `"ArrowUp"`, or `"Space"`.'),
    ...SWITCH_SETTINGS,
  },
});
