/** Damage by collisions. */
import type { Body } from "../body/body";
import { gravityOn } from "../body/traits";
import { type Collision, otherBodyId } from "../collision/contact-pairs";
import { ticksIn } from "../math/units";
import { dot, scale, sub, type Vec3, vec3, ZERO } from "../math/vec3";
import type { World } from "../world/world";

/** Measured in the game: the mass of a glass plate, and the speed at which it breaks. */
const GLASS: readonly (readonly [mass: number, speed: number])[] = [
  [1, 1709],
  [2, 1662],
  [3, 1656],
  [50, 1591],
  [94, 1589],
];

/** Measured in the game: nothing slower does damage, and this much energy does the least. */
const HARMLESS_SPEED = 63.14;
const LEAST_ENERGY = 2.5578e7;

/** Energy and damage. The first two are measured; the rest continue them as Source's table of 150, 250, 450… units/s does. */
const IMPACTS: readonly (readonly [energy: number, damage: number])[] = [
  [LEAST_ENERGY, 5],
  [7.1547e7, 10],
  ...[
    [450, 20],
    [550, 50],
    [700, 100],
    [1000, 500],
  ].map(([speed, damage]) => [(LEAST_ENERGY * speed * speed) / (150 * 150), damage] as const),
];

/** What breaks through something waits this many seconds, and goes on with this share of its speed. */
const STALL_SECONDS = 0.1;
const SPEED_KEPT = 0.9;

/** Damage for each unit by which two things would close on a body between them. */
const CRUSH_DAMAGE = 10;
/** A free body that closes slower than this many units/s is only settling. */
const SETTLING_SPEED = 25;
/** Two touches press from opposite sides if their normals' dot product is under this. */
const OPPOSED = -0.7;

function glassSpeed(mass: number): number {
  const next = GLASS.findIndex(([heavier]) => heavier >= mass);
  if (next <= 0) return GLASS[next ? GLASS.length - 1 : 0][1];
  const [[m0, v0], [m1, v1]] = [GLASS[next - 1], GLASS[next]];
  return v0 + ((v1 - v0) * (mass - m0)) / (m1 - m0);
}

/** How fast a body's point was moving along a direction as the step began. */
const speedOf = (body: Body | undefined, point: Vec3, along: Vec3): number =>
  dot(body?.assembly.velocityBeforeAt(point) ?? ZERO, along);

/** `inward` points into the victim. */
function suffer(world: World, victim: Body, other: Body | undefined, { point, speed }: Collision, inward: Vec3): void {
  const { health } = victim.status;
  if (!health) return;
  const { breakable, mass } = victim.settings;
  const striker = other && speedOf(other, point, inward) > -speedOf(victim, point, inward) ? other : victim;
  if (breakable) {
    if (speed < (breakable === true ? glassSpeed(mass) : breakable)) return;
    world.damage.apply(victim, health, "impact");
    const { velBefore, angVelBefore: spinBefore } = striker.assembly.accumulator;
    const until = world.tickCount + ticksIn(STALL_SECONDS, world.tickRate);
    if (striker !== victim && !striker.assembly.hasInfiniteMass)
      striker.setStatus({ stall: { until, vel: scale(velBefore, SPEED_KEPT), spin: spinBefore } });
    return;
  }
  const energy = 0.5 * striker.assembly.mass * speed * speed;
  if (speed >= HARMLESS_SPEED)
    world.damage.apply(victim, IMPACTS.findLast(([least]) => energy >= least)?.[1] ?? 0, "impact");
}

export function strike(world: World, collision: Collision): void {
  const [a, b] = [world.body(collision.a), world.body(collision.b)];
  if (a) suffer(world, a, b, collision, scale(collision.normal, -1));
  if (b) suffer(world, b, a, collision, collision.normal);
}

/** Holds still a body that has broken through something, and then sends it on. */
export function stall(world: World, body: Body): void {
  const { assembly, status: condition, settings } = body;
  if (!condition.stall) return;
  const over = world.tickCount >= condition.stall.until;
  assembly.setVelocity(over ? condition.stall.vel : ZERO, over ? condition.stall.spin : ZERO);
  assembly.joltBody.wake();
  if (over) body.setStatus({ stall: undefined });
  else assembly.addForce(vec3(0, 0, gravityOn(settings, world.settings.gravity) * assembly.mass));
}

/** Two things that close on a body from opposite sides hurt it by their speed, and less if either is lighter than it. */
export function crush(world: World, body: Body): void {
  const touches = world.contacts.pairs.of(body.id);
  if (touches.size < 2) return;
  const sides = world.contacts.solidPairsOf(body.id).map((touch) => {
    const other = world.body(otherBodyId(touch, body.id));
    return {
      inward: touch.b === body.id ? touch.normal : scale(touch.normal, -1),
      vel: other?.assembly.velocityBeforeAt(touch.point) ?? ZERO,
      driven: other?.assembly.hasInfiniteMass ?? true,
      weight: !other || other.assembly.hasInfiniteMass ? 1 : Math.min(1, other.assembly.mass / body.assembly.mass),
    };
  });
  let worst = 0;
  for (const p of sides) {
    for (const q of sides) {
      const closing = dot(p.inward, q.inward) < OPPOSED ? dot(sub(p.vel, q.vel), p.inward) : 0;
      if (closing > (p.driven && q.driven ? 0.01 : SETTLING_SPEED))
        worst = Math.max(worst, closing * Math.min(p.weight, q.weight));
    }
  }
  world.damage.apply(body, CRUSH_DAMAGE * worst * world.tickInterval, "crush");
}
