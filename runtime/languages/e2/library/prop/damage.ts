/** Blasts, bullets and changes of health. Each affects only the bodies that have the chip's owner. */
import { host, idOfBody } from "../core/bridge";
import { type Entity, Vector } from "../core/values";
import { isForeignBody } from "../entity/body-info";
import { entityBoxSize } from "../entity/box";
import { entityBody, requireBody, requireEntity, trySoftly } from "../entity/entity";
import { entityApplyForce, entityApplyOffsetForce } from "../entity/physics";
import { entityPos } from "../entity/pose";
import { entityHealth, entityTakeDamage } from "../entity/state";

/** Wiremod's default limit, in units. */
const MAX_BLAST_RADIUS = 2000;

function healthAmount(value: number): number {
  return Math.min(Math.max(value, 0), 1e9) || 0;
}

/**
 * Damages and pushes the owner's bodies within a radius of up to 2,000 units, by the law of the `explosive` part.
 * @e2 blastDamage(vector, number, number)
 */
export function blastAt(pos: Vec, radius: number, damage: number): void {
  const reach = Math.min(healthAmount(radius), MAX_BLAST_RADIUS);
  trySoftly(undefined, () => host.blast(pos.x, pos.y, pos.z, reach, healthAmount(damage)));
}

/**
 * From E2Power. As `blastDamage`. The attacker and the inflictor are not recorded.
 * @e2 explosion(number, number, vector)
 * @e2 explosion(number, number, vector, entity, entity)
 */
export function explosionAt(damage: number, radius: number, pos: Vec): void {
  blastAt(pos, radius, damage);
}

/**
 * From E2Power. A blast of 100 damage with a radius of 150 units.
 * @e2 explosion(vector)
 */
export function smallExplosionAt(pos: Vec): void {
  blastAt(pos, 150, 100);
}

/**
 * From E2Power. A blast at the entity. The default damage is 3 times the diagonal of the entity's box, and the default
 * radius is 10 times that diagonal.
 * @e2 entity:explosion()
 * @e2 entity:explosion(number, number)
 */
export function explosionAtEntity(entity: Entity, damage?: number, radius?: number): void {
  if (!requireEntity(entity)) return;
  const diagonal = entityBoxSize(entity).length();
  blastAt(entityPos(entity), radius ?? 10 * diagonal, damage ?? 3 * diagonal);
}

/**
 * From E2Power. Reduces the entity's health, and applies the vector to the entity as an impulse. The type of damage, the
 * attacker and the inflictor are not recorded.
 * @e2 entity:takeDamage(number, string)
 * @e2 entity:takeDamage(number, string, vector)
 * @e2 entity:takeDamage(number, string, vector, entity, entity)
 */
export function entityTakeTypedDamage(entity: Entity, amount: number, _type: string, impulse?: Vec): void {
  entityTakeDamage(entity, amount);
  if (impulse) entityApplyForce(entity, impulse);
}

/**
 * From E2Power. Adds to the health of an entity that can be damaged. A negative amount damages the entity.
 * @e2 entity:heal(number)
 */
export function entityHeal(entity: Entity, amount: number): void {
  const target = requireBody(entity);
  if (!target || !entityHealth(entity)) return;
  if (amount < 0) entityTakeDamage(entity, -amount);
  else if (amount > 0) trySoftly(undefined, () => host.healBody(idOfBody(target), healthAmount(amount)));
}

/**
 * From E2Power and NexusCore. Sets the health of an entity that can be damaged. A health of 0 destroys the entity.
 * @e2 entity:setHealth(number)
 */
export function entitySetHealth(entity: Entity, health: number): void {
  entityHeal(entity, health - entityHealth(entity));
}

/** The `turret` part's force for a force setting of 1, and its range in units. */
const BULLET = { force: 44_464.7, range: 56_756 };

/**
 * From E2Power. Fires a bullet from a point in the world frame, by the law of the `turret` part. The bullet passes through
 * this entity. `spread` is the tangent of the largest error in each direction. No tracer is drawn.
 * @e2 entity:shootTo(vector, vector, number, number, number, string)
 */
export function entityShoot(
  entity: Entity,
  from: Vec,
  direction: Vec,
  spread: number,
  force: number,
  damage: number,
): void {
  const shooter = entityBody(entity);
  if (!requireEntity(entity) || isForeignBody(shooter)) return;
  const error = (): number => spread * (Math.random() + Math.random() - 1);
  const aim = direction
    .toAngle()
    .toQuat()
    .rotate(new Vector(1, error(), error()))
    .normalized();
  const options = { hitSelf: true, ignore: shooter ? [shooter] : [] };
  const hit = trySoftly(null, () => rangerOffset(BULLET.range, from, aim, options));
  if (!hit?.body || isForeignBody(hit.body)) return;
  const impulse = BULLET.force * Math.min(healthAmount(force), 10_000) * tickInterval();
  entityApplyOffsetForce(hit.body, aim.mul(impulse), hit.pos);
  entityTakeDamage(hit.body, healthAmount(damage));
}
