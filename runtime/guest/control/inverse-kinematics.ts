import { Body } from "../core/body";
import { host, parse } from "../core/bridge";
import { Joint, joint } from "../core/joint";
import { Ang } from "../math/ang";
import { Quat } from "../math/quat";
import { Vec } from "../math/vec";

/** The result of an inverse kinematics solver. */
export interface IkSolution {
  /** Each joint's angle in degrees or length in units, in the chain's order and within the joint's limits. */
  positions: number[];
  /** The distance that remains between the tip and the target, in units. It is near 0 if the target was reached. */
  distance: number;
  /** The angle that remains between the end body's orientation and the target's, in degrees. */
  angle: number;
}

/** Finds the joint positions that bring a chain's tip to a target, by damped least squares. */
export class IkSolver {
  readonly #names: string;
  readonly #end: number;
  readonly #tip: Vec;
  /** The host's results as JSON, which each call passes back. */
  readonly #directions: string;
  #previous = "[]";

  constructor(joints: readonly (string | Joint)[], end: Body, tip: Vec) {
    if (!Array.isArray(joints) || !joints.every((each) => typeof each === "string" || each instanceof Joint))
      throw new TypeError("The first argument is a list of joints or their names, from the base to the end");
    if (!(end instanceof Body))
      throw new TypeError('The second argument is the body at the end of the chain, such as body("hand")');
    if (!(tip instanceof Vec)) throw new TypeError("The tip is a vector, in the end body's local frame");
    this.#names = joints.map((each) => (each instanceof Joint ? each : joint(each)).name).join();
    this.#end = end.id;
    this.#tip = tip;
    this.#directions = host.checkChain(this.#names, end.id, tip.x, tip.y, tip.z);
  }

  /**
   * Solves for a world point, in units, and optionally for the end body's orientation in the world frame. The search
   * starts from the previous solution. An unreachable target gives the nearest pose found. The method moves nothing: pass
   * the positions to each joint's `drive`.
   */
  solve(target: Vec, orientation?: Ang | Quat): IkSolution {
    if (!(target instanceof Vec)) throw new TypeError("The target is a vector, in the world frame");
    const q = orientation instanceof Ang ? orientation.toQuat() : orientation;
    if (q !== undefined && !(q instanceof Quat)) throw new TypeError("The orientation is an ang or a quat");
    const tip = this.#tip;
    this.#previous = host.solveChain(
      this.#names,
      this.#end,
      tip.x,
      tip.y,
      tip.z,
      this.#directions,
      this.#previous,
      target.x,
      target.y,
      target.z,
      ...(q ? [q.w, q.x, q.y, q.z] : []),
    );
    const numbers: number[] = parse(this.#previous);
    return { positions: numbers.slice(2), distance: numbers[0], angle: numbers[1] };
  }

  /** Forgets the previous solution, so that the next search starts from the joints' actual positions. */
  reset(): void {
    this.#previous = "[]";
  }
}

/**
 * Creates an inverse kinematics solver for a chain of up to 16 hinges and sliders, listed from the base to the body `end`.
 * A string names a joint. `tip` is the point that must reach the target, in units in `end`'s local frame.
 */
export function inverseKinematics(
  joints: readonly (string | Joint)[],
  end: Body,
  tip: Vec = new Vec(0, 0, 0),
): IkSolver {
  return new IkSolver(joints, end, tip);
}
