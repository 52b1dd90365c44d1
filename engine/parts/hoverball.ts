import type { Body } from "../body/body";
import { defineDevice, port } from "../device/definition";
import { clamp, MAX_COORDINATE } from "../math/units";
import { size } from "../math/value-schemas";
import { vec3 } from "../math/vec3";
import { HOVER_SETTINGS, hover, MASS_PER_STRENGTH } from "./hover";

export const hoverball = defineDevice({
  summary: "A ball, welded on at `at`, that holds a target height. Mounted on the world, it floats freely.",
  law: "The ball has a mass of 150·strength kg and no gravity. With d = target − z and R = resistance, the force would give the ball on its own the accelerations a_z = clamp(dt·(300·d·|d| − 600·(R + 1)·v_z), ±5000) and a_xy = −R·v_xy.",
  approximation: "The damping is capped at the value that stops the ball in one tick.",
  settings: {
    ...HOVER_SETTINGS,
    radius: size.default(8).describe("The ball's radius, in units."),
  },
  inputs: {
    On: port("number", "0 turns the hoverball off, so that it falls.", 1),
    ZTarget: port(
      "number",
      "Each change sets the target height, in units. The initial value is the ball's starting height.",
    ),
    ZVelocity: port("number", "The rate of change of the target height, in units/s."),
  },
  ownBody: ({ radius, strength }) => ({
    shape: { type: "sphere", radius },
    mass: MASS_PER_STRENGTH * strength,
    material: "metal",
    traits: { gravity: false },
  }),
  start(device) {
    const { z } = device.endB.pos;
    device.setInitialInput("ZTarget", z);
    return { target: z, lastInput: z };
  },
  holds: "frames",
  mergeMode: ({ a }) => (a ? "welded" : undefined),
  beforeStep(device) {
    const { state, world, settings } = device;
    const ball = device.b as Body;
    const { pos } = ball.motion();
    const dt = world.tickInterval;
    const lastInput = device.number("ZTarget");
    const moved = (lastInput === state.lastInput ? state.target : lastInput) + device.number("ZVelocity") * dt;
    device.state = { lastInput, target: clamp(moved, -MAX_COORDINATE, MAX_COORDINATE) };

    if (!device.number("On")) {
      ball.assembly.addForce(vec3(0, 0, -world.settings.gravity * ball.settings.mass), pos);
      return;
    }
    hover(ball, device.state.target - pos.z, settings.resistance, dt, world.tickRate);
  },
});
