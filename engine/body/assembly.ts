import { GyroscopicTerm } from "../jolt/gyroscopic";
import type { JoltBody } from "../jolt/jolt-body";
import type { JoltWorld } from "../jolt/jolt-world";
import type { LeafShape } from "../jolt/shape-cache";
import {
  angVelChangeInto,
  clampLinearImpulse,
  type Impulse,
  motionAfterImpulse,
  type VelocityLimits,
} from "../math/impulse";
import { type Motion, type Pose, toWorld } from "../math/pose";
import type { Quat } from "../math/quat";
import { addTensors, applyRotated, diagonal, transformInPlace } from "../math/tensor";
import {
  add,
  addScaled,
  addScaledInto,
  clampLength,
  cross,
  dot,
  isZero,
  length,
  normalize,
  perpendicular,
  scale,
  scratch,
  sub,
  type Vec3,
  vec3,
  ZERO,
} from "../math/vec3";
import type { Body } from "./body";
import { ForceAccumulator } from "./force-accumulator";
import { leavesOf, MassProperties } from "./mass-properties";
import { gravityOn } from "./traits";

const ANG_VEL = scratch();

/**
 * The longest lever that Jolt can solve, in radii of gyration. Jolt inverts a joint's effective mass in single precision,
 * and its result can be NaN from about 3,000.
 */
export const MAX_SOLVABLE_LEVER = 2000;

/** The state that an assembly keeps between ticks, besides Jolt's own. Snapshots include it. */
export interface StepHistory {
  /** The duration of the last substep in seconds, or 0 if that was the world's `substepInterval`. */
  readonly lastInterval: number;
  /** The part of a slow rotation that rounding has dropped so far, as a rotation vector. */
  readonly residualRotation: Vec3;
  /** The number of consecutive ticks in which the assembly gained speed while slow enough to sleep. */
  readonly acceleratingTicks: number;
  /** The linear and angular velocity in the previous tick, if the assembly was then slow enough to sleep. */
  readonly lastSlowVelocity: Pick<Motion, "vel" | "angVel"> | undefined;
}

const EMPTY_HISTORY: StepHistory = {
  lastInterval: 0,
  residualRotation: ZERO,
  acceleratingTicks: 0,
  lastSlowVelocity: undefined,
};

/** A set of welded bodies, simulated as one Jolt body. Its frame's origin is their common mass centre. */
export class Assembly extends MassProperties {
  readonly joltBody: JoltBody;
  /** The sensor shapes. They are not part of the Jolt body. */
  readonly sensors: readonly LeafShape[];
  readonly accumulator: ForceAccumulator;
  /** Undefined if the angular velocity cannot precess. */
  readonly gyroscopic: GyroscopicTerm | undefined;
  /** The inertia that Jolt's body has in addition about every axis, so that a very distant joint can hold it. Usually 0. */
  readonly addedInertia: number;
  /** Whether the assembly is dynamic and has a device that `couplesBodies`. */
  isConstrained = false;
  /** The substeps per tick that the assembly's joints need: for their mass ratios, and for their own `minSubsteps`. */
  minSubsteps = 1;
  /** Immutable, so that snapshots can share it. `updateHistory` replaces it. */
  history = EMPTY_HISTORY;
  readonly #joltWorld: JoltWorld;
  /** Whether the assembly was awake at the start of the last tick. */
  #wasAwake = false;
  #iterations = 0;

  /** Each member's `offset` must already be relative to the new assembly's frame, whose world pose is `pose`. */
  constructor(
    joltWorld: JoltWorld,
    worldLimits: VelocityLimits,
    members: readonly Body[],
    pose: Pose,
    joltBodyId?: number,
  ) {
    super(members, worldLimits);
    this.#joltWorld = joltWorld;
    this.accumulator = new ForceAccumulator(joltWorld);
    for (const body of members) body.assembly = this;
    const all = members.filter((body) => body.isCollidable).flatMap(leavesOf);
    this.sensors = all.filter(({ collider }) => collider.sensor);
    const leaves = all.filter(({ collider }) => !collider.sensor);
    const { mass, canRotate, limits } = this;
    const added = this.#inertiaForLevers();
    const inertia = added ? addTensors(this.inertia, diagonal(vec3(added, added, added))) : this.inertia;
    this.addedInertia = added;
    const motion = this.isStatic ? "static" : this.hasInfiniteMass ? "kinematic" : "dynamic";
    this.joltBody = joltWorld.add({ leaves, motion, pose, mass, inertia, canRotate, ...limits }, joltBodyId);
    this.gyroscopic = this.principalAxes && new GyroscopicTerm(this.joltBody, this.principalAxes, limits.spinLimit);
  }

  /** The solver iterations that the assembly requests for its island, or 0 for the world's setting. */
  get iterations(): number {
    return this.#iterations;
  }

  set iterations(count: number) {
    this.#iterations = count;
    this.joltBody.setIterations(count);
  }

  /** The sum of the impulses added since the last step. */
  get pendingImpulse(): Impulse {
    return this.accumulator.pendingImpulse;
  }

  /** The sum of the impulses that the last step applied. The editor draws it. */
  get lastImpulse(): Impulse {
    return this.accumulator.lastImpulse;
  }

  /** Whether the assembly is awake. During a step, the value from the start of that step. */
  get awakeThisTick(): boolean {
    return this.#joltWorld.stepping ? this.#wasAwake : this.joltBody.awake;
  }

  /** Whether the assembly was asleep in the last step, is still asleep, and has received no force or impulse since. */
  get isIdle(): boolean {
    return this.accumulator.isBlank && !this.joltBody.awake;
  }

  /** Copies the solver settings and the start-of-tick velocity from the first member's previous assembly. */
  inheritFrom({ iterations, accumulator, history }: Assembly): void {
    if (history.lastInterval) this.updateHistory({ lastInterval: history.lastInterval });
    this.iterations = iterations;
    this.accumulator.recordStart({ pos: ZERO, vel: accumulator.velBefore, angVel: accumulator.angVelBefore });
  }

  updateHistory(change: Partial<StepHistory>): void {
    const { lastInterval, residualRotation, acceleratingTicks, lastSlowVelocity } = this.history;
    this.history = { lastInterval, residualRotation, acceleratingTicks, lastSlowVelocity, ...change };
  }

  get pose(): Pose {
    return { pos: this.joltBody.pos, rot: this.joltBody.rot };
  }

  velocityAt(point: Vec3): Vec3 {
    return this.joltBody.velocityAt(point);
  }

  /** The velocity of a world point at the start of the last tick. */
  velocityBeforeAt(point: Vec3): Vec3 {
    return add(this.accumulator.velBefore, cross(this.accumulator.angVelBefore, sub(point, this.joltBody.pos)));
  }

  setVelocity(vel: Vec3, angVel: Vec3): void {
    this.joltBody.vel = clampLength(vel, this.limits.speedLimit);
    this.joltBody.angVel = clampLength(angVel, this.limits.spinLimit);
  }

  /** Sets a member's linear or angular velocity. The pending impulses are applied first, and then cleared. */
  overrideVelocity(body: Body, motion: Partial<Motion>): void {
    const { pos, vel, angVel } = { ...this.motionAfter(body, this.pendingImpulse), ...motion };
    this.accumulator.clearImpulses();
    this.setVelocity(sub(vel, cross(angVel, sub(pos, this.joltBody.pos))), angVel);
    this.joltBody.wake();
  }

  /** The change of angular velocity that an angular impulse causes. Both are in world axes. */
  angVelChangeFrom(angular: Vec3): Vec3 {
    const { x, y, z } = this.#peekAngVelChange(this.joltBody.peekRotation(), angular);
    return vec3(x, y, z);
  }

  /** The angular impulse that causes this change of angular velocity, clamped to the limit. Both are in world axes. */
  angularImpulseFor(angVel: Vec3): Impulse {
    return this.clampedAngularImpulse(applyRotated(this.inertia, this.joltBody.rot, angVel));
  }

  /** The inverse effective mass at a world point along a unit direction, in 1/kg. */
  inverseMassAt(point: Vec3, direction: Vec3): number {
    if (this.hasInfiniteMass) return 0;
    const torqueArm = this.joltBody.peekMoment(point, direction);
    return 1 / this.mass + dot(torqueArm, this.#peekAngVelChange(this.joltBody.peekRotation(), torqueArm));
  }

  /** Clamps a finite impulse to the velocity limits. The impulse acts at a world point, or else at the mass centre. */
  clampedImpulse(linear: Vec3, point?: Vec3): Impulse {
    const clamped = clampLinearImpulse(linear, this.mass, this.limits);
    if (!point) return { linear: clamped, angular: ZERO };
    return {
      linear: clamped,
      angular: this.clampedAngularImpulse(cross(sub(point, this.joltBody.pos), clamped)).angular,
    };
  }

  /** Scales an angular impulse down so that, on its own, it cannot exceed the angular velocity limit. */
  clampedAngularImpulse(angular: Vec3): Impulse {
    const excess = length(this.#peekAngVelChange(this.joltBody.peekRotation(), angular)) / this.limits.spinLimit;
    return { linear: ZERO, angular: excess > 1 ? scale(angular, 1 / excess) : angular };
  }

  /** Queues an impulse for the next step. Unlike a force, an impulse wakes the assembly and keeps it awake. */
  addImpulse(impulse: Impulse): void {
    if (!this.hasInfiniteMass) this.accumulator.addImpulse(impulse);
  }

  /** Changes the velocity immediately. Use it between substeps, after `submitForces`. */
  applyImpulseNow(impulse: Vec3, point: Vec3): void {
    const { joltBody } = this;
    if (this.hasInfiniteMass || !joltBody.awake) return;
    this.setVelocity(
      addScaled(joltBody.vel, impulse, 1 / this.mass),
      add(joltBody.angVel, this.angVelChangeFrom(joltBody.peekMoment(point, impulse))),
    );
  }

  /** The largest inverse inertia about any axis perpendicular to a local direction, in 1/(kg·unit²). */
  maxInverseInertiaAcross(direction: Vec3): number {
    if (!this.canRotate || isZero(direction)) return 0;
    const first = perpendicular(normalize(direction));
    const second = cross(normalize(direction), first);
    const entry = (p: Vec3, q: Vec3): number => dot(p, transformInPlace({ ...q }, this.inverseInertia));
    const [p, q, product] = [entry(first, first), entry(second, second), entry(first, second)];
    // The larger eigenvalue of the inverse inertia in that plane.
    return (p + q) / 2 + Math.sqrt(((p - q) * (p - q)) / 4 + product * product);
  }

  /** The square of a local lever's length, in radii of gyration. */
  leverRatioSquared(lever: Vec3): number {
    return dot(lever, lever) * this.mass * this.maxInverseInertiaAcross(lever);
  }

  #inertiaForLevers(): number {
    const limitSquared = MAX_SOLVABLE_LEVER * MAX_SOLVABLE_LEVER;
    let inertia = 0;
    for (const body of this.canRotate ? this.members : []) {
      for (const device of body.devices) {
        const pivot = device.a?.assembly !== device.b?.assembly && device.pivotOn(body);
        const lever = pivot && toWorld(body.offset, pivot);
        if (lever && this.leverRatioSquared(lever) > limitSquared)
          inertia = Math.max(inertia, (this.mass * dot(lever, lever)) / limitSquared);
      }
    }
    return inertia;
  }

  /** Adds a force for the next step, at a world point or else at the mass centre. A sleeping assembly ignores it. */
  addForce(force: Vec3, point?: Vec3): void {
    this.accumulator.addForce(force);
    if (point) this.accumulator.addTorque(this.joltBody.peekMoment(point, force));
  }

  /** The velocity at the end of the next step, from the forces and impulses added so far. It excludes gravity. */
  predictVelocity(tickInterval: number): Vec3 {
    return addScaled(this.joltBody.vel, this.accumulator.peekImpulse(tickInterval), 1 / this.mass);
  }

  /** The motion that the member `body` would have if `impulse` were applied now. */
  motionAfter(body: Body, impulse: Impulse): Motion {
    if (this.hasInfiniteMass) return body.motion();
    const { pos, rot } = body.pose;
    const { pos: centre, vel, angVel } = motionAfterImpulse(this.joltBody, impulse, this);
    return { pos, rot, vel: add(vel, cross(angVel, sub(pos, centre))), angVel };
  }

  /**
   * Passes the tick's accumulated forces and impulses to Jolt.
   *
   * The linear parts become one force, summed in double precision so that a hovering body does not drift. The angular
   * parts become a change of angular velocity before the step. The step then rotates the body at the new angular
   * velocity, so one impulse can cancel a tumble.
   */
  submitForces(now: Motion, gravity: number, tickRate: number): void {
    const { accumulator, joltBody } = this;
    this.#wasAwake = true;
    accumulator.recordStart(now);
    if (this.hasInfiniteMass) {
      accumulator.clearForNextTick();
      return;
    }
    if (this.withOwnGravity)
      for (const { settings, pos } of this.withOwnGravity)
        this.addForce(vec3(0, 0, (gravity - gravityOn(settings, gravity)) * settings.mass), pos);
    const angularImpulse = accumulator.peekAngularImpulse(1 / tickRate);
    if (!isZero(angularImpulse)) {
      const angVel = addScaledInto(ANG_VEL, now.angVel, this.#peekAngVelChange(now.rot, angularImpulse), 1);
      joltBody.angVel = clampLength(angVel, this.limits.spinLimit);
    }
    const force = accumulator.peekForce(tickRate);
    force.z -= gravity * this.mass;
    joltBody.setForce(force);
    accumulator.clearForNextTick();
  }

  /** Replaces `submitForces` for a sleeping assembly. */
  skipStep(): void {
    this.#wasAwake = false;
    this.accumulator.reset();
  }

  #peekAngVelChange(rot: Quat, angular: Vec3): Vec3 {
    return angVelChangeInto(ANG_VEL, this, rot, angular);
  }
}
