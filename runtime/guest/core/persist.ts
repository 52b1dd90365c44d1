import { parse, stringify } from "./bridge";
import { console } from "./log";
import { decode, encode, kindOf } from "./persist-format";

type State = Record<string, unknown>;

/** Each persisted name, and the object and property that hold its value. */
const holders = new Map<string, [State, string]>();
/** The encoded values from before the reload that no call of `persist` has claimed yet. */
let unclaimed = new Map<string, unknown>();

/** An E2 script's persisted variables, and a function that returns their values. */
let variables: { readonly names: readonly string[]; read(): unknown[] } | undefined;

/** Returns the old value if it has the type of the new initial value. Plain objects are merged property by property. */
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

function claim(name: string, initial: unknown): unknown {
  const value = unclaimed.has(name) ? merge(decode(unclaimed.get(name)), initial) : initial;
  unclaimed.delete(name);
  return value;
}

/**
 * Makes an object's properties survive a hot reload, and returns the object. Properties are matched by name and type. A
 * property that is new, or whose type has changed, starts from the value given here. `null` matches any type. The
 * supported values, in any unit, are numbers, strings, booleans, vectors, angles, quaternions, bodies, arrays, typed
 * arrays, maps, sets and plain objects.
 */
export function persist<T extends object>(initial: T): T;
/**
 * Like `persist(initial)`, but prefixes the property names with `key`, so that two objects can both have an `integral`.
 */
export function persist<T extends object>(key: string, initial: T): T;
export function persist(first: string | object, second?: object): object {
  const state = (typeof first === "string" ? second : first) as State;
  if (kindOf(state) !== "Object") throw new TypeError("persist takes a plain object, such as { integral: 0 }");
  for (const property of Object.keys(state)) {
    const name = typeof first === "string" ? `${first}.${property}` : property;
    if (holders.has(name)) throw new Error(`"${name}" is persisted twice. Rename one, or use persist(key, initial)`);
    holders.set(name, [state, property]);
    if (unclaimed.has(name)) state[property] = claim(name, state[property]);
  }
  return state;
}

/** @internal Like `persist`, for an E2 script's variables. Returns the values that the variables start from. */
export function persistVariables(names: readonly string[], read: () => unknown[]): unknown[] {
  variables = { names, read };
  return read().map((initial, i) => claim(names[i], initial));
}

/** @internal */
export function importPersisted(json: string | undefined): void {
  if (json) unclaimed = new Map(parse(json));
}

/** @internal */
export function exportPersisted(): string {
  const entries: [string, unknown][] = [];
  const add = (name: string, holder: object, key: string | number): void => {
    try {
      entries.push([name, encode((holder as State)[key])]);
    } catch (error) {
      console.warn(`The persisted "${name}" is reset to its initial value: ${(error as Error).message}`);
    }
  };
  for (const [name, [state, property]] of holders) add(name, state, property);
  if (variables) {
    const values = variables.read();
    for (let i = 0; i < values.length; i++) add(variables.names[i], values, i);
  }
  return stringify(entries);
}
