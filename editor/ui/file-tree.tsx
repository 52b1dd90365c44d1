import { Pencil, Play, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { isProjectPath } from "../../runtime/tooling";
import { nameOf } from "../files/paths";
import type { Workbench } from "../state/workbench";
import { useTools } from "./tools";
import { Button } from "./widgets";

async function remove(bench: Workbench, path: string): Promise<void> {
  if (!confirm(`Remove ${path}? This cannot be undone.`)) return;
  const problem = await bench.workspace.remove(path);
  if (!problem) bench.documents.close(path);
  bench.report(problem ?? `${path} was removed.`, !problem);
}

/** The old file goes only once the new one is safe. */
async function rename(bench: Workbench, path: string): Promise<void> {
  const { workspace, documents } = bench;
  const to = prompt("The file's new path. What refers to it is not changed.", path);
  if (to === null || to === path) return;
  if (!isProjectPath(to) || workspace.isTaken(to))
    return bench.report(`${to} is taken, or is no name for a scene, a script or a model.`, false);
  workspace.edit(to, workspace.text(path) as string);
  const problem = (await workspace.save(to))[0] ?? (await workspace.remove(path));
  if (problem) return bench.report(problem, false);
  documents.close(path);
  documents.show(to);
  if (bench.entry.value === path) await bench.open(to);
}

function File({ path, runs }: { path: string; runs: boolean }): JSX.Element {
  const { bench } = useTools();
  const { documents, workspace } = bench;
  return (
    <li class={workspace.isUnsaved(path) ? "unsaved" : ""} aria-current={documents.shown.value?.path === path}>
      <button type="button" class="name" title={path} onClick={() => documents.show(path)}>
        {nameOf(path)}
      </button>
      {runs && <Button icon={Play} label={`Run ${path}`} onClick={() => bench.open(path)} />}
      <Button icon={Pencil} label={`Rename ${path}`} onClick={() => rename(bench, path)} />
      <Button icon={Trash2} label={`Remove ${path}`} onClick={() => remove(bench, path)} />
    </li>
  );
}

function Folder({ folder, paths, runnable }: { folder: string; paths: string[]; runnable: string[] }): JSX.Element {
  const current = useTools().bench.entry.value;
  const below = (path: string): string => path.slice(0, path.indexOf("/", folder.length) + 1);
  const folders = [...new Set(paths.map(below))].filter(Boolean);
  return (
    <ul>
      {folders.map((each) => (
        <li key={each}>
          <details open={current.startsWith(each)}>
            <summary>{each.slice(folder.length, -1)}</summary>
            <Folder folder={each} paths={paths.filter((path) => path.startsWith(each))} runnable={runnable} />
          </details>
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
  const { workspace } = useTools().bench;
  return (
    <nav id="files" class="scroll" aria-label="Files">
      <Folder folder="" paths={workspace.paths.value} runnable={workspace.runnable} />
    </nav>
  );
}
