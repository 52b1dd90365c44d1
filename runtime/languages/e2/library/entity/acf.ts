/** The queries of the Armored Combat Framework add-on. Tickchip has none of ACF's guns, crates or engines. */
import type { Entity } from "../core/values";
import { bodyGeometryInfo } from "./body-info";
import { entityBody } from "./entity";
import { entityHealth, entityMaxHealth } from "./state";

/** ACF converts square inches to cm², scales that area by 0.525, and divides the result by 264.7. */
const ACF_HEALTH_PER_AREA = (6.45 * 0.525_050_66) / 264.7;

/**
 * From ACF. The health that ACF gives a prop of this surface area.
 * @e2 entity:acfPropHealthMax(): number
 */
export function acfMaxHealth(entity: Entity): number {
  const target = entityBody(entity);
  return target ? Math.round(100 * ACF_HEALTH_PER_AREA * bodyGeometryInfo(target).area) / 100 : 0;
}

/**
 * From ACF. `acfPropHealthMax`, times the share of its own health that the entity has left.
 * @e2 entity:acfPropHealth(): number
 */
export function acfHealth(entity: Entity): number {
  const full = entityBody(entity) ? entityMaxHealth(entity) : 0;
  return acfMaxHealth(entity) * (full ? entityHealth(entity) / full : 1);
}

/**
 * From ACF. Always 0, as for any entity that is not one of ACF's.
 * @e2 entity:acfIsGun(): number
 * @e2 entity:acfIsAmmo(): number
 * @e2 entity:acfIsEngine(): number
 * @e2 entity:acfIsGearbox(): number
 * @e2 entity:acfIsFuel(): number
 * @e2 entity:acfReady(): number
 * @e2 entity:acfReloadProgress(): number
 * @e2 entity:acfMuzzleVel(): number
 * @e2 entity:acfProjectileMass(): number
 * @e2 entity:acfDragCoef(): number
 * @e2 entity:acfMaxPower(): number
 * @noEffect
 */
export function acfNoNumber(): number {
  return 0;
}

/**
 * From ACF. Always an empty string, as for any entity that is not one of ACF's.
 * @e2 entity:acfName(): string
 * @e2 entity:acfNameShort(): string
 * @e2 entity:acfType(): string
 * @e2 entity:acfAmmoType(): string
 * @noEffect
 */
export function acfNoString(): string {
  return "";
}
