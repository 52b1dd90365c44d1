/** Cosmetic settings. The chip stores them so that a script can read them back, but they are not drawn. */
import type { Entity } from "../core/values";
import { appearanceOf, editableAppearance } from "./appearance";
import { requireEntity } from "./entity";

/**
 * Sets the string that `getMaterial` returns. The material is not drawn.
 * @e2 entity:setMaterial(string)
 * @noEffect
 */
export function entitySetMaterial(entity: Entity, value: string): void {
  editableAppearance(entity).cosmetics.set("material", value);
}

/**
 * The string that this chip last passed to `setMaterial` for the entity.
 * @e2 entity:getMaterial(): string
 */
export function entityMaterial(entity: Entity): unknown {
  return appearanceOf(entity).cosmetics.get("material") ?? "";
}

/**
 * Sets the string that `getSubMaterial` returns for an index. The material is not drawn.
 * @e2 entity:setSubMaterial(number, string)
 * @noEffect
 */
export function entitySetSubMaterial(entity: Entity, index: number, value: string): void {
  editableAppearance(entity).cosmetics.set(`subMaterial ${index}`, value);
}

/**
 * The string that this chip last passed to `setSubMaterial` for the entity and index.
 * @e2 entity:getSubMaterial(number): string
 */
export function entitySubMaterial(entity: Entity, index: number): unknown {
  return appearanceOf(entity).cosmetics.get(`subMaterial ${index}`) ?? "";
}

/**
 * Sets the number that `getSkin` returns. The skin is not drawn.
 * @e2 entity:setSkin(number)
 * @noEffect
 */
export function entitySetSkin(entity: Entity, value: number): void {
  editableAppearance(entity).cosmetics.set("skin", value);
}

/**
 * The number that this chip last passed to `setSkin` for the entity.
 * @e2 entity:getSkin(): number
 */
export function entitySkin(entity: Entity): unknown {
  return appearanceOf(entity).cosmetics.get("skin") ?? 0;
}

/**
 * Sets the number that `getBodygroup` returns for an index. The bodygroup is not drawn.
 * @e2 entity:setBodygroup(number, number)
 * @noEffect
 */
export function entitySetBodygroup(entity: Entity, index: number, value: number): void {
  editableAppearance(entity).cosmetics.set(`bodygroup ${index}`, value);
}

/**
 * The number that this chip last passed to `setBodygroup` for the entity and index.
 * @e2 entity:getBodygroup(number): number
 */
export function entityBodygroup(entity: Entity, index: number): unknown {
  return appearanceOf(entity).cosmetics.get(`bodygroup ${index}`) ?? 0;
}

/**
 * Sets the number that `getRenderMode` returns. The mode does not affect drawing.
 * @e2 entity:setRenderMode(number)
 * @noEffect
 */
export function entitySetRenderMode(entity: Entity, value: number): void {
  editableAppearance(entity).cosmetics.set("renderMode", value);
}

/**
 * The number that this chip last passed to `setRenderMode` for the entity.
 * @e2 entity:getRenderMode(): number
 */
export function entityRenderMode(entity: Entity): unknown {
  return appearanceOf(entity).cosmetics.get("renderMode") ?? 0;
}

/**
 * Sets the number that `getRenderFX` returns. The effect is not drawn.
 * @e2 entity:setRenderFX(number)
 * @noEffect
 */
export function entitySetRenderFX(entity: Entity, value: number): void {
  editableAppearance(entity).cosmetics.set("renderFX", value);
}

/**
 * The number that this chip last passed to `setRenderFX` for the entity.
 * @e2 entity:getRenderFX(): number
 */
export function entityRenderFX(entity: Entity): unknown {
  return appearanceOf(entity).cosmetics.get("renderFX") ?? 0;
}

/**
 * With 0, makes `getNoDraw` return 1. The entity is still drawn.
 * @e2 entity:propDraw(number)
 * @noEffect
 */
export function entitySetDrawn(entity: Entity, on: number): void {
  editableAppearance(entity).cosmetics.set("hidden", on === 0 ? 1 : 0);
}

/**
 * 1 if this chip's last `propDraw` call for the entity passed 0.
 * @e2 entity:getNoDraw(): number
 */
export function entityIsHidden(entity: Entity): unknown {
  return appearanceOf(entity).cosmetics.get("hidden") ?? 0;
}

/**
 * Does nothing: trails, shadows, blood, faces and players' colours are not drawn.
 * @e2 entity:setTrails(number, number, number, string)
 * @e2 entity:setTrails(number, number, number, string, vector4)
 * @e2 entity:setTrails(number, number, number, string, vector, number)
 * @e2 entity:setTrails(number, number, number, string, vector, number, number, number)
 * @e2 entity:removeTrails()
 * @e2 entity:propShadow(number)
 * @e2 entity:setBloodColor(number)
 * @e2 entity:setPlayerColor(vector)
 * @e2 entity:setWeaponColor(vector)
 * @e2 entity:setEyeTarget(vector)
 * @e2 entity:setEyeTargetLocal(vector)
 * @e2 entity:setEyeTargetWorld(vector)
 * @e2 entity:setFlexWeight(number, number)
 * @e2 entity:setFlexWeight(string, number)
 * @e2 entity:setFlexScale(number)
 * @noEffect
 */
export function entityCosmeticNoOp(entity: Entity): void {
  requireEntity(entity);
}

/**
 * Always 1: a body has one skin, one option in each bodygroup, and a scale of 1.
 * @e2 entity:getSkinCount(): number
 * @e2 entity:getBodygroups(number): number
 * @e2 entity:getModelScale(): number
 * @noEffect
 */
export function entityAlwaysOne(entity: Entity): number {
  return requireEntity(entity) ? 1 : 0;
}

/**
 * Sets the number that `propGetFriction` returns. As in Garry's Mod, a prop's physics ignores this value; use
 * `propPhysicalMaterial` instead.
 * @e2 entity:propSetFriction(number)
 */
export function propSetFriction(entity: Entity, value: number): void {
  editableAppearance(entity).cosmetics.set("friction", Math.min(Math.max(value, -1000), 1000));
}

/**
 * The number that this chip last passed to `propSetFriction` for the entity. The default is 1.
 * @e2 entity:propGetFriction(): number
 */
export function propFriction(entity: Entity): unknown {
  return appearanceOf(entity).cosmetics.get("friction") ?? entityAlwaysOne(entity);
}

/**
 * Sets the number that `propGetElasticity` returns. As in Garry's Mod, a prop's physics ignores this value; use
 * `propPhysicalMaterial` instead.
 * @e2 entity:propSetElasticity(number)
 */
export function propSetElasticity(entity: Entity, value: number): void {
  editableAppearance(entity).cosmetics.set("elasticity", Math.min(Math.max(value, -1000), 1000));
}

/**
 * The number that this chip last passed to `propSetElasticity` for the entity. The default is 1.
 * @e2 entity:propGetElasticity(): number
 */
export function propElasticity(entity: Entity): unknown {
  return appearanceOf(entity).cosmetics.get("elasticity") ?? entityAlwaysOne(entity);
}

/**
 * Always 0: trails are not drawn, so none is counted.
 * @e2 trailsCount(): number
 * @noEffect
 */
export function trailCount(): number {
  return 0;
}

/**
 * Always 30, which is Wiremod's default limit: trails are not drawn, so none is counted.
 * @e2 trailsMax(): number
 * @e2 trailsLeft(): number
 * @noEffect
 */
export function trailLimit(): number {
  return 30;
}
