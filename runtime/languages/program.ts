import type { StackFrame } from "../sandbox/diagnosis";
import type { SourceLocation } from "../sandbox/fault";
import type { ScriptModules } from "../sandbox/run-context";
import { type FileReader, normaliseText } from "../text/files";

export const MAX_FILES = 256;

/**
 * A chip's script and the files that it brings in. They are read during the load; after `seal` there are no others,
 * so a run never depends on what is on disk at the time.
 */
export abstract class Program implements ScriptModules {
  readonly sources = new Map<string, string>();
  /** Whether the script is yet to be written: it has only spaces and line comments. */
  readonly isBlank: boolean;
  /** What its compiler has to say, each with its place. */
  warnings: readonly string[] = [];
  size = 0;

  constructor(
    readonly entry: string,
    source: string,
    protected read: FileReader | undefined,
    commentSign: string,
  ) {
    this.add(entry, source);
    this.isBlank = normaliseText(source)
      .split("\n")
      .every((line) => line.trim() === "" || line.trim().startsWith(commentSign));
  }

  abstract resolve(importer: string, specifier: string): string;

  abstract javaScriptOf(name: string, charge: (fuel: number) => void): string;

  seal(): void {
    this.read = undefined;
  }

  fileNames(): Iterable<string> {
    return this.sources.keys();
  }

  toSourceFrame(frame: StackFrame): StackFrame | undefined {
    return frame;
  }

  locateText(text: string, files: Iterable<string> = this.fileNames()): SourceLocation {
    for (const file of files) {
      const source = this.sources.get(file) as string;
      const quoted = Math.max(source.indexOf(`"${text}"`), source.indexOf(`'${text}'`));
      const at = quoted >= 0 ? quoted : source.indexOf(text);
      if (at >= 0) return { file, line: source.slice(0, at).split("\n").length };
    }
    return { file: this.entry, line: 1 };
  }

  protected add(name: string, source: string): void {
    this.sources.set(name, normaliseText(source));
    this.size += source.length;
  }
}
