import { type Remote, wrap } from "comlink";
import type { SimulationService } from "./messages";

export function startWorker(): [Worker, Remote<SimulationService>] {
  const worker = new Worker(new URL("./main.ts", import.meta.url), { type: "module" });
  return [worker, wrap<SimulationService>(worker)];
}
