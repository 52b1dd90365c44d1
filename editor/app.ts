import type { Remote } from "comlink";
import type { Fault } from "../runtime/index";
import { isSceneName } from "../runtime/tooling";
import type { CodePane, Mark } from "./code-pane";
import { byId, element } from "./dom";
import { LogPane } from "./log-pane";
import type { SimulationService } from "./messages";
import { SignalPane } from "./signal-pane";
import { folderOf, type Workspace } from "./workspace";
import type { WorldView } from "./world-view";

/** Ties the panes to the simulation's worker. The world runs before the code pane, which is large, has loaded. */
export class App {
  readonly #log = new LogPane(byId("log"), (fault) => this.#show(this.#folder + fault.file, fault.line));
  readonly #signals = new SignalPane(byId("signals"));
  #code: CodePane | undefined;
  /** The scene, or the script on the bench, that the user has chosen. */
  #entry = "";
  /** The entry and its text as the worker has them. They lag behind if the chosen scene does not load. */
  #running: { entry: string; text: string | undefined } | undefined;
  #tabs: string[] = [];
  #shown = "";
  #marks: Mark[] = [];
  #paused = false;
  #time = 0;

  constructor(
    private readonly workspace: Workspace,
    private readonly service: Remote<SimulationService>,
    private readonly view: WorldView | undefined,
  ) {}

  get #folder(): string {
    return folderOf(this.#entry);
  }

  attach(code: CodePane): void {
    this.#code = code;
    this.#refreshCode();
    code.focus();
  }

  /** Starts a scene, or a script on the bench, from tick 0. */
  async open(entry = this.#entry): Promise<void> {
    const changed = entry !== this.#entry;
    this.#entry = entry;
    const folder = this.#folder;
    const text = isSceneName(entry) ? this.workspace.text(entry) : undefined;
    const result = await this.service.open(entry.slice(folder.length), text, this.workspace.scriptsIn(folder));
    if ("problems" in result) {
      const [{ file, line = 1, column = 1, message }] = result.problems;
      this.#marks = result.problems.map(({ line = 1, message }) => ({ path: entry, line, message }));
      this.#tabs = [...(changed ? [] : this.#tabs.filter((path) => path !== entry)), entry];
      this.#show(entry, line);
      report("error", `${file}:${line}:${column}: ${message}`);
      return;
    }
    this.#running = { entry, text };
    this.#marks = [];
    this.#log.clear();
    this.view?.begin(result.overview);
    this.#useFiles(result.overview.files, changed);
    report("ok", "Running. Edit the script, then press Ctrl+S to reload it in flight.");
  }

  /** Puts the edits into the running world, and saves them whether or not they work. */
  async apply(): Promise<void> {
    const saving = this.workspace.project.writable ? this.workspace.saveAll(confirmOverwrite) : [];
    const text = isSceneName(this.#entry) ? this.workspace.text(this.#entry) : undefined;
    if (this.#running?.entry === this.#entry && this.#running.text === text) await this.#reload();
    else await this.open();
    const [unsaved] = await saving;
    if (unsaved) report("error", unsaved);
    this.drawTabs();
  }

  togglePause(): void {
    this.#paused = !this.#paused;
    byId("pause").textContent = this.#paused ? "Resume" : "Pause";
  }

  /** Asks for one frame at a time, so that a slow worker cannot build up a queue. */
  async animate(): Promise<never> {
    for (let last = performance.now(); ; ) {
      await new Promise(requestAnimationFrame);
      const now = performance.now();
      const frame = await this.service.advance(this.#paused ? 0 : (now - last) / 1000);
      last = now;
      if (!frame) continue;
      this.#time = frame.time;
      this.view?.draw(frame);
      this.#signals.show(frame.signals);
      this.#log.add(frame.log);
      byId("clock").textContent = `${frame.time.toFixed(2)} s · tick ${frame.ticks}`;
      for (const { chip, fault } of frame.log) if (fault) this.#blame(fault, `${chip} has stopped`);
    }
  }

  drawTabs(): void {
    const tab = (path: string): HTMLElement => {
      const className = this.workspace.isUnsaved(path) ? "unsaved" : "";
      const properties = { role: "tab", ariaSelected: String(path === this.#shown), className };
      return element("button", { ...properties, onclick: () => this.#show(path) }, path.slice(this.#folder.length));
    };
    byId("tabs").replaceChildren(...this.#tabs.map(tab));
  }

  async #reload(): Promise<void> {
    const { outcomes, files } = await this.service.reload(this.workspace.scriptsIn(this.#folder));
    this.#marks = [];
    this.#useFiles(files, false);
    const chips = outcomes.map(({ chip }) => chip).join(", ");
    report("ok", chips ? `Reloaded ${chips} at ${this.#time.toFixed(2)} s.` : "The running code is up to date.");
    for (const { chip, fault } of outcomes) {
      if (!fault) continue;
      this.#log.add([{ time: this.#time, chip, level: "fault", text: `Not reloaded: ${fault.message}`, fault }]);
      this.#blame(fault, `${chip} keeps its old code`);
      this.#show(this.#folder + fault.file, fault.line);
    }
  }

  #blame({ file, line, message }: Fault, consequence: string): void {
    const path = this.#folder + file;
    if (this.workspace.text(path) !== undefined) this.#marks.push({ path, line, message });
    this.#code?.mark(this.#marks);
    report("error", `${consequence}. ${file}:${line}: ${message}`);
  }

  #useFiles(files: string[], fromStart: boolean): void {
    const paths = files.map((file) => this.#folder + file);
    this.#tabs = [...new Set([...paths, this.#entry, ...(fromStart ? [] : this.#tabs)])];
    if (fromStart) this.#shown = this.#tabs[0];
    this.#refreshCode();
  }

  #show(path: string, line?: number): void {
    if (this.workspace.text(path) === undefined) return;
    if (!this.#tabs.includes(path)) this.#tabs.push(path);
    this.#shown = path;
    this.#refreshCode(line);
  }

  #refreshCode(line?: number): void {
    this.drawTabs();
    if (!this.#shown) return;
    this.#code?.load(Object.keys(this.workspace.scriptsIn(this.#folder)).map((file) => this.#folder + file));
    this.#code?.show(this.#shown, line);
    this.#code?.mark(this.#marks);
  }
}

export function report(kind: "ok" | "error", text: string): void {
  Object.assign(byId("status"), { className: kind, textContent: text, title: text });
}

const confirmOverwrite = (path: string): boolean =>
  confirm(
    `${path} has changed on disk since it was opened.\n\nReplace it with your version? Cancel keeps both as they are.`,
  );
