import type { StackFrame } from "../../sandbox/diagnosis";
import { FaultError, type SourceLocation } from "../../sandbox/fault";
import type { FileReader } from "../../text/files";
import { Program } from "../program";
import { type CompiledE2, type CompileOptions, compileE2 } from "./compiler/compile";

/** An Expression 2 script. The script and its includes compile to one module. */
export class E2Program extends Program {
  readonly isGenerated = true;
  #locations: CompiledE2["locations"] = [];
  #apiCalls: CompiledE2["apiCalls"] | undefined;

  constructor(
    entry: string,
    source: string,
    read: FileReader,
    private readonly options: Pick<CompileOptions, "maxSize" | "mount" | "api" | "isPasted">,
  ) {
    super(entry, source, read, "# ");
  }

  resolve(): never {
    throw new FaultError("syntax", "An E2 script cannot import modules");
  }

  javaScriptOf(_name: string, charge: (fuel: number) => void): string {
    const { entry, options } = this;
    const readAndRecord = (path: string): string | undefined => {
      const text = this.read?.(path);
      if (text !== undefined) this.add(path, text);
      return text;
    };
    const read = Object.assign(readAndRecord, { list: this.read?.list });
    const { code, locations, warnings, apiCalls } = compileE2(entry, this.sources.get(entry) as string, {
      ...options,
      read,
      charge,
    });
    this.#locations = locations;
    this.#apiCalls = apiCalls;
    this.warnings = warnings.map(({ at, message }) => `${at.file}:${at.line}: ${message}`);
    this.size = Math.max(this.size, code.length);
    return code;
  }

  /** A call of one of the game's functions, `Name(`, is found by the compiler, since E2 may spell it differently. */
  override locateText(text: string, files?: Iterable<string>): SourceLocation {
    const call = text.endsWith("(") && this.#apiCalls?.get(text.slice(0, -1));
    return call ? { file: call.file, line: call.line } : super.locateText(text, files);
  }

  /** Omits the library's stack frames. A user function's generated name is its own name, a `$` and a serial number. */
  override toSourceFrame({ name, line }: StackFrame): StackFrame | undefined {
    const location = this.#locations[line - 1];
    return location && { ...location, name: /^(\w+)\$/.exec(name)?.[1] ?? "" };
  }
}
