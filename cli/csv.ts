import { closeSync, openSync, writeFileSync } from "node:fs";
import type { Simulation } from "../runtime/index";
import { csvRow } from "../runtime/tooling";
import { withFile } from "./exit";

const FLUSH_AT = 1 << 16;

/** Writes a row of signals for each tick. The columns are the signals that there are at the start. */
export class CsvFile {
  readonly #descriptor: number;
  readonly #columns: string[];
  #buffer: string;

  constructor(
    private readonly path: string,
    sim: Simulation,
  ) {
    this.#descriptor = withFile(path, () => openSync(path, "w"));
    this.#columns = Object.keys(sim.signals());
    this.#buffer = `${["tick", "time", ...this.#columns].join(",")}\n`;
    this.addRow(sim);
  }

  addRow(sim: Simulation): void {
    const signals = sim.signals();
    this.#buffer += csvRow([sim.ticks, sim.ticks / sim.tickRate, ...this.#columns.map((name) => signals[name])]);
    if (this.#buffer.length >= FLUSH_AT) this.#flush();
  }

  close(): void {
    this.#flush();
    closeSync(this.#descriptor);
  }

  #flush(): void {
    withFile(this.path, () => writeFileSync(this.#descriptor, this.#buffer));
    this.#buffer = "";
  }
}
