/** Merges disassembled bodies into one rigid body at their current poses, conserving linear and angular momentum. */

import type { Motion, Pose } from "../math/pose";
import { withoutDrift } from "../math/quat";
import { applyRotated, invert } from "../math/tensor";
import { add, addScaled, clampLength, cross, scale, sub, type Vec3, ZERO } from "../math/vec3";
import { angularMomentum, type Body, type BodySettings } from "./body";
import type { MassProperties } from "./mass-properties";

interface Member extends Motion {
  readonly settings: BodySettings;
}

/** The members must be disassembled, and `assignWeldRoles` must have run on them. */
export class Merger {
  /** The common mass centre, with the first member's axes. */
  readonly pose: Pose;
  readonly #members: readonly Member[];
  readonly #isAlone: boolean;

  constructor(members: readonly Body[]) {
    const first = members[0].motionBeforeMerging();
    this.#isAlone = members.length === 1;
    this.#members = members
      .filter((body) => body.contributesMass)
      .map((body) => ({ settings: body.settings, ...body.motionBeforeMerging() }));
    this.pose = this.#isAlone ? first : { pos: this.#mean("pos"), rot: withoutDrift(first.rot) };
  }

  /** The motion of the merged body. The mass properties must be in the frame of `pose`. */
  motion({ isStatic, inertia, limits }: MassProperties): Motion {
    const { pos, rot } = this.pose;
    if (isStatic) return { pos, rot, vel: ZERO, angVel: ZERO };
    const members = this.#members;
    // A kinematic member imposes its motion on the rest, and a member with `fixedRotation` its angular velocity.
    const leader = this.#isAlone ? members[0] : members.find(({ settings }) => settings.kinematic);
    const angVel =
      (leader ?? members.find(({ settings }) => settings.fixedRotation))?.angVel ??
      applyRotated(invert(inertia), rot, this.#angularMomentum());
    const vel = leader ? add(leader.vel, cross(angVel, sub(pos, leader.pos))) : this.#mean("vel");
    return { pos, rot, vel: clampLength(vel, limits.speedLimit), angVel: clampLength(angVel, limits.spinLimit) };
  }

  #mean(key: "pos" | "vel"): Vec3 {
    const mass = this.#members.reduce((sum, { settings }) => sum + settings.mass, 0);
    return this.#members.reduce((sum, member) => addScaled(sum, member[key], member.settings.mass / mass), ZERO);
  }

  #angularMomentum(): Vec3 {
    return this.#members.reduce((sum, { settings, pos, rot, vel, angVel }) => {
      const own = angularMomentum(settings, rot, angVel);
      return add(add(sum, own), cross(sub(pos, this.pose.pos), scale(vel, settings.mass)));
    }, ZERO);
  }
}
