import type { StackFrame } from "../sandbox/diagnosis";
import type { SourceLocation } from "../sandbox/fault";
import type { ScriptModules } from "../sandbox/run-context";
import { type FileReader, normaliseText } from "../text/files";

/**
 * A chip's script and the files that it imports or includes. Files are read only while the script loads. After `seal`
 * no more can be read, so a run never depends on the state of the disk.
 */
export abstract class Program implements ScriptModules {
  readonly sources = new Map<string, string>();
  /** Whether the script has only whitespace and line comments. */
  readonly isBlank: boolean;
  /** The compiler's warnings, each prefixed with its file and line. */
  warnings: readonly string[] = [];
  size = 0;

  constructor(
    readonly entry: string,
    source: string,
    protected read: FileReader | undefined,
    commentPrefix: string,
  ) {
    this.add(entry, source);
    this.isBlank = normaliseText(source)
      .split("\n")
      .every((line) => line.trim() === "" || line.trim().startsWith(commentPrefix));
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
