/** The actions on whole files and folders. Each also updates the open tabs and the running world. */
import { batch } from "@preact/signals";
import { summariseNames } from "../project/name-list";
import { isWithin, movedPath } from "../project/paths";
import type { MoveRequest } from "../project/project";
import type { Workbench } from "../workbench/workbench";
import type { OtherTab } from "../workspace/other-tabs";
import type { Conflict } from "../workspace/workspace";

export async function removeFiles(workbench: Workbench, target: string): Promise<void> {
  const { workspace } = workbench;
  for (const path of workspace.paths.value.filter((each) => isWithin(target, each))) {
    const problem = await workspace.remove(path);
    if (problem) return workbench.report(problem, false);
  }
  const next = isWithin(target, workbench.entry.value) ? workspace.runnable.at(0) : undefined;
  if (next !== undefined) await workbench.open(next);
  workbench.reportFor(next, `${target} was removed.`);
}

export async function renameFiles(workbench: Workbench, request: MoveRequest): Promise<void> {
  const { workspace, documents } = workbench;
  const [tabs, shown] = [documents.tabs.value, documents.shown.value?.path];
  const problem = await workspace.move(request);
  if (problem) return workbench.report(problem, false);
  workbench.debugging.breakpoints.followRename(request);
  if (isWithin(request.from, workbench.entry.value)) await workbench.open(movedPath(request, workbench.entry.value));
  batch(() => {
    documents.reset(tabs.map((path) => movedPath(request, path)));
    if (shown !== undefined) documents.show(movedPath(request, shown));
  });
  workbench.report(`${request.from} is now ${request.to}.`);
}

export async function resolveConflict(
  workbench: Workbench,
  conflict: Conflict,
  keep: "mine" | "theirs",
): Promise<void> {
  const { workspace, documents } = workbench;
  const copy = workspace.resolveConflict(conflict, keep);
  if (copy !== undefined && workspace.text(conflict.path) === undefined) documents.show(copy);
  await workbench.apply();
  if (copy !== undefined && !workspace.isUnsaved(copy)) workbench.report(`The other version is in ${copy}.`);
}

/** Opens the files whose drafts were restored from another tab, and reports them in the status. */
export function showRestored(workbench: Workbench, paths: readonly string[]): void {
  const own = paths.filter((path) => workbench.workspace.unsaved.includes(path));
  if (own.length === 0) return;
  const { tabs } = workbench.documents;
  tabs.value = [...new Set([...tabs.value, ...own])];
  workbench.documents.show(own[0]);
  workbench.report(`Restored the unsaved text of ${summariseNames(own)}.`);
}

export async function restoreDrafts(workbench: Workbench, tab: OtherTab): Promise<void> {
  const paths = await workbench.workspace.otherTabs.restore(tab);
  for (const path of paths) workbench.workspace.edit(path, workbench.workspace.text(path) as string);
  showRestored(workbench, paths);
}
