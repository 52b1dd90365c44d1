import type { Body } from "../body/body";
import { uniformStream } from "../math/random";
import { length, normalize, scale, sub, type Vec3 } from "../math/vec3";
import { trace } from "../queries/trace";
import type { World } from "../world/world";
import { BLAZE_SECONDS, burnTimeLeft, ignite } from "./fire";

export interface Blast {
  /** Seeds its impulses. */
  readonly name: string;
  readonly pos: Vec3;
  readonly damage: number;
  readonly radius: number;
  /** The explosive's own body, which takes all of it and shields nothing. */
  readonly carrier: Body | undefined;
}

/** Measured in the game: a shield this heavy stops all of a blast. */
const FULL_SHIELD = 350;

/** The impulse for each point of damage, and its cap, in kg·unit/s. */
const IMPULSE = 300;
const MAX_IMPULSE = 30_000;

function damageTo(world: World, body: Body, { pos, damage, radius, carrier }: Blast): number {
  if (body === carrier) return damage;
  const line = { from: pos, to: body.pos };
  const range = trace(world, { ...line, hitGround: false, accepts: (other) => other === body }).distance;
  if (range >= radius) return 0;
  const open = damage * (1 - range / radius);
  const first = trace(world, { ...line, hitGround: pos.z > 0, accepts: (other) => other !== carrier });
  if (!first.hit || first.body === body) return open;
  const shield = Math.min(first.body?.settings.mass ?? FULL_SHIELD, FULL_SHIELD);
  // The guide's C is 80 ± 20, and grows with the range.
  return Math.max(0, open - (60 + (40 * range) / radius)) * (1 - shield / FULL_SHIELD);
}

export function explode(world: World, blast: Blast): void {
  for (const body of world.bodies()) {
    const outward = sub(body.pos, blast.pos);
    if (!body.isCollidable || length(outward) > blast.radius + body.settings.shape.boundingRadius) continue;
    const damage = damageTo(world, body, blast);
    if (damage === 0) continue;
    const luck = 0.85 + 0.3 * uniformStream(`${world.settings.seed} ${blast.name} ${body.name} ${world.tickCount}`)();
    body.assembly.addImpulse(
      body.clampedImpulse(scale(normalize(outward), Math.min(IMPULSE * damage, MAX_IMPULSE) * luck)),
    );
    world.damage.apply(body, damage, "blast");
    if (body.settings.flammable) ignite(world, body, Math.max(BLAZE_SECONDS, burnTimeLeft(world, body)));
  }
}
