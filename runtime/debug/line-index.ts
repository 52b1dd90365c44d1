/**
 * Maps a script's instructions to its lines. QuickJS's own line tables have no entry for a declaration or a jump, and know nothing of
 * block scopes, and adding either would change the chip's heap. So the script is compiled a second time in the scratch
 * sandbox, with more positions. Both compilations give the same instructions.
 */
import type { Program } from "../languages/program";
import type { SourceLocation } from "../sandbox/fault";
import { MAX_IMAGE_BYTES } from "../sandbox/layout";
import type { Pointer } from "../sandbox/vm";
import type { DebugSandbox } from "./debug-sandbox";
import { BYTECODE, INSTRUCTION_LENGTHS, PARSED_FUNCTION, PARSER, TOKEN_KINDS } from "./heap-layout";
import type { HeapReader, LineEntry } from "./heap-reader";

/** The instructions of a function from `offset` up to the next site, which come from one place in the source. */
export interface Site {
  readonly offset: number;
  readonly file: string;
  readonly line: number;
  /** False where a statement comes back to one of its earlier lines, as for a call whose arguments span lines. */
  readonly canStop: boolean;
  /** See `HeapReader.localsOf`. */
  readonly lastInScope: number;
}

/** A `break` or a `continue` that QuickJS has merged into the branch of its `if`. */
export interface MergedJump {
  readonly site: Site;
  /** The offset of the next instruction if the jump is not made. */
  readonly notTaken: number;
}

export interface IndexedFunction {
  /** The site of the instruction at each offset. */
  readonly sites: readonly Site[];
  /** By the offset of the branch. */
  readonly branches: ReadonlyMap<number, MergedJump>;
}

/** The parser's state at a source position. `order` counts the positions as they are parsed. */
interface ParsedPosition {
  readonly order: number;
  readonly lastInScope: number;
  /** Whether the position is that of a `break` or a `continue`. */
  readonly isJump: boolean;
}

const INDEX_FUEL = 1e9;

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** The positions in one module's JavaScript, by `line:column`. */
class ParsedModule {
  readonly positions = new Map<string, ParsedPosition>();
  /** By byte offset. A column counts characters. */
  readonly #lines: Int32Array;
  readonly #columns: Int32Array;

  constructor(text: Uint8Array) {
    this.#lines = new Int32Array(text.length + 1);
    this.#columns = new Int32Array(text.length + 1);
    for (let i = 0, line = 1, column = 1; i <= text.length; i++) {
      this.#lines[i] = line;
      this.#columns[i] = column;
      if (text[i] === 0x0a) [line, column] = [line + 1, 1];
      else if ((text[i] & 0xc0) !== 0x80) column++;
    }
  }

  add(offset: number, lastInScope: number, isJump: boolean): void {
    const key = `${this.#lines[offset]}:${this.#columns[offset]}`;
    if (!this.positions.has(key)) this.positions.set(key, { order: this.positions.size, lastInScope, isJump });
  }
}

/** The entries that come back to a line which has had an entry, after a later line has had one. */
function returningEntries(entries: readonly (LineEntry & ParsedPosition)[]): Set<LineEntry> {
  const [seen, returning] = [new Set<number>(), new Set<LineEntry>()];
  let furthest = 0;
  for (const entry of entries.toSorted((p, q) => p.order - q.order)) {
    if (entry.line < furthest && seen.has(entry.line)) returning.add(entry);
    seen.add(entry.line);
    furthest = Math.max(furthest, entry.line);
  }
  return returning;
}

export class LineIndex {
  /** By module, and then by `HeapReader.keyOf`. */
  readonly #functions = new Map<string, Map<string, IndexedFunction>>();
  /** The lines at which a run can stop, by source file. */
  readonly #lines = new Map<string, Set<number>>();

  constructor(private readonly scratch: DebugSandbox) {}

  hasModule(name: string): boolean {
    return this.#functions.has(name);
  }

  /** Undefined for a function of E2's library. */
  functionAt(module: string, key: string): IndexedFunction | undefined {
    return this.#functions.get(module)?.get(key);
  }

  /** The first line with code at or after `line`. */
  lineWithCode(file: string, line: number): number | undefined {
    let first = Infinity;
    for (const each of this.#lines.get(file) ?? []) if (each >= line && each < first) first = each;
    return first === Infinity ? undefined : first;
  }

  /** Compiles a program that has not been loaded, and indexes its modules. Returns false if it does not compile. */
  add(program: Program): boolean {
    const { scratch } = this;
    const { heap } = scratch;
    const parsed = new Map<string, ParsedModule>();
    const onPosition = (parser: Pointer, position: Pointer): void => {
      const [text, file] = [heap.word(parser + PARSER.start), heap.word(parser + PARSER.file)];
      const name = decoder.decode(heap.bytes.subarray(file, heap.bytes.indexOf(0, file)));
      const module = parsed.get(name) ?? new ParsedModule(heap.bytes.subarray(text, heap.word(parser + PARSER.end)));
      parsed.set(name, module);
      const lastInScope = heap.word(heap.word(parser + PARSER.function) + PARSED_FUNCTION.lastVariableInScope);
      const kind = position === heap.word(parser + PARSER.token) && heap.word(parser + PARSER.tokenKind);
      module.add(position - text, lastInScope, kind === TOKEN_KINDS.break || kind === TOKEN_KINDS.continue);
    };
    const context = { fuel: INDEX_FUEL, memory: MAX_IMAGE_BYTES, now: 0, modules: program, call: () => undefined };
    scratch.enter(scratch.template, context);
    const fault = scratch.catchFault(() => scratch.compileForIndex(onPosition));
    if (!this.hasModule(program.entry)) this.#functions.set(program.entry, new Map());
    if (fault) return false;
    for (const bytecode of heap.functions()) {
      const module = heap.fileOf(bytecode);
      if (program.sources.has(module)) this.#addFunction(program, heap, bytecode, parsed.get(module));
    }
    return true;
  }

  #addFunction(program: Program, heap: HeapReader, bytecode: Pointer, parsed: ParsedModule | undefined): void {
    const module = heap.fileOf(bytecode);
    const locate = ({ line, column }: LineEntry) => program.toSourceFrame({ name: "", file: module, line, column });
    const opcodeAt = (offset: number): number => heap.bytes[heap.word(bytecode + BYTECODE.code) + offset];
    const [start, ...table] = heap.lineTableOf(bytecode);
    const entries = table.flatMap((entry) => {
      const position = parsed?.positions.get(`${entry.line}:${entry.column}`);
      if (!position || !locate(entry)) return [];
      // QuickJS merges a store with the next statement's load of the same variable. The store belongs to the earlier line.
      const offset = entry.offset + (INSTRUCTION_LENGTHS.set[opcodeAt(entry.offset)] ?? 0);
      return { ...entry, ...position, offset };
    });
    const first = locate(start) ? start : entries[0];
    if (!first) return;
    const returning = returningEntries(entries);
    const siteOf = (entry: LineEntry, rest: Omit<Site, "file" | "line">): Site => {
      const { file, line } = locate(entry) as SourceLocation;
      if (rest.canStop) this.#lines.set(file, (this.#lines.get(file) ?? new Set<number>()).add(line));
      return { file, line, ...rest };
    };
    const starts = [siteOf(first, { offset: 0, canStop: false, lastInScope: -1 })];
    const branches = new Map<number, MergedJump>();
    for (const entry of entries) {
      const { offset, lastInScope, isJump } = entry;
      const site = (): Site => siteOf(entry, { offset, lastInScope, canStop: !returning.has(entry) });
      const branchLength = INSTRUCTION_LENGTHS.branch[opcodeAt(offset)];
      // A jump that is neither of these has been optimised away, and its position has passed to other code.
      if (!isJump || INSTRUCTION_LENGTHS.goto[opcodeAt(offset)]) starts.push(site());
      else if (branchLength) branches.set(offset, { site: site(), notTaken: offset + branchLength });
    }
    const sites = new Array<Site>(heap.word(bytecode + BYTECODE.length));
    for (const [i, site] of starts.entries()) sites.fill(site, site.offset, starts[i + 1]?.offset);
    const functions = this.#functions.get(module) ?? new Map<string, IndexedFunction>();
    this.#functions.set(module, functions.set(heap.keyOf(bytecode), { sites, branches }));
  }
}
