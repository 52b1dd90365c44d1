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

/** Clamps a change of velocity so that it moves the velocity towards 0 and never past 0. */
const towardsRest = (change: number, rate: number): number => clamp(change, Math.min(0, -rate), Math.max(0, -rate));

/**
 * Sums the drag and damping on one assembly in a tick. Each term is exact while the sum is small. The sum is clamped so
 * that it can stop the assembly but never reverse it.
 */
export class DragAccumulator {
  #assembly!: Assembly;
  readonly #force = scratch();
  /** The torque of the linear drag forces about the mass centre. */
  readonly #linearDragTorque = scratch();
  /** An upper bound on the fraction of the velocity that the linear drag would remove per second. */
  #rate = 0;
  readonly #torque = scratch();
  #torquePerAngVel = 0;

  /** Resets the sums for a new assembly. */
  begin(assembly: Assembly): void {
    this.#assembly = assembly;
    clear(this.#force);
    clear(this.#linearDragTorque);
    clear(this.#torque);
    this.#rate = 0;
    this.#torquePerAngVel = 0;
  }

  /**
   * Adds the force −k·slip, at a world point or else at the mass centre. `slip` is the velocity relative to the medium.
   */
  addLinearDrag(k: number, slip: Vec3, point?: Vec3): void {
    if (k === 0 || isZero(slip)) return;
    const assembly = this.#assembly;
    addScaledInto(this.#force, this.#force, slip, -k);
    this.#rate += k * (point ? assembly.inverseMassAt(point, normalize(slip)) : 1 / assembly.mass);
    if (point)
      addScaledInto(this.#linearDragTorque, this.#linearDragTorque, assembly.joltBody.peekMoment(point, slip), -k);
  }

  /**
   * Adds the torque −k·rotation. The torque's magnitude must not exceed `maxTorquePerAngVel` times the angular speed.
   */
  addAngularDrag(rotation: Vec3, k: number, maxTorquePerAngVel: number): void {
    addScaledInto(this.#torque, this.#torque, rotation, -k);
    this.#torquePerAngVel += maxTorquePerAngVel;
  }

  apply(dt: number): void {
    const assembly = this.#assembly;
    const fraction = 1 / Math.max(1, this.#rate * dt);
    assembly.accumulator.addForce(scaleInto(this.#force, this.#force, fraction));
    let stiffness = this.#torquePerAngVel * dt * assembly.inverseInertiaBound;
    if (!isZero(this.#linearDragTorque)) {
      assembly.accumulator.addTorque(scaleInto(this.#linearDragTorque, this.#linearDragTorque, fraction));
      stiffness += this.#rate * dt;
    }
    assembly.accumulator.addTorque(stiffness <= 1 || isZero(this.#torque) ? this.#torque : this.#clampedTorque(dt));
  }

  /** The torque, clamped so that it at most stops the rotation about each of the assembly's axes. */
  #clampedTorque(dt: number): Vec3 {
    const assembly = this.#assembly;
    const { rot, angVel } = assembly.joltBody;
    const remaining = unrotate(rot, addScaled(angVel, assembly.angVelChangeFrom(this.#linearDragTorque), dt));
    const { x, y, z } = unrotate(rot, scale(assembly.angVelChangeFrom(this.#torque), dt));
    const change = vec3(towardsRest(x, remaining.x), towardsRest(y, remaining.y), towardsRest(z, remaining.z));
    return scale(assembly.angularImpulseFor(rotate(rot, change)).angular, 1 / dt);
  }
}
