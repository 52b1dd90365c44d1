import { defineCall } from "../chip/call";
import { blamingScript, json, text } from "../chip/params";
import type { Run } from "../chip/run";
import type { ApiSignature } from "../protocol/index";
import { HostCallError } from "../sandbox/fault";
import type { ApiCaller } from "./declaration";
import { eventNamed, staleHandleMessage } from "./implementation";
import { RECEIVER } from "./schema";
import { convert, convertFields, fromGuest, type HandleId, toGuest } from "./values";

/** A command that waits for its run to commit. Its arguments are in the plain form. */
export interface QueuedCommand {
  readonly name: string;
  readonly args: object;
}

export interface ApiDraft {
  readonly run: Run;
  readonly signatures: ReadonlyMap<string, ApiSignature>;
  readonly commands: QueuedCommand[];
  /** The names of the events that the script has handlers for. */
  subscribed: readonly string[];
}

/** The fuel for one call of the game's code, apart from the price that the game has declared. */
const CALL_FUEL = 2500;

/** The fuel for checking and converting one value, which may be an item of a list or a field of a record. */
const VALUE_FUEL = 150;

export const callerOf = ({ name, owner }: { name: string; owner: string }): ApiCaller => ({ chip: name, owner });

const countValues = (value: unknown): number =>
  typeof value === "object" && value !== null
    ? Object.values(value).reduce((sum: number, item) => sum + countValues(item), 1)
    : 1;

/** A command's handles are checked when it is queued, so that the script can catch the error. */
function requireLiveHandle(run: Run, type: string, id: HandleId): void {
  run.charge(CALL_FUEL);
  const { runtime, settings } = run.chip;
  const { json, error } = runtime.functions.api.call(`${type}.isValid`, { [RECEIVER]: id }, callerOf(settings));
  if (json !== true) throw new HostCallError(error ?? staleHandleMessage(type, id));
}

export const API_CALLS = {
  /** Takes a function's name, or `Type.method`, and an array of arguments. Returns an array with the result, if any. */
  callApi: defineCall({
    family: "host",
    fuel: CALL_FUEL,
    params: [text, json],
    returns: "json",
    handle({ run, signatures, commands }: ApiDraft, name, list) {
      const signature = signatures.get(name);
      if (!signature || !Array.isArray(list)) throw new HostCallError("There is no such function");
      const { kind, params, returns, fuel } = signature;
      const { runtime, settings } = run.chip;
      run.nameCall(name);
      run.charge(fuel + VALUE_FUEL * countValues(list));
      const named = Object.fromEntries(Object.keys(params).map((param, i) => [param, list[i]]));
      const converter = fromGuest(runtime.namespace, (type, id) => {
        if (kind === "command") requireLiveHandle(run, type, id);
      });
      const args = blamingScript(() => convertFields(params, named, converter, ""), `In the call of ${name}, `);
      if (!returns) {
        commands.push({ name, args });
        return [];
      }
      const { json: result, error } = runtime.functions.api.call(name, args, callerOf(settings));
      if (error !== undefined) throw new HostCallError(error);
      run.charge(VALUE_FUEL * countValues(result));
      return [blamingScript(() => convert(returns, result, toGuest(runtime.namespace), `The result of ${name}`))];
    },
  }),

  subscribeToApiEvent: defineCall({
    family: "event",
    fuel: 500,
    params: [text],
    handle(draft: ApiDraft, name) {
      blamingScript(() => eventNamed(draft.run.chip.runtime.functions.api.schema, name));
      if (!draft.subscribed.includes(name)) draft.subscribed = [...draft.subscribed, name];
    },
  }),
};
