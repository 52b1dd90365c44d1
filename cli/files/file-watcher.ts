import { statSync } from "node:fs";

export function fingerprintOf(path: string): string {
  try {
    const { mtimeMs, size, ino } = statSync(path);
    return `${mtimeMs} ${size} ${ino}`;
  } catch {
    return "missing";
  }
}

/**
 * Detects changed files by polling, which works however an editor saves. A change is reported once it has been stable
 * for one poll, so that a file is not read between its truncation and its rewrite.
 */
export class FileWatcher {
  readonly #files = new Map<string, { settled: string; latest: string }>();

  /** Records the present state of any new paths, so that a change before the next poll is detected. */
  add(paths: Iterable<string>): void {
    this.poll([...paths].filter((path) => !this.#files.has(path)));
  }

  /** Returns the paths that have changed. A new path is only recorded. */
  poll(paths: Iterable<string>): string[] {
    const changed: string[] = [];
    for (const path of paths) {
      const fingerprint = fingerprintOf(path);
      const { settled, latest } = this.#files.get(path) ?? { settled: fingerprint, latest: fingerprint };
      const isStable = fingerprint === latest;
      if (isStable && fingerprint !== settled) changed.push(path);
      this.#files.set(path, { settled: isStable ? fingerprint : settled, latest: fingerprint });
    }
    return changed;
  }
}
