import { parseScene } from "../scene/parse";
import { withoutValueAt, withValueAt } from "../scene/text-edits";
import type { LqrDesign } from "./lqr";
import { appliedLoadOf } from "./plant";
import type { RegulatorChip } from "./regulator-chip";

/**
 * Adds a regulator to a scene's text, or replaces an earlier one of the same name. The regulator takes over the wires of
 * the inputs that it drives. `script` is the path of its script.
 */
export function withRegulator(
  text: string,
  name: string,
  script: string,
  { inputs, wires }: RegulatorChip,
  design: LqrDesign,
): string {
  const [scene] = parseScene(text, "scene");
  let edited = text;
  for (const [input, source] of Object.entries(scene.wires))
    if (!(input in wires) && [input, source].some((signal) => signal.startsWith(`${name}.`)))
      edited = withoutValueAt(edited, ["wires", input]);
  for (const input of design.inputs) {
    const [owner, key] = input.split(".");
    for (const kind of appliedLoadOf(input) ? [] : (["joints", "parts"] as const))
      if (scene[kind][owner]?.inputs[key] !== undefined) edited = withoutValueAt(edited, [kind, owner, "inputs", key]);
  }
  edited = withValueAt(edited, ["chips", name], { script, ...(Object.keys(inputs).length > 0 && { inputs }) });
  return Object.entries(wires).reduce((each, [input, source]) => withValueAt(each, ["wires", input], source), edited);
}
