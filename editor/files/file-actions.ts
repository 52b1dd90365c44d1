/** What the user does to whole files and folders, and how the open tabs and the world follow. */
import { batch } from "@preact/signals";
import { isWithin, movedPath } from "../project/paths";
import type { MoveRequest } from "../project/project";
import type { Workbench } from "../workbench/workbench";
import type { OtherTab } from "../workspace/other-tabs";
import type { Conflict } from "../workspace/workspace";
import { listOf } from "./transfer-actions";

export async function removeFiles(bench: Workbench, place: string): Promise<void> {
  const { workspace } = bench;
  for (const path of workspace.paths.value.filter((each) => isWithin(place, each))) {
    const problem = await workspace.remove(path);
    if (problem) return bench.report(problem, false);
  }
  const [next] = workspace.runnable;
  if (isWithin(place, bench.entry.value) && next !== undefined) await bench.open(next);
  bench.report(`${place} was removed.`);
}

export async function renameFiles(bench: Workbench, request: MoveRequest): Promise<void> {
  const { workspace, documents } = bench;
  const [tabs, shown] = [documents.tabs.value, documents.shown.value?.path];
  const problem = await workspace.move(request);
  if (problem) return bench.report(problem, false);
  if (isWithin(request.from, bench.entry.value)) await bench.open(movedPath(request, bench.entry.value));
  batch(() => {
    documents.reset(tabs.map((path) => movedPath(request, path)));
    if (shown !== undefined) documents.show(movedPath(request, shown));
  });
  bench.report(`${request.from} is now ${request.to}.`);
}

export async function settleConflict(bench: Workbench, conflict: Conflict, keep: "mine" | "theirs"): Promise<void> {
  const { workspace, documents } = bench;
  const copy = workspace.settle(conflict, keep);
  if (copy !== undefined && workspace.text(conflict.path) === undefined) documents.show(copy);
  await bench.apply();
  if (copy !== undefined && !workspace.isUnsaved(copy)) bench.report(`The other version is in ${copy}.`);
}

/** Opens the files whose unsaved text came from another tab, and says so. */
export function showRestored(bench: Workbench, paths: readonly string[]): void {
  const own = paths.filter((path) => bench.workspace.unsaved.includes(path));
  if (own.length === 0) return;
  const { tabs } = bench.documents;
  tabs.value = [...new Set([...tabs.value, ...own])];
  bench.documents.show(own[0]);
  bench.report(`Restored the unsaved text of ${listOf(own)}.`);
}

export async function restoreDrafts(bench: Workbench, tab: OtherTab): Promise<void> {
  const paths = await bench.workspace.otherTabs.restore(tab);
  for (const path of paths) bench.workspace.edit(path, bench.workspace.text(path) as string);
  showRestored(bench, paths);
}
