import { findNodeAtLocation, parse } from "jsonc-parser";
import { withE2Param } from "../languages/e2/param-edits";
import { overridePathOf } from "../scene/settings";
import { parseSceneTree, withValueAt } from "../scene/text-edits";
import { InputError } from "../text/errors";
import { isE2Name, isSceneName } from "../text/files";
import { quote } from "../text/suggestions";
import type { ParamValues } from "./evaluation";

/** Returns the scene's text with these values written into its chips' `params`, or its instances' `set`. */
export function withParams(scene: string, values: ParamValues): string {
  return Object.entries(values).reduce((text, [signal, value]) => {
    const [chip, name] = signal.split(".");
    const root = parseSceneTree(text);
    const path = overridePathOf(signal) ?? ["chips", chip, "params", name];
    if (!root || !findNodeAtLocation(root, path.slice(0, 2)))
      throw new InputError(`The scene has no chip ${quote(chip)}.`);
    return withValueAt(text, path, value);
  }, scene);
}

/** Texts by path. */
type Files = Readonly<Record<string, string>>;

/** The files of each chip, as a report lists them. */
export type ChipFiles = Readonly<Record<string, { readonly files: readonly string[] }>>;

/** Changes a param's number in a script's text. Returns undefined if the text has no place for that number. */
export type ParamEdit = (source: string, name: string, value: number) => string | undefined;

/**
 * Writes a param's value into its script, where the user can see it. `edit` changes a TypeScript or JavaScript file.
 * The value goes into the scene `entry` instead if the scene already sets that param, if the script has no place for the
 * number, or if other chips share the script.
 */
export function withParamInFiles(
  files: Files,
  entry: string,
  chips: ChipFiles,
  [signal, value]: readonly [string, number],
  edit?: ParamEdit,
): Files {
  const [chip, name] = signal.split(".");
  const inScene = (): Files => ({ ...files, [entry]: withParams(files[entry], { [signal]: value }) });
  // The prefab may set the param too, and only the instance's `set` wins over that.
  if (chip.includes("/") && isSceneName(entry)) return inScene();
  const sceneChip = isSceneName(entry) ? parse(files[entry])?.chips?.[chip] : undefined;
  const [edited, ...others] = (chips[chip]?.files ?? []).flatMap((path) => {
    const text = (isE2Name(path) || sceneChip?.language === "e2" ? withE2Param : edit)?.(
      files[path] ?? "",
      name,
      value,
    );
    return text === undefined ? [] : { path, text };
  });
  const isShared = edited && Object.values(chips).filter((each) => each.files.includes(edited.path)).length > 1;
  const isSet = (sceneChip?.params?.[name] ?? sceneChip?.inputs?.[name]) !== undefined;
  if (edited && others.length === 0 && !isShared && !isSet) return { ...files, [edited.path]: edited.text };
  return sceneChip ? inScene() : files;
}
