/** Calls the functions of a game's API, and receives its events. The compiler generates the calls of these. */
import { e2TypeOf } from "../../../../protocol/e2-types";
import type { ApiFields, ApiType } from "../../../../protocol/index";
import { type ApiHandle, gameFunctions } from "../core/bridge";
import { raise, softError } from "../core/errors";
import { fireEvent } from "../core/run";
import { encodeUtf8 } from "../core/utf8";
import { defaultValue } from "../core/values";
import { ApiArgumentError, converterFromApi, converterToApi, type PassedHandles } from "./values";

/** The host's message for a family that the chip's `disable` lists. */
const DISABLED_FAMILY = /^The "\w+" functions are switched off for this chip$/;

/** Any other error, such as a stack overflow, is one that no E2 script may catch. */
function hostMessageOf(error: unknown): string {
  if (error instanceof Error && error.name === "Error") return encodeUtf8(error.message);
  throw error;
}

/** A disabled family is a soft error. An error of the game's own code is always raised. */
export function apiFailure<T>(error: unknown, fallback: T): T {
  const message = hostMessageOf(error);
  return DISABLED_FAMILY.test(message) ? softError(message, fallback) : raise(message);
}

function isStaleHandle(handle: ApiHandle | null): boolean {
  try {
    return !handle?.isValid();
  } catch (error) {
    hostMessageOf(error);
    return false;
  }
}

export interface ApiCallee {
  /** The name in the game's API. */
  readonly name: string;
  /** The name in E2. */
  readonly label: string;
  /** If true, the first parameter is the method's handle. */
  readonly isMethod: boolean;
  readonly parameters: readonly (readonly [label: string, type: ApiType])[];
  readonly returns?: ApiType;
}

/** Creates the E2 function for one of the game's functions or methods. A null or stale handle is a soft error. */
export function bindApiFunction(callee: ApiCallee): (...values: unknown[]) => unknown {
  const { name, label, isMethod, parameters, returns } = callee;
  const fallback = (): unknown => returns && defaultValue(e2TypeOf(returns));
  const converters = parameters.map(([, type]) => converterToApi(type));
  const convertResult = returns && converterFromApi(returns);
  return (...values) => {
    const handles: PassedHandles = [];
    const args: unknown[] = [];
    try {
      for (let i = 0; i < values.length; i++) args.push(converters[i](values[i] as never, handles));
    } catch (error) {
      if (!(error instanceof ApiArgumentError)) throw error;
      raise(`In the call of ${label}, ${parameters[args.length][0]}${error.path} ${error.message}`);
    }
    if (handles.includes(null)) return softError(`In the call of ${label}, a handle is null`, fallback());
    let result: unknown;
    try {
      result = isMethod ? (args.shift() as typeof gameFunctions)[name](...args) : gameFunctions[name](...args);
    } catch (error) {
      const message = hostMessageOf(error);
      return handles.some(isStaleHandle) ? softError(message, fallback()) : apiFailure(error, fallback());
    }
    return convertResult ? convertResult(result as never) : result;
  };
}

/** A script subscribes again after `reset`, while its first handlers are still in place. */
const subscribedApiEvents = new Set<string>();

/** `key` is the key of the script's event blocks for this event. */
export function subscribeToApiEvent(name: string, key: string, fields: ApiFields): void {
  if (subscribedApiEvents.has(name)) return;
  subscribedApiEvents.add(name);
  const declared = Object.entries(fields).map(([field, type]) => ({ field, convert: converterFromApi(type) }));
  try {
    onEvent(name as never, (event: Record<string, never>) =>
      fireEvent(key, ...declared.map(({ field, convert }) => (convert ? convert(event[field]) : event[field]))),
    );
  } catch (error) {
    apiFailure(error, undefined);
  }
}
