/** Sets params in the running world, and writes their values into the files so that they survive a restart. */
import type { ChipCode } from "../../runtime/inspect/index";
import { type ParamEdit, type ParamValues, withParamInFiles } from "../../runtime/lab/index";
import { withE2ParamRange } from "../../runtime/languages/e2/index";
import { InputError } from "../../runtime/text/index";
import type { Files } from "../project/project";
import type { Workbench } from "../workbench/workbench";

const NUMBER = String.raw`-?(?:\d[\d_]*\.?\d*|\.\d+)(?:e[+-]?\d+)?`;

/** The start of a `param` call that is not in a line comment, up to its number. */
const paramCallPattern = (name: string): string => String.raw`^[^/\n]*\bparam\(\s*["']${name}["']\s*,\s*`;

/** Changes the number literal in a `param` call. */
const withParamCall: ParamEdit = (source, name, value) => {
  const number = new RegExp(String.raw`(?<=${paramCallPattern(name)})${NUMBER}(?=\s*[,)])`, "m");
  return number.test(source) ? source.replace(number, String(value)) : undefined;
};

/** Writes a param's value into its script, or else into the scene. */
function withParamValue(files: Files, entry: string, chips: readonly ChipCode[], signal: string, value: number): Files {
  const chipFiles = Object.fromEntries(chips.map(({ chip, sources }) => [chip, { files: Object.keys(sources) }]));
  return withParamInFiles(files, entry, chipFiles, [signal, value], withParamCall);
}

/** Widens a param's range to include a value. In a `param` call, only a limit that is a number literal can change. */
function withWidenedRange(files: Files, chips: readonly ChipCode[], signal: string, value: number): Files {
  const [chip, name] = signal.split(".");
  const limit = new RegExp(
    String.raw`(?<=${paramCallPattern(name)}[^{}]*\{[^{}]*\b(min|max)\s*:\s*)${NUMBER}(?=\s*[,}])`,
    "gm",
  );
  const widen = (old: string, side: string): string => {
    const bound = Number(old.replaceAll("_", ""));
    return (side === "min" ? value < bound : value > bound) ? String(value) : old;
  };
  const paths = pathsOf(chips, chip).filter((path) => Object.hasOwn(files, path));
  const isE2 = chips.some((each) => each.chip === chip && each.language === "e2");
  const widened = (source: string): string =>
    isE2 ? withE2ParamRange(source, name, value) : source.replace(limit, widen);
  return { ...files, ...Object.fromEntries(paths.map((path) => [path, widened(files[path])])) };
}

const pathsOf = (chips: readonly ChipCode[], name: string): string[] =>
  Object.keys(chips.find(({ chip }) => chip === name)?.sources ?? {});

/** Makes the same change to the editor's files and to the running ones. Returns whether anything changed. */
async function rewrite(workbench: Workbench, change: (files: Files) => Files): Promise<boolean> {
  const { files } = workbench.source;
  const changed = Object.entries(change(files)).filter(([path, text]) => text !== files[path]);
  if (changed.length === 0) return false;
  await workbench.applyChange(change);
  for (const [path, text] of Object.entries(change(workbench.source.files)))
    if (text !== workbench.workspace.text(workbench.folder + path))
      workbench.workspace.edit(workbench.folder + path, text);
  return true;
}

/** Sets params in the running world, and writes them into the files as unsaved edits. */
export async function commitParams(workbench: Workbench, values: ParamValues): Promise<void> {
  await workbench.continueRecording();
  const chips = workbench.world.value?.chips ?? [];
  const pairs = Object.entries(values);
  const { entry } = workbench.source;
  const isWidened = await rewrite(workbench, (files) =>
    pairs.reduce((all, pair) => withWidenedRange(all, chips, ...pair), files),
  );
  for (const [signal, value] of pairs) {
    const rejection = await workbench.worker.call((service) => service.set(signal, value, "param"));
    if (rejection) return workbench.report(rejection, false);
  }
  try {
    await rewrite(workbench, (files) => pairs.reduce((all, pair) => withParamValue(all, entry, chips, ...pair), files));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return workbench.report(
      `The simulation has the new value, but it could not be written to ${entry}. ${error.message}`,
      false,
    );
  }
  const subject = pairs.length > 1 ? "The params are set" : `${pairs[0][0]} is ${pairs[0][1]},`;
  workbench.report(
    `${subject} in the simulation and in your files${isWidened ? ", with a wider range" : ""}. Ctrl+S saves.`,
  );
}
