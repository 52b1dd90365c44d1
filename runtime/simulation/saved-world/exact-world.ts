/** Prepares a world's snapshot for the exact layer. */
import type { Assembly } from "../../../engine/body/assembly";
import type { PendingAssemblyState } from "../../../engine/body/pending-assembly";
import { DEFAULT_FILTER, WORLD_ONLY } from "../../../engine/geometry/filter";
import { PLAYER_MATERIAL } from "../../../engine/players/player";
import type { WorldState } from "../../../engine/world/snapshot";
import type { World } from "../../../engine/world/world";
import type { Constants } from "../../saves/exact-codec";
import { savedTypes } from "./devices";

export const worldConstants = ({ settings }: World): Constants =>
  new Map<string, unknown>([
    ["default filter", DEFAULT_FILTER],
    ["world-only filter", WORLD_ONLY],
    ["player's material", PLAYER_MATERIAL],
    ...Array.from(settings.materials, ([name, material]): [string, unknown] => [`material ${name}`, material]),
    ...Array.from(savedTypes(), ([name, { type }]): [string, unknown] => [`device ${name}`, type]),
  ]);

/** The fields that the engine reads of an assembly that has been disassembled. The rest refer to its removed Jolt body. */
function remainsOf(assembly: Assembly): Assembly {
  const { anchored, isStatic, hasInfiniteMass, canRotate, mass, limits, iterations, history } = assembly;
  const { velBefore, angVelBefore } = assembly.accumulator;
  const accumulator = { velBefore, angVelBefore };
  return { anchored, isStatic, hasInfiniteMass, canRotate, mass, limits, iterations, history, accumulator } as Assembly;
}

/** A snapshot of a deferred rebuild refers to assemblies, which are not plain data. */
export function toPlainWorld(state: WorldState): WorldState {
  const copies = new Map<PendingAssemblyState | undefined, PendingAssemblyState>();
  const edited = state.edits.edited.map(({ id, pending }) => {
    if (pending && !copies.has(pending))
      copies.set(pending, { ...pending, previous: pending.previous && remainsOf(pending.previous) });
    return { id, pending: copies.get(pending) };
  });
  return { ...state, edits: { ...state.edits, edited } };
}
