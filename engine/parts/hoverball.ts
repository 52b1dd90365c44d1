import type { Body } from "../body/body";
import { defineDevice, port } from "../device/device";
import { clamp, MAX_COORDINATE } from "../math/units";
import { number, size } from "../math/value-schemas";
import { scale, vec3 } from "../math/vec3";

const MAX_ACCELERATION = 5000;

export const hoverball = defineDevice({
  summary:
    "A ball, welded on at `at`, that seeks a height. On the world, it floats free. It is the wire hoverball too.",
  law: "The ball has 150·strength kg and no gravity. With d = target − z and R = resistance, it is pushed as if alone by a_z = clamp(dt·(300·d·|d| − 600·(R + 1)·v_z), ±5000) and a_xy = −R·v_xy.",
  approximation: "Its damping is capped at what stops the ball in a tick.",
  settings: {
    strength: number(0.001, 300).default(1).describe("The tool's strength slider."),
    resistance: number(0, 1000).default(0).describe("The tool's air resistance slider."),
    radius: size.default(8).describe("In units."),
  },
  inputs: {
    On: port("number", "0 lets it fall.", 1),
    ZTarget: port("number", "A change sets the target height, in units. It starts as built."),
    ZVelocity: port("number", "Moves the target height, in units/s."),
  },
  ownBody: ({ radius, strength }) => ({
    shape: { type: "sphere", radius },
    mass: 150 * strength,
    material: "metal",
    traits: { gravity: false },
  }),
  start(device) {
    const { z } = device.endB.pos;
    device.preset("ZTarget", z);
    return { target: z, asked: z };
  },
  merges: ({ a }) => (a ? "welded" : undefined),
  beforeStep(device) {
    const { state, world, settings } = device;
    const ball = device.b as Body;
    const { pos, vel } = ball.motion();
    const dt = world.tickInterval;
    const asked = device.number("ZTarget");
    const moved = (asked === state.asked ? state.target : asked) + device.number("ZVelocity") * dt;
    device.state = { asked, target: clamp(moved, -MAX_COORDINATE, MAX_COORDINATE) };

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
