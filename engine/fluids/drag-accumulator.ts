import type { Assembly } from "../body/assembly";
import { rotate, unrotate } from "../math/quat";
import { clamp } from "../math/units";
import {
  addScaled,
  addScaledInto,
  clear,
  isZero,
  normalize,
  scale,
  scaleInto,
  scratch,
  type Vec3,
  vec3,
} from "../math/vec3";

/** A change to a rate that takes it no further than to 0, and not away from there. */
const towardsRest = (change: number, rate: number): number => clamp(change, Math.min(0, -rate), Math.max(0, -rate));

/**
 * All that slows one assembly in a tick: drag, damping and the like. Each is exact while their sum is
 * mild. Together they can stop the assembly, but never reverse it.
 */
export class DragAccumulator {
  #assembly!: Assembly;
  readonly #force = scratch();
  /** What `#force` has, by where it acts. */
  readonly #leverage = scratch();
  /** The share of the motion that the forces would take away in a second, or more. */
  #rate = 0;
  readonly #torque = scratch();
  #torquePerSpin = 0;

  /** Starts the sums for an assembly. */
  begin(assembly: Assembly): void {
    this.#assembly = assembly;
    clear(this.#force);
    clear(this.#leverage);
    clear(this.#torque);
    this.#rate = 0;
    this.#torquePerSpin = 0;
  }

  /** A force of −k·slip, at a world point or the mass centre. `slip` is the velocity against whatever resists. */
  slow(k: number, slip: Vec3, point?: Vec3): void {
    if (k === 0 || isZero(slip)) return;
    const assembly = this.#assembly;
    addScaledInto(this.#force, this.#force, slip, -k);
    this.#rate += k * (point ? assembly.inverseMassAt(point, normalize(slip)) : 1 / assembly.mass);
    if (point) addScaledInto(this.#leverage, this.#leverage, assembly.joltBody.peekMoment(point, slip), -k);
  }

  /** A torque of −k·turning, which is at most `most` times the spin. */
  brake(turning: Vec3, k: number, most: number): void {
    addScaledInto(this.#torque, this.#torque, turning, -k);
    this.#torquePerSpin += most;
  }

  apply(dt: number): void {
    const assembly = this.#assembly;
    const share = 1 / Math.max(1, this.#rate * dt);
    assembly.accumulator.addForce(scaleInto(this.#force, this.#force, share));
    let stiffness = this.#torquePerSpin * dt * assembly.inverseInertiaBound;
    if (!isZero(this.#leverage)) {
      assembly.accumulator.addTorque(scaleInto(this.#leverage, this.#leverage, share));
      stiffness += this.#rate * dt;
    }
    assembly.accumulator.addTorque(stiffness <= 1 || isZero(this.#torque) ? this.#torque : this.#tamedTorque(dt));
  }

  /** As much of the torque as stops the spin about each of the assembly's axes. */
  #tamedTorque(dt: number): Vec3 {
    const assembly = this.#assembly;
    const { rot, angVel: spin } = assembly.joltBody;
    const left = unrotate(rot, addScaled(spin, assembly.angVelChangeFrom(this.#leverage), dt));
    const { x, y, z } = unrotate(rot, scale(assembly.angVelChangeFrom(this.#torque), dt));
    const change = vec3(towardsRest(x, left.x), towardsRest(y, left.y), towardsRest(z, left.z));
    return scale(assembly.angularImpulseFor(rotate(rot, change)).angular, 1 / dt);
  }
}
