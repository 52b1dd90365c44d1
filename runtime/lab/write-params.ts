import { findNodeAtLocation } from "jsonc-parser";
import { parseSceneTree, withValueAt } from "../scene/text-edits";
import { InputError } from "../text/errors";
import { quote } from "../text/suggestions";
import type { ParamValues } from "./evaluation";

/** Returns the scene's text with these values written into its chips' `params`. */
export function withParams(scene: string, values: ParamValues): string {
  return Object.entries(values).reduce((text, [signal, value]) => {
    const [chip, name] = signal.split(".");
    const root = parseSceneTree(text);
    if (!root || !findNodeAtLocation(root, ["chips", chip]))
      throw new InputError(`The scene has no chip ${quote(chip)}.`);
    return withValueAt(text, ["chips", chip, "params", name], value);
  }, scene);
}
