import type { Impulse } from "../math/impulse";
import { addPacked, clearAt, isZeroAt, pack, unpack, zeros } from "../math/packed";
import type { Motion } from "../math/pose";
import { type Scratch, scratch, type Vec3 } from "../math/vec3";

// The offset of each vector in the packed array.
const LINEAR = 0;
const ANGULAR = 3;
const FORCE = 6;
const TORQUE = 9;
const VEL_BEFORE = 12;
const ANG_VEL_BEFORE = 15;
const POS_BEFORE = 18;
const LAST_LINEAR = 21;
const LAST_ANGULAR = 24;
const SIZE = 27;

const BLANK: readonly number[] = zeros(SIZE);

const SUM = scratch();

/**
 * Sums the forces and impulses on an assembly since the last step, and records its motion at the start of that step.
 */
export class ForceAccumulator {
  readonly #numbers = BLANK.slice();
  /** The number of ticks since the last impulse. It stops at 2, when `lastImpulse` is zero as well. */
  #ticksSinceImpulse = 2;
  #isBlank = false;

  /** Sets `activeSetChanged` whenever `isBlank` changes. */
  constructor(private readonly world: { activeSetChanged: boolean }) {}

  /** Whether nothing has been added or recorded since `reset`. */
  get isBlank(): boolean {
    return this.#isBlank;
  }

  get pendingImpulse(): Impulse {
    return { linear: unpack(this.#numbers, LINEAR), angular: unpack(this.#numbers, ANGULAR) };
  }

  get hasImpulse(): boolean {
    return this.#ticksSinceImpulse === 0 && !(isZeroAt(this.#numbers, LINEAR) && isZeroAt(this.#numbers, ANGULAR));
  }

  get lastImpulse(): Impulse {
    return { linear: unpack(this.#numbers, LAST_LINEAR), angular: unpack(this.#numbers, LAST_ANGULAR) };
  }

  /** The velocity at the start of the last step, before that step's impulses. */
  get velBefore(): Vec3 {
    return unpack(this.#numbers, VEL_BEFORE);
  }

  get angVelBefore(): Vec3 {
    return unpack(this.#numbers, ANG_VEL_BEFORE);
  }

  /** The position of the mass centre at the start of the last step, if the assembly was awake. */
  get posBefore(): Vec3 {
    return unpack(this.#numbers, POS_BEFORE);
  }

  addImpulse({ linear, angular }: Impulse): void {
    addPacked(this.#numbers, LINEAR, linear);
    addPacked(this.#numbers, ANGULAR, angular);
    this.#ticksSinceImpulse = 0;
    if (this.#isBlank) this.#setBlank(false);
  }

  clearImpulses(): void {
    clearAt(this.#numbers, LINEAR);
    clearAt(this.#numbers, ANGULAR);
  }

  /** Adds a force at the mass centre, in kg·unit/s². */
  addForce(force: Vec3): void {
    addPacked(this.#numbers, FORCE, force);
    if (this.#isBlank) this.#setBlank(false);
  }

  addTorque(torque: Vec3): void {
    addPacked(this.#numbers, TORQUE, torque);
    if (this.#isBlank) this.#setBlank(false);
  }

  /** The forces and linear impulses, as one force. All three `peek` methods return the same scratch vector. */
  peekForce(tickRate: number): Scratch {
    return this.#sum(FORCE, LINEAR, tickRate);
  }

  /** The forces and linear impulses, as one impulse. */
  peekImpulse(tickInterval: number): Vec3 {
    return this.#sum(LINEAR, FORCE, tickInterval);
  }

  /** The torques and angular impulses, as one angular impulse. */
  peekAngularImpulse(tickInterval: number): Vec3 {
    return this.#sum(ANGULAR, TORQUE, tickInterval);
  }

  /** Records the motion at the start of a step. */
  recordStart({ pos, vel, angVel }: Omit<Motion, "rot">): void {
    const numbers = this.#numbers;
    pack(numbers, VEL_BEFORE, vel);
    pack(numbers, ANG_VEL_BEFORE, angVel);
    pack(numbers, POS_BEFORE, pos);
    if (this.#isBlank) this.#setBlank(false);
  }

  /** Clears the sums, and keeps the impulse as `lastImpulse`. */
  clearForNextTick(): void {
    const numbers = this.#numbers;
    clearAt(numbers, FORCE);
    clearAt(numbers, TORQUE);
    if (this.#ticksSinceImpulse === 2) return;
    this.#ticksSinceImpulse++;
    for (let i = 0; i < 6; i++) numbers[LAST_LINEAR + i] = numbers[LINEAR + i];
    this.clearImpulses();
  }

  reset(): void {
    this.#numbers.fill(0);
    this.#setBlank(true);
  }

  #setBlank(isBlank: boolean): void {
    this.#isBlank = isBlank;
    this.world.activeSetChanged = true;
  }

  #sum(one: number, other: number, factor: number): Scratch {
    const numbers = this.#numbers;
    const sum = SUM;
    sum.x = numbers[one] + numbers[other] * factor;
    sum.y = numbers[one + 1] + numbers[other + 1] * factor;
    sum.z = numbers[one + 2] + numbers[other + 2] * factor;
    return sum;
  }
}
