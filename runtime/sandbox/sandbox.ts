import { type Described, type Frame, faultAt, framesIn, kindOf, readDescription } from "./diagnosis";
import { type Fault, Refusal, type SourceLocation, Stop } from "./fault";
import { type Image, Images } from "./images";
import { EVAL } from "./layout";
import { Machine, type MachineHost, type Pointer, type Value } from "./machine";
import { Realm, Thrown } from "./realm";

export type { Image };

/** The files of one script. */
export interface Modules {
  readonly entry: string;
  /** The files loaded so far. */
  names(): Iterable<string>;
  /** The file that an import means. It and `code` may throw `Stop`. */
  resolve(importer: string, specifier: string): string;
  /** The characters in all the files loaded so far. */
  readonly size: number;
  /** A file as JavaScript. `charge` takes fuel for the work. */
  code(name: string, charge: (fuel: number) => void): string;
  /** A frame of that JavaScript as one of the source, if it stands for any. */
  inSource(frame: Frame): Frame | undefined;
  /** Where a name is first mentioned, for errors that QuickJS gives no place. */
  find(text: string): SourceLocation;
}

/** What the script passed to the host. Reading never runs script code, and never throws for a wrong type. */
export interface Arguments {
  readonly count: number;
  /** NaN if it is no number. */
  number(index: number): number;
  /** Undefined if it is no string. */
  text(index: number): string | undefined;
}

/** The terms of one stay of an image in the sandbox. */
export interface Visit {
  readonly fuel: number;
  /** The most bytes that the script may hold. */
  readonly memory: number;
  /** What `Date.now()` gives. */
  readonly now: number;
  readonly modules: Modules;
  /** Answers the script API. It may throw `Refusal` or `Stop`. */
  call(args: Arguments): number | string | undefined;
}

/** The functions that the script API must give the sandbox, besides its own entry points. */
const SERVICES = ["newError", "describe", "currentStack", "noteThrow", "noteRejection", "throwUnhandled"] as const;
type Service = (typeof SERVICES)[number];

/** Fuel for crossing to the host and back, and for each character that crosses. */
const CROSSING_FUEL = 30;
const CHARACTER_FUEL = 1;
/** Throwing on the host is slow. */
const REFUSAL_FUEL = 5000;
/** Swapping an image in and out costs this much fuel, and a unit for every so many bytes that it has grown by. */
const SWAP_FUEL = 300;
const BYTES_PER_FUEL = 64;
/** Fuel to put a fault into words, which may run the script's own getters. */
const DIAGNOSIS_FUEL = 200_000;

/** Dense code takes about 280 fuel and 13 bytes a character to compile. Characters past the credit earn nothing. */
const COMPILE_FUEL_PER_CHARACTER = 400;
const COMPILE_BYTES_PER_CHARACTER = 16;
const MAX_COMPILE_CREDIT = 2 << 20;

/** The sandbox's own modules. No script's path starts with a slash. */
const [ROOT, GATE, ENTRY] = ["/root", "/gate", "/entry"];

/** Any time would do; `Realm` looks for it in memory. */
const TEMPLATE_CLOCK = 1_234_567_890_000;

export interface ScriptApi<Entry extends string> {
  /** A script whose value is a function of the host function and the shared buffer, returning the entry points and a `specimen` vector. */
  readonly code: string;
  readonly entries: readonly Entry[];
  readonly sharedNumbers: number;
}

/**
 * Runs untrusted scripts, one at a time, in images cloned from a template that holds the script
 * API. It knows nothing of what the API does. A visit is: `enter`, then `compile`, `evaluate` or
 * `invoke` inside `attempt`, then `save` if the result is to be kept. An image that faulted is
 * never saved, so nothing needs to be cleaned up after a trap.
 */
export class Sandbox<Entry extends string> implements MachineHost, Arguments {
  /** Numbers that the host and the script API both see. */
  shared!: Float64Array;
  count = 0;
  #machine!: Machine;
  #realm!: Realm;
  #images!: Images;
  #entries!: Record<Entry | Service, Value>;
  #visit: Visit | undefined;
  #args: Value = 0;
  #compiling = false;
  #sawRejection = false;
  #fuelAtEnd = 0;
  #granted = 0;
  #paidFor = 0;
  /** What the engine and the script API hold in the template. It is stored once, and counts against no chip. */
  #sharedBytes = 0;
  #busy = false;

  private constructor() {}

  static async create<Entry extends string>(binary: BufferSource, api: ScriptApi<Entry>): Promise<Sandbox<Entry>> {
    const sandbox = new Sandbox<Entry>();
    const machine = await Machine.create(binary, sandbox);
    const realm = new Realm(machine, TEMPLATE_CLOCK);
    sandbox.#machine = machine;
    sandbox.#realm = realm;
    const [buffer, shared] = realm.newSharedNumbers(api.sharedNumbers);
    const install = realm.evaluateUnseen(api.code);
    const entries = realm.call(install, realm.newHostFunction(), buffer);
    const names = [...api.entries, ...SERVICES];
    sandbox.#entries = Object.fromEntries(names.map((name) => [name, realm.property(entries, name)])) as never;
    realm.adoptVector(realm.property(entries, "specimen"));
    realm.release(entries);
    realm.release(install);
    sandbox.shared = shared;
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

  enter(image: Image, visit: Visit): void {
    this.#visit = visit;
    this.#sawRejection = false;
    this.#granted = visit.fuel;
    this.#images.load(image);
    this.#machine.quickjs.markRange(this.shared.byteOffset, this.shared.byteLength);
    const swapFuel = SWAP_FUEL + Math.floor((image.size - this.template.size) / BYTES_PER_FUEL);
    this.#machine.reset(visit.fuel - swapFuel, this.#sharedBytes + visit.memory);
  }

  /** Runs `work`, and turns whatever stops the script into a fault. */
  attempt(work: () => void): Fault | undefined {
    this.#busy = true;
    try {
      work();
      this.#fuelAtEnd = Math.max(0, this.fuelLeft);
      return undefined;
    } catch (error) {
      this.#fuelAtEnd = Math.max(0, this.fuelLeft);
      return error instanceof Thrown ? this.#explainThrown(error.value) : this.#explainStop(this.#stopFor(error));
    } finally {
      this.#busy = false;
      this.#compiling = false;
      this.#visit = undefined;
    }
  }

  save(into?: Image): Image {
    return this.#images.save(into);
  }

  /** `save`, for a visit that began with the template. Chips that give the same `script` share most of their bytes. */
  saveLoaded(script: string): Image {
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
    const { fuel, memory } = this.#current;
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
    const result = argument ? realm.call(this.#entries[entry], argument) : realm.call(this.#entries[entry]);
    const answer = realm.textIn(result);
    realm.release(result);
    if (argument) realm.release(argument);
    return answer;
  }

  /** Runs promise jobs until none is left. A rejection that nothing has handled by then is a fault. */
  settle(): void {
    this.#realm.runJobs();
    if (this.#sawRejection) this.invoke("throwUnhandled");
    this.charge(0);
  }

  /** Takes fuel for work that the host does on the script's behalf. */
  readonly charge = (fuel: number): void => {
    const gauge = this.#machine.quickjs.fuel;
    const left = gauge.value - Math.ceil(fuel);
    gauge.value = Math.max(-1, left);
    if (left < 0) throw new Stop("fuel", "Out of fuel");
  };

  /** The line of the script that is calling the host. */
  location(): SourceLocation {
    const { modules } = this.#current;
    return this.#framesIn(this.invoke("currentStack"))[0] ?? { file: modules.entry, line: 1 };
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
    return this.#visit?.now ?? TEMPLATE_CLOCK;
  }

  call(count: number, args: Value): Value {
    const realm = this.#realm;
    this.count = count;
    this.#args = args;
    try {
      this.charge(CROSSING_FUEL);
      const result = this.#current.call(this);
      if (result === undefined) return 0;
      if (typeof result === "number") return realm.newNumber(result);
      this.charge(result.length * CHARACTER_FUEL);
      return realm.newString(result);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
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

  get #current(): Visit {
    return this.#visit as Visit;
  }

  #grant(fuel: number): void {
    this.#granted += fuel;
    this.#machine.quickjs.fuel.value += fuel;
  }

  #codeOf(name: string): string {
    if (name === GATE) return "throw 0;";
    const code = this.#current.modules.code(name, (fuel) => {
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

  #framesIn(stack = ""): Frame[] {
    const { modules } = this.#current;
    return framesIn(stack, modules.names()).flatMap((frame) => modules.inSource(frame) ?? []);
  }

  /** Anything else that is thrown is the host's own mistake, and is passed on. */
  #stopFor(error: unknown): Stop {
    if (error instanceof Stop) return error;
    const { fuel, depth } = this.#machine.quickjs;
    const trapped = error instanceof WebAssembly.RuntimeError;
    if (trapped && fuel.value < 0) return new Stop("fuel", "Out of fuel");
    if (trapped ? depth.value < 0 : isStackOverflow(error)) return new Stop("stack", "Too much recursion");
    if (trapped) return new Stop("error", "The script engine gave up on this script");
    throw error;
  }

  /** Asks the stopped script something, and gives up if that stops too. */
  #lastWords<T>(ask: () => T): T | undefined {
    this.#machine.reprieve(DIAGNOSIS_FUEL);
    this.#realm.prepareForDiagnosis();
    this.#visit = { ...this.#current, call: () => undefined };
    try {
      return ask();
    } catch (error) {
      if (!(error instanceof Thrown)) this.#stopFor(error);
      return undefined;
    }
  }

  #explainStop({ kind, message, location }: Stop): Fault {
    if (location) return { kind, message, ...location, stack: [] };
    const { modules } = this.#current;
    const stack = this.#lastWords(() => this.invoke("currentStack"));
    return faultAt(kind, message, this.#framesIn(stack), { file: modules.entry, line: 1 });
  }

  #explainThrown(value: Value): Fault {
    const realm = this.#realm;
    const { modules } = this.#current;
    const ask = (...args: Value[]): Described | undefined =>
      this.#lastWords(() => readDescription(realm.textIn(realm.call(this.#entries.describe, ...args))));
    // Without the value, `describe` gives only the place of the last throw, which no getter can spoil.
    const error = ask(value) ?? { name: "", message: "Threw a value that cannot be read", stack: ask()?.stack ?? "" };
    const frames = this.#framesIn(error.stack);
    const missingExport = this.#compiling && /export '(.*?)'/.exec(error.message);
    const kind = kindOf(error, this.#compiling);
    const named = error.name && error.name !== "Error" && kind === "error";
    const fallback = missingExport ? modules.find(missingExport[1]) : { file: modules.entry, line: 1 };
    return faultAt(kind, named ? `${error.name}: ${error.message}` : error.message, frames, fallback);
  }
}

/** V8 and JavaScriptCore throw a RangeError, and SpiderMonkey an InternalError. */
export const isStackOverflow = (error: unknown): boolean =>
  error instanceof Error && /call stack|too much recursion/i.test(error.message);
