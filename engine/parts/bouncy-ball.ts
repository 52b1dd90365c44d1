import type { Body } from "../body/body";
import { collisionsInvolving } from "../collision/contact-pairs";
import { defineDevice } from "../device/definition";
import { MAX_MASS, MIN_MASS } from "../math/units";
import { number, size } from "../math/value-schemas";
import { scale } from "../math/vec3";

const SPEED_KEPT = 0.9;

export const bouncyBall = defineDevice({
  summary:
    "The game's bouncy ball, placed unattached at `at`. A player who presses Use on it eats it, and gains 5 health.",
  law: "The ball is a perfect sphere of `metal_bouncy`, with drag only against rotation. It keeps 0.9 of its speed in each collision.",
  settings: {
    radius: size.default(15).describe("The ball's radius, in units."),
    mass: number(MIN_MASS, MAX_MASS).default(10).describe("The ball's mass, in kg."),
  },
  collide: true,
  connects: false,
  ownBody: ({ radius, mass }) => ({
    shape: { type: "sphere", radius },
    mass,
    material: "metal_bouncy",
    traits: { drag: "spin" },
  }),
  afterStep({ b, world }) {
    const ball = b as Body;
    const { vel } = ball.motion();
    const hit = collisionsInvolving(world.contacts.begun, [ball]).some(({ sensor }) => !sensor);
    if (hit) world.changeBody(ball, {}, { vel: scale(vel, SPEED_KEPT) });
  },
});
