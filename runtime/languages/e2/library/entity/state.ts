/** An entity's derived motion, transform matrices, collision flags and health. */

import type { BodyPhysicsInfo } from "../../../../protocol/index";
import { type Entity, Vector } from "../core/values";
import { type Matrix, matrixSized3, matrixSized4 } from "../matrix/matrix";
import { matrixOfPose, matrixOfQuat } from "../matrix/transforms";
import { bodyGeometryInfo, bodyPhysicsInfo } from "./body-info";
import { entityBody, entityIsValid, requireBody, requireEntity, trySoftly } from "./entity";
import { isPlayerEntity, standIn } from "./players";
import { entityPointToLocal, entityPos, entityQuat } from "./pose";

/**
 * The entity's centre of mass, in its local frame.
 * @e2 entity:massCenterL(): vector
 * @e2 bone:massCenterL(): vector
 */
export function entityMassCenterL(entity: Entity): Vec {
  const body = requireBody(entity);
  return body ? entityPointToLocal(entity, body.massCenter()) : new Vector(0, 0, 0);
}

/**
 * The velocity of a point that is fixed to the entity, in units/s. The point and the result are in the world frame.
 * @e2 entity:velAtPoint(vector): vector
 */
export function entityVelAtPoint(entity: Entity, point: Vec): Vec {
  const body = requireBody(entity);
  if (!body) return new Vector(0, 0, 0);
  const angularVelocity = body.toWorldAxis(body.angVelVector()).mul(Math.PI / 180);
  return body.vel().add(angularVelocity.cross(point.sub(body.massCenter())));
}

/**
 * The entity's rotation matrix. The columns are its forward, left and up directions.
 * @e2 matrix(entity): matrix
 */
export function entityMatrix(entity: Entity): Matrix {
  return entityIsValid(entity) ? matrixOfQuat(entityQuat(entity)) : matrixSized3();
}

/**
 * The transform from the entity's local frame to the world frame.
 * @e2 matrix4(entity): matrix4
 */
export function entityTransform(entity: Entity): Matrix {
  return entityIsValid(entity) ? matrixOfPose(entityMatrix(entity), entityPos(entity)) : matrixSized4();
}

function physicsFlag(entity: Entity, flag: keyof BodyPhysicsInfo): number {
  const body = requireBody(entity);
  return body && bodyPhysicsInfo(body)[flag] ? 1 : 0;
}

/**
 * 1 while a physgun or a gravity gun holds the entity.
 * @e2 entity:isPlayerHolding(): number
 */
export function entityIsHeld(entity: Entity): number {
  return physicsFlag(entity, "held");
}

/**
 * 1 if gravity acts on the entity.
 * @e2 entity:isGravityEnabled(): number
 */
export function entityHasGravity(entity: Entity): number {
  return physicsFlag(entity, "gravity");
}

/**
 * 1 unless the entity's collisions are switched off.
 * @e2 entity:isSolid(): number
 */
export function entityIsSolid(entity: Entity): number {
  return physicsFlag(entity, "solid");
}

/**
 * The solid type: 0 if the entity's collisions are switched off, 2 for a player, and 6 for any other body.
 * @e2 entity:getSolid(): number
 */
export function entitySolidType(entity: Entity): number {
  return entityIsSolid(entity) * (isPlayerEntity(entity) ? 2 : 6);
}

/**
 * The collision group: 5 for a player, 20 after `noCollideAll(1)`, and otherwise 0.
 * @e2 entity:getCollisionGroup(): number
 */
export function entityCollisionGroup(entity: Entity): number {
  return isPlayerEntity(entity) ? 5 : 20 * physicsFlag(entity, "worldOnly");
}

/**
 * The move type: 2 (walking) for a player, 6 for any other body, and otherwise 0.
 * @e2 entity:getMoveType(): number
 */
export function entityMoveType(entity: Entity): number {
  return isPlayerEntity(entity) ? 2 : requireBody(entity) ? 6 : 0;
}

/**
 * The entity's remaining health. Returns 0 for an indestructible entity.
 * @e2 entity:health(): number
 */
export function entityHealth(entity: Entity): number {
  const health = entity === standIn ? 100 : (requireBody(entity)?.health() ?? 0);
  return Number.isFinite(health) ? health : 0;
}

/**
 * The health that the entity started with.
 * @e2 entity:maxHealth(): number
 */
export function entityMaxHealth(entity: Entity): number {
  const body = requireBody(entity);
  return body ? bodyGeometryInfo(body).maxHealth : entityHealth(entity);
}

/**
 * 1 for any valid entity except a player with no health left.
 * @e2 entity:isAlive(): number
 */
export function entityIsAlive(entity: Entity): number {
  return requireEntity(entity) && entityBody(entity)?.health() !== 0 ? 1 : 0;
}

/**
 * 1 if damage can destroy the entity.
 * @e2 entity:propIsBreakable(): number
 */
export function entityIsBreakable(entity: Entity): number {
  return entityHealth(entity) > 0 ? 1 : 0;
}

/**
 * Reduces the entity's health by an amount. The attacker and the inflictor are not recorded.
 * @e2 entity:takeDamage(number)
 * @e2 entity:takeDamage(number, entity)
 * @e2 entity:takeDamage(number, entity, entity)
 * @e2 entity:dmgApplyDamage(number)
 */
export function entityTakeDamage(entity: Entity, amount: number): void {
  trySoftly(undefined, () => requireBody(entity)?.damage(Math.min(amount, 1e9)));
}

/**
 * Sets the entity on fire for the given seconds, or for 360 seconds. The last argument, a radius, is ignored: fire
 * spreads by the scene's rules.
 * @e2 entity:ignite()
 * @e2 entity:ignite(number)
 * @e2 entity:ignite(number, number)
 */
export function entityIgnite(entity: Entity, seconds = 360): void {
  trySoftly(undefined, () => requireBody(entity)?.ignite(Math.min(Math.max(seconds, 0), 360_000)));
}

/**
 * Puts out the entity's fire.
 * @e2 entity:extinguish()
 */
export function entityExtinguish(entity: Entity): void {
  entityIgnite(entity, 0);
}
