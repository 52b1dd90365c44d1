import { batch, signal } from "@preact/signals";
import type { Fault } from "../../runtime/index";
import { IncludeMap, isSceneName, readerFor } from "../../runtime/tooling";
import type { Workspace } from "../files/workspace";
import type { Applied, Overview, Source } from "../worker/messages";
import { Documents } from "./documents";
import { E2Assistant } from "./e2-assistant";
import type { Link } from "./link";
import { followOutsideChanges } from "./outside-changes";
import { Player } from "./player";

export type Panel = "tune" | "inspect" | "build" | "help";

/** How far "Rewind and compare" goes back from the present, in seconds. */
export const REWIND_SECONDS = 10;

/** A worker that crashes again within this time is left stopped. */
const CRASH_MS = 5000;

/** Ties the files to the running world. */
export class Workbench {
  readonly player: Player;
  readonly documents: Documents;
  readonly e2: E2Assistant;
  /** The scene, the recording, or the script on the bench, that the user has chosen. */
  readonly entry = signal("");
  /** Of the world that is running; a new object each time that it starts. `isNew` is for another entry than before. */
  readonly overview = signal<(Overview & { readonly isNew: boolean }) | undefined>(undefined);
  readonly status = signal({ ok: true, text: "Starting…" });
  /** The entry of the world that is in the worker, or "" if there is none. */
  readonly running = signal("");
  readonly panel = signal<Panel>("tune");
  /** Goes up whenever the world has taken in an edit. */
  readonly revision = signal(0);
  readonly #folder = signal("");
  #crashedAt = -Infinity;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(
    readonly workspace: Workspace,
    readonly link: Link,
  ) {
    this.player = new Player(link);
    this.documents = new Documents(workspace);
    this.e2 = new E2Assistant(workspace);
    this.player.listeners.add(({ log }) => {
      for (const { chip, fault } of log) if (fault) this.#blame(fault, `${chip} has stopped`);
    });
    link.onCrash = (reason) => this.#recover(reason);
    workspace.store.watch(() => followOutsideChanges(this));
  }

  /** The entry's folder; or one above it, for an E2 script on the bench that includes files from there. */
  get folder(): string {
    return this.#folder.value;
  }

  get source(): Source {
    const entry = this.entry.value.slice(this.folder.length);
    const files = Object.entries(this.workspace.filesIn(this.folder));
    return { entry, files: Object.fromEntries(files.filter(([path]) => path === entry || !path.endsWith(".json"))) };
  }

  report(text: string, ok = true): void {
    this.status.value = { ok, text };
  }

  /** Starts from tick 0, with the files as they are in the editor. */
  open(entry = this.entry.value): Promise<void> {
    batch(() => {
      this.entry.value = entry;
      this.#findFolder();
    });
    return this.#send("open", () => "Running. Change a number, and press Ctrl+S to reload it in flight.");
  }

  /** Puts the edits into the running world, and saves them whether or not they work. */
  async apply(): Promise<void> {
    const [, [unsaved]] = await Promise.all([this.update(), this.workspace.save()]);
    if (unsaved) this.report(unsaved, false);
  }

  /** From where the user has scrubbed to; or else from a little while ago. */
  compare(): Promise<void> {
    const { tick, last, first, tickRate } = this.player.clock.value;
    const from = tick < last ? tick : Math.max(first, Math.round(last - REWIND_SECONDS * tickRate));
    return this.#send(from, (_, seconds) => {
      this.player.paused.value = false;
      return `Replaying the same disturbances from ${seconds} s. The earlier run is the ghost.`;
    });
  }

  /** Build shows the scene as its file has it, so the world waits at tick 0. */
  choosePanel(panel: Panel): void {
    if (panel === "build" && this.panel.value !== "build" && isSceneName(this.entry.value)) {
      this.player.paused.value = true;
      this.#send("open", () => "The world waits at its start while you build. Press Play to try it.");
    }
    this.panel.value = panel;
  }

  /** After a change made in Build. `note` says what else the change affected. */
  async rebuild(note = ""): Promise<void> {
    this.player.paused.value = true;
    const [, [unsaved]] = await Promise.all([
      this.#send("open", () => `${note} Saved. Press Play to try it.`.trim()),
      this.workspace.save(this.folder),
    ]);
    if (unsaved) this.report(unsaved, false);
  }

  #findFolder(): void {
    this.#folder.value = new IncludeMap(readerFor(this.workspace.filesIn(""))).benchRoot(this.entry.value);
  }

  /** Puts the edits into the running world without saving them. `cause` opens the status message. */
  update(cause = ""): Promise<void> {
    return this.#send("apply", ({ reloads, note }, seconds) => {
      const reloaded = reloads.length ? `Reloaded ${reloads.map(({ chip }) => chip).join(", ")} at ${seconds} s.` : "";
      return cause + (`${reloaded} ${note ?? ""}`.trim() || "The world is up to date.");
    });
  }

  /** One at a time. A number is the tick to compare from. */
  #send(
    how: "open" | "apply" | number,
    describe: (result: Exclude<Applied, { problems: unknown }>, seconds: string) => string,
  ): Promise<void> {
    const work = async (): Promise<void> => {
      this.#findFolder();
      const { source, folder } = this;
      const entry = this.entry.value;
      if (!Object.hasOwn(source.files, source.entry)) return this.report(`${entry} is no longer there.`, false);
      const fresh = how === "open" || entry !== this.running.value;
      const result = await this.link.ask(async (service) =>
        fresh ? service.open(source) : how === "apply" ? service.apply(source) : service.compare(source, how),
      );
      if (!result) return;
      batch(() => {
        if ("problems" in result) return this.#refuse(entry, result.problems);
        this.#take(entry, folder, result);
        this.report(describe(result, (result.tick / this.player.clock.value.tickRate).toFixed(2)));
        for (const { chip, fault } of result.reloads) if (fault) this.#keepOld(chip, fault, result.tick);
      });
    };
    const done = this.#queue.then(work);
    this.#queue = done;
    return done;
  }

  #take(entry: string, folder: string, { overview, scripts }: Exclude<Applied, { problems: unknown }>): void {
    const { player, documents } = this;
    const isNew = entry !== this.running.value;
    this.running.value = entry;
    this.revision.value++;
    documents.marks.value = [];
    if (!overview) return;
    this.overview.value = { ...overview, isNew };
    player.log.value = [];
    if (!isNew) return;
    documents.reset([...scripts.map((path) => folder + path), ...(entry.endsWith(".recording.json") ? [] : [entry])]);
    player.plotted.value = overview.main.slice(0, 1);
    player.selected.value = this.panel.value === "build" ? undefined : overview.subject;
    player.paused.value = this.panel.value === "build";
  }

  #refuse(entry: string, problems: Extract<Applied, { problems: unknown }>["problems"]): void {
    const [{ file, line = 1, column = 1, message }] = problems;
    this.documents.marks.value = problems.map(({ line = 1, message }) => ({ path: entry, line, message }));
    this.documents.show(entry, line);
    this.report(`${file}:${line}:${column}: ${message}`, false);
  }

  #keepOld(chip: string, fault: Fault, tick: number): void {
    this.player.write({ tick, chip, level: "fault", text: `Not reloaded: ${fault.message}`, fault });
    this.#blame(fault, `${chip} keeps its old code`);
    this.documents.show(this.folder + fault.file, fault.line);
  }

  #blame({ file, line, message }: Fault, consequence: string): void {
    const { marks } = this.documents;
    marks.value = [...marks.value.slice(-20), { path: this.folder + file, line, message }];
    this.report(`${consequence}. ${file}:${line}: ${message}`, false);
  }

  #recover(reason: string): void {
    const isRepeat = performance.now() - this.#crashedAt < CRASH_MS;
    this.#crashedAt = performance.now();
    if (isRepeat)
      this.report(
        `The simulation has crashed again: ${reason}. Your code is safe; press Restart to try once more.`,
        false,
      );
    else this.#send("open", () => `The simulation crashed (${reason}), and has started again with your code.`);
  }
}
