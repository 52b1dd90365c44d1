import { Call, type ThrusterInfo } from "../../protocol/index";
import { body } from "../core/body";
import { host, parse } from "../core/bridge";
import { contraption } from "../core/contraption";
import { Vec } from "../math/vec";
import { boundedMinimum } from "./least-squares";
import { finite, onlyKeys } from "./settings";

/** A thruster as a mixer needs it. */
export interface Thruster {
  /** Where it is, in units from the mass centre along the body's local axes. */
  at: Vec;
  /** Its local force for a throttle of 1, in kg·unit/s². */
  force: Vec;
  /** Its least throttle. Default: 0. */
  min?: number;
  /** Its most throttle. Default: 1. */
  max?: number;
}

const MAX_THRUSTERS = 16;

/** When both cannot be had, torque counts this many times as much as force, since a craft that tumbles has neither. */
const TORQUE_PRIORITY = 10;

/** Of several ways to give the same push, a slight cost on each throttle picks the one with the least. */
const THRIFT = 1e-9;

function fromScene(name: string): Thruster {
  const [pos, force, min, max]: ThrusterInfo = parse(host(Call.DescribeThruster, name) as string);
  const own = body();
  const at = own.toLocalAxis(new Vec(...pos).sub(contraption().massCenter()));
  return { at, force: own.toLocalAxis(new Vec(...force)), min, max };
}

/** Shares a wanted force and torque among thrusters. */
export class Mixer {
  /** For each thruster, its force and its weighted torque. */
  readonly #columns: [Vec, Vec][];
  readonly #weight: number;
  readonly #products: number[][];
  readonly #low: number[];
  readonly #high: number[];

  constructor(given: readonly (string | Thruster)[]) {
    if (!(given?.length > 0 && given.length <= MAX_THRUSTERS))
      throw new RangeError(`A mixer takes a list of 1 to ${MAX_THRUSTERS} thrusters`);
    const thrusters = given.map((each) => (typeof each === "string" ? fromScene(each) : each));
    for (const thruster of thrusters) onlyKeys(thruster, "at force min max");
    this.#low = thrusters.map(({ min = 0 }) => min);
    this.#high = thrusters.map(({ max = 1 }) => max);
    if (!this.#low.every((low, i) => low <= this.#high[i]))
      throw new RangeError("min must be a number no greater than max");
    this.#weight = TORQUE_PRIORITY / Math.max(1, ...thrusters.map(({ at }) => at.length()));
    this.#columns = thrusters.map(({ at, force }) => [force, at.cross(force).mul(this.#weight)]);
    const products = this.#columns.map(([force, torque]) => this.#project(force, torque));
    const largest = finite(Math.max(...products.map((row, i) => row[i])), "A thruster's force");
    for (const [i, row] of products.entries()) row[i] += THRIFT * largest || 1;
    this.#products = products;
  }

  /**
   * The throttles, in order, that come nearest to a steady local force in kg·unit/s² and a local torque
   * in kg·unit²/s², within their limits. Torque goes first.
   */
  mix(force: Vec, torque: Vec): number[] {
    finite(force.length() + torque.length(), "The size of the force and the torque");
    return boundedMinimum(this.#products, this.#project(force, torque.mul(this.#weight)), this.#low, this.#high);
  }

  #project(force: Vec, torque: Vec): number[] {
    return this.#columns.map((column) => column[0].dot(force) + column[1].dot(torque));
  }
}

/**
 * Makes a mixer for up to 16 thrusters, in the local frame of the chip's body. A name stands for a `thruster`
 * part as it is now, with its `force`, `max` and `reversible`.
 */
export function mixer(thrusters: readonly (string | Thruster)[]): Mixer {
  return new Mixer(thrusters);
}
