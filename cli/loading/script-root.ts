import { lstatSync, realpathSync } from "node:fs";
import { basename, dirname, join, relative, sep } from "node:path";
import { IncludeGraph } from "../../runtime/languages/e2/index";
import { isE2Name } from "../../runtime/text/index";
import { folderReader, isInside } from "../files/folder";

/**
 * The folder that a script on the bench may read, and the script's path from there. It is the script's own folder,
 * unless an E2 script's includes are further up; and then it is never above the current one.
 */
export function benchPlace(file: string): { folder: string; script: string } {
  // A link that the user names is followed; its imports are then beside its target.
  const path = lstatSync(file).isSymbolicLink() ? realpathSync(file) : file;
  const own = { folder: dirname(path), script: basename(path) };
  if (!isE2Name(path) || !isInside(".", path)) return own;
  const fromHere = relative(realpathSync("."), realpathSync(path)).replaceAll(sep, "/");
  const root = new IncludeGraph(folderReader(".")).standaloneRoot(fromHere);
  const script = fromHere.slice(root.length);
  return script.includes("/") ? { folder: join(root), script } : own;
}
