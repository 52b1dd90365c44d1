import { statSync } from "node:fs";

export function stampOf(path: string): string {
  try {
    const { mtimeMs, size, ino } = statSync(path);
    return `${mtimeMs} ${size} ${ino}`;
  } catch {
    return "missing";
  }
}

/**
 * Finds changed files by polling, which sees every way that editors save. A change counts once it
 * has stood for a whole poll, so that a file is not read between being emptied and being written.
 */
export class FileWatch {
  readonly #files = new Map<string, { settled: string; latest: string }>();

  /** Takes those that are new here as they are now, so that a change before the next poll is not lost. */
  note(paths: Iterable<string>): void {
    this.poll([...paths].filter((path) => !this.#files.has(path)));
  }

  /** The paths that have changed. One that is new here is only noted. */
  poll(paths: Iterable<string>): string[] {
    const changed: string[] = [];
    for (const path of paths) {
      const stamp = stampOf(path);
      const { settled, latest } = this.#files.get(path) ?? { settled: stamp, latest: stamp };
      const isSteady = stamp === latest;
      if (isSteady && stamp !== settled) changed.push(path);
      this.#files.set(path, { settled: isSteady ? stamp : settled, latest: stamp });
    }
    return changed;
  }
}
