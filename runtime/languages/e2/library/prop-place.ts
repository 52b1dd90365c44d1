/** Propcore's ways to move an entity, and to parent it. To move the chip is to move its carrier. */
import { Call } from "../../../protocol/index";
import { callHost, idOfBody } from "./bridge";
import { type Entity, entityIsValid, phantoms, physicsOf, unlessRefused } from "./entity";
import { bodyStanding } from "./entity-measures";
import { bodyParent, entityParent, hologramRiders, parentsOfThisTick } from "./entity-parents";
import { chipMount, entityAnglesOut, entityPointIn, entityPointOut, entityPos, entityQuat } from "./entity-pose";
import { complain } from "./errors";
import { mayChange, setPropFlags } from "./prop-edit";
import { componentsMap } from "./vector-components";

/** The game keeps what it places within its largest map. */
export function withinMap(pos: Vec): Vec {
  return componentsMap(pos, (part) => Math.min(Math.max(part, -16_384), 16_384) || 0);
}

export function finiteAngles(angles: Ang): Ang {
  return componentsMap(angles, (part) => part % 360 || 0);
}

function setParentJoint(child: Body, parent: Body, on: boolean): void {
  if (on) callHost(Call.Weld, idOfBody(child), idOfBody(parent), 0, "parent");
  else callHost(Call.Unweld, idOfBody(child), idOfBody(parent), "parent");
  parentsOfThisTick().set(child, on ? parent : null);
}

/** The solver keeps a pose in single precision, so what is read back is never quite what was set. */
function poseBody(target: Body, pos: Vec, turn: Quat): void {
  const moves = target.pos().distance(pos) > 2e-3;
  const turns = Math.abs(target.quat().dot(turn)) < (1 - 1e-10) * Math.sqrt(target.quat().dot(target.quat()));
  // The engine would take the parent along.
  const parent = moves || turns ? physicsOf(bodyParent(target)) : null;
  if (parent) setParentJoint(target, parent, false);
  if (turns) target.setAngles(turn.toAngle());
  if (moves) target.setPos(pos);
  if (parent) setParentJoint(target, parent, true);
}

function seatOn(hologram: bigint, pos: Vec, turn: Quat): { pos: Vec; turn: Quat } {
  return { pos: entityPointIn(hologram, pos), turn: entityQuat(hologram).conj().mul(turn) };
}

function placeEntity(entity: Entity, wantedPos?: Vec, angles?: Ang): void {
  let pos = wantedPos ? withinMap(wantedPos) : entityPos(entity);
  let turn = angles ? finiteAngles(angles).toQuat() : entityQuat(entity);
  const target = physicsOf(entity);
  phantoms.get(entity as bigint)?.place?.(pos, turn);
  if (!target) return;
  if (entity === true) {
    turn = turn.mul(chipMount.quat.conj());
    pos = pos.sub(turn.rotate(chipMount.pos));
  }
  const ride = hologramRiders.get(target);
  if (ride && phantoms.has(ride.on)) Object.assign(ride, seatOn(ride.on, pos, turn));
  unlessRefused(undefined, () => poseBody(target, pos, turn));
}

/**
 * Moves it to a point in the world, with all that is welded to it.
 * @e2 entity:setPos(vector)
 * @e2 entity:reposition(vector)
 */
export function propSetPos(entity: Entity, pos: Vec): void {
  if (mayChange(entity, "pos")) placeEntity(entity, pos);
}

/**
 * Turns it to angles in the world, with all that is welded to it.
 * @e2 entity:setAng(angle)
 * @e2 entity:rerotate(angle)
 */
export function propSetAngles(entity: Entity, angles: Ang): void {
  if (mayChange(entity, "ang")) placeEntity(entity, undefined, angles);
}

/**
 * Moves it to a point in its parent's frame, or without one in the world.
 * @e2 entity:setLocalPos(vector)
 */
export function propSetLocalPos(entity: Entity, pos: Vec): void {
  const parent = entityParent(entity);
  propSetPos(entity, entityIsValid(parent) ? entityPointOut(parent, pos) : pos);
}

/**
 * Turns it to angles in its parent's frame, or without one in the world.
 * @e2 entity:setLocalAng(angle)
 */
export function propSetLocalAngles(entity: Entity, angles: Ang): void {
  const parent = entityParent(entity);
  propSetAngles(entity, entityIsValid(parent) ? entityAnglesOut(parent, angles) : angles);
}

/**
 * Sets its place and angles, and whether it is frozen, has gravity and passes through things.
 * @e2 entity:propManipulate(vector, angle, number, number, number)
 */
export function propSetAll(entity: Entity, pos: Vec, angles: Ang, frozen: number, falls: number, ghost: number): void {
  if (!mayChange(entity, "manipulate")) return;
  placeEntity(entity, pos, angles);
  const target = physicsOf(entity);
  const flags = { frozen: frozen !== 0, gravity: falls !== 0, solid: ghost === 0 };
  if (target) unlessRefused(undefined, () => setPropFlags(target, flags));
}

function dismount(child: Body): void {
  const ride = hologramRiders.get(child);
  const parent = ride ? null : physicsOf(bodyParent(child));
  if (parent) setParentJoint(child, parent, false);
  hologramRiders.delete(child);
  if (ride) setPropFlags(child, ride);
}

const riding: { stop?: Cancel } = {};

/** Riders take turns, and those for which there is no fuel in this tick wait for the next. */
function carryRiders(): void {
  for (const [child, ride] of [...hologramRiders]) {
    if (!perf()) return;
    if (!physicsOf(child)) hologramRiders.delete(child);
    else if (!phantoms.has(ride.on)) dismount(child);
    else {
      poseBody(child, withinMap(entityPointOut(ride.on, ride.pos)), entityQuat(ride.on).mul(ride.turn));
      hologramRiders.delete(child);
      hologramRiders.set(child, ride);
    }
  }
}

function mountOn(child: Body, parent: Entity): void {
  dismount(child);
  const carrier = physicsOf(parent);
  if (carrier) setParentJoint(child, carrier, true);
  if (typeof parent !== "bigint") return;
  const before = { frozen: child.isFrozen(), solid: bodyStanding(child).solid };
  setPropFlags(child, { frozen: true, solid: false });
  hologramRiders.set(child, { on: parent, ...seatOn(parent, child.pos(), child.quat()), ...before });
  riding.stop ??= onTick(() => unlessRefused(undefined, carryRiders));
}

function mayRideOn(child: Entity, parent: Entity): boolean {
  let depth = 0;
  for (let above = parent; entityIsValid(above); above = entityParent(above)) {
    if ((physicsOf(above) ?? above) === child || ++depth >= 16)
      return complain("An entity cannot ride on itself, nor on a chain of 16 parents", false);
  }
  return depth > 0 || complain("Target prop is invalid.", false);
}

/**
 * Makes it ride on another entity, with no collisions and no mass. On a hologram, it follows a tick behind.
 * The name of an attachment is ignored, since there are none.
 * @e2 entity:parentTo(entity)
 * @e2 entity:parentToAttachment(entity, string)
 */
export function propSetParent(entity: Entity, parent: Entity): void {
  const child = physicsOf(entity);
  // The chip already rides on its carrier.
  const isCarried = entity !== parent && child !== null && child === physicsOf(parent);
  if (!mayChange(entity, "parent") || isCarried || !mayRideOn(child ?? entity, parent)) return;
  if (!child) phantoms.get(entity as bigint)?.attach?.(parent);
  else if (bodyParent(child) !== (physicsOf(parent) ?? parent)) unlessRefused(undefined, () => mountOn(child, parent));
}

/**
 * Takes it off its parent.
 * @e2 entity:deparent()
 * @e2 entity:parentTo()
 */
export function propClearParent(entity: Entity): void {
  if (!mayChange(entity, "deparent")) return;
  const child = physicsOf(entity);
  if (child) unlessRefused(undefined, () => dismount(child));
  else phantoms.get(entity as bigint)?.attach?.(null);
}
