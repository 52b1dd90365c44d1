import { defineDevice, port } from "../device/definition";
import { distance, number } from "../math/value-schemas";
import { castBeam } from "./beam";
import { BULLET_RANGE, hitWithBullet } from "./bullet";

export const turret = defineDevice({
  summary: "Fires bullets along `direction`. Bullets hit instantly, and have no recoil.",
  law: "A bullet applies the force 44464.7·force at the hit point for one tick. Only one bullet per tick pushes a given body, but every bullet does its damage.",
  settings: {
    force: number(0, 1e9).default(1).describe("The value of the tool's bullet force."),
    damage: number(0, 1e9).default(10).describe("The damage of each bullet."),
    delay: number(0, 1e6).default(0.2).describe("The time between bullets, in seconds."),
    range: distance.default(BULLET_RANGE).describe("The range of a bullet, in units."),
  },
  inputs: { Fire: port("number", "The turret fires while this input is nonzero.") },
  outputs: {
    Shots: port("number", "The number of bullets fired so far."),
    Entity: port("body", "The body that the last bullet hit."),
  },
  start: () => ({ ready: 0 }),
  beforeStep(device) {
    const { world, settings, state } = device;
    if (!device.number("Fire") || world.tickCount < state.ready - 1e-9) return;
    // During continuous fire the fractional tick carries over, so that the rate is exact.
    state.ready = (world.tickCount - state.ready < 1 ? state.ready : world.tickCount) + settings.delay * world.tickRate;
    const beam = castBeam(device, settings.range);
    device.write("Shots", device.number("Shots") + 1);
    device.write("Entity", beam.body?.id ?? 0);
    hitWithBullet(world, beam, device.axis, settings);
  },
});
