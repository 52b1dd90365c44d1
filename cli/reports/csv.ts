import { setImmediate as nextTurn } from "node:timers/promises";
import type { Simulation } from "../../runtime/index";
import { csvRow } from "../../runtime/lab/index";
import { suggest } from "../../runtime/text/index";
import { AtomicFile } from "../files/output-files";
import { UsageError, withFileErrors } from "../terminal/exit";

/** The name that `--csv` takes for standard output. */
export const STANDARD_OUTPUT = "-";

const FLUSH_AT = 1 << 16;

/** The columns that every file begins with. */
const TIME_COLUMNS = ["tick", "time"];

/** Each name is a signal or a prefix of signals: `base.pos` selects its three components, and `left` all of an instance's. */
function chooseColumns(names: readonly string[], signals: readonly string[]): string[] {
  const chosen = names.flatMap((name) => {
    const found = signals.filter(
      (signal) => signal === name || [".", "/"].some((separator) => signal.startsWith(name + separator)),
    );
    if (found.length || TIME_COLUMNS.includes(name)) return found;
    const depth = name.split(".").length;
    const known = new Set(signals.map((signal) => signal.split(".", depth).join(".")));
    throw new UsageError(`--columns: there is no signal ${JSON.stringify(name)}. ${suggest(name, known)}`);
  });
  return [...new Set(chosen)];
}

/** Writes one row of signals per tick. The columns are chosen from the signals that exist at the start. */
export class CsvWriter {
  /** False once the reader has closed the pipe. */
  hasReader = true;
  /** Undefined for standard output. */
  readonly #file: AtomicFile | undefined;
  readonly #columns: string[];
  #buffer: string;

  constructor(
    private readonly path: string,
    sim: Simulation,
    names: readonly string[] | undefined,
  ) {
    const signals = Object.keys(sim.signals());
    this.#columns = names ? chooseColumns(names, signals) : signals;
    this.#buffer = `${[...TIME_COLUMNS, ...this.#columns].join(",")}\n`;
    this.addRow(sim);
    this.#file = path === STANDARD_OUTPUT ? undefined : withFileErrors(path, () => new AtomicFile(path));
  }

  addRow(sim: Simulation): void {
    if (!this.hasReader) return;
    const signals = sim.signals();
    this.#buffer += csvRow([sim.ticks, sim.ticks / sim.tickRate, ...this.#columns.map((name) => signals[name])]);
  }

  /** Writes the buffer if it is full. Always yields to the event loop, so that process signal handlers can run. */
  flushIfFull(): Promise<void> {
    return this.#buffer.length >= FLUSH_AT ? this.flush() : nextTurn();
  }

  /** Waits for a slow reader, so that rows do not pile up in memory. */
  async flush(): Promise<void> {
    const [rows, file] = [this.#buffer, this.#file];
    this.#buffer = "";
    if (!this.hasReader) return;
    this.hasReader = file
      ? withFileErrors(this.path, () => file.write(rows))
      : await new Promise<boolean>((done) => process.stdout.write(rows, (error) => done(!error)));
  }

  async commit(): Promise<void> {
    await this.flush();
    withFileErrors(this.path, () => this.#file?.commit());
  }

  /** Discards the file, unless it has been committed. */
  close(): void {
    this.#file?.close();
  }
}
