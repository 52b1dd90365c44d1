import { findNodeAtLocation } from "jsonc-parser";
import { overridePathOf } from "../scene/settings";
import { parseSceneTree, withValueAt } from "../scene/text-edits";
import { InputError } from "../text/errors";
import { quote } from "../text/suggestions";
import type { ParamValues } from "./evaluation";

/** Returns the scene's text with these values written into its chips' `params`, or its instances' `set`. */
export function withParams(scene: string, values: ParamValues): string {
  return Object.entries(values).reduce((text, [signal, value]) => {
    const [chip, name] = signal.split(".");
    const root = parseSceneTree(text);
    const path = overridePathOf(signal) ?? ["chips", chip, "params", name];
    if (!root || !findNodeAtLocation(root, path.slice(0, 2)))
      throw new InputError(`The scene has no chip ${quote(chip)}.`);
    return withValueAt(text, path, value);
  }, scene);
}
