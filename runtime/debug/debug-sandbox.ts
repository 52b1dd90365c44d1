import { fromBase64 } from "@exodus/bytes/base64.js";
import { inflateSync } from "fflate";
import { scriptTemplate } from "../chip/shared-sandbox";
import type { ENTRIES } from "../protocol/index";
import type { Fault } from "../sandbox/fault";
import { BREAK, IMAGE_START, RED_ZONE, STACK_FLOOR, STACK_TOP, TAG } from "../sandbox/layout";
import type { Realm } from "../sandbox/realm";
import { type Image, type RunContext, Sandbox } from "../sandbox/sandbox";
import { type Pointer, type QuickJs, type Value, Vm } from "../sandbox/vm";
import { HeapReader } from "./heap-reader";

/** The globals that build/quickjs/debug-hooks.ts adds. */
type DebugQuickJs = QuickJs & Record<"tracedRuntime" | "isIndexing", { value: number }>;

/** Watches one run. */
export interface RunListener {
  /** Called before each instruction outside the script API. `fuel` is the fuel that is left. */
  instruction(frame: Pointer, bytecode: Pointer, pc: Pointer, fuel: number): void;
  end(fuelUsed: number): void;
}

/** The memory and the stack that code in a copy may use, beyond those of the stopped run. */
const COPY_BYTES = 16 << 20;
const COPY_STACK_BYTES = 256 << 10;
const COPY_DEPTH = 50_000;

/** A sandbox on the debug build of QuickJS. Its images and its fuel are the same as the ordinary sandbox's. */
export class DebugSandbox extends Sandbox<(typeof ENTRIES)[number]> {
  heap!: HeapReader;
  realm!: Realm;
  /** The function object of `exportPersisted`, which has the same address in every image. */
  exportPersisted!: Pointer;
  /** Called as a run starts. A run with no listener is not traced. */
  onRun: ((context: RunContext) => RunListener | undefined) | undefined;
  #vm!: Vm;
  #quickjs!: DebugQuickJs;
  #runtime!: Pointer;
  #listener: RunListener | undefined;
  #onSourcePosition: ((parser: Pointer, position: Pointer) => void) | undefined;

  static async load(binary: BufferSource): Promise<DebugSandbox> {
    const [sandbox, template] = [new DebugSandbox(), scriptTemplate()];
    const vm = await Vm.create(binary, sandbox, {
      instruction: (frame: Pointer, bytecode: Pointer, pc: Pointer, fuel: number) =>
        sandbox.#listener?.instruction(frame, bytecode, pc, fuel),
      sourcePosition: (parser: Pointer, position: Pointer) => sandbox.#onSourcePosition?.(parser, position),
    });
    sandbox.realm = sandbox.install(vm, template);
    sandbox.#vm = vm;
    sandbox.#quickjs = vm.quickjs as DebugQuickJs;
    sandbox.#runtime = template.realm.runtime;
    sandbox.heap = new HeapReader(vm.bytes, template.realm.runtime);
    sandbox.exportPersisted = sandbox.heap.word(template.entries.exportPersisted);
    return sandbox;
  }

  override enter(image: Image, context: RunContext): void {
    super.enter(image, context);
    this.#listener = this.onRun?.(context);
  }

  override catchFault(work: () => void): Fault | undefined {
    const listener = this.#listener;
    this.#quickjs.tracedRuntime.value = listener ? this.#runtime : 0;
    const fault = super.catchFault(() => {
      try {
        work();
      } finally {
        // Describing a fault may run the script's getters, which are not part of the run.
        this.stopTracing();
      }
    });
    listener?.end(this.fuelUsed);
    return fault;
  }

  /** Lets the rest of the current run go at full speed. */
  stopTracing(): void {
    this.#quickjs.tracedRuntime.value = 0;
  }

  /** Like `compile`, but more statements get source positions, and each position is reported as it is parsed. */
  compileForIndex(onSourcePosition: (parser: Pointer, position: Pointer) => void): void {
    this.#onSourcePosition = onSourcePosition;
    this.#quickjs.isIndexing.value = 1;
    try {
      this.compile();
    } finally {
      this.#quickjs.isIndexing.value = 0;
      this.#onSourcePosition = undefined;
    }
  }

  /** Like `enter`, with a copy of the heap and the stack of the run that `source` is tracing. Addresses stay valid. */
  enterCopyOf(source: DebugSandbox, context: RunContext): void {
    this.enter(this.template, context);
    const [from, to, quickjs] = [source.#vm.bytes, this.#vm.bytes, this.#quickjs];
    const heapEnd = source.heap.word(BREAK);
    const stackPointer = source.#quickjs.stackPointer.value - RED_ZONE;
    to.set(from.subarray(IMAGE_START, heapEnd), IMAGE_START);
    to.set(from.subarray(stackPointer, STACK_TOP), stackPointer);
    quickjs.markRange(IMAGE_START, heapEnd - IMAGE_START);
    quickjs.stackPointer.value = quickjs.stackLowest.value = stackPointer;
    quickjs.stackFloor.value = STACK_FLOOR - COPY_STACK_BYTES;
    quickjs.depth.value = COPY_DEPTH;
    this.#vm.limitMemory(heapEnd - IMAGE_START + COPY_BYTES);
  }

  /** Undefined for a value that is not a number, and for NaN. */
  numberAt(value: Value): number | undefined {
    const number = this.#vm.numberIn(value);
    return Number.isNaN(number) || this.#vm.tagOf(value) === TAG.bool ? undefined : number;
  }

  /** Gives the next piece of work in a copy its own limit. */
  refuel(fuel: number): void {
    this.#vm.fuel = fuel;
  }
}

export interface DebugSandboxes {
  /** Runs the chips of a simulation that has a debugger. */
  readonly traced: DebugSandbox;
  /** Runs the debugger's own guest code, so that `traced` never does. */
  readonly scratch: DebugSandbox;
}

async function loadSandboxes(): Promise<DebugSandboxes> {
  const { DEBUG_QUICKJS_DEFLATED } = await import("../generated/debug-quickjs");
  const binary = inflateSync(fromBase64(DEBUG_QUICKJS_DEFLATED));
  return { traced: await DebugSandbox.load(binary), scratch: await DebugSandbox.load(binary) };
}

let sandboxes: Promise<DebugSandboxes> | undefined;

/** This thread's debug sandboxes, which all debuggers share. The first call loads the debug build. */
export function debugSandboxes(): Promise<DebugSandboxes> {
  sandboxes ??= loadSandboxes().catch((error) => {
    // A download that has failed may succeed later.
    sandboxes = undefined;
    throw error;
  });
  return sandboxes;
}
