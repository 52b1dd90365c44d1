/** The effect of a run's pushes on one of a game's bodies. */
import {
  addImpulses,
  angVelChangeInto,
  type Impulse,
  impulseOfPush,
  type MassData,
  motionAfterImpulse,
  type PushRequest,
  type VelocityLimits,
  ZERO_IMPULSE,
} from "../../engine/math/impulse";
import type { Motion } from "../../engine/math/pose";
import { applyRotated, flatten, invert } from "../../engine/math/tensor";
import { add, addScaled, cross, dot, length, scale, scratch, sub, ZERO } from "../../engine/math/vec3";
import type { GameBody } from "./checked-physics";

/** A smaller mass, or a smaller determinant of the inertia, counts as 0. Their inverses could overflow. */
export const MIN_MASS = 1e-20;
const MIN_DETERMINANT = 1e-60;

export const isMovable = ({ frozen, mass }: GameBody): boolean => !frozen && mass > MIN_MASS;

/** The sum of the pushes on a movable body. The object is replaced and never modified. */
export class PushSum {
  private constructor(
    readonly body: GameBody,
    /** The motion before the first push. */
    private readonly before: Motion,
    private readonly massData: MassData,
    private readonly sum: Impulse,
  ) {}

  /** If the game has taken the body past a limit, pushes cannot take it further, and the limit does not slow it. */
  static empty(body: GameBody, before: Motion, { speedLimit, spinLimit }: VelocityLimits): PushSum {
    const [x, y, z] = body.inertia;
    const massData = {
      mass: body.mass,
      inverseInertia: flatten(invert(body.inertia)),
      canRotate: !body.fixedRotation && dot(x, cross(y, z)) > MIN_DETERMINANT,
      limits: {
        speedLimit: Math.max(speedLimit, length(before.vel)),
        spinLimit: Math.max(spinLimit, length(before.angVel)),
      },
    };
    return new PushSum(body, before, massData, ZERO_IMPULSE);
  }

  /** Each push is clamped so that, on its own, it cannot exceed a limit. */
  plus(push: PushRequest): PushSum {
    const { before, massData } = this;
    const { mass, limits, canRotate } = massData;
    const { linear, angular: wanted } = impulseOfPush(before, push, mass, limits);
    const spin = length(angVelChangeInto(scratch(), massData, before.rot, wanted));
    const clamped = spin > limits.spinLimit ? scale(wanted, limits.spinLimit / spin) : wanted;
    const sum = addImpulses(this.sum, { linear, angular: canRotate ? clamped : ZERO });
    return new PushSum(this.body, before, massData, sum);
  }

  motionAfter(): Motion {
    return motionAfterImpulse(this.before, this.sum, this.massData);
  }

  /** The impulse that causes `motionAfter()`. This is the plain sum, unless that would exceed a limit. */
  impulse(): Impulse {
    const { before, sum, massData } = this;
    const { mass, limits } = massData;
    const isTooFast = length(addScaled(before.vel, sum.linear, 1 / mass)) > limits.speedLimit;
    const angVel = add(before.angVel, angVelChangeInto(scratch(), massData, before.rot, sum.angular));
    const spinsTooFast = length(angVel) > limits.spinLimit;
    if (!isTooFast && !spinsTooFast) return sum;
    const after = this.motionAfter();
    return {
      linear: isTooFast ? scale(sub(after.vel, before.vel), mass) : sum.linear,
      angular: spinsTooFast
        ? applyRotated(this.body.inertia, before.rot, sub(after.angVel, before.angVel))
        : sum.angular,
    };
  }
}
