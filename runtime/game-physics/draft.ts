import type { Bounds } from "../../engine/math/bounds";
import type { PushRequest } from "../../engine/math/impulse";
import { type MassSummary, summariseMass } from "../../engine/math/mass-summary";
import { NO_BODY } from "../../engine/math/ports";
import type { Motion, Pose } from "../../engine/math/pose";
import { rotate } from "../../engine/math/quat";
import { addScaled, length, sub, ZERO } from "../../engine/math/vec3";
import type { PhysicsDraft, Ray, RayResult } from "../bodies/physics";
import { disabledError } from "../chip/families";
import { SCAN_FUEL } from "../chip/quota";
import type { Run } from "../chip/run";
import { HostCallError } from "../sandbox/fault";
import { quote } from "../text/suggestions";
import type { BodyIds } from "./body-ids";
import type { CheckedPhysics, GameBody } from "./checked-physics";
import type { PhysicsRay } from "./physics";
import { isMovable, PushSum } from "./push-sum";

/** The prices of calls to the game. The first three are paid at most once in a run for each body. */
const GAME_FUEL = {
  /** To read a body other than the carrier. */
  body: 1500,
  bounds: 10_000,
  /** For each end of a joint. */
  joint: 300,
  /** A name that the game does not know may have cost it a search of every body. */
  unknownName: 10_000,
  /** On top of the ranger's own price. */
  cast: 1000,
};

/** Stands for every body that is not in a ranger's list. */
const UNLISTED = Number.NEGATIVE_INFINITY;

/** A game's physics names no materials. */
const MATERIAL = { name: "default" };

export const noSuchBodyMessage = (name: string): string => `There is no body ${quote(name)} in the game's physics.`;

/** The pose of a body's frame, given that of its mass centre. */
export const originOf = ({ massCenter }: GameBody, { pos, rot }: Pose): Pose => ({
  pos: sub(pos, rotate(rot, massCenter)),
  rot,
});

/** A body as one run has seen it so far. */
interface SeenBody {
  readonly body: GameBody;
  motion?: Motion;
  /** Null if the game gives none. */
  bounds?: Bounds | null;
}

/** One run's view of a game's bodies. The run asks the game about each body once, and adds its own pushes. */
export class GameDraft implements PhysicsDraft {
  /** By id. Null stands for a body that does not exist. */
  readonly #seen = new Map<number, SeenBody | null>();
  #pushes: Map<number, PushSum> | undefined;
  #ownGameIds: ReadonlySet<number> | undefined;
  /** The results of `Physics.joined`, by the game's id. */
  #joined: Map<number, readonly number[]> | undefined;
  #idsByGameId: Map<number, number> | undefined;

  constructor(
    readonly physics: CheckedPhysics,
    private readonly ids: BodyIds,
    readonly run: Run,
    from?: GameDraft,
  ) {
    if (from?.pushes) this.#pushes = new Map(from.pushes);
  }

  /** The run's pushes, by body, in the order of each body's first push. */
  get pushes(): ReadonlyMap<number, PushSum> | undefined {
    return this.#pushes;
  }

  find(name: string): number {
    this.run.charge(GAME_FUEL.body);
    const id = this.physics.find(name) === undefined ? NO_BODY : this.ids.idOf(name);
    if (this.#see(id)) return id;
    this.run.charge(GAME_FUEL.unknownName);
    throw new HostCallError(noSuchBodyMessage(name));
  }

  settingsOf(id: number): GameBody | undefined {
    return this.#see(id)?.body;
  }

  /** The body must exist. */
  bodyOf(id: number): GameBody {
    return this.settingsOf(id) as GameBody;
  }

  massOf(id: number): MassSummary | undefined {
    const body = this.settingsOf(id);
    if (!body) return undefined;
    // The game's tensor is that of the whole mass, which may be 0.
    const { values, centre } = summariseMass(1, body.inertia, body.massCenter);
    return { values: values.with(0, body.mass), centre };
  }

  describe(id: number): ReturnType<PhysicsDraft["describe"]> {
    const { frozen, asleep } = this.bodyOf(id);
    return { material: MATERIAL.name, frozen, collides: true, asleep, burning: false, wet: false, health: undefined };
  }

  peekMotion(id: number): Motion {
    const pushes = this.#pushes?.get(id);
    if (pushes) return pushes.motionAfter();
    const seen = this.#see(id) as SeenBody;
    seen.motion ??= this.physics.motion(seen.body);
    return seen.motion;
  }

  originOf(id: number): Pose {
    return originOf(this.bodyOf(id), this.peekMotion(id));
  }

  push(id: number, request: PushRequest): void {
    const body = this.bodyOf(id);
    if (!isMovable(body)) return;
    const sum = this.#pushes?.get(id) ?? PushSum.empty(body, this.peekMotion(id), this.physics.limits());
    this.#pushes ??= new Map();
    this.#pushes.set(id, sum.plus(request));
  }

  /** Undefined if the game gives no bounds. */
  boundsOf(id: number): Bounds | undefined {
    const seen = this.#see(id) as SeenBody;
    if (seen.bounds === undefined) {
      this.run.charge(GAME_FUEL.bounds);
      seen.bounds = this.physics.bounds(seen.body) ?? null;
    }
    return seen.bounds ?? undefined;
  }

  /** The ids of the bodies that joints connect directly to this one. */
  joinedTo(id: number): number[] {
    return this.#joinedInGame(this.bodyOf(id).gameId).flatMap((gameId) => this.#idFor(gameId) || []);
  }

  /** The ids of the body and of every body that joints connect to it, directly or not. */
  contraptionOf(id: number): number[] {
    const [, ...others] = this.#contraptionInGame(this.bodyOf(id).gameId);
    return [id, ...others.flatMap((gameId) => this.#idFor(gameId) || [])].sort((a, b) => a - b);
  }

  cast(ray: Ray): RayResult {
    const { from, to, hull } = ray;
    if (!this.physics.has("cast")) throw disabledError("ranger");
    if (hull && !this.physics.has("castBox")) throw new HostCallError("Hull rangers are switched off for this chip");
    this.run.charge(GAME_FUEL.cast);
    const mayHit = this.#filterFor(ray);
    let shapesTested = 0;
    const refusals: unknown[] = [];
    // The game may call these two from inside its own WebAssembly, so they must neither throw nor call the game.
    const accepts = (gameId?: number): boolean => {
      shapesTested++;
      return mayHit(gameId);
    };
    const charge = (fuel: number): boolean => {
      try {
        if (refusals.length === 0) this.run.charge(this.physics.fuel(fuel, hull));
      } catch (error) {
        refusals.push(error);
      }
      return refusals.length === 0;
    };
    const hit = this.physics.cast({ from: { ...from }, to: { ...to }, accepts, charge }, hull);
    if (refusals.length > 0) throw refusals[0];
    const fraction = hit?.fraction ?? 1;
    const id = hit?.gameId === undefined ? NO_BODY : this.#idFor(hit.gameId);
    const delta = sub(to, from);
    return {
      hit: hit !== undefined,
      fraction,
      distance: fraction * length(delta),
      pos: hit ? addScaled(from, delta, fraction) : to,
      normal: hit && fraction > 0 ? hit.normal : ZERO,
      body: id === NO_BODY ? undefined : { id },
      material: hit && MATERIAL,
      startSolid: fraction === 0,
      shapesTested,
    };
  }

  /** Translates a ranger's filter to the game's ids. Undefined stands for the ground. */
  #filterFor({ listed, accepts, hitSelf, hitGround }: Ray): PhysicsRay["accepts"] {
    const listedIds = new Map<number | undefined, number>();
    for (const id of listed) listedIds.set(this.settingsOf(id)?.gameId, id);
    const skipped = hitSelf ? undefined : this.#ownContraption();
    return (gameId) =>
      gameId === undefined ? hitGround : !skipped?.has(gameId) && accepts(listedIds.get(gameId) ?? UNLISTED);
  }

  /** The game's ids for the bodies of the chip's own contraption. */
  #ownContraption(): ReadonlySet<number> | undefined {
    const carrier = this.settingsOf(this.run.chip.settings.carrierId);
    this.#ownGameIds ??= carrier && this.#contraptionInGame(carrier.gameId);
    return this.#ownGameIds;
  }

  /** Takes and returns the game's ids, so that a ranger need not read each body that it skips. `gameId` comes first. */
  #contraptionInGame(gameId: number): ReadonlySet<number> {
    const members = new Set([gameId]);
    for (const member of members) for (const other of this.#joinedInGame(member)) members.add(other);
    return members;
  }

  #joinedInGame(gameId: number): readonly number[] {
    this.#joined ??= new Map();
    let joined = this.#joined.get(gameId);
    if (!joined) {
      joined = this.physics.joined(gameId);
      this.#joined.set(gameId, joined);
      this.run.charge(joined.length * GAME_FUEL.joint);
    }
    this.run.charge(joined.length * SCAN_FUEL);
    return joined;
  }

  /** The id for a body that the game has returned, or `NO_BODY` if that does not exist. */
  #idFor(gameId: number): number {
    this.#idsByGameId ??= new Map();
    const known = this.#idsByGameId.get(gameId);
    if (known !== undefined) return known;
    this.run.charge(GAME_FUEL.body);
    const body = this.physics.body(gameId);
    // Of several bodies with one name, only the one that `find` returns is known by it.
    const id = body ? this.ids.idOf(this.physics.find(body.name) === gameId ? body.name : gameId) : NO_BODY;
    if (body && !this.#seen.get(id)) this.#seen.set(id, { body });
    this.#idsByGameId.set(gameId, id);
    return id;
  }

  #see(id: number): SeenBody | null {
    const known = this.#seen.get(id);
    if (known !== undefined) return known;
    const key = this.ids.keyOf(id);
    if (key === undefined) return null;
    const isCarrier = id === this.run.chip.settings.carrierId;
    if (!isCarrier) this.run.charge(GAME_FUEL.body);
    const body = this.physics.body(key);
    if (!body && !isCarrier && typeof key === "string") this.run.charge(GAME_FUEL.unknownName);
    const seen = body ? { body } : null;
    this.#seen.set(id, seen);
    return seen;
  }
}
