/** Plans a rename or a removal across a scene and its scripts. Paths are relative to the scene's folder. */
import { withValueAt } from "../../../runtime/scene/index";
import { enclosingScopes, scopeOf } from "../../../runtime/text/index";
import { summariseNames } from "../../project/name-list";
import type { Files } from "../../project/project";
import { patternWarnings, removeEntity, renameEntity } from "./scene-edits";
import { namesOf, readScene, type SceneJson } from "./scene-json";
import type { NameContext } from "./scene-mentions";
import { mentionsInScript, withNewNames } from "./script-mentions";

/** A planned change to the project's files. */
export interface ProjectEdit {
  /** The new text of each file that changes. Undefined removes the file. */
  readonly files: Readonly<Record<string, string | undefined>>;
  /** A sentence that says what was done, and the list that the sentence introduces. */
  readonly summary?: string;
  readonly details?: readonly string[];
  /** A question to ask first, if there are `warnings` or if the change would make a chip fault. */
  readonly question?: string;
  readonly warnings?: readonly string[];
}

/** A scene with its files, and the facts that are known only once its scripts have loaded. */
export interface RefactorTarget extends NameContext {
  /** The scene's path among `files`. */
  readonly entry: string;
  readonly files: Files;
  /** Each chip's script, and the files that the script imports. */
  readonly scripts: readonly { readonly chip: string; readonly path: string; readonly isE2: boolean }[];
  /** The full names of the entities in the scene's instances. */
  readonly innerNames: readonly string[];
}

/** These names, and the full names of all that their entities expand to. */
export function expandedNames(
  { schema, innerNames }: RefactorTarget,
  scene: SceneJson,
  names: readonly string[],
): string[] {
  const inner = innerNames.filter((each) => names.includes(each.split("/")[0]));
  return [...names.flatMap((name) => namesOf(schema, scene, name)), ...inner];
}

/** Lists each repeated item once, with its count. */
function withCounts(items: readonly string[]): string[] {
  const counts = new Map<string, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return Array.from(counts, ([item, count]) => (count > 1 ? `${item} (${count} times)` : item));
}

/**
 * Updates the names in the scripts, and warns of each mention that it leaves. `names` maps an old name to the new one,
 * or to undefined for a removal. `shared` maps a script that must keep the old name to the other scene that needs it.
 */
export function updateScripts(
  { entry, files, scripts, innerNames }: RefactorTarget,
  sceneText: string,
  names: ReadonlyMap<string, string | undefined>,
  shared: ReadonlyMap<string, string> = new Map(),
): { files: Record<string, string>; updated: string[]; warnings: string[] } {
  const result = { files: { [entry]: sceneText }, updated: [] as string[], warnings: [] as string[] };
  const remaining = scripts.filter(({ chip }) => !names.has(chip) || names.get(chip));
  for (const { chip, path, isE2 } of new Map(remaining.map((script) => [script.path, script])).values()) {
    // A chip's inline `source` has the path `<chip>`.
    const inlineChip = path === `<${chip}>` && (names.get(chip) ?? chip);
    const code = inlineChip ? readScene(sceneText)?.chips?.[inlineChip]?.source : files[path];
    if (typeof code !== "string") continue;
    // A script in an instance finds that instance's own entity first.
    const isHidden = (name: string): boolean =>
      enclosingScopes(scopeOf(chip)).some((scope) => scope !== "" && innerNames.includes(scope + name));
    const mentions = mentionsInScript(code, isE2, new Map([...names].filter(([name]) => !isHidden(name))));
    const label = inlineChip ? `the source of ${inlineChip}, line ` : `${path}:`;
    const canUpdate = ({ name }: { name?: string }): boolean => Boolean(name && names.get(name)) && !shared.has(path);
    const reason = shared.has(path) ? ` (${shared.get(path)} uses this script too)` : "";
    for (const mention of mentions) {
      const location = label + mention.line;
      if (canUpdate(mention)) result.updated.push(location);
      else result.warnings.push(`${location}: ${code.split("\n")[mention.line - 1].trim().slice(0, 160)}${reason}`);
    }
    const edited = withNewNames(code, mentions.filter(canUpdate), names);
    if (edited === code) continue;
    if (inlineChip) result.files[entry] = withValueAt(result.files[entry], ["chips", inlineChip, "source"], edited);
    else result.files[path] = edited;
  }
  return { ...result, warnings: [...new Set(result.warnings)] };
}

export function planRename(
  target: RefactorTarget,
  from: string,
  to: string,
  shared?: ReadonlyMap<string, string>,
): ProjectEdit {
  const original = target.files[target.entry];
  const scene = readScene(original) ?? {};
  const { text, others } = renameEntity(target, original, from, to);
  const names = new Map(expandedNames(target, scene, [from]).map((name) => [name, to + name.slice(from.length)]));
  const { files, updated, warnings } = updateScripts(target, text, names, shared);
  const details = withCounts([...updated, ...others]);
  return {
    files,
    summary: `Renamed ${from} to ${to}${details.length ? ", and updated" : ""}`,
    details,
    question: `Rename ${from} to ${to}?`,
    warnings: [...warnings, ...patternWarnings(target.schema, scene, from, to)],
  };
}

export function planRemoval(target: RefactorTarget, selected: readonly string[]): ProjectEdit {
  const original = target.files[target.entry];
  const { text, others, names } = removeEntity(target, original, ...selected);
  const removed = expandedNames(target, readScene(original) ?? {}, names);
  const { files, warnings } = updateScripts(target, text, new Map(removed.map((each) => [each, undefined])));
  const name = summariseNames(selected);
  return {
    files,
    warnings,
    summary: `Removed ${name}${others.length ? `, and with ${selected.length > 1 ? "them" : "it"}` : ""}`,
    details: withCounts(others),
    question: `Remove ${name}?`,
  };
}
