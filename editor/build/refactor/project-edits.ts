/** What a rename or a removal would do to a scene and to its scripts. Paths are from the scene's folder. */
import { withValueAt } from "../../../runtime/scene/index";
import type { Files } from "../../project/project";
import type { LoadedScene } from "../../worker/trial-load";
import { findersAffected, namesOf, readScene, removed, renamed } from "./scene-references";
import { mentionsInScript, withNewNames } from "./script-references";

/** A change that is not made yet. */
export interface Plan {
  /** The new text of each file that changes. Undefined removes the file. */
  readonly files: Readonly<Record<string, string | undefined>>;
  /** A sentence that says what was done, and the items that it introduces. */
  readonly summary?: string;
  readonly details?: readonly string[];
  /** A question to ask first, if there are `warnings` or if the change would stop a chip. */
  readonly question?: string;
  readonly warnings?: readonly string[];
}

export interface Project {
  readonly entry: string;
  readonly files: Files;
  readonly loaded: Pick<LoadedScene, "scripts" | "bodyInputs">;
}

/** Repeated items once, with their count. */
function counted(items: readonly string[]): string[] {
  const counts = new Map<string, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return Array.from(counts, ([item, count]) => (count > 1 ? `${item} (${count} times)` : item));
}

/** `shared` gives, for a script that must keep the old name, the other scene that needs that name. */
function followInScripts(
  { entry, files, loaded }: Project,
  sceneText: string,
  names: ReadonlyMap<string, string | undefined>,
  shared: ReadonlyMap<string, string> = new Map(),
): { files: Record<string, string>; followed: string[]; warnings: string[] } {
  const result = { files: { [entry]: sceneText }, followed: [] as string[], warnings: [] as string[] };
  const remaining = loaded.scripts.filter(({ chip }) => !names.has(chip) || names.get(chip));
  for (const { chip: owner, path, isE2 } of new Map(remaining.map((script) => [script.path, script])).values()) {
    // A chip's `source` has the path `<chip>`.
    const chip = path === `<${owner}>` && (names.get(owner) ?? owner);
    const code = chip ? readScene(sceneText)?.chips?.[chip]?.source : files[path];
    if (typeof code !== "string") continue;
    const mentions = mentionsInScript(code, isE2, names);
    const label = chip ? `the source of ${chip}, line ` : `${path}:`;
    const follows = ({ name }: { name?: string }): boolean => Boolean(name && names.get(name)) && !shared.has(path);
    const reason = shared.has(path) ? ` (${shared.get(path)} uses this script too)` : "";
    for (const mention of mentions) {
      const place = label + mention.line;
      if (follows(mention)) result.followed.push(place);
      else result.warnings.push(`${place}: ${code.split("\n")[mention.line - 1].trim().slice(0, 160)}${reason}`);
    }
    const edited = withNewNames(code, mentions.filter(follows), names);
    if (edited === code) continue;
    if (chip) result.files[entry] = withValueAt(result.files[entry], ["chips", chip, "source"], edited);
    else result.files[path] = edited;
  }
  return { ...result, warnings: [...new Set(result.warnings)] };
}

export function planRename(project: Project, from: string, to: string, shared?: ReadonlyMap<string, string>): Plan {
  const start = project.files[project.entry];
  const scene = readScene(start) ?? {};
  const { text, others } = renamed(start, from, to, project.loaded.bodyInputs);
  const names = new Map(namesOf(scene, from).map((name) => [name, to + name.slice(from.length)]));
  const { files, followed, warnings } = followInScripts(project, text, names, shared);
  const details = counted([...followed, ...others]);
  return {
    files,
    summary: `Renamed ${from} to ${to}${details.length ? ", and so changed" : ""}`,
    details,
    question: `Rename ${from} to ${to}?`,
    warnings: [...warnings, ...findersAffected(scene, from, to)],
  };
}

export function planRemoval(project: Project, name: string): Plan {
  const { text, others, names } = removed(project.files[project.entry], name, project.loaded.bodyInputs);
  const { files, warnings } = followInScripts(project, text, new Map(names.map((each) => [each, undefined])));
  return {
    files,
    warnings,
    summary: `Removed ${name}${others.length ? ", and with it" : ""}`,
    details: counted(others),
    question: `Remove ${name}?`,
  };
}
