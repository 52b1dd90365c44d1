import { effect } from "@preact/signals";
import { render } from "preact";
import { browserStore } from "./files/browser-store";
import { droppedFiles } from "./files/dropped";
import { FolderStore } from "./files/folder-store";
import { Workspace } from "./files/workspace";
import { importFiles, openLink } from "./state/exchange";
import { openFirstEntry } from "./state/first-entry";
import { Link, startWorker } from "./state/link";
import { watchOutsideChanges } from "./state/outside-changes";
import { theme } from "./state/preferences";
import { Workbench } from "./state/workbench";
import { App } from "./ui/app";
import { createTools, ToolsContext } from "./ui/tools";

const root = document.getElementById("app") as HTMLElement;

/** Files and folders that are dropped anywhere on the page are imported. */
function takeDrops(bench: Workbench): void {
  const onDrag = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "drop") importFiles(bench, droppedFiles(event.dataTransfer));
  };
  for (const type of ["dragover", "drop"] as const) addEventListener(type, onDrag, { capture: true });
}

async function start(): Promise<void> {
  effect(() => {
    document.documentElement.dataset.theme = theme.value;
  });
  // The worker loads while the files do.
  const link = new Link(startWorker);
  const onDisk = document.querySelector<HTMLMetaElement>('meta[name="tickchip-store"]')?.content === "folder";
  const workspace = await Workspace.open(onDisk ? new FolderStore() : browserStore);
  const bench = new Workbench(workspace, link);
  root.replaceChildren();
  render(
    <ToolsContext value={createTools(bench)}>
      <App />
    </ToolsContext>,
    root,
  );
  addEventListener(
    "beforeunload",
    (event) => workspace.draftStore.unstored.value.length > 0 && workspace.unsaved.length > 0 && event.preventDefault(),
  );
  addEventListener("hashchange", () => openLink(bench).catch((error) => bench.report(error.message, false)));
  takeDrops(bench);
  await openFirstEntry(bench);
  watchOutsideChanges(bench);
  await bench.player.run();
}

start().catch((error) => {
  root.replaceChildren(
    Object.assign(document.createElement("p"), {
      className: "empty error",
      textContent: `Tickchip cannot go on. ${error.message}`,
    }),
  );
});
