import { z } from "zod";
import { defineDevice, type GearState, type GearTerm, port } from "../device/definition";
import type { Device } from "../device/device";
import { gearsOn } from "../device/graph";
import { constantForce } from "../jolt/motor";
import { clamp } from "../math/units";
import { number } from "../math/value-schemas";
import { positionOf, scaleOf, speedOf } from "./coordinate";
import { maxRateOf, maxSolvableForce, unconstrainedResponse } from "./drive-limits";

interface State extends GearState {
  /** Each joint's position when `error` was last updated. */
  positions: readonly number[];
}

export interface GearSettings {
  readonly driver: string;
  readonly driven: string;
  readonly ratio: number;
  readonly offset?: number;
}

type Gear = Device<GearSettings, State>;

/** Jolt's contacts feel a gear's force one substep late. Four substeps make that lag too short to notice. */
const SUBSTEPS = 4;

/**
 * In one substep, the steady force may grow by the factor `GROWTH`. It may also grow by the force that would take the
 * lighter joint to `FREE_GROWTH` of its speed limit.
 */
const GROWTH = 1.25;
const FREE_GROWTH = 0.01;

/** A gear that is forced further than this out of phase skips, in degrees or units of its slower joint. */
const MAX_ERROR = 5;

const errorUnitOf = ({ settings }: Gear): number => Math.max(1, Math.abs(settings.ratio));

/** The constraint is driver − ratio·driven = 0, in the joints' own units. It is off while either joint is broken. */
function termsOf({ world, settings }: Gear): GearTerm[] {
  const [driver, driven] = [world.devices.named(settings.driver), world.devices.named(settings.driven)];
  if (!driver || !driven || driver.broken || driven.broken) return [];
  return [
    { joint: driver, factor: scaleOf(driver) },
    { joint: driven, factor: -settings.ratio * scaleOf(driven) },
  ];
}

/**
 * The force of an impact lasts for one substep, and repeating it would add energy. So the steady force follows the last
 * force at once if that is smaller, and otherwise grows at a limited rate.
 */
function updateSteadyForce(gear: Gear, seconds: number): void {
  const { state } = gear;
  const kept = state.force * state.steadyForce > 0 ? Math.abs(state.steadyForce) : 0;
  let limit = Infinity;
  for (const { joint, factor } of termsOf(gear)) {
    const [maxRate, response] = [maxRateOf(joint, seconds), unconstrainedResponse(joint)];
    const step = (FREE_GROWTH * maxRate) / (response * seconds) / Math.abs(factor);
    limit = Math.min(limit, GROWTH * kept + step, maxSolvableForce(maxRate, response, seconds) / Math.abs(factor));
  }
  state.steadyForce = clamp(state.force, -limit, limit);
}

/** Makes each of the gear's joints apply the steady forces of its gears during Jolt's step. */
function applySteadyForces(gear: Gear, seconds: number): void {
  for (const { joint } of termsOf(gear)) {
    let force = 0;
    for (const { state, terms } of gearsOn(joint))
      for (const term of terms) if (term.joint === joint) force += term.factor * state.steadyForce;
    joint.constraints.at(-1)?.motor?.setLaw(constantForce(force), seconds);
  }
}

/** Adds the joints' motion over the last `seconds` to the error. */
function updateError(gear: Gear, seconds: number): void {
  const { state, settings } = gear;
  const before = state.positions;
  const after = termsOf(gear).map(({ joint }, i) => positionOf(joint, (before[i] ?? 0) + speedOf(joint) * seconds));
  if (before.length && after.length) {
    const error = state.error + after[0] - before[0] - settings.ratio * (after[1] - before[1]);
    state.error = clamp(error, -MAX_ERROR * errorUnitOf(gear), MAX_ERROR * errorUnitOf(gear));
  }
  state.positions = after;
}

const atRest = (): State => ({ error: 0, force: 0, steadyForce: 0, positions: [] });

const jointName = z.string().meta({ refers: "joint", show: "always" });

export const gear = defineDevice({
  summary:
    "Ties the motion of two hinges, servos or sliders. A gear names its two joints, and has no bodies or anchor of its own.",
  law: "The driven joint moves at the driver's speed divided by `ratio`. The gear transmits force in both directions, without loss or backlash.",
  approximation:
    "A contact feels a change in the gear's force one substep late. A geared wheel under a heavy load therefore slips a little when that force changes suddenly.",
  settings: {
    driver: jointName.describe("The first joint."),
    driven: jointName.describe("The second joint."),
    ratio: number(-1e6, 1e6)
      .refine((ratio) => Math.abs(ratio) >= 1e-6, "A ratio cannot be zero.")
      .default(1)
      .describe(
        "The driver's speed divided by the driven joint's. A negative ratio reverses the direction. Speeds are in deg/s for a hinge and in units/s for a slider.",
      )
      .meta({ show: "always" }),
    offset: number(-1e6, 1e6)
      .optional()
      .describe(
        "The driven joint's position where the driver's is 0. The driven joint is moved to match when the gear is built. By default the gear keeps the joints' phase.",
      ),
  },
  outputs: {
    torque: port("number", "The gear's torque on the driven joint, in kg·unit²/s². On a slider it is a force."),
  },
  check: ({ driver, driven }) => (driver === driven ? "A gear needs two different joints." : undefined),
  joints: ({ driver, driven }) => [driver, driven],
  start: atRest,
  gearTerms: termsOf,
  // This constraint applies nothing. It puts both joints in one Jolt island, so that they sleep and wake together.
  constraints: () => [{ kind: "brake" }],
  constraintError: (device) => Math.abs(device.state.error) / errorUnitOf(device),
  minSubsteps: () => SUBSTEPS,
  beforeStep(device) {
    const { state } = device;
    // A body that was moved between ticks changes the gear's phase, and causes no error.
    state.positions = termsOf(device).map(({ joint }) => positionOf(joint));
    applySteadyForces(device, device.world.substepInterval);
  },
  beforeSubstep(device, seconds) {
    applySteadyForces(device, seconds);
    device.state.force = device.state.steadyForce;
  },
  afterSubstep(device, seconds) {
    updateError(device, seconds);
    updateSteadyForce(device, seconds);
  },
  measure(device) {
    const driven = device.broken ? undefined : termsOf(device)[1];
    if (driven) updateError(device, 0);
    else device.state = atRest();
    device.write("torque", driven ? -device.settings.ratio * device.state.force * Math.abs(scaleOf(driven.joint)) : 0);
  },
});
