import { type Described, faultAt, framesIn, kindOf, readDescription, type StackFrame } from "./diagnosis";
import { type Fault, FaultError, isStackOverflow } from "./fault";
import { type Realm, Thrown } from "./realm";
import type { ScriptModules } from "./run-context";
import type { Value, Vm } from "./vm";

/** Fuel to put a fault into words, which may run the script's own getters. */
const DIAGNOSIS_FUEL = 200_000;

/** Finds out where a script stands, and why it stopped, by asking the script API inside its image. */
export class FaultReporter {
  constructor(
    private readonly machine: Vm,
    private readonly realm: Realm,
    private readonly services: Readonly<Record<"describe" | "currentStack", Value>>,
  ) {}

  /** The calls that the script is in now. */
  frames(modules: ScriptModules): StackFrame[] {
    return sourceFrames(this.realm.callForText(this.services.currentStack) ?? "", modules);
  }

  /** `error` is what came out of the machine. If it is the host's own mistake, it is thrown again. */
  explain(error: unknown, modules: ScriptModules, compiling: boolean): Fault {
    if (error instanceof Thrown) return this.#explainThrown(error.value, modules, compiling);
    const { kind, message, location } = this.#stopFor(error);
    if (location) return { kind, message, ...location, stack: [] };
    return faultAt(kind, message, this.#lastWords(() => this.frames(modules)) ?? [], { file: modules.entry, line: 1 });
  }

  #stopFor(error: unknown): FaultError {
    if (error instanceof FaultError) return error;
    const { fuel, depth } = this.machine.quickjs;
    const trapped = error instanceof WebAssembly.RuntimeError;
    if (trapped && fuel.value < 0) return new FaultError("fuel", "Out of fuel");
    if (trapped ? depth.value < 0 : isStackOverflow(error)) return new FaultError("stack", "Too much recursion");
    if (trapped) return new FaultError("error", "The script engine gave up on this script");
    throw error;
  }

  /** Asks the stopped script something, and gives up if that stops too. */
  #lastWords<T>(ask: () => T): T | undefined {
    this.machine.grantDiagnosisBudget(DIAGNOSIS_FUEL);
    this.realm.prepareForDiagnosis();
    try {
      return ask();
    } catch (error) {
      if (!(error instanceof Thrown)) this.#stopFor(error);
      return undefined;
    }
  }

  #explainThrown(value: Value, modules: ScriptModules, compiling: boolean): Fault {
    const ask = (thrown?: Value): Described | undefined =>
      this.#lastWords(() => readDescription(this.realm.callForText(this.services.describe, thrown)));
    // Without the value, `describe` gives only the place of the last throw, which no getter can spoil.
    const error = ask(value) ?? { name: "", message: "Threw a value that cannot be read", stack: ask()?.stack ?? "" };
    const missingExport = compiling && /export '(.*?)'/.exec(error.message);
    const kind = kindOf(error, compiling);
    const named = error.name && error.name !== "Error" && kind === "error";
    const fallback = missingExport ? modules.locateText(missingExport[1]) : { file: modules.entry, line: 1 };
    const message = named ? `${error.name}: ${error.message}` : error.message;
    return faultAt(kind, message, sourceFrames(error.stack, modules), fallback);
  }
}

const sourceFrames = (stack: string, modules: ScriptModules): StackFrame[] =>
  framesIn(stack, modules.fileNames()).flatMap((frame) => modules.toSourceFrame(frame) ?? []);
