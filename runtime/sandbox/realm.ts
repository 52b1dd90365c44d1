import { FaultError } from "./fault";
import { RUNTIME, TAG } from "./layout";
import type { Pointer, Value, Vm } from "./vm";

/** A guest exception that reached the host. */
export class Thrown {
  constructor(readonly value: Value) {}
}

export interface RealmAddresses {
  readonly runtime: Pointer;
  readonly context: Pointer;
  /** A buffer of `MAX_ARGUMENTS` pointers. */
  readonly argumentList: Pointer;
  readonly randomState: Pointer;
}

export const MAX_ARGUMENTS = 3;
const DIAGNOSIS_FRAMES = 60;

/**
 * The QuickJS runtime and context. Every image contains them at the same addresses, since all images derive from one
 * template. The methods act on whichever image is loaded.
 */
export class Realm {
  readonly #runtime: Pointer;
  readonly #context: Pointer;
  readonly #undefined: Value;
  readonly #argumentList: Pointer;
  readonly #randomState: Pointer;
  readonly #longs: BigInt64Array;

  constructor(
    private readonly vm: Vm,
    addresses: RealmAddresses,
  ) {
    this.#longs = new BigInt64Array(vm.bytes.buffer);
    this.#runtime = addresses.runtime;
    this.#context = addresses.context;
    this.#undefined = vm.quickjs.QTS_GetUndefined();
    this.#argumentList = addresses.argumentList;
    this.#randomState = addresses.randomState;
  }

  /** The allocated bytes, including garbage that has not been collected yet. */
  get liveBytes(): number {
    return this.vm.words[(this.#runtime + RUNTIME.liveBytes) / 4];
  }

  seedRandom(seed: bigint): void {
    // The generator, xorshift64*, would stay at zero for ever.
    this.#longs[this.#randomState / 8] = seed | 1n;
    this.vm.quickjs.markRange(this.#randomState, 8);
  }

  /**
   * Makes it safe and cheap to read a stack trace from an image that has trapped. The trap may have interrupted a
   * garbage collection, so collection is disabled. The stack is truncated to its innermost frames.
   */
  prepareForDiagnosis(): void {
    const { words } = this.vm;
    this.vm.setWord(this.#runtime + RUNTIME.gcThreshold, -1);
    // A stack frame starts with the address of its caller's stack frame.
    let frame = words[(this.#runtime + RUNTIME.currentFrame) / 4];
    for (let depth = 0; frame && depth < DIAGNOSIS_FRAMES; depth++) frame = words[frame / 4];
    if (frame) this.vm.setWord(frame, 0);
  }

  /** Sets which debug information (`STRIP`) is discarded from the functions that are compiled afterwards. */
  strip(flags: number): void {
    const address = this.#runtime + RUNTIME.stripFlags;
    this.vm.bytes[address] = flags;
    this.vm.quickjs.markRange(address, 1);
  }

  evaluate(code: string, file: string, flags: number): Value {
    const { vm } = this;
    const [text, length] = vm.writeText(code);
    const [name] = vm.writeText(file);
    const result = vm.quickjs.QTS_Eval(this.#context, text, length, name, 0, flags);
    vm.quickjs.free(text);
    vm.quickjs.free(name);
    return this.#checkException(result);
  }

  /** The caller releases the result, and still owns the arguments. */
  call(fn: Value, ...args: Value[]): Value {
    const { quickjs } = this.vm;
    for (let i = 0; i < args.length; i++) this.vm.setWord(this.#argumentList + 4 * i, args[i]);
    return this.#checkException(quickjs.QTS_Call(this.#context, fn, this.#undefined, args.length, this.#argumentList));
  }

  /** Like `call`, with a receiver and any number of arguments. */
  apply(fn: Value, receiver: Value | undefined, args: readonly Value[]): Value {
    const { quickjs } = this.vm;
    const list = quickjs.malloc(4 * args.length + 4);
    for (const [i, argument] of args.entries()) this.vm.setWord(list + 4 * i, argument);
    const result = quickjs.QTS_Call(this.#context, fn, receiver ?? this.#undefined, args.length, list);
    quickjs.free(list);
    return this.#checkException(result);
  }

  /** Like `call`, and faster, for a function that takes and returns nothing. */
  callProcedure(fn: Value): void {
    const { quickjs } = this.vm;
    if (quickjs.callProcedure(this.#context, fn, this.#argumentList))
      throw new Thrown(quickjs.QTS_ResolveException(this.#context, this.#argumentList));
  }

  /** Calls a function, and returns its result if that is a string. */
  callForText(fn: Value, argument?: Value): string | undefined {
    const result = argument ? this.call(fn, argument) : this.call(fn);
    const text = this.textIn(result);
    this.release(result);
    return text;
  }

  runJobs(): void {
    const { quickjs } = this.vm;
    if (!quickjs.QTS_IsJobPending(this.#runtime)) return;
    const result = quickjs.QTS_ExecutePendingJob(this.#runtime, -1, this.#argumentList);
    if (Number.isNaN(this.vm.numberIn(result))) throw new Thrown(result);
    this.release(result);
  }

  release(value: Value): void {
    this.vm.quickjs.QTS_FreeValuePointer(this.#context, value);
  }

  /** Copies raw values into memory and passes their addresses to `use`, without changing their reference counts. */
  borrow(values: bigint[], use: (addresses: Value[]) => void): void {
    const block = this.vm.quickjs.malloc(8 * values.length);
    this.vm.quickjs.markRange(block, 8 * values.length);
    this.#longs.set(values, block / 8);
    use(values.map((_, i) => block + 8 * i));
    this.vm.quickjs.free(block);
  }

  newNumber(value: number): Value {
    return this.vm.quickjs.QTS_NewFloat64(this.#context, value);
  }

  /** The text is cut at its first NUL, so text that may contain one must be sent as JSON. */
  newString(text: string): Value {
    const [block] = this.vm.writeText(text);
    const value = this.#checkException(this.vm.quickjs.QTS_NewString(this.#context, block));
    this.vm.quickjs.free(block);
    return value;
  }

  /** Reads a string. Returns undefined for any other value. Runs no guest code. */
  textIn(value: Value): string | undefined {
    const { vm } = this;
    const tag = vm.tagOf(value);
    if (tag !== TAG.string && tag !== TAG.rope) return undefined;
    const block = vm.quickjs.QTS_GetString(this.#context, value);
    if (!block) throw new FaultError("memory", "Out of memory");
    const text = vm.readText(block);
    vm.quickjs.QTS_FreeCString(this.#context, block);
    return text;
  }

  /** Throws `error` in the guest and releases it. The host call must return the result. */
  throwing(error: Value): Value {
    const result = this.vm.quickjs.QTS_Throw(this.#context, error);
    this.release(error);
    return result;
  }

  #checkException(result: Value): Value {
    if (this.vm.tagOf(result) !== TAG.exception) return result;
    const error = this.vm.quickjs.QTS_ResolveException(this.#context, result);
    this.release(result);
    throw new Thrown(error);
  }
}
