/** The last stage of loading a scene, and the only one with side effects: adds checked contents to a running scene. */

import { addChip, loadChip } from "../../chip/entry/add-chip";
import { splitSignal } from "../../chip/signals";
import type { CheckedContents } from "../../scene/check";
import type { FileReader } from "../../text/files";
import { warnOfClamps } from "./bodies";
import { addJoints } from "./joints";
import { addPart } from "./parts";
import type { BuildTarget } from "./target";

function addBodiesAndDevices({ world, runtime: { signals } }: BuildTarget, contents: CheckedContents): void {
  const { bodies, parts, joints } = contents;
  for (const { state } of bodies) world.addBody(state.settings, state.motion);
  // Parts go before joints, because a joint may attach to a part's own body.
  for (const part of parts) addPart(world, part);
  addJoints(world, contents);
  for (const { name, entry, location, bodyInputs } of [...parts, ...joints]) {
    for (const [key, value] of Object.entries({ ...entry.inputs, ...bodyInputs }))
      location.child("inputs", key).attempt(() => signals.prepareSet(`${name}.${key}`, value)());
  }
}

function addWires({ runtime: { wires } }: BuildTarget, contents: CheckedContents): void {
  for (const { input, source, location } of contents.wires) {
    location.attempt(() => wires.checkInput(input), "key");
    location.attempt(() => wires.checkSource(input, source));
  }
  wires.add(Object.fromEntries(contents.wires.map(({ input, source }) => [input, source])));
}

/** For each chip, the names that its inputs get from `NAME.entity` and `NAME.wirelink`. */
function linksByChip({ world, runtime }: BuildTarget, contents: CheckedContents): Map<string, [string, string][]> {
  const links = new Map<string, [string, string][]>();
  for (const { input, source } of contents.wires) {
    const value = runtime.wires.implicitValue(input, source);
    const name = typeof value === "number" ? world.body(value)?.name : value;
    if (typeof name !== "string") continue;
    const [chip, key] = splitSignal(input);
    if (!links.get(chip)?.push([key, name])) links.set(chip, [[key, name]]);
  }
  return links;
}

/**
 * Adds the contents, and then loads the chips in order. `read` supplies the scripts' imports. `beforeLoad` runs after
 * every entity exists and before any script runs.
 *
 * Throws `SceneError` for an invalid port value or wire. The entities added by then stay in the target.
 */
export function buildContents(
  target: BuildTarget,
  contents: CheckedContents,
  read: FileReader,
  beforeLoad?: () => void,
): void {
  target.world.edit(() => addBodiesAndDevices(target, contents), { byHost: true });
  for (const body of contents.bodies) if (!body.generated) warnOfClamps(target.world, body);
  const chips = contents.chips.map((checked) => addChip(target.runtime, checked, target.rules));
  beforeLoad?.();
  const links = linksByChip(target, contents);
  for (const [i, chip] of chips.entries()) {
    // The top level of an earlier script may have removed this chip's body.
    if (!target.worldExtension.isOrphan(chip)) loadChip(chip, contents.chips[i], read, links.get(chip.name));
  }
  addWires(target, contents);
  target.removeOrphans();
}
