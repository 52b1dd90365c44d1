/** Decides which of a project's `.txt` files are E2 scripts. Paths are relative to the project's folder. */
import { parse } from "jsonc-parser";
import { type FileReader, isE2Name, isSceneName, joinPath } from "../../../text/files";
import { resolveInclude } from "../syntax/include-paths";
import { IncludeGraph, includesIn, textOf } from "./include-graph";

/** A `.txt` file may be an E2 script, since the game saves scripts with that extension, or it may be plain text. */
export const isTxtName = (path: string): boolean => /\.txt$/i.test(path);

const E2_PATTERNS = [
  /^@(name|inputs|outputs|persist|trigger|model|strict|autoupdate)(\s|$)/m,
  /^[ \t]*#include[ \t]*"/m,
  /^[ \t]*(function|event) [a-z][\w: ]{0,200}\([^()\n]{0,500}\)\s{0,99}\{/m,
  /^[ \t]*(runOnTick|interval)\(\d+\)/m,
];

export const looksLikeE2 = (text: string): boolean => E2_PATTERNS.some((pattern) => pattern.test(text));

/** The script files that a scene uses. The scene may be invalid, since it may be half written. */
function scriptsOf(scene: string, read: FileReader): string[] {
  try {
    const text = read(scene) ?? "";
    const json = parse(text);
    const chips = [json, ...Object.values(json?.prefabs ?? {})].flatMap((contents) =>
      Object.values<{ script?: unknown; source?: unknown } | null>(contents?.chips ?? {}),
    );
    return chips.flatMap((chip) => {
      if (typeof chip?.script === "string") return joinPath(scene, "..", chip.script) ?? [];
      const includes = typeof chip?.source === "string" ? includesIn(chip.source) : [];
      return includes.flatMap(({ path }) => resolveInclude(scene, scene, path, read) ?? []);
    });
  } catch {
    return [];
  }
}

/**
 * Removes each `.txt` file that is not in `named`, does not look like E2, and is used by no scene or script in `paths`.
 */
export function withoutPlainText(
  paths: readonly string[],
  readOne: FileReader,
  named: Iterable<string> = [],
): string[] {
  if (!paths.some(isTxtName)) return [...paths];
  const read = Object.assign((path: string) => readOne(path), { list: () => [...paths] });
  const inScenes = paths.filter(isSceneName).flatMap((scene) => scriptsOf(scene, read));
  const chosen = new Set([...named, ...inScenes]);
  const certain = new Set(
    paths.filter((path) => !isTxtName(path) || chosen.has(path) || looksLikeE2(textOf(path, read) ?? "")),
  );
  const included = new IncludeGraph(read).includedBy([...certain].filter(isE2Name));
  return paths.filter((path) => certain.has(path) || included.has(path));
}
