/** The page's side of the worker that imports robots and dupes. */

import { type Remote, wrap } from "comlink";
import { importFormatOf } from "../../../runtime/import/index";
import type { ChosenFile } from "../chosen-file";
import { readBytes } from "../chosen-file";
import type { MachineService } from "./service";

const SIGNATURE_BYTES = 8;

/** A quick test, which spares an ordinary import the start of the worker. */
export async function mayHoldMachine(chosen: readonly ChosenFile[]): Promise<boolean> {
  if (chosen.some(({ name }) => /\.(zip|urdf|xacro|xml|sdf)$/i.test(name))) return true;
  for (const file of chosen.filter(({ name }) => /^[^/]*$|\.txt$/i.test(name)))
    if (importFormatOf(await readBytes(file, SIGNATURE_BYTES)) === "dupe") return true;
  return false;
}

/** Each import has a worker of its own, which holds the chosen files until `dispose`. */
export class MachineWorker {
  readonly #worker = new Worker(new URL("./machine.worker.ts", import.meta.url), { type: "module" });
  readonly #service = wrap<MachineService>(this.#worker);
  #stop = (_reason: Error): void => {};
  readonly #stopped = new Promise<never>((_, reject) => {
    this.#stop = reject;
  });

  constructor() {
    this.#stopped.catch(() => {});
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.#stop(new Error(`The importer has stopped: ${event.message || "its worker could not be loaded"}.`));
    };
  }

  /** Rejects if the request fails, if the worker does, or after `dispose`. */
  call<T>(request: (service: Remote<MachineService>) => Promise<T>): Promise<T> {
    return Promise.race([this.#stopped, request(this.#service)]);
  }

  dispose(): void {
    this.#worker.terminate();
    this.#stop(new Error("The import was cancelled."));
  }
}
