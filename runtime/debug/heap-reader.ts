import { latin1toString } from "@exodus/bytes/single-byte.js";
import { utf16toStringLoose } from "@exodus/bytes/utf16.js";
import { TAG } from "../sandbox/layout";
import type { Pointer, Value } from "../sandbox/vm";
import {
  BYTECODE,
  CAPTURED,
  FRAME,
  FUNCTION_OBJECT,
  GC_HEADER,
  GC_TYPE,
  LINE_TABLE,
  MODULE,
  RUNTIME_TABLES,
  STRING,
  VARIABLE,
  VARIABLE_REFERENCE,
} from "./heap-layout";

/** A variable under its name in the JavaScript, and the address of its value. */
export interface Binding {
  readonly name: string;
  readonly address: Value;
}

/** The instructions from `offset` on belong to this position in the JavaScript. Lines and columns count from 1. */
export interface LineEntry {
  readonly offset: number;
  readonly line: number;
  readonly column: number;
}

/** Reads QuickJS's frames, functions and variables from a sandbox's memory. No read changes the guest. */
export class HeapReader {
  readonly #view: DataView;

  constructor(
    readonly bytes: Uint8Array,
    private readonly runtime: Pointer,
  ) {
    this.#view = new DataView(bytes.buffer);
  }

  word(address: Pointer): number {
    return this.#view.getInt32(address, true);
  }

  /** The bytecode of every function that has a line table. The script API's functions have none. */
  functions(): Pointer[] {
    return this.#objectsOfType(GC_TYPE.bytecode).filter(
      (at) => this.bytes[at + BYTECODE.flags] & BYTECODE.hasLineTable,
    );
  }

  fileOf(bytecode: Pointer): string {
    return this.#atom(this.word(bytecode + BYTECODE.file));
  }

  /** Empty for an arrow function or a method. A module's top level is `<eval>`. */
  declaredNameOf(bytecode: Pointer): string {
    return this.#atom(this.word(bytecode + BYTECODE.name));
  }

  /** The declared name of a frame's function, or else the name that it got from its variable or its property. */
  functionNameOf(frame: Pointer): string {
    const fn = this.word(frame + FRAME.function);
    const declared = this.declaredNameOf(this.word(fn + FUNCTION_OBJECT.bytecode));
    const name = this.word(fn + FUNCTION_OBJECT.properties) + FUNCTION_OBJECT.name;
    return declared || (this.word(name + 4) === TAG.string ? this.#string(this.word(name)) : "");
  }

  /** Identifies a function within its file, in any compilation of that file. */
  keyOf(bytecode: Pointer): string {
    const [{ line, column }] = this.lineTableOf(bytecode);
    return `${line}:${column}:${this.word(bytecode + BYTECODE.length)}:${this.declaredNameOf(bytecode)}`;
  }

  /** The first entry is the position of the function itself. */
  *lineTableOf(bytecode: Pointer): Generator<LineEntry> {
    let at = this.word(bytecode + BYTECODE.lineTable);
    const end = at + this.word(bytecode + BYTECODE.lineTableLength);
    // The numbers are LEB128, and the signed ones are zigzag-encoded.
    const unsigned = (): number => {
      let value = 0;
      for (let shift = 0; ; shift += 7) {
        const byte = this.bytes[at++];
        value |= (byte & 0x7f) << shift;
        if (byte < 0x80) return value;
      }
    };
    const signed = (): number => {
      const value = unsigned();
      return (value >>> 1) ^ -(value & 1);
    };
    let [offset, line, column] = [0, unsigned() + 1, unsigned() + 1];
    yield { offset, line, column };
    while (at < end) {
      const code = this.bytes[at++] - LINE_TABLE.firstCode;
      offset += code < 0 ? unsigned() : Math.floor(code / LINE_TABLE.range);
      line += code < 0 ? signed() : (code % LINE_TABLE.range) + LINE_TABLE.base;
      column += signed();
      yield { offset, line, column };
    }
  }

  /**
   * A frame's initialised arguments and variables, the outermost first. `lastInScope` is the index of the innermost
   * block-scoped variable that is in scope, or −1.
   */
  localsOf(frame: Pointer, lastInScope: number): Binding[] {
    const bytecode = this.word(this.word(frame + FRAME.function) + FUNCTION_OBJECT.bytecode);
    const [argumentCount, variableCount] = [BYTECODE.argumentCount, BYTECODE.variableCount].map((field) =>
      this.#view.getUint16(bytecode + field, true),
    );
    const definitionOf = (index: number): Pointer => this.word(bytecode + BYTECODE.variables) + VARIABLE.size * index;
    const inBlocks: number[] = [];
    for (let i = lastInScope; i >= 0; i = this.word(definitionOf(argumentCount + i) + VARIABLE.nextInScope))
      inBlocks.unshift(argumentCount + i);
    const inFunction = Array.from({ length: argumentCount + variableCount }, (_, i) => i).filter(
      (i) => i < argumentCount || !(this.bytes[definitionOf(i) + VARIABLE.flags] & VARIABLE.isBlockScoped),
    );
    const [args, variables] = [this.word(frame + FRAME.arguments), this.word(frame + FRAME.variables)];
    return this.#initialised(
      [...inFunction, ...inBlocks].map((i) => ({
        name: this.#atom(this.word(definitionOf(i) + VARIABLE.name)),
        address: i < argumentCount ? args + 8 * i : variables + 8 * (i - argumentCount),
      })),
    );
  }

  /** The initialised variables that a function object has captured, without those of `globalThis`. */
  capturedBy(fn: Pointer): Binding[] {
    const bytecode = this.word(fn + FUNCTION_OBJECT.bytecode);
    const bindings: Binding[] = [];
    for (let i = 0; i < this.word(bytecode + BYTECODE.capturedCount); i++) {
      const definition = this.word(bytecode + BYTECODE.captured) + CAPTURED.size * i;
      const reference = this.word(this.word(fn + FUNCTION_OBJECT.captured) + 4 * i);
      if (!reference || CAPTURED.globalTypes.includes(this.bytes[definition] & 7)) continue;
      const name = this.#atom(this.word(definition + CAPTURED.name));
      bindings.push({ name, address: this.word(reference + VARIABLE_REFERENCE.value) });
    }
    return this.#initialised(bindings);
  }

  /** The function object of each module's top level, by file. It captures all the module's variables and imports. */
  moduleFunctions(): Map<string, Pointer> {
    const linked = this.#objectsOfType(GC_TYPE.module).filter(
      (at) => this.word(at + MODULE.function + 4) === TAG.object,
    );
    return new Map(linked.map((at) => [this.#atom(this.word(at + MODULE.name)), this.word(at + MODULE.function)]));
  }

  #initialised(bindings: Binding[]): Binding[] {
    return bindings.filter(({ address }) => this.word(address + 4) !== TAG.unset);
  }

  #objectsOfType(type: number): Pointer[] {
    const head = this.runtime + RUNTIME_TABLES.gcObjects;
    const found: Pointer[] = [];
    for (let link = this.word(head + GC_HEADER.next); link !== head; link = this.word(link + GC_HEADER.next)) {
      const object = link - GC_HEADER.link;
      if ((this.bytes[object + GC_HEADER.type] & 15) === type) found.push(object);
    }
    return found;
  }

  /** An atom is an interned string's index, or an integer with the top bit set. */
  #atom(atom: number): string {
    if (atom <= 0) return atom ? String(atom & 0x7fffffff) : "";
    return this.#string(this.word(this.word(this.runtime + RUNTIME_TABLES.atoms) + 4 * atom));
  }

  #string(string: Pointer): string {
    const header = this.word(string + STRING.length);
    const start = string + STRING.characters;
    const isWide = header < 0;
    const characters = this.bytes.subarray(start, start + (header & 0x7fffffff) * (isWide ? 2 : 1));
    return isWide ? utf16toStringLoose(characters, "uint8-le") : latin1toString(characters);
  }
}
