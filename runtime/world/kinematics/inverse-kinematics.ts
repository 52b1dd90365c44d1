/** Inverse kinematics for a serial chain of hinges and sliders. Positions are in degrees for hinges, and units for sliders. */
import type { Pose } from "../../../engine/math/pose";
import { compose, fromAxisAngle, IDENTITY, type Quat, rotate, rotationVectorBetween } from "../../../engine/math/quat";
import { DEGREES_PER_RADIAN } from "../../../engine/math/trig";
import { clamp, unwrap } from "../../../engine/math/units";
import { add, addScaled, cross, length, scale, sub, type Vec3, ZERO } from "../../../engine/math/vec3";
import { type Bounds, descend, type Estimate, norm, TOLERANCE } from "./damped-least-squares";

/** One joint in the chain's present pose, in the world frame. */
export interface ChainJoint {
  readonly isSlider: boolean;
  readonly anchor: Vec3;
  /** A unit vector. A rising position moves the tip along it, or turns the tip about it by the right-hand rule. */
  readonly axis: Vec3;
  readonly position: number;
  readonly min: number;
  readonly max: number;
}

export interface Chain {
  /** From the base to the tip. */
  readonly joints: readonly ChainJoint[];
  readonly tip: Pose;
}

export interface Target {
  readonly pos: Vec3;
  readonly rot?: Quat;
}

export interface Solution {
  readonly positions: readonly number[];
  /** From the tip to the target, in units. */
  readonly distance: number;
  /** From the tip's orientation to the target's, in degrees. */
  readonly angle: number;
}

/** An orientation error of one radian counts as much as a distance of this fraction of the chain's length. */
const ORIENTATION_WEIGHT = 0.25;

/** A target has jumped if it changes the previous solution's error by more than this fraction of the chain's length. */
const JUMP = 0.05;

/**
 * While a target moves smoothly, no joint moves by more than this many times the error. The bound acts only where a
 * singular value of the scaled Jacobian is below its reciprocal.
 */
const MAX_GAIN = 20;

/** The most that a hinge turns in one step of a descent, in radians. */
const MAX_TURN = 0.5;

/** The offset from a stationary point that tests whether it is a saddle, in radians. */
const NUDGE = 0.2;

/** Another descent replaces the first only if its error is below this fraction of the first's. */
const CLEARLY_BETTER = 0.999;

const MAX_STEPS_PER_DESCENT = 40;
const MAX_RESTARTS = 24;
const MAX_EVALUATIONS = 400;

/** The square roots of primes. Their multiples, modulo 1, spread evenly over a cube of up to 16 dimensions. */
const WEYL_STEPS = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53].map(Math.sqrt);

export const MAX_CHAIN_JOINTS = WEYL_STEPS.length;

/** The length of the path through the anchors to the tip, and at least 1 unit. */
function lengthOf({ joints, tip }: Chain): number {
  const links = joints.map(({ anchor }, i) => length(sub(joints[i + 1]?.anchor ?? tip.pos, anchor)));
  return Math.max(
    1,
    links.reduce((sum, link) => sum + link),
  );
}

/** One search for a target. Its variables are the joints' positions in radians, or in lengths of the chain. */
class Search {
  readonly #length: number;
  /** For each joint, the degrees or units per unit of its variable. */
  readonly #scales: readonly number[];
  readonly #maxChange: readonly number[];
  #bounds: Bounds;
  #evaluationsLeft = MAX_EVALUATIONS;

  constructor(
    private readonly chain: Chain,
    private readonly target: Target,
    private readonly onEvaluate: () => void,
  ) {
    const { joints } = chain;
    this.#length = lengthOf(chain);
    this.#scales = joints.map(({ isSlider }) => (isSlider ? this.#length : DEGREES_PER_RADIAN));
    this.#maxChange = joints.map(({ isSlider }) => (isSlider ? Infinity : MAX_TURN));
    this.#bounds = {
      low: joints.map(({ min }, i) => min / this.#scales[i]),
      high: joints.map(({ max }, i) => max / this.#scales[i]),
    };
  }

  run(previous: Solution | undefined): Solution {
    const { joints } = this.chain;
    const positions = previous?.positions ?? joints.map(({ position }) => position);
    const start = this.#evaluate(this.#clamped(positions.map((position, i) => position / this.#scales[i])));
    const isTracking = previous !== undefined && Math.abs(start.error - this.#errorOf(previous)) <= JUMP;
    if (isTracking)
      this.#bounds = {
        low: this.#clamped(start.x.map((x) => x - MAX_GAIN * start.error)),
        high: this.#clamped(start.x.map((x) => x + MAX_GAIN * start.error)),
      };
    const nearest = this.#descendFrom(start);
    let best = nearest;
    // A straight limb with its target on its own line is a saddle: the gradient is zero, although bending would help.
    for (const nudge of [NUDGE, -NUDGE])
      best = this.#retry(best, (i) => nearest.x[i] + (joints[i].isSlider ? 0 : nudge / (1 + i / 4)));
    for (let restart = 1; restart <= (isTracking ? 0 : MAX_RESTARTS); restart++)
      best = this.#retry(best, (i) => this.#spread(start, i, (restart * WEYL_STEPS[i]) % 1));
    return this.#solutionOf(best === nearest ? best : this.#withoutIdleMotion(best, start));
  }

  /** Forward kinematics by the product of exponentials, with the chain's present pose as the reference. */
  readonly #evaluate = (x: readonly number[]): Estimate => {
    this.#evaluationsLeft--;
    this.onEvaluate();
    const { chain, target } = this;
    const moved: Pick<ChainJoint, "anchor" | "axis">[] = [];
    let [rot, shift] = [IDENTITY, ZERO];
    for (let i = 0; i < x.length; i++) {
      const joint = chain.joints[i];
      const [anchor, axis] = [add(rotate(rot, joint.anchor), shift), rotate(rot, joint.axis)];
      const change = x[i] * this.#scales[i] - joint.position;
      moved.push({ anchor, axis });
      if (joint.isSlider) shift = addScaled(shift, axis, change);
      else {
        rot = compose(fromAxisAngle(axis, change), rot);
        shift = sub(anchor, rotate(rot, joint.anchor));
      }
    }
    const tip = add(rotate(rot, chain.tip.pos), shift);
    const row = (linear: Vec3, angular: Vec3): number[] => {
      const { x, y, z } = scale(angular, ORIENTATION_WEIGHT);
      return target.rot ? [linear.x, linear.y, linear.z, x, y, z] : [linear.x, linear.y, linear.z];
    };
    const turn = target.rot ? rotationVectorBetween(compose(rot, chain.tip.rot), target.rot) : ZERO;
    const residual = row(scale(sub(target.pos, tip), 1 / this.#length), turn);
    const jacobian = moved.map(({ anchor, axis }, i) =>
      chain.joints[i].isSlider ? row(axis, ZERO) : row(scale(cross(axis, sub(tip, anchor)), 1 / this.#length), axis),
    );
    return { x, residual, error: norm(residual), jacobian };
  };

  #clamped(x: readonly number[]): number[] {
    return x.map((value, i) => clamp(value, this.#bounds.low[i], this.#bounds.high[i]));
  }

  #descendFrom(start: Estimate): Estimate {
    const { low, high } = this.#bounds;
    const maxSteps = Math.min(MAX_STEPS_PER_DESCENT, this.#evaluationsLeft);
    return descend(this.#evaluate, start, { low, high, maxChange: this.#maxChange }, maxSteps);
  }

  /** Descends from another start, unless `best` has reached the target. Returns the better of the two results. */
  #retry(best: Estimate, startOf: (joint: number) => number): Estimate {
    if (best.error <= 10 * TOLERANCE || this.#evaluationsLeft <= 0) return best;
    const other = this.#descendFrom(this.#evaluate(this.#clamped(best.x.map((_, i) => startOf(i)))));
    return other.error < CLEARLY_BETTER * best.error ? other : best;
  }

  /** The point at a `fraction` of a hinge's range, which is cut to one revolution. A slider has no local minima. */
  #spread(start: Estimate, i: number, fraction: number): number {
    if (this.chain.joints[i].isSlider) return start.x[i];
    const { low, high } = this.#bounds;
    const from = Math.max(low[i], Math.min(start.x[i] - Math.PI, high[i] - 2 * Math.PI));
    return from + fraction * Math.min(high[i] - from, 2 * Math.PI);
  }

  /** Undoes what a new start adds to no purpose: whole revolutions, and the motion of a joint that the error ignores. */
  #withoutIdleMotion(found: Estimate, start: Estimate): Estimate {
    const { low, high } = this.#bounds;
    const x = found.x.map((value, i) => {
      const unwound = this.chain.joints[i].isSlider ? value : unwrap(value, start.x[i], 2 * Math.PI);
      return unwound >= low[i] && unwound <= high[i] ? unwound : value;
    });
    let best: Estimate = { ...found, x };
    for (let i = 0; i < x.length; i++) {
      const other = this.#evaluate(best.x.with(i, start.x[i]));
      if (other.error <= found.error + TOLERANCE) best = other;
    }
    return best;
  }

  #errorOf({ distance, angle }: Solution): number {
    return norm([distance / this.#length, (ORIENTATION_WEIGHT * angle) / DEGREES_PER_RADIAN]);
  }

  #solutionOf({ x, residual }: Estimate): Solution {
    return {
      positions: this.chain.joints.map(({ min, max }, i) => clamp(x[i] * this.#scales[i], min, max)),
      distance: norm(residual.slice(0, 3)) * this.#length,
      angle: (norm(residual.slice(3)) * DEGREES_PER_RADIAN) / ORIENTATION_WEIGHT,
    };
  }
}

/**
 * Finds the positions, within the limits, that bring the tip nearest to the target. The search starts from `previous`, or
 * else from the chain's present pose. It tries distant poses too, except while it tracks a smoothly moving target, when a
 * change of pose would be a jump. `onEvaluate` is called before each evaluation of the forward kinematics.
 */
export function solveChain(chain: Chain, target: Target, previous?: Solution, onEvaluate = (): void => {}): Solution {
  return new Search(chain, target, onEvaluate).run(previous);
}
