/** What an E2 chip is told beyond the script API's events: chat, what players do, and what befalls any body. */
import { collisionsInvolving } from "../../../engine/collision/contact-pairs";
import { scale, toTriple } from "../../../engine/math/vec3";
import {
  bodyOf,
  isAlive,
  isPlayer,
  KEYS,
  type Key,
  keyDown,
  type Player,
  REACH,
  traceAim,
} from "../../../engine/players/controls";
import { holdJointOf } from "../../../engine/players/weapons";
import type { World } from "../../../engine/world/world";
import type { Chip } from "../../chip/chip";
import { PRICE } from "../../chip/quota";
import type { Code, Run } from "../../chip/run";
import { type GameEvent, Limit, Subject } from "../../protocol/index";
import { HostCallError } from "../../sandbox/fault";
import type { Arguments } from "../../sandbox/sandbox";

interface PlayerSight {
  readonly keys: readonly Key[];
  readonly alive: boolean;
  readonly weapon: string | undefined;
  readonly held: number | undefined;
}

/** What a chip follows, and how that was when it last looked. Replaced, never changed. */
export interface Following {
  readonly chat?: boolean;
  readonly players?: ReadonlyMap<number, PlayerSight>;
  readonly bodies?: { readonly version: number; readonly ids: ReadonlySet<number> };
  /** The bodies whose collisions it is told of. */
  readonly tracked?: readonly number[];
}

const playersIn = (world: World): Player[] => [...world.devices].filter(isPlayer);

function sightOfPlayer(player: Player): PlayerSight {
  const hold = holdJointOf(player);
  const keys = (Object.keys(KEYS) as Key[]).filter((key) => keyDown(player, key));
  return { keys, alive: isAlive(player), weapon: hold?.settings.weapon, held: hold?.a?.id };
}

const lookAtPlayers = (world: World): Map<number, PlayerSight> =>
  new Map(playersIn(world).map((player) => [bodyOf(player).id, sightOfPlayer(player)]));

const lookAtBodies = (world: World): NonNullable<Following["bodies"]> => ({
  version: world.version,
  ids: new Set(Array.from(world.bodies(), ({ id }) => id)),
});

function track(run: Run, id: number, isWanted: boolean): Following {
  const others = (run.code.following?.tracked ?? []).filter((each) => each !== id && run.changes.settingsOf(each));
  run.sandbox.charge(others.length * PRICE.perFilteredBody);
  if (!isWanted) return { tracked: others };
  run.body(id);
  if (others.length >= Limit.TrackedBodies)
    throw new HostCallError(`A chip may track the collisions of ${Limit.TrackedBodies} bodies`);
  return { tracked: [...others, id] };
}

function beginning(run: Run, args: Arguments): Following {
  const { world, sandbox } = run;
  const subject = args.number(1);
  if (subject === Subject.Chat) return { chat: true };
  if (subject === Subject.Collisions) return track(run, args.number(2), Boolean(args.number(3)));
  run.require("find");
  sandbox.charge(PRICE.survey + world.bodyCount * PRICE.findPerBody);
  if (subject === Subject.Bodies) return { bodies: lookAtBodies(world) };
  if (subject === Subject.Players) return { players: lookAtPlayers(world) };
  throw new HostCallError("There is no such subject");
}

export function follow(run: Run, args: Arguments): void {
  run.require("event");
  run.sandbox.charge(PRICE.event);
  run.code.following = { ...run.code.following, ...beginning(run, args) };
}

function* playerNews(player: Player, before: PlayerSight, now: PlayerSight): Iterable<GameEvent> {
  const { id } = bodyOf(player);
  for (const key of before.keys) if (!now.keys.includes(key)) yield ["key", id, key, 0];
  for (const key of now.keys) {
    if (before.keys.includes(key)) continue;
    yield ["key", id, key, 1];
    const used = key === "Use" && traceAim(player, REACH).body;
    if (used) yield ["use", id, used.id];
  }
  if (before.held !== now.held || before.weapon !== now.weapon) {
    if (before.held) yield ["hold", id, before.held, before.weapon as string, 0];
    if (now.held) yield ["hold", id, now.held, now.weapon as string, 1];
  }
  if (before.alive !== now.alive) yield ["life", id, Number(now.alive)];
}

type Ids = Pick<ReadonlySet<number>, "has"> & { keys(): Iterable<number> };

function* comingsAndGoings(kind: "body" | "join", before: Ids | undefined, now: Ids | undefined): Iterable<GameEvent> {
  if (!before || !now || before === now) return;
  for (const id of before.keys()) if (!now.has(id)) yield [kind, id, 0];
  for (const id of now.keys()) if (!before.has(id)) yield [kind, id, 1];
}

/** The hardest first. The normal points at what was hit. */
function collisionNews({ contacts }: World, tracked: readonly number[]): GameEvent[] {
  if (contacts.begun.length === 0) return [];
  return tracked
    .flatMap((id) => collisionsInvolving(contacts.begun, [{ id }]).flatMap((hit) => (hit.sensor ? [] : { id, ...hit })))
    .sort((p, q) => q.impulse - p.impulse)
    .map(({ id, a, b, point, normal, speed }) => [
      "collision",
      id,
      id === a ? b : a,
      toTriple(point),
      toTriple(scale(normal, id === a ? 1 : -1)),
      speed,
    ]);
}

/** In order, and at most `Room.News` of each kind. With `take`, they count as told. */
export function newsFor(chip: Chip, code: Code, following: Following, take: boolean): GameEvent[] {
  const { world, chat } = chip.host;
  const players = following.players && lookAtPlayers(world);
  const bodies =
    following.bodies && following.bodies.version !== world.version ? lookAtBodies(world) : following.bodies;
  if (take) code.following = { ...following, players, bodies };
  const subjects: GameEvent[][] = [
    following.chat ? chat.state.unheard.map(({ speaker, text }) => ["chat", speaker, text]) : [],
    (players ? playersIn(world) : []).flatMap((player) => {
      const [before, now] = [following.players, players].map((sights) => sights?.get(bodyOf(player).id));
      return before && now ? [...playerNews(player, before, now)] : [];
    }),
    [...comingsAndGoings("join", following.players, players)],
    [...comingsAndGoings("body", following.bodies?.ids, bodies?.ids)],
    following.tracked ? collisionNews(world, following.tracked) : [],
  ];
  if (subjects.some(({ length }) => length > Limit.GameEvents))
    chip.warnOnce("news", `A chip is told of ${Limit.GameEvents} events of a kind in a tick; the rest were dropped.`);
  return subjects.flatMap((news) => news.slice(0, Limit.GameEvents));
}
