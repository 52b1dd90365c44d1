import { Pencil, Play, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { countOf } from "../project/name-list";
import { nameOf } from "../project/paths";
import { Button } from "../widgets/widgets";
import { useWorkbench } from "../workbench/context";
import { removeFiles, renameFiles } from "./file-actions";

/** `target` is a file's path, or a folder's without the trailing `/`. */
function Actions({ target, fileCount }: { target: string; fileCount?: number }): JSX.Element {
  const workbench = useWorkbench();
  const rename = (): void => {
    const answer = prompt(`The new path of ${target}. References to it will not be updated.`, target);
    const to = answer?.trim().replaceAll("\\", "/").replace(/\/$/, "");
    if (to && to !== target) renameFiles(workbench, { from: target, to });
  };
  const remove = (): void => {
    const contents = fileCount ? `, with its ${countOf(fileCount, "file")}` : "";
    if (confirm(`Remove ${target}${contents}? This cannot be undone.`)) removeFiles(workbench, target);
  };
  return (
    <>
      <Button icon={Pencil} label={`Rename ${target}`} onClick={rename} />
      <Button icon={Trash2} label={`Remove ${target}`} onClick={remove} />
    </>
  );
}

function File({ path, runs }: { path: string; runs: boolean }): JSX.Element {
  const workbench = useWorkbench();
  const { documents, workspace } = workbench;
  return (
    <li class={workspace.isUnsaved(path) ? "unsaved" : ""} aria-current={documents.shown.value?.path === path}>
      <button type="button" class="name" title={path} onClick={() => documents.show(path)}>
        {nameOf(path)}
      </button>
      {runs && <Button icon={Play} label={`Run ${path}`} onClick={() => workbench.open(path)} />}
      <Actions target={path} />
    </li>
  );
}

function Folder({ folder, paths, runnable }: { folder: string; paths: string[]; runnable: string[] }): JSX.Element {
  const current = useWorkbench().entry.value;
  const below = (path: string): string => path.slice(0, path.indexOf("/", folder.length) + 1);
  const inside = (each: string): string[] => paths.filter((path) => path.startsWith(each));
  const folders = [...new Set(paths.map(below))].filter(Boolean);
  return (
    <ul>
      {folders.map((each) => (
        <li key={each}>
          <details open={current.startsWith(each)}>
            <summary>{each.slice(folder.length, -1)}</summary>
            <Folder folder={each} paths={inside(each)} runnable={runnable} />
          </details>
          <span class="folder-actions">
            <Actions target={each.slice(0, -1)} fileCount={inside(each).length} />
          </span>
        </li>
      ))}
      {paths
        .filter((path) => !below(path))
        .map((path) => (
          <File key={path} path={path} runs={runnable.includes(path)} />
        ))}
    </ul>
  );
}

export function FileTree(): JSX.Element {
  const { workspace } = useWorkbench();
  return (
    <nav id="files" class="scroll" aria-label="Files">
      <Folder folder="" paths={workspace.paths.value} runnable={workspace.runnable} />
    </nav>
  );
}
