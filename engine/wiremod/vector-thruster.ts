import { z } from "zod";
import { defineDevice, port, type SettingsOf } from "../device/definition";
import type { Device } from "../device/device";
import { forEachChangedInput, type InputChangeState, reactAtOnce } from "../device/input-changes";
import { rotate } from "../math/quat";
import { cosDeg, sinDeg } from "../math/trig";
import { length, normalize, scale, type Vec3, vec3, ZERO } from "../math/vec3";
import { THRUST_SETTINGS } from "../parts/throttle";
import { isOpen, WIRE_THRUST_SETTINGS, worksHere } from "./throttle";

/** The force per unit of force·Mul, in kg·unit/s². Unlike the plain thruster's, it does not depend on the model. */
const GAIN = 50;

const SETTINGS = {
  ...WIRE_THRUST_SETTINGS,
  max: THRUST_SETTINGS.max.describe("The cap on a positive force·Mul."),
  frame: z
    .enum(["local", "world", "localXY"])
    .default("local")
    .describe(
      "The frame of the vector: the part's, or the world's. `\"localXY\"` turns the vector from the part's frame into the world's, and then replaces its z with the given z.",
    ),
  angleInputs: z.boolean().default(false).describe("Takes the vector from `Pitch` and `Yaw`."),
  lengthIsMul: z.boolean().default(false).describe("Uses the vector's length in place of `Mul`, with no `min`."),
};

type VectorThruster = Device<SettingsOf<typeof SETTINGS>, InputChangeState & { vector: Vec3 }>;

function receive(device: VectorThruster, input: string): void {
  const { state } = device;
  if (input === "Vector") state.vector = device.vector(input);
  else if (input.length === 1) state.vector = { ...state.vector, [input.toLowerCase()]: device.number(input) };
}

/** The direction of the exhaust in world axes, with the length that the inputs give it. */
function exhaustOf(device: VectorThruster): Vec3 {
  const { angleInputs, frame } = device.settings;
  const [pitch, yaw] = [device.number("Pitch"), device.number("Yaw")];
  const given = angleInputs
    ? vec3(cosDeg(pitch) * cosDeg(yaw), sinDeg(pitch), cosDeg(pitch) * sinDeg(yaw))
    : device.state.vector;
  if (frame === "world") return given;
  const turned = rotate(device.endA.rot, given);
  return frame === "local" ? turned : vec3(turned.x, turned.y, given.z);
}

export const wireVectorThruster = defineDevice({
  summary: "Wiremod's vector thruster. Its inputs give the direction of the exhaust, so the body moves the other way.",
  law: "F = 50·min(force·Mul, max), against the vector. `Vector` sets all three components and `X`, `Y` and `Z` set one each, so the input that changed last wins. With `angleInputs`, the vector is (cos Pitch·cos Yaw, sin Pitch, cos Pitch·sin Yaw).",
  settings: SETTINGS,
  inputs: {
    Mul: port("number", "The throttle."),
    X: port("number", "The vector's x."),
    Y: port("number", "The vector's y."),
    Z: port("number", "The vector's z."),
    Vector: port("vector", "The direction of the exhaust."),
    Pitch: port("number", "With `angleInputs`, the vector's angle towards +Y, in degrees."),
    Yaw: port("number", "With `angleInputs`, the vector's angle from +X towards +Z, in degrees."),
  },
  start: (): VectorThruster["state"] => ({ vector: ZERO }),
  onInput: reactAtOnce(receive),
  beforeStep(device) {
    forEachChangedInput(device, receive);
    const { settings } = device;
    const exhaust = exhaustOf(device);
    const throttle = settings.lengthIsMul ? length(exhaust) : device.number("Mul");
    const isOn = (settings.lengthIsMul || isOpen(settings, throttle)) && worksHere(device);
    device.applyThrust(scale(normalize(exhaust), isOn ? -GAIN * Math.min(settings.force * throttle, settings.max) : 0));
  },
});
