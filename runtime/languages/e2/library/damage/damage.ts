/** `event entityDamage`, and the type `damage` that it passes. */
import { DAMAGE_TYPES } from "../constant/enumerations";
import { fireEvent } from "../core/run";
import { type Entity, Vector } from "../core/values";
import { trySoftly } from "../entity/entity";

/** The fields have names of their own, because an array can return any other object as a `damage`. */
type DamageData = { readonly damageBits?: number; readonly damageAmount?: number; readonly damagePos?: Vec } | null;

const DAMAGE_BITS_BY_CAUSE: Record<Damage["kind"], number> = {
  impact: DAMAGE_TYPES._DMG_CRUSH,
  crush: DAMAGE_TYPES._DMG_CRUSH,
  blast: DAMAGE_TYPES._DMG_BLAST,
  bullet: DAMAGE_TYPES._DMG_BULLET,
  fire: DAMAGE_TYPES._DMG_BURN,
  direct: DAMAGE_TYPES._DMG_GENERIC,
};

function fireDamageEvent({ body, kind, amount }: Damage): void {
  const damagePos = body.isValid() ? body.pos() : undefined;
  fireEvent("entityDamage", body, { damageBits: DAMAGE_BITS_BY_CAUSE[kind], damageAmount: amount, damagePos });
}

const damageListener: { stop?: Cancel } = {};

export function subscribeToDamage(): void {
  damageListener.stop ??= trySoftly(undefined, () => onDamage(fireDamageEvent));
}

/**
 * 1 if the value came from `event entityDamage`.
 * @e2 operator is(damage): number
 */
export function damageIsValid(damage: DamageData): number {
  return damage?.damageBits === undefined ? 0 : 1;
}

/**
 * `_DMG_CRUSH`, `_DMG_BLAST`, `_DMG_BULLET`, `_DMG_BURN` or `_DMG_GENERIC`.
 * @e2 damage:getDamageType(): number
 */
export function damageTypeBits(damage: DamageData): number {
  return damage?.damageBits ?? 0;
}

/**
 * 1 if the damage's type has any of these `_DMG` bits.
 * @e2 damage:isType(number): number
 */
export function damageHasType(damage: DamageData, bits: number): number {
  return damageTypeBits(damage) & bits ? 1 : 0;
}

/**
 * The health that the victim lost.
 * @e2 damage:getAmount(): number
 * @e2 damage:getMaxAmount(): number
 */
export function damageAmountOf(damage: DamageData): number {
  return damage?.damageAmount ?? 0;
}

/**
 * The victim's origin when the event fired, in the world frame.
 * @e2 damage:getPosition(): vector
 */
export function damagePosition(damage: DamageData): Vec {
  return damage?.damagePos?.mul(1) ?? new Vector(0, 0, 0);
}

/**
 * Always a zero vector: the force of a hit is not recorded.
 * @e2 damage:getForce(): vector
 * @noEffect
 */
export function damageForce(): Vec {
  return new Vector(0, 0, 0);
}

/**
 * Always an invalid entity: the source of damage is not recorded.
 * @e2 damage:getAttacker(): entity
 * @e2 damage:getInflictor(): entity
 * @e2 damage:getWeapon(): entity
 * @e2 dmgAttacker(): entity
 * @e2 dmgInflictor(): entity
 * @noEffect
 */
export function damageSource(): Entity {
  return null;
}

/**
 * Always -1: there is no ammunition.
 * @e2 damage:getAmmoType(): number
 * @noEffect
 */
export function damageAmmoType(): number {
  return -1;
}
