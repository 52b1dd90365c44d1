/** Creates the simulation for an entry, which is a scene, a script or a recording. */
import { type Schedule, type TimedCommand, TrackedFiles } from "../../runtime/history/index";
import { Simulation } from "../../runtime/index";
import { controlsOf, ownerOf } from "../../runtime/inspect/index";
import { defaultScene } from "../../runtime/scene/index";
import {
  type Input,
  initialFilesOf,
  parseRecording,
  resumeExactly,
  savedStartOf,
} from "../../runtime/simulation/index";
import { isRecordingName, isScriptName } from "../../runtime/text/index";
import type { SourceSet } from "./messages";
import { affectsPhysgun } from "./physgun";

export interface StartedSimulation {
  readonly sim: Simulation;
  readonly sceneText: string;
  readonly files: TrackedFiles;
  readonly schedule: Schedule;
  /**
   * True for a recording that calls a game's code. Its recorded answers fit only the run as it was recorded, so the
   * simulation accepts no command, and ends where the recording does.
   */
  readonly isReadOnly: boolean;
}

/** The entry's own text if it is a scene, the default scene for a script, or the scene with which a recording begins. */
export function sceneTextOf({ entry, files }: SourceSet): string {
  if (isScriptName(entry)) return JSON.stringify(defaultScene(entry));
  return isRecordingName(entry) ? parseRecording(files[entry], entry)[0].scene : files[entry];
}

/** A recording does not store which of its inputs were edits, so the kind is inferred from what the input changes. */
function recordedCommand(sim: Simulation, input: Input): TimedCommand {
  const isEdit =
    input.do === "set"
      ? controlsOf(sim, ownerOf(input.signal)).some(({ signal, kind }) => signal === input.signal && kind === "param")
      : input.do !== "push" && !affectsPhysgun(input);
  return { ...input, kind: isEdit ? "edit" : "disturbance" };
}

async function startRecording({ entry, files: all, trustedSave }: SourceSet): Promise<StartedSimulation> {
  const [recording] = parseRecording(all[entry], entry);
  const { scene, set, budget, inputs, ticks, hash } = recording;
  const isReadOnly = recording.api !== undefined || Object.keys(recording.functions).length > 0;
  const [files, save] = [new TrackedFiles(recording.files), savedStartOf(recording)];
  const options = { name: entry, files: files.read };
  const start = async (): Promise<Simulation> => {
    if (isReadOnly) return Simulation.replay(all[entry], options);
    if (!save) return Simulation.create(scene, { ...options, set, budget, record: true });
    // A recording may come from a link, so its own save is never trusted.
    const exact = trustedSave && (await resumeExactly(trustedSave, options));
    return exact ?? Simulation.resume(save, { ...options, budget, record: true });
  };
  const sim = await start();
  for (const [path, text] of Object.entries(initialFilesOf(sim))) files.lastRead.set(path, text);
  const commands = isReadOnly ? [] : inputs.map((input) => recordedCommand(sim, input));
  const end = ticks > sim.ticks ? { tick: ticks, hash } : undefined;
  return { sim, sceneText: scene, files, schedule: { commands, end }, isReadOnly };
}

/** Schedules a recording's inputs if the entry is one, and otherwise `commands`. Throws `SceneError`. */
export async function startSimulation(
  source: SourceSet,
  commands: readonly TimedCommand[],
): Promise<StartedSimulation> {
  if (isRecordingName(source.entry)) return startRecording(source);
  const [sceneText, files] = [sceneTextOf(source), new TrackedFiles(source.files)];
  const sim = await Simulation.create(sceneText, { name: source.entry, files: files.read, record: true });
  return { sim, sceneText, files, schedule: { commands }, isReadOnly: false };
}
