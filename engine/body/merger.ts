/** Joins loose bodies into one rigid piece as they stand, keeping their total momentum and angular momentum. */

import type { Motion, Pose } from "../math/pose";
import { applyRotated, invert } from "../math/tensor";
import { add, addScaled, clampLength, cross, scale, sub, type Vec3, ZERO } from "../math/vec3";
import { angularMomentum, type Body, type BodySettings } from "./body";
import type { MassProperties } from "./mass-properties";

interface Part extends Motion {
  readonly settings: BodySettings;
}

/** The members must be loose, and must have their roles. */
export class Merger {
  /** The common mass centre, with the first member's axes. */
  readonly pose: Pose;
  readonly #parts: readonly Part[];
  readonly #isAlone: boolean;

  constructor(members: readonly Body[]) {
    const first = members[0].motionBeforeMerging();
    this.#isAlone = members.length === 1;
    this.#parts = members
      .filter((body) => body.contributesMass)
      .map((body) => ({ settings: body.settings, ...body.motionBeforeMerging() }));
    this.pose = this.#isAlone ? first : { pos: this.#mean("pos"), rot: first.rot };
  }

  /** The motion of the whole piece, whose mass properties are in the frame of `pose`. */
  motion({ isStatic: pinned, inertia, limits }: MassProperties): Motion {
    const { pos, rot } = this.pose;
    if (pinned) return { pos, rot, vel: ZERO, angVel: ZERO };
    const parts = this.#parts;
    // What forces cannot move or turn takes the rest along.
    const leader = this.#isAlone ? parts[0] : parts.find(({ settings }) => settings.kinematic);
    const spin =
      (leader ?? parts.find(({ settings }) => settings.fixedRotation))?.angVel ??
      applyRotated(invert(inertia), rot, this.#angularMomentum());
    const vel = leader ? add(leader.vel, cross(spin, sub(pos, leader.pos))) : this.#mean("vel");
    return { pos, rot, vel: clampLength(vel, limits.speedLimit), angVel: clampLength(spin, limits.spinLimit) };
  }

  #mean(key: "pos" | "vel"): Vec3 {
    const mass = this.#parts.reduce((sum, { settings }) => sum + settings.mass, 0);
    return this.#parts.reduce((sum, part) => addScaled(sum, part[key], part.settings.mass / mass), ZERO);
  }

  #angularMomentum(): Vec3 {
    return this.#parts.reduce((sum, { settings, pos, rot, vel, angVel: spin }) => {
      const own = angularMomentum(settings, rot, spin);
      return add(add(sum, own), cross(sub(pos, this.pose.pos), scale(vel, settings.mass)));
    }, ZERO);
  }
}
