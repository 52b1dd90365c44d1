import type { Arguments } from "../sandbox/sandbox";
import { type ApiFamily, disabledError } from "./families";
import type { CallParam } from "./params";
import type { Run } from "./run";

/** The type that a handler returns for each kind of result. The guest receives JSON as a string. */
interface Results {
  // biome-ignore lint/suspicious/noConfusingVoidType: it is a handler's return type.
  void: void;
  number: number;
  string: string;
  "string?": string | undefined;
  json: object;
  "json?": object | undefined;
}

export type ResultKind = keyof Results;

interface CallOptions<Draft, Values extends unknown[], Kind extends ResultKind> {
  /** A chip whose scene has switched this family off cannot make the call. */
  readonly family?: ApiFamily;
  /** Whether a call of a switched-off family does nothing. By default it throws. */
  readonly ignoredWhenDisabled?: true;
  /** The fixed price, on top of the sandbox's price for any call. A handler charges for work that varies. */
  readonly fuel?: number;
  readonly params: { readonly [I in keyof Values]: CallParam<Values[I], Draft> };
  readonly returns?: Kind;
  /** May throw `HostCallError`, which the script can catch. */
  handle(draft: Draft, ...values: Values): NoInfer<Results[Kind]>;
}

/** A function of the host that the guest can call. */
export interface HostCall<Draft> {
  readonly family: ApiFamily | undefined;
  /** The TypeScript type of each argument that the guest passes. */
  readonly stub: readonly string[];
  readonly returns: ResultKind;
  /** Argument 0 is the call's id. */
  readonly invoke: (run: Run, draft: Draft, args: Arguments) => number | string | undefined;
}

type Handler<Draft> = (draft: Draft, ...values: unknown[]) => unknown;

/** Returns a function that reads the parameters and calls the handler. The most frequent calls need no array. */
function bindParams<Draft>(
  params: readonly CallParam<unknown, Draft>[],
  handle: Handler<Draft>,
): (draft: Draft, args: Arguments) => unknown {
  const starts = params.map((_, i) => 1 + params.slice(0, i).flatMap(({ stub }) => stub).length);
  const [[first, second], [, secondStart]] = [params, starts];
  if (params.length === 1) return (draft, args) => handle(draft, first.read(args, 1, draft));
  if (params.length === 2)
    return (draft, args) => handle(draft, first.read(args, 1, draft), second.read(args, secondStart, draft));
  return (draft, args) => {
    const values = [];
    for (let i = 0; i < params.length; i++) values.push(params[i].read(args, starts[i], draft));
    return handle(draft, ...values);
  };
}

/**
 * Defines a host call. Export it in an object of calls, where its key is its name. The build then gives it an id, and
 * gives the guest the typed stub `host.NAME(…)`.
 *
 * A call checks its family, pays its fuel, reads its parameters in order, and runs its handler.
 */
export function defineCall<Draft, Values extends unknown[], Kind extends ResultKind = "void">(
  options: CallOptions<Draft, Values, Kind>,
): HostCall<Draft> {
  const { family, ignoredWhenDisabled, fuel = 0, returns = "void", handle } = options;
  const params: readonly CallParam<unknown, Draft>[] = options.params;
  const handleArguments = bindParams(params, handle as Handler<Draft>);
  const isJson = returns.startsWith("json");
  return {
    family,
    stub: params.flatMap(({ stub }) => stub),
    returns,
    invoke(run, draft, args) {
      const isDisabled = family !== undefined && run.chip.settings.disabled.has(family);
      if (isDisabled && !ignoredWhenDisabled) throw disabledError(family);
      if (fuel) run.charge(fuel);
      if (isDisabled) return undefined;
      const result = handleArguments(draft, args);
      if (returns === "void") return undefined;
      return isJson ? JSON.stringify(result) : (result as number | string | undefined);
    },
  };
}
