/** Writes a running scene to a save, and fills an empty one from either layer. */
import type { Expectations, Observations } from "../measure/expectations";
import { chipConstants, type ExactChips, readExactChips, writeExactChips } from "../saves/exact-chips";
import type { Constants } from "../saves/exact-codec";
import { readPortableChips, savedFiles, writeCommonLayer } from "../saves/portable-chips";
import { type SaveFile, writeSave } from "../saves/save-file";
import { type CheckedScene, checkScene } from "../scene/check";
import { expandScene } from "../scene/expand";
import { MAX_COUNTS, parseScene, tooMany } from "../scene/parse";
import { createFileReader } from "../text/files";
import { JsonLocation } from "../text/json-location";
import type { LiveScene, LiveState } from "./live-scene";
import type { SimulationLayer, WrittenSimulationLayer } from "./save-schema";
import { toPlainWorld, worldConstants } from "./saved-world/exact-world";
import { readWorld, writeWorld } from "./saved-world/portable-world";

type Files = Readonly<Record<string, string>>;

/** The scene that a simulation began with, which each of its saves repeats. */
export interface SceneOrigin {
  readonly text: string;
  /** Whether the scene was given as an object, and so has no lines. */
  readonly isObject: boolean;
  /** The scripts, models and prefabs that the scene read when it loaded. */
  readonly files: Record<string, string>;
  /** The editor sets this to the scene that the world matches after its live edits. `models` has the prefabs too. */
  edited?: { readonly scene: string; readonly models: Files };
}

interface ExactLayer extends Omit<LiveState, "runtime"> {
  readonly runtime: ExactChips;
  readonly worldVersion: number;
  readonly observations: Observations;
  /** The text of the recording so far, if the simulation keeps one. */
  readonly recording: string | undefined;
}

const constantsOf = ({ runtime, world }: LiveScene): Constants =>
  new Map([...chipConstants(runtime), ...worldConstants(world)]);

function writePortable(live: LiveScene, origin: SceneOrigin, observations: Observations): WrittenSimulationLayer {
  const { runtime, worldExtension, chat } = live;
  const { text, isObject, files, edited } = origin;
  const spawned = Array.from(runtime.chips.values(), (chip) => {
    const { bodies, joints } = chip.stateOf(worldExtension);
    return { chip: chip.name, bodies: [...bodies], joints: [...joints] };
  });
  return {
    ...writeCommonLayer("simulation", runtime, live.api),
    scene: isObject ? JSON.parse(text) : text,
    files: Object.entries(files),
    edited: edited && { scene: edited.scene, models: Object.entries(edited.models) },
    world: writeWorld(live.world),
    spawned: spawned.filter(({ bodies, joints }) => bodies.length + joints.length > 0),
    chat: {
      pending: [...chat.state.pending],
      last: Array.from(chat.state.last, ([speaker, text]) => ({ speaker, text })),
    },
    observations: Array.from(observations, (each) => each ?? null) as WrittenSimulationLayer["observations"],
  };
}

/** The portable layer needs assembled bodies. A rebuild affects the state hash, so a deferred one is undone afterwards. */
function whileAssembled<T>(live: LiveScene, before: LiveState, work: () => T): T {
  if (!live.world.isRebuildDeferred) return work();
  const dropEvents = live.events.checkpoint();
  try {
    live.world.reassemble();
    return work();
  } finally {
    dropEvents();
    live.warnings = before.warnings;
    live.world.load(before.world);
    live.removeOrphans();
  }
}

/** The chips' trial runs may call the game's functions, so the caller must keep those calls out of its journal. */
export function saveScene(
  live: LiveScene,
  origin: SceneOrigin,
  expectations: Expectations,
  recording?: string,
): Uint8Array {
  const [state, observations] = [live.save(), expectations.save()];
  const exact: ExactLayer = {
    ...state,
    world: toPlainWorld(state.world),
    runtime: writeExactChips(state.runtime),
    worldVersion: live.world.version,
    observations,
    recording,
  };
  const portable = whileAssembled(live, state, () => writePortable(live, origin, observations));
  return writeSave(portable, exact, constantsOf(live));
}

export const originOf = ({ scene, files, edited }: SimulationLayer): SceneOrigin => ({
  text: typeof scene === "string" ? scene : JSON.stringify(scene),
  isObject: typeof scene !== "string",
  files: Object.fromEntries(files),
  edited: edited && { scene: edited.scene, models: Object.fromEntries(edited.models) },
});

/** Every script and model in a save, by path. A script that a chip runs has the text that it had when it was saved. */
export const filesIn = (saved: SimulationLayer): Record<string, string> => ({
  ...Object.fromEntries([...saved.files, ...(saved.edited?.models ?? [])]),
  ...savedFiles(saved),
});

/** Checks a save's scene, and leaves out its contents, which the saved world replaces. Throws `SceneError`. */
export function checkSavedScene({ scene, files }: SimulationLayer, name: string): CheckedScene {
  const read = createFileReader(Object.fromEntries(files));
  const expanded = expandScene(...parseScene(scene, `${name} (its scene)`), read);
  const contents = { ...expanded.contents, bodies: [], joints: [], parts: [], chips: [], wires: [] };
  return checkScene({ ...expanded, contents }, () => undefined);
}

/** Returns the saved recording, if there is one. Throws `SceneError`. */
export function loadExact(live: LiveScene, expectations: Expectations, file: SaveFile): string | undefined {
  let text: string | undefined;
  file.readExact<ExactLayer>(constantsOf(live), ({ runtime, worldVersion, observations, recording, ...state }) => {
    // Chips remember the versions that they have seen, so the count must not start again.
    live.world.version = worldVersion;
    live.load({ ...state, runtime: readExactChips(runtime, live.runtime) });
    expectations.load(observations);
    text = recording;
  });
  return text;
}

/** No script runs here: `startChips` comes next. Throws `SceneError`. */
export function loadPortable(
  live: LiveScene,
  expectations: Expectations,
  file: SaveFile,
  saved: SimulationLayer,
): void {
  const { world, runtime } = live;
  const root = new JsonLocation(file.document);
  if (saved.chips.length > MAX_COUNTS.chips) root.child("chips").fail(tooMany("chips", saved.chips.length));
  world.tickCount = saved.ticks;
  readWorld(world, saved.world, root.child("world"));
  for (const [i, { name }] of saved.chips.entries())
    if (runtime.signals.has(name)) root.child("chips", i, "name").fail("This name is already in use.");
  runtime.load(readPortableChips(saved, runtime, root));
  for (const { chip, bodies, joints } of saved.spawned)
    runtime.chips.get(chip)?.setState(live.worldExtension, { bodies, joints });
  const { pending, last } = saved.chat;
  live.chat.state = { pending, last: new Map(last.map(({ speaker, text }) => [speaker, text])) };
  expectations.load(saved.observations.map((each) => each ?? undefined));
  live.removeOrphans();
}
