/** The signals that can be wired to an input, with the likely ones first. */
import { PART_TYPES } from "../../engine/world/catalogue";
import { splitSignal } from "../chip/signals";
import { internalsOf } from "../simulation/internals";
import type { Simulation } from "../simulation/simulation";
import { scopeOf } from "../text/scoped-names";
import { carrierOf } from "../world/draft/lookup";

export interface WireTarget {
  readonly input: string;
  readonly type: string;
  /** The signal that is wired to the input now. */
  readonly source: string | undefined;
  /** The signals whose type matches the input's, from the most likely to the least. */
  readonly sources: readonly string[];
  /** How many of the first sources are of the sort that usually feeds such an input. */
  readonly likelyCount: number;
}

const MAX_SOURCES = 2000;

const CONTROLS = [
  PART_TYPES.keyboard,
  PART_TYPES.button,
  PART_TYPES.constant,
  PART_TYPES.wireButton,
  PART_TYPES.wireValue,
];

type Role = "chip" | "control" | "sensor" | "actuator" | "body";

/** The roles whose outputs usually feed a chip's input and a device's input, in order. */
const LIKELY_ROLES: Readonly<Record<"chip" | "device", readonly Role[]>> = {
  chip: ["sensor", "control", "chip"],
  device: ["chip", "control"],
};

/** The letters of a name, so that `Jet2` resembles `jet`. */
const lettersOf = (name: string): string => name.toLowerCase().replace(/[^a-z]/g, "");

const compareRanks = (p: readonly number[], q: readonly number[]): number =>
  p.map((each, i) => each - q[i]).find(Boolean) ?? 0;

/**
 * The inputs of a chip or a device, each with its possible sources. Likely sources come first, then the other outputs,
 * and then the remaining signals. Within each group, a source is preferred if it is in the same instance, if its name
 * resembles the input's, if it feeds nothing yet, and if it is on the same body.
 */
export function wireTargetsOf(sim: Simulation, owner: string): WireTarget[] {
  const { world, runtime } = internalsOf(sim).live;
  const { signals, chips, wires } = runtime;
  if (!signals.has(owner)) return [];
  const roleOf = (name: string): Role => {
    const device = world.devices.named(name);
    if (!device) return chips.has(name) ? "chip" : "body";
    if (CONTROLS.includes(device.type)) return "control";
    return device.setup.kind === "part" && !device.type.ownBody ? "sensor" : "actuator";
  };
  const bodyOf = (name: string): object | undefined => {
    const chip = chips.get(name);
    return chip ? carrierOf(world, chip) : (world.devices.named(name)?.a ?? world.bodyNamed(name));
  };
  const likelyRoles = LIKELY_ROLES[chips.has(owner) ? "chip" : "device"];
  const others = [...signals.owners()]
    .filter((name) => name !== owner)
    .map((name) => ({ name, role: roleOf(name) }))
    .sort((p, q) => Number(p.role === "body") - Number(q.role === "body"))
    .slice(0, MAX_SOURCES);
  const ownLetters = lettersOf(owner.slice(scopeOf(owner).length));
  return [...signals.quantitiesOf(owner)].flatMap(([inputKey, { port, type }]) => {
    if (port?.direction !== "input") return [];
    const input = `${owner}.${inputKey}`;
    const used = new Set([...wires.sources].flatMap(([each, source]) => (each === input ? [] : source)));
    const candidates = others.flatMap(({ name, role }) => {
      const quantities = signals.quantitiesOf(name);
      return signals.ofType(name, type).map((key) => {
        const signal = `${name}.${key}`;
        const isOutput = quantities.get(splitSignal(key)[0])?.port?.direction === "output";
        const group = isOutput ? Number(!likelyRoles.includes(role)) : 2;
        const isSimilar = [key, name.slice(scopeOf(name).length)]
          .map(lettersOf)
          .some((letters) => letters === lettersOf(inputKey) || (group === 0 && letters === ownLetters));
        const penalties = [
          scopeOf(name) !== scopeOf(owner),
          !isSimilar,
          used.has(signal),
          bodyOf(name) !== bodyOf(owner),
        ];
        return { signal, rank: [group, ...penalties.map(Number), likelyRoles.indexOf(role)] };
      });
    });
    const linkable = port.encodes === "wirelink" ? others.filter(({ role }) => role !== "body") : [];
    candidates.push(
      ...linkable.map(({ name }) => ({
        signal: `${name}.wirelink`,
        rank: [0, -1, Number(scopeOf(name) !== scopeOf(owner)), Number(bodyOf(name) !== bodyOf(owner)), 0, 0],
      })),
    );
    const sorted = candidates.sort((p, q) => compareRanks(p.rank, q.rank)).slice(0, MAX_SOURCES);
    return {
      input,
      type,
      source: wires.sources.get(input),
      sources: sorted.map(({ signal }) => signal),
      likelyCount: sorted.filter(({ rank }) => rank[0] === 0).length,
    };
  });
}
