import { defineDevice, port, type SettingsOf } from "../device/definition";
import type { Device } from "../device/device";
import { ticksIn } from "../math/units";
import { distance, number } from "../math/value-schemas";

const SETTINGS = {
  damage: number(0, 1e9).default(200).describe("The damage at the centre of the blast."),
  radius: distance.default(300).describe("The blast radius, in units."),
  delay: number(0, 1e6).default(0).describe("The time from `Detonate` to the blast, in seconds."),
};

interface Fuse {
  pressed: boolean;
  /** The tick at which the explosive will detonate, while the fuse is lit. */
  due?: number;
  /** The tick of the last detonation. */
  fired?: number;
}

function detonate(device: Device<SettingsOf<typeof SETTINGS>, Fuse>): void {
  const { world, name, settings, a, state } = device;
  state.due = undefined;
  state.fired = world.tickCount;
  device.write("Blasts", device.number("Blasts") + 1);
  world.damage.explode({ name, pos: device.endA.pos, damage: settings.damage, radius: settings.radius, carrier: a });
}

export const explosive = defineDevice({
  summary: "An explosive that can be detonated repeatedly. It also detonates when its body is destroyed.",
  law: "A body takes the damage D = damage·(1 − range/radius), where range is the distance to its surface along the line to its centre of mass. Behind a body of mass m, it takes (D − C)·(1 − min(m, 350)/350). The body also receives an outward impulse of min(300·D, 30000), times a seeded random factor from 0.85 to 1.15.",
  approximation: "C is 60 + 40·range/radius. The ground blocks a blast. A flammable body burns for 10 s.",
  settings: SETTINGS,
  inputs: { Detonate: port("number", "Each change from 0 to a nonzero value lights the fuse.") },
  outputs: { Blasts: port("number", "The number of detonations so far.") },
  start: (): Fuse => ({ pressed: false }),
  beforeStep(device) {
    const { state, world, settings } = device;
    const pressed = device.number("Detonate") !== 0;
    if (pressed && !state.pressed) state.due ??= world.tickCount + ticksIn(settings.delay, world.tickRate);
    state.pressed = pressed;
    if (state.due !== undefined && world.tickCount >= state.due) detonate(device);
  },
  onDestroyed(device) {
    // Do not detonate twice if this explosive's own blast, at the start of this tick, destroyed the body.
    if (device.state.fired !== device.world.tickCount - 1) detonate(device);
  },
});
