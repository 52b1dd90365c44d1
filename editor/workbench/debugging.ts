import { batch, computed, effect, type Signal, signal } from "@preact/signals";
import type { Frame, Motion } from "../../runtime/debug/index";
import { isInlineScript, isRecordingName } from "../../runtime/text/index";
import type { Files } from "../project/project";
import { scriptsOf } from "../status/running-world";
import { sharedSignal, storedSignal } from "../storage/preferences";
import type { DebugSettings, DebugState, FileBreakpoints, SourcedProfile } from "../worker/debug-messages";
import { Breakpoints, isAt, type Place } from "./breakpoints";
import type { Workbench } from "./workbench";

const textsIn = (stored: readonly unknown[]): string[] => stored.filter((each) => typeof each === "string");

/** The page's state for the debugger. The worker loads the debugger only while `isActive` is true. */
export class Debugging {
  readonly breakpoints: Breakpoints;
  readonly stopsOnFault = storedSignal("stopsOnFault", true);
  readonly state = signal<DebugState | undefined>(undefined);
  /** The index of the selected frame in the stop's stack. */
  readonly frameIndex = signal(0);
  /** The breakpoint whose form is open in the Debug panel. */
  readonly edited = signal<Place | undefined>(undefined);
  /** The place of the cursor in the code pane. */
  cursor: Place | undefined;
  readonly profile = signal<(SourcedProfile & { readonly folder: string }) | undefined>(undefined);
  /** Text that is shown read-only over the code pane, because the editor does not have it. */
  readonly runningSource = signal<(Place & { readonly text: string }) | undefined>(undefined);
  /** Signal conditions and watches, by entry. */
  readonly #lists: Record<"conditions" | "watches", Signal<Record<string, unknown>>>;
  /** The text of each script that is written in the scene and that the debugger has stopped in, by its path. */
  readonly #inlineScripts = signal<Files>({});
  /** Whether the user has stopped debugging. The breakpoints are then kept, but not hit. */
  readonly #isOff = signal(false);
  #revision = 0;
  #hasOpenedPanel = false;

  /** The identity changes only at a new stop. */
  readonly stop = computed(() => {
    const { stop, stopCount, sources = {} } = this.state.value ?? {};
    if (!stop) this.#lastStop = undefined;
    else if (this.#lastStop?.count !== stopCount) this.#lastStop = { ...stop, count: stopCount as number, sources };
    return this.#lastStop;
  });
  #lastStop: (NonNullable<DebugState["stop"]> & { readonly count: number; readonly sources: Files }) | undefined;

  readonly frame = computed((): Frame | undefined => this.stop.value?.frames[this.frameIndex.value]);

  /** The enabled breakpoints in the entry's folder. */
  readonly #enabled = computed(() =>
    this.breakpoints.all.value.filter(({ path, isDisabled }) => !isDisabled && path.startsWith(this.workbench.folder)),
  );

  readonly isActive = computed(
    () =>
      this.workbench.panel.value === "debug" ||
      (!this.#isOff.value &&
        (this.#enabled.value.length > 0 || this.list("conditions").length > 0 || this.frame.value !== undefined)),
  );

  constructor(private readonly workbench: Workbench) {
    const { workspace, playback, worker } = workbench;
    const { id } = workspace.project;
    this.#lists = { conditions: sharedSignal(`conditions.${id}`, {}), watches: sharedSignal(`watches.${id}`, {}) };
    this.breakpoints = new Breakpoints(sharedSignal<readonly unknown[]>(`breakpoints.${id}`, []), this.read);
    effect(() => {
      // A worker that replaces a crashed one needs the settings again.
      void workbench.crash.value;
      const settings = this.isActive.value ? this.#settings() : undefined;
      if (settings || this.#revision > 0) worker.call((service) => service.debug(settings));
      if (settings) return;
      this.state.value = undefined;
      this.#hasOpenedPanel = false;
    });
    effect(() => {
      if (workbench.panel.value === "debug") this.#isOff.value = false;
    });
    effect(() => {
      const overview = workbench.overview.value;
      this.state.value = undefined;
      if (overview?.isNew) this.profile.value = this.runningSource.value = undefined;
    });
    playback.listeners.add(({ debug }) => debug && this.isActive.peek() && this.#accept(debug));
  }

  /** A script's text in the editor. For a script that only the running world has, this is the running text. */
  readonly read = (path: string): string | undefined => {
    const { workspace, world } = this.workbench;
    const text = workspace.text(path);
    if (text !== undefined || !world.value || !path.startsWith(world.value.folder)) return text;
    const { chips, folder, entry } = world.value;
    const recorded = isRecordingName(entry) ? scriptsOf(chips)[path.slice(folder.length)] : undefined;
    return recorded ?? this.#inlineScripts.value[path];
  };

  /** The path in the project of a file that the debugger names. */
  pathOf(file: string): string {
    return (this.workbench.world.value?.folder ?? "") + file;
  }

  list(kind: "conditions" | "watches"): string[] {
    const stored = this.#lists[kind].value?.[this.workbench.entry.value];
    return Array.isArray(stored) ? textsIn(stored) : [];
  }

  setList(kind: "conditions" | "watches", texts: readonly string[]): void {
    const list = [...new Set(texts.map((text) => text.trim()).filter(Boolean))];
    const lists = this.#lists[kind];
    lists.value = { ...lists.value, [this.workbench.entry.value]: list.length ? list : undefined };
  }

  /** Why a breakpoint cannot be hit, if the debugger has found a reason. */
  problemAt(place: Place): string | undefined {
    if (this.#isOff.value) return "Debugging is off. Open the Debug panel to turn it on.";
    const { folder } = this.workbench;
    if (!place.path.startsWith(folder)) return "No chip in this world runs this file.";
    return this.state.value?.breakpoints.find(({ file, line }) => isAt({ path: folder + file, line }, place))?.problem;
  }

  /** Whether the debugger has checked the breakpoints as they are now. */
  get isChecked(): boolean {
    return this.state.value?.revision === this.#revision;
  }

  toggleBreakpoint(place: Place | undefined): void {
    if (!place) return;
    batch(() => {
      this.breakpoints.toggle(place);
      if (this.breakpoints.at(place)) this.#isOff.value = false;
    });
  }

  /** Opens the form of a breakpoint. A new breakpoint exists only once the form is submitted. */
  editBreakpoint(place: Place | undefined): void {
    if (!place) return;
    this.workbench.selectPanel("debug");
    this.edited.value = place;
  }

  /** Starts to debug if need be, and runs to the next stop. */
  continue(): void {
    this.#activate();
    this.workbench.playback.paused.value = false;
  }

  move(motion: Exclude<Motion, "continue">): void {
    this.#activate();
    this.workbench.playback.paused.value = true;
    this.workbench.worker.call((service) => service.debugMove(motion));
  }

  pause(): void {
    this.workbench.playback.paused.value = true;
    this.workbench.worker.call((service) => service.debugPause());
  }

  async restart(): Promise<void> {
    await this.workbench.restart();
    this.continue();
  }

  /** Stops debugging, and lets the simulation run. */
  end(): void {
    const { panel, playback } = this.workbench;
    batch(() => {
      if (panel.value === "debug") this.workbench.selectPanel("tune");
      this.#isOff.value = true;
      this.profile.value = this.runningSource.value = undefined;
      playback.paused.value = false;
    });
  }

  #activate(): void {
    if (!this.isActive.value) this.workbench.selectPanel("debug");
  }

  #settings(): DebugSettings {
    const { folder } = this.workbench;
    const files: Record<string, FileBreakpoints> = {};
    for (const { path, line, condition, hitCondition, logMessage } of this.#enabled.value) {
      const file = path.slice(folder.length);
      const breakpoints = [...(files[file]?.breakpoints ?? []), { line, condition, hitCondition, logMessage }];
      files[file] = { text: this.read(path) ?? "", breakpoints };
    }
    const [signalConditions, stopsOnFault] = [this.list("conditions"), this.stopsOnFault.value];
    return { revision: ++this.#revision, files, signalConditions, stopsOnFault };
  }

  #accept(state: DebugState): void {
    const { playback, panel, folder } = this.workbench;
    const before = this.stop.peek();
    batch(() => {
      if (state.isWaiting && !this.state.value?.isWaiting) playback.paused.value = false;
      this.state.value = state;
      // The lines of an earlier revision may have moved since.
      for (const { file, line, movedTo } of this.isChecked ? state.breakpoints : [])
        if (movedTo) this.breakpoints.set({ path: folder + file, line }, { line: movedTo });
      const stop = this.stop.value;
      if (!stop || stop === before) return;
      this.frameIndex.value = 0;
      this.#rememberInlineScripts(state.sources);
      if (stop.reason === "pause") return;
      playback.paused.value = true;
      if (!this.#hasOpenedPanel && panel.value !== "build") this.workbench.selectPanel("debug");
      this.#hasOpenedPanel = true;
    });
  }

  #rememberInlineScripts(sources: Files): void {
    for (const [file, text] of Object.entries(sources)) {
      const [path, known] = [this.pathOf(file), this.#inlineScripts.value];
      if (isInlineScript(file) && known[path] !== text) this.#inlineScripts.value = { ...known, [path]: text };
    }
  }
}
