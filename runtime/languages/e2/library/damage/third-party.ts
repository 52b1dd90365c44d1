/** The damage triggers of the DamageCore and E2Power add-ons. They see the same damage as `event entityDamage`. */
import { clearedAtEnd, currentRun, executeRun, scriptState } from "../core/run";
import { type E2Array, type Entity, isEntityValue, Vector } from "../core/values";
import { entityBody, trySoftly } from "../entity/entity";

const DAMAGE_NAMES: Partial<Record<Damage["kind"], string>> = {
  blast: "Explosive",
  bullet: "Bullet",
  impact: "Crush",
  crush: "Crush",
};

/** The bodies whose damage runs the script. `true` stands for every body. */
const damageTriggers = clearedAtEnd(new Set<Body | true>());

/** The amount of each body's last damage, until `getDamage` has returned it. */
const unreadDamage = new WeakMap<Body, number>();

const damageWatch: { stop?: Cancel; last?: Damage; pos?: Vec } = {};

function recordDamage(damage: Damage): void {
  const victim = damage.body;
  unreadDamage.set(victim, damage.amount);
  damageWatch.last = damage;
  damageWatch.pos = victim.isValid() ? victim.pos() : undefined;
  if (damageTriggers.has(true) || damageTriggers.has(victim)) executeRun(scriptState.main, { damage: true });
}

function watchDamage(): void {
  damageWatch.stop ??= trySoftly(undefined, () => onDamage(recordDamage));
}

/**
 * From DamageCore. With a nonzero number, the script runs in the tick after one of these entities takes damage and
 * survives. 0 turns this off. Only bodies of the chip's contraption count, and the default is all of them.
 * @e2 runOnDmg(number)
 * @e2 runOnDmg(number, entity)
 * @e2 runOnDmg(number, array)
 */
export function setDamageTrigger(on: number, victims?: Entity | E2Array): void {
  const entities = Array.isArray(victims) ? Object.values(victims) : [victims];
  const keys = victims === undefined ? [true as const] : entities.filter(isEntityValue).map(entityBody);
  for (const key of keys) if (key) damageTriggers[on === 0 ? "delete" : "add"](key);
  if (on !== 0) watchDamage();
}

/**
 * From DamageCore. 1 if `runOnDmg` caused this run.
 * @e2 dmgClk(): number
 */
export function isDamageRun(): number {
  return currentRun.cause.damage ? 1 : 0;
}

/**
 * From DamageCore. The amount of the last damage.
 * @e2 dmgDamage(): number
 */
export function lastDamageAmount(): number {
  return damageWatch.last?.amount ?? 0;
}

/**
 * From DamageCore. The entity that took the last damage.
 * @e2 dmgVictim(): entity
 */
export function lastDamageVictim(): Entity {
  return damageWatch.last?.body ?? null;
}

/**
 * From DamageCore. The origin of the last damage's victim, in the world frame.
 * @e2 dmgPos(): vector
 */
export function lastDamagePos(): Vec {
  return damageWatch.pos?.mul(1) ?? new Vector(0, 0, 0);
}

/**
 * From DamageCore. The kind of the last damage: "Explosive", "Bullet", "Crush", or else an empty string.
 * @e2 dmgType(): string
 */
export function lastDamageName(): string {
  return (damageWatch.last && DAMAGE_NAMES[damageWatch.last.kind]) ?? "";
}

/**
 * From E2Power. The amount of the entity's last damage since the previous call, or 0. Only a body of the chip's
 * contraption reports its damage.
 * @e2 entity:getDamage(): number
 */
export function takeUnreadDamage(entity: Entity): number {
  const target = entityBody(entity);
  if (!target) return 0;
  watchDamage();
  const amount = unreadDamage.get(target) ?? 0;
  unreadDamage.delete(target);
  return amount;
}
