import type { JSX } from "preact";
import type { Remedy } from "../state/status";
import type { Workbench } from "../state/workbench";
import { useTools } from "./tools";

const REMEDIES: Record<Remedy, [label: string, run: (bench: Workbench) => unknown]> = {
  insist: ["Run anyway", (bench) => bench.insist()],
  bench: ["Run it on the bench", (bench) => bench.open(bench.documents.shown.value?.path)],
  goLive: ["Edit and fly", (bench) => bench.goLive()],
  rewind: ["Back to the start", (bench) => bench.open()],
};

export function StatusBar(): JSX.Element {
  const { bench } = useTools();
  const { status, workspace } = bench;
  const { ok, text, remedy } = status.value;
  const unsaved = workspace.unsaved.length;
  const place = workspace.store.kind === "folder" ? `the folder ${workspace.project.name}` : "this browser";
  return (
    <footer>
      <output id="status" class={ok ? "ok" : "error"} title={text}>
        {text}
      </output>
      {remedy && (
        <button type="button" onClick={() => REMEDIES[remedy][1](bench)}>
          {REMEDIES[remedy][0]}
        </button>
      )}
      <span>{unsaved ? `${unsaved} unsaved` : `Saved in ${place}`}</span>
    </footer>
  );
}
