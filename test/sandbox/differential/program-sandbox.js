import { scriptTemplate } from "../../../runtime/chip/shared-sandbox";
import { ModuleProgram } from "../../../runtime/languages/typescript/module-program";
import { Slot } from "../../../runtime/protocol/index";
import {
  BODY_METHODS,
  BREAK,
  EVAL,
  IMAGE_START,
  IMMORTAL,
  RUNTIME,
  TAG,
  VECTOR_FUNCTIONS,
} from "../../../runtime/sandbox/layout";
import { Sandbox } from "../../../runtime/sandbox/sandbox";
import { Vm } from "../../../runtime/sandbox/vm";
import { censusOf } from "./census";
import { PRELUDE } from "./prelude";

const AMPLE = { fuel: 1e8, memory: 16 << 20 };

/** The bits that the shared slots hold, in turn: 2, −0, 0.5, 2 again, and a NaN that would read as an object. */
const SLOT_BITS = [0x4000n << 48n, 1n << 63n, 0x3fe0n << 48n, 0x4000n << 48n, 0x7ff80009n << 32n];

/** A sandbox that runs the steps of a test program, and can look into its own heap. */
export class ProgramSandbox extends Sandbox {
  #hostCalls = 0;

  static async of(binary) {
    const sandbox = new ProgramSandbox();
    const template = scriptTemplate();
    sandbox.vm = await Vm.create(binary, sandbox);
    sandbox.realm = sandbox.install(sandbox.vm, template);
    sandbox.runtime = template.realm.runtime;
    const templateWords = sandbox.vm.words.subarray(0, (IMAGE_START + template.bytes.length) / 4);
    sandbox.immortals = [...templateWords.keys()].filter((i) => templateWords[i] === IMMORTAL).map((i) => 4 * i);
    sandbox.vectorSources = template.vectorSources;
    return sandbox;
  }

  /** Runs a program's top level. Returns its state: the image, and the addresses of the prelude's functions in it. */
  load(source) {
    const modules = new ModuleProgram("main.js", PRELUDE + source, "js", () => undefined, 1e6);
    const state = { modules, image: this.template };
    const fault = this.#run(state, AMPLE, () => {
      this.#exposeSlots();
      this.compile();
      this.evaluate();
      for (const name of ["step", "takeTrace", "newVectors"])
        state[name] = this.realm.evaluate(`program.${name}`, "test", EVAL.script);
    });
    if (fault) throw new Error(`The program does not load: line ${fault.line}: ${fault.message}`);
    return { ...state, image: this.saveAfterLoad(source) };
  }

  /**
   * Runs one step and its promise jobs. Returns the fault or the trace, the fuel used, and the state afterwards. After a
   * fault, that is the state before. `prepare` runs first, in the image.
   */
  step(state, index, limits = {}, prepare = () => {}) {
    const { realm } = this;
    let trace;
    this.#hostCalls = 0;
    const fault = this.#run(state, { ...AMPLE, ...limits }, () => {
      prepare();
      const argument = realm.newNumber(index);
      realm.release(realm.call(state.step, argument));
      realm.release(argument);
      this.runJobs();
      trace = realm.callForText(state.takeTrace) + (this.#hostCalls > 0 ? `${this.#hostCalls} host calls` : "");
    });
    return { fault, trace, fuel: this.fuelUsed, state: fault ? state : { ...state, image: this.save() } };
  }

  /** Makes QuickJS collect garbage at the first new object after it has allocated this many more bytes. */
  collectAfter(bytes) {
    this.vm.setWord(this.runtime + RUNTIME.gcThreshold, this.realm.liveBytes + bytes);
  }

  /** The heap's contents after a collection. The state does not change. */
  census(state) {
    const collect = () => {
      this.collectAfter(0);
      this.realm.release(this.realm.evaluate("({})", "test", EVAL.script));
    };
    const fault = this.#run(state, AMPLE, () => {
      collect();
      // These vectors stay alive in both VMs, and leave the pool of freed vectors empty.
      this.realm.call(state.newVectors);
      // A WeakMap's entry is dropped only at the collection after its key's, and its value may be another key.
      for (let before; before !== this.realm.liveBytes; collect()) before = this.realm.liveBytes;
    });
    if (fault) throw new Error(`The collection failed: ${fault.message}`);
    return censusOf(this.vm.words, this.runtime, this.immortals);
  }

  /**
   * Fills all the free memory in a state's heap, except one block of `size` bytes. Returns the new state, and a function
   * for `step`'s `prepare` that leaves any smaller number of bytes free. The step's memory limit must be 0.
   */
  withFullHeap(state, size) {
    const { quickjs } = this.vm;
    let reserve;
    this.#run(state, AMPLE, () => {
      reserve = quickjs.malloc(size);
      this.vm.limitMemory(0);
      for (const piece of [4096, 128, 8]) {
        try {
          for (;;) quickjs.malloc(piece);
        } catch (error) {
          if (error.kind !== "memory") throw error;
        }
      }
    });
    const leaveFree = (bytes) => {
      quickjs.free(reserve);
      quickjs.malloc(size - bytes);
    };
    return { state: { ...state, image: this.save() }, leaveFree };
  }

  /** A copy of the loaded image's memory. */
  memory() {
    return Buffer.from(this.vm.bytes.subarray(IMAGE_START, this.vm.words[BREAK / 4]));
  }

  /** The memory that loading a state's image gives. */
  memoryOf(state) {
    this.#run(state, AMPLE, () => {});
    return this.memory();
  }

  /** Fills the shared slots, and defines globals for the script API's internal functions that read them. */
  #exposeSlots() {
    const { realm, shared } = this;
    const bits = new BigInt64Array(shared.buffer, shared.byteOffset, shared.length);
    // The last bits of a number differ, so that reading the wrong slot shows.
    bits.set(bits.map((_, i) => SLOT_BITS[i % SLOT_BITS.length] + BigInt(i < SLOT_BITS.length ? 0 : i)));
    // The body with the id 7 is in the window, and its velocities are stale.
    shared[Slot.Window] = 7;
    shared[Slot.MotionWindow] = -1;
    const code = `(body, ${BODY_METHODS}, ${VECTOR_FUNCTIONS}) => Object.assign(globalThis, { ${VECTOR_FUNCTIONS}, Body: body.constructor, slotCount: ${shared.length} })`;
    const values = this.vectorSources.map((address) => (BigInt(TAG.object) << 32n) | BigInt(address));
    realm.borrow(values, (args) => realm.apply(realm.evaluate(code, "test", EVAL.script), undefined, args));
  }

  #run({ image, modules }, limits, work) {
    this.enter(image, { ...limits, now: 0, modules, call: () => void this.#hostCalls++ });
    return this.catchFault(work);
  }
}
