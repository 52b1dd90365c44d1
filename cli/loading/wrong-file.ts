/** Refuses a path that a command cannot open, and says what to do instead. */
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { summariseNames } from "../../editor/project/name-list";
import { isSceneName, isScriptName } from "../../runtime/text/index";
import { readStart } from "../files/input-files";
import { UsageError, withFileErrors } from "../terminal/exit";

const DUPE_SIGNATURE = "AD2F";

function importableKindOf(path: string): string | undefined {
  if (/\.urdf$/i.test(path)) return "a URDF robot";
  return readStart(path, DUPE_SIGNATURE.length)?.toString() === DUPE_SIGNATURE ? "a dupe" : undefined;
}

/** A dupe's name ends in .txt, so a command would otherwise take the dupe for an E2 script. */
export function refuseImportable(path: string): void {
  const kind = importableKindOf(path);
  if (kind)
    throw new UsageError(
      `${path}: this is ${kind}. Convert it to a scene first, with "tickchip import FILE --out FOLDER".`,
    );
}

/** The message lists the folder's scenes, or its scripts if it has no scene. */
export function refuseFolder(path: string): void {
  const names = withFileErrors(path, () => (statSync(path).isDirectory() ? readdirSync(path).sort() : undefined));
  if (!names) return;
  const files = names.filter(names.some(isSceneName) ? isSceneName : isScriptName).map((name) => join(path, name));
  throw new UsageError(`${path}: it is a folder${files.length ? `. Name a file in it: ${summariseNames(files)}` : ""}`);
}
