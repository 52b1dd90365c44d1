/** Applies the editor's files to a running simulation. */
import { type Command, isRejection } from "../../runtime/history/index";
import { metersOf, staleChips } from "../../runtime/inspect/index";
import {
  checkScene,
  diffScenes,
  type ExpandedScene,
  expandScene,
  parseScene,
  type SceneDiff,
} from "../../runtime/scene/index";
import { createFileReader, isRecordingName } from "../../runtime/text/index";
import { type LiveRun, prefabTextsOf } from "./live-run";
import type { ReloadOutcome, SourceSet } from "./messages";
import { sceneTextOf } from "./start-simulation";

export type EditResult =
  { readonly restartFor: string } | { readonly note?: string; readonly reloads: ReloadOutcome[] };

function currentMotion({ sim }: LiveRun, body: string): Record<string, number[]> {
  const triple = (key: string, parts: string[]): [string, number[]] => [
    key,
    parts.map((part) => sim.signal(`${body}.${key}.${part}`)),
  ];
  const vectors = ["pos", "vel", "angVelVector"].map((key) => triple(key, ["x", "y", "z"]));
  return Object.fromEntries([...vectors, triple("angles", ["pitch", "yaw", "roll"])]);
}

const expand = (source: SourceSet): ExpandedScene =>
  expandScene(...parseScene(sceneTextOf(source), source.entry), createFileReader(source.files));

/** Whether the world matches the source's scene and the files of its prefabs. A recording has its own copy of those. */
export const hasSameScene = (live: LiveRun, source: SourceSet): boolean =>
  sceneTextOf(source) === live.sceneText &&
  (isRecordingName(source.entry) || Object.entries(live.prefabs).every(([path, text]) => source.files[path] === text));

const staleChipsOf = ({ sim }: LiveRun, { files }: SourceSet): string[] => staleChips(sim, createFileReader(files));

/** The path of a model file that has changed since the world's shapes were built from it, if there is one. */
export const changedModel = ({ models }: LiveRun, { files }: SourceSet): string | undefined =>
  Object.keys(models).find((path) => Object.hasOwn(files, path) && files[path] !== models[path]);

/**
 * Checks the source's scene without a simulation, and throws `SceneError` for any problem that this finds. `mustLoad`
 * is true if the scene must also be loaded: because the edit needs a restart, or because only loaded scripts can tell
 * whether the scene's signals exist.
 */
export function checkEdit(live: LiveRun, source: SourceSet): { mustLoad: boolean } {
  if (isRecordingName(source.entry)) return { mustLoad: true };
  const scene = checkScene(expand(source), createFileReader(source.files));
  if (changedModel(live, source) || staleChipsOf(live, source).length > 0) return { mustLoad: true };
  const diff = diffScenes(live.scene, scene, () => ({}));
  return { mustLoad: "restartFor" in diff || diff.affectsSignalUses };
}

/** Reloads each chip whose files have changed. With `reloadFaulted`, it also reloads each chip that has faulted. */
function reloadChips(live: LiveRun, source: SourceSet, reloadFaulted: boolean): ReloadOutcome[] {
  const { files } = source;
  const stale = new Set(staleChipsOf(live, source));
  return metersOf(live.sim)
    .filter(
      ({ chip, faulted, files: [script] }) =>
        stale.has(chip) || (reloadFaulted && faulted && Object.hasOwn(files, script)),
    )
    .map(({ chip, files: [script] }) => {
      const inline = (): string => live.scene.contents.chips.find(({ name }) => name === chip)?.entry.source ?? "";
      const code = Object.hasOwn(files, script) ? files[script] : inline();
      const fault = live.history.execute({ do: "reload", chip, source: code, files }, "edit");
      return { chip, ...(fault && { fault }) };
    });
}

const commandsFor = ({ remove, add, set }: SceneDiff, { files }: SourceSet): Command[] => [
  ...remove.map((name): Command => ({ do: "remove", name })),
  ...(add ? [{ do: "add", contents: add, files } as const] : []),
  ...set.map(({ signal, value }): Command => ({ do: "set", signal, value: value as never })),
];

/** The source's scene must be valid. A result that asks for a restart may leave the edit partly applied. */
export function applyEdits(
  live: LiveRun,
  source: SourceSet,
  { reloadFaulted }: { reloadFaulted: boolean },
): EditResult {
  const { entry } = source;
  const text = sceneTextOf(source);
  const model = isRecordingName(entry) ? undefined : changedModel(live, source);
  if (model) return { restartFor: `${model} changed` };
  live.projectFiles = source.files;
  // Scripts are reloaded first, since a new wire or input may need a new port.
  const reloads = reloadChips(live, source, reloadFaulted);
  if (isRecordingName(entry) || hasSameScene(live, source)) return { reloads };
  try {
    const scene = expand(source);
    const diff = diffScenes(live.scene, scene, (body) => currentMotion(live, body));
    if ("restartFor" in diff) return diff;
    const commands = commandsFor(diff, source);
    const marker: Command = { do: "scene", text, prefabs: prefabTextsOf(scene) };
    for (const command of [...commands, marker]) live.history.execute(command, "edit");
    const applied = commands.length ? "The scene was changed without a restart." : "";
    const deferred = diff.judgingChanged ? "The new expectations apply from the next restart." : "";
    return { reloads, note: `${applied} ${deferred}`.trim() };
  } catch (error) {
    if (!isRejection(error)) throw error;
    return { restartFor: "the edit could not be applied to the running world" };
  }
}
