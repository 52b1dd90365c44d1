/** Cosmetic settings, which the chip remembers and reads back. None is drawn. */
import { type Entity, wantedEntity } from "./entity";
import { looksOf, ownLooks } from "./entity-looks";

/**
 * Sets what `getMaterial` gives. It is not drawn.
 * @e2 entity:setMaterial(string)
 */
export function entitySetMaterial(entity: Entity, value: string): void {
  ownLooks(entity).rest.set("material", value);
}

/**
 * What this chip last gave to `setMaterial`.
 * @e2 entity:getMaterial(): string
 */
export function entityMaterial(entity: Entity): unknown {
  return looksOf(entity).rest.get("material") ?? "";
}

/**
 * Sets what `getSubMaterial` gives. It is not drawn.
 * @e2 entity:setSubMaterial(number, string)
 */
export function entitySetSubMaterial(entity: Entity, index: number, value: string): void {
  ownLooks(entity).rest.set(`subMaterial ${index}`, value);
}

/**
 * What this chip last gave to `setSubMaterial`.
 * @e2 entity:getSubMaterial(number): string
 */
export function entitySubMaterial(entity: Entity, index: number): unknown {
  return looksOf(entity).rest.get(`subMaterial ${index}`) ?? "";
}

/**
 * Sets what `getSkin` gives. It is not drawn.
 * @e2 entity:setSkin(number)
 */
export function entitySetSkin(entity: Entity, value: number): void {
  ownLooks(entity).rest.set("skin", value);
}

/**
 * What this chip last gave to `setSkin`.
 * @e2 entity:getSkin(): number
 */
export function entitySkin(entity: Entity): unknown {
  return looksOf(entity).rest.get("skin") ?? 0;
}

/**
 * Sets what `getBodygroup` gives. It is not drawn.
 * @e2 entity:setBodygroup(number, number)
 */
export function entitySetBodygroup(entity: Entity, index: number, value: number): void {
  ownLooks(entity).rest.set(`bodygroup ${index}`, value);
}

/**
 * What this chip last gave to `setBodygroup`.
 * @e2 entity:getBodygroup(number): number
 */
export function entityBodygroup(entity: Entity, index: number): unknown {
  return looksOf(entity).rest.get(`bodygroup ${index}`) ?? 0;
}

/**
 * Sets what `getRenderMode` gives. It is not drawn.
 * @e2 entity:setRenderMode(number)
 */
export function entitySetRenderMode(entity: Entity, value: number): void {
  ownLooks(entity).rest.set("renderMode", value);
}

/**
 * What this chip last gave to `setRenderMode`.
 * @e2 entity:getRenderMode(): number
 */
export function entityRenderMode(entity: Entity): unknown {
  return looksOf(entity).rest.get("renderMode") ?? 0;
}

/**
 * Sets what `getRenderFX` gives. It is not drawn.
 * @e2 entity:setRenderFX(number)
 */
export function entitySetRenderFX(entity: Entity, value: number): void {
  ownLooks(entity).rest.set("renderFX", value);
}

/**
 * What this chip last gave to `setRenderFX`.
 * @e2 entity:getRenderFX(): number
 */
export function entityRenderFX(entity: Entity): unknown {
  return looksOf(entity).rest.get("renderFX") ?? 0;
}

/**
 * With 0, `getNoDraw` gives 1. The entity is still drawn.
 * @e2 entity:propDraw(number)
 */
export function entitySetDrawn(entity: Entity, on: number): void {
  ownLooks(entity).rest.set("hidden", on === 0 ? 1 : 0);
}

/**
 * 1 after `propDraw(0)`.
 * @e2 entity:getNoDraw(): number
 */
export function entityIsHidden(entity: Entity): unknown {
  return looksOf(entity).rest.get("hidden") ?? 0;
}

/**
 * Does nothing: trails, shadows, blood and players' colours are not drawn.
 * @e2 entity:setTrails(number, number, number, string)
 * @e2 entity:setTrails(number, number, number, string, vector4)
 * @e2 entity:setTrails(number, number, number, string, vector, number)
 * @e2 entity:setTrails(number, number, number, string, vector, number, number, number)
 * @e2 entity:removeTrails()
 * @e2 entity:propShadow(number)
 * @e2 entity:setBloodColor(number)
 * @e2 entity:setPlayerColor(vector)
 * @e2 entity:setWeaponColor(vector)
 */
export function entityUndrawn(entity: Entity): void {
  wantedEntity(entity);
}

/**
 * Always 1: a body has one skin, one choice in each bodygroup, and its own size.
 * @e2 entity:getSkinCount(): number
 * @e2 entity:getBodygroups(number): number
 * @e2 entity:getModelScale(): number
 */
export function entityAlwaysOne(entity: Entity): number {
  return wantedEntity(entity) ? 1 : 0;
}

/**
 * Sets what `propGetFriction` gives. As in the game, a prop's physics does not use it: see `propPhysicalMaterial`.
 * @e2 entity:propSetFriction(number)
 */
export function propSetFriction(entity: Entity, value: number): void {
  ownLooks(entity).rest.set("friction", Math.min(Math.max(value, -1000), 1000));
}

/**
 * What this chip last gave to `propSetFriction`, or else 1.
 * @e2 entity:propGetFriction(): number
 */
export function propFriction(entity: Entity): unknown {
  return looksOf(entity).rest.get("friction") ?? entityAlwaysOne(entity);
}

/**
 * Sets what `propGetElasticity` gives. As in the game, a prop's physics does not use it: see `propPhysicalMaterial`.
 * @e2 entity:propSetElasticity(number)
 */
export function propSetElasticity(entity: Entity, value: number): void {
  ownLooks(entity).rest.set("elasticity", Math.min(Math.max(value, -1000), 1000));
}

/**
 * What this chip last gave to `propSetElasticity`, or else 1.
 * @e2 entity:propGetElasticity(): number
 */
export function propElasticity(entity: Entity): unknown {
  return looksOf(entity).rest.get("elasticity") ?? entityAlwaysOne(entity);
}
