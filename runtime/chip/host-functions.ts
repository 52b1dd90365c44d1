import { z } from "zod";
import type { PortType } from "../../engine/math/ports";
import { identifier, portValue, type SignalValue } from "../../engine/math/value-schemas";
import type { ApiSchema } from "../protocol/index";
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
  /** The result of a query of the game's API, in the plain form. */
  json: z.unknown().optional(),
  error: z.string().optional(),
  /** The error is that one of the call's handles was stale. */
  stale: z.literal(true).optional(),
  /** The call was made in a dry run of a top level, which runs again if it is accepted. */
  dryRun: z.literal(true).optional(),
});
export type Outcome = z.output<typeof outcomeSchema>;

export const errorOutcome = (error: unknown): Outcome => ({
  error: String(error instanceof Error ? error.message : error).slice(0, 1000),
});

/** The functions of the game's API. */
export interface ApiTable {
  readonly schema: ApiSchema;
  /** `name` is a function's, or `Type.method`. `args` has each argument by name, in the plain form. */
  call(name: string, args: object, caller: Omit<Caller, "trial">): Outcome;
}

/** All of the embedder's code that scripts can call. */
export interface FunctionTable {
  readonly api: ApiTable;
  readonly signatures: ReadonlyMap<string, Signatures[string]>;
  call(name: string, args: SignalValue[], caller: Caller, isDryRun?: boolean): Outcome;
}

export function functionTable(given: Readonly<Record<string, HostFunction>> | undefined, api: ApiTable): FunctionTable {
  const functions = given ?? {};
  const document = new JsonDocument("functions", functions, 0);
  const signatures = new Map(Object.entries(validate(document, signaturesSchema)));
  for (const name of signatures.keys()) {
    if (typeof functions[name].call !== "function") document.fail([name, "call"], "Expected a function.");
    if (Object.hasOwn(api.schema.functions, name)) document.fail([name], 'The option "api" also has this function.');
  }
  return {
    signatures,
    api,
    call(name, args, caller, isDryRun) {
      const mark = isDryRun ? { dryRun: true as const } : {};
      try {
        const value = functions[name].call(args, caller);
        // A result that has no port type becomes undefined, which the host call then rejects.
        return { value: signatures.get(name)?.returns ? portValue.safeParse(value).data : undefined, ...mark };
      } catch (error) {
        return { ...errorOutcome(error), ...mark };
      }
    },
  };
}

/** Prevents a top level that may still be refused from causing side effects through host functions. */
export class DryRunner implements FunctionTable {
  readonly signatures: FunctionTable["signatures"];
  /** A query has no side effects, and a command waits for a commit, so neither needs a dry run. */
  readonly api: ApiTable;
  #dryRun: { mustRepeat: boolean } | undefined;

  constructor(private readonly functions: FunctionTable) {
    this.signatures = functions.signatures;
    this.api = functions.api;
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

  /** Runs `load` as a dry run, and then again if that is needed. `rollBack` undoes a dry run, or a load that throws. */
  loadAfterDryRun(load: () => void, rollBack: () => void): void {
    try {
      if (!this.dryRun(load).mustRepeat) return;
      rollBack();
      load();
    } catch (error) {
      rollBack();
      throw error;
    }
  }
}
