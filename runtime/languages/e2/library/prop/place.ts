/** Propcore's functions that move and parent an entity. Moving the chip moves its carrier. */
import { host, idOfBody } from "../core/bridge";
import { softError } from "../core/errors";
import type { Entity } from "../core/values";
import { bodyPhysicsInfo } from "../entity/body-info";
import { entityBody, entityIsValid, trySoftly, virtualEntities } from "../entity/entity";
import { bodyParent, entityParent, hologramChildren, parentsSetThisTick } from "../entity/parents";
import {
  chipMount,
  entityAnglesToWorld,
  entityPointToLocal,
  entityPointToWorld,
  entityPos,
  entityQuat,
} from "../entity/pose";
import { componentsMap } from "../vector/components";
import { mayEdit, setPropFlags } from "./edit";

/** Wiremod clamps positions to the bounds of the largest map. */
export function clampToMap(pos: Vec): Vec {
  return componentsMap(pos, (component) => Math.min(Math.max(component, -16_384), 16_384) || 0);
}

export function finiteAngles(angles: Ang): Ang {
  return componentsMap(angles, (component) => component % 360 || 0);
}

function setParentJoint(child: Body, parent: Body, on: boolean): void {
  if (on) host.addParent(idOfBody(child), idOfBody(parent));
  else host.cutJoints(idOfBody(child), idOfBody(parent), "parent");
  parentsSetThisTick().set(child, on ? parent : null);
}

/** The solver stores poses in single precision, so the current pose is compared with a tolerance. */
function setBodyPose(target: Body, pos: Vec, rotation: Quat): void {
  const moves = target.pos().distance(pos) > 2e-3;
  const rotates = Math.abs(target.quat().dot(rotation)) < (1 - 1e-10) * Math.sqrt(target.quat().dot(target.quat()));
  // Moving a parented body would move its parent too, so the joint is removed for the move.
  const parent = moves || rotates ? entityBody(bodyParent(target)) : null;
  if (parent) setParentJoint(target, parent, false);
  if (rotates) target.setAngles(rotation.toAngle());
  if (moves) target.setPos(pos);
  if (parent) setParentJoint(target, parent, true);
}

function poseRelativeTo(hologram: bigint, pos: Vec, rotation: Quat): { pos: Vec; rotation: Quat } {
  return { pos: entityPointToLocal(hologram, pos), rotation: entityQuat(hologram).conj().mul(rotation) };
}

export function placeEntity(entity: Entity, requestedPos?: Vec, angles?: Ang): void {
  let pos = requestedPos ? clampToMap(requestedPos) : entityPos(entity);
  let rotation = angles ? finiteAngles(angles).toQuat() : entityQuat(entity);
  const target = entityBody(entity);
  virtualEntities.get(entity as bigint)?.setPose?.(pos, rotation);
  if (!target) return;
  if (entity === true) {
    rotation = rotation.mul(chipMount.quat.conj());
    pos = pos.sub(rotation.rotate(chipMount.pos));
  }
  const attachment = hologramChildren.get(target);
  if (attachment && virtualEntities.has(attachment.hologram))
    Object.assign(attachment, poseRelativeTo(attachment.hologram, pos, rotation));
  trySoftly(undefined, () => setBodyPose(target, pos, rotation));
}

/**
 * Sets the entity's position in the world frame. Everything that is welded to the entity moves with it.
 * @e2 entity:setPos(vector)
 * @e2 bone:setPos(vector)
 * @e2 entity:reposition(vector)
 * @e2 entity:ragdollSetPos(vector)
 */
export function propSetPos(entity: Entity, pos: Vec): void {
  if (mayEdit(entity, "pos")) placeEntity(entity, pos);
}

/**
 * Sets the entity's angles in the world frame. Everything that is welded to the entity rotates with it.
 * @e2 entity:setAng(angle)
 * @e2 bone:setAng(angle)
 * @e2 entity:ragdollSetAng(angle)
 * @e2 entity:rerotate(angle)
 */
export function propSetAngles(entity: Entity, angles: Ang): void {
  if (mayEdit(entity, "ang")) placeEntity(entity, undefined, angles);
}

/**
 * Sets the entity's position in its parent's frame, or in the world frame if it has no parent.
 * @e2 entity:setLocalPos(vector)
 */
export function propSetLocalPos(entity: Entity, pos: Vec): void {
  const parent = entityParent(entity);
  propSetPos(entity, entityIsValid(parent) ? entityPointToWorld(parent, pos) : pos);
}

/**
 * Sets the entity's angles in its parent's frame, or in the world frame if it has no parent.
 * @e2 entity:setLocalAng(angle)
 */
export function propSetLocalAngles(entity: Entity, angles: Ang): void {
  const parent = entityParent(entity);
  propSetAngles(entity, entityIsValid(parent) ? entityAnglesToWorld(parent, angles) : angles);
}

/**
 * Sets the entity's position and angles in the world frame. The three numbers are those of `propFreeze`, `propGravity`
 * and `propNotSolid`.
 * @e2 entity:propManipulate(vector, angle, number, number, number)
 */
export function propSetAll(
  entity: Entity,
  pos: Vec,
  angles: Ang,
  frozen: number,
  hasGravity: number,
  notSolid: number,
): void {
  if (!mayEdit(entity, "manipulate")) return;
  placeEntity(entity, pos, angles);
  const target = entityBody(entity);
  const flags = { frozen: frozen !== 0, gravity: hasGravity !== 0, solid: notSolid === 0 };
  if (target) trySoftly(undefined, () => setPropFlags(target, flags));
}

function detachFromParent(child: Body): void {
  const attachment = hologramChildren.get(child);
  const parent = attachment ? null : entityBody(bodyParent(child));
  if (parent) setParentJoint(child, parent, false);
  hologramChildren.delete(child);
  if (attachment) setPropFlags(child, attachment);
}

const hologramChildUpdates: { stop?: Cancel } = {};

/** Updates the children in round-robin order. When the tick's fuel runs out, the rest wait for the next tick. */
function moveHologramChildren(): void {
  for (const [child, attachment] of [...hologramChildren]) {
    if (!perf()) return;
    if (!entityBody(child)) hologramChildren.delete(child);
    else if (!virtualEntities.has(attachment.hologram)) detachFromParent(child);
    else {
      setBodyPose(
        child,
        clampToMap(entityPointToWorld(attachment.hologram, attachment.pos)),
        entityQuat(attachment.hologram).mul(attachment.rotation),
      );
      hologramChildren.delete(child);
      hologramChildren.set(child, attachment);
    }
  }
}

function attachToParent(child: Body, parent: Entity): void {
  detachFromParent(child);
  const carrier = entityBody(parent);
  if (carrier) setParentJoint(child, carrier, true);
  if (typeof parent !== "bigint") return;
  const before = { frozen: child.isFrozen(), solid: bodyPhysicsInfo(child).solid };
  setPropFlags(child, { frozen: true, solid: false });
  hologramChildren.set(child, { hologram: parent, ...poseRelativeTo(parent, child.pos(), child.quat()), ...before });
  hologramChildUpdates.stop ??= onTick(() => trySoftly(undefined, moveHologramChildren));
}

function mayParentTo(child: Entity, parent: Entity): boolean {
  let depth = 0;
  for (let ancestor = parent; entityIsValid(ancestor); ancestor = entityParent(ancestor)) {
    if ((entityBody(ancestor) ?? ancestor) === child || ++depth >= 16)
      return softError("An entity cannot be its own ancestor, or have a chain of 16 parents", false);
  }
  return depth > 0 || softError("Target prop is invalid.", false);
}

/**
 * Parents the entity to another. The child follows its parent, and has no collisions and no mass. A child of a hologram
 * follows one tick behind. There are no attachments, so an attachment name is ignored.
 * @e2 entity:parentTo(entity)
 * @e2 entity:setParent(entity)
 * @e2 entity:parentToAttachment(entity, string)
 */
export function propSetParent(entity: Entity, parent: Entity): void {
  const child = entityBody(entity);
  // The chip is already attached to its carrier.
  const isCarried = entity !== parent && child !== null && child === entityBody(parent);
  if (!mayEdit(entity, "parent") || isCarried || !mayParentTo(child ?? entity, parent)) return;
  if (!child) virtualEntities.get(entity as bigint)?.attach?.(parent);
  else if (bodyParent(child) !== (entityBody(parent) ?? parent))
    trySoftly(undefined, () => attachToParent(child, parent));
}

/**
 * Detaches the entity from its parent.
 * @e2 entity:deparent()
 * @e2 entity:unParent()
 * @e2 entity:parentTo()
 */
export function propClearParent(entity: Entity): void {
  if (!mayEdit(entity, "deparent")) return;
  const child = entityBody(entity);
  if (child) trySoftly(undefined, () => detachFromParent(child));
  else virtualEntities.get(entity as bigint)?.attach?.(null);
}
