import { dirname } from "node:path";
import { Simulation, type SimulationOptions } from "../../runtime/index";
import { defaultScene } from "../../runtime/scene/index";
import { MAX_RECORDING_BYTES } from "../../runtime/simulation/index";
import { type FileReader, isSceneName, isScriptName, MAX_SCENE_BYTES } from "../../runtime/text/index";
import { folderReader, isJsonName } from "../files/folder";
import { readScriptFile, readTextFile } from "../files/input-files";
import { refuseSave } from "../files/save-file";
import { UsageError, withFileErrors } from "../terminal/exit";
import { scriptRootOf } from "./script-root";
import { refuseFolder, refuseImportable } from "./wrong-file";

export interface OpenedFile {
  readonly sim: Simulation;
  /** The folder that the paths in faults are relative to. */
  readonly folder: string;
  /** Every path that has been looked up so far, whether or not it exists. */
  readonly paths: ReadonlySet<string>;
  readonly isReplay: boolean;
  /** The tick at which the simulation was opened, which is 0 unless it starts from a save. */
  readonly firstTick: number;
  /** The tick at which a run ends by default. */
  readonly lastTick: number;
}

/** The key may be anywhere, since a formatter may sort the keys. Inside a scene's strings, its quotes would be escaped. */
const isRecording = (text: string): boolean => /"format"\s*:\s*"tickchip-recording"/.test(text);

interface OpenOptions extends Pick<SimulationOptions, "set" | "record"> {
  /** Text that overrides the file's scene. */
  readonly scene?: string;
  /** Files that are read in preference to those on disk. */
  readonly overlay?: FileReader;
  /** The highest folder from which an E2 script without a scene may include files. */
  readonly workingFolder?: string;
}

/** Opens a scene, a recording, or a script in the default scene. */
export async function openFile(
  file: string,
  { scene: sceneOverride, set, record, overlay, workingFolder }: OpenOptions = {},
): Promise<OpenedFile> {
  refuseFolder(file);
  refuseSave(file);
  refuseImportable(file);
  const paths = new Set([file]);
  const opened = (sim: Simulation, folder: string, isReplay: boolean): OpenedFile => ({
    sim,
    folder,
    paths,
    isReplay,
    firstTick: sim.ticks,
    lastTick: sim.length,
  });
  const open = async (scene: string | object, folder: string): Promise<OpenedFile> => {
    const onDisk = folderReader(folder, (path) => paths.add(path));
    const files = Object.assign((path: string) => overlay?.(path) ?? onDisk(path), { list: onDisk.list });
    return opened(await Simulation.create(sceneOverride ?? scene, { set, record, files, name: file }), folder, false);
  };
  if (isScriptName(file)) {
    // An unreadable script is reported under its own name here, and not as an error in the default scene.
    readScriptFile(file);
    const { folder, script } = scriptRootOf(file, workingFolder);
    return open(defaultScene(script), folder);
  }
  const text = withFileErrors(file, () =>
    readTextFile(file, isSceneName(file) ? MAX_SCENE_BYTES : MAX_RECORDING_BYTES),
  );
  if (isRecording(text)) {
    if (Object.keys(set ?? {}).length) throw new UsageError(`${file}: --set cannot change a recording`);
    return opened(await Simulation.replay(text, { name: file }), ".", true);
  }
  if (!isJsonName(file) && !/^\s*\{/.test(text)) {
    throw new UsageError(`${file}: expected a scene (.scene.json), a script (.ts, .js, .e2 or .txt) or a recording`);
  }
  return open(text, dirname(file));
}
