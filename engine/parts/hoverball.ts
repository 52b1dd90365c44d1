import type { Body } from "../body/body";
import { defineDevice, port } from "../device/definition";
import { clamp, MAX_COORDINATE } from "../math/units";
import { number, size } from "../math/value-schemas";
import { scale, vec3 } from "../math/vec3";

const MAX_ACCELERATION = 5000;

export const hoverball = defineDevice({
  summary:
    "A ball, welded on at `at`, that holds a target height. Mounted on the world, it floats freely. This part also serves as Wiremod's hoverball.",
  law: "The ball has a mass of 150·strength kg and no gravity. With d = target − z and R = resistance, the force would give the ball on its own the accelerations a_z = clamp(dt·(300·d·|d| − 600·(R + 1)·v_z), ±5000) and a_xy = −R·v_xy.",
  approximation: "The damping is capped at the value that stops the ball in one tick.",
  settings: {
    strength: number(0.001, 300).default(1).describe("The value of the tool's strength slider."),
    resistance: number(0, 1000).default(0).describe("The value of the tool's air resistance slider."),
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
    mass: 150 * strength,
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
    const { pos, vel } = ball.motion();
    const dt = world.tickInterval;
    const lastInput = device.number("ZTarget");
    const moved = (lastInput === state.lastInput ? state.target : lastInput) + device.number("ZVelocity") * dt;
    device.state = { lastInput, target: clamp(moved, -MAX_COORDINATE, MAX_COORDINATE) };

    if (!device.number("On")) {
      ball.assembly.addForce(vec3(0, 0, -world.settings.gravity * ball.settings.mass), pos);
      return;
    }
    const d = device.state.target - pos.z;
    const damping = Math.min(dt * 600 * (settings.resistance + 1), world.tickRate);
    const drag = Math.min(settings.resistance, world.tickRate);
    const lift = clamp(dt * 300 * d * Math.abs(d) - damping * vel.z, -MAX_ACCELERATION, MAX_ACCELERATION);
    const acceleration = vec3(-drag * vel.x, -drag * vel.y, lift);
    ball.assembly.addImpulse(ball.clampedImpulse(scale(acceleration, ball.settings.mass * dt)));
  },
});
