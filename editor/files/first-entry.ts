import { effect, untracked } from "@preact/signals";
import { folderOf } from "../project/paths";
import { BENCH_SCRIPT } from "../project/starters";
import { remembered } from "../storage/preferences";
import type { Workbench } from "../workbench/workbench";
import { showRestored } from "./file-actions";
import { openLink } from "./transfer-actions";

/** Opens the link in the address, or else the entry that the user last worked on. A new tab restores closed tabs' drafts. */
export async function openFirstEntry(workbench: Workbench): Promise<void> {
  const { workspace } = workbench;
  const { id, first, unreadable } = workspace.project;
  const { tab } = workspace.draftStore;
  const last = remembered(`entry.${id}`, "");
  const wanted = [tab.entry, ...(workspace.store.kind === "folder" ? [first, last.value] : [last.value])];
  const restored = tab.isNew ? await workspace.otherTabs.restoreClosed() : [];
  effect(() => {
    const entry = workbench.entry.value;
    if (!entry) return;
    tab.entry = last.value = entry;
    untracked(() => workspace.visit(entry));
  });
  let [trouble] = Object.entries(unreadable).map(([path, reason]) => `${path} was left out: ${reason}.`);
  const linked = await openLink(workbench).catch((error) => {
    trouble = error.message;
  });
  if (!linked) {
    if (workspace.runnable.length === 0 && !workspace.isTaken("chip.ts"))
      workspace.preview("chip.ts", BENCH_SCRIPT, "example");
    const { runnable } = workspace;
    // Another port has no memory of the last entry, but the drafts show where the work was.
    const drafted = runnable.find((path) => restored.some((draft) => folderOf(draft) === folderOf(path)));
    const entry = [...wanted, drafted, first].find((path) => runnable.includes(path ?? "")) ?? runnable[0];
    if (entry !== undefined) await workbench.open(entry);
    showRestored(workbench, restored);
  }
  if (trouble) workbench.report(trouble, false);
}
