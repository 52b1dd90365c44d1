import type { ThrusterInfo } from "../../protocol/index";
import { body } from "../core/body";
import { host, parse } from "../core/bridge";
import { contraption } from "../core/contraption";
import { Vec } from "../math/vec";
import { checkFinite, checkKeys } from "./checks";
import { solveBoundedQuadratic } from "./least-squares";

/** Describes one thruster to a mixer. */
export interface Thruster {
  /** The thruster's position, in units from the centre of mass along the body's local axes. */
  at: Vec;
  /** The local force at a throttle of 1, in kg·unit/s². */
  force: Vec;
  /** The minimum throttle. Default: 0. */
  min?: number;
  /** The maximum throttle. Default: 1. */
  max?: number;
}

const MAX_THRUSTERS = 16;

/** The weight of a torque error relative to a force error. A craft that tumbles loses control of its force too. */
const TORQUE_PRIORITY = 10;

/** A small cost on each throttle, so that of equally good solutions the one with the lowest throttles wins. */
const REGULARISATION = 1e-9;

function thrusterNamed(name: string): Thruster {
  const [pos, force, min, max]: ThrusterInfo = parse(host.describeThruster(name));
  const carrier = body();
  const at = carrier.toLocalAxis(new Vec(...pos).sub(contraption().massCenter()));
  return { at, force: carrier.toLocalAxis(new Vec(...force)), min, max };
}

/** Distributes a force and a torque among thrusters. */
export class Mixer {
  /** For each thruster, its force and its weighted torque. */
  readonly #columns: [Vec, Vec][];
  readonly #weight: number;
  /** The regularised Gram matrix of the columns. */
  readonly #gram: number[][];
  readonly #low: number[];
  readonly #high: number[];

  constructor(list: readonly (string | Thruster)[]) {
    if (!(list?.length > 0 && list.length <= MAX_THRUSTERS))
      throw new RangeError(`A mixer takes a list of 1 to ${MAX_THRUSTERS} thrusters`);
    const thrusters = list.map((each) => (typeof each === "string" ? thrusterNamed(each) : each));
    for (const thruster of thrusters) checkKeys(thruster, "at force min max");
    this.#low = thrusters.map(({ min = 0 }) => min);
    this.#high = thrusters.map(({ max = 1 }) => max);
    if (!this.#low.every((low, i) => low <= this.#high[i]))
      throw new RangeError("min must be a number no greater than max");
    this.#weight = TORQUE_PRIORITY / Math.max(1, ...thrusters.map(({ at }) => at.length()));
    this.#columns = thrusters.map(({ at, force }) => [force, at.cross(force).mul(this.#weight)]);
    const gram = this.#columns.map(([force, torque]) => this.#project(force, torque));
    const largest = checkFinite(Math.max(...gram.map((row, i) => row[i])), "A thruster's force");
    for (const [i, row] of gram.entries()) row[i] += REGULARISATION * largest || 1;
    this.#gram = gram;
  }

  /**
   * Returns the throttles, in the thrusters' order and within their limits, that best produce a local force in
   * kg·unit/s² and a local torque in kg·unit²/s². If both cannot be met, the torque has priority.
   */
  mix(force: Vec, torque: Vec): number[] {
    checkFinite(force.length() + torque.length(), "The size of the force and the torque");
    return solveBoundedQuadratic(this.#gram, this.#project(force, torque.mul(this.#weight)), this.#low, this.#high);
  }

  #project(force: Vec, torque: Vec): number[] {
    return this.#columns.map((column) => column[0].dot(force) + column[1].dot(torque));
  }
}

/**
 * Creates a mixer for up to 16 thrusters, in the local frame of the chip's body. A string names a `thruster` or a `wireThruster`,
 * whose current placement, `force`, `max` and `reversible` are read once.
 */
export function mixer(thrusters: readonly (string | Thruster)[]): Mixer {
  return new Mixer(thrusters);
}
