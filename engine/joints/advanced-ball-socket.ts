import { z } from "zod";
import { defineDevice, port, type SettingsOf } from "../device/definition";
import type { Device } from "../device/device";
import { type AxisRange, hasOnlyTwistLimits, isFree, type SwingTwistSettings } from "../jolt/swing-twist";
import { compose, IDENTITY, inverse, quat } from "../math/quat";
import { atan2Deg } from "../math/trig";
import { number, triple } from "../math/value-schemas";
import { fromTriple } from "../math/vec3";
import { AXIS_FRICTION, anchorDistance, FORCE_OUTPUT, measureForce } from "./measurements";

const limits = triple(number(-180, 180));

const SETTINGS = {
  min: limits.default([-180, -180, -180]).describe("The lowest angle about each of X, Y and Z, in degrees."),
  max: limits.default([180, 180, 180]).describe("The highest angle about each of X, Y and Z, in degrees."),
  friction: triple(number(0, 1e9))
    .default([0, 0, 0])
    .describe("The value of the tool's friction slider for each of X, Y and Z."),
  rotationOnly: z
    .boolean()
    .default(false)
    .describe("Lets the two bodies move apart, so that the joint limits only their relative rotation."),
};

type Settings = SettingsOf<typeof SETTINGS>;

/** The rotations that take Z to X, to Y and to itself. Each keeps the cyclic order of the axes. */
const BASES = [quat(0.5, 0.5, 0.5, 0.5), quat(0.5, -0.5, -0.5, -0.5), IDENTITY];

const rangesOf = ({ min, max, friction }: Settings): AxisRange[] =>
  min.map((_, i) => ({ min: min[i], max: max[i], friction: AXIS_FRICTION * friction[i] }));

/**
 * The index of the twist axis. A twist can pass 180°, but a swing with a limit cannot. So the twist axis is the one with
 * the widest range, unless it is the only axis that has limits.
 */
function twistAxisOf(ranges: readonly AxisRange[]): number {
  const limited = ranges.filter((range) => !isFree(range));
  if (limited.length === 1) return ranges.indexOf(limited[0]);
  const widths = ranges.map(({ min, max }) => max - min);
  return widths.lastIndexOf(Math.max(...widths));
}

function constraintOf(settings: Settings): SwingTwistSettings {
  const ranges = rangesOf(settings);
  const twist = twistAxisOf(ranges);
  return {
    kind: "swingTwist",
    basis: BASES[twist],
    ranges: [1, 2, 3].map((offset) => ranges[(twist + offset) % 3]),
    sharesPoint: !settings.rotationOnly,
  };
}

/** The angles that the limits apply to, about X, Y and Z, in degrees. */
function anglesOf({ endA, endB, settings }: Device<Settings, unknown>): [number, number, number] {
  const twist = twistAxisOf(rangesOf(settings));
  const basis = BASES[twist];
  const { w, x, y, z } = compose(inverse(compose(endB.rot, basis)), compose(endA.rot, basis));
  const twistSquared = w * w + z * z;
  const inBasis = [
    2 * atan2Deg(w * x - y * z, twistSquared),
    2 * atan2Deg(w * y + x * z, twistSquared),
    atan2Deg(2 * w * z, w * w - z * z),
  ];
  return [inBasis[(5 - twist) % 3], inBasis[(6 - twist) % 3], inBasis[(7 - twist) % 3]];
}

function alignTwistAxis({ constraints: [constraint], endA, endB }: Device<Settings, unknown>): void {
  const settings = constraint?.settings;
  if (settings?.kind !== "swingTwist" || !hasOnlyTwistLimits(settings)) return;
  constraint.alignTwistAxis(compose(inverse(compose(endB.rot, settings.basis)), compose(endA.rot, settings.basis)));
}

export const advancedBallSocket = defineDevice({
  summary:
    "A ball joint with a range and a friction for each of the X, Y and Z axes of its frames. With the default `axis`, those are the world's axes when the scene loads.",
  law: "The angles are those of `a` relative to `b`. A range within ±0.5° locks its axis, and a range beyond ±179.5° frees it. Friction applies a torque of up to 27012.1·friction about each axis of `a`. With only one axis locked, the joint is a constant-velocity joint, and passes that rotation round a bend.",
  approximation:
    "The rotation is split into a twist about one axis of `a`, and a swing about the other two axes of `b`. The twist axis is the only one that has limits, or else the one with the widest range. So a wheel that both spins and steers must be `a`. The friction law is that of the `axis` joint. No force or torque breaks the joint.",
  settings: SETTINGS,
  outputs: {
    ...FORCE_OUTPUT,
    rotation: port("vector", "The angles about X, Y and Z, each from −180 to 180 degrees."),
  },
  check({ min, max }) {
    const reversed = min.findIndex((angle, i) => angle > max[i]);
    return reversed < 0 ? undefined : `"min" is more than "max" about ${"XYZ"[reversed]}.`;
  },
  holds: ({ rotationOnly }) => (rotationOnly ? undefined : "points"),
  constraints: ({ settings }) => [constraintOf(settings)],
  constraintError: (device) => (device.settings.rotationOnly ? 0 : anchorDistance(device)),
  // A contact can wake the bodies within a substep, so the axis must not be left from an earlier tick.
  beforeStep: alignTwistAxis,
  minSubsteps: ({ settings }) => Number(hasOnlyTwistLimits(constraintOf(settings))),
  beforeSubstep: alignTwistAxis,
  measure(device) {
    measureForce(device);
    device.write("rotation", fromTriple(anglesOf(device)));
  },
});
