import {
  faultAt,
  faultKindOf,
  parseStack,
  readDescription,
  type StackFrame,
  type ThrownDescription,
} from "./diagnosis";
import { type Fault, FaultError, isStackOverflow } from "./fault";
import { type Realm, Thrown } from "./realm";
import type { ScriptModules } from "./run-context";
import type { Value, Vm } from "./vm";

/** The fuel for describing a fault, which may run the script's own getters. */
const DIAGNOSIS_FUEL = 200_000;

/** Finds a script's current location and the cause of its fault, by calling the script API inside its image. */
export class FaultReporter {
  constructor(
    private readonly vm: Vm,
    private readonly realm: Realm,
    private readonly services: Readonly<Record<"describe" | "currentStack", Value>>,
  ) {}

  /** The script's current call stack. */
  stackFrames(modules: ScriptModules): StackFrame[] {
    return sourceFrames(this.realm.callForText(this.services.currentStack) ?? "", modules);
  }

  /** Converts an error that came out of the VM into a fault. An error that is the host's own bug is rethrown. */
  faultFor(error: unknown, modules: ScriptModules, compiling: boolean): Fault {
    if (error instanceof Thrown) return this.#faultForThrown(error.value, modules, compiling);
    const { kind, message, location } = this.#toFaultError(error);
    if (location) return { kind, message, ...location, stack: [] };
    return faultAt(kind, message, this.#queryStoppedScript(() => this.stackFrames(modules)) ?? [], {
      file: modules.entry,
      line: 1,
    });
  }

  #toFaultError(error: unknown): FaultError {
    if (error instanceof FaultError) return error;
    const { depth } = this.vm.quickjs;
    const trapped = error instanceof WebAssembly.RuntimeError;
    if (trapped && this.vm.fuel < 0) return new FaultError("fuel", "Out of fuel");
    if (trapped ? depth.value < 0 : isStackOverflow(error)) return new FaultError("stack", "Too much recursion");
    if (trapped) return new FaultError("error", "QuickJS aborted while running this script");
    throw error;
  }

  /** Runs a query in the stopped script's image. Returns undefined if the query faults too. */
  #queryStoppedScript<T>(query: () => T): T | undefined {
    this.vm.grantDiagnosisBudget(DIAGNOSIS_FUEL);
    this.realm.prepareForDiagnosis();
    try {
      return query();
    } catch (error) {
      if (!(error instanceof Thrown)) this.#toFaultError(error);
      return undefined;
    }
  }

  #faultForThrown(value: Value, modules: ScriptModules, compiling: boolean): Fault {
    const query = (thrown?: Value): ThrownDescription | undefined =>
      this.#queryStoppedScript(() => readDescription(this.realm.callForText(this.services.describe, thrown)));
    // Without the value, `describe` returns only the location of the last throw, and so runs no getters.
    const error = query(value) ?? {
      name: "",
      message: "Threw a value that cannot be read",
      stack: query()?.stack ?? "",
    };
    const missingExport = compiling && /export '(.*?)'/.exec(error.message);
    const kind = faultKindOf(error, compiling);
    const named = error.name && error.name !== "Error" && kind === "error";
    const fallback = missingExport ? modules.locateText(missingExport[1]) : { file: modules.entry, line: 1 };
    const message = named ? `${error.name}: ${error.message}` : error.message;
    return faultAt(kind, message, sourceFrames(error.stack, modules), fallback);
  }
}

const sourceFrames = (stack: string, modules: ScriptModules): StackFrame[] =>
  parseStack(stack, modules.fileNames()).flatMap((frame) => modules.toSourceFrame(frame) ?? []);
