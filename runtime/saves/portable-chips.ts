/** Writes chips to the portable layer, and starts them from it. */
import type { ApiExtension } from "../api/extension";
import { newBudgetHistory } from "../chip/budget";
import type { Chip, ChipState } from "../chip/chip";
import type { ChipRuntime, ChipRuntimeState } from "../chip/chip-runtime";
import { Log, logLine } from "../chip/log";
import type { BodyNames } from "../chip/namespace";
import { ChipPorts, NO_EVENTS } from "../chip/ports";
import { DEFAULT_QUOTA, NO_USAGE, withQuotas } from "../chip/quota";
import type { ChipSettings } from "../chip/settings";
import { BUILD_HASH } from "../generated/build-hash";
import type { TaggedValue } from "../protocol/index";
import { InputError } from "../text/errors";
import { isInlineScript } from "../text/files";
import type { JsonLocation } from "../text/json-location";
import { outlineOf } from "./api-changes";
import { readGlobalTables, statesWithMessages, writeGlobalTables, writeMessages } from "./portable-sharing";
import { restoreProgram } from "./programs";
import {
  type CommonLayer,
  SAVE_VERSION,
  type SavedChip,
  type SaveKind,
  type WrittenChip,
  type WrittenCommonLayer,
} from "./schema";
import { writePortValue, writePose } from "./written-values";

/** Converts an event's value from the guest's form to the plain form, which needs no API to be read. */
function toPlain(value: unknown, bodies: BodyNames): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => toPlain(item, bodies));
  if (!("$" in value))
    return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, toPlain(field, bodies)]));
  const tagged = value as TaggedValue;
  return tagged.$ === "body" ? (bodies.bodyName(tagged.value) ?? "") : tagged.value;
}

function writeChip(chip: Chip, api: ApiExtension, indexOfSource: (text: string) => number): WrittenChip {
  const { name, language, carrierId, mount, owner, quota, disabled } = chip.settings;
  const { fault, ports } = chip;
  const { json, lines } = chip.exportPersisted();
  const events = [...chip.putOffEvents.filter((event) => event[0] === "api"), ...chip.stateOf(api).pending];
  return {
    name,
    language,
    files: Array.from(chip.program.sources, ([path, text]): [string, number] => [path, indexOfSource(text)]),
    on: carrierId,
    mount: writePose(mount),
    owner,
    quota,
    disable: [...disabled],
    paused: chip.isPaused,
    fault: fault && { ...fault, stack: [...fault.stack] },
    loaded: chip.hasState
      ? {
          ports: ports.list.map(({ name, type, direction, initial, value, options }) => ({
            name,
            type,
            direction,
            initial: writePortValue(initial),
            value: writePortValue(value),
            options,
          })),
          params: Array.from(ports.params, ([name, param]) => ({ name, ...param })),
          persist: json,
        }
      : undefined,
    overrides: [...chip.overrides] as WrittenChip["overrides"],
    events: events.map(([, name, fields]) => ({
      name,
      fields: toPlain(fields, chip.runtime.namespace) as Record<string, unknown>,
    })),
    messages: writeMessages(chip),
    log: [...chip.log.lines, ...lines],
  };
}

/** Each chip exports its persisted values in a trial run, so no chip changes. */
export function writeCommonLayer(kind: SaveKind, runtime: ChipRuntime, api: ApiExtension): WrittenCommonLayer {
  const sources = new Map<string, number>();
  const indexOfSource = (text: string): number => sources.get(text) ?? sources.set(text, sources.size).size - 1;
  const chips = Array.from(runtime.chips.values(), (chip) => writeChip(chip, api, indexOfSource));
  return {
    version: SAVE_VERSION,
    kind,
    build: BUILD_HASH,
    ticks: runtime.clock.tickCount,
    budget: runtime.budget,
    api: outlineOf(runtime.functions),
    sources: [...sources.keys()],
    globalTables: writeGlobalTables(runtime),
    chips,
    wires: [...runtime.wires.sources],
  };
}

/** The scripts and imports of the saved chips, by path. */
export const savedFiles = ({ chips, sources }: CommonLayer): Record<string, string> =>
  Object.fromEntries(
    chips.flatMap(({ files }) =>
      files.flatMap(([path, index]) =>
        isInlineScript(path) || index >= sources.length ? [] : [[path, sources[index]]],
      ),
    ),
  );

function readChip(saved: SavedChip, sources: readonly string[], runtime: ChipRuntime, at: JsonLocation): ChipState {
  const { name, language, files, on, mount, owner, loaded } = saved;
  if (files.length === 0 || files.some(([, index]) => index >= sources.length))
    at.child("files").fail("The save lacks this chip's script.");
  const quota = withQuotas(DEFAULT_QUOTA, saved.quota);
  const [[file]] = files;
  const settings: ChipSettings = {
    name,
    file,
    language,
    carrierId: on,
    mount,
    owner,
    quota,
    disabled: new Set(saved.disable),
  };
  const texts = new Map(files.map(([path, index]) => [path, sources[index]]));
  const params = new Map(loaded?.params.map(({ name, ...param }) => [name, param]));
  return {
    settings,
    script: { program: restoreProgram(runtime, settings, texts), ports: ChipPorts.from(loaded?.ports ?? [], params) },
    image: undefined,
    inherited: loaded && { persisted: loaded.persist },
    fault: saved.fault,
    usage: NO_USAGE,
    due: 0,
    overrides: new Map(saved.overrides),
    log: Log.from({ lines: saved.log.map(({ tick, level, text }) => logLine(tick, level, text)), warned: [] }),
    states: statesWithMessages(saved),
    events: NO_EVENTS,
    isPaused: saved.paused,
    budgetHistory: newBudgetHistory(),
  };
}

/** The chips have their ports but no image, until `startChips`. No script runs here. Throws `SceneError`. */
export function readPortableChips(layer: CommonLayer, runtime: ChipRuntime, root: JsonLocation): ChipRuntimeState {
  const names = new Set(["world"]);
  const chips = layer.chips.map((saved, i) => {
    const at = root.child("chips", i);
    if (names.has(saved.name)) at.child("name").fail("This name is already in use.");
    names.add(saved.name);
    return readChip(saved, layer.sources, runtime, at);
  });
  return { chips, shared: readGlobalTables(layer, root), wires: new Map(layer.wires) };
}

function queueEvents(chip: Chip, { events }: SavedChip, api: ApiExtension): void {
  for (const { name, fields } of events) {
    try {
      api.prepareEmit(chip, name, fields)();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      chip.warnOnce(`saved event ${name}`, `An event from the save was dropped. ${error.message}`);
    }
  }
}

/**
 * Runs the top level of each chip that had not faulted, in order. The commands of the top levels are called at the end.
 * `afterChip` may remove chips.
 */
export function startChips(layer: CommonLayer, runtime: ChipRuntime, api: ApiExtension, afterChip?: () => void): void {
  api.holdingCommands(() => {
    for (const saved of layer.chips) {
      const chip = runtime.chips.get(saved.name);
      if (!chip || chip.fault) continue;
      queueEvents(chip, saved, api);
      chip.restart();
      afterChip?.();
    }
  });
}
