/** The law of `servo` and `linearServo`. Positions are in degrees or units, and a force may be a torque. */
import type { DeviceType } from "../device/definition";
import type { Device } from "../device/device";
import type { ConstraintSettings } from "../jolt/constraint";
import { constantForce, frictionLaw, limitLaw, type Motor, type MotorLaw } from "../jolt/motor";
import { clamp } from "../math/units";
import { positionOf, scaleOf, speedOf } from "./coordinate";
import { maxRateOf, maxSolvableForce, unconstrainedResponse } from "./drive-limits";

/** The settings of either type of servo, under common names. */
export interface ServoSettings {
  readonly stiffness: number;
  readonly damping?: number;
  readonly maxForce?: number;
  readonly friction: number;
  readonly viscousFriction: number;
  readonly min?: number;
  readonly max?: number;
}

export interface ServoState {
  /** A rotary servo's angle after the last substep, not wrapped. */
  angle: number;
  /** The drive's mean force in the last tick in which the joint was awake. */
  force: number;
  /** The drive's impulse, and the seconds simulated, since the last measurement. */
  impulse: number;
  elapsed: number;
  /** The target position, the target speed and the added force, as the inputs gave them in the last tick. */
  targets: readonly number[];
}

type Servo = Device<unknown, ServoState>;

/** The default `damping` is `stiffness` times this many seconds. */
const DEFAULT_TIME_CONSTANT = 0.1;

/** A servo that moves faster than this, in deg/s or units/s, keeps its bodies awake. */
const RESTING_SPEED = 0.02;

/** A limit's motor is on within this many degrees or units of the limit, and whenever the joint could reach it. */
const LIMIT_MARGIN = 5;

/**
 * The damping that the solver applies to the joint's mean rate over a substep of length h.
 *
 * The spring acts with the error at the start of the substep. Adding stiffness·h to the damping would make it act with the
 * error at the end, which is backward Euler: stable at any stiffness, but lossy. So that term is added in full only when
 * the spring is stiff for its bodies and the servo's own damping is smaller. A soft spring keeps its energy.
 */
function implicitDamping(stiffness: number, damping: number, response: number, seconds: number): number {
  const phaseSquared = stiffness * response * seconds * seconds;
  const added = (stiffness * seconds * phaseSquared) / (1 + phaseSquared);
  return Math.max(damping + added / 2, added);
}

/** The law of the drive, and the rate that it would produce in the substep if no joint held the servo's bodies. */
function driveOf(servo: Servo, settings: ServoSettings, seconds: number): { law: MotorLaw; freeRate: number } {
  const { stiffness, damping = DEFAULT_TIME_CONSTANT * stiffness } = settings;
  const [target, targetSpeed, addedForce] = servo.state.targets;
  const [scale, response] = [scaleOf(servo), unconstrainedResponse(servo)];
  const [rate, maxRate] = [speedOf(servo) / scale, maxRateOf(servo, seconds)];
  const maxForce = Math.min(settings.maxForce ?? Infinity, maxSolvableForce(maxRate, response, seconds));
  const implicit = implicitDamping(stiffness * scale, damping * scale, response, seconds);
  const forceAtRest = stiffness * (target - positionOf(servo)) + damping * targetSpeed + addedForce;
  const force = forceAtRest - implicit * rate;
  const limited = (value: number): number => clamp(value, -maxForce, maxForce);
  const freeRate = rate + limited(force / (1 + implicit * response * seconds)) * response * seconds;
  const within = (targetRate: number, slope: number): MotorLaw => ({
    targetRate,
    damping: slope,
    minForce: -maxForce,
    maxForce,
  });
  const side = Math.sign(force);
  if (side * freeRate > maxRate) {
    // This law has the same force at the present rate, and none at the highest rate.
    const slope = Math.abs(force) / Math.max(maxRate - side * rate, 1e-6 * maxRate);
    return { law: within(side * maxRate, Math.max(slope, implicit)), freeRate: side * maxRate };
  }
  return { law: implicit > 0 ? within(forceAtRest / implicit, implicit) : constantForce(limited(force)), freeRate };
}

/** Undefined while the joint cannot reach the limit. */
function limitOf(servo: Servo, limit: number, side: 1 | -1, freeRate: number, seconds: number): MotorLaw | undefined {
  const scale = scaleOf(servo);
  const room = side * (limit - positionOf(servo));
  const reach = 2 * seconds * Math.max(0, side * speedOf(servo), side * freeRate * scale);
  if (room > LIMIT_MARGIN + reach) return undefined;
  return limitLaw(side, room / scale, seconds);
}

/** The laws of the drive, the two kinds of friction and the two limits, for the next substep. */
function lawsOf(servo: Servo, settings: ServoSettings, seconds: number): (MotorLaw | undefined)[] {
  const { friction, viscousFriction, min, max } = settings;
  const { law, freeRate } = driveOf(servo, settings, seconds);
  const laws: (MotorLaw | undefined)[] = [law];
  if (friction > 0) laws.push(frictionLaw(friction));
  if (viscousFriction > 0)
    laws.push({ targetRate: 0, damping: viscousFriction * scaleOf(servo), minForce: -Infinity, maxForce: Infinity });
  if (min !== undefined) laws.push(limitOf(servo, min, -1, freeRate, seconds));
  if (max !== undefined) laws.push(limitOf(servo, max, 1, freeRate, seconds));
  return laws;
}

/** The joint's own constraint comes first. The motors follow in the order of `lawsOf`. */
const motorOf = ({ constraints }: Servo, index: number): Motor => constraints[index + 1].motor as Motor;

function setLaws(servo: Servo, settings: ServoSettings, seconds: number): void {
  for (const [i, law] of lawsOf(servo, settings, seconds).entries()) motorOf(servo, i).setLaw(law, seconds);
}

/** Updates and returns the drive's mean force over the last tick. */
export function measureDrive({ state, constraints }: Servo): number {
  if (constraints.length === 0) state.force = 0;
  else if (state.elapsed > 0) state.force = state.impulse / state.elapsed;
  state.impulse = state.elapsed = 0;
  return state.force;
}

type ServoHooks<Settings> = Required<
  Pick<
    DeviceType<Settings, ServoState>,
    | "check"
    | "start"
    | "constraints"
    | "relativeStiffness"
    | "minSubsteps"
    | "beforeStep"
    | "beforeSubstep"
    | "afterSubstep"
  >
>;

/** `inputs` names the target position, the target speed and the added force. */
export function servoHooks<Settings>(
  kind: "hinge" | "slider",
  inputs: readonly [string, string, string],
  common: (settings: Settings) => ServoSettings,
): ServoHooks<Settings> {
  const motor: ConstraintSettings = { kind: kind === "hinge" ? "angularMotor" : "linearMotor" };
  return {
    check(settings) {
      const { min = -Infinity, max = Infinity } = common(settings);
      return min > max ? '"min" is above "max".' : undefined;
    },
    start: () => ({ angle: 0, force: 0, impulse: 0, elapsed: 0, targets: [0, 0, 0] }),
    constraints({ settings }) {
      const { friction, viscousFriction, min, max } = common(settings);
      const extras = [friction > 0, viscousFriction > 0, min !== undefined, max !== undefined].filter(Boolean);
      return [{ kind }, motor, ...extras.map(() => motor)];
    },
    relativeStiffness(servo) {
      const { stiffness, damping = DEFAULT_TIME_CONSTANT * stiffness } = common(servo.settings);
      const { tickInterval } = servo.world;
      return (damping + stiffness * tickInterval) * tickInterval * scaleOf(servo) * unconstrainedResponse(servo);
    },
    minSubsteps: () => 1,
    beforeStep(servo) {
      const { state, world, bodies } = servo;
      const targets = inputs.map((name) => servo.number(name, -1e15, 1e15));
      const hasChanged = targets.some((target, i) => target !== state.targets[i]);
      if (hasChanged) state.targets = targets;
      if (servo.constraints.length === 0) return;
      if (hasChanged || Math.abs(speedOf(servo)) > RESTING_SPEED) servo.wake();
      // A collision can wake the bodies in the middle of a step, for which `beforeSubstep` has not run.
      if (bodies.some(({ assembly }) => !assembly.hasInfiniteMass && !assembly.joltBody.awake))
        setLaws(servo, common(servo.settings), world.substepInterval);
    },
    beforeSubstep: (servo, seconds) => setLaws(servo, common(servo.settings), seconds),
    afterSubstep(servo, seconds) {
      const { state } = servo;
      if (kind === "hinge") state.angle = positionOf(servo, state.angle + speedOf(servo) * seconds);
      state.impulse += motorOf(servo, 0).impulse;
      state.elapsed += seconds;
    },
  };
}
