import { type Fault, FaultError, HostCallError, type SourceLocation } from "./fault";
import { FaultReporter } from "./fault-reporter";
import { type Image, Images } from "./images";
import { EVAL, IMAGE_START, STRIP } from "./layout";
import { Realm, Thrown } from "./realm";
import type { Arguments, RunContext } from "./run-context";
import type { Service, Template } from "./template";
import { type Pointer, type Value, Vm, type VmHost } from "./vm";

export type { Arguments, Image, RunContext };

/** Fuel for crossing to the host and back, and for each character that crosses. */
const CROSSING_FUEL = 30;
const CHARACTER_FUEL = 1;
/** Throwing on the host is slow. */
const REFUSAL_FUEL = 5000;
/** Swapping an image in and out costs this much fuel, and a unit for every so many bytes that it has grown by. */
const SWAP_FUEL = 300;
const BYTES_PER_FUEL = 64;

/** Dense code takes about 280 fuel and 13 bytes a character to compile. Characters past the credit earn nothing. */
const COMPILE_FUEL_PER_CHARACTER = 400;
const COMPILE_BYTES_PER_CHARACTER = 16;
const MAX_COMPILE_CREDIT = 2 << 20;

/** The sandbox's own modules. No script's path starts with a slash. */
const [ROOT, GATE, ENTRY] = ["/root", "/gate", "/entry"];

/**
 * Runs untrusted scripts, one at a time, in images cloned from a template that holds the script
 * API. It knows nothing of what the API does. A visit is: `enter`, then `compile`, `evaluate` or
 * `invoke` inside `attempt`, then `save` if the result is to be kept. An image that faulted is
 * never saved, so nothing needs to be cleaned up after a trap.
 */
export class Sandbox<Entry extends string> implements VmHost, Arguments {
  /** Numbers that the host and the script API both see. */
  shared!: Float64Array;
  count = 0;
  #machine!: Vm;
  #realm!: Realm;
  #images!: Images;
  #inquest!: FaultReporter;
  #entries!: Record<Entry | Service, Value>;
  #visit: RunContext | undefined;
  #args: Value = 0;
  #compiling = false;
  #sawRejection = false;
  #fuelAtEnd = 0;
  #granted = 0;
  #paidFor = 0;
  /** What the engine and the script API hold in the template. It is stored once, and counts against no chip. */
  #sharedBytes = 0;
  #busy = false;
  /** The script may still run while its fault is put into words, but the host no longer answers it. */
  #stopped = false;

  private constructor() {}

  static async create<Entry extends string>(binary: BufferSource, template: Template<Entry>): Promise<Sandbox<Entry>> {
    const sandbox = new Sandbox<Entry>();
    const machine = await Vm.create(binary, sandbox);
    const realm = new Realm(machine, template.realm);
    machine.bytes.set(template.bytes, IMAGE_START);
    machine.quickjs.adoptVector(...template.vector);
    sandbox.#machine = machine;
    sandbox.#realm = realm;
    sandbox.#entries = template.entries;
    sandbox.#inquest = new FaultReporter(machine, realm, template.entries);
    sandbox.shared = new Float64Array(machine.bytes.buffer, template.shared.start, template.shared.count);
    sandbox.#sharedBytes = realm.liveBytes;
    sandbox.#images = new Images(machine.bytes, machine.quickjs);
    return sandbox;
  }

  /** The image of a chip that has the script API and no script. */
  get template(): Image {
    return this.#images.template;
  }

  /** True while a script is on the stack, when no other may be started. */
  get busy(): boolean {
    return this.#busy;
  }

  get fuelLeft(): number {
    return this.#busy ? this.#machine.quickjs.fuel.value : this.#fuelAtEnd;
  }

  get fuelUsed(): number {
    return this.#granted - this.fuelLeft;
  }

  /** What the loaded image holds beyond the template. */
  get liveBytes(): number {
    return Math.max(0, this.#realm.liveBytes - this.#sharedBytes);
  }

  enter(image: Image, visit: RunContext): void {
    this.#visit = visit;
    this.#sawRejection = false;
    this.#granted = visit.fuel;
    this.#images.load(image);
    this.#machine.quickjs.markRange(this.shared.byteOffset, this.shared.byteLength);
    const swapFuel = SWAP_FUEL + Math.floor((image.size - this.template.size) / BYTES_PER_FUEL);
    this.#machine.reset(visit.fuel - swapFuel, this.#sharedBytes + visit.memory);
  }

  /** Runs `work`, and turns whatever stops the script into a fault. */
  catchFault(work: () => void): Fault | undefined {
    this.#busy = true;
    try {
      work();
      this.#fuelAtEnd = Math.max(0, this.fuelLeft);
      return undefined;
    } catch (error) {
      this.#fuelAtEnd = Math.max(0, this.fuelLeft);
      this.#stopped = true;
      const { modules } = this.#current;
      const fault = this.#inquest.explain(error, modules, this.#compiling);
      return fault.kind === "syntax" ? (modules.refineSyntaxError?.(fault) ?? fault) : fault;
    } finally {
      this.#busy = false;
      this.#compiling = false;
      this.#stopped = false;
      this.#visit = undefined;
    }
  }

  save(into?: Image): Image {
    return this.#images.save(into);
  }

  /** `save`, for a visit that began with the template. Chips that give the same `script` share most of their bytes. */
  saveAfterLoad(script: string): Image {
    return this.#images.saveLoaded(script);
  }

  seedRandom(seed: bigint): void {
    this.#realm.seedRandom(seed);
  }

  /**
   * Compiles the script and all that it imports, and runs none of it. Its size earns fuel and room
   * for this alone, so that the size limit, not the quotas, decides how large a script can be.
   */
  compile(): void {
    const { fuel, memory, modules } = this.#current;
    if (modules.isGenerated) this.#realm.strip(STRIP.source);
    this.#compiling = true;
    this.#paidFor = 0;
    // Everything is compiled and linked before the first import runs, and that one throws at once.
    // (The library's own compile-only flag reads an unset pointer when it is given a module.)
    try {
      this.#realm.evaluate(`import "${GATE}"; import "${ENTRY}";`, ROOT, EVAL.module);
    } catch (error) {
      if (!(error instanceof Thrown) || this.#machine.numberIn(error.value) !== 0) throw error;
      this.#realm.release(error.value);
    }
    this.#compiling = false;
    this.#grant(Math.min(0, fuel - this.fuelLeft));
    this.#machine.limitMemory(this.#sharedBytes + memory);
  }

  /** Runs the compiled script's top level. */
  evaluate(): void {
    this.#realm.release(this.#realm.evaluate(`import "${ENTRY}";`, ROOT, EVAL.module));
  }

  /** Calls an entry point, and returns what it gave if that is text. */
  invoke(entry: Entry | Service, text?: string): string | undefined {
    const realm = this.#realm;
    const argument = text === undefined ? undefined : realm.newString(text);
    const answer = realm.callForText(this.#entries[entry], argument);
    if (argument) realm.release(argument);
    return answer;
  }

  /** Runs promise jobs until none is left. A rejection that nothing has handled by then is a fault. */
  runJobs(): void {
    this.#realm.runJobs();
    if (this.#sawRejection) this.invoke("throwUnhandled");
    this.charge(0);
  }

  /** Takes fuel for work that the host does on the script's behalf. */
  readonly charge = (fuel: number): void => {
    const gauge = this.#machine.quickjs.fuel;
    const left = gauge.value - Math.ceil(fuel);
    gauge.value = Math.max(-1, left);
    if (left < 0) throw new FaultError("fuel", "Out of fuel");
  };

  /** The line of the script that is calling the host. */
  callerLocation(): SourceLocation {
    const { modules } = this.#current;
    return this.#inquest.frames(modules)[0] ?? { file: modules.entry, line: 1 };
  }

  number(index: number): number {
    return index < this.count ? this.#machine.numberIn(this.#args + 8 * index) : Number.NaN;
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
    try {
      this.charge(CROSSING_FUEL);
      const result = this.#stopped ? undefined : this.#current.call(this);
      if (result === undefined) return 0;
      if (typeof result === "number") return realm.newNumber(result);
      this.charge(result.length * CHARACTER_FUEL);
      return realm.newString(result);
    } catch (error) {
      if (!(error instanceof HostCallError)) throw error;
      this.charge(REFUSAL_FUEL);
      const message = realm.newString(error.message);
      const thrown = realm.call(this.#entries.newError, message);
      realm.release(message);
      return realm.throwing(thrown);
    }
  }

  resolveModule(importer: Pointer, specifier: Pointer): Pointer {
    const machine = this.#machine;
    const { modules } = this.#current;
    const from = machine.readText(importer);
    const wanted = machine.readText(specifier);
    this.charge(20 * (CROSSING_FUEL + from.length + wanted.length));
    if (from === ROOT) return machine.writeText(wanted === ENTRY ? modules.entry : wanted)[0];
    return machine.writeText(modules.resolve(from, wanted))[0];
  }

  loadModule(name: Pointer): Pointer {
    return this.#machine.writeText(this.#codeOf(this.#machine.readText(name)))[0];
  }

  throwing(value: Value): void {
    if (this.#compiling) return;
    this.charge(CROSSING_FUEL);
    this.#realm.release(this.#realm.call(this.#entries.noteThrow, value));
  }

  rejection(promise: bigint, reason: bigint, handled: boolean): void {
    if (this.#compiling) return;
    const realm = this.#realm;
    this.#sawRejection = true;
    this.charge(5 * CROSSING_FUEL);
    realm.borrow(handled ? [promise] : [promise, reason], (values) =>
      realm.release(realm.call(this.#entries.noteRejection, ...values)),
    );
  }

  get #current(): RunContext {
    return this.#visit as RunContext;
  }

  #grant(fuel: number): void {
    this.#granted += fuel;
    this.#machine.quickjs.fuel.value += fuel;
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

  /** The script grows as its files are read and translated. */
  #creditSize(): void {
    const { modules, memory } = this.#current;
    const size = Math.min(modules.size, MAX_COMPILE_CREDIT);
    if (!this.#compiling || size === this.#paidFor) return;
    this.#grant((size - this.#paidFor) * COMPILE_FUEL_PER_CHARACTER);
    this.#machine.limitMemory(this.#sharedBytes + memory + size * COMPILE_BYTES_PER_CHARACTER);
    this.#paidFor = size;
  }
}
