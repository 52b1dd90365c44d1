/** The settings and the law that motors and wheels share. */
import { angularMomentum, type Body } from "../body/body";
import { port } from "../device/definition";
import type { Device } from "../device/device";
import type { ConstraintSettings } from "../jolt/constraint";
import { number } from "../math/value-schemas";
import { length, scale } from "../math/vec3";
import { type HingeState, measureHinge } from "./coordinate";
import { AXIS_FRICTION, anchorDistance, friction } from "./measurements";

/** Measured in the game: the angular acceleration per unit of the torque slider, in rad/s². */
const ACCELERATION = 0.017426;

export const DRIVE_SETTINGS = {
  torque: number(-1e9, 1e9).default(500).describe("The value of the tool's torque slider."),
  friction,
};

/** The constraint and the measurements of a driven hinge. */
export const AXLE = {
  constraints: (): ConstraintSettings[] => [{ kind: "hinge" }],
  constraintError: anchorDistance,
  holds: "frames" as const,
  measure: measureHinge,
};

export const DRIVE = {
  ...AXLE,
  law: "The torque would accelerate the rotor on its own at 0.017426·torque·Go·(1 + SpeedMod/100) rad/s², right-handed about the axis. There is no reaction torque. The friction law is that of the `axis` joint.",
  approximation: "In the game, `Go` is only 1, 0 or −1. Here `Break` also applies a brake.",
  inputs: {
    Go: port("number", "The throttle, from −1 (reverse) to 1 (forward)."),
    SpeedMod: port("number", "Extra torque, in percent."),
    Break: port("number", "A value above 0 turns the drive off, and is added to `friction`."),
  },
  start: (): HingeState & { brake: number } => ({ brake: 0, angle: 0 }),
};

/** `slider` is a value of the tool's friction slider. */
export const setAxleFriction = ({ constraints }: Device<unknown, unknown>, slider: number): void =>
  constraints[0]?.setFriction(AXIS_FRICTION * slider);

/** Drives the rotor for one tick. `torque` is a value of the tool's slider, and `extra` adds to it in percent. */
export function applyDriveTorque(
  { axis, world }: Device<unknown, unknown>,
  rotor: Body,
  torque: number,
  throttle: number,
  extra: number,
): void {
  const acceleration = ACCELERATION * torque * throttle * (1 + extra / 100);
  const inertia = length(angularMomentum(rotor.settings, rotor.rot, axis));
  rotor.assembly.addImpulse(
    rotor.assembly.clampedAngularImpulse(scale(axis, acceleration * inertia * world.tickInterval)),
  );
}

export function drive(
  device: Device<{ torque: number; friction: number }, { brake: number }>,
  rotor: Body | undefined,
): void {
  const { settings, state } = device;
  const brake = device.number("Break", 0);
  if (brake !== state.brake) device.wake();
  state.brake = brake;
  setAxleFriction(device, settings.friction + brake);
  if (rotor && brake === 0)
    applyDriveTorque(device, rotor, settings.torque, device.number("Go", -1, 1), device.number("SpeedMod"));
}
