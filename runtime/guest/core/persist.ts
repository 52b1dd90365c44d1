import { parse, stringify } from "./bridge";
import { console } from "./log";
import { decode, encode, kindOf } from "./persist-format";

type State = Record<string, unknown>;

/** Each persisted name, and the object and property that hold its value. */
const holders = new Map<string, [State, string]>();
/** Encoded values from before the reload that nothing has claimed yet. */
let carried = new Map<string, unknown>();

/** The old value if it has the type of the new first value; plain objects are matched property by property. */
function merge(old: unknown, initial: unknown): unknown {
  const kind = kindOf(initial);
  if (kind !== "null" && kind !== kindOf(old)) return initial;
  if (kind !== "Object") return old;
  const state = old as State;
  for (const [key, value] of Object.entries(initial as State)) {
    state[key] = Object.hasOwn(state, key) ? merge(state[key], value) : value;
  }
  return state;
}

/**
 * Makes an object's properties survive a hot reload, and returns the object. Each is matched by its
 * name and type; one that is new or has changed type starts from the value given here, and `null`
 * matches any type. It keeps numbers, strings, booleans, vectors, angles, quaternions, bodies,
 * arrays, typed arrays, maps, sets and plain objects, whatever their units.
 */
export function persist<T extends object>(initial: T): T;
/** The same, with names of its own under `key`, so that two objects can both have an `integral`. */
export function persist<T extends object>(key: string, initial: T): T;
export function persist(first: string | object, second?: object): object {
  const state = (typeof first === "string" ? second : first) as State;
  if (kindOf(state) !== "Object") throw new TypeError("persist takes a plain object, such as { integral: 0 }");
  for (const property of Object.keys(state)) {
    const name = typeof first === "string" ? `${first}.${property}` : property;
    if (holders.has(name)) throw new Error(`"${name}" is persisted twice. Rename one, or use persist(key, initial)`);
    holders.set(name, [state, property]);
    if (carried.has(name)) state[property] = merge(decode(carried.get(name)), state[property]);
    carried.delete(name);
  }
  return state;
}

/** @internal */
export function importPersisted(json: string | undefined): void {
  if (json) carried = new Map(parse(json));
}

/** @internal */
export function exportPersisted(): string {
  const entries: [string, unknown][] = [];
  for (const [name, [state, property]] of holders) {
    try {
      entries.push([name, encode(state[property])]);
    } catch (error) {
      console.warn(`The persisted "${name}" starts afresh: ${(error as Error).message}`);
    }
  }
  return stringify(entries);
}
