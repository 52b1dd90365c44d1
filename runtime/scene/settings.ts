/** A setting is a dotted name for one value in an entity's entry, such as `base.pos.z` or `pilot.Kp`. */
import { valueAt } from "./references";

const COMPONENT_INDEXES: Readonly<Record<string, number>> = { x: 0, y: 1, z: 2, pitch: 0, yaw: 1, roll: 2 };

const CHIP_KEYS = ["inputs", "params", "quota", "script", "on", "at", "direction"];

/**
 * For a setting or a signal in an instance, such as `left/foot/pad.mass`: the path of the entry in the outermost
 * instance's `set` that overrides it. Undefined for any other name.
 */
export function overridePathOf(setting: string): [key: "instances", instance: string, set: "set", string] | undefined {
  const [, instance, inner] = /^([^./]*)\/(.*)$/s.exec(setting) ?? [];
  return instance === undefined ? undefined : ["instances", instance, "set", inner];
}

/** The path for the keys that follow a setting's first name. A number or a component's name is an index. */
export const pathOfKeys = (keys: readonly string[]): (string | number)[] =>
  keys.map((key, i) =>
    /^\d+$/.test(key) ? Number(key) : i > 0 && Object.hasOwn(COMPONENT_INDEXES, key) ? COMPONENT_INDEXES[key] : key,
  );

/** As `pathOfKeys`, in an entry of the given top-level key. The keys may omit `params` or `inputs`. */
export function pathInEntry(kind: string, written: unknown, keys: readonly string[]): (string | number)[] {
  const [key] = keys;
  const path = pathOfKeys(keys);
  if (Object.hasOwn(Object(valueAt(written, ["params"])), key)) return ["params", ...path];
  const isPort = kind === "chips" ? !CHIP_KEYS.includes(key) : /^[A-Z]/.test(key);
  return isPort ? ["inputs", ...path] : path;
}
