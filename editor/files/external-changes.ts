import { computed, effect, signal, untracked } from "@preact/signals";
import { describeOutage } from "../storage/folder-store";
import type { Workbench } from "../workbench/workbench";

const UNREADABLE = "The files could not be read again";

/** Takes in the files and drafts that another program or another tab has changed. */
async function followOutsideChanges(bench: Workbench): Promise<void> {
  const { workspace } = bench;
  try {
    const own = (await workspace.refresh()).find((path) => path.startsWith(bench.folder));
    if (bench.status.value.text.startsWith(UNREADABLE)) bench.report("The files can be read again.");
    if (own) await bench.update(`${own} was changed elsewhere. `);
  } catch (error) {
    // An outage has a notice of its own.
    if (!workspace.store.outage?.value) bench.report(`${UNREADABLE}: ${(error as Error).message}`, false);
  }
  await syncDrafts(bench);
}

const syncDrafts = (bench: Workbench): Promise<void> =>
  bench.workspace.syncDrafts().catch((error) => bench.report(error.message, false));

/** Replaces the message of a save that failed in an outage, once the outage is over. */
function clearOutageReports(bench: Workbench): void {
  const reasons = new Set<string>();
  effect(() => {
    const outage = bench.workspace.store.outage?.value;
    if (outage) return void reasons.add(describeOutage(outage));
    untracked(() => {
      if ([...reasons].some((reason) => bench.status.value.text.includes(reason)))
        bench.report("tickchip edit is running again. Press Ctrl+S to save.");
    });
    reasons.clear();
  });
}

export function watchOutsideChanges(bench: Workbench): void {
  const { workspace } = bench;
  const isHidden = signal(document.hidden);
  document.addEventListener("visibilitychange", () => {
    isHidden.value = document.hidden;
  });
  addEventListener("focus", () => syncDrafts(bench));
  // A browser opens six connections to one server, and a watch holds one of them. So idle tabs let theirs go.
  const isWatching = computed(() => !isHidden.value || workspace.unsaved.length > 0);
  effect(() =>
    isWatching.value
      ? workspace.store.watch(workspace.draftStore.tab.id, () => followOutsideChanges(bench))
      : undefined,
  );
  clearOutageReports(bench);
}
