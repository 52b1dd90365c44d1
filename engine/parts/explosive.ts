import { explode } from "../damage/blast";
import { type Device, defineDevice, port, type SettingsOf } from "../device/device";
import { ticksIn } from "../math/units";
import { distance, number } from "../math/value-schemas";

const SETTINGS = {
  damage: number(0, 1e9).default(200).describe("The damage at its centre."),
  radius: distance.default(300).describe("The blast's reach, in units."),
  delay: number(0, 1e6).default(0).describe("Seconds from `Detonate` to the blast."),
};

interface Fuse {
  pressed: boolean;
  /** The step at which it goes off, while it is lit. */
  due?: number;
  /** The step at which it last did. */
  fired?: number;
}

function detonate(device: Device<SettingsOf<typeof SETTINGS>, Fuse>): void {
  const { world, name, settings, a, state } = device;
  state.due = undefined;
  state.fired = world.tickCount;
  device.write("Blasts", device.number("Blasts") + 1);
  explode(world, { name, pos: device.endA.pos, damage: settings.damage, radius: settings.radius, carrier: a });
}

export const explosive = defineDevice({
  summary: "A charge that can be set off again and again. It also goes off when its body is destroyed.",
  law: "A body takes D = damage·(1 − range/radius), where range is the way to its surface along the line to its mass centre. Behind a body of mass m it takes (D − C)·(1 − min(m, 350)/350). It is pushed outwards with an impulse of min(300·D, 30000), times a seeded 0.85 to 1.15.",
  approximation: "C is 60 + 40·range/radius. The ground stops a blast. A flammable body burns for 10 s.",
  settings: SETTINGS,
  inputs: { Detonate: port("number", "Each change from 0 lights the fuse.") },
  outputs: { Blasts: port("number", "How many times it has gone off.") },
  start: (): Fuse => ({ pressed: false }),
  beforeStep(device) {
    const { state, world, settings } = device;
    const pressed = device.number("Detonate") !== 0;
    if (pressed && !state.pressed) state.due ??= world.tickCount + ticksIn(settings.delay, world.tickRate);
    state.pressed = pressed;
    if (state.due !== undefined && world.tickCount >= state.due) detonate(device);
  },
  onDestroyed(device) {
    // Its own blast, at the start of this tick, may be what destroyed the body.
    if (device.state.fired !== device.world.tickCount - 1) detonate(device);
  },
});
