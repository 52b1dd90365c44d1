import { FaultError } from "./fault";
import { RUNTIME, TAG } from "./layout";
import type { Pointer, Value, Vm } from "./vm";

/** An exception that reached the host. */
export class Thrown {
  constructor(readonly value: Value) {}
}

export interface RealmAddresses {
  readonly runtime: Pointer;
  readonly context: Pointer;
  /** Room for `MAX_ARGUMENTS` pointers. */
  readonly argumentList: Pointer;
  readonly randomState: Pointer;
}

export const MAX_ARGUMENTS = 3;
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

  constructor(
    private readonly machine: Vm,
    places: RealmAddresses,
  ) {
    this.#longs = new BigInt64Array(machine.bytes.buffer);
    this.#runtime = places.runtime;
    this.#context = places.context;
    this.#undefined = machine.quickjs.QTS_GetUndefined();
    this.#argumentList = places.argumentList;
    this.#randomState = places.randomState;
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
    this.machine.setWord(this.#runtime + RUNTIME.gcThreshold, -1);
    // A frame starts with the address of its caller's.
    let frame = words[(this.#runtime + RUNTIME.currentFrame) / 4];
    for (let depth = 0; frame && depth < DIAGNOSIS_FRAMES; depth++) frame = words[frame / 4];
    if (frame) this.machine.setWord(frame, 0);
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

  /** A string's text, or undefined for any other value. No script code runs. */
  textIn(value: Value): string | undefined {
    const { machine } = this;
    const tag = machine.tagOf(value);
    if (tag !== TAG.string && tag !== TAG.rope) return undefined;
    const block = machine.quickjs.QTS_GetString(this.#context, value);
    if (!block) throw new FaultError("memory", "Out of memory");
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
}
