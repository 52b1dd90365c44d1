import type { Pose } from "../../../engine/math/pose";
import type { StackFrame } from "../../sandbox/diagnosis";
import { FaultError } from "../../sandbox/fault";
import type { FileReader } from "../../text/files";
import { Program } from "../program";
import { type CompiledE2, compileE2 } from "./compiler/compile";

/** A script in Expression 2. With its includes, it becomes one module. */
export class E2Program extends Program {
  readonly isGenerated = true;
  #places: CompiledE2["places"] = [];

  constructor(
    entry: string,
    source: string,
    read: FileReader,
    private readonly maxSize: number,
    private readonly mount?: Pose,
  ) {
    super(entry, source, read, "# ");
  }

  resolve(): never {
    throw new FaultError("syntax", "An E2 script imports nothing");
  }

  javaScriptOf(_name: string, charge: (fuel: number) => void): string {
    const { entry, maxSize, mount } = this;
    const keep = (path: string): string | undefined => {
      const text = this.read?.(path);
      if (text !== undefined) this.add(path, text);
      return text;
    };
    const read = Object.assign(keep, { list: this.read?.list });
    const { code, places, warnings } = compileE2(entry, this.sources.get(entry) as string, {
      read,
      maxSize,
      mount,
      charge,
    });
    this.#places = places;
    this.warnings = warnings.map(({ at, message }) => `${at.file}:${at.line}: ${message}`);
    this.size = Math.max(this.size, code.length);
    return code;
  }

  /** The library's frames are left out. A function of the script's has a serial number after its name. */
  override toSourceFrame({ name, line }: StackFrame): StackFrame | undefined {
    const place = this.#places[line - 1];
    return place && { ...place, name: /^(\w+)\$/.exec(name)?.[1] ?? "" };
  }
}
