import { computed, signal } from "@preact/signals";
import { isSceneName } from "../../runtime/text/index";
import type { Files } from "../project/project";
import { areSameFiles } from "../project/project";
import type { LineMarker } from "../status/line-marker";
import { describeDifferences, joinStatuses, type Rejection, type Status } from "../status/status";
import { describeStop } from "../status/stop-text";
import type { Workbench } from "./workbench";

/** Keeps the status up to date. A message or a rejection is shown only while the state that it describes is current. */
export class StatusLine {
  #files: Files = {};
  /** The files in the entry's folder. The object's identity changes only when a file does. */
  readonly files = computed(() => {
    const now = this.workbench.workspace.filesIn(this.workbench.folder);
    if (!areSameFiles(now, this.#files)) this.#files = now;
    return this.#files;
  });

  /** A new object at each edit, pause and play. */
  readonly #editOrPause = computed(() => [this.files.value, this.workbench.playback.paused.value]);
  readonly #message = signal<(Status & { readonly scope: object }) | undefined>(undefined);
  readonly #pendingChecks = signal(0);
  readonly #lastRejection = signal<(Rejection & { readonly files: Files; readonly entry: string }) | undefined>(
    undefined,
  );

  readonly rejection = computed(() => {
    const rejection = this.#lastRejection.value;
    return rejection?.files === this.files.value && rejection.entry === this.workbench.entry.value
      ? rejection
      : undefined;
  });

  readonly #differences = computed(() => {
    const { entry, world, crash, documents, workspace } = this.workbench;
    return describeDifferences({
      entry: entry.value,
      world: world.value,
      rejection: this.rejection.value,
      crash: crash.value,
      shown: documents.shown.value?.path,
      read: (path) => workspace.text(path),
    });
  });

  /** These three are computed separately, so that the status is not recomputed at every tick. */
  readonly #isAtStart = computed(() => this.workbench.playback.clock.value.tick === 0);
  readonly #hasStepped = computed(() => this.workbench.playback.clock.value.last > 0);
  readonly #comparedFrom = computed(() => {
    const { comparedFrom, tickRate } = this.workbench.playback.clock.value;
    return comparedFrom === undefined ? undefined : (comparedFrom / tickRate).toFixed(2);
  });

  readonly status = computed((): Status => {
    if (this.#pendingChecks.value > 0) return { ok: true, text: "Checking the types…" };
    const message = this.#message.value;
    const isCurrent = message?.scope === (message?.ok ? this.#editOrPause : this.files).value;
    const differences = this.#differences.value;
    const building = differences?.ok === false ? undefined : this.#building;
    return (
      joinStatuses([isCurrent ? message : undefined, differences ?? (building ? undefined : this.#replay), building]) ??
      this.#idle
    );
  });

  /** The lines of faults and of scene errors. Monaco underlines type errors itself. */
  readonly markers = computed((): LineMarker[] => {
    const { folder = "", chips = [] } = this.workbench.world.value ?? {};
    const { problems = [], chipErrors = [], entry = "" } = this.rejection.value ?? {};
    const all = [
      ...problems.map(({ file, line = 1, message }) => ({
        path: this.workbench.pathOf({ file }, entry),
        line,
        message,
      })),
      ...chipErrors.filter(({ fault }) => fault),
      ...chips.flatMap(({ fault }) => (fault ? { ...fault, path: folder + fault.file } : [])),
    ];
    return [...new Map(all.map((marker) => [`${marker.path}:${marker.line}:${marker.message}`, marker])).values()];
  });

  constructor(private readonly workbench: Workbench) {}

  /** An empty text clears the last message. */
  report(text: string, ok = true): void {
    this.#message.value = text ? { ok, text, scope: (ok ? this.#editOrPause : this.files).peek() } : undefined;
  }

  /** The first check may take seconds, while the type checker starts. */
  whileChecking<T>(check: Promise<T>): Promise<T> {
    this.#pendingChecks.value++;
    return check.finally(() => this.#pendingChecks.value--);
  }

  reject(files: Files, rejection: Rejection): void {
    this.#lastRejection.value = { ...rejection, files, entry: this.workbench.entry.peek() };
  }

  get #building(): Status | undefined {
    const { panel, suspended, playback, running } = this.workbench;
    if (panel.value !== "build" || !isSceneName(running.value) || !playback.paused.value) return undefined;
    if (!this.#isAtStart.value)
      return { ok: true, text: "Paused. The move and rotate handles appear only at tick 0.", action: "rewind" };
    const isKept = suspended.value && !this.#hasStepped.value;
    const advice = isKept ? "Your run is kept until you change the scene or press Play." : "Press Play to try it.";
    return { ok: true, text: `The simulation is paused at tick 0 while you build. ${advice}` };
  }

  get #replay(): Status | undefined {
    const from = this.#comparedFrom.value;
    if (from === undefined) return undefined;
    const verb = this.workbench.playback.paused.value ? "Paused in a replay of" : "Replaying";
    return { ok: true, text: `${verb} the same disturbances from ${from} s. The earlier run is the ghost.` };
  }

  get #idle(): Status {
    const { world, playback, debugging } = this.workbench;
    if (!world.value) return { ok: true, text: "Starting…" };
    const stop = debugging.stop.value;
    if (stop && stop.reason !== "pause")
      return { ok: true, text: `${describeStop(stop)} F5 continues, F10 steps, and Shift+F10 steps back.` };
    const state = playback.paused.value ? "Paused" : "Running";
    return { ok: true, text: `${state}. Change a number, and press Ctrl+S to hot-reload it.` };
  }
}
