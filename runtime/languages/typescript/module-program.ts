import { type Fault, FaultError } from "../../sandbox/fault";
import { type FileReader, joinPath, languageOf, MAX_SCRIPT_BYTES, utf8Length } from "../../text/files";
import { MAX_FILES } from "../limits";
import { Program } from "../program";
import { importCandidates, isRelativeSpecifier } from "./imports";
import { blameIncompleteLine } from "./incomplete-line";
import { stripTypes } from "./transpile";

/** A TypeScript or JavaScript script. Each import is read when QuickJS requests it. */
export class ModuleProgram extends Program {
  constructor(
    entry: string,
    source: string,
    private readonly language: "ts" | "js",
    read: FileReader,
    private readonly maxSize: number,
  ) {
    super(entry, source, read, "//");
  }

  resolve(importer: string, specifier: string): string {
    const fail = (reason: string): never => {
      const location = this.locateText(specifier, this.sources.has(importer) ? [importer] : undefined);
      throw new FaultError("syntax", `Cannot import ${JSON.stringify(specifier.slice(0, 200))}: ${reason}`, {
        ...location,
        column: 1,
      });
    };
    if (!isRelativeSpecifier(specifier)) {
      fail('the API is global, and only the project\'s own scripts can be imported, by a path that starts with "./"');
    }
    const path = joinPath(importer, "..", specifier) ?? fail("it is outside the project's folder");
    for (const candidate of importCandidates(path)) {
      if (this.sources.has(candidate)) return candidate;
      let source: string | undefined;
      try {
        source = this.read?.(candidate);
      } catch (error) {
        fail((error as Error).message);
      }
      if (source === undefined) continue;
      if (this.sources.size >= MAX_FILES) fail(`a script may have at most ${MAX_FILES} files`);
      this.add(candidate, source);
      return candidate;
    }
    return fail(this.read ? "there is no such script file" : "new files can be imported only while the script loads");
  }

  refineSyntaxError(fault: Fault): Fault {
    return blameIncompleteLine(fault, this.sources.get(fault.file) ?? "");
  }

  javaScriptOf(name: string, charge: (fuel: number) => void): string {
    const source = this.sources.get(name) as string;
    const fail = (message: string, line = 1): never => {
      throw new FaultError("syntax", message, { file: name, line, column: 1 });
    };
    if (utf8Length(source) > MAX_SCRIPT_BYTES) fail("The script is larger than the limit of 1 MB");
    if (this.size > this.maxSize) fail(`The script and its imports exceed the limit of ${this.maxSize} characters`);
    // QuickJS treats a NUL as the end of an imported file, and would run only the part before it.
    if (source.includes("\0")) fail("The script contains a NUL character", this.locateText("\0", [name]).line);
    if (/^@(name|inputs|outputs|persist)\b/.test(source))
      fail('This looks like Expression 2. Name the file .e2, or give the chip "language": "e2"');
    const language = name === this.entry ? this.language : languageOf(name);
    return language === "ts" ? stripTypes(name, source, charge) : source;
  }
}
