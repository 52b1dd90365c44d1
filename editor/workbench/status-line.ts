import { computed, signal } from "@preact/signals";
import { isSceneName } from "../../runtime/text/index";
import type { Files } from "../project/project";
import type { Mark } from "../status/line-marker";
import { concernsOf, joined, type Refusal, type Status } from "../status/status";
import type { Workbench } from "./workbench";

function areSame(a: Files, b: Files): boolean {
  const paths = Object.keys(a);
  return paths.length === Object.keys(b).length && paths.every((path) => a[path] === b[path]);
}

/** Keeps the status up to date. A message or a refusal is tied to the state that it was about, and goes with it. */
export class StatusLine {
  #files: Files = {};
  /** The files in the entry's folder. It is another object only after a text has changed. */
  readonly files = computed(() => {
    const now = this.workbench.workspace.filesIn(this.workbench.folder);
    if (!areSame(now, this.#files)) this.#files = now;
    return this.#files;
  });

  /** A new object at each edit, pause and play. */
  readonly #moment = computed(() => [this.files.value, this.workbench.playback.paused.value]);
  readonly #message = signal<(Status & { readonly about: object }) | undefined>(undefined);
  readonly #checks = signal(0);
  readonly #lastRefusal = signal<(Refusal & { readonly files: Files; readonly entry: string }) | undefined>(undefined);

  readonly refusal = computed(() => {
    const refusal = this.#lastRefusal.value;
    return refusal?.files === this.files.value && refusal.entry === this.workbench.entry.value ? refusal : undefined;
  });

  readonly #concerns = computed(() => {
    const { entry, world, crash, documents, workspace } = this.workbench;
    return concernsOf({
      entry: entry.value,
      world: world.value,
      refusal: this.refusal.value,
      crash: crash.value,
      shown: documents.shown.value?.path,
      read: (path) => workspace.text(path),
    });
  });

  /** These three read the clock, so that the status itself does not change at every tick. */
  readonly #isAtStart = computed(() => this.workbench.playback.clock.value.tick === 0);
  readonly #hasStepped = computed(() => this.workbench.playback.clock.value.last > 0);
  readonly #comparedFrom = computed(() => {
    const { comparedFrom, tickRate } = this.workbench.playback.clock.value;
    return comparedFrom === undefined ? undefined : (comparedFrom / tickRate).toFixed(2);
  });

  readonly status = computed((): Status => {
    if (this.#checks.value > 0) return { ok: true, text: "Checking the types…" };
    const message = this.#message.value;
    const isCurrent = message?.about === (message?.ok ? this.#moment : this.files).value;
    const concerns = this.#concerns.value;
    const building = concerns?.ok === false ? undefined : this.#building;
    return (
      joined([isCurrent ? message : undefined, concerns ?? (building ? undefined : this.#replay), building]) ??
      this.#idle
    );
  });

  /** The lines of faults and of a scene's mistakes. A type error has its own underline. */
  readonly marks = computed((): Mark[] => {
    const { folder = "", chips = [] } = this.workbench.world.value ?? {};
    const { problems = [], objections = [], entry = "" } = this.refusal.value ?? {};
    const all = [
      ...problems.map(({ line = 1, message }) => ({ path: entry, line, message })),
      ...objections.filter(({ fault }) => fault),
      ...chips.flatMap(({ fault }) => (fault ? { ...fault, path: folder + fault.file } : [])),
    ];
    return [...new Map(all.map((mark) => [`${mark.path}:${mark.line}:${mark.message}`, mark])).values()];
  });

  constructor(private readonly workbench: Workbench) {}

  /** An empty text clears the last message. */
  report(text: string, ok = true): void {
    this.#message.value = text ? { ok, text, about: (ok ? this.#moment : this.files).peek() } : undefined;
  }

  /** The first check may take seconds, while the type checker starts. */
  whileChecking<T>(check: Promise<T>): Promise<T> {
    this.#checks.value++;
    return check.finally(() => this.#checks.value--);
  }

  refuse(files: Files, refusal: Refusal): void {
    this.#lastRefusal.value = { ...refusal, files, entry: this.workbench.entry.peek() };
  }

  get #building(): Status | undefined {
    const { panel, parked, playback, running } = this.workbench;
    if (panel.value !== "build" || !isSceneName(running.value) || !playback.paused.value) return undefined;
    if (!this.#isAtStart.value) return { ok: true, text: "Paused. Handles show only at tick 0.", remedy: "rewind" };
    const isKept = parked.value && !this.#hasStepped.value;
    const advice = isKept ? "Your run is kept until you change the scene or press Play." : "Press Play to try it.";
    return { ok: true, text: `The world waits at its start while you build. ${advice}` };
  }

  get #replay(): Status | undefined {
    const from = this.#comparedFrom.value;
    if (from === undefined) return undefined;
    const verb = this.workbench.playback.paused.value ? "Paused in a replay of" : "Replaying";
    return { ok: true, text: `${verb} the same disturbances from ${from} s. The earlier run is the ghost.` };
  }

  get #idle(): Status {
    const { world, playback } = this.workbench;
    if (!world.value) return { ok: true, text: "Starting…" };
    const state = playback.paused.value ? "Paused" : "Running";
    return { ok: true, text: `${state}. Change a number, and press Ctrl+S to reload it in flight.` };
  }
}
