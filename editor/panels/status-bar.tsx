import type { JSX } from "preact";
import { useTools } from "../app/tools";
import type { Remedy } from "../status/status";
import type { Workbench } from "../workbench/workbench";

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
