import { z } from "zod";
import type { PortType } from "../../engine/math/ports";
import { identifier, portValue, type SignalValue } from "../../engine/math/value-schemas";
import { API_TYPES } from "../generated/api";
import { JsonDocument } from "../text/json-document";
import { validate } from "../text/validate";

/** The chip that is calling a host function. */
export interface Caller {
  readonly chip: string;
  readonly owner: string;
  /**
   * True during the trial run of a reload or an `add`, which may still be refused. Skip side effects while it is true.
   */
  readonly trial: boolean;
}

/** A function that the embedder provides to scripts as a global. */
export interface HostFunction {
  /**
   * The parameter types. Arguments are checked against them before `call` runs. Vectors and angles arrive as triples,
   * and bodies as names.
   */
  readonly params?: readonly PortType[];
  readonly returns?: PortType;
  /** The fuel that one call costs. One unit of fuel is about 5 ns of work. */
  readonly fuel: number;
  /** The help text in the declaration that `scriptTypes` generates. */
  readonly description?: string;
  /** If this throws, the script gets an `Error` with the same message. */
  // biome-ignore lint/suspicious/noExplicitAny: `params` fixes the types, so the embedder may annotate them freely.
  call(args: any, caller: Caller): unknown;
}

const type = z.enum(["number", "vector", "angle", "string", "body"]);

export const signaturesSchema = z.record(
  identifier,
  z.object({ params: z.array(type).max(16).default([]), returns: type.optional(), fuel: z.int().min(0).max(1e9) }),
);

export type Signatures = z.output<typeof signaturesSchema>;

/** The result of one call of a host function. A recording keeps each one, since it is an input to the simulation. */
export const outcomeSchema = z.strictObject({
  value: portValue.optional(),
  error: z.string().optional(),
  /** The call was made in a dry run of a top level, which runs again if it is accepted. */
  dryRun: z.literal(true).optional(),
});
export type Outcome = z.output<typeof outcomeSchema>;

export interface FunctionTable {
  readonly signatures: ReadonlyMap<string, Signatures[string]>;
  call(name: string, args: SignalValue[], caller: Caller, isDryRun?: boolean): Outcome;
}

export function functionTable(functions: Readonly<Record<string, HostFunction>> = {}): FunctionTable {
  const document = new JsonDocument("functions", functions, 0);
  const signatures = new Map(Object.entries(validate(document, signaturesSchema)));
  for (const name of signatures.keys()) {
    if (typeof functions[name].call !== "function") document.fail([name, "call"], "Expected a function.");
    if (new RegExp(`^declare \\w+ ${name}\\b`, "m").test(API_TYPES))
      document.fail([name], "The script API has this name.");
  }
  return {
    signatures,
    call(name, args, caller, isDryRun) {
      const mark = isDryRun ? { dryRun: true as const } : {};
      try {
        const value = functions[name].call(args, caller);
        // A result that has no port type becomes undefined, which the host call then rejects.
        return { value: signatures.get(name)?.returns ? portValue.safeParse(value).data : undefined, ...mark };
      } catch (error) {
        return { error: String(error instanceof Error ? error.message : error).slice(0, 1000), ...mark };
      }
    },
  };
}

/** Prevents a top level that may still be refused from causing side effects through host functions. */
export class DryRunner implements FunctionTable {
  readonly signatures: FunctionTable["signatures"];
  #dryRun: { mustRepeat: boolean } | undefined;

  constructor(private readonly functions: FunctionTable) {
    this.signatures = functions.signatures;
  }

  call(name: string, args: SignalValue[], caller: Caller): Outcome {
    const dryRun = this.#dryRun;
    if (!dryRun) return this.functions.call(name, args, caller);
    const outcome = this.functions.call(name, args, { ...caller, trial: true }, true);
    if (outcome.dryRun) dryRun.mustRepeat = true;
    return outcome;
  }

  /**
   * Runs `work` with `trial` true in every call. If `mustRepeat` is true, the caller must run the work again without
   * `trial`. It is false if no function was called, or if a version 1 recording answered, which holds no dry runs.
   */
  dryRun<T>(work: () => T): { result: T; mustRepeat: boolean } {
    const dryRun = { mustRepeat: false };
    this.#dryRun = dryRun;
    try {
      return { result: work(), mustRepeat: dryRun.mustRepeat };
    } finally {
      this.#dryRun = undefined;
    }
  }
}

const TYPE_NAMES: Record<PortType, string> = {
  number: "number",
  vector: "Vec",
  angle: "Ang",
  string: "string",
  body: "Body | null",
};

/** The text of a `.d.ts` file that declares the script API, and the embedder's own functions, as globals. */
export function scriptTypes(functions: Readonly<Record<string, HostFunction>> = {}): string {
  const declarations = Object.entries(functions).map(([name, { params = [], returns, fuel, description = "" }]) => {
    const help = `${description.replaceAll("*/", "* /")} Costs ${fuel} fuel.`.trim();
    const list = params.map((param, i) => `arg${i + 1}: ${TYPE_NAMES[param]}`).join(", ");
    return `\n/** ${help} */\ndeclare function ${name}(${list}): ${returns ? TYPE_NAMES[returns] : "void"};\n`;
  });
  return API_TYPES + declarations.join("");
}
