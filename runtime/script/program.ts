import { type SourceLocation, Stop } from "../sandbox/fault";
import type { Modules } from "../sandbox/sandbox";
import { type FileReader, isScriptName, joinPath, MAX_SCRIPT_BYTES, normaliseText, sizeInBytes } from "./files";
import { stripTypes } from "./transpile";

export type Language = "ts" | "js";

export const MAX_FILES = 256;

export const languageOf = (path: string): Language => (/\.m?js$/i.test(path) ? "js" : "ts");

/** The files that an import may mean, as TypeScript would look for them. */
function candidatesFor(path: string): string[] {
  if (!isScriptName(path)) return [".ts", ".js", "/index.ts", "/index.js"].map((ending) => path + ending);
  return [path, path.replace(/js$/, "ts")];
}

/**
 * A chip's script and the files that it imports. Files are read as QuickJS asks for them during the
 * load; after `seal` there are no others, so a run never depends on what is on disk at the time.
 */
export class Program implements Modules {
  readonly sources = new Map<string, string>();
  /** Whether the script is yet to be written: it has only spaces and line comments. */
  readonly isBlank: boolean;
  size = 0;
  #read: FileReader | undefined;

  constructor(
    readonly entry: string,
    source: string,
    private readonly language: Language,
    read: FileReader,
    private readonly maxSize: number,
  ) {
    this.#add(entry, source);
    this.isBlank = normaliseText(source)
      .split("\n")
      .every((line) => /^(\/\/|$)/.test(line.trim()));
    this.#read = read;
  }

  seal(): void {
    this.#read = undefined;
  }

  names(): Iterable<string> {
    return this.sources.keys();
  }

  resolve(importer: string, specifier: string): string {
    const refuse = (why: string): never => {
      const place = this.find(specifier, this.sources.has(importer) ? [importer] : undefined);
      throw new Stop("syntax", `Cannot import ${JSON.stringify(specifier.slice(0, 200))}: ${why}`, {
        ...place,
        column: 1,
      });
    };
    if (!/^\.\.?\//.test(specifier)) {
      refuse('the API is global, and only the project\'s own scripts can be imported, by a path that starts with "./"');
    }
    const path = joinPath(importer, "..", specifier) ?? refuse("it is outside the project's folder");
    for (const candidate of candidatesFor(path)) {
      if (this.sources.has(candidate)) return candidate;
      let source: string | undefined;
      try {
        source = this.#read?.(candidate);
      } catch (error) {
        refuse((error as Error).message);
      }
      if (source === undefined) continue;
      if (this.sources.size >= MAX_FILES) refuse(`a script may have at most ${MAX_FILES} files`);
      this.#add(candidate, source);
      return candidate;
    }
    return refuse(
      this.#read ? "there is no such script file" : "new files can be imported only while the script loads",
    );
  }

  code(name: string, charge: (fuel: number) => void): string {
    const source = this.sources.get(name) as string;
    if (sizeInBytes(source) > MAX_SCRIPT_BYTES) {
      throw new Stop("syntax", "The script is larger than the limit of 1 MB", { file: name, line: 1, column: 1 });
    }
    if (this.size > this.maxSize) {
      const message = `The script and its imports have more than the limit of ${this.maxSize} characters`;
      throw new Stop("syntax", message, { file: name, line: 1, column: 1 });
    }
    // QuickJS takes an imported file to end at a NUL, and would run half of it.
    if (source.includes("\0")) {
      throw new Stop("syntax", "The script holds a NUL character", { ...this.find("\0", [name]), column: 1 });
    }
    const language = name === this.entry ? this.language : languageOf(name);
    return language === "ts" ? stripTypes(name, source, charge) : source;
  }

  find(text: string, files: Iterable<string> = this.names()): SourceLocation {
    for (const file of files) {
      const source = this.sources.get(file) as string;
      const quoted = Math.max(source.indexOf(`"${text}"`), source.indexOf(`'${text}'`));
      const at = quoted >= 0 ? quoted : source.indexOf(text);
      if (at >= 0) return { file, line: source.slice(0, at).split("\n").length };
    }
    return { file: this.entry, line: 1 };
  }

  #add(name: string, source: string): void {
    this.sources.set(name, normaliseText(source));
    this.size += source.length;
  }
}
