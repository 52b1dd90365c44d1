/** The collisions of the bodies that a script tracks. It hears of each in the tick after the two first touch. */
import { Call, Limit, Subject } from "../../../protocol/index";
import { bodyWithId, callHost, idOfBody } from "./bridge";
import { type Lambda, lambdaBody } from "./core-language";
import { type Entity, physicsOf, WORLD_ENTITY, wantedBody } from "./entity";
import { complain, raise } from "./errors";
import { addReaders } from "./news";
import { fireEvent, performRun, running, untilEnd } from "./run";
import { type Slot, type Table, Vector } from "./values";

/** Under the game's names, which `toTable` shows. */
type Impact = Record<"HitPos" | "HitNormal" | "HitSpeed" | "OurNewVelocity" | "TheirNewVelocity", Vec> & {
  Speed: number;
  HitEntity: Entity;
};

const trackedBodies = untilEnd(new Map<Body | null, { entity: Entity; callback?: Lambda["body"] }>());

function hearCollision(own: Body | null, other: Body | null, pos: Vec, normal: Vec, speed: number): void {
  const tracking = trackedBodies.get(own);
  if (!tracking) return;
  const [ours, theirs] = [own, other].map((each) => physicsOf(each)?.vel() ?? new Vector(0, 0, 0));
  const motion = { HitSpeed: normal.mul(speed), OurNewVelocity: ours, TheirNewVelocity: theirs };
  const hit = other ?? WORLD_ENTITY;
  const impact: Impact = { HitPos: pos, HitNormal: normal, Speed: speed, HitEntity: hit, ...motion };
  const { entity, callback } = tracking;
  if (callback) performRun(() => callback(entity, hit, impact), {});
  fireEvent("entityCollision", entity, hit, impact);
}

/**
 * Has each collision of the entity fire `event entityCollision`, and first call the function if one is given,
 * with the same parameters. It gives 1 if that has begun.
 * @e2 trackCollision(entity): number
 * @e2 trackCollision(entity, function): number
 */
export function collisionTrack(entity: Entity, lambda?: Lambda): number {
  const callback = lambda === undefined ? undefined : lambdaBody(lambda, "eexcd", undefined);
  if (!callback && !running.script.events.entityCollision) raise("trackCollision needs an event entityCollision");
  const target = wantedBody(entity);
  if (!target) return 0;
  if (trackedBodies.has(target)) return complain("This entity is already tracked", 0);
  if (trackedBodies.size >= Limit.TrackedBodies)
    for (const each of trackedBodies.keys()) if (!each?.isValid()) trackedBodies.delete(each);
  if (trackedBodies.size >= Limit.TrackedBodies) return complain(`A chip may track ${Limit.TrackedBodies} entities`, 0);
  addReaders(Subject.Collisions, {
    collision: ([, own, other, pos, normal, speed]) =>
      hearCollision(bodyWithId(own), bodyWithId(other), new Vector(...pos), new Vector(...normal), speed),
  });
  callHost(Call.Follow, Subject.Collisions, idOfBody(target), 1);
  trackedBodies.set(target, { entity, callback });
  return 1;
}

/**
 * 1 if the entity's collisions are tracked.
 * @e2 isTrackingCollision(entity): number
 */
export function collisionIsTracked(entity: Entity): number {
  return trackedBodies.has(wantedBody(entity)) ? 1 : 0;
}

/**
 * Ends the tracking of the entity's collisions.
 * @e2 stopTrackingCollision(entity)
 */
export function collisionUntrack(entity: Entity): void {
  const target = wantedBody(entity);
  if (target && trackedBodies.delete(target)) callHost(Call.Follow, Subject.Collisions, idOfBody(target), 0);
  else complain("This entity is not tracked", undefined);
}

/**
 * 1 if it is a collision's data.
 * @e2 operator is(collision): number
 */
export function impactIsSet(impact: Impact | null): number {
  return impact?.HitPos ? 1 : 0;
}

function wantedImpact(impact: Impact | null): Impact | null {
  return impactIsSet(impact) ? impact : complain("Invalid collision data!", null);
}

function impactVector(impact: Impact | null, key: Exclude<keyof Impact, "Speed" | "HitEntity">): Vec {
  return wantedImpact(impact)?.[key].mul(1) ?? new Vector(0, 0, 0);
}

/**
 * Where they touched, in the world.
 * @e2 collision:hitPos(): vector
 * @e2 collision:pos(): vector
 * @e2 collision:position(): vector
 */
export function impactPos(impact: Impact | null): Vec {
  return impactVector(impact, "HitPos");
}

/**
 * The contact's normal, which points at what was hit.
 * @e2 collision:hitNormal(): vector
 */
export function impactNormal(impact: Impact | null): Vec {
  return impactVector(impact, "HitNormal");
}

/**
 * The velocity at which they closed, along the normal.
 * @e2 collision:hitSpeed(): vector
 */
export function impactVelocity(impact: Impact | null): Vec {
  return impactVector(impact, "HitSpeed");
}

/**
 * The speed at which they closed, along the normal.
 * @e2 collision:speed(): number
 */
export function impactSpeed(impact: Impact | null): number {
  return wantedImpact(impact)?.Speed ?? 0;
}

/**
 * The tracked entity's velocity afterwards.
 * @e2 collision:ourNewVelocity(): vector
 * @e2 collision:entityNewVelocity(): vector
 */
export function impactOwnVelocity(impact: Impact | null): Vec {
  return impactVector(impact, "OurNewVelocity");
}

/**
 * The other entity's velocity afterwards.
 * @e2 collision:theirNewVelocity(): vector
 * @e2 collision:hitEntityNewVelocity(): vector
 */
export function impactOtherVelocity(impact: Impact | null): Vec {
  return impactVector(impact, "TheirNewVelocity");
}

/**
 * What was hit. The ground is `world()`.
 * @e2 collision:hitEntity(): entity
 */
export function impactEntity(impact: Impact | null): Entity {
  return wantedImpact(impact)?.HitEntity ?? null;
}

/**
 * HitPos, HitNormal, HitSpeed, Speed, OurNewVelocity, TheirNewVelocity and HitEntity.
 * @e2 collision:toTable(): table
 */
export function impactTable(impact: Impact | null): Table {
  const slotOf = (value: unknown): Slot =>
    value instanceof Vector ? ["vector", value.mul(1)] : [typeof value === "number" ? "number" : "entity", value];
  return new Map(Object.entries(wantedImpact(impact) ?? {}).map(([key, value]) => [key, slotOf(value)]));
}
