import { findNodeAtLocation } from "jsonc-parser";
import { treeOf, withValueAt } from "../scene/edit-text";
import { InputError } from "../scene/error";
import { quote } from "../scene/nearest";
import type { Values } from "./trial";

/** A scene's text with these values in its chips' `params`. */
export function withParams(scene: string, values: Values): string {
  return Object.entries(values).reduce((text, [signal, value]) => {
    const [chip, name] = signal.split(".");
    const root = treeOf(text);
    if (!root || !findNodeAtLocation(root, ["chips", chip]))
      throw new InputError(`The scene has no chip ${quote(chip)}.`);
    return withValueAt(text, ["chips", chip, "params", name], value);
  }, scene);
}
