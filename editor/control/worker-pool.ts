import { proxy, type Remote, wrap } from "comlink";
import type { WorkerEntry } from "../worker/main";
import { startWorker } from "../worker/start";
import type { ControlService, OperatingPoint, Outcome, Progress } from "./worker/service";

export type Method = keyof ControlService;
export type OptionsOf<M extends Method> = Parameters<ControlService[M]>[1];
export type ValueOf<M extends Method> = NonNullable<Awaited<ReturnType<ControlService[M]>>["value"]>;

export interface Job<M extends Method> {
  readonly point: OperatingPoint;
  readonly options: OptionsOf<M>;
}

/** Runs the panel's jobs. Rejects only if `signal` aborts. */
export type RunJob = <M extends Method>(
  method: M,
  job: Job<M>,
  signal?: AbortSignal,
  onProgress?: (progress: Progress) => void,
) => Promise<Outcome<ValueOf<M>>>;

interface Member {
  readonly worker: Worker;
  readonly service: Promise<Remote<ControlService>>;
}

/** Gives each job a worker of its own, and reuses the worker afterwards. Aborting a job terminates its worker. */
export class WorkerPool {
  readonly #idle: Member[] = [];
  #isDisposed = false;

  readonly run: RunJob = async (method, { point, options }, signal, onProgress) => {
    const member = this.#idle.pop() ?? this.#start();
    try {
      const outcome = await new Promise<Outcome<never>>((resolve, reject) => {
        signal?.addEventListener("abort", () => reject(signal.reason));
        member.worker.onerror = (event) => {
          event.preventDefault();
          reject(new Error(event.message || "Its worker could not be loaded."));
        };
        member.service
          .then<unknown>((service) => service[method](point, options as never, onProgress && proxy(onProgress)))
          .then(resolve as () => void, reject);
      });
      if (this.#isDisposed) member.worker.terminate();
      else this.#idle.push(member);
      return outcome;
    } catch (error) {
      member.worker.terminate();
      signal?.throwIfAborted();
      return { error: `The analysis has stopped. ${(error as Error).message}` };
    }
  };

  /** A job that is still running keeps its worker until it ends. */
  dispose(): void {
    this.#isDisposed = true;
    for (const { worker } of this.#idle.splice(0)) worker.terminate();
  }

  #start(): Member {
    const [worker] = startWorker();
    return { worker, service: wrap<WorkerEntry>(worker).controlService() };
  }
}
