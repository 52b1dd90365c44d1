import { lstatSync, realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { IncludeGraph } from "../../runtime/languages/e2/index";
import { isE2Name } from "../../runtime/text/index";
import { folderReader } from "../files/folder";
import { isInside, pathFrom } from "../files/paths";

/**
 * The root folder for a script that is run without a scene, and the script's path from that root. The root is the
 * script's own folder, unless an E2 script includes files further up. The root of such a script is never above the
 * working directory.
 */
export function scriptRootOf(file: string, workingFolder = "."): { folder: string; script: string } {
  // A symbolic link on the command line is followed, so imports resolve relative to its target.
  const path = lstatSync(file).isSymbolicLink() ? realpathSync(file) : file;
  const own = { folder: dirname(path), script: basename(path) };
  if (!isE2Name(path) || !isInside(workingFolder, path)) return own;
  const relativePath = pathFrom(realpathSync(workingFolder), realpathSync(path));
  const root = new IncludeGraph(folderReader(workingFolder)).standaloneRoot(relativePath);
  const script = relativePath.slice(root.length);
  return script.includes("/") ? { folder: join(workingFolder, root), script } : own;
}
