/** Collision tracking. A script receives each collision in the tick after the two bodies first touch. */
import { Limit } from "../../../../protocol/index";
import { bodyWithId, host, idOfBody } from "../core/bridge";
import { raise, softError } from "../core/errors";
import { addGameEventHandlers, type GameEventHandlers } from "../core/game-events";
import { type Lambda, lambdaBody } from "../core/lambda";
import { clearedAtEnd, executeRun, fireEvent, scriptState } from "../core/run";
import { type Entity, type Table, type TypedValue, Vector } from "../core/values";
import { entityBody, requireBody, WORLD_ENTITY } from "../entity/entity";

/** The keys are Wiremod's, because `toTable` exposes them. */
type CollisionData = Record<"HitPos" | "HitNormal" | "HitSpeed" | "OurNewVelocity" | "TheirNewVelocity", Vec> & {
  Speed: number;
  HitEntity: Entity;
};

const trackedBodies = clearedAtEnd(new Map<Body | null, { entity: Entity; callback?: Lambda["body"] }>());

function handleCollision(tracked: Body | null, other: Body | null, pos: Vec, normal: Vec, speed: number): void {
  const tracking = trackedBodies.get(tracked);
  if (!tracking) return;
  const [ours, theirs] = [tracked, other].map((each) => entityBody(each)?.vel() ?? new Vector(0, 0, 0));
  const motion = { HitSpeed: normal.mul(speed), OurNewVelocity: ours, TheirNewVelocity: theirs };
  const hit = other ?? WORLD_ENTITY;
  const collision: CollisionData = { HitPos: pos, HitNormal: normal, Speed: speed, HitEntity: hit, ...motion };
  const { entity, callback } = tracking;
  if (callback) executeRun(() => callback(entity, hit, collision), {});
  fireEvent("entityCollision", entity, hit, collision);
}

const COLLISION_HANDLERS: GameEventHandlers = {
  trackedCollision: ([, tracked, other, pos, normal, speed]) =>
    handleCollision(bodyWithId(tracked), bodyWithId(other), new Vector(...pos), new Vector(...normal), speed),
};

/**
 * Starts tracking the entity, so that each of its collisions fires `event entityCollision`. An optional function is
 * called first, with the same parameters as the event. Returns 1 if tracking started.
 * @e2 trackCollision(entity): number
 * @e2 trackCollision(entity, function): number
 */
export function collisionTrack(entity: Entity, lambda?: Lambda): number {
  const callback = lambda === undefined ? undefined : lambdaBody(lambda, "eexcd", undefined);
  if (!callback && !scriptState.script.events.entityCollision) raise("trackCollision needs an event entityCollision");
  const target = requireBody(entity);
  if (!target) return 0;
  if (trackedBodies.has(target)) return softError("This entity is already tracked", 0);
  if (trackedBodies.size >= Limit.TrackedBodies)
    for (const each of trackedBodies.keys()) if (!each?.isValid()) trackedBodies.delete(each);
  if (trackedBodies.size >= Limit.TrackedBodies)
    return softError(`A chip may track at most ${Limit.TrackedBodies} entities`, 0);
  addGameEventHandlers(COLLISION_HANDLERS);
  host.trackCollisions(idOfBody(target));
  trackedBodies.set(target, { entity, callback });
  return 1;
}

/**
 * 1 if the entity's collisions are tracked.
 * @e2 isTrackingCollision(entity): number
 */
export function collisionIsTracked(entity: Entity): number {
  return trackedBodies.has(requireBody(entity)) ? 1 : 0;
}

/**
 * Stops tracking the entity's collisions.
 * @e2 stopTrackingCollision(entity)
 */
export function collisionUntrack(entity: Entity): void {
  const target = requireBody(entity);
  if (target && trackedBodies.delete(target)) host.untrackCollisions(idOfBody(target));
  else softError("This entity is not tracked", undefined);
}

/**
 * 1 if the value contains collision data.
 * @e2 operator is(collision): number
 */
export function collisionIsValid(collision: CollisionData | null): number {
  return collision?.HitPos ? 1 : 0;
}

function requireCollision(collision: CollisionData | null): CollisionData | null {
  return collisionIsValid(collision) ? collision : softError("Invalid collision data!", null);
}

function collisionVector(
  collision: CollisionData | null,
  key: Exclude<keyof CollisionData, "Speed" | "HitEntity">,
): Vec {
  return requireCollision(collision)?.[key].mul(1) ?? new Vector(0, 0, 0);
}

/**
 * The contact point, in the world frame.
 * @e2 collision:hitPos(): vector
 * @e2 collision:pos(): vector
 * @e2 collision:position(): vector
 */
export function collisionPos(collision: CollisionData | null): Vec {
  return collisionVector(collision, "HitPos");
}

/**
 * The contact's unit normal in the world frame. The normal points towards the entity that was hit.
 * @e2 collision:hitNormal(): vector
 */
export function collisionNormal(collision: CollisionData | null): Vec {
  return collisionVector(collision, "HitNormal");
}

/**
 * The closing velocity along the normal, in units/s.
 * @e2 collision:hitSpeed(): vector
 */
export function collisionVelocity(collision: CollisionData | null): Vec {
  return collisionVector(collision, "HitSpeed");
}

/**
 * The closing speed along the normal, in units/s.
 * @e2 collision:speed(): number
 */
export function collisionSpeed(collision: CollisionData | null): number {
  return requireCollision(collision)?.Speed ?? 0;
}

/**
 * The tracked entity's velocity after the collision, in units/s.
 * @e2 collision:ourNewVelocity(): vector
 * @e2 collision:entityNewVelocity(): vector
 */
export function collisionOwnVelocity(collision: CollisionData | null): Vec {
  return collisionVector(collision, "OurNewVelocity");
}

/**
 * The other entity's velocity after the collision, in units/s.
 * @e2 collision:theirNewVelocity(): vector
 * @e2 collision:hitEntityNewVelocity(): vector
 */
export function collisionOtherVelocity(collision: CollisionData | null): Vec {
  return collisionVector(collision, "TheirNewVelocity");
}

/**
 * The entity that was hit. For the ground, this is `world()`.
 * @e2 collision:hitEntity(): entity
 */
export function collisionEntity(collision: CollisionData | null): Entity {
  return requireCollision(collision)?.HitEntity ?? null;
}

/**
 * The collision as a table with the keys HitPos, HitNormal, HitSpeed, Speed, OurNewVelocity, TheirNewVelocity and
 * HitEntity.
 * @e2 collision:toTable(): table
 */
export function collisionTable(collision: CollisionData | null): Table {
  const typed = (value: unknown): TypedValue =>
    value instanceof Vector ? ["vector", value.mul(1)] : [typeof value === "number" ? "number" : "entity", value];
  return new Map(Object.entries(requireCollision(collision) ?? {}).map(([key, value]) => [key, typed(value)]));
}
