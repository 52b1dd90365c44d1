/** Applies an instance's `set`, whose entries override settings of the prefab. Every function throws `SceneError`. */
import { InputError } from "../text/errors";
import type { JsonLocation } from "../text/json-location";
import { quote, suggest } from "../text/suggestions";
import { type Entity, withKeys } from "./entities";
import { withPathsFrom } from "./file-paths";
import { isJsonObject, valueAt } from "./references";
import type { Kind } from "./schema/kinds";
import { keysOf } from "./schema/scene";
import { pathInEntry } from "./settings";

export interface Override {
  /** Relative to the instance that the override has reached, as in `hip.stiffness` or `foot/pad.mass`. */
  readonly setting: string;
  readonly value: unknown;
  readonly location: JsonLocation;
  /** A name or a path in the value is looked up from the place where the override is written. */
  readonly scope: string;
  readonly folder: string;
}

/** An entity, with the override of each key that has one. An input's key is `inputs.NAME`. */
export interface Overridden<Entry = unknown> {
  readonly entity: Entity<Entry>;
  readonly overrides?: ReadonlyMap<string, Override>;
}

type Container = Record<string | number, unknown>;

/** These keys decide which other keys an entry has, or what an instance holds. */
const FIXED_KEYS = ["type", "of", "set"];

/** Writes a value into `root`. A vector that is not there starts as zero. Throws `InputError`. */
function writeAt(root: Container, path: readonly (string | number)[], value: unknown): void {
  let container: unknown = root;
  for (const [i, key] of path.entries()) {
    const fits = typeof key === "number" ? Array.isArray(container) && key < container.length : isJsonObject(container);
    if (!fits || key === "__proto__") throw new InputError("The prefab has no such setting.");
    const parent = container as Container;
    if (i === path.length - 1) parent[key] = structuredClone(value);
    else if (!Object.hasOwn(parent, key) || parent[key] === undefined)
      parent[key] = typeof path[i + 1] === "number" ? [0, 0, 0] : {};
    container = parent[key];
  }
}

/** A later override wins over an earlier one. */
export function applyOverrides<Entry>(kind: Kind, entity: Entity<Entry>, all: readonly Override[]): Overridden<Entry> {
  if (all.length === 0) return { entity };
  const { written } = entity;
  const schemas = keysOf(kind, written.type);
  const changes: Container = {};
  const overrides = new Map<string, Override>();
  for (const override of all) {
    const { setting, value, location, folder } = override;
    const [name, ...keys] = setting.split(".");
    let path = pathInEntry(kind, { params: changes.params ?? written.params }, keys);
    const key = String(path[0]);
    const settable = Object.keys(schemas).filter((each) => !FIXED_KEYS.includes(each));
    if (FIXED_KEYS.includes(key) && key in schemas) location.fail(`An instance cannot change "${key}".`, "key");
    if (!settable.includes(key))
      location.fail(`${quote(name)} has no setting ${quote(keys[0])}. ${suggest(keys[0], settable)}`, "key");
    if (changes[key] === undefined) changes[key] = structuredClone(written[key]);
    // An input's other components keep the values that its script or its device gives them.
    const isLoneComponent = key === "inputs" && path.length === 3 && !valueAt(changes, path.slice(0, 2));
    if (isLoneComponent) path = [key, keys.slice(-2).join(".")];
    const isPort = (key === "inputs" || key === "params") && path.length > 1;
    const last = path[path.length - 1];
    const located = isPort ? value : withPathsFrom(folder, { [last]: value })[last];
    location.attempt(() => writeAt(changes, path, located ?? value), "key");
    const excluded = schemas[key].meta()?.excludes;
    if (excluded) changes[excluded] = undefined;
    overrides.set(isPort ? `${key}.${path[1]}` : key, override);
  }
  const locations = new Map(Array.from(overrides, ([key, { location }]) => [key, location]));
  const relocated = { ...entity, location: entity.location.withOverridden(locations) };
  return { entity: withKeys(kind, relocated, changes), overrides };
}

/** The overrides that reach one instance, by the name in its prefab that each begins with. */
export class OverrideTable {
  /** A key that ends with `/` holds the overrides for the contents of a nested instance. */
  readonly #pending = new Map<string, Override[]>();
  readonly #offered: string[] = [];

  constructor(overrides: readonly Override[]) {
    for (const override of overrides) {
      const { setting, location } = override;
      if (!setting.includes("."))
        location.fail(`A setting begins with what it belongs to, as in "thigh.mass" or "pilot.Kp".`, "key");
      const [head] = /^[^./]*\/?/.exec(setting) as RegExpExecArray;
      if (!this.#pending.get(head)?.push(override)) this.#pending.set(head, [override]);
    }
  }

  /** Removes and returns the overrides of an entry. */
  take(name: string): Override[] {
    const overrides = this.#pending.get(name) ?? [];
    this.#pending.delete(name);
    this.#offered.push(name);
    return overrides;
  }

  /** Removes the overrides for the contents of a nested instance, and returns them relative to that instance. */
  takeInside(instance: string): Override[] {
    return this.take(`${instance}/`).map((each) => ({ ...each, setting: each.setting.slice(instance.length + 1) }));
  }

  /** Call this after every entry has taken its overrides. */
  checkAllTaken(): void {
    for (const [head, [{ location }]] of this.#pending) {
      const isNested = head.endsWith("/");
      const names = this.#offered.filter((each) => each.endsWith("/") === isNested).map((each) => each.split("/")[0]);
      const [name] = head.split("/");
      location.fail(
        `The prefab has ${isNested ? "no instance" : "nothing"} named ${quote(name)}. ${suggest(name, names)}`,
        "key",
      );
    }
  }
}
