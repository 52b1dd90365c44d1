import { Limit } from "../protocol/index";

export interface LogLine {
  /** The number of completed ticks when the line was written. */
  readonly tick: number;
  readonly level: "info" | "warning";
  readonly text: string;
}

export const MAX_LINES_PER_RUN = 200;
const MAX_LINES = 1000;
const MAX_CHARACTERS = 100_000;
const MAX_WARNINGS = 100;

export const logLine = (tick: number, level: LogLine["level"], text: string): LogLine => ({
  tick,
  level,
  text: text.length > Limit.Text ? `${text.slice(0, Limit.Text - 1)}…` : text,
});

/** A log as plain data. `warned` has the keys of the warnings that are not repeated. */
export interface LogData {
  readonly lines: readonly LogLine[];
  readonly warned: readonly string[];
}

/** The newest lines that a chip wrote. */
export class Log {
  #lines: LogLine[] = [];
  #characters = 0;
  #warned = new Set<string>();

  static from({ lines, warned }: LogData): Log {
    const log = new Log();
    for (const line of lines) log.add(line);
    log.#warned = new Set(warned);
    return log;
  }

  get data(): LogData {
    return { lines: this.#lines, warned: [...this.#warned] };
  }

  get lines(): readonly LogLine[] {
    return this.#lines;
  }

  add(line: LogLine): void {
    this.#lines.push(line);
    this.#characters += line.text.length;
    while (this.#lines.length > MAX_LINES || this.#characters > MAX_CHARACTERS) {
      this.#characters -= (this.#lines.shift() as LogLine).text.length;
    }
  }

  /** True the first time for each key, so that a mistake in every tick is reported once. */
  isNewWarning(key: string): boolean {
    if (this.#warned.has(key) || this.#warned.size >= MAX_WARNINGS) return false;
    this.#warned.add(key);
    return true;
  }

  forgetWarning(key: string): void {
    this.#warned.delete(key);
  }

  forgetWarnings(): void {
    this.#warned.clear();
  }

  copy(): Log {
    const copy = new Log();
    copy.#lines = [...this.#lines];
    copy.#characters = this.#characters;
    copy.#warned = new Set(this.#warned);
    return copy;
  }
}
