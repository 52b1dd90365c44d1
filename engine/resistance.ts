import type { Assembly } from "./assembly";
import { rotate, unrotate } from "./math/quat";
import { add, addScaled, cross, isZero, normalize, scale, sub, type Vec3, vec3, ZERO } from "./math/vec3";
import { clamp } from "./units";

/** A change to a rate that takes it no further than to 0, and not away from there. */
const towardsRest = (change: number, rate: number): number => clamp(change, Math.min(0, -rate), Math.max(0, -rate));

/**
 * All that slows one assembly in a tick: drag, damping and the like. Each is exact while their sum is
 * mild. Together they can stop the assembly, but never reverse it.
 */
export class Resistance {
  #force = ZERO;
  /** What `#force` has, by where it acts. */
  #leverage = ZERO;
  /** The share of the motion that the forces would take away in a second, or more. */
  #rate = 0;
  #torque = ZERO;
  #torquePerSpin = 0;

  constructor(readonly assembly: Assembly) {}

  /** A force of −k·slip, at a world point or the mass centre. `slip` is the velocity against whatever resists. */
  slow(k: number, slip: Vec3, point?: Vec3): void {
    if (k === 0 || isZero(slip)) return;
    const { assembly } = this;
    this.#force = addScaled(this.#force, slip, -k);
    this.#rate += k * (point ? assembly.mobility(point, normalize(slip)) : 1 / assembly.mass);
    if (point) this.#leverage = addScaled(this.#leverage, cross(sub(point, assembly.rigid.pos), slip), -k);
  }

  /** A torque against the spin, of at most k times it. */
  brake(torque: Vec3, k: number): void {
    this.#torque = add(this.#torque, torque);
    this.#torquePerSpin += k;
  }

  apply(dt: number): void {
    const { assembly } = this;
    const share = 1 / Math.max(1, this.#rate * dt);
    const leverage = scale(this.#leverage, share);
    assembly.addForce(scale(this.#force, share));
    assembly.addTorque(leverage);
    const mild = this.#torquePerSpin * dt * assembly.turnability + (isZero(leverage) ? 0 : this.#rate * dt) <= 1;
    if (mild || isZero(this.#torque)) {
      assembly.addTorque(this.#torque);
      return;
    }
    const { rot, spin } = assembly.rigid;
    const left = unrotate(rot, addScaled(spin, assembly.spinFrom(leverage), dt));
    const { x, y, z } = unrotate(rot, scale(assembly.spinFrom(this.#torque), dt));
    const change = vec3(towardsRest(x, left.x), towardsRest(y, left.y), towardsRest(z, left.z));
    assembly.addTorque(scale(assembly.twistFor(rotate(rot, change)).angular, 1 / dt));
  }
}
