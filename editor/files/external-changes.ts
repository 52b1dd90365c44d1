import { computed, effect, signal, untracked } from "@preact/signals";
import { describeOutage } from "../storage/folder-store";
import type { Workbench } from "../workbench/workbench";

const UNREADABLE = "The files could not be reloaded";

/** Loads the files and drafts that another program or another tab has changed. */
async function loadExternalChanges(workbench: Workbench): Promise<void> {
  const { workspace } = workbench;
  try {
    const changed = (await workspace.refresh()).find((path) => path.startsWith(workbench.folder));
    if (workbench.status.value.text.startsWith(UNREADABLE)) workbench.report("The files can be read again.");
    if (changed) await workbench.update(`${changed} was changed elsewhere. `);
  } catch (error) {
    // An outage has a notice of its own.
    if (!workspace.store.outage?.value) workbench.report(`${UNREADABLE}: ${(error as Error).message}`, false);
  }
  await syncDrafts(workbench);
}

const syncDrafts = (workbench: Workbench): Promise<void> =>
  workbench.workspace.syncDrafts().catch((error) => workbench.report(error.message, false));

/** Replaces the message of a save that failed in an outage, once the outage is over. */
function clearOutageReports(workbench: Workbench): void {
  const reasons = new Set<string>();
  effect(() => {
    const outage = workbench.workspace.store.outage?.value;
    if (outage) return void reasons.add(describeOutage(outage));
    untracked(() => {
      if ([...reasons].some((reason) => workbench.status.value.text.includes(reason)))
        workbench.report("tickchip edit is running again. Press Ctrl+S to save.");
    });
    reasons.clear();
  });
}

export function watchExternalChanges(workbench: Workbench): void {
  const { workspace } = workbench;
  const isHidden = signal(document.hidden);
  document.addEventListener("visibilitychange", () => {
    isHidden.value = document.hidden;
  });
  addEventListener("focus", () => syncDrafts(workbench));
  // A browser opens at most six connections to one server, and each watch uses one. A hidden tab with nothing unsaved
  // therefore stops watching.
  const isWatching = computed(() => !isHidden.value || workspace.unsaved.length > 0);
  effect(() =>
    isWatching.value
      ? workspace.store.watch(workspace.draftStore.tab.id, () => loadExternalChanges(workbench))
      : undefined,
  );
  clearOutageReports(workbench);
}
