import { effect, untracked } from "@preact/signals";
import { withoutPrefabs } from "../project/dependencies";
import { folderOf } from "../project/paths";
import { DEFAULT_SCENE_SCRIPT } from "../project/starters";
import { storedSignal } from "../storage/preferences";
import type { Workbench } from "../workbench/workbench";
import { showRestored } from "./file-actions";
import { openShareLink } from "./transfer-actions";

/**
 * Opens the share link in the address, or else the entry that the user last worked on.
 * A new tab also restores the drafts of closed tabs.
 */
export async function openFirstEntry(workbench: Workbench): Promise<void> {
  const { workspace } = workbench;
  const { id, first, unreadable } = workspace.project;
  const { tab } = workspace.draftStore;
  const last = storedSignal(`entry.${id}`, "");
  const wanted = [tab.entry, ...(workspace.store.kind === "folder" ? [first, last.value] : [last.value])];
  const restored = tab.isNew ? await workspace.otherTabs.restoreClosed() : [];
  effect(() => {
    const entry = workbench.entry.value;
    if (!entry) return;
    tab.entry = last.value = entry;
    untracked(() => workspace.setOpenEntry(entry));
  });
  let [problem] = Object.entries(unreadable).map(([path, reason]) => `${path} was not loaded: ${reason}.`);
  const linked = await openShareLink(workbench).catch((error) => {
    problem = error.message;
  });
  if (!linked) {
    if (workspace.runnable.length === 0 && !workspace.isTaken("chip.ts"))
      workspace.preview("chip.ts", DEFAULT_SCENE_SCRIPT, "example");
    const { runnable } = workspace;
    // Browser storage is separate for each port. On a new port, only the restored drafts show which entry was in use.
    const mains = withoutPrefabs(runnable, workspace.filesIn(""));
    const drafted = mains.find((path) => restored.some((draft) => folderOf(draft) === folderOf(path)));
    const entry = [...wanted, drafted, first].find((path) => runnable.includes(path ?? "")) ?? mains[0];
    if (entry !== undefined) await workbench.open(entry);
    showRestored(workbench, restored);
  }
  if (problem) workbench.report(problem, false);
}
