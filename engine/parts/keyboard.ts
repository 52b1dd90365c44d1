import { z } from "zod";
import { defineDevice } from "../device/definition";
import { SWITCH, SWITCH_SETTINGS } from "./switch";

export const keyboard = defineDevice({
  ...SWITCH,
  summary: "A button that a key presses while the editor's view has the focus. Outside the editor, set `Pressed`.",
  settings: {
    key: z
      .string()
      .min(1)
      .max(20)
      .describe('The browser\'s name for the key, in upper or lower case, such as `"w"`, `"ArrowUp"` or `"Space"`.'),
    ...SWITCH_SETTINGS,
  },
});
