/** The functions, handles and events that a game declares with `defineApi`. The host checks every value. */
import type { ApiArities, TaggedValue } from "../../protocol/index";
import { Ang } from "../math/ang";
import { Vec } from "../math/vec";
import { bodyById } from "./body";
import { host, parse, stringify } from "./bridge";

type HandleId = string | number;
type ApiFunction = (...args: unknown[]) => unknown;

/** A reference to one of the game's objects. Each handle type is a subclass, with that type's methods. */
export class Handle {
  readonly #type: string;
  readonly #id: HandleId;

  constructor(type: string, id: HandleId) {
    this.#type = type;
    this.#id = id;
  }

  id(): HandleId {
    return this.#id;
  }

  isValid(): boolean {
    return callApi(`${this.#type}.isValid`, [this]) as boolean;
  }

  toJSON(): { handle: string; id: HandleId } {
    return { handle: this.#type, id: this.#id };
  }

  toString(): string {
    return `${this.#type}(${stringify(this.#id)})`;
  }
}

const handleClasses = new Map<string, typeof Handle>();

/** One handle for each object, so that `===` works. */
const handles = new Map<string, Handle>();

/** From this size on, each value that adds handles to the cache also makes it look for stale ones. */
const SWEEP_FROM = 256;
let sweep: Iterator<[string, Handle]> | undefined;

/** Checks the next two cached handles. A whole sweep at once could cost more fuel than a run may use. */
function evictStaleHandles(): void {
  for (let i = 0; i < 2; i++) {
    sweep ??= handles.entries();
    const { done, value } = sweep.next();
    if (done) sweep = undefined;
    else if (!value[1].isValid()) handles.delete(value[0]);
  }
}

/** Null if the API has no such type, as when a saved handle meets a later version of the game. */
export function handleById(type: string, id: HandleId): Handle | null {
  const key = `${type} ${stringify(id)}`;
  const known = handles.get(key);
  const Type = handleClasses.get(type);
  if (known || !Type) return known ?? null;
  const handle = new Type(type, id);
  handles.set(key, handle);
  return handle;
}

function reviveTagged(_: string, json: TaggedValue | null): unknown {
  if (json?.$ === undefined) return json;
  if (json.$ === "handle") return handleById(json.type, json.value);
  if (json.$ === "body") return bodyById(json.value);
  return json.$ === "vector" ? new Vec(...json.value) : new Ang(...json.value);
}

/** Parses JSON from the host that may contain tagged values. */
export function parseTagged<T>(json: string): T {
  if (!json.includes('"$"')) return parse(json);
  const count = handles.size;
  const value = parse(json, reviveTagged);
  if (handles.size > count && count >= SWEEP_FROM) evictStaleHandles();
  return value;
}

function callApi(name: string, args: unknown[]): unknown {
  return parseTagged<unknown[]>(host.callApi(name, stringify(args)))[0];
}

/** Creates the handle classes, and returns the functions by name. */
export function createApi({ functions, handles }: ApiArities): Record<string, ApiFunction> {
  for (const [type, methods] of Object.entries(handles)) {
    class Typed extends Handle {}
    for (const [name, arity] of Object.entries(methods)) {
      Object.defineProperty(Typed.prototype, name, {
        value(this: Handle, ...args: unknown[]): unknown {
          return callApi(`${type}.${name}`, [this, ...args.slice(0, arity)]);
        },
      });
    }
    handleClasses.set(type, Typed);
  }
  const entries = Object.entries(functions).map(([name, arity]): [string, ApiFunction] => [
    name,
    (...args) => callApi(name, args.slice(0, arity)),
  ]);
  return Object.fromEntries(entries);
}
