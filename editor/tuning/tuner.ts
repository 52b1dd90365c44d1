import { effect, signal } from "@preact/signals";
import { DEFAULT_PARAM_MARGIN, type Evaluation, type TuningProgress, tune } from "../../runtime/lab/index";
import { SerialQueue } from "../scheduling/serial-queue";
import type { Workbench } from "../workbench/workbench";
import { startWorker } from "../worker/start";

export const TUNING_RUNS = 300;

/** One generation of the search has at most this many trials to run in parallel. */
const MAX_WORKERS = 8;

/** Runs the tuner in its own workers, while the simulation keeps running. */
export class Tuner {
  readonly busy = signal(false);
  readonly progress = signal<TuningProgress<Evaluation> | undefined>(undefined);
  #stop = new AbortController();

  constructor(private readonly workbench: Workbench) {
    // A search belongs to one entry.
    effect(() => {
      void workbench.entry.value;
      this.stop();
      this.progress.value = undefined;
    });
  }

  stop(): void {
    this.#stop.abort();
  }

  async start(): Promise<void> {
    const { workbench } = this;
    const job = await workbench.worker.call(async (service) => service.prepareTuning(workbench.source));
    if (!job || this.busy.value) return;
    if ("reason" in job) return workbench.report(job.reason, false);
    this.#stop = new AbortController();
    this.progress.value = undefined;
    this.busy.value = true;
    const count = Math.max(1, Math.min(MAX_WORKERS, navigator.hardwareConcurrency - 1));
    const pool = Array.from({ length: count }, () => {
      const [worker, service] = startWorker();
      return { worker, service, queue: new SerialQueue() };
    });
    const failed = new Promise<never>((_, reject) => {
      for (const { worker } of pool)
        worker.onerror = ({ message }) => reject(new Error(message || "its worker could not be loaded"));
    });
    const stopped = new Promise((resolve) => this.#stop.signal.addEventListener("abort", resolve));
    let next = 0;
    try {
      const search = tune<Evaluation>({
        params: job.params,
        seed: 1,
        runs: TUNING_RUNS,
        margin: DEFAULT_PARAM_MARGIN,
        signal: this.#stop.signal,
        evaluate(values) {
          const { service, queue } = pool[next++ % count];
          return queue.run(() => service.evaluateTuning(job, values));
        },
        onProgress: (tuning) => {
          this.progress.value = tuning;
        },
      });
      await Promise.race([search, failed, stopped]);
    } catch (error) {
      workbench.report(`The tuner has stopped: ${(error as Error).message}`, false);
    } finally {
      for (const { worker } of pool) worker.terminate();
      this.busy.value = false;
    }
  }
}
