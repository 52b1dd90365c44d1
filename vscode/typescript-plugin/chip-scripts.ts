import { posix } from "node:path";
import type ts from "typescript";

type TypeScript = typeof ts;

const SCENE_EXTENSIONS = [".scene.json", ".scene.jsonc"];

/** Whether a file's folder, or a folder above it in the workspace, has a scene. A scene's scripts are under its folder. */
function isUnderScene(host: ts.server.ServerHost, file: string, workspace: string): boolean {
  for (let folder = posix.dirname(file); ; folder = posix.dirname(folder)) {
    if (host.readDirectory(folder, SCENE_EXTENSIONS, undefined, ["*"]).length > 0) return true;
    if (!folder.startsWith(`${workspace}/`) || folder === posix.dirname(folder)) return false;
  }
}

/** A chip can import no package, so a file that does belongs to a game or a tool. */
export function isChipScript(typescript: TypeScript, project: ts.server.Project, file: string): boolean {
  const snapshot = project.getScriptSnapshot(file);
  if (!snapshot || !/\.m?[jt]s$/i.test(file)) return false;
  const text = snapshot.getText(0, snapshot.getLength());
  const mayBeChip =
    /(?<![.\w])onTick\(/.test(text) || isUnderScene(project.projectService.host, file, project.getCurrentDirectory());
  return (
    mayBeChip && typescript.preProcessFile(text, true, true).importedFiles.every(({ fileName }) => /^\./.test(fileName))
  );
}
