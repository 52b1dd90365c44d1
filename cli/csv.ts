import { closeSync, openSync, writeFileSync } from "node:fs";
import type { Simulation } from "../runtime/index";
import { withFile } from "./exit";

const FLUSH_AT = 1 << 16;

/** Text is always quoted. An apostrophe keeps a spreadsheet from taking it for a formula. */
function cell(value: number | string | undefined): string {
  if (typeof value !== "string") return String(value ?? "");
  return `"${value.replace(/^\s*[=+\-@]|^[\t\r]/, "'$&").replaceAll('"', '""')}"`;
}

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
    this.#buffer += `${[sim.ticks, sim.ticks / sim.tickRate, ...this.#columns.map((name) => signals[name])].map(cell).join(",")}\n`;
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
