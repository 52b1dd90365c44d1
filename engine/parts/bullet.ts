/** The effect of a bullet, which both turrets share. */
import type { DeviceContext } from "../device/context";
import { scale, type Vec3 } from "../math/vec3";
import type { Trace } from "../queries/trace";

/** Measured in the game: the force, for one tick, of a bullet whose force setting is 1. */
const BULLET_FORCE = 44464.7;

/** The game's range, in units. */
export const BULLET_RANGE = 56_756;

/** Damages and pushes the body that a bullet's trace hit, if any. `direction` is a unit vector. */
export function hitWithBullet(
  world: DeviceContext,
  { body, pos }: Trace,
  direction: Vec3,
  { force, damage }: { readonly force: number; readonly damage: number },
): void {
  if (body) world.damage.apply(body, damage, "bullet");
  if (!body || !world.devices.claim("bullet", body)) return;
  body.assembly.addImpulse(body.clampedImpulse(scale(direction, BULLET_FORCE * force * world.tickInterval), pos));
}
