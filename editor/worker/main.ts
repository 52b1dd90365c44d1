import { expose, type ProxyMarked, proxy } from "comlink";
import type { ControlService } from "../control/worker/service";
import { createService } from "./service";

export interface WorkerEntry {
  /** Loads the Control panel's analyses, which are in a chunk of their own. */
  controlService(): Promise<ControlService & ProxyMarked>;
}

const entry: WorkerEntry = {
  controlService: async () => proxy((await import("../control/worker/service")).controlService),
};

expose({ ...createService(), ...entry });
