import { NO_BODY } from "../../../engine/math/ports";
import { shortestArc } from "../../../engine/math/quat";
import { Z } from "../../../engine/math/vec3";
import type { Chip } from "../../chip/chip";
import { DEFAULT_QUOTA } from "../../chip/quota";
import type { ChipSettings } from "../../chip/settings";
import type { CheckedChip } from "../../scene/check";
import { type FileReader, languageOf } from "../../text/files";
import { suggest } from "../../text/suggestions";
import { referencedBody } from "./bodies";
import type { BuildTarget } from "./target";

function chipSettings({ world, rules }: BuildTarget, { name, file, entry }: CheckedChip): ChipSettings {
  const carrier = referencedBody(world, entry.on);
  const quotas = [...Object.entries(rules.quota), ...Object.entries(entry.quota)];
  return {
    name,
    file,
    language: entry.language ?? languageOf(file),
    carrierId: carrier?.id ?? NO_BODY,
    mount: { pos: entry.at, rot: shortestArc(Z, entry.direction) },
    owner: entry.owner ?? carrier?.settings.owner ?? "",
    quota: { ...DEFAULT_QUOTA, ...Object.fromEntries(quotas.filter(([, value]) => value !== undefined)) },
    disabled: new Set([...rules.disable, ...entry.disable]),
  };
}

/** Adds a chip without running its script. */
export function addChip(target: BuildTarget, checked: CheckedChip): Chip {
  const chip = target.runtime.addChip(chipSettings(target, checked));
  chip.overrides = new Map(Object.entries({ ...checked.entry.inputs, ...checked.entry.params }));
  return chip;
}

/** Runs the script's top level, and checks the scene's inputs and params against the ports that the script declared. */
export function loadChip(
  target: BuildTarget,
  chip: Chip,
  { source, entry, location }: CheckedChip,
  read: FileReader,
): void {
  chip.load(source, read);
  const { params } = chip.ports;
  for (const kind of ["inputs", "params"] as const) {
    for (const [key, value] of Object.entries(entry[kind])) {
      const port = location.child(kind, key);
      if (chip.hasLoaded && kind === "params" && !params.has(key))
        port.fail(`The script has no such param. ${suggest(key, params.keys(), { listAll: true })}`, "key");
      port.attempt(() => target.runtime.signals.prepareSet(`${chip.name}.${key}`, value), "key");
    }
  }
}
