/** Creates and loads a chip from its entry, as a scene or `ChipRuntime.add` gives it. */
import { NO_BODY } from "../../../engine/math/ports";
import { shortestArc } from "../../../engine/math/quat";
import { Z } from "../../../engine/math/vec3";
import { InputError } from "../../text/errors";
import {
  type FileReader,
  isInlineScript,
  joinPath,
  languageOf,
  MAX_SCRIPT_BYTES,
  readFile,
  utf8Length,
} from "../../text/files";
import type { JsonLocation } from "../../text/json-location";
import { suggest } from "../../text/suggestions";
import type { Chip } from "../chip";
import type { ChipRuntime } from "../chip-runtime";
import { bodyOverrideKey } from "../ports";
import { DEFAULT_QUOTA, withQuotas } from "../quota";
import type { ChipEntry, InstanceDetails } from "./schema";

export interface NamedChipEntry extends InstanceDetails {
  readonly name: string;
  readonly entry: ChipEntry;
  readonly location: JsonLocation;
}

/** An entry whose script has been read. */
export interface CheckedChip extends NamedChipEntry {
  /** The script's path, or `<name>` for a script that is given as text. */
  readonly file: string;
  readonly source: string;
}

/** Throws `SceneError`. */
export function readScript<Entry extends NamedChipEntry>(chip: Entry, read: FileReader): Entry & CheckedChip {
  const { name, location, folder = "" } = chip;
  const { script, source } = chip.entry;
  if ((script === undefined) === (source === undefined))
    location.fail('A chip needs either "script" or "source".', "key");
  if (chip.entry.duped && (chip.entry.language ?? languageOf(script ?? "")) !== "e2")
    location.child("duped").fail('Only an E2 chip can have "duped".', "key");
  return location.child(script === undefined ? "source" : "script").attempt(() => {
    const file = script === undefined ? `${folder}<${name}>` : joinPath(script);
    if (!file) throw new InputError("A script must be in the scene's folder or below it.");
    const text = source ?? readFile(file, read);
    if (utf8Length(text) > MAX_SCRIPT_BYTES) throw new InputError("The script is larger than the limit of 1 MB.");
    return { ...chip, file, source: text };
  });
}

/** Adds a chip without running its script. `defaults` apply to every chip. Throws `SceneError` for a missing carrier. */
export function addChip(
  runtime: ChipRuntime,
  { name, file, entry, location, rotation, bodyInputs = {} }: CheckedChip,
  defaults: Pick<ChipEntry, "quota" | "disable">,
): Chip {
  const { namespace } = runtime;
  const carrierId = entry.on === "world" ? NO_BODY : location.child("on").attempt(() => namespace.bodyId(entry.on));
  const chip = runtime.addChip({
    name,
    file,
    language: entry.language ?? languageOf(file),
    carrierId,
    mount: { pos: entry.at, rot: rotation ?? shortestArc(Z, entry.direction) },
    owner: entry.owner ?? namespace.bodyOwner(carrierId) ?? "",
    quota: withQuotas(withQuotas(DEFAULT_QUOTA, defaults.quota), entry.quota),
    disabled: new Set([...defaults.disable, ...entry.disable]),
    ...(entry.duped && { duped: JSON.stringify(entry.duped) }),
  });
  chip.overrides = new Map([
    ...Object.entries({ ...entry.inputs, ...entry.params }),
    ...Object.entries(bodyInputs).map(([input, body]) => [bodyOverrideKey(input), body] as const),
  ]);
  return chip;
}

/**
 * Runs the script's top level. `links` has the starting values of the inputs that are wired to an entity or a wirelink.
 * Throws `SceneError` if the entry's inputs or params do not fit the script's ports.
 */
export function loadChip(
  chip: Chip,
  { source, entry, location, bodyInputs }: CheckedChip,
  read: FileReader,
  links: readonly [input: string, name: string][] = [],
): void {
  // The game pastes a chip before its wires.
  const borrowed = new Map(entry.duped ? [] : links.filter(([input]) => !chip.overrides.has(input)));
  if (borrowed.size) chip.overrides = new Map([...chip.overrides, ...borrowed]);
  chip.load(source, read);
  // An override would outlast its wire.
  if (borrowed.size) chip.overrides = new Map([...chip.overrides].filter(([input]) => !borrowed.has(input)));
  const { params, byName } = chip.ports;
  for (const kind of ["inputs", "params"] as const) {
    for (const [key, value] of Object.entries(entry[kind])) {
      const port = location.child(kind, key);
      if (chip.hasLoaded && kind === "params" && !params.has(key))
        port.fail(`The script has no such param. ${suggest(key, params.keys(), { listAll: true })}`, "key");
      const given = byName.get(key)?.type === "body" ? (bodyInputs?.[key] ?? value) : value;
      port.attempt(() => chip.runtime.signals.prepareSet(`${chip.name}.${key}`, given), "key");
    }
  }
}

/** The text that a reload uses: `source` if it is given, and otherwise the chip's file as it is now. */
export function sourceForReload({ settings, program }: Chip, source: string | undefined, read: FileReader): string {
  const { file } = settings;
  const text = source ?? (isInlineScript(file) ? program.sources.get(file) : readFile(file, read));
  if (typeof text !== "string") throw new TypeError("reload takes a script's text.");
  return text;
}
