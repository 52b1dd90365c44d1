import type { Remote } from "comlink";
import type { SimulationService } from "./messages";

/** A worker that answers no pending call for this long is treated as hung. */
const TIMEOUT_MS = 45_000;

/** Calls a worker's service. A worker that crashes or hangs is replaced, and its pending calls resolve to undefined. */
export class WorkerClient<Service = SimulationService> {
  #worker!: Worker;
  #service!: Remote<Service>;
  readonly #pendingCalls = new Set<() => void>();
  /** Milliseconds since the worker last answered, counted by a timer so that a laptop's sleep is left out. */
  #silentMs = 0;
  onCrash: (reason: string) => void = () => {};

  constructor(private readonly start: () => [Worker, Remote<Service>]) {
    this.#connect();
    setInterval(() => {
      this.#silentMs = this.#pendingCalls.size ? this.#silentMs + 1000 : 0;
      if (this.#silentMs > TIMEOUT_MS) this.#crash("the worker stopped responding");
    }, 1000);
  }

  call<T>(request: (service: Remote<Service>) => Promise<T>): Promise<T | undefined> {
    return new Promise((resolve) => {
      const cancel = (): void => resolve(undefined);
      this.#pendingCalls.add(cancel);
      request(this.#service).then(
        (answer) => {
          this.#pendingCalls.delete(cancel);
          this.#silentMs = 0;
          resolve(answer);
        },
        (error) => this.#pendingCalls.has(cancel) && this.#crash(error?.message ?? String(error)),
      );
    });
  }

  #connect(): void {
    [this.#worker, this.#service] = this.start();
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.#crash(event.message || "the worker could not be loaded");
    };
  }

  #crash(reason: string): void {
    this.#worker.terminate();
    for (const cancel of this.#pendingCalls) cancel();
    this.#pendingCalls.clear();
    this.#silentMs = 0;
    this.#connect();
    this.onCrash(reason);
  }
}
