import { unrotate } from "./math/quat";
import { length, scale } from "./math/vec3";
import { projectedArea } from "./shape";
import type { Controller } from "./world";

/** Measured in the game: F = 8.18205e-6 · A · ρ · |v|², against the velocity. */
const AIR_DRAG = 8.18205e-6;

/** Slows bodies by their projected area. It can stop a body within a tick, but never reverses it. */
export const airDrag: Controller = {
  beforeStep(world) {
    const { airDensity } = world.settings;
    if (airDensity === 0) return;
    for (const body of world.bodies()) {
      if (!body.assembly.rigid.awake || !body.solid) continue;
      const { vel, settings } = body;
      const speed = length(vel);
      if (speed === 0) continue;
      const area = projectedArea(settings.shape, unrotate(body.rot, scale(vel, 1 / speed)));
      const forcePerSpeed = Math.min(AIR_DRAG * area * airDensity * speed, settings.mass * world.tickRate);
      body.assembly.addForce(scale(vel, -forcePerSpeed), body.assembly.members.length > 1 ? body.pos : undefined);
    }
  },
};
