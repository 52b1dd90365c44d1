import type { JSX } from "preact";
import type { Remedy } from "../status/status";
import { useWorkbench } from "../workbench/context";
import type { Workbench } from "../workbench/workbench";

const REMEDIES: Record<Remedy, [label: string, run: (workbench: Workbench) => unknown]> = {
  insist: ["Run anyway", (workbench) => workbench.insist()],
  defaultScene: ["Run it on the bench", (workbench) => workbench.open(workbench.documents.shown.value?.path)],
  goLive: ["Edit and fly", (workbench) => workbench.goLive()],
  rewind: ["Back to the start", (workbench) => workbench.open()],
};

export function StatusBar(): JSX.Element {
  const workbench = useWorkbench();
  const { status, workspace } = workbench;
  const { ok, text, remedy } = status.value;
  const unsaved = workspace.unsaved.length;
  const place = workspace.store.kind === "folder" ? `the folder ${workspace.project.name}` : "this browser";
  return (
    <footer>
      <output id="status" class={ok ? "ok" : "error"} title={text}>
        {text}
      </output>
      {remedy && (
        <button type="button" onClick={() => REMEDIES[remedy][1](workbench)}>
          {REMEDIES[remedy][0]}
        </button>
      )}
      <span>{unsaved ? `${unsaved} unsaved` : `Saved in ${place}`}</span>
    </footer>
  );
}
