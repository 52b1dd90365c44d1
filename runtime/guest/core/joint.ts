import { type JointInfo, JointReading, Slot } from "../../protocol/index";
import type { Vec } from "../math/vec";
import { type Body, bodyById, vecAt } from "./body";
import { host, parse, shared } from "./bridge";

/**
 * A joint between two bodies. Its readings describe the state after the last physics step. Reading or driving a joint
 * throws unless its bodies have the chip's owner, and so does a reading that the joint's type does not have.
 */
export class Joint {
  /** The joint's name in the scene. */
  declare readonly name: string;
  /** The joint's type, such as `"axis"`. */
  declare readonly type: string;
  /** The first body, or null for the world. */
  declare readonly a: Body | null;
  /** The second body, or null for the world. */
  declare readonly b: Body | null;
  /** The host's name for the joint. */
  readonly #key: string;

  constructor(info: JointInfo) {
    this.name = info[0];
    this.type = info[1];
    this.a = bodyById(info[2]);
    this.b = bodyById(info[3]);
    this.#key = info[4] ?? info[0];
  }

  /** The rotation of `a` about the axis relative to `b`, in degrees. Only a `servo`'s angle goes beyond ±180. */
  angle(): number {
    host.readJoint(this.#key, JointReading.Angle);
    return shared[Slot.Result];
  }

  /** A slider's displacement along its axis, or the distance between the ends of a rope or a spring, in units. */
  length(): number {
    host.readJoint(this.#key, JointReading.Length);
    return shared[Slot.Result];
  }

  /** A hinge's speed in deg/s, or a slider's in units/s. */
  speed(): number {
    host.readJoint(this.#key, JointReading.Speed);
    return shared[Slot.Result];
  }

  /** The torque that a `servo` or a `gear` applied in the last tick, in kg·unit²/s². */
  torque(): number {
    host.readJoint(this.#key, JointReading.Torque);
    return shared[Slot.Result];
  }

  /** The force that the joint transmitted in the last tick, in kg·unit/s². For a `linearServo`, this is the drive's force. */
  force(): number {
    host.readJoint(this.#key, JointReading.Force);
    return shared[Slot.Result];
  }

  /** The range of a hinge's angle in degrees, or of a slider's length in units. A missing limit is infinite. */
  limits(): [min: number, max: number] {
    host.readJoint(this.#key, JointReading.Limits);
    return [shared[Slot.Result], shared[Slot.Result + 1]];
  }

  /** The joint's anchor on `a`, in the world frame and in units. */
  anchor(): Vec {
    host.readJoint(this.#key, JointReading.Anchor);
    return vecAt(Slot.Result);
  }

  /** The joint's axis, as a unit vector in the world frame. */
  axis(): Vec {
    host.readJoint(this.#key, JointReading.Axis);
    return vecAt(Slot.Result);
  }

  /**
   * Sets a `servo`'s inputs `Angle`, `Speed` and `Torque`, or a `linearServo`'s `Length`, `Speed` and `Force`. The inputs
   * keep their values until the next call. An omitted value is 0. Passing a value for a wired input throws.
   */
  drive(position: number, speed?: number, feedforward?: number): void {
    if (typeof position !== "number" || typeof (speed ?? 0) !== "number" || typeof (feedforward ?? 0) !== "number")
      throw new TypeError("drive takes one to three numbers: an angle or a length, a speed, and a torque or a force");
    if (feedforward !== undefined) host.driveJoint(this.#key, position, speed ?? 0, feedforward);
    else if (speed !== undefined) host.driveJoint(this.#key, position, speed);
    else host.driveJoint(this.#key, position);
  }

  /** False while the joint is broken, and once it has been removed. The other methods of a removed joint throw. */
  isValid(): boolean {
    return host.checkJoint(this.#key) === 1;
  }
}

/** The joint with the given name. In a prefab, the instance's own joints are tried first. Throws if there is no such joint. */
export function joint(name: string): Joint {
  return new Joint(parse(host.findJoint(name)));
}
