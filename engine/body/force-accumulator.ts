import { addPacked, clearAt, isZeroAt, pack, unpack, zeros } from "../math/packed";
import type { Motion } from "../math/pose";
import { add, type Scratch, scratch, type Vec3, ZERO } from "../math/vec3";

/** A sum of pushes, in world axes. */
export interface Impulse {
  /** kg·unit/s */
  readonly linear: Vec3;
  /** kg·unit²/s, about the assembly's mass centre. */
  readonly angular: Vec3;
}

export const ZERO_IMPULSE: Impulse = { linear: ZERO, angular: ZERO };

export const addImpulses = (a: Impulse, b: Impulse): Impulse => ({
  linear: add(a.linear, b.linear),
  angular: add(a.angular, b.angular),
});

// Where each vector is kept.
const LINEAR = 0;
const ANGULAR = 3;
const FORCE = 6;
const TORQUE = 9;
const VEL_BEFORE = 12;
const SPIN_BEFORE = 15;
const POS_BEFORE = 18;
const LAST_LINEAR = 21;
const LAST_ANGULAR = 24;
const SIZE = 27;

const BLANK: readonly number[] = zeros(SIZE);

const SUM = scratch();

/** What has acted on an assembly since the last step, and what that step began with. */
export class ForceAccumulator {
  readonly #numbers = BLANK.slice();
  /** The steps since it was last given a push, up to 2, by when its `lastPush` is zero too. */
  #pushesAgo = 2;
  #blank = false;

  /** It marks the world as `activeSetChanged` when it becomes blank, or ceases to be. */
  constructor(private readonly world: { activeSetChanged: boolean }) {}

  /** Whether nothing has been added since `erase`. */
  get blank(): boolean {
    return this.#blank;
  }

  get pending(): Impulse {
    return { linear: unpack(this.#numbers, LINEAR), angular: unpack(this.#numbers, ANGULAR) };
  }

  get pushed(): boolean {
    return this.#pushesAgo === 0 && !(isZeroAt(this.#numbers, LINEAR) && isZeroAt(this.#numbers, ANGULAR));
  }

  get lastPush(): Impulse {
    return { linear: unpack(this.#numbers, LAST_LINEAR), angular: unpack(this.#numbers, LAST_ANGULAR) };
  }

  /** How it moved as the last step began, pushes left out. */
  get velBefore(): Vec3 {
    return unpack(this.#numbers, VEL_BEFORE);
  }

  get angVelBefore(): Vec3 {
    return unpack(this.#numbers, SPIN_BEFORE);
  }

  /** Where its mass centre was then, if it was awake. */
  get posBefore(): Vec3 {
    return unpack(this.#numbers, POS_BEFORE);
  }

  push({ linear, angular }: Impulse): void {
    addPacked(this.#numbers, LINEAR, linear);
    addPacked(this.#numbers, ANGULAR, angular);
    this.#pushesAgo = 0;
    if (this.#blank) this.#mark(false);
  }

  dropPushes(): void {
    clearAt(this.#numbers, LINEAR);
    clearAt(this.#numbers, ANGULAR);
  }

  /** On the mass centre, in kg·unit/s². */
  addForce(force: Vec3): void {
    addPacked(this.#numbers, FORCE, force);
    if (this.#blank) this.#mark(false);
  }

  addTorque(torque: Vec3): void {
    addPacked(this.#numbers, TORQUE, torque);
    if (this.#blank) this.#mark(false);
  }

  /** The forces and linear pushes as one force. This and the next two give the same temporary. */
  peekForce(tickRate: number): Scratch {
    return this.#sum(FORCE, LINEAR, tickRate);
  }

  /** The same, as one impulse. */
  peekImpulse(tickInterval: number): Vec3 {
    return this.#sum(LINEAR, FORCE, tickInterval);
  }

  /** The torques and angular pushes as one angular impulse. */
  peekTwist(tickInterval: number): Vec3 {
    return this.#sum(ANGULAR, TORQUE, tickInterval);
  }

  /** Notes what a step begins with. */
  remember({ pos, vel, angVel: spin }: Omit<Motion, "rot">): void {
    const numbers = this.#numbers;
    pack(numbers, VEL_BEFORE, vel);
    pack(numbers, SPIN_BEFORE, spin);
    pack(numbers, POS_BEFORE, pos);
    if (this.#blank) this.#mark(false);
  }

  /** Starts the sums for the next step. */
  restart(): void {
    const numbers = this.#numbers;
    clearAt(numbers, FORCE);
    clearAt(numbers, TORQUE);
    if (this.#pushesAgo === 2) return;
    this.#pushesAgo++;
    for (let i = 0; i < 6; i++) numbers[LAST_LINEAR + i] = numbers[LINEAR + i];
    this.dropPushes();
  }

  erase(): void {
    this.#numbers.fill(0);
    this.#mark(true);
  }

  #mark(blank: boolean): void {
    this.#blank = blank;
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
