import { dirname, join } from "node:path";
import { Simulation, type SimulationOptions } from "../../runtime/index";
import { InputError } from "../../runtime/text/index";
import { folderReader } from "../files/folder";
import { readSaveFile } from "../files/save-file";
import { UsageError } from "../terminal/exit";
import type { OpenedFile } from "./open-file";

/** An exact resume cannot start a recording, and a run must not find that out at its end. */
function requireRecording(sim: Simulation, file: string): void {
  try {
    sim.recording();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new UsageError(
      `${file}: with --trusted, --record can only continue a recording that the save holds. Leave out --trusted, or write the save with --record`,
    );
  }
}

/** The chips run the save's own copies of their scripts. A later reload reads from the save's folder. */
export async function openSave(
  file: string,
  options: Pick<SimulationOptions, "set" | "record"> & { trusted?: boolean },
): Promise<OpenedFile> {
  const [folder, paths] = [dirname(file), new Set([file])];
  const files = folderReader(folder, (path) => paths.add(path));
  const sim = await Simulation.resume(readSaveFile(file), { ...options, files, name: file });
  if (options.record) requireRecording(sim, file);
  for (const chip of Object.values(sim.report().chips)) for (const name of chip.files) paths.add(join(folder, name));
  const { ticks: firstTick, length } = sim;
  const lastTick = firstTick < length ? length : firstTick + length;
  return { sim, folder, paths, isReplay: false, firstTick, lastTick };
}
