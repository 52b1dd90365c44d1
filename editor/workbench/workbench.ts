import { batch, computed, effect, signal } from "@preact/signals";
import { IncludeGraph } from "../../runtime/languages/e2/index";
import { createFileReader, isRecordingName, isSceneName } from "../../runtime/text/index";
import { E2Assistant } from "../e2-assist/assistant";
import type { Files } from "../project/project";
import { type Checkers, CodeGate, type Objection, type Verdict } from "../status/code-gate";
import { filesOf, type World } from "../status/running-world";
import type { Refusal, Status } from "../status/status";
import type { WorkerClient } from "../worker/client";
import type { Applied, Overview, Source } from "../worker/messages";
import type { Workspace } from "../workspace/workspace";
import { Documents } from "./documents";
import { Playback } from "./playback";
import { liveEntryOf, unpack } from "./recorded-project";
import { StatusLine } from "./status-line";

export type Panel = "tune" | "inspect" | "build" | "help";

type Accepted = Exclude<Applied, { problems: unknown }>;

/** A request to put the editor's files into the world. */
interface Request {
  readonly how: "open" | "park" | "apply" | "compare";
  /** Opens the message about the outcome. */
  readonly preface?: string;
  /** Whether the code pane may jump to an error. It must not while the user may be typing. */
  readonly reveals?: boolean;
  /** Whether underlined code may replace running code. */
  readonly insists?: boolean;
}

/** A worker that crashes again within this time is left stopped. */
const CRASH_MS = 5000;

const UNOPPOSED: Verdict = { objections: [], held: {} };

/** Ties the files to the running world. */
export class Workbench {
  readonly playback: Playback;
  readonly documents: Documents;
  readonly e2: E2Assistant;
  /** The scene, the recording, or the script on the bench, that the user has chosen. */
  readonly entry = signal("");
  /** What the worker runs at the tick that is shown. After a crash, it is what the worker last ran. */
  readonly world = signal<World | undefined>(undefined);
  /** Why the worker is gone, until a world runs again. */
  readonly crash = signal<string | undefined>(undefined);
  /** The entry of the world that is in the worker, or "" if there is none. */
  readonly running = computed(() => (this.crash.value ? "" : (this.world.value?.entry ?? "")));
  /** Of the world that is running; a new object each time that it starts. `isNew` is for another entry than before. */
  readonly overview = signal<(Overview & { readonly isNew: boolean }) | undefined>(undefined);
  readonly panel = signal<Panel>("tune");
  /** The page's part of a run that Build has set aside. */
  readonly parked = signal<{ readonly log: Playback["log"]["value"]; readonly paused: boolean } | undefined>(undefined);
  /** Goes up whenever the world has taken in an edit. */
  readonly revision = signal(0);
  /** The JSON Schema of a scene. It is requested once the first entry has started or failed to. */
  readonly sceneSchema = signal<object | undefined>(undefined);
  readonly #folder = signal("");
  readonly #statusLine: StatusLine;
  readonly #gate: CodeGate;
  /** The folder's files at the moment when the world last started. */
  #filesAtStart: Files | undefined;
  #crashedAt = -Infinity;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(
    readonly workspace: Workspace,
    readonly worker: WorkerClient,
    typeErrorsIn: Checkers["typeErrors"],
  ) {
    this.playback = new Playback(worker);
    this.documents = new Documents(workspace);
    this.e2 = new E2Assistant(workspace);
    this.#statusLine = new StatusLine(this);
    this.#gate = new CodeGate({
      read: (path) => workspace.text(path),
      compile: (...script) => worker.call((service) => service.compile(...script)),
      typeErrors: (paths) => this.#statusLine.whileChecking(typeErrorsIn(paths)),
    });
    this.playback.listeners.add(({ loaded }) => {
      if (loaded && this.world.value) this.world.value = { ...this.world.value, ...loaded };
    });
    effect(() => {
      this.documents.marks.value = this.#statusLine.marks.value;
    });
    effect(() => {
      if (this.sceneSchema.value || (!this.world.value && this.status.value.ok)) return;
      worker
        .call((service) => service.sceneSchema())
        .then((schema) => {
          this.sceneSchema.value ??= schema;
        });
    });
    worker.onCrash = (reason) => this.#recover(reason);
  }

  /** The entry's folder; or one above it, for an E2 script on the bench that includes files from there. */
  get folder(): string {
    return this.#folder.value;
  }

  get source(): Source {
    return this.#sourceIn(this.folder);
  }

  get status(): { readonly value: Status } {
    return this.#statusLine.status;
  }

  /** Shows a message in the status until the next edit or reload. A message that is `ok` also goes at a pause or play. */
  report(text: string, ok = true): void {
    this.#statusLine.report(text, ok);
  }

  /** Starts from tick 0, with the files as they are in the editor. */
  open(entry = this.entry.value): Promise<void> {
    this.#choose(entry);
    return this.#send({ how: "open", reveals: true });
  }

  /** A recording is played again, unless its files have been edited since it started. */
  restart(): Promise<void> {
    if (this.#statusLine.files.value !== this.#filesAtStart) this.#leaveRecording();
    return this.open();
  }

  /** Puts the edits into the running world, and saves them whether or not they work. */
  async apply(): Promise<void> {
    this.#leaveRecording();
    const [, [unsaved]] = await Promise.all([this.#send({ how: "apply", reveals: true }), this.workspace.save()]);
    if (unsaved) this.report(unsaved, false);
  }

  /** Puts the edits into the running world without saving them. `cause` opens the status message. */
  update(cause = ""): Promise<void> {
    return this.#send({ how: "apply", preface: cause });
  }

  /** Repeats the request that underlined code has held up, and lets that code through. */
  async insist(): Promise<void> {
    await this.#statusLine.refusal.value?.insist?.();
  }

  /** Makes one change to the files that the world runs. Other edits in the editor stay out of the world. */
  amend(change: (files: Files) => Files): Promise<void> {
    return this.#inTurn(async () => {
      const world = this.world.value;
      if (!world || this.running.value !== this.entry.value) return;
      const { entry, files } = this.#sourceIn(world.folder);
      const source = { entry, files: change({ ...files, ...filesOf(world) }) };
      const result = await this.worker.call(async (service) => service.apply(source));
      if (result && !("problems" in result)) this.#take(world.entry, world.folder, result);
    });
  }

  /** From where the user has scrubbed to; or else from a little while ago. */
  compare(): Promise<void> {
    this.#leaveRecording();
    return this.#send({ how: "compare", reveals: true });
  }

  /** Goes on from a recording with the project's own files. A recording that has none is unpacked into a new folder. */
  async goLive(): Promise<void> {
    const world = this.world.value;
    if (!world || !isRecordingName(this.entry.value)) return;
    if (this.#leaveRecording()) return this.#send({ how: "apply", reveals: true });
    await this.open(unpack(world, this.workspace));
    this.report(`The recording's files are in ${this.folder}, unsaved.`);
  }

  /** Build shows the scene as its file has it, in a world that waits at tick 0. The run is set aside meanwhile. */
  choosePanel(panel: Panel): void {
    const { paused, log, clock } = this.playback;
    const [wasBuilding, isBuilding] = [this.panel.value === "build", panel === "build"];
    this.panel.value = panel;
    if (wasBuilding && !isBuilding) this.#resume();
    if (wasBuilding || !isBuilding || !isSceneName(this.entry.value)) return;
    const hasRun = clock.value.last > 0 && this.running.value === this.entry.value;
    this.parked.value = hasRun ? { log: log.value, paused: paused.value } : undefined;
    paused.value = true;
    this.#send({ how: hasRun ? "park" : "open" });
  }

  /** After a change made in Build. `note` says what else the change affected. */
  async rebuild(note = ""): Promise<void> {
    const { workspace, folder, entry } = this;
    this.playback.paused.value = true;
    // Another scene's draft may not load.
    const paths = workspace.unsaved.filter(
      (path) => path.startsWith(folder) && (path === entry.value || !isSceneName(path)),
    );
    const saves = paths.map((path) => workspace.save(path));
    await this.#send({ how: "open" });
    const [unsaved] = (await Promise.all(saves)).flat();
    this.report(`${note} ${unsaved ?? "Saved."}`.trim(), !unsaved);
  }

  #choose(entry: string): void {
    batch(() => {
      this.entry.value = entry;
      this.#folder.value = new IncludeGraph(createFileReader(this.workspace.filesIn(""))).standaloneRoot(entry);
    });
  }

  #sourceIn(folder: string): Source {
    const entry = this.entry.value.slice(folder.length);
    const files = Object.entries(this.workspace.filesIn(folder));
    return { entry, files: Object.fromEntries(files.filter(([path]) => path === entry || !path.endsWith(".json"))) };
  }

  #leaveRecording(): boolean {
    const world = this.world.value;
    const entry = world?.entry === this.entry.value ? liveEntryOf(world, this.workspace) : undefined;
    if (entry) this.#choose(entry);
    return entry !== undefined;
  }

  #inTurn(work: () => Promise<void>): Promise<void> {
    const done = this.#queue.then(work);
    this.#queue = done.catch(() => {});
    return done;
  }

  #send(request: Request): Promise<void> {
    this.#statusLine.report("");
    return this.#inTurn(() => this.#carryOut(request));
  }

  /** Every request goes through the gate here, so no path lets underlined code replace running code. */
  async #carryOut(request: Request): Promise<void> {
    const { how, preface = "" } = request;
    this.#choose(this.entry.value);
    const [entry, world, files] = [this.entry.value, this.world.value, this.#statusLine.files.value];
    if (this.workspace.text(entry) === undefined) return this.report(preface.trim());
    const continues = world !== undefined && (world.entry === entry || liveEntryOf(world, this.workspace) === entry);
    const isGuarded = continues && !isRecordingName(entry);
    const verdict = isGuarded ? await this.#gate.judge(world, this.source, this.folder) : UNOPPOSED;
    // The verdict may be about text that was typed meanwhile.
    if (files !== this.#statusLine.files.value || entry !== this.entry.value)
      return this.#carryOut({ ...request, insists: false });
    if (request.insists) this.#gate.accept(verdict.objections);
    const { objections, held } = request.insists ? UNOPPOSED : verdict;
    const insist = objections.length ? () => this.#send({ ...request, preface: "", insists: true }) : undefined;
    // A comparison with the old code would only replace the ghost.
    if (how === "compare" && insist) return this.#refuse(request, files, { problems: [], objections, insist });

    const folder = insist && world?.entry === entry ? world.folder : this.folder;
    const own = this.#sourceIn(folder);
    const source = { ...own, files: { ...own.files, ...held } };
    const result = await this.worker.call(async (service) => service[continues ? how : "open"](source));
    if (!result) return;
    batch(() => {
      if ("problems" in result) return this.#refuse(request, files, { problems: result.problems, objections: [] });
      if (result.overview) this.#filesAtStart = files;
      if (result.overview && how !== "park") this.parked.value = undefined;
      this.#take(entry, folder, result, !continues);
      if (how === "compare") this.playback.paused.value = false;
      const failed = result.reloads.flatMap(({ chip, fault }): Objection[] =>
        fault ? [{ chip, fault, path: folder + fault.file, line: fault.line, message: fault.message }] : [],
      );
      this.#refuse(request, files, { problems: [], objections: [...objections, ...failed], insist });
      const text = `${preface.trim()} ${how === "apply" ? this.#describe(result) : ""}`.trim();
      if (text) this.report(text);
    });
  }

  #describe({ reloads, note = "", tick }: Accepted): string {
    const chips = reloads.flatMap(({ chip, fault }) => (fault ? [] : chip));
    const seconds = (tick / this.playback.clock.value.tickRate).toFixed(2);
    return `${chips.length ? `Reloaded ${chips.join(", ")} at ${seconds} s.` : ""} ${note}`.trim();
  }

  #take(entry: string, folder: string, { overview, loaded }: Accepted, isNew = false): void {
    const { playback, documents } = this;
    this.world.value = { ...loaded, entry, folder };
    this.crash.value = undefined;
    this.revision.value++;
    if (!overview) return;
    this.overview.value = { ...overview, isNew };
    playback.log.value = [];
    if (!isNew) return;
    const scripts = loaded.chips.flatMap(({ sources }) => Object.keys(sources));
    documents.reset([...scripts.map((path) => folder + path), ...(isRecordingName(entry) ? [] : [entry])]);
    playback.plotted.value = overview.main.slice(0, 1);
    playback.selected.value = this.panel.value === "build" ? undefined : overview.subject;
    playback.paused.value = this.panel.value === "build";
  }

  /** Records what the world has refused of these files, which may be nothing. */
  #refuse({ reveals }: Request, files: Files, refusal: Refusal): void {
    const { playback, documents } = this;
    const { problems, objections } = refusal;
    this.#statusLine.refuse(files, refusal);
    for (const { chip, fault } of objections)
      if (fault)
        playback.write({
          tick: playback.clock.value.tick,
          chip,
          level: "fault",
          text: `Not reloaded: ${fault.message}`,
          fault,
        });
    if (!reveals) return;
    if (problems.length) documents.show(this.entry.value, problems[0].line ?? 1);
    else if (objections.length) documents.show(objections[0].path, objections[0].line);
  }

  #resume(): void {
    this.#inTurn(async () => {
      const [parked, world] = [this.parked.value, this.world.value];
      const result = parked && (await this.worker.call(async (service) => service.resume()));
      batch(() => {
        if (this.panel.value !== "build") this.parked.value = undefined;
        if (!parked || !world || !result || "problems" in result) return;
        this.#take(world.entry, world.folder, result);
        this.playback.log.value = parked.log;
        this.playback.paused.value = parked.paused || this.panel.value === "build";
      });
    });
  }

  #recover(reason: string): void {
    const isRepeat = performance.now() - this.#crashedAt < CRASH_MS;
    this.#crashedAt = performance.now();
    this.crash.value = reason;
    if (!isRepeat) this.#send({ how: "open", preface: `The simulation crashed (${reason}), and has started again.` });
  }
}
