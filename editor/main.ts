import { wrap } from "comlink";
import { isSceneName } from "../runtime/tooling";
import { App, report } from "./app";
import { byId, element } from "./dom";
import { watchKeys } from "./keys";
import type { SimulationService } from "./messages";
import { fetchProject } from "./server";
import { Workspace } from "./workspace";
import { WorldView } from "./world-view";

function createView(): WorldView | undefined {
  try {
    return new WorldView(byId("view"));
  } catch {
    byId("view").append(
      element("p", {}, "This browser has no WebGL, so there is no 3D view. The simulation still runs."),
    );
    return undefined;
  }
}

function connectControls(app: App, workspace: Workspace, first: string): void {
  const picker = byId<HTMLSelectElement>("scene");
  picker.append(
    ...workspace.runnable.map((path) =>
      element("option", { value: path }, isSceneName(path) ? path : `${path} (bench)`),
    ),
  );
  picker.value = first;
  picker.onchange = () => app.open(picker.value);
  byId("apply").onclick = () => app.apply();
  byId("restart").onclick = () => app.open();
  byId("pause").onclick = () => app.togglePause();
  const onKey = (event: KeyboardEvent): void => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey || !["s", "enter"].includes(event.key.toLowerCase())) return;
    event.preventDefault();
    event.stopPropagation();
    app.apply();
  };
  addEventListener("keydown", onKey, { capture: true });
  addEventListener("beforeunload", (event) => workspace.unsaved.length > 0 && event.preventDefault());
}

async function start(): Promise<void> {
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  worker.onerror = ({ message }) => report("error", `The simulation has stopped: ${message}`);
  const workspace = new Workspace(await fetchProject());
  const { name, writable, first: wanted = "", unreadable } = workspace.project;
  document.title = `${name} · Tickchip`;
  byId("project").textContent = writable ? name : `${name} (edits are not saved)`;

  const service = wrap<SimulationService>(worker);
  const app = new App(workspace, service, createView());
  watchKeys(byId("view"), (keys) => service.press(keys));
  const first = workspace.runnable.includes(wanted) ? wanted : workspace.runnable[0];
  const [skipped] = Object.entries(unreadable).map(([path, reason]) => `${path} was left out: ${reason}.`);
  if (first === undefined) throw new Error(skipped ?? "There is no scene or script in this folder.");
  connectControls(app, workspace, first);
  await app.open(first);
  if (skipped) report("error", skipped);
  const loadCode = async (): Promise<void> => {
    const { CodePane } = await import("./code-pane");
    app.attach(new CodePane(byId("code"), workspace, () => app.drawTabs()));
  };
  await Promise.all([app.animate(), loadCode()]);
}

start().catch((error) => report("error", error.message));
