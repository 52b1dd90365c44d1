import { applyEdits, findNodeAtLocation, modify, type Node, parseTree } from "jsonc-parser";
import { InputError } from "../scene/error";
import { quote } from "../scene/nearest";
import type { Values } from "./trial";

const objectAt = (text: string, path: string[]): Node | undefined =>
  findNodeAtLocation(parseTree(text, [], { allowTrailingComma: true }) as Node, path);

/** Adds a last property straight after the one before, so that a comment behind that one stays on its line. */
function withProperty(text: string, object: Node, key: string, json: string): string {
  const last = object.children?.at(-1);
  const property = `${JSON.stringify(key)}: ${json}`;
  const at = last ? last.offset + last.length : object.offset + 1;
  return `${text.slice(0, at)}${last ? `, ${property}` : ` ${property} `}${text.slice(at)}`;
}

/** A scene's text with these values in its chips' `params`. Every other character stays as it was. */
export function withParams(scene: string, values: Values): string {
  let text = scene;
  for (const [signal, value] of Object.entries(values)) {
    const [chip, name] = signal.split(".");
    const [entry, params] = [objectAt(text, ["chips", chip]), objectAt(text, ["chips", chip, "params"])];
    if (entry?.type !== "object") throw new InputError(`The scene has no chip ${quote(chip)}.`);
    if (objectAt(text, ["chips", chip, "params", name]))
      text = applyEdits(text, modify(text, ["chips", chip, "params", name], value, {}));
    else if (params) text = withProperty(text, params, name, JSON.stringify(value));
    else text = withProperty(text, entry, "params", `{ ${JSON.stringify(name)}: ${JSON.stringify(value)} }`);
  }
  return text;
}
