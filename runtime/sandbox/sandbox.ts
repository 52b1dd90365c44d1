import { type Fault, FaultError, HostCallError, type SourceLocation } from "./fault";
import { FaultReporter } from "./fault-reporter";
import { type Image, Images } from "./images";
import { EVAL, IMAGE_START, STRIP } from "./layout";
import { Realm, Thrown } from "./realm";
import type { Arguments, RunContext } from "./run-context";
import type { Service, Template } from "./template";
import { type Pointer, type Value, Vm, type VmHost } from "./vm";

export type { Arguments, Image, RunContext };

/** The fuel for each host call, and for each character of text that it passes in either direction. */
const HOST_CALL_FUEL = 30;
const CHARACTER_FUEL = 1;
/** Throwing on the host is slow. */
const HOST_ERROR_FUEL = 5000;
/**
 * Swapping an image in and out costs `SWAP_FUEL`, plus one unit per `BYTES_PER_FUEL` by which it exceeds the template.
 */
const SWAP_FUEL = 300;
const BYTES_PER_FUEL = 64;

/**
 * Compiling dense code takes about 280 fuel and 13 bytes per character. Only the first `MAX_COMPILE_CREDIT` characters
 * earn credit.
 */
const COMPILE_FUEL_PER_CHARACTER = 400;
const COMPILE_BYTES_PER_CHARACTER = 16;
const MAX_COMPILE_CREDIT = 2 << 20;

/**
 * The sandbox's own modules. `ROOT` imports the other two, `GATE` throws when it runs, and `ENTRY` is an alias for the
 * script's entry file. No script's path starts with a slash.
 */
const [ROOT, GATE, ENTRY] = ["/root", "/gate", "/entry"];

/**
 * Runs untrusted scripts, one at a time, in images cloned from a template that contains the script API. The sandbox
 * does not know what the API does.
 *
 * A run has three stages: `enter`; then `compile`, `evaluate` or `invoke` inside `catchFault`; then `save`, to keep the
 * result. An image that faulted is never saved, so nothing needs cleaning up after a trap.
 */
export class Sandbox<Entry extends string> implements VmHost, Arguments {
  /** Memory that the host and the script API share. */
  shared!: Float64Array;
  count = 0;
  /** Whether the last fault came while the script was being compiled. */
  faultedInCompile = false;
  #vm!: Vm;
  #realm!: Realm;
  #images!: Images;
  #faultReporter!: FaultReporter;
  #entries!: Record<Entry | Service, Value>;
  #context: RunContext | undefined;
  #args: Value = 0;
  #compiling = false;
  #sawRejection = false;
  #fuelAtEnd = 0;
  /** The run's fuel budget, including the credit for compiling. */
  #granted = 0;
  /** The fuel that has been charged since the current host call began. */
  #callFuel = 0;
  #creditedSize = 0;
  /** QuickJS's count of allocated bytes in the template. */
  #templateLiveBytes = 0;
  #templateUsedBytes = 0;
  #busy = false;
  /** True while a fault is being described. Guest code may still run then, but its host calls are ignored. */
  #stopped = false;

  protected constructor() {}

  static async create<Entry extends string>(binary: BufferSource, template: Template<Entry>): Promise<Sandbox<Entry>> {
    const sandbox = new Sandbox<Entry>();
    sandbox.install(await Vm.create(binary, sandbox), template);
    return sandbox;
  }

  /** Loads the template into a new VM whose host is this sandbox. */
  protected install(vm: Vm, template: Template<Entry>): Realm {
    const realm = new Realm(vm, template.realm);
    vm.bytes.set(template.bytes, IMAGE_START);
    vm.quickjs.adoptVector(...template.vector);
    vm.quickjs.adoptVectorSources(template.shared.start, ...template.vectorSources);
    this.#vm = vm;
    this.#realm = realm;
    this.#entries = template.entries;
    this.#faultReporter = new FaultReporter(vm, realm, template.entries);
    this.shared = new Float64Array(vm.bytes.buffer, template.shared.start, template.shared.count);
    this.#templateLiveBytes = realm.liveBytes;
    this.#templateUsedBytes = template.freeStart - IMAGE_START;
    this.#images = new Images(vm.bytes, vm.quickjs, template.freeStart);
    return realm;
  }

  /** The image of a chip that has the script API and no script. */
  get template(): Image {
    return this.#images.template;
  }

  /** True while a script is running. No other script may start until it ends. */
  get busy(): boolean {
    return this.#busy;
  }

  get fuelLeft(): number {
    return this.#busy ? this.#vm.fuel : this.#fuelAtEnd;
  }

  get fuelUsed(): number {
    return this.#granted - this.fuelLeft;
  }

  /** The bytes that the loaded image has allocated beyond the template's. */
  get liveBytes(): number {
    return Math.max(0, this.#realm.liveBytes - this.#templateLiveBytes);
  }

  enter(image: Image, context: RunContext): void {
    this.#context = context;
    this.#sawRejection = false;
    this.#granted = context.fuel;
    this.#images.load(image);
    this.#vm.quickjs.markRange(this.shared.byteOffset, this.shared.byteLength);
    const swapFuel = SWAP_FUEL + Math.floor((image.size - this.template.size) / BYTES_PER_FUEL);
    this.#vm.reset(context.fuel - swapFuel, this.#sizeLimit(context.memory));
  }

  /** Runs `work`, and returns the fault that stopped the script, if any. */
  catchFault(work: () => void): Fault | undefined {
    this.#busy = true;
    try {
      work();
      this.#fuelAtEnd = Math.max(0, this.fuelLeft);
      return undefined;
    } catch (error) {
      this.#fuelAtEnd = Math.max(0, this.fuelLeft);
      this.#stopped = true;
      this.faultedInCompile = this.#compiling;
      const { modules, isPreemptible } = this.#current;
      if (isPreemptible && this.fuelLeft < 0)
        return { kind: "fuel", message: "Out of fuel", file: modules.entry, line: 1, stack: [] };
      const fault = this.#faultReporter.faultFor(error, modules, this.#compiling);
      return fault.kind === "syntax" ? (modules.refineSyntaxError?.(fault) ?? fault) : fault;
    } finally {
      this.#busy = false;
      this.#compiling = false;
      this.#stopped = false;
      this.#context = undefined;
    }
  }

  save(into?: Image): Image {
    return this.#images.save(into);
  }

  /**
   * Like `save`, for a run that started from the template. Chips that pass the same `script` share most of their bytes.
   */
  saveAfterLoad(script: string): Image {
    return this.#images.saveAfterLoad(script);
  }

  /** Checks an image that another process saved. Call it before the image's first run. */
  admit(image: Image): void {
    this.#images.admit(image);
  }

  seedRandom(seed: bigint): void {
    this.#realm.seedRandom(seed);
  }

  /**
   * Compiles the script and all its imports without running them. Compiling gets extra fuel and memory in proportion to
   * the script's size, so that only the size limit determines how large a script can be.
   */
  compile(): void {
    const { fuel, memory, modules } = this.#current;
    if (modules.isGenerated) this.#realm.strip(STRIP.source);
    this.#compiling = true;
    this.#creditedSize = 0;
    // QuickJS compiles and links every module before it runs the first, and `GATE` throws immediately. (The
    // compile-only flag of quickjs-emscripten reads an uninitialised pointer when it is given a module.)
    try {
      this.#realm.evaluate(`import "${GATE}"; import "${ENTRY}";`, ROOT, EVAL.module);
    } catch (error) {
      if (!(error instanceof Thrown) || this.#vm.numberIn(error.value) !== 0) throw error;
      this.#realm.release(error.value);
    }
    this.#compiling = false;
    this.#grant(Math.min(0, fuel - this.fuelLeft));
    this.#vm.limitMemory(this.#sizeLimit(memory));
  }

  /** Runs the compiled script's top level. */
  evaluate(): void {
    this.#realm.release(this.#realm.evaluate(`import "${ENTRY}";`, ROOT, EVAL.module));
  }

  /** Calls an entry point, and returns its result if that is a string. */
  invoke(entry: Entry | Service, text?: string): string | undefined {
    const realm = this.#realm;
    const argument = text === undefined ? undefined : realm.newString(text);
    const answer = realm.callForText(this.#entries[entry], argument);
    if (argument) realm.release(argument);
    return answer;
  }

  /** Like `invoke`, and faster, for an entry point that takes and returns nothing. */
  invokeProcedure(entry: Entry): void {
    this.#realm.callProcedure(this.#entries[entry]);
  }

  /** Runs promise jobs until none is left. A rejection that is still unhandled then is a fault. */
  runJobs(): void {
    this.#realm.runJobs();
    if (this.#sawRejection) this.invoke("throwUnhandled");
    this.charge(0);
  }

  /** Charges fuel for work that the host does for the script. */
  readonly charge = (fuel: number): void => {
    const left = this.#vm.fuel - Math.ceil(fuel);
    this.#callFuel += fuel;
    this.#vm.fuel = Math.max(-1, left);
    if (left < 0) throw new FaultError("fuel", "Out of fuel");
  };

  /** The line of the script that is calling the host. */
  callerLocation(): SourceLocation {
    const { modules } = this.#current;
    return this.#faultReporter.stackFrames(modules)[0] ?? { file: modules.entry, line: 1 };
  }

  number(index: number): number {
    return index < this.count ? this.#vm.numberIn(this.#args + 8 * index) : Number.NaN;
  }

  text(index: number): string | undefined {
    const text = index < this.count ? this.#realm.textIn(this.#args + 8 * index) : undefined;
    if (text) this.charge(text.length * CHARACTER_FUEL);
    return text;
  }

  now(): number {
    return this.#current.now;
  }

  call(count: number, args: Value): Value {
    const realm = this.#realm;
    this.count = count;
    this.#args = args;
    this.#callFuel = 0;
    const id = this.number(0);
    try {
      this.charge(HOST_CALL_FUEL);
      const result = this.#stopped ? undefined : this.#current.call(this);
      if (result === undefined) return 0;
      if (typeof result === "number") return realm.newNumber(result);
      this.charge(result.length * CHARACTER_FUEL);
      return realm.newString(result);
    } catch (error) {
      if (!(error instanceof HostCallError)) throw error;
      this.charge(HOST_ERROR_FUEL);
      const message = realm.newString(error.message);
      const thrown = realm.call(this.#entries.newError, message);
      realm.release(message);
      return realm.throwing(thrown);
    } finally {
      if (!this.#stopped) this.#current.afterCall?.(id, this.#callFuel);
    }
  }

  resolveModule(importer: Pointer, specifier: Pointer): Pointer {
    const vm = this.#vm;
    const { modules } = this.#current;
    const from = vm.readText(importer);
    const requested = vm.readText(specifier);
    this.charge(20 * (HOST_CALL_FUEL + from.length + requested.length));
    if (from === ROOT) return vm.writeText(requested === ENTRY ? modules.entry : requested)[0];
    return vm.writeText(modules.resolve(from, requested))[0];
  }

  loadModule(name: Pointer): Pointer {
    return this.#vm.writeText(this.#codeOf(this.#vm.readText(name)))[0];
  }

  throwing(value: Value): void {
    if (this.#compiling) return;
    this.charge(HOST_CALL_FUEL);
    this.#realm.release(this.#realm.call(this.#entries.noteThrow, value));
  }

  rejection(promise: bigint, reason: bigint, handled: boolean): void {
    if (this.#compiling) return;
    const realm = this.#realm;
    this.#sawRejection = true;
    this.charge(5 * HOST_CALL_FUEL);
    realm.borrow(handled ? [promise] : [promise, reason], (values) =>
      realm.release(realm.call(this.#entries.noteRejection, ...values)),
    );
  }

  get #current(): RunContext {
    return this.#context as RunContext;
  }

  /** The template is stored once, and counts against no chip's quota. */
  #sizeLimit(memoryQuota: number): number {
    return this.#templateUsedBytes + memoryQuota;
  }

  #grant(fuel: number): void {
    this.#granted += fuel;
    this.#vm.fuel += fuel;
  }

  #codeOf(name: string): string {
    if (name === GATE) return "throw 0;";
    const code = this.#current.modules.javaScriptOf(name, (fuel) => {
      this.#creditSize();
      this.charge(fuel);
    });
    this.#creditSize();
    return code;
  }

  /** Extends the compile credit, since the script's size grows as its files are read and translated. */
  #creditSize(): void {
    const { modules, memory } = this.#current;
    const size = Math.min(modules.size, MAX_COMPILE_CREDIT);
    if (!this.#compiling || size === this.#creditedSize) return;
    this.#grant((size - this.#creditedSize) * COMPILE_FUEL_PER_CHARACTER);
    this.#vm.limitMemory(this.#sizeLimit(memory) + size * COMPILE_BYTES_PER_CHARACTER);
    this.#creditedSize = size;
  }
}
