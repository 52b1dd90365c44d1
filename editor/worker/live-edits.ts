/** Applies the editor's files to a running simulation. */

import { metersOf, staleChips } from "../../runtime/inspect/index";
import { planEdit } from "../../runtime/scene/diff";
import { isRecordingName } from "../../runtime/text/index";
import { isRejection, TrackedFiles } from "../../runtime/history/index";
import { type LiveRun, sceneTextOf } from "./live-run";
import type { ReloadOutcome, SourceSet } from "./messages";

export type EditResult = { readonly restartFor: string } | { readonly note?: string; readonly reloads: ReloadOutcome[] };

function motionSettingsOf({ sim }: LiveRun, body: string): Record<string, number[]> {
  const triple = (key: string, parts: string[]): [string, number[]] => [
    key,
    parts.map((part) => sim.signal(`${body}.${key}.${part}`)),
  ];
  const vectors = ["pos", "vel", "angVelVector"].map((key) => triple(key, ["x", "y", "z"]));
  return Object.fromEntries([...vectors, triple("angles", ["pitch", "yaw", "roll"])]);
}

/** Reloads each chip whose files have changed. With `reloadFaulted`, it also reloads each chip that has faulted. */
function reloadChips(live: LiveRun, { files }: SourceSet, reloadFaulted: boolean): ReloadOutcome[] {
  const stale = new Set(staleChips(live.sim, new TrackedFiles(files).read));
  return metersOf(live.sim)
    .filter(
      ({ chip, faulted, files: [script] }) => stale.has(chip) || (reloadFaulted && faulted && Object.hasOwn(files, script)),
    )
    .map(({ chip, files: [script] }) => {
      const source = Object.hasOwn(files, script) ? files[script] : (live.scene.chips[chip]?.source ?? "");
      const fault = live.history.execute({ do: "reload", chip, source, files }, "edit");
      return { chip, ...(fault && { fault }) };
    });
}

/** The path of a model file that has changed since the world's shapes were built from it, if there is one. */
export const changedModel = ({ models }: LiveRun, { files }: SourceSet): string | undefined =>
  Object.keys(models).find((path) => Object.hasOwn(files, path) && files[path] !== models[path]);

/** The source's scene must be valid. A result that asks for a restart may leave the edit partly applied. */
export function applyEdits(live: LiveRun, source: SourceSet, { reloadFaulted }: { reloadFaulted: boolean }): EditResult {
  const text = sceneTextOf(source);
  const model = isRecordingName(source.entry) ? undefined : changedModel(live, source);
  if (model) return { restartFor: `${model} changed` };
  if (text === live.sceneText || isRecordingName(source.entry))
    return { reloads: reloadChips(live, source, reloadFaulted) };
  // Scripts go first, since a new wire or input may need a new port.
  const reloads = reloadChips(live, source, reloadFaulted);
  try {
    const plan = planEdit(live.sceneText, text, source.files, (body) => motionSettingsOf(live, body));
    if ("restartFor" in plan) return plan;
    for (const command of [...plan.deeds, { do: "scene", text } as const]) live.history.execute(command, "edit");
    const applied = plan.deeds.length ? "The scene was changed without a restart." : "";
    return {
      reloads,
      note: `${applied} ${plan.checksChanged ? "The new expectations apply from the next restart." : ""}`.trim(),
    };
  } catch (error) {
    if (!isRejection(error)) throw error;
    return { restartFor: "the edit could not be applied to the running world" };
  }
}
