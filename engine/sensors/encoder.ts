import { z } from "zod";
import { port } from "../device/definition";
import type { Device } from "../device/device";
import { coordinateOf, positionOf, speedOf } from "../joints/coordinate";
import { defineSensor, resolution } from "./sensor";

export const encoder = defineSensor({
  summary: "Measures the position and the speed of a hinge, a servo, a wheel or a slider.",
  law: "Each output is the joint's true value plus noise, rounded to a multiple of `resolution`.",
  settings: {
    joint: z.string().describe("The joint to measure.").meta({ refers: "joint", show: "always" }),
    resolution,
  },
  outputs: {
    Angle: port("number", "A hinge's angle, in degrees. It is not wrapped. For a slider it is 0."),
    Length: port("number", "A slider's length, in units. For a hinge it is 0."),
    Speed: port("number", "The rate of change of the angle or the length, per second."),
  },
  joints: ({ joint }) => [joint],
  read({ world, settings }, noise) {
    const joint = world.devices.named(settings.joint) as Device;
    const position = noise.number(positionOf(joint));
    const isHinge = coordinateOf(joint).name === "angle";
    return { Angle: isHinge ? position : 0, Length: isHinge ? 0 : position, Speed: noise.number(speedOf(joint)) };
  },
});
