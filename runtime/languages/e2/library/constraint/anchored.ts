/** Constraintcore's hinges, ball sockets, sliders, ropes and springs. Each point is local to the entity before it. */
import { host, idOfBody } from "../core/bridge";
import { softError } from "../core/errors";
import { type Entity, Vector } from "../core/values";
import { entityBody, requireBody, trySoftly, WORLD_ENTITY } from "../entity/entity";
import { isPlayerEntity } from "../entity/players";
import { entityPointToWorld } from "../entity/pose";
import { noteJointAdded } from "./edits";

/** The host's limit, in units. */
const MAX_JOINT_LENGTH = 65_536;

/** An entity, and a point in its frame. */
export type JointAnchor = readonly [entity: Entity, point: Vec];

export interface JointPlan {
  readonly type: string;
  readonly ends: readonly [Entity, Entity];
  /** The anchor on the first end. */
  readonly at: JointAnchor;
  /** A two-ended joint's anchor on the second end, or else a point on the axis. */
  readonly to?: JointAnchor;
  readonly index?: number;
  readonly collide?: boolean;
  /** The engine's settings, given the distance between the anchors and the lighter mass. */
  settings?(distance: number, mass: number): object;
}

function anchorInWorld([entity, point]: JointAnchor): Vec {
  return entity === WORLD_ENTITY ? point : entityPointToWorld(entity, point);
}

/** The anchor in a body's frame, or in the world's. */
function anchorOn(target: Body | null, anchor: JointAnchor): number[] {
  const { x, y, z } =
    anchor[0] === target ? anchor[1] : (target?.toLocal(anchorInWorld(anchor)) ?? anchorInWorld(anchor));
  return [x, y, z];
}

export function addPlannedJoint({ type, ends, at, to = at, index, collide = true, settings }: JointPlan): void {
  // The engine's first end must be a body.
  const isSwapped = ends[0] === WORLD_ENTITY;
  const [first, second] = isSwapped ? [ends[1], ends[0]] : ends;
  const [a, b] = [requireBody(first), second === WORLD_ENTITY ? null : requireBody(second)];
  if (!a || a === b || !(b || second === WORLD_ENTITY)) return;
  if (ends.some(isPlayerEntity)) {
    softError("Cannot constrain players!", undefined);
    return;
  }
  const [onA, onB] = isSwapped && (type === "rope" || type === "elastic") ? [to, at] : [at, to];
  const values = settings?.(anchorInWorld(at).distance(anchorInWorld(to)), Math.min(a.mass(), (b ?? a).mass())) ?? {};
  // The key has only what the script wrote, so a repeated call has the same key after the bodies have moved.
  const key =
    index ??
    JSON.stringify([type, b && idOfBody(b), [at, to].map(([, { x, y, z }]) => [x, y, z]), type === "rope" || values]);
  const request = { type, key, at: anchorOn(a, onA), to: anchorOn(b, onB), collide, settings: values };
  trySoftly(undefined, () => {
    host.addAnchoredJoint(idOfBody(a), b ? idOfBody(b) : 0, JSON.stringify(request));
    noteJointAdded(a, b ?? WORLD_ENTITY, type);
  });
}

/** Clamps a setting to the engine's range. NaN becomes 0. */
export function jointSetting(value: number, max = 1e9): number {
  return Math.min(Math.max(value, 0), max) || 0;
}

/**
 * Joins two entities with a hinge at the first point. The hinge's axis passes through the second point, or through
 * `pointOnAxis`, which is local to the first entity. The friction is that of the `axis` joint.
 * @e2 axis(entity, vector, entity, vector)
 * @e2 axis(entity, vector, entity, vector, number)
 * @e2 axis(entity, vector, entity, vector, number, vector)
 */
export function addHinge(
  first: Entity,
  firstPoint: Vec,
  second: Entity,
  secondPoint: Vec,
  friction = 0,
  pointOnAxis?: Vec,
): void {
  addPlannedJoint({
    type: "axis",
    ends: [first, second],
    at: [first, firstPoint],
    to: pointOnAxis ? [first, pointOnAxis] : [second, secondPoint],
    settings: () => ({ friction: jointSetting(friction) }),
  });
}

/**
 * Joins two entities with a ball socket. As in Wiremod, the point is local to the second entity.
 * @e2 ballsocket(entity, vector, entity)
 */
export function addBallSocket(first: Entity, point: Vec, second: Entity): void {
  addPlannedJoint({ type: "ballSocket", ends: [first, second], at: [second, point] });
}

/**
 * Joins two entities with an advanced ball socket, at a point local to the first. The vectors are the lowest angles,
 * the highest angles and the frictions of the first entity's rotation about the world's present X, Y and Z axes. With a
 * last number above 0, the joint leaves the positions free.
 * @e2 ballsocket(entity, vector, entity, vector, vector, vector)
 * @e2 ballsocket(entity, vector, entity, vector, vector, vector, number)
 */
export function addAdvancedSocket(
  first: Entity,
  point: Vec,
  second: Entity,
  min: Vec,
  max: Vec,
  friction: Vec,
  rotationOnly = 0,
): void {
  const axes = ["x", "y", "z"] as const;
  const sign = first === WORLD_ENTITY ? -1 : 1;
  const limits = (pick: typeof Math.min): number[] =>
    axes.map((axis) => Math.min(Math.max(pick(sign * min[axis], sign * max[axis]), -180), 180) || 0);
  addPlannedJoint({
    type: "advancedBallSocket",
    ends: [first, second],
    at: [first, point],
    settings: () => ({
      min: limits(Math.min),
      max: limits(Math.max),
      friction: axes.map((axis) => jointSetting(friction[axis])),
      rotationOnly: rotationOnly > 0,
    }),
  });
}

/**
 * Joins two entities with a ball socket that has friction, at a point local to the first.
 * @e2 ballsocket(entity, vector, entity, number)
 */
export function addSocketWithFriction(first: Entity, point: Vec, second: Entity, friction: number): void {
  const uniform = (value: number): Vec => new Vector(value, value, value);
  addAdvancedSocket(first, point, second, uniform(-180), uniform(180), uniform(friction));
}

/**
 * Makes two entities rotate together, and leaves their positions free.
 * @e2 weldAng(entity, vector, entity)
 */
export function addAngleWeld(first: Entity, point: Vec, second: Entity): void {
  const zero = new Vector(0, 0, 0);
  addAdvancedSocket(first, point, second, zero, zero, zero, 1);
}

/**
 * Lets two entities move only along the line between the two points, without rotating. The width, the material and the
 * colour are ignored.
 * @e2 slider(entity, vector, entity, vector)
 * @e2 slider(entity, vector, entity, vector, number)
 * @e2 slider(entity, vector, entity, vector, number, string, vector)
 * @e2 slider(entity, vector, bone, vector)
 * @e2 slider(entity, vector, bone, vector, number, string, vector)
 * @e2 slider(bone, vector, bone, vector)
 * @e2 slider(bone, vector, bone, vector, number, string, vector)
 */
export function addSlider(first: Entity, firstPoint: Vec, second: Entity, secondPoint: Vec): void {
  addPlannedJoint({ type: "slider", ends: [first, second], at: [first, firstPoint], to: [second, secondPoint] });
}

/**
 * Ties two entities with a rope, whose length is the distance between the points plus `extraLength`. A rigid rope also
 * pushes. The rope replaces this chip's rope or hydraulic of the same index on the first entity. The width, the material
 * and the colour are ignored.
 * @e2 rope(number, entity, vector, entity, vector)
 * @e2 rope(number, entity, vector, entity, vector, number, number, string)
 * @e2 rope(number, entity, vector, entity, vector, number, number, string, number)
 * @e2 rope(number, entity, vector, entity, vector, number, number, string, number, vector)
 * @e2 rope(number, entity, vector, bone, vector)
 * @e2 rope(number, entity, vector, bone, vector, number, number, string, number, vector)
 * @e2 rope(number, bone, vector, bone, vector)
 * @e2 rope(number, bone, vector, bone, vector, number, number, string, number, vector)
 */
export function addRope(
  index: number | undefined,
  first: Entity,
  firstPoint: Vec,
  second: Entity,
  secondPoint: Vec,
  extraLength = 0,
  _width = 0,
  _material = "",
  rigid = 0,
): void {
  addPlannedJoint({
    type: "rope",
    index,
    ends: [first, second],
    at: [first, firstPoint],
    to: [second, secondPoint],
    settings: (distance) => ({ length: jointSetting(distance + extraLength, MAX_JOINT_LENGTH), rigid: rigid !== 0 }),
  });
}

/**
 * Joins two entities with a spring, whose rest length is the distance between the points until `setLength` changes it.
 * With a nonzero `stretchOnly`, the spring only pulls. The spring replaces this chip's rope or hydraulic of the same index
 * on the first entity. The relative damping, the material, the width and the colour are ignored.
 * @e2 hydraulic(number, entity, vector, entity, vector, number, number, number, string, number, number)
 * @e2 hydraulic(number, entity, vector, entity, vector, number, number, number, string, number, number, vector)
 * @e2 hydraulic(number, entity, vector, bone, vector, number, number, number, string, number, number)
 * @e2 hydraulic(number, entity, vector, bone, vector, number, number, number, string, number, number, vector)
 * @e2 hydraulic(number, bone, vector, bone, vector, number, number, number, string, number, number)
 * @e2 hydraulic(number, bone, vector, bone, vector, number, number, number, string, number, number, vector)
 */
export function addSpring(
  index: number | undefined,
  first: Entity,
  firstPoint: Vec,
  second: Entity,
  secondPoint: Vec,
  constant?: number,
  damping?: number,
  _relativeDamping = 0,
  _material = "",
  _width = 0,
  stretchOnly = 0,
): void {
  addPlannedJoint({
    type: "elastic",
    index,
    ends: [first, second],
    at: [first, firstPoint],
    to: [second, secondPoint],
    settings: (_, mass) => ({
      constant: jointSetting(constant ?? 100 * mass),
      damping: jointSetting(damping ?? 20 * mass),
      stretchOnly: stretchOnly !== 0,
    }),
  });
}

/**
 * As the longer `hydraulic`, without the relative damping.
 * @e2 hydraulic(number, entity, vector, entity, vector, number, number, string, number, number)
 */
export function addPlainSpring(
  index: number,
  first: Entity,
  firstPoint: Vec,
  second: Entity,
  secondPoint: Vec,
  constant: number,
  damping: number,
  material: string,
  width: number,
  stretchOnly: number,
): void {
  addSpring(index, first, firstPoint, second, secondPoint, constant, damping, 0, material, width, stretchOnly);
}

/**
 * Joins two entities with a spring whose constant is 100 times the lighter mass, and whose damping is 20 times that
 * mass. `setLength` drives the spring. The last number, a width, is ignored.
 * @e2 hydraulic(number, entity, vector, entity, vector, number)
 * @e2 hydraulic(number, entity, vector, bone, vector, number)
 * @e2 hydraulic(number, bone, vector, bone, vector, number)
 */
export function addHydraulic(index: number, first: Entity, firstPoint: Vec, second: Entity, secondPoint: Vec): void {
  addSpring(index, first, firstPoint, second, secondPoint);
}

/**
 * As `hydraulic`, but the spring only pulls.
 * @e2 winch(number, entity, vector, entity, vector, number)
 */
export function addWinch(index: number, first: Entity, firstPoint: Vec, second: Entity, secondPoint: Vec): void {
  addSpring(index, first, firstPoint, second, secondPoint, undefined, undefined, 0, "", 0, 1);
}

/**
 * Sets the length of the rope, hydraulic or winch that this chip created on the entity with this index, in units.
 * @e2 entity:setLength(number, number)
 */
export function setIndexedLength(entity: Entity, index: number, length: number): void {
  const target = entityBody(entity);
  if (target)
    trySoftly(undefined, () => host.setJointLength(idOfBody(target), index, jointSetting(length, MAX_JOINT_LENGTH)));
}

/**
 * Sets the constant, and optionally the damping, of the hydraulic or winch that this chip created on the entity with
 * this index. The change costs as much fuel as a new joint.
 * @e2 entity:setConstant(number, number)
 * @e2 entity:setConstant(number, number, number)
 */
export function setIndexedConstant(entity: Entity, index: number, constant?: number, damping?: number): void {
  const target = entityBody(entity);
  const [newConstant, newDamping] = [constant, damping].map((value) =>
    value === undefined ? -1 : jointSetting(value),
  );
  if (target) trySoftly(undefined, () => host.setSpringConstants(idOfBody(target), index, newConstant, newDamping));
}

/**
 * Sets the damping of the hydraulic or winch that this chip created on the entity with this index.
 * @e2 entity:setDamping(number, number)
 */
export function setIndexedDamping(entity: Entity, index: number, damping: number): void {
  setIndexedConstant(entity, index, undefined, damping);
}
