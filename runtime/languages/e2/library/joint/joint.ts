/** Reads and drives a joint through its wirelink. Wiremod has none of these functions. */
import { raise } from "../core/errors";
import type { E2Array, Entity } from "../core/values";
import { requireBody } from "../entity/entity";
import { type Wirelink, wirelinkTarget, wirelinkTo } from "../port/wirelink-value";
import { chipWirelink } from "../wirelink/wirelink";

/** The joints that have been looked up, by the names of their wirelinks. */
const linkedJoints = new Map<string, Joint>();

/** A mistake with a joint is never a soft error, because a machine would then stand still without a reason. */
function raiseJointError(error: unknown): never {
  if (error instanceof Error) raise(error.message);
  throw error;
}

/** In a prefab's instance, a full name needs a leading "/", or it could stand for one of the instance's own joints. */
let fullNamePrefix: string | undefined;

function wirelinkToJoint(target: Joint): Wirelink {
  fullNamePrefix ??= wirelinkTarget(chipWirelink()).includes("/") ? "/" : "";
  const name = fullNamePrefix + target.name;
  linkedJoints.set(name, target);
  return wirelinkTo(name);
}

/** Throws unless the wirelink's target is a joint. */
function linkedJoint(wirelink: Wirelink): Joint {
  const name = wirelinkTarget(wirelink);
  const known = linkedJoints.get(name);
  if (known) return known;
  if (name === "") raise('The wirelink has no target. Get one with joint("name"), and keep it in a @persist variable');
  const found = joint(name);
  linkedJoints.set(name, found);
  return found;
}

function readLinkedJoint<Reading extends Exclude<keyof Joint, "name" | "type" | "a" | "b" | "drive">>(
  wirelink: Wirelink,
  reading: Reading,
): ReturnType<Joint[Reading]> {
  try {
    return linkedJoint(wirelink)[reading]() as ReturnType<Joint[Reading]>;
  } catch (error) {
    return raiseJointError(error);
  }
}

/**
 * A wirelink to the joint with this name. In a prefab, the instance's own joints are tried first. An unknown name is an
 * error.
 * @e2 joint(string): wirelink
 */
export function jointNamed(name: string): Wirelink {
  try {
    return wirelinkToJoint(joint(name));
  } catch (error) {
    return raiseJointError(error);
  }
}

/**
 * An array of wirelinks to the unbroken joints of the entity's whole contraption.
 * @e2 entity:joints(): array
 */
export function contraptionJoints(entity: Entity): E2Array {
  const body = requireBody(entity);
  return [undefined, ...(body ? contraption(body).joints().map(wirelinkToJoint) : [])];
}

function describeLinkedJoint(wirelink: Wirelink): Joint {
  try {
    return linkedJoint(wirelink);
  } catch (error) {
    return raiseJointError(error);
  }
}

/**
 * The joint's name in the scene.
 * @e2 wirelink:jointName(): string
 */
export function jointName(wirelink: Wirelink): string {
  return describeLinkedJoint(wirelink).name;
}

/**
 * The joint's type in the scene, such as "servo".
 * @e2 wirelink:jointType(): string
 */
export function jointType(wirelink: Wirelink): string {
  return describeLinkedJoint(wirelink).type;
}

/**
 * A hinge's angle, in degrees.
 * @e2 wirelink:jointAngle(): number
 */
export function jointAngle(wirelink: Wirelink): number {
  return readLinkedJoint(wirelink, "angle");
}

/**
 * A slider's displacement along its axis, or the distance between the ends of a rope or a spring, in units.
 * @e2 wirelink:jointLength(): number
 */
export function jointLength(wirelink: Wirelink): number {
  return readLinkedJoint(wirelink, "length");
}

/**
 * A hinge's speed in deg/s, or a slider's in units/s.
 * @e2 wirelink:jointSpeed(): number
 */
export function jointSpeed(wirelink: Wirelink): number {
  return readLinkedJoint(wirelink, "speed");
}

/**
 * The torque that a servo or a gear applied in the last tick, in kg·unit²/s².
 * @e2 wirelink:jointTorque(): number
 */
export function jointTorque(wirelink: Wirelink): number {
  return readLinkedJoint(wirelink, "torque");
}

/**
 * The force that the joint transmitted in the last tick, in kg·unit/s². For a linear servo, this is the drive's force.
 * @e2 wirelink:jointForce(): number
 */
export function jointForce(wirelink: Wirelink): number {
  return readLinkedJoint(wirelink, "force");
}

/**
 * The lowest and the highest angle of a hinge, or length of a slider. A missing limit is infinite.
 * @e2 wirelink:jointLimits(): vector2
 */
export function jointLimits(wirelink: Wirelink): number[] {
  return readLinkedJoint(wirelink, "limits");
}

/**
 * The joint's anchor on its first body, in the world frame.
 * @e2 wirelink:jointAnchor(): vector
 */
export function jointAnchor(wirelink: Wirelink): Vec {
  return readLinkedJoint(wirelink, "anchor");
}

/**
 * The joint's axis, as a unit vector in the world frame.
 * @e2 wirelink:jointAxis(): vector
 */
export function jointAxis(wirelink: Wirelink): Vec {
  return readLinkedJoint(wirelink, "axis");
}

/**
 * Sets a servo's inputs Angle, Speed and Torque, or a linear servo's Length, Speed and Force. An omitted value is 0. A
 * value for a wired input is an error.
 * @e2 wirelink:jointDrive(number)
 * @e2 wirelink:jointDrive(number, number)
 * @e2 wirelink:jointDrive(number, number, number)
 */
export function jointDrive(wirelink: Wirelink, position: number, speed?: number, feedforward?: number): void {
  try {
    linkedJoint(wirelink).drive(position, speed, feedforward);
  } catch (error) {
    raiseJointError(error);
  }
}
