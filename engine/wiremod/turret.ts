import { defineDevice, port } from "../device/definition";
import { encodeTrace, tracePort } from "../device/port-json";
import { NO_BODY } from "../math/ports";
import { rotate } from "../math/quat";
import { uniformStream } from "../math/random";
import { ticksIn } from "../math/units";
import { number } from "../math/value-schemas";
import { normalize, type Vec3, vec3 } from "../math/vec3";
import { BULLET_RANGE, hitWithBullet } from "../parts/bullet";
import { castWireBeam } from "./beam";

/** The game clamps each input, and the setting that is its initial value, to this range. */
const RANGES = { Force: [0, 500], Damage: [0, 100], NumBullets: [1, 10], Spread: [0, 1], Delay: [0.01, 2] } as const;

const initialValueOf = (input: keyof typeof RANGES, value: number) =>
  number(0, 1e9).default(value).describe(`The initial value of \`${input}\`.`);

/** A bullet's direction in the part's frame. Each offset is triangular, and the two together stay in the unit disc. */
function scatter(spread: number, draw: () => number): Vec3 {
  for (;;) {
    const [x, y] = [draw() + draw() - 1, draw() + draw() - 1];
    if (x * x + y * y <= 1) return normalize(vec3(spread * x, spread * y, 1));
  }
}

export const wireTurret = defineDevice({
  summary: "Wiremod's turret. It fires along `direction`, and can hit its own contraption. Bullets have no recoil.",
  law: "A shot is `NumBullets` bullets. The next shot comes in the first tick after `Delay` has passed. Each bullet leaves along (Spread·x, Spread·y, 1) in the part's frame, where (x, y) is a seeded random point in the unit disc. A bullet applies the force 44464.7·Force at the hit point for one tick. Only one bullet per tick pushes a given body, but every bullet does its damage.",
  settings: {
    force: initialValueOf("Force", 1),
    damage: initialValueOf("Damage", 10),
    numBullets: initialValueOf("NumBullets", 1),
    spread: initialValueOf("Spread", 0),
    delay: initialValueOf("Delay", 0.05),
  },
  inputs: {
    Fire: port("number", "The turret fires while this input is above 0."),
    Force: port("number", "The value of the tool's bullet force, from 0 to 500."),
    Damage: port("number", "The damage of each bullet, from 0 to 100."),
    NumBullets: port("number", "The bullets in each shot, from 1 to 10."),
    Spread: port("number", "The tangent of the widest angle between a bullet and `direction`, from 0 to 1."),
    Delay: port("number", "The time between shots, from 0.01 to 2 seconds."),
    Sound: port("string", "Has no effect."),
    Tracer: port("string", "Has no effect."),
  },
  outputs: {
    HitEntity: port("body", "The body that the last bullet hit."),
    Bullet: tracePort("The last bullet's trace."),
  },
  start(device) {
    const { force, damage, numBullets, spread, delay } = device.settings;
    const initial = { Force: force, Damage: damage, NumBullets: numBullets, Spread: spread, Delay: delay };
    for (const [input, value] of Object.entries(initial)) device.setInitialInput(input, value);
    return { ready: 0 };
  },
  beforeStep(device) {
    const { world, state, name } = device;
    if (device.number("Fire") <= 0 || world.tickCount < state.ready) return;
    const read = (input: keyof typeof RANGES): number => device.number(input, RANGES[input][0], RANGES[input][1]);
    state.ready = world.tickCount + ticksIn(read("Delay"), world.tickRate);
    const draw = uniformStream(`${world.settings.seed} ${name} ${world.tickCount}`);
    for (let left = Math.floor(read("NumBullets")); left > 0; left--) {
      const direction = rotate(device.endA.rot, scatter(read("Spread"), draw));
      const beam = castWireBeam(device, BULLET_RANGE, direction);
      hitWithBullet(world, beam, direction, { force: read("Force"), damage: read("Damage") });
      if (left > 1) continue;
      device.write("HitEntity", beam.body?.id ?? NO_BODY);
      device.write("Bullet", encodeTrace(beam));
    }
  },
});
