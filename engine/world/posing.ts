/** Sets a joint's position or speed, by moving everything on its free side. */
import type { Body } from "../body/body";
import type { Device } from "../device/device";
import { devicesOf, gearsOn, reachableBodies } from "../device/graph";
import { coordinateOf, type HingeState, positionOf, scaleOf, speedOf } from "../joints/coordinate";
import { type Motion, ORIGIN, type Pose, poseToLocal, poseToWorld } from "../math/pose";
import { compose, fromAxisAngle, inverse, normalizeInPlace, rotate } from "../math/quat";
import { unwrap } from "../math/units";
import { add, addScaled, cross, scale, sub, type Vec3, ZERO } from "../math/vec3";
import type { World } from "./world";

/** The bodies that move when a joint is set. `sign` is 1 if they are on the side of end A, and otherwise −1. */
export interface FreeSide {
  readonly bodies: ReadonlySet<Body>;
  readonly sign: 1 | -1;
}

/** Whether the device ties its bodies together at all. A gear is excluded, because it moves its joints instead. */
const connects = ({ broken, type, setup }: Device): boolean =>
  !broken && type.connects !== false && !type.gearTerms && (setup.kind === "joint" || type.ownBody !== undefined);

/** Whether moving one of the device's bodies without the other would pull the device apart. */
const holdsRigidly = (device: Device): boolean => connects(device) && device.holds !== undefined;

const isImmovable = ({ settings }: Body): boolean => settings.frozen || settings.kinematic;

/**
 * The bodies that are rigidly attached to `start`, and those that only hang from them by ropes and springs. Undefined if
 * `start` is held by the world, or by `other` through any device but `joint`.
 */
function sideOf(start: Body | undefined, other: Body | undefined, joint?: Device): Set<Body> | undefined {
  if (!start) return undefined;
  const isHeld = (bodies: Set<Body>, by: (device: Device) => boolean): boolean =>
    [...bodies].some(
      (body) =>
        body === other ||
        isImmovable(body) ||
        devicesOf(body).some((device) => by(device) && device.bodies.length === 1),
    );
  const isRigid = (device: Device): boolean => device !== joint && holdsRigidly(device);
  const rigid = reachableBodies(start, isRigid);
  if (isHeld(rigid, isRigid)) return undefined;
  const [side, seen] = [new Set(rigid), new Set(rigid)];
  const isOutside = (device: Device): boolean =>
    device !== joint && connects(device) && !device.bodies.some((body) => rigid.has(body));
  for (const device of [...rigid].flatMap(devicesOf)) {
    const next = device !== joint && connects(device) && device.bodies.find((body) => !seen.has(body));
    if (!next) continue;
    const hanging = reachableBodies(next, isOutside);
    const isFree = !isHeld(hanging, isOutside);
    for (const body of hanging) {
      seen.add(body);
      if (isFree) side.add(body);
    }
  }
  return side;
}

/** The first of the two sides that is free. Undefined if both are held, as in a closed loop of joints. */
export function freeSideOf(a: Body | undefined, b: Body | undefined, joint?: Device): FreeSide | undefined {
  const ofA = sideOf(a, b, joint);
  const bodies = ofA ?? sideOf(b, a, joint);
  return bodies && { bodies, sign: ofA ? 1 : -1 };
}

function changeMotions(world: World, bodies: Iterable<Body>, change: (motion: Motion) => Motion): void {
  const changes = Array.from(bodies, (body) => [body, change(body.motion())] as const);
  world.edit(() => {
    for (const [body, motion] of changes) world.changeBody(body, {}, motion);
  });
}

/** Moves bodies rigidly, so that a frame at `from` ends at `to`. Their motion relative to `base` turns with them. */
export function moveRigidly(world: World, bodies: Iterable<Body>, from: Pose, to: Pose, base: Body | undefined): void {
  const carrier = base?.motion() ?? { ...ORIGIN, vel: ZERO, angVel: ZERO };
  const carriedAt = (point: Vec3): Vec3 => add(carrier.vel, cross(carrier.angVel, sub(point, carrier.pos)));
  const turn = compose(to.rot, inverse(from.rot));
  changeMotions(world, bodies, (motion) => {
    const { pos, rot } = poseToWorld(to, poseToLocal(from, motion));
    return {
      pos,
      rot: normalizeInPlace({ ...rot }),
      vel: add(carriedAt(pos), rotate(turn, sub(motion.vel, carriedAt(motion.pos)))),
      angVel: add(carrier.angVel, rotate(turn, sub(motion.angVel, carrier.angVel))),
    };
  });
}

/** Adds the motion of a rigid body whose point `anchor` has the velocity `vel`. */
export function addRigidVelocity(world: World, bodies: Iterable<Body>, anchor: Vec3, vel: Vec3, angVel: Vec3): void {
  changeMotions(world, bodies, (motion) => ({
    ...motion,
    vel: add(add(motion.vel, vel), cross(angVel, sub(motion.pos, anchor))),
    angVel: add(motion.angVel, angVel),
  }));
}

function addPosition(world: World, joint: Device, { bodies, sign }: FreeSide, change: number): void {
  const { endA, axis } = joint;
  const coordinate = coordinateOf(joint);
  const position = positionOf(joint) + change;
  const amount = sign * coordinate.sign * change;
  const to =
    coordinate.name === "angle"
      ? { pos: endA.pos, rot: compose(fromAxisAngle(axis, amount), endA.rot) }
      : { pos: addScaled(endA.pos, axis, amount), rot: endA.rot };
  moveRigidly(world, bodies, endA, to, sign > 0 ? joint.b : joint.a);
  if (coordinate.name === "angle") (joint.state as HingeState).angle = position;
  joint.write(coordinate.name, coordinate.wraps ? unwrap(position, 0, 360) : position);
}

function addSpeed(world: World, joint: Device, { bodies, sign }: FreeSide, change: number): void {
  const along = scale(joint.axis, (sign * change) / scaleOf(joint));
  const speed = speedOf(joint) + change;
  const isAngular = coordinateOf(joint).name === "angle";
  addRigidVelocity(world, bodies, joint.endA.pos, isAngular ? ZERO : along, isAngular ? along : ZERO);
  if (joint.ports.has("speed")) joint.write("speed", speed);
}

/** A position that is set before the first tick is the joint's starting position, so its encoders start from it. */
function restartEncoders(world: World, joint: Device): void {
  for (const device of world.tickCount === 0 ? world.devices.referringTo(joint) : []) {
    if (device.type.gearTerms) continue;
    device.state = device.type.start?.(device) ?? {};
    device.type.measure?.(device);
  }
}

/** The joint, and every joint that gears tie to it, each with the change that follows from the first one's. */
function withGearedJoints(joint: Device, change: number): Map<Device, number> {
  const changes = new Map([[joint, change]]);
  for (const [known, amount] of changes) {
    for (const { terms } of gearsOn(known)) {
      const [own, other] = terms[0].joint === known ? terms : terms.toReversed();
      const ratio = -(own.factor / scaleOf(known)) / (other.factor / scaleOf(other.joint));
      if (!changes.has(other.joint)) changes.set(other.joint, ratio * amount);
    }
  }
  return changes;
}

/**
 * Sets the position or the speed of a hinge or a slider. Geared joints follow. If one of the joints has no free side,
 * nothing changes, and that joint is returned.
 */
export function setCoordinate(
  world: World,
  joint: Device,
  what: "position" | "speed",
  value: number,
): Device | undefined {
  const change = value - (what === "position" ? positionOf(joint) : speedOf(joint));
  const moves = Array.from(withGearedJoints(joint, change), ([each, amount]) => ({
    each,
    amount,
    side: freeSideOf(each.a, each.b, each),
  }));
  const held = moves.find(({ side }) => !side);
  if (held) return held.each;
  world.edit(() => {
    for (const { each, amount, side } of moves)
      (what === "position" ? addPosition : addSpeed)(world, each, side as FreeSide, amount);
  });
  for (const { each } of moves) restartEncoders(world, each);
  return undefined;
}
