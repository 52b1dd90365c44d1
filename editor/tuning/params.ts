/** Setting params in the running world, and keeping their values in the files so that they outlast a restart. */
import { parse } from "jsonc-parser";
import type { ChipCode } from "../../runtime/inspect/index";
import { type ParamValues, withParams } from "../../runtime/lab/index";
import { InputError, isSceneName } from "../../runtime/text/index";
import type { Files } from "../project/project";
import type { Workbench } from "../workbench/workbench";

const NUMBER = String.raw`-?(?:\d[\d_]*\.?\d*|\.\d+)(?:e[+-]?\d+)?`;

/** The start of a `param` call that is not in a line comment, up to its number. */
const callOf = (name: string): string => String.raw`^[^/\n]*\bparam\(\s*["']${name}["']\s*,\s*`;

/**
 * Changes the number in the script's own `param` call, where the user can see it. If the scene gives
 * that param, or the call has no plain number, or other chips share the script, the scene takes it.
 */
export function withValue(
  files: Files,
  entry: string,
  chips: readonly ChipCode[],
  signal: string,
  value: number,
): Files {
  const [chip, name] = signal.split(".");
  const number = new RegExp(String.raw`(?<=${callOf(name)})${NUMBER}(?=\s*[,)])`, "m");
  const file = pathsOf(chips, chip).find((path) => number.test(files[path] ?? ""));
  const isShared = chips.filter(({ sources }) => file && Object.hasOwn(sources, file)).length > 1;
  const own = isSceneName(entry) ? parse(files[entry])?.chips?.[chip] : undefined;
  if (file && !isShared && own?.params?.[name] === undefined)
    return { ...files, [file]: files[file].replace(number, String(value)) };
  return own ? { ...files, [entry]: withParams(files[entry], { [signal]: value }) } : files;
}

/** Moves the `min` or the `max` of a `param` call out to a value that lies beyond it, if that limit is a plain number. */
function withRoomFor(files: Files, chips: readonly ChipCode[], signal: string, value: number): Files {
  const [chip, name] = signal.split(".");
  const limit = new RegExp(String.raw`(?<=${callOf(name)}[^{}]*\{[^{}]*\b(min|max)\s*:\s*)${NUMBER}(?=\s*[,}])`, "gm");
  const widen = (old: string, side: string): string => {
    const bound = Number(old.replaceAll("_", ""));
    return (side === "min" ? value < bound : value > bound) ? String(value) : old;
  };
  const paths = pathsOf(chips, chip).filter((path) => Object.hasOwn(files, path));
  return { ...files, ...Object.fromEntries(paths.map((path) => [path, files[path].replace(limit, widen)])) };
}

const pathsOf = (chips: readonly ChipCode[], name: string): string[] =>
  Object.keys(chips.find(({ chip }) => chip === name)?.sources ?? {});

/** Makes one change both in the editor and in the world, so that neither gets ahead of the other. */
async function rewrite(workbench: Workbench, change: (files: Files) => Files): Promise<boolean> {
  const { files } = workbench.source;
  const changed = Object.entries(change(files)).filter(([path, text]) => text !== files[path]);
  if (changed.length === 0) return false;
  await workbench.amend(change);
  for (const [path, text] of Object.entries(change(workbench.source.files)))
    if (text !== workbench.workspace.text(workbench.folder + path))
      workbench.workspace.edit(workbench.folder + path, text);
  return true;
}

/** Sets params in the running world, and writes them into the files as unsaved edits. */
export async function commitParams(workbench: Workbench, values: ParamValues): Promise<void> {
  await workbench.goLive();
  const chips = workbench.world.value?.chips ?? [];
  const pairs = Object.entries(values);
  const { entry } = workbench.source;
  const isWidened = await rewrite(workbench, (files) =>
    pairs.reduce((all, pair) => withRoomFor(all, chips, ...pair), files),
  );
  for (const [signal, value] of pairs) {
    const refusal = await workbench.worker.call((service) => service.set(signal, value, "param"));
    if (refusal) return workbench.report(refusal, false);
  }
  try {
    await rewrite(workbench, (files) => pairs.reduce((all, pair) => withValue(all, entry, chips, ...pair), files));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return workbench.report(`The world has the new value, but ${entry} could not take it. ${error.message}`, false);
  }
  const subject = pairs.length > 1 ? "The params are" : `${pairs[0][0]} is ${pairs[0][1]},`;
  workbench.report(`${subject} in flight and in your files${isWidened ? ", with a wider range" : ""}. Ctrl+S saves.`);
}
