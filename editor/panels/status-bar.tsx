import type { JSX } from "preact";
import type { StatusAction } from "../status/status";
import { useWorkbench } from "../workbench/context";
import type { Workbench } from "../workbench/workbench";

const ACTIONS: Record<StatusAction, [label: string, run: (workbench: Workbench) => unknown]> = {
  runAnyway: ["Run anyway", (workbench) => workbench.runAnyway()],
  defaultScene: ["Run it in the default scene", (workbench) => workbench.open(workbench.documents.shown.value?.path)],
  continueRecording: ["Edit and continue", (workbench) => workbench.continueRecording()],
  rewind: ["Back to the start", (workbench) => workbench.open()],
};

export function StatusBar(): JSX.Element {
  const workbench = useWorkbench();
  const { status, workspace } = workbench;
  const { ok, text, action } = status.value;
  const unsaved = workspace.unsaved.length;
  const place = workspace.store.kind === "folder" ? `the folder ${workspace.project.name}` : "this browser";
  return (
    <footer>
      <output id="status" class={ok ? "ok" : "error"} title={text}>
        {text}
      </output>
      {action && (
        <button type="button" onClick={() => ACTIONS[action][1](workbench)}>
          {ACTIONS[action][0]}
        </button>
      )}
      <span>{unsaved ? `${unsaved} unsaved` : `Saved in ${place}`}</span>
    </footer>
  );
}
