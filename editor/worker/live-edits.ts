/** Bringing a flight up to date with what is in the editor. */

import { metersOf, staleChips } from "../../runtime/inspect/index";
import { planEdit } from "../../runtime/scene/diff";
import { isRecordingName } from "../../runtime/text/index";
import { Disk, isRefusal } from "./commands";
import { type LiveRun, sceneTextOf } from "./live-run";
import type { ReloadOutcome, Source } from "./messages";

export type Update = { readonly restartFor: string } | { readonly note?: string; readonly reloads: ReloadOutcome[] };

function placeOf({ sim }: LiveRun, body: string): Record<string, number[]> {
  const triple = (key: string, parts: string[]): [string, number[]] => [
    key,
    parts.map((part) => sim.signal(`${body}.${key}.${part}`)),
  ];
  const vectors = ["pos", "vel", "angVelVector"].map((key) => triple(key, ["x", "y", "z"]));
  return Object.fromEntries([...vectors, triple("angles", ["pitch", "yaw", "roll"])]);
}

/** Reloads each chip whose files have changed; and with `revive`, each that has faulted. */
function reloadChips(flight: LiveRun, { files }: Source, revive: boolean): ReloadOutcome[] {
  const stale = new Set(staleChips(flight.sim, new Disk(files).read));
  return metersOf(flight.sim)
    .filter(
      ({ chip, faulted, files: [script] }) => stale.has(chip) || (revive && faulted && Object.hasOwn(files, script)),
    )
    .map(({ chip, files: [script] }) => {
      const source = Object.hasOwn(files, script) ? files[script] : (flight.scene.chips[chip]?.source ?? "");
      const fault = flight.act({ do: "reload", chip, source, files }, "edit");
      return { chip, ...(fault && { fault }) };
    });
}

/** The path of a model that is no longer what the world's shapes were built from, if there is one. */
export const changedModel = ({ models }: LiveRun, { files }: Source): string | undefined =>
  Object.keys(models).find((path) => Object.hasOwn(files, path) && files[path] !== models[path]);

/** The source's scene must be sound. If it cannot all be done in flight, some may have been. */
export function update(flight: LiveRun, source: Source, { revive }: { revive: boolean }): Update {
  const text = sceneTextOf(source);
  const model = isRecordingName(source.entry) ? undefined : changedModel(flight, source);
  if (model) return { restartFor: `${model} changed` };
  if (text === flight.sceneText || isRecordingName(source.entry))
    return { reloads: reloadChips(flight, source, revive) };
  // Scripts go first, since a new wire or input may need a new port.
  const reloads = reloadChips(flight, source, revive);
  try {
    const plan = planEdit(flight.sceneText, text, source.files, (body) => placeOf(flight, body));
    if ("restartFor" in plan) return plan;
    for (const deed of [...plan.deeds, { do: "scene", text } as const]) flight.act(deed, "edit");
    const applied = plan.deeds.length ? "The scene was changed in flight." : "";
    return {
      reloads,
      note: `${applied} ${plan.checksChanged ? "The new expectations count from the next restart." : ""}`.trim(),
    };
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return { restartFor: "the running world no longer fits it" };
  }
}
