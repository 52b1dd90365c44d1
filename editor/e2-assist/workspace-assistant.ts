import { isE2Name, isSceneName } from "../../runtime/text/index";
import type { Workspace } from "../workspace/workspace";
import { E2Assistant } from "./assistant";

/**
 * The assistant for a workspace's E2 files and scenes. Includes resolve from a scene's folder, so only a scene's path
 * matters, and its text is left empty.
 */
export function assistantFor(workspace: Workspace): E2Assistant {
  return new E2Assistant(
    () => new Worker(new URL("./e2.worker.ts", import.meta.url), { type: "module" }),
    () => {
      const paths = workspace.paths.value.filter((path) => isE2Name(path) || isSceneName(path));
      return { files: new Map(paths.map((path) => [path, isE2Name(path) ? (workspace.text(path) as string) : ""])) };
    },
  );
}
