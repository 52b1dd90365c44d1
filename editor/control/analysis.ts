import { batch, computed, effect, type ReadonlySignal, signal, untracked } from "@preact/signals";
import type { Outcome, Progress } from "./worker/service";
import type { Job, Method, RunJob, ValueOf } from "./worker-pool";

/** A job starts this long after a change, so that changes which come together cause one job. */
const START_MS = 150;
/** An outdated job is aborted once the wanted job has stayed the same for this long. */
const ABORT_MS = 1000;

/**
 * Keeps one result up to date with the job that is wanted. An outdated job may finish, so results keep coming during a
 * slider's drag.
 */
export class Analysis<M extends Method> {
  /** Present while a job runs. */
  readonly progress = signal<Progress | undefined>(undefined);
  /** The last value that differed from the present one. */
  readonly previous = signal<ValueOf<M> | undefined>(undefined);
  /** Jobs are held as JSON, so that equal jobs are the same. */
  readonly #wanted: ReadonlySignal<string | undefined>;
  readonly #finished = signal<
    { readonly json: string; readonly job: Job<M>; readonly outcome: Outcome<ValueOf<M>> } | undefined
  >(undefined);
  readonly #cancelled = signal<string | undefined>(undefined);
  readonly #stopWatching: () => void;
  #running: { readonly json: string; readonly controller: AbortController } | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  /** `wanted` returns undefined if there is nothing to analyse. */
  constructor(
    private readonly run: RunJob,
    private readonly method: M,
    wanted: () => Job<M> | undefined,
  ) {
    this.#wanted = computed(() => JSON.stringify(wanted()));
    this.#stopWatching = effect(() => {
      void this.#wanted.value;
      untracked(() => this.retry());
    });
  }

  get state(): "unwanted" | "pending" | "cancelled" | "current" {
    const wanted = this.#wanted.value;
    if (!wanted) return "unwanted";
    if (this.#finished.value?.json === wanted) return "current";
    return this.#cancelled.value === wanted ? "cancelled" : "pending";
  }

  /** The outcome of the last job that finished, even if that job is outdated. */
  get outcome(): Outcome<ValueOf<M>> {
    return this.#finished.value?.outcome ?? {};
  }

  /** The job that `outcome` belongs to. */
  get job(): Job<M> | undefined {
    return this.#finished.value?.job;
  }

  /** No job runs until another is wanted, or until `retry`. */
  cancel(): void {
    this.#cancelled.value = this.#wanted.value;
    this.#schedule();
  }

  retry(): void {
    this.#cancelled.value = undefined;
    this.#schedule();
  }

  dispose(): void {
    this.#stopWatching();
    this.#stop();
  }

  #schedule(): void {
    if (this.state !== "pending") this.#stop();
    else if (this.#running) {
      clearTimeout(this.#timer);
      if (this.#running.json !== this.#wanted.value) this.#timer = setTimeout(() => this.#start(), ABORT_MS);
    } else this.#timer ??= setTimeout(() => this.#start(), START_MS);
  }

  #stop(): void {
    clearTimeout(this.#timer);
    this.#running?.controller.abort();
    [this.#timer, this.#running] = [undefined, undefined];
    this.progress.value = undefined;
  }

  async #start(): Promise<void> {
    this.#stop();
    const running = { json: this.#wanted.value as string, controller: new AbortController() };
    const job: Job<M> = JSON.parse(running.json);
    this.#running = running;
    const outcome = await this.run(this.method, job, running.controller.signal, (progress) => {
      if (this.#running === running) this.progress.value = progress;
    }).catch(() => undefined);
    if (!outcome || this.#running !== running) return;
    this.#running = undefined;
    batch(() => {
      this.#stop();
      const { value } = this.outcome;
      if (value && JSON.stringify(value) !== JSON.stringify(outcome.value)) this.previous.value = value;
      this.#finished.value = { json: running.json, job, outcome };
    });
    this.#schedule();
  }
}
