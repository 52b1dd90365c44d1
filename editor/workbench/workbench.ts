import { batch, computed, effect, signal } from "@preact/signals";
import { IncludeGraph } from "../../runtime/languages/e2/index";
import type { JsonSchema } from "../../runtime/scene/index";
import { createFileReader, isRecordingName, isSceneName } from "../../runtime/text/index";
import type { E2Assistant } from "../e2-assist/assistant";
import { assistantFor } from "../e2-assist/workspace-assistant";
import type { Files } from "../project/project";
import { SerialQueue } from "../scheduling/serial-queue";
import { type Checkers, type ChipDiagnostic, CodeGate, type GateResult } from "../status/code-gate";
import { filesOf, type RunningWorld } from "../status/running-world";
import type { Rejection, Status } from "../status/status";
import type { WorkerClient } from "../worker/client";
import type { ApplyResult, SceneOverview, SourceSet } from "../worker/messages";
import type { Workspace } from "../workspace/workspace";
import { Debugging } from "./debugging";
import { Documents } from "./documents";
import { Driving } from "./driving";
import { Playback } from "./playback";
import { liveEntryOf, unpackRecording } from "./recorded-project";
import { ScreenStore } from "./screen-store";
import { StatusLine } from "./status-line";

export type Panel = "tune" | "inspect" | "debug" | "build" | "control" | "screens" | "help";

type Accepted = Exclude<ApplyResult, { problems: unknown }>;

/** A request to apply the editor's files to the world. */
interface ApplyRequest {
  readonly method: "open" | "suspend" | "apply" | "compare";
  /** The start of the status message that reports the outcome. */
  readonly prefix?: string;
  /** Whether the code pane may jump to an error. False for a request that can arrive while the user is typing. */
  readonly revealsErrors?: boolean;
  /** Whether code with errors may replace running code. */
  readonly ignoresErrors?: boolean;
  readonly trustedSave?: SourceSet["trustedSave"];
}

/** A worker that crashes again within this time is left stopped. */
const REPEAT_CRASH_MS = 5000;

const NOTHING_HELD: GateResult = { chipErrors: [], held: {} };

/** Connects the workspace's files to the simulation in the worker. */
export class Workbench {
  readonly playback: Playback;
  readonly documents: Documents;
  readonly debugging: Debugging;
  readonly driving: Driving;
  readonly e2: E2Assistant;
  readonly screens = new ScreenStore();
  /** The path of the scene, recording or lone script that the user has chosen to run. */
  readonly entry = signal("");
  /** The content that is loaded at the current tick. After a crash, it is the content that was last loaded. */
  readonly world = signal<RunningWorld | undefined>(undefined);
  /** The reason for the worker's crash, until a simulation runs again. */
  readonly crash = signal<string | undefined>(undefined);
  /** The entry of the world that is in the worker, or "" if there is none. */
  readonly running = computed(() => (this.crash.value ? "" : (this.world.value?.entry ?? "")));
  /** A new object each time that the simulation starts. `isNew` is true if the entry differs from the last one. */
  readonly overview = signal<(SceneOverview & { readonly isNew: boolean }) | undefined>(undefined);
  readonly panel = signal<Panel>("tune");
  /** The page's state for the simulation that is suspended while Build is open. */
  readonly suspended = signal<{ readonly log: Playback["log"]["value"]; readonly paused: boolean } | undefined>(
    undefined,
  );
  /** Increases whenever an edit has been applied to the world. */
  readonly revision = signal(0);
  /** The JSON Schema of a scene. The page requests it after the first entry has started, or has failed to start. */
  readonly sceneSchema = signal<JsonSchema | undefined>(undefined);
  readonly #folder = signal("");
  readonly #statusLine: StatusLine;
  readonly #gate: CodeGate;
  /** The folder's files at the moment when the world last started. */
  #filesAtStart: Files | undefined;
  #crashedAt = -Infinity;
  readonly #queue = new SerialQueue();

  constructor(
    readonly workspace: Workspace,
    readonly worker: WorkerClient,
    typeErrorsIn: Checkers["typeErrors"],
  ) {
    this.playback = new Playback(worker);
    this.documents = new Documents(workspace);
    this.e2 = assistantFor(workspace);
    this.debugging = new Debugging(this);
    this.driving = new Driving(this);
    this.#statusLine = new StatusLine(this);
    this.#gate = new CodeGate({
      read: (path) => workspace.text(path),
      compile: (...script) => worker.call((service) => service.compile(...script)),
      typeErrors: (paths) => this.#statusLine.whileChecking(typeErrorsIn(paths)),
    });
    this.playback.listeners.add((update) => this.screens.update(update));
    this.playback.listeners.add(({ loaded }) => {
      if (loaded && this.world.value) this.world.value = { ...this.world.value, ...loaded };
    });
    effect(() => {
      this.documents.markers.value = this.#statusLine.markers.value;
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

  /** The entry's folder. For a lone E2 script that includes files from a folder above it, this is that folder. */
  get folder(): string {
    return this.#folder.value;
  }

  get source(): SourceSet {
    return this.#sourceIn(this.folder);
  }

  get status(): { readonly value: Status } {
    return this.#statusLine.status;
  }

  /**
   * Shows a message in the status until the next edit or reload. A pause or play also clears a message that is `ok`.
   */
  report(text: string, ok = true): void {
    this.#statusLine.report(text, ok);
  }

  /** Reports a success that concerns `entry`, unless the user has opened something else in the meantime. */
  reportFor(entry: string | undefined, text: string): void {
    if (entry === undefined || entry === this.entry.value) this.report(text);
  }

  /** Starts from the entry's first tick, with the files as they are in the editor. */
  open(entry = this.entry.value, trustedSave?: SourceSet["trustedSave"]): Promise<void> {
    this.#setEntry(entry);
    return this.#send({ method: "open", revealsErrors: true, trustedSave });
  }

  /** A recording is played again, unless its files have been edited since it started. */
  restart(): Promise<void> {
    if (this.#statusLine.files.value !== this.#filesAtStart) this.#leaveRecording();
    return this.open();
  }

  /** Applies the edits to the running world, and saves them whether or not they work. */
  async apply(): Promise<void> {
    this.#leaveRecording();
    const [, [unsaved]] = await Promise.all([
      this.#send({ method: "apply", revealsErrors: true }),
      this.workspace.save(),
    ]);
    if (unsaved) this.report(unsaved, false);
  }

  /** Applies the edits to the running world without saving them. The status message begins with `cause`. */
  update(cause = ""): Promise<void> {
    return this.#send({ method: "apply", prefix: cause });
  }

  /** Repeats the request that the code gate blocked, and lets its code through. */
  async runAnyway(): Promise<void> {
    await this.#statusLine.rejection.value?.runAnyway?.();
  }

  /** Applies one change to the running text of the files. Other edits in the editor are not applied. */
  applyChange(change: (files: Files) => Files): Promise<void> {
    return this.#queue.run(async () => {
      const world = this.world.value;
      if (!world || this.running.value !== this.entry.value) return;
      const { entry, files } = this.#sourceIn(world.folder);
      const source = { entry, files: change({ ...files, ...filesOf(world) }) };
      const result = await this.worker.call(async (service) => service.apply(source));
      if (result && !("problems" in result)) this.#acceptResult(world.entry, world.folder, result);
    });
  }

  /** Rewinds, applies the edits, and replays the same disturbances. The old run becomes the ghost. */
  compare(): Promise<void> {
    this.#leaveRecording();
    return this.#send({ method: "compare", revealsErrors: true });
  }

  /** Continues a recording with the project's own files. A recording with no project is unpacked into a new folder. */
  async continueRecording(): Promise<void> {
    const world = this.world.value;
    if (!world || !isRecordingName(this.entry.value)) return;
    if (this.#leaveRecording()) return this.#send({ method: "apply", revealsErrors: true });
    const entry = unpackRecording(world, this.workspace);
    await this.open(entry);
    this.reportFor(entry, `The recording's files are in ${this.folder}, unsaved.`);
  }

  /**
   * The Build panel shows the scene in a fresh simulation, paused at tick 0.
   * The current simulation is suspended for as long as Build is open.
   */
  selectPanel(panel: Panel): void {
    const { paused, log, clock } = this.playback;
    const [wasBuilding, isBuilding] = [this.panel.value === "build", panel === "build"];
    this.panel.value = panel;
    if (wasBuilding && !isBuilding) this.#resume();
    if (wasBuilding || !isBuilding || !isSceneName(this.entry.value)) return;
    const hasRun = clock.value.last > 0 && this.running.value === this.entry.value;
    this.suspended.value = hasRun ? { log: log.value, paused: paused.value } : undefined;
    paused.value = true;
    this.#send({ method: hasRun ? "suspend" : "open" });
  }

  /**
   * Saves and restarts after a change in Build or Control. `note` says what else the change affected, and `written`
   * lists its files.
   */
  async rebuild(note: string, written: readonly string[]): Promise<void> {
    const { workspace, folder, entry } = this;
    if (this.panel.value !== "control") this.playback.paused.value = true;
    // Another scene's draft is left unsaved, because it may be invalid.
    const paths = workspace.unsaved.filter(
      (path) => path.startsWith(folder) && (path === entry.value || written.includes(path) || !isSceneName(path)),
    );
    const saves = paths.map((path) => workspace.save(path));
    await this.#send({ method: "open" });
    const [unsaved] = (await Promise.all(saves)).flat();
    this.report(`${note} ${unsaved ?? "Saved."}`.trim(), !unsaved);
  }

  /** The file that a problem of the entry is in: a prefab's file, or else the entry itself. */
  pathOf({ file }: { file: string }, entry = this.entry.value): string {
    const path = this.folder + file;
    return isSceneName(entry) && this.workspace.text(path) !== undefined ? path : entry;
  }

  #setEntry(entry: string): void {
    batch(() => {
      this.entry.value = entry;
      this.#folder.value = new IncludeGraph(createFileReader(this.workspace.filesIn(""))).standaloneRoot(entry);
    });
  }

  #sourceIn(folder: string): SourceSet {
    const entry = this.entry.value.slice(folder.length);
    const files = Object.entries(this.workspace.filesIn(folder));
    return { entry, files: Object.fromEntries(files.filter(([path]) => path === entry || !isRecordingName(path))) };
  }

  /** If a recording is running and the workspace has its project, makes that the entry. Returns whether it did. */
  #leaveRecording(): boolean {
    const world = this.world.value;
    const entry = world?.entry === this.entry.value ? liveEntryOf(world, this.workspace) : undefined;
    if (entry) this.#setEntry(entry);
    return entry !== undefined;
  }

  #send(request: ApplyRequest): Promise<void> {
    this.#statusLine.report("");
    return this.#queue.run(() => this.#process(request));
  }

  /** Every request passes the code gate here, so nothing can replace running code with code that has errors. */
  async #process(request: ApplyRequest): Promise<void> {
    const { method, prefix = "" } = request;
    this.#setEntry(this.entry.value);
    const [entry, world, files] = [this.entry.value, this.world.value, this.#statusLine.files.value];
    if (this.workspace.text(entry) === undefined) return this.report(prefix.trim());
    const continues = world !== undefined && (world.entry === entry || liveEntryOf(world, this.workspace) === entry);
    const isGuarded = continues && !isRecordingName(entry);
    const gateResult = isGuarded ? await this.#gate.check(world, this.source, this.folder) : NOTHING_HELD;
    // The user may have typed during the check, which makes its result stale.
    if (files !== this.#statusLine.files.value || entry !== this.entry.value)
      return this.#process({ ...request, ignoresErrors: false });
    if (request.ignoresErrors) this.#gate.accept(gateResult.chipErrors);
    const { chipErrors, held } = request.ignoresErrors ? NOTHING_HELD : gateResult;
    const runAnyway = chipErrors.length ? () => this.#send({ ...request, prefix: "", ignoresErrors: true }) : undefined;
    // A comparison with the old code would only replace the ghost.
    if (method === "compare" && runAnyway)
      return this.#showRejection(request, files, { problems: [], chipErrors, runAnyway });

    const folder = runAnyway && world?.entry === entry ? world.folder : this.folder;
    const edited = this.#sourceIn(folder);
    const source = { ...edited, files: { ...edited.files, ...held }, trustedSave: request.trustedSave };
    const result = await this.worker.call(async (service) => service[continues ? method : "open"](source));
    if (!result) return;
    batch(() => {
      if ("problems" in result)
        return this.#showRejection(request, files, { problems: result.problems, chipErrors: [] });
      if (result.overview) this.#filesAtStart = files;
      if (result.overview && method !== "suspend") this.suspended.value = undefined;
      this.#acceptResult(entry, folder, result, !continues);
      if (method === "compare") this.playback.paused.value = false;
      const failed = result.reloads.flatMap(({ chip, fault }): ChipDiagnostic[] =>
        fault ? [{ chip, fault, path: folder + fault.file, line: fault.line, message: fault.message }] : [],
      );
      this.#showRejection(request, files, { problems: [], chipErrors: [...chipErrors, ...failed], runAnyway });
      const text = `${prefix.trim()} ${method === "apply" ? this.#describe(result) : ""}`.trim();
      if (text) this.report(text);
    });
  }

  #describe({ reloads, note = "", tick }: Accepted): string {
    const chips = reloads.flatMap(({ chip, fault }) => (fault ? [] : chip));
    const seconds = (tick / this.playback.clock.value.tickRate).toFixed(2);
    return `${chips.length ? `Reloaded ${chips.join(", ")} at ${seconds} s.` : ""} ${note}`.trim();
  }

  #acceptResult(entry: string, folder: string, { overview, loaded }: Accepted, isNew = false): void {
    const { playback, documents } = this;
    this.world.value = { ...loaded, entry, folder };
    this.crash.value = undefined;
    this.revision.value++;
    if (!overview) return;
    this.overview.value = { ...overview, isNew };
    playback.log.value = [];
    if (!isNew) return;
    const scripts = loaded.chips.flatMap(({ sources }) => Object.keys(sources));
    const scenes = isRecordingName(entry) ? [] : [entry, ...Object.keys(loaded.prefabs).map((path) => folder + path)];
    documents.reset([...scripts.map((path) => folder + path), ...scenes]);
    playback.plotted.value = overview.mainSignals.slice(0, 1);
    playback.selected.value = this.panel.value === "build" ? undefined : overview.followedBody;
    playback.paused.value = this.panel.value === "build";
  }

  /** Records the errors that kept these files from being applied. There may be none. */
  #showRejection({ revealsErrors }: ApplyRequest, files: Files, rejection: Rejection): void {
    const { playback, documents } = this;
    const { problems, chipErrors } = rejection;
    this.#statusLine.reject(files, rejection);
    for (const { chip, fault } of chipErrors)
      if (fault)
        playback.write({
          tick: playback.clock.value.tick,
          chip,
          level: "fault",
          text: `Not reloaded: ${fault.message}`,
          fault,
        });
    if (!revealsErrors) return;
    if (problems.length) documents.show(this.pathOf(problems[0]), problems[0].line ?? 1);
    else if (chipErrors.length) documents.show(chipErrors[0].path, chipErrors[0].line);
  }

  #resume(): void {
    this.#queue.run(async () => {
      const [suspended, world] = [this.suspended.value, this.world.value];
      const result = suspended && (await this.worker.call(async (service) => service.resume()));
      batch(() => {
        if (this.panel.value !== "build") this.suspended.value = undefined;
        if (!suspended || !world || !result || "problems" in result) return;
        this.#acceptResult(world.entry, world.folder, result);
        this.playback.log.value = suspended.log;
        this.playback.paused.value = suspended.paused || this.panel.value === "build";
      });
    });
  }

  #recover(reason: string): void {
    const isRepeat = performance.now() - this.#crashedAt < REPEAT_CRASH_MS;
    this.#crashedAt = performance.now();
    this.crash.value = reason;
    if (!isRepeat) this.#send({ method: "open", prefix: `The simulation crashed (${reason}), and has restarted.` });
  }
}
