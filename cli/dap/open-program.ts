/** Opens a launch's `program`. */
import { dirname, resolve } from "node:path";
import { fromFragment, type SharedProject } from "../../editor/transfer/share-link";
import { TrackedFiles } from "../../runtime/history/index";
import { Simulation } from "../../runtime/index";
import { defaultScene } from "../../runtime/scene/index";
import { isRecordingName, isScriptName } from "../../runtime/text/index";
import { type OpenedFile, openFile } from "../loading/open-file";
import { UsageError } from "../terminal/exit";
import type { Arguments } from "./arguments";

export interface OpenedProgram extends Omit<OpenedFile, "firstTick"> {
  /** The program's absolute path, or a share link's entry. */
  readonly name: string;
  /** The simulation reads these files in preference to the disk, so that a replayed reload gets the same imports. */
  readonly files: TrackedFiles;
  /** False for a recording or a share link, which has its own copy of the scripts. */
  readonly readsDisk: boolean;
}

function readShareLink(link: string): SharedProject {
  try {
    return fromFragment(link.slice(link.indexOf("#share=")).trim()) as SharedProject;
  } catch (error) {
    throw new UsageError((error as Error).message);
  }
}

/** The link's address is never contacted: its fragment holds everything. */
async function openShareLink({ program, set }: Arguments<"launch">, folder: string): Promise<OpenedProgram> {
  const {
    entry: name,
    files: texts,
    recording = isRecordingName(name) ? texts[name] : undefined,
  } = readShareLink(program);
  const [files, isReplay] = [new TrackedFiles(texts), recording !== undefined];
  if (isReplay && Object.keys(set ?? {}).length) throw new UsageError(`${name}: "set" cannot change a recording`);
  const scene = isScriptName(name) ? defaultScene(name) : texts[name];
  const sim = isReplay
    ? await Simulation.replay(recording as string, { name })
    : await Simulation.create(scene, { name, set, files: files.read, record: true });
  return { sim, name, folder, files, paths: new Set(), isReplay, lastTick: sim.length, readsDisk: false };
}

/** Throws `UsageError` or `SceneError`. The result's `folder` is absolute. */
export async function openProgram(launch: Arguments<"launch">): Promise<OpenedProgram> {
  const { program, cwd = ".", set } = launch;
  if (program.includes("#share=")) return openShareLink(launch, resolve(cwd));
  const [name, files] = [resolve(cwd, program), new TrackedFiles({})];
  const opened = await openFile(name, { set, record: true, overlay: files.read, workingFolder: resolve(cwd) });
  const folder = opened.isReplay ? dirname(name) : resolve(opened.folder);
  return { ...opened, name, folder, files, readsDisk: !opened.isReplay };
}
