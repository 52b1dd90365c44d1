import { type Remote, wrap } from "comlink";
import type { SimulationService } from "./messages";

/** A worker that is silent for this long, with a question waiting, is taken to have hung. */
const PATIENCE_MS = 45_000;

export function startWorker(): [Worker, Remote<SimulationService>] {
  const worker = new Worker(new URL("./main.ts", import.meta.url), { type: "module" });
  return [worker, wrap<SimulationService>(worker)];
}

/** The line to a worker. If that crashes or hangs, it is replaced, and waiting calls give undefined. */
export class WorkerClient<Service = SimulationService> {
  #worker!: Worker;
  #service!: Remote<Service>;
  readonly #waiting = new Set<() => void>();
  /** Seconds that the page has been awake since the worker last answered. A laptop's sleep does not count. */
  #silence = 0;
  onCrash: (reason: string) => void = () => {};

  constructor(private readonly start: () => [Worker, Remote<Service>]) {
    this.#connect();
    setInterval(() => {
      this.#silence = this.#waiting.size ? this.#silence + 1000 : 0;
      if (this.#silence > PATIENCE_MS) this.#crash("it stopped answering");
    }, 1000);
  }

  call<T>(question: (service: Remote<Service>) => Promise<T>): Promise<T | undefined> {
    return new Promise((resolve) => {
      const drop = (): void => resolve(undefined);
      this.#waiting.add(drop);
      question(this.#service).then(
        (answer) => {
          this.#waiting.delete(drop);
          this.#silence = 0;
          resolve(answer);
        },
        (error) => this.#waiting.has(drop) && this.#crash(error?.message ?? String(error)),
      );
    });
  }

  #connect(): void {
    [this.#worker, this.#service] = this.start();
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.#crash(event.message || "it could not be loaded");
    };
  }

  #crash(reason: string): void {
    this.#worker.terminate();
    for (const drop of this.#waiting) drop();
    this.#waiting.clear();
    this.#silence = 0;
    this.#connect();
    this.onCrash(reason);
  }
}
