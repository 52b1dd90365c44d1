import { defineDevice, port } from "../device/device";
import { distance, number } from "../math/value-schemas";
import { scale } from "../math/vec3";
import { beam } from "./beam";

/** Measured in the game: the force, for one tick, of a bullet whose force setting is 1. */
const BULLET_FORCE = 44464.7;

export const turret = defineDevice({
  summary: "Fires bullets along `direction`. They arrive at once, and have no recoil.",
  law: "A bullet pushes with 44464.7·force for one tick, where it hits. Only one bullet pushes each body in a tick; all do their damage.",
  settings: {
    force: number(0, 1e9).default(1).describe("The tool's bullet force."),
    damage: number(0, 1e9).default(10).describe("The damage of each bullet."),
    delay: number(0, 1e6).default(0.2).describe("Seconds between bullets."),
    range: distance.default(56_756).describe("How far a bullet goes, in units."),
  },
  inputs: { Fire: port("number", "It fires while this is not 0.") },
  outputs: {
    Shots: port("number", "How many bullets it has fired."),
    Entity: port("body", "What the last bullet hit."),
  },
  start: () => ({ ready: 0 }),
  beforeStep(device) {
    const { world, settings, state } = device;
    if (!device.number("Fire") || world.tickCount < state.ready - 1e-9) return;
    // In steady fire the fraction of a tick carries over, so that the rate is exact.
    state.ready = (world.tickCount - state.ready < 1 ? state.ready : world.tickCount) + settings.delay * world.tickRate;
    const { body, pos } = beam(device, settings.range);
    device.write("Shots", device.number("Shots") + 1);
    device.write("Entity", body?.id ?? 0);
    if (body) world.damage.apply(body, settings.damage, "bullet");
    if (!body || !world.devices.claim("bullet", body)) return;
    body.assembly.addImpulse(
      body.clampedImpulse(scale(device.axis, BULLET_FORCE * settings.force * world.tickInterval), pos),
    );
  },
});
