import { type ApiTable, errorOutcome, type Outcome } from "../chip/host-functions";
import type { ApiSchema, ApiSignature, ApiType } from "../protocol/index";
import { InputError } from "../text/errors";
import { quote, suggest } from "../text/suggestions";
import type { ApiCaller, CheckedDeclaration, CheckedFunction, CheckedHandle } from "./declaration";
import { RECEIVER, signaturesOf } from "./schema";
import { type Converter, convert, convertFields, type HandleId, isHandleId, mismatch } from "./values";

export const staleHandleMessage = (type: string, id: HandleId): string =>
  `The ${type} ${JSON.stringify(id)} no longer exists`;

class StaleHandleError extends Error {}

/** Calls a game's functions. Their arguments arrive, and their results leave, in the plain form. */
export class ApiImplementation implements ApiTable {
  readonly #signatures: ReadonlyMap<string, ApiSignature>;
  readonly #functions: ReadonlyMap<string, CheckedFunction>;
  readonly #handles: Readonly<Record<string, CheckedHandle>>;

  readonly #fromGame: Converter = {
    body: (name) => (typeof name === "string" ? name : name === null ? "" : mismatch("a body's name", name)),
    handle: (type, object) => {
      const id = this.#handles[type].id(object);
      return isHandleId(id)
        ? id
        : mismatch(`a ${type}, whose id is a number or a string of up to 256 characters`, object);
    },
  };

  constructor(
    readonly schema: ApiSchema,
    { functions = {}, handles = {} }: CheckedDeclaration,
  ) {
    const methods = Object.entries(handles).flatMap(([type, { methods = {} }]) =>
      Object.entries(methods).map(([name, method]) => [`${type}.${name}`, method] as const),
    );
    this.#signatures = signaturesOf(schema);
    this.#functions = new Map([...Object.entries(functions), ...methods]);
    this.#handles = handles;
  }

  call(name: string, args: object, caller: ApiCaller): Outcome {
    const { params, returns } = this.#signatures.get(name) as ApiSignature;
    const declaration = this.#functions.get(name);
    try {
      const { [RECEIVER]: receiver, ...values } = convertFields(params, args, this.#toGame(caller), "");
      // `isValid` has no declaration. Its whole work is to find the receiver.
      if (!declaration) return { json: true };
      const implementation = (declaration.query ?? declaration.command) as (...args: unknown[]) => unknown;
      const result = implementation(...(RECEIVER in params ? [receiver] : []), values, caller);
      return returns ? { json: this.#plainResult(name, returns, result) } : {};
    } catch (error) {
      if (!(error instanceof StaleHandleError)) return errorOutcome(error);
      return declaration ? { error: error.message, stale: true } : { json: false };
    }
  }

  /** Converts an event's fields to the plain form. Throws `InputError` unless they fit the declaration. */
  plainEvent(name: string, fields: unknown = {}): Record<string, unknown> {
    const declared = eventNamed(this.schema, name).fields;
    if (typeof fields !== "object" || fields === null) mismatch(`an object with the fields of ${quote(name)}`, fields);
    const unknown = Object.keys(fields).find((key) => !Object.hasOwn(declared, key));
    if (unknown !== undefined)
      throw new InputError(
        `The event ${quote(name)} has no field ${quote(unknown)}. ${suggest(unknown, Object.keys(declared))}`,
      );
    return convertFields(declared, fields, this.#fromGame, `${name}.`);
  }

  #plainResult(name: string, type: ApiType, result: unknown): unknown {
    return convert(type, result, this.#fromGame, `The result of ${name}`);
  }

  #toGame(caller: ApiCaller): Converter {
    return {
      body: (name) => name,
      handle: (type, id) => {
        const object = this.#handles[type].find(id, caller);
        if (object === undefined || object === null)
          throw new StaleHandleError(staleHandleMessage(type, id as HandleId));
        return object;
      },
    };
  }
}

/** Throws `InputError` if the API has no such event. */
export function eventNamed({ events }: ApiSchema, name: string): ApiSchema["events"][string] {
  if (Object.hasOwn(events, name)) return events[name];
  throw new InputError(`The API has no event ${quote(String(name))}. ${suggest(String(name), Object.keys(events))}`);
}
