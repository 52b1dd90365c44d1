import { Stop } from "./fault";
import { EVAL, RUNTIME, STRIP, TAG, VECTOR_METHODS } from "./layout";
import type { Machine, Pointer, Value } from "./machine";

/** An exception that reached the host. */
export class Thrown {
  constructor(readonly value: Value) {}
}

const MAX_ARGUMENTS = 3;
const DIAGNOSIS_FRAMES = 60;

/**
 * The QuickJS runtime and context that every image contains, at the same addresses, since all
 * images descend from one template. Methods act on whichever image is loaded.
 */
export class Realm {
  readonly #runtime: Pointer;
  readonly #context: Pointer;
  readonly #undefined: Value;
  readonly #argumentList: Pointer;
  readonly #randomState: Pointer;
  readonly #longs: BigInt64Array;

  /** `clock` is what the machine's `now` gives during this call. */
  constructor(
    private readonly machine: Machine,
    clock: number,
  ) {
    const { quickjs } = machine;
    this.#longs = new BigInt64Array(machine.bytes.buffer);
    this.#runtime = quickjs.QTS_NewRuntime();
    // The meter guards the stack. QuickJS's own check throws an error that a script could catch.
    quickjs.QTS_RuntimeSetMaxStackSize(this.#runtime, 0);
    quickjs.QTS_RuntimeEnableModuleLoader(this.#runtime, 1);
    this.#setField(RUNTIME.rejectionTracker, quickjs.rejectionTracker.value);
    this.#context = quickjs.QTS_NewContext(this.#runtime, 0);
    this.#undefined = quickjs.QTS_GetUndefined();
    this.#argumentList = quickjs.malloc(4 * MAX_ARGUMENTS);
    // A context seeds `Math.random` with the time in microseconds, which shows where the state is.
    this.#randomState =
      8 * this.#longs.subarray(0, this.#context / 8 + 128).indexOf(BigInt(clock * 1000), this.#context / 8);
    if (this.#randomState < 0) throw new Error("The state of Math.random is not where it should be.");
  }

  /** The bytes that live objects hold, and garbage that awaits a collection. */
  get liveBytes(): number {
    return this.machine.words[(this.#runtime + RUNTIME.liveBytes) / 4];
  }

  seedRandom(seed: bigint): void {
    // The generator, xorshift64*, would stay at zero for ever.
    this.#longs[this.#randomState / 8] = seed | 1n;
    this.machine.quickjs.markRange(this.#randomState, 8);
  }

  /**
   * Makes an image that has trapped safe and cheap to read a stack from: it may be half-way through
   * a collection, so none may start, and all but its innermost calls are cut off.
   */
  prepareForDiagnosis(): void {
    const { words } = this.machine;
    this.#setField(RUNTIME.gcThreshold, -1);
    // A frame starts with the address of its caller's.
    let frame = words[(this.#runtime + RUNTIME.currentFrame) / 4];
    for (let depth = 0; frame && depth < DIAGNOSIS_FRAMES; depth++) frame = words[frame / 4];
    if (frame) this.machine.setWord(frame, 0);
  }

  /** Evaluates a script without keeping its text or line table, so its frames do not show in stacks. */
  evaluateUnseen(code: string): Value {
    this.strip(STRIP.sourceAndLines);
    const result = this.evaluate(code, "api", EVAL.script);
    this.strip(STRIP.nothing);
    return result;
  }

  /** What is not kept of the functions that are compiled from now on. */
  strip(flags: number): void {
    const address = this.#runtime + RUNTIME.stripFlags;
    this.machine.bytes[address] = flags;
    this.machine.quickjs.markRange(address, 1);
  }

  evaluate(code: string, file: string, flags: number): Value {
    const { machine } = this;
    const [text, length] = machine.writeText(code);
    const [name] = machine.writeText(file);
    const result = machine.quickjs.QTS_Eval(this.#context, text, length, name, 0, flags);
    machine.quickjs.free(text);
    machine.quickjs.free(name);
    return this.#unlessThrown(result);
  }

  /** The caller releases the result, and still owns the arguments. */
  call(fn: Value, ...args: Value[]): Value {
    const { quickjs } = this.machine;
    for (let i = 0; i < args.length; i++) this.machine.setWord(this.#argumentList + 4 * i, args[i]);
    return this.#unlessThrown(quickjs.QTS_Call(this.#context, fn, this.#undefined, args.length, this.#argumentList));
  }

  /** What a function gives, if that is text. */
  callForText(fn: Value, argument?: Value): string | undefined {
    const result = argument ? this.call(fn, argument) : this.call(fn);
    const text = this.textIn(result);
    this.release(result);
    return text;
  }

  runJobs(): void {
    const { quickjs } = this.machine;
    if (!quickjs.QTS_IsJobPending(this.#runtime)) return;
    const result = quickjs.QTS_ExecutePendingJob(this.#runtime, -1, this.#argumentList);
    if (Number.isNaN(this.machine.numberIn(result))) throw new Thrown(result);
    this.release(result);
  }

  release(value: Value): void {
    this.machine.quickjs.QTS_FreeValuePointer(this.#context, value);
  }

  /** Lends raw values to `use` under addresses, without touching their reference counts. */
  borrow(values: bigint[], use: (addresses: Value[]) => void): void {
    const block = this.machine.quickjs.malloc(8 * values.length);
    this.#longs.set(values, block / 8);
    this.machine.quickjs.markRange(block, 8 * values.length);
    use(values.map((_, i) => block + 8 * i));
    this.machine.quickjs.free(block);
  }

  newNumber(value: number): Value {
    return this.machine.quickjs.QTS_NewFloat64(this.#context, value);
  }

  /** The text ends at its first NUL, so anything that may hold one travels as JSON. */
  newString(text: string): Value {
    const [block] = this.machine.writeText(text);
    const value = this.#unlessThrown(this.machine.quickjs.QTS_NewString(this.#context, block));
    this.machine.quickjs.free(block);
    return value;
  }

  /** A function that calls the machine's host. */
  newHostFunction(): Value {
    return this.machine.quickjs.QTS_NewFunction(this.#context, 0, 0, 0, 0);
  }

  /** An `ArrayBuffer` for the script, and the host's view of the same bytes. */
  newSharedNumbers(count: number): [Value, Float64Array] {
    const { quickjs, bytes } = this.machine;
    const block = quickjs.malloc(8 * count);
    return [
      quickjs.QTS_NewArrayBuffer(this.#context, block, 8 * count),
      new Float64Array(bytes.buffer, block, count).fill(0),
    ];
  }

  /** Lets the interpreter do the arithmetic of vectors like this one. Neither it nor what it leads to is ever released. */
  adoptVector(specimen: Value): void {
    const values = [specimen, ...["constructor", ...VECTOR_METHODS].map((name) => this.property(specimen, name))];
    this.machine.quickjs.adoptVector(...values.map((value) => this.machine.words[value / 4]));
  }

  property(object: Value, name: string): Value {
    const key = this.newString(name);
    const value = this.machine.quickjs.QTS_GetProp(this.#context, object, key);
    this.release(key);
    return this.#unlessThrown(value);
  }

  /** A string's text, or undefined for any other value. No script code runs. */
  textIn(value: Value): string | undefined {
    const { machine } = this;
    const tag = machine.tagOf(value);
    if (tag !== TAG.string && tag !== TAG.rope) return undefined;
    const block = machine.quickjs.QTS_GetString(this.#context, value);
    if (!block) throw new Stop("memory", "Out of memory");
    const text = machine.readText(block);
    machine.quickjs.QTS_FreeCString(this.#context, block);
    return text;
  }

  /** What a host function returns to throw `error`, which it gives up. */
  throwing(error: Value): Value {
    const result = this.machine.quickjs.QTS_Throw(this.#context, error);
    this.release(error);
    return result;
  }

  #unlessThrown(result: Value): Value {
    if (this.machine.tagOf(result) !== TAG.exception) return result;
    const error = this.machine.quickjs.QTS_ResolveException(this.#context, result);
    this.release(result);
    throw new Thrown(error);
  }

  #setField(offset: number, value: number): void {
    this.machine.setWord(this.#runtime + offset, value);
  }
}
