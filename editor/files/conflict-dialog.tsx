import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Dialog, type DialogContentProps } from "../widgets/widgets";
import { useWorkbench } from "../workbench/context";
import type { Conflict } from "../workspace/workspace";
import { resolveConflict } from "./file-actions";

export const describeConflict = ({ path, theirs }: Conflict): string =>
  `${path} was ${theirs === null ? "removed" : "changed"} elsewhere`;

export function ConflictChoices({ conflict }: { conflict: Conflict }): JSX.Element {
  const workbench = useWorkbench();
  return (
    <>
      <button type="button" onClick={() => resolveConflict(workbench, conflict, "theirs")}>
        Take theirs
      </button>
      <button type="button" onClick={() => resolveConflict(workbench, conflict, "mine")}>
        Keep mine
      </button>
    </>
  );
}

export function ConflictDialog({ conflict, close }: DialogContentProps & { conflict: Conflict }): JSX.Element {
  const { workspace } = useWorkbench();
  const container = useRef<HTMLDivElement>(null);
  const [theirs, mine] = [conflict.theirs ?? "", workspace.text(conflict.path) ?? ""];
  useEffect(() => {
    const shown = import("../code/code-pane").then(
      ({ showDiff }) => container.current && showDiff(container.current, theirs, mine),
    );
    return () => void shown.then((remove) => remove?.());
  }, [theirs, mine]);
  return (
    <Dialog title={describeConflict(conflict)} onClose={close}>
      <p>Whichever version you choose, the other is saved beside it as a copy.</p>
      <div class="halves">
        <b>Theirs{conflict.theirs === null && " (removed)"}</b>
        <b>Mine, unsaved</b>
      </div>
      <div id="diff" ref={container} />
      <div class="halves">
        <ConflictChoices conflict={conflict} />
      </div>
    </Dialog>
  );
}
