import { FaultError } from "./fault";
import type { PatchFunctions } from "./images";
import {
  BREAK,
  FLOAT_SHIFT,
  FUEL,
  HEAP_START,
  IMAGE_START,
  MAX_IMAGE_BYTES,
  MEMORY_BYTES,
  RED_ZONE,
  STACK_FLOOR,
  TAG,
} from "./layout";

/** An address in the VM's memory. A `Value` is the address of a QuickJS value. */
export type Pointer = number;
export type Value = Pointer;

type Global = WebAssembly.Global & { value: number };

/**
 * The exports of the metered binary that the sandbox uses: quickjs-emscripten's C interface, and the meter's globals.
 */
export interface QuickJs extends PatchFunctions {
  readonly depth: Global;
  readonly heapLimit: Global;
  readonly stackPointer: Global;
  readonly stackFloor: Global;
  readonly stackLowest: Global;
  readonly rejectionTracker: Global;
  initialise(): void;
  resetLimits(depth: number, heapLimit: number): void;
  /** Enables the vector fast paths. Takes the addresses of a vector, its class and `VECTOR_METHODS`. */
  adoptVector(...objects: Pointer[]): void;
  /** Takes the addresses of the shared slots, and then of a body, `BODY_METHODS` and `VECTOR_FUNCTIONS`. */
  adoptVectorSources(slots: Pointer, ...objects: Pointer[]): void;
  callProcedure(context: Pointer, fn: Value, thrown: Value): number;
  malloc(size: number): Pointer;
  free(block: Pointer): void;
  QTS_NewRuntime(): Pointer;
  QTS_NewContext(runtime: Pointer, intrinsics: number): Pointer;
  QTS_RuntimeSetMaxStackSize(runtime: Pointer, size: number): void;
  QTS_RuntimeEnableModuleLoader(runtime: Pointer, ownResolver: number): void;
  QTS_IsJobPending(runtime: Pointer): number;
  QTS_ExecutePendingJob(runtime: Pointer, maxJobs: number, lastContext: Pointer): Value;
  QTS_GetUndefined(): Value;
  QTS_NewFloat64(context: Pointer, value: number): Value;
  QTS_NewString(context: Pointer, text: Pointer): Value;
  QTS_NewArrayBuffer(context: Pointer, bytes: Pointer, length: number): Value;
  QTS_NewFunction(context: Pointer, name: Pointer, length: number, isConstructor: number, id: number): Value;
  QTS_GetString(context: Pointer, value: Value): Pointer;
  QTS_FreeCString(context: Pointer, text: Pointer): void;
  QTS_FreeValuePointer(context: Pointer, value: Value): void;
  QTS_GetProp(context: Pointer, object: Value, key: Value): Value;
  QTS_Call(context: Pointer, fn: Value, self: Value, count: number, args: Pointer): Value;
  QTS_Eval(context: Pointer, code: Pointer, length: number, file: Pointer, detect: number, flags: number): Value;
  QTS_ResolveException(context: Pointer, result: Value): Value;
  QTS_Throw(context: Pointer, error: Value): Value;
}

/** The callbacks that QuickJS needs from its host. */
export interface VmHost {
  /** Milliseconds, for `Date`. */
  now(): number;
  /** The native function through which the guest makes every host call. Returns a new value, or 0 for `undefined`. */
  call(count: number, args: Value): Value;
  /** The next two methods return text in an allocated block, which QuickJS frees. */
  resolveModule(importer: Pointer, specifier: Pointer): Pointer;
  loadModule(name: Pointer): Pointer;
  /** A `throw` statement is about to throw this value. */
  throwing(value: Value): void;
  /**
   * A promise was rejected with no handler, or has since got a handler. `promise` and `reason` are raw 8-byte values.
   */
  rejection(promise: bigint, reason: bigint, handled: boolean): void;
}

/**
 * The limit on the host's stack, in bytes as the meter estimates them. A Chromium worker has about 500,000, the least
 * of the hosts tested. A script's call takes about 700, or 2,000 through a built-in such as `map`.
 */
const MAX_DEPTH = 425_000;

const SHORT_TEXT = 1000;

const START_FUEL = 1e9;

const heapLimitFor = (imageBytes: number): Pointer => IMAGE_START + Math.min(imageBytes, MAX_IMAGE_BYTES);

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** The one instance of metered QuickJS, which runs every chip in turn. Its memory never grows, so views stay valid. */
export class Vm {
  readonly quickjs: QuickJs;
  readonly bytes: Uint8Array;
  readonly words: Int32Array;
  readonly #float = new Float64Array(1);
  readonly #floatWords = new Int32Array(this.#float.buffer);

  private constructor(instance: WebAssembly.Instance, memory: WebAssembly.Memory) {
    this.quickjs = instance.exports as unknown as QuickJs;
    this.bytes = new Uint8Array(memory.buffer);
    this.words = new Int32Array(memory.buffer);
    this.words[BREAK / 4] = HEAP_START;
    this.reset(START_FUEL, MAX_IMAGE_BYTES);
    this.quickjs.initialise();
  }

  /** Only the debug build of the binary imports `debug`. */
  static async create(binary: BufferSource, host: VmHost, debug: WebAssembly.ModuleImports = {}): Promise<Vm> {
    const pages = MEMORY_BYTES / 65536;
    const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
    const words = new Int32Array(memory.buffer);
    const clear = (address: Pointer, count = 1): void => {
      (instance.exports as unknown as QuickJs).markRange(address, 4 * count);
      words.fill(0, address / 4, address / 4 + count);
    };
    const clearBoth = (first: Pointer, second: Pointer): number => {
      clear(first);
      clear(second);
      return 0;
    };
    const imports = {
      memory,
      now: () => host.now(),
      call: (_context: Pointer, _self: Value, count: number, args: Value) => host.call(count, args),
      resolveModule: (_runtime: Pointer, _context: Pointer, from: Pointer, name: Pointer) =>
        host.resolveModule(from, name),
      loadModule: (_runtime: Pointer, _context: Pointer, name: Pointer) => host.loadModule(name),
      throwing: (value: Value) => host.throwing(value),
      rejection: (_context: Pointer, promise: bigint, reason: bigint, handled: number) =>
        host.rejection(promise, reason, handled !== 0),
      // An empty environment and UTC, wherever the host is.
      environSizes: clearBoth,
      environ: () => 0,
      timeZone: clearBoth,
      localTime: (_time: bigint, fields: Pointer) => clear(fields, 11),
      releaseHostRef: () => {},
      heapFull: () => {
        throw new FaultError("memory", "Out of memory");
      },
      unsupported: () => {
        throw new FaultError("error", "QuickJS aborted while running this script");
      },
    };
    // Instantiating runs the module's start function.
    words[FUEL / 4] = START_FUEL;
    const { instance } = await WebAssembly.instantiate(binary, { host: imports, debug });
    return new Vm(instance, memory);
  }

  /** The fuel that is left. It is negative once the fuel has run out. */
  get fuel(): number {
    return this.words[FUEL / 4];
  }

  set fuel(fuel: number) {
    this.words[FUEL / 4] = fuel;
  }

  /** Resets the stack, fuel and memory limit for a new top-level call, whatever state the last call left. */
  reset(fuel: number, memoryLimit: number): void {
    this.fuel = fuel;
    this.quickjs.resetLimits(MAX_DEPTH, heapLimitFor(memoryLimit));
  }

  /** Limits the image's growth to this many bytes. An image that is already larger keeps its size. */
  limitMemory(bytes: number): void {
    this.quickjs.heapLimit.value = heapLimitFor(bytes);
  }

  /** After a trap, grants enough fuel, stack and memory to read the abandoned stack frames, which stay in place. */
  grantDiagnosisBudget(fuel: number): void {
    const { quickjs } = this;
    quickjs.stackPointer.value = quickjs.stackLowest.value - RED_ZONE;
    quickjs.stackFloor.value = STACK_FLOOR - (64 << 10);
    quickjs.depth.value = 20_000;
    this.fuel = fuel;
    quickjs.heapLimit.value = this.words[BREAK / 4] + (512 << 10);
  }

  setWord(address: Pointer, value: number): void {
    this.quickjs.markRange(address, 4);
    this.words[address / 4] = value;
  }

  tagOf(value: Value): number {
    return this.words[value / 4 + 1];
  }

  /** Reads a number or a boolean as a number, and any other value as NaN. Runs no guest code. */
  numberIn(value: Value): number {
    const payload = this.words[value / 4];
    const tag = this.tagOf(value);
    if (tag === TAG.int || tag === TAG.bool) return payload;
    if (tag >= TAG.first && tag < TAG.float) return Number.NaN;
    this.#floatWords[0] = payload;
    this.#floatWords[1] = tag + FLOAT_SHIFT;
    return this.#float[0];
  }

  /** Copies text into a new block, and returns the block and the text's length in bytes. */
  writeText(text: string): [Pointer, number] {
    // Encoding into a new array is slow, so a short text gets room for the longest encoding instead.
    const encoded = text.length > SHORT_TEXT ? encoder.encode(text) : undefined;
    const room = encoded?.length ?? 3 * text.length;
    const block = this.quickjs.malloc(room + 1);
    this.quickjs.markRange(block, room + 1);
    if (encoded) this.bytes.set(encoded, block);
    const written = encoded?.length ?? encoder.encodeInto(text, this.bytes.subarray(block, block + room)).written;
    this.bytes[block + written] = 0;
    return [block, written];
  }

  readText(block: Pointer): string {
    return decoder.decode(this.bytes.subarray(block, this.bytes.indexOf(0, block)));
  }
}
