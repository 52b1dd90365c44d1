/** Impact damage and crush damage. */
import type { Body } from "../body/body";
import { gravityOn } from "../body/traits";
import { type Collision, otherBodyId } from "../collision/contact-pairs";
import { ticksIn } from "../math/units";
import { dot, scale, sub, type Vec3, vec3, ZERO } from "../math/vec3";
import type { DamageContext } from "./context";

/** Measured in the game: the mass of a glass plate, and the speed at which it breaks. */
const GLASS: readonly (readonly [mass: number, speed: number])[] = [
  [1, 1709],
  [2, 1662],
  [3, 1656],
  [50, 1591],
  [94, 1589],
];

/** Measured in the game: the lowest speed, and the lowest kinetic energy, at which an impact does damage. */
const HARMLESS_SPEED = 63.14;
const MIN_ENERGY = 2.5578e7;

/**
 * Energy thresholds and their damage. The first two rows are measured. The rest extrapolate them with Source's table of
 * speeds (150, 250, 450… units/s).
 */
const IMPACTS: readonly (readonly [energy: number, damage: number])[] = [
  [MIN_ENERGY, 5],
  [7.1547e7, 10],
  ...[
    [450, 20],
    [550, 50],
    [700, 100],
    [1000, 500],
  ].map(([speed, damage]) => [(MIN_ENERGY * speed * speed) / (150 * 150), damage] as const),
];

/** A body that breaks through another stops for this many seconds, then continues with this fraction of its speed. */
const STALL_SECONDS = 0.1;
const SPEED_KEPT = 0.9;

/** The damage per unit of distance by which two bodies close on a body between them. */
const CRUSH_DAMAGE = 10;
/** A dynamic body that closes slower than this many units/s is only settling, and does no crush damage. */
const SETTLING_SPEED = 25;
/** Two contacts press from opposite sides if the dot product of their normals is below this value. */
const OPPOSED = -0.7;

function glassSpeed(mass: number): number {
  const next = GLASS.findIndex(([heavier]) => heavier >= mass);
  if (next <= 0) return GLASS[next ? GLASS.length - 1 : 0][1];
  const [[m0, v0], [m1, v1]] = [GLASS[next - 1], GLASS[next]];
  return v0 + ((v1 - v0) * (mass - m0)) / (m1 - m0);
}

/** The speed of a body's point along a direction, at the start of the tick. */
const speedOf = (body: Body | undefined, point: Vec3, along: Vec3): number =>
  dot(body?.assembly.velocityBeforeAt(point) ?? ZERO, along);

/** `inward` points into the victim. */
function damageByImpact(
  world: DamageContext,
  victim: Body,
  other: Body | undefined,
  { point, speed }: Collision,
  inward: Vec3,
): void {
  const { health } = victim.status;
  if (!health) return;
  const { breakable, mass } = victim.settings;
  const striker = other && speedOf(other, point, inward) > -speedOf(victim, point, inward) ? other : victim;
  if (breakable) {
    if (speed < (breakable === true ? glassSpeed(mass) : breakable)) return;
    world.damage.apply(victim, health, "impact");
    const { velBefore, angVelBefore } = striker.assembly.accumulator;
    const until = world.tickCount + ticksIn(STALL_SECONDS, world.tickRate);
    if (striker !== victim && !striker.assembly.hasInfiniteMass)
      striker.setStatus({ stall: { until, vel: scale(velBefore, SPEED_KEPT), angVel: angVelBefore } });
    return;
  }
  const energy = 0.5 * striker.assembly.mass * speed * speed;
  if (speed >= HARMLESS_SPEED)
    world.damage.apply(victim, IMPACTS.findLast(([threshold]) => energy >= threshold)?.[1] ?? 0, "impact");
}

export function applyImpactDamage(world: DamageContext, collision: Collision): void {
  const [a, b] = [world.body(collision.a), world.body(collision.b)];
  if (a) damageByImpact(world, a, b, collision, scale(collision.normal, -1));
  if (b) damageByImpact(world, b, a, collision, collision.normal);
}

/** Holds a stalled body still, and restores its velocity when the stall ends. */
export function stall(world: DamageContext, body: Body): void {
  const { assembly, status, settings } = body;
  if (!status.stall) return;
  const over = world.tickCount >= status.stall.until;
  assembly.setVelocity(over ? status.stall.vel : ZERO, over ? status.stall.angVel : ZERO);
  assembly.joltBody.wake();
  if (over) body.setStatus({ stall: undefined });
  else assembly.addForce(vec3(0, 0, gravityOn(settings, world.settings.gravity) * assembly.mass));
}

/**
 * Two bodies that close on a third from opposite sides damage it in proportion to their closing speed. The damage is
 * reduced if either is lighter than the third.
 */
export function applyCrushDamage(world: DamageContext, body: Body): void {
  const pairs = world.contacts.pairs.of(body.id);
  if (pairs.size < 2) return;
  const sides = world.contacts.solidPairsOf(body.id).map((pair) => {
    const other = world.body(otherBodyId(pair, body.id));
    return {
      inward: pair.b === body.id ? pair.normal : scale(pair.normal, -1),
      vel: other?.assembly.velocityBeforeAt(pair.point) ?? ZERO,
      hasInfiniteMass: other?.assembly.hasInfiniteMass ?? true,
      weight: !other || other.assembly.hasInfiniteMass ? 1 : Math.min(1, other.assembly.mass / body.assembly.mass),
    };
  });
  let worst = 0;
  for (const p of sides) {
    for (const q of sides) {
      const closing = dot(p.inward, q.inward) < OPPOSED ? dot(sub(p.vel, q.vel), p.inward) : 0;
      if (closing > (p.hasInfiniteMass && q.hasInfiniteMass ? 0.01 : SETTLING_SPEED))
        worst = Math.max(worst, closing * Math.min(p.weight, q.weight));
    }
  }
  world.damage.apply(body, CRUSH_DAMAGE * worst * world.tickInterval, "crush");
}
