import type { Body } from "../body/body";
import { uniformStream } from "../math/random";
import { length, normalize, scale, sub, type Vec3 } from "../math/vec3";
import type { DamageContext } from "./context";
import { BLAST_BURN_SECONDS, burnTimeLeft, ignite } from "./fire";

export interface Blast {
  /** Seeds the random variation of the impulses. */
  readonly name: string;
  readonly pos: Vec3;
  readonly damage: number;
  readonly radius: number;
  /** The body that the explosive is mounted on. It takes the full damage, and shields no other body. */
  readonly carrier: Body | undefined;
}

/** Measured in the game: a shield of this many kilograms blocks a blast completely. */
const FULL_SHIELD = 350;

/** The impulse for each point of damage, and its cap, in kg·unit/s. */
const IMPULSE = 300;
const MAX_IMPULSE = 30_000;

function damageTo(world: Pick<DamageContext, "trace">, body: Body, { pos, damage, radius, carrier }: Blast): number {
  if (body === carrier) return damage;
  const line = { from: pos, to: body.pos };
  const range = world.trace({ ...line, hitGround: false, accepts: (other) => other === body }).distance;
  if (range >= radius) return 0;
  const unshielded = damage * (1 - range / radius);
  const first = world.trace({ ...line, hitGround: pos.z > 0, accepts: (other) => other !== carrier });
  if (!first.hit || first.body === body) return unshielded;
  const shield = Math.min(first.body?.settings.mass ?? FULL_SHIELD, FULL_SHIELD);
  // Measured in the game: the reduction C is 80 ± 20, and grows with the range.
  return Math.max(0, unshielded - (60 + (40 * range) / radius)) * (1 - shield / FULL_SHIELD);
}

/** The damage and the impulse that a blast gives a body. Undefined if the blast does not reach the body. */
export function blastEffectOn(
  world: Pick<DamageContext, "trace" | "settings" | "tickCount">,
  body: Body,
  blast: Blast,
): { damage: number; impulse: Vec3 } | undefined {
  const outward = sub(body.pos, blast.pos);
  if (!body.isCollidable || length(outward) > blast.radius + body.settings.shape.boundingRadius) return undefined;
  const damage = damageTo(world, body, blast);
  if (damage === 0) return undefined;
  const variation =
    0.85 + 0.3 * uniformStream(`${world.settings.seed} ${blast.name} ${body.name} ${world.tickCount}`)();
  return { damage, impulse: scale(normalize(outward), Math.min(IMPULSE * damage, MAX_IMPULSE) * variation) };
}

export function applyBlastDamage(world: DamageContext, body: Body, damage: number): void {
  world.damage.apply(body, damage, "blast");
  if (body.settings.flammable) ignite(world, body, Math.max(BLAST_BURN_SECONDS, burnTimeLeft(world, body)));
}

export function explode(world: DamageContext, blast: Blast): void {
  for (const body of world.bodies()) {
    const effect = blastEffectOn(world, body, blast);
    if (!effect) continue;
    body.assembly.addImpulse(body.clampedImpulse(effect.impulse));
    applyBlastDamage(world, body, effect.damage);
  }
}
