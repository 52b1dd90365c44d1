import { z } from "zod";
import type { Body } from "../body/body";
import { defineDevice, port, type SettingsOf } from "../device/definition";
import type { Device } from "../device/device";
import { forEachChangedInput, type InputChangeState, reactAtOnce } from "../device/input-changes";
import { primitiveOf } from "../geometry/primitive-keys";
import type { HingeState } from "../joints/coordinate";
import { AXLE, applyDriveTorque, DRIVE_SETTINGS, setAxleFriction } from "../joints/drive";
import { MAX_MASS, MIN_MASS } from "../math/units";
import { number } from "../math/value-schemas";
import { vec3 } from "../math/vec3";
import { WHEEL_AXLE } from "../parts/wheel";
import { checkPartBody, partBodySettings } from "./part-body";

const command = number(-1e9, 1e9);

const SETTINGS = {
  torque: DRIVE_SETTINGS.torque
    .default(3000)
    .describe("The value of the tool's torque slider. Below 1, it counts as 1."),
  friction: DRIVE_SETTINGS.friction.default(1).describe("The value of the tool's friction slider."),
  forward: command.default(1).describe("The value of `A: Go` that drives forwards."),
  reverse: command.default(-1).describe("The value of `A: Go` that drives backwards."),
  stop: command.default(0).describe("The value of `A: Go` that turns the drive off. It is the input's initial value."),
  flipped: z.boolean().default(false).describe("Swaps forwards and backwards. A player's Use key swaps them again."),
  collide: z.boolean().default(false).describe("Whether the wheel collides with the body that carries it."),
  ...partBodySettings("cylinder"),
  mass: number(MIN_MASS, MAX_MASS).default(20).describe("The mass of the body that the part adds, in kg."),
  material: z
    .string()
    .default("rubbertire")
    .describe("The material of the body that the part adds.")
    .meta({ refers: "material" }),
};

interface State extends HingeState, InputChangeState {
  /** 1 forwards, −1 backwards, or 0. */
  go: number;
  flipped: boolean;
}

function receive(device: Device<SettingsOf<typeof SETTINGS>, State>, input: string): void {
  const { state, settings } = device;
  if (input !== "A: Go") return;
  const value = device.number(input);
  if (value === settings.forward) state.go = 1;
  else if (value === settings.reverse) state.go = -1;
  else if (value === settings.stop) state.go = 0;
}

/** Removes a fraction of the wheel's own horizontal momentum. The axle shares the loss with the rest of the vehicle. */
function brake(wheel: Body, fraction: number): void {
  const { vel } = wheel.motion();
  const factor = -fraction * wheel.settings.mass;
  wheel.assembly.addImpulse(wheel.clampedImpulse(vec3(factor * vel.x, factor * vel.y, 0)));
}

export const wireWheel = defineDevice<typeof SETTINGS, State>({
  ...AXLE,
  ...WHEEL_AXLE,
  summary:
    "Wiremod's wheel, on a driven axle at `at`, along `direction`. With `direction` [0, 1, 0], it rolls forwards towards +X. The default shape is a cylinder of radius 15 and height 8.",
  law: "The torque would accelerate the wheel on its own at ±0.017426·torque·(1 + SpeedMod/100) rad/s², and forwards is right-handed about the axis. There is no reaction torque. In each tick, the brake removes Break percent of the wheel's horizontal velocity, even in the air, and leaves the drive on. The friction law is that of the `axis` joint.",
  approximation: "The axle has no force limit, and never breaks.",
  settings: SETTINGS,
  inputs: {
    "A: Go": port("number", "`forward`, `reverse` or `stop`. Any other value leaves the drive as it was."),
    "B: Break": port("number", "The brake, from 0 to 100 percent."),
    "C: SpeedMod": port("number", "Extra torque, in percent."),
  },
  check: (settings) =>
    new Set([settings.forward, settings.reverse, settings.stop]).size < 3
      ? '"forward", "reverse" and "stop" must be three different values.'
      : checkPartBody(settings),
  existingBody: ({ body }) => body,
  ownBody: (settings) => ({
    shape: primitiveOf(settings) ?? { type: "cylinder", radius: 15, height: 8 },
    mass: settings.mass,
    material: settings.material,
  }),
  start(device): State {
    device.setInitialInput("A: Go", device.settings.stop);
    return { angle: 0, go: 0, flipped: device.settings.flipped };
  },
  onUse({ state, b }, player) {
    if (player.b?.settings.owner === b?.settings.owner) state.flipped = !state.flipped;
  },
  onInput: reactAtOnce(receive),
  beforeStep(device) {
    forEachChangedInput(device, receive);
    const { state, settings } = device;
    const wheel = device.b as Body;
    setAxleFriction(device, settings.friction);
    const throttle = state.flipped ? -state.go : state.go;
    applyDriveTorque(device, wheel, Math.max(1, settings.torque), throttle, device.number("C: SpeedMod"));
    const percent = device.number("B: Break", 0, 100);
    if (percent > 0) brake(wheel, percent / 100);
  },
});
