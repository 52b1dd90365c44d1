/** Signals and persisted values, for an inspector and for plots. */
import { toTriple } from "../../engine/math/vec3";
import { componentNames, splitSignal } from "../chip/signals";
import { toSignalValue } from "../chip/values";
import { unitOf } from "../lab/plotted-signals";
import { internalsOf } from "../simulation/internals";
import type { Simulation } from "../simulation/simulation";

/** The value of one signal, or of the three components of a vector or an angle. */
export interface Reading {
  readonly key: string;
  readonly signals: readonly string[];
  readonly values: readonly (number | string)[];
  readonly unit: string;
}

/** A fast reader of numeric signals. A probe is valid until `revisionOf` changes. */
export interface Probe {
  readonly signals: readonly string[];
  read(): readonly number[];
}

/** A chip's persisted `x` is shown as the signal `chip.persist:x`. No port can have that name. */
export const PERSISTED = "persist:";

const MAX_PERSISTED = 64;
const COMPONENTS: Readonly<Record<string, string[]>> = {
  Vec: ["x", "y", "z"],
  Ang: ["pitch", "yaw", "roll"],
  Quat: ["w", "x", "y", "z"],
};

/** The body, joint, part or chip that a signal belongs to. */
export const ownerOf = (signal: string): string => splitSignal(signal)[0];

export const ownersOf = (sim: Simulation): string[] => [...internalsOf(sim).live.runtime.signals.owners()];

/** A list whose elements change whenever the probes must be recreated. */
export function revisionOf(sim: Simulation): unknown[] {
  const { world, runtime } = internalsOf(sim).live;
  const { chips } = runtime;
  return [world.version, ...Array.from(chips.values(), ({ ports }) => ports)];
}

export function probesOf(sim: Simulation, owner: string): Probe[] {
  const { signals } = internalsOf(sim).live.runtime;
  if (!signals.has(owner)) return [];
  return [...signals.quantitiesOf(owner)]
    .filter(([, { type }]) => type !== "string" && type !== "body")
    .map(([key, quantity]) => ({
      signals: componentNames(`${owner}.${key}`, quantity),
      read() {
        const value = quantity.read();
        return typeof value === "object" ? toTriple(value) : [value as number];
      },
    }));
}

/** The numbers in an encoded persisted value. A script can forge the encoding, so its structure is checked. */
function* numbersIn(name: string, data: unknown, depth = 0): Iterable<[string, number]> {
  if (typeof data === "number" || typeof data === "boolean") yield [name, Number(data)];
  if (!Array.isArray(data) || !Array.isArray(data[1]) || depth > 4) return;
  const [kind, items] = data;
  for (const [i, item] of items.slice(0, MAX_PERSISTED).entries()) {
    const [key, value] =
      kind === "Object" ? (Array.isArray(item?.[1]) ? item[1] : []) : [COMPONENTS[kind]?.[i] ?? i, item];
    if (kind !== "Body") yield* numbersIn(`${name}.${String(key).slice(0, 40)}`, value, depth + 1);
  }
}

/** A chip's persisted numbers, by signal name. */
export function persistedOf(sim: Simulation, chip: string): Map<string, number> {
  const found = new Map<string, number>();
  try {
    for (const [name, data] of JSON.parse(internalsOf(sim).live.runtime.chips.get(chip)?.peekPersisted() ?? "[]")) {
      for (const [key, value] of numbersIn(String(name).slice(0, 80), data))
        if (found.size < MAX_PERSISTED) found.set(`${chip}.${PERSISTED}${key}`, value);
    }
  } catch {
    // The script forged its persisted state, so the rest cannot be read.
  }
  return found;
}

export function readingsOf(sim: Simulation, owner: string): Reading[] {
  const { world, runtime } = internalsOf(sim).live;
  const { signals } = runtime;
  if (!signals.has(owner) && !world.damage.destroyedNames.has(owner)) return [];
  const own = Array.from(signals.quantitiesOf(owner), ([key, quantity]) => ({
    key,
    signals: componentNames(`${owner}.${key}`, quantity),
    values: [toSignalValue(runtime.namespace, quantity.type, quantity.read())].flat() as (number | string)[],
    unit: unitOf(sim, `${owner}.${key}`),
  }));
  const persisted = Array.from(persistedOf(sim, owner), ([signal, value]) => ({
    key: signal.slice(owner.length + 1),
    signals: [signal],
    values: [value],
    unit: "",
  }));
  return [...own, ...persisted];
}
