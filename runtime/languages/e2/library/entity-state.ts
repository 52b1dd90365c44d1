/** More of how an entity stands and moves, and its health. */

import type { BodyPhysicsInfo } from "../../../protocol/measure-types";
import { type Entity, entityIsValid, physicsOf, unlessRefused, wantedBody, wantedEntity } from "./entity";
import { bodyMeasures, bodyStanding } from "./entity-measures";
import { entityPointIn, entityPos, entityQuat } from "./entity-pose";
import { type Matrix, matrixSized3, matrixSized4 } from "./matrix";
import { matrixOfPose, matrixOfQuat } from "./matrix-transforms";
import { isPlayerEntity, standIn } from "./player-owner";
import { Vector } from "./values";

/**
 * Its mass centre, in its own frame.
 * @e2 entity:massCenterL(): vector
 */
export function entityMassCenterL(entity: Entity): Vec {
  const own = wantedBody(entity);
  return own ? entityPointIn(entity, own.massCenter()) : new Vector(0, 0, 0);
}

/**
 * The velocity of a point that moves with it. Both are in the world.
 * @e2 entity:velAtPoint(vector): vector
 */
export function entityVelAtPoint(entity: Entity, point: Vec): Vec {
  const own = wantedBody(entity);
  if (!own) return new Vector(0, 0, 0);
  const spin = own.toWorldAxis(own.angVelVector()).mul(Math.PI / 180);
  return own.vel().add(spin.cross(point.sub(own.massCenter())));
}

/**
 * Its orientation. The columns are forward, left and up.
 * @e2 matrix(entity): matrix
 */
export function entityMatrix(entity: Entity): Matrix {
  return entityIsValid(entity) ? matrixOfQuat(entityQuat(entity)) : matrixSized3();
}

/**
 * The transform from its frame to the world.
 * @e2 matrix4(entity): matrix4
 */
export function entityTransform(entity: Entity): Matrix {
  return entityIsValid(entity) ? matrixOfPose(entityMatrix(entity), entityPos(entity)) : matrixSized4();
}

function standingFlag(entity: Entity, flag: keyof BodyPhysicsInfo): number {
  const own = wantedBody(entity);
  return own && bodyStanding(own)[flag] ? 1 : 0;
}

/**
 * 1 while a physgun or a gravity gun holds it.
 * @e2 entity:isPlayerHolding(): number
 */
export function entityIsHeld(entity: Entity): number {
  return standingFlag(entity, "held");
}

/**
 * 1 if gravity pulls it.
 * @e2 entity:isGravityEnabled(): number
 */
export function entityHasGravity(entity: Entity): number {
  return standingFlag(entity, "gravity");
}

/**
 * 1 unless its collisions are switched off.
 * @e2 entity:isSolid(): number
 */
export function entityIsSolid(entity: Entity): number {
  return standingFlag(entity, "solid");
}

/**
 * 0 if its collisions are switched off; else 2 for a player, and 6 for any other body.
 * @e2 entity:getSolid(): number
 */
export function entitySolidKind(entity: Entity): number {
  return entityIsSolid(entity) * (isPlayerEntity(entity) ? 2 : 6);
}

/**
 * 20 after `noCollideAll(1)`, 5 for a player, and else 0.
 * @e2 entity:getCollisionGroup(): number
 */
export function entityCollisionGroup(entity: Entity): number {
  return isPlayerEntity(entity) ? 5 : 20 * standingFlag(entity, "worldOnly");
}

/**
 * 2 for a player, which walks; 6 for any other body; and else 0.
 * @e2 entity:getMoveType(): number
 */
export function entityMoveType(entity: Entity): number {
  return isPlayerEntity(entity) ? 2 : wantedBody(entity) ? 6 : 0;
}

/**
 * The damage that it can still take. It is 0 for what nothing destroys.
 * @e2 entity:health(): number
 */
export function entityHealth(entity: Entity): number {
  const health = entity === standIn ? 100 : (wantedBody(entity)?.health() ?? 0);
  return Number.isFinite(health) ? health : 0;
}

/**
 * The health that it started with.
 * @e2 entity:maxHealth(): number
 */
export function entityMaxHealth(entity: Entity): number {
  const own = wantedBody(entity);
  return own ? bodyMeasures(own).maxHealth : entityHealth(entity);
}

/**
 * 1 for anything but a player with no health left.
 * @e2 entity:isAlive(): number
 */
export function entityIsAlive(entity: Entity): number {
  return wantedEntity(entity) && physicsOf(entity)?.health() !== 0 ? 1 : 0;
}

/**
 * 1 if damage can destroy it.
 * @e2 entity:propIsBreakable(): number
 */
export function entityIsBreakable(entity: Entity): number {
  return entityHealth(entity) > 0 ? 1 : 0;
}

/**
 * Takes some of its health. The attacker and the inflictor are not recorded.
 * @e2 entity:takeDamage(number)
 * @e2 entity:takeDamage(number, entity)
 * @e2 entity:takeDamage(number, entity, entity)
 */
export function entityHurt(entity: Entity, amount: number): void {
  unlessRefused(undefined, () => wantedBody(entity)?.damage(Math.min(amount, 1e9)));
}

/**
 * Sets it on fire, for 360 seconds unless it is told. The radius is ignored: fire spreads by the scene's rules.
 * @e2 entity:ignite()
 * @e2 entity:ignite(number)
 * @e2 entity:ignite(number, number)
 */
export function entityIgnite(entity: Entity, seconds = 360): void {
  unlessRefused(undefined, () => wantedBody(entity)?.ignite(Math.min(Math.max(seconds, 0), 360_000)));
}

/**
 * Puts out its fire.
 * @e2 entity:extinguish()
 */
export function entityExtinguish(entity: Entity): void {
  entityIgnite(entity, 0);
}
