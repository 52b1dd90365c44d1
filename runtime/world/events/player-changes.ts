/** Detects what players have done between two ticks. */
import {
  bodyOf,
  isAlive,
  isPlayer,
  keysDown,
  type Player,
  REACH,
  seatBodyOf,
  traceAim,
  weaponNameOf,
} from "../../../engine/players/controls";
import { holdJointOf } from "../../../engine/players/weapons";
import type { World } from "../../../engine/world/world";
import type { GameEvent } from "../../protocol/index";

interface ObservedPlayer {
  readonly keys: readonly string[];
  /** The id of the seat's body. */
  readonly seat: number | undefined;
  /** The value of `Weapon`. */
  readonly carried: string;
  readonly alive: boolean;
  readonly weapon: string | undefined;
  /** The id of the body that the weapon holds. */
  readonly held: number | undefined;
}

/** By the id of each player's body. */
export type PlayerObservations = ReadonlyMap<number, ObservedPlayer>;

const playerLists = new WeakMap<World, { readonly version: number; readonly players: readonly Player[] }>();

/** All chips share one scan of the devices, which is repeated only after a body or a device has come or gone. */
function playersIn(world: World): readonly Player[] {
  let list = playerLists.get(world);
  if (list?.version !== world.version) {
    list = { version: world.version, players: [...world.devices].filter(isPlayer) };
    playerLists.set(world, list);
  }
  return list.players;
}

function observePlayer(player: Player): ObservedPlayer {
  const hold = holdJointOf(player);
  const [keys, seat, carried] = [keysDown(player), seatBodyOf(player)?.id, weaponNameOf(player)];
  return { keys, seat, carried, alive: isAlive(player), weapon: hold?.settings.weapon, held: hold?.a?.id };
}

export const observePlayers = (world: World): PlayerObservations =>
  new Map(playersIn(world).map((player) => [bodyOf(player).id, observePlayer(player)]));

/** The id of the body that the player aims at within reach, or 0. */
const usedBody = (player: Player): number => traceAim(player, REACH).body?.id ?? 0;

function* seatChanges(player: number, before: number | undefined, now: number | undefined): Iterable<GameEvent> {
  if (before && before !== now) yield ["seat", player, before, 0];
  if (now && before !== now) yield ["seat", player, now, 1];
}

function* changesOf(player: Player, before: ObservedPlayer, now: ObservedPlayer): Iterable<GameEvent> {
  const { id } = bodyOf(player);
  for (const key of before.keys) if (!now.keys.includes(key)) yield ["key", id, key, 0];
  for (const key of now.keys) {
    if (before.keys.includes(key)) continue;
    yield ["key", id, key, 1];
    const used = key === "Use" && !before.seat && usedBody(player);
    if (used) yield ["use", id, used];
  }
  if (before.held !== now.held || before.weapon !== now.weapon) {
    if (before.held) yield ["hold", id, before.held, before.weapon as string, 0];
    if (now.held) yield ["hold", id, now.held, now.weapon as string, 1];
  }
  yield* seatChanges(id, before.seat, now.seat);
  if (before.carried !== now.carried) yield ["weapon", id, before.carried, now.carried];
  if (before.alive !== now.alive) yield ["life", id, Number(now.alive)];
}

/** The changes to the players that are in both observations, then the players that left, then those that joined. */
export function playerEvents(world: World, before: PlayerObservations, now: PlayerObservations): GameEvent[] {
  const changes: GameEvent[] = [];
  const joins: GameEvent[] = [];
  for (const player of playersIn(world)) {
    const { id } = bodyOf(player);
    const [was, is] = [before.get(id), now.get(id) as ObservedPlayer];
    if (was) changes.push(...changesOf(player, was, is));
    else
      joins.push(
        ["join", id, Number(is.alive), is.keys.includes("Use") ? usedBody(player) : 0],
        ...seatChanges(id, undefined, is.seat),
      );
  }
  const leaves = [...before].flatMap(([id, { seat }]): GameEvent[] =>
    now.has(id) ? [] : [...seatChanges(id, seat, undefined), ["leave", id]],
  );
  return [...changes, ...leaves, ...joins];
}
