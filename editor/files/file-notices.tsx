/** Notices under the code. None of them takes the focus, since the user may be typing. */
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { summariseNames } from "../project/name-list";
import { useWorkbench } from "../workbench/context";
import type { OtherTab } from "../workspace/other-tabs";
import type { Conflict } from "../workspace/workspace";
import { ConflictChoices, ConflictDialog, describeConflict } from "./conflict-dialog";
import { restoreDrafts } from "./file-actions";
import { exportUnsaved } from "./transfer-actions";
import "./files.css";

const Notice = ({ text, children }: { text: string; children: ComponentChildren }): JSX.Element => (
  <div class="notice">
    <p>{text}</p>
    <div class="buttons">{children}</div>
  </div>
);

function ConflictNotice({ conflict }: { conflict: Conflict }): JSX.Element {
  const [isComparing, setComparing] = useState(false);
  return (
    <>
      <Notice text={`${describeConflict(conflict)}, and has unsaved edits here.`}>
        <button type="button" onClick={() => setComparing(true)}>
          Compare
        </button>
        {!isComparing && <ConflictChoices conflict={conflict} />}
      </Notice>
      {isComparing && <ConflictDialog conflict={conflict} close={() => setComparing(false)} />}
    </>
  );
}

function OtherTabNotice({ tab }: { tab: OtherTab }): JSX.Element {
  const workbench = useWorkbench();
  const names = summariseNames(tab.records.map(({ path }) => path));
  const discard = (): void => {
    if (confirm(`Discard the closed tab's text of ${names}? This cannot be undone.`))
      workbench.workspace.otherTabs.discard(tab);
  };
  return (
    <Notice text={`${tab.isOpen ? "Another tab has" : "A closed tab left"} unsaved text in ${names}.`}>
      <button type="button" onClick={() => restoreDrafts(workbench, tab)}>
        {tab.isOpen ? "Copy it here" : "Restore"}
      </button>
      {!tab.isOpen && (
        <button type="button" onClick={discard}>
          Discard
        </button>
      )}
    </Notice>
  );
}

function StorageNotice(): JSX.Element | null {
  const workbench = useWorkbench();
  const { store, project, draftStore, unsaved } = workbench.workspace;
  const outage = store.outage?.value;
  const isAtRisk = draftStore.unstored.value.length > 0 && unsaved.length > 0;
  if (!outage && !isAtRisk) return null;
  const sentences = [
    outage?.kind === "stopped" && "tickchip edit is no longer running. Start it again to save.",
    outage?.kind === "other project" &&
      `This address now serves another folder, ${outage.name}. Run tickchip edit on ${project.name} again to save.`,
    isAtRisk
      ? "This browser's storage is full or disabled, so unsaved text will be lost when this tab closes."
      : unsaved.length > 0 && "Your unsaved text is kept.",
  ];
  return (
    <Notice text={sentences.filter(Boolean).join(" ")}>
      {unsaved.length > 0 && (
        <button type="button" onClick={() => exportUnsaved(workbench)}>
          Export unsaved files
        </button>
      )}
    </Notice>
  );
}

export function FileNotices(): JSX.Element {
  const { conflicts, otherTabs } = useWorkbench().workspace;
  return (
    <div id="notices" aria-live="polite">
      <StorageNotice />
      {conflicts.value.map((conflict) => (
        <ConflictNotice key={conflict.path} conflict={conflict} />
      ))}
      {otherTabs.all.value.map((tab) => (
        <OtherTabNotice key={tab.id} tab={tab} />
      ))}
    </div>
  );
}
