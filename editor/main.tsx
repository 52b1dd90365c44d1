import { effect } from "@preact/signals";
import { render } from "preact";
import { browserStore } from "./files/browser-store";
import { folderStore } from "./files/folder-store";
import { BENCH_SCRIPT } from "./files/starters";
import { Workspace } from "./files/workspace";
import { importFiles, openLink } from "./state/exchange";
import { Link, startWorker } from "./state/link";
import { remembered, theme } from "./state/preferences";
import { Workbench } from "./state/workbench";
import { App } from "./ui/app";
import { createTools, ToolsContext } from "./ui/tools";

const root = document.getElementById("app") as HTMLElement;

async function openFirst(bench: Workbench): Promise<void> {
  const { workspace } = bench;
  const { id, first, unreadable } = workspace.project;
  const last = remembered(`entry.${id}`, "");
  const [skipped] = Object.entries(unreadable).map(([path, reason]) => `${path} was left out: ${reason}.`);
  let trouble = skipped;
  const linked = await openLink(bench).catch((error) => {
    trouble = error.message;
  });
  if (!linked) {
    if (workspace.runnable.length === 0 && !workspace.isTaken("chip.ts")) workspace.edit("chip.ts", BENCH_SCRIPT);
    const wanted = workspace.store.kind === "folder" ? [first, last.value] : [last.value, first];
    const entry = wanted.find((path) => workspace.runnable.includes(path ?? "")) ?? workspace.runnable[0];
    if (entry !== undefined) await bench.open(entry);
  }
  if (trouble) bench.report(trouble, false);
  effect(() => {
    last.value = bench.entry.value;
  });
}

/** Files that are dropped anywhere on the page are imported. */
function takeDrops(bench: Workbench): void {
  const onDrag = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "drop") importFiles(bench, [...event.dataTransfer.files]);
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
  const workspace = await Workspace.open(onDisk ? folderStore : browserStore);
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
    (event) => workspace.fragile && workspace.unsaved.length > 0 && event.preventDefault(),
  );
  addEventListener("hashchange", () => openLink(bench).catch((error) => bench.report(error.message, false)));
  takeDrops(bench);
  await openFirst(bench);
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
