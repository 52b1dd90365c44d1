import type { Run } from "../chip/run";
import type { Pointer } from "../sandbox/vm";
import type { DebugSandbox, RunListener } from "./debug-sandbox";
import { BYTECODE, FRAME, FUNCTION_OBJECT, LEAVING_OPCODES } from "./heap-layout";
import type { HeapReader } from "./heap-reader";
import type { IndexedFunction, Site } from "./line-index";
import type { Position } from "./position";
import type { ScriptSymbols, SymbolCache } from "./script-symbols";

/** One of the script's own functions, in the heap of the traced run. */
export interface TracedFunction extends IndexedFunction {
  readonly bytecode: Pointer;
  /** The address of the first instruction. */
  readonly code: Pointer;
  readonly module: string;
}

/** One call of one of the script's own functions. */
export interface TracedFrame {
  readonly address: Pointer;
  readonly fn: TracedFunction;
  /** The number of the first instruction that the call has executed in this run. */
  readonly enteredAt: number;
  /** The nearest of the script's own frames. */
  caller: TracedFrame | undefined;
  /** 1 for a frame that has no such caller. */
  depth: number;
  /** The offset, site and opcode of the latest instruction. */
  offset: number;
  site: Site;
  opcode: number;
  /** The site and the instruction's number at which the current line began. */
  lineSite: Site | undefined;
  lineStart: number;
  /** Whether a backward jump has begun another iteration of a loop since the line began. */
  hasLooped: boolean;
  /** Whether the current line is a loop's header, whose update comes just before the backward jump. */
  isAtLoopUpdate: boolean;
}

export interface TraceVisitor {
  instruction(trace: RunTrace): void;
  end?(fuelUsed: number): void;
}

/** Follows a run through the script's own functions. The fields describe the instruction that is about to execute. */
export class RunTrace implements RunListener {
  readonly heap: HeapReader;
  frame!: TracedFrame;
  instructionCount = -1;
  fuelLeft = 0;
  /** Whether the instruction begins a new line in its frame, or a new iteration of a loop on one line. */
  startsLine = false;
  /** Whether the instruction is the first of a call. */
  startsCall = false;
  readonly #functions = new Map<Pointer, TracedFunction | null>();
  readonly #frames = new Map<Pointer, TracedFrame>();
  #moduleFunctions = new Map<string, Pointer>();

  constructor(
    readonly sandbox: DebugSandbox,
    readonly run: Run,
    private readonly start: Omit<Position, "instruction">,
    private readonly cache: SymbolCache,
    private readonly visitor: TraceVisitor,
  ) {
    this.heap = sandbox.heap;
  }

  get position(): Position {
    return { ...this.start, instruction: this.instructionCount };
  }

  get symbols(): ScriptSymbols {
    return this.cache.of(this.run.modules, this.run.chip.settings);
  }

  /** The call stack, innermost first. */
  get stack(): TracedFrame[] {
    const frames: TracedFrame[] = [];
    for (let frame: TracedFrame | undefined = this.frame; frame; frame = frame.caller) frames.push(frame);
    return frames;
  }

  nameOf({ address }: TracedFrame): string {
    return this.symbols.functionName(this.heap.functionNameOf(address));
  }

  /** See `HeapReader.moduleFunctions`. */
  moduleFunction(module: string): Pointer {
    if (!this.#moduleFunctions.has(module)) this.#moduleFunctions = this.heap.moduleFunctions();
    return this.#moduleFunctions.get(module) as Pointer;
  }

  instruction(address: Pointer, bytecode: Pointer, pc: Pointer, fuel: number): void {
    let { frame } = this;
    const isSame = frame?.address === address && frame.fn.bytecode === bytecode;
    const fn = isSame ? frame.fn : this.#functionAt(bytecode);
    if (!fn) return;
    const offset = pc - fn.code;
    this.fuelLeft = fuel;
    // The next call may get the address of a frame that has been left, and a loop may jump back to offset 0.
    const isContinued = isSame && !LEAVING_OPCODES.has(frame.opcode);
    this.startsCall = offset === 0 && !isContinued;
    if (!isContinued) frame = this.frame = this.#switchTo(address, fn, offset);
    // A merged jump counts as an instruction of its own, between the branch and its target.
    const jump = fn.branches.size > 0 && fn.branches.get(frame.offset);
    if (jump && offset !== jump.notTaken) this.#reach(jump.site, frame.offset);
    if (offset <= frame.offset) {
      frame.hasLooped = !frame.isAtLoopUpdate;
      frame.isAtLoopUpdate = false;
    }
    frame.offset = offset;
    frame.opcode = this.heap.bytes[pc];
    this.#reach(fn.sites[offset], offset);
  }

  end(fuelUsed: number): void {
    this.visitor.end?.(fuelUsed);
  }

  #reach(site: Site, offset: number): void {
    const { frame } = this;
    const before = frame.lineSite;
    this.instructionCount++;
    frame.site = site;
    this.startsLine = site.canStop && site.offset === offset && (frame.hasLooped || site.line !== before?.line);
    if (this.startsLine) {
      frame.isAtLoopUpdate = before !== undefined && site.line < before.line && site.offset > before.offset;
      frame.lineSite = site;
      frame.lineStart = this.instructionCount;
      frame.hasLooped = false;
    }
    this.visitor.instruction(this);
  }

  #functionAt(bytecode: Pointer): TracedFunction | null {
    const known = this.#functions.get(bytecode);
    if (known !== undefined) return known;
    const { heap } = this;
    const module = heap.fileOf(bytecode);
    const indexed = this.run.modules.sources.has(module) && this.symbols.functionAt(module, heap.keyOf(bytecode));
    const fn = indexed ? { ...indexed, bytecode, code: heap.word(bytecode + BYTECODE.code), module } : null;
    this.#functions.set(bytecode, fn);
    return fn;
  }

  #switchTo(address: Pointer, fn: TracedFunction, offset: number): TracedFrame {
    const known = this.#frames.get(address);
    const frame = known?.fn === fn && !this.startsCall ? known : this.#newFrame(address, fn, offset);
    frame.caller = this.#callerOf(address);
    frame.depth = (frame.caller?.depth ?? 0) + 1;
    return frame;
  }

  /** An async function or a generator may resume in the middle of a line that began in an earlier run. */
  #newFrame(address: Pointer, fn: TracedFunction, offset: number): TracedFrame {
    const frame: TracedFrame = {
      address,
      fn,
      enteredAt: this.instructionCount + 1,
      caller: undefined,
      depth: 1,
      offset: -1,
      site: fn.sites[offset],
      opcode: 0,
      lineSite: offset > 0 ? fn.sites[offset - 1] : undefined,
      lineStart: this.instructionCount + 1,
      hasLooped: false,
      isAtLoopUpdate: false,
    };
    this.#frames.set(address, frame);
    return frame;
  }

  #callerOf(address: Pointer): TracedFrame | undefined {
    const { heap } = this;
    for (let at = heap.word(address + FRAME.caller); at; at = heap.word(at + FRAME.caller)) {
      const frame = this.#frames.get(at);
      if (frame?.fn.bytecode === heap.word(heap.word(at + FRAME.function) + FUNCTION_OBJECT.bytecode)) return frame;
    }
    return undefined;
  }
}
