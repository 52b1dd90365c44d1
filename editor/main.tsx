import { effect } from "@preact/signals";
import { render } from "preact";
import { App } from "./app/app";
import { Builder } from "./build/builder";
import { BuildContext } from "./build/context";
import { typeErrorsIn } from "./code/lazy-type-errors";
import { watchExternalChanges } from "./files/external-changes";
import { openFirstEntry } from "./files/first-entry";
import { importFiles, openShareLink } from "./files/transfer-actions";
import { browserStore } from "./storage/browser-store";
import { FolderStore } from "./storage/folder-store";
import { theme } from "./storage/preferences";
import { droppedFiles } from "./transfer/dropped-files";
import { TunerContext } from "./tuning/context";
import { Tuner } from "./tuning/tuner";
import { WorkbenchContext } from "./workbench/context";
import { Workbench } from "./workbench/workbench";
import { WorkerClient } from "./worker/client";
import { startWorker } from "./worker/start";
import { Workspace } from "./workspace/workspace";

const root = document.getElementById("app") as HTMLElement;

/** Files and folders that are dropped anywhere on the page are imported. */
function importDroppedFiles(workbench: Workbench): void {
  const onDrag = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "drop") importFiles(workbench, droppedFiles(event.dataTransfer));
  };
  for (const type of ["dragover", "drop"] as const) addEventListener(type, onDrag, { capture: true });
}

async function start(): Promise<void> {
  effect(() => {
    document.documentElement.dataset.theme = theme.value;
  });
  // The worker loads while the files do.
  const worker = new WorkerClient(startWorker);
  const onDisk = document.querySelector<HTMLMetaElement>('meta[name="tickchip-store"]')?.content === "folder";
  const workspace = await Workspace.open(onDisk ? new FolderStore() : browserStore);
  const workbench = new Workbench(workspace, worker, typeErrorsIn);
  effect(() => {
    document.title = `${workbench.entry.value || workspace.project.name} · Tickchip`;
  });
  root.replaceChildren();
  render(
    <WorkbenchContext value={workbench}>
      <BuildContext value={{ workbench, builder: new Builder(workbench) }}>
        <TunerContext value={new Tuner(workbench)}>
          <App />
        </TunerContext>
      </BuildContext>
    </WorkbenchContext>,
    root,
  );
  addEventListener(
    "beforeunload",
    (event) => workspace.draftStore.unstored.value.length > 0 && workspace.unsaved.length > 0 && event.preventDefault(),
  );
  addEventListener("hashchange", () =>
    openShareLink(workbench).catch((error) => workbench.report(error.message, false)),
  );
  importDroppedFiles(workbench);
  await openFirstEntry(workbench);
  watchExternalChanges(workbench);
  await workbench.playback.run();
}

start().catch((error) => {
  root.replaceChildren(
    Object.assign(document.createElement("p"), {
      className: "empty error",
      textContent: `Tickchip cannot continue. ${error.message}`,
    }),
  );
});
