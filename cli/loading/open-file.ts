import { dirname } from "node:path";
import { Simulation, type SimulationOptions } from "../../runtime/index";
import { defaultScene } from "../../runtime/scene/index";
import { MAX_RECORDING_BYTES } from "../../runtime/simulation/index";
import { isSceneName, isScriptName, MAX_SCENE_BYTES, MAX_SCRIPT_BYTES } from "../../runtime/text/index";
import { folderReader } from "../files/folder";
import { readTextFile } from "../files/text-file";
import { UsageError, withFile } from "../terminal/exit";
import { benchPlace } from "./script-root";

export interface Opened {
  readonly sim: Simulation;
  /** What the paths in faults start from. */
  readonly folder: string;
  /** Every path that has been read or looked for, so far. */
  readonly paths: ReadonlySet<string>;
  readonly isReplay: boolean;
}

const isRecording = (text: string): boolean => /^\s*\{\s*"format"\s*:\s*"tickchip-recording"/.test(text);

/** Opens a scene, a recording, or a script on the bench. `scene` is a text to use in place of the file's scene. */
export async function openFile(
  file: string,
  { scene: given, set, record }: Pick<SimulationOptions, "set" | "record"> & { scene?: string } = {},
): Promise<Opened> {
  const paths = new Set([file]);
  const open = async (scene: string | object, folder: string): Promise<Opened> => {
    const files = folderReader(folder, (path) => paths.add(path));
    return {
      sim: await Simulation.create(given ?? scene, { set, record, files, name: file }),
      folder,
      paths,
      isReplay: false,
    };
  };
  if (isScriptName(file)) {
    withFile(file, () => readTextFile(file, MAX_SCRIPT_BYTES));
    const { folder, script } = benchPlace(file);
    return open(defaultScene(script), folder);
  }
  const text = withFile(file, () => readTextFile(file, isSceneName(file) ? MAX_SCENE_BYTES : MAX_RECORDING_BYTES));
  if (isRecording(text)) {
    if (Object.keys(set ?? {}).length) throw new UsageError(`${file}: --set cannot change a recording`);
    return { sim: await Simulation.replay(text, { name: file }), folder: ".", paths, isReplay: true };
  }
  if (!/\.jsonc?$/i.test(file) && !/^\s*\{/.test(text)) {
    throw new UsageError(`${file}: expected a scene (.scene.json), a script (.ts, .js, .e2 or .txt) or a recording`);
  }
  return open(text, dirname(file));
}
