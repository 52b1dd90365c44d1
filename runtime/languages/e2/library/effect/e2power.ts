/** The particles, sprites and lights of the E2Power add-on. None is drawn. */
import type { E2Array, Entity } from "../core/values";
import { requireEntity } from "../entity/entity";
import { entityPos } from "../entity/pose";
import { newDecoration } from "./decoration";

/**
 * From E2Power. Does nothing: particles, effects and decals are not drawn.
 * @e2 particle(number, number, number, string, vector, vector, vector)
 * @e2 particle(number, number, number, string, vector, vector, vector, number)
 * @e2 particle(number, number, number, string, vector, vector, vector, number, number)
 * @e2 particle(number, number, number, string, vector, vector, vector, number, number, number, number)
 * @e2 particleBounce(number)
 * @e2 particleGravity(vector)
 * @e2 particleCollision(number)
 * @e2 effectSpawn(string, vector, number)
 * @e2 entity:effectSpawn(string, number)
 * @e2 entity:effectSpawn(string, vector, number)
 * @e2 entity:effectSpawn(string, vector, vector)
 * @e2 entity:effectSpawn(string, vector, vector, number)
 * @e2 entity:effectSpawn(string, vector, vector, angle, number)
 * @e2 entity:effectSpawn(string, vector, vector, vector, number)
 * @e2 entity:particleEffect(string)
 * @e2 entity:particleEffect(string, vector, angle)
 * @e2 entity:particleEffectStop()
 * @e2 ranger:drawPaint(string)
 * @e2 shake(vector, number, number, number, number)
 * @noEffect
 */
export function particleNoOp(): void {}

/**
 * From E2Power. Always an empty array: there are no particle materials.
 * @e2 particlesList(): array
 * @noEffect
 */
export function particleMaterials(): E2Array {
  return [undefined];
}

/**
 * From E2Power. Creates an entity at a point in the world frame. The entity has a pose, but is not drawn.
 * @e2 drawSprite(string, vector, vector, number, number, number): entity
 * @e2 drawQuad(string, vector, angle, vector, number, number, number): entity
 * @e2 drawBeam(string, vector, vector, vector, number, number): entity
 * @e2 drawBeam(string, vector, vector, vector, number, number, number, number): entity
 * @noEffect
 */
export function createSprite(_material: string, pos: Vec): Entity {
  return newDecoration("e2_sprite", pos).key;
}

/**
 * From E2Power. Creates an entity at a point in the world frame, and parents it to this entity. The new entity has a pose,
 * but is not drawn.
 * @e2 entity:drawSprite(string, vector, vector, number, number, number): entity
 * @e2 entity:drawQuad(string, vector, angle, vector, number, number, number): entity
 * @e2 entity:drawBeam(string, vector, vector, vector, number, number): entity
 * @e2 entity:drawBeam(string, vector, vector, vector, number, number, number, number): entity
 * @e2 entity:drawBeam(string, vector, entity, vector, number, number, number, number): entity
 * @noEffect
 */
export function createSpriteOn(parent: Entity, _material: string, pos: Vec): Entity {
  return requireEntity(parent) ? newDecoration("e2_sprite", pos, parent).key : null;
}

/**
 * From E2Power. Creates a light at this entity's origin. The light is an entity with a pose, but is not drawn.
 * @e2 entity:setdLight(vector, number, number): entity
 * @e2 entity:setdLight(vector, vector, number, number, number): entity
 * @noEffect
 */
export function createLightOn(parent: Entity): Entity {
  return requireEntity(parent) ? newDecoration("light_dynamic", entityPos(parent), parent).key : null;
}

/**
 * From E2Power and NexusCore. Does nothing: sprites, beams, lights, shadows and animations are not drawn.
 * @e2 entity:spriteSize(number, number)
 * @e2 entity:quadSize(number, number)
 * @e2 entity:setBeamEndEnt(entity)
 * @e2 entity:setBeamEndPos(vector)
 * @e2 entity:setBeamWidth(number)
 * @e2 entity:setBeamText(number, number)
 * @e2 entity:dLightPos(vector)
 * @e2 entity:dLightColor(vector)
 * @e2 entity:dLightBrightness(number)
 * @e2 entity:dLightSize(number)
 * @e2 entity:dLightRemove()
 * @e2 entity:drawShadow(number)
 * @e2 entity:playerModel(string)
 * @e2 entity:playerSetAlpha(number)
 * @e2 entity:playerSetBoneAng(number, angle)
 * @e2 entity:playerSetBoneAng(string, angle)
 * @e2 playerSetBoneAng(number, angle)
 * @e2 playerSetBoneAng(string, angle)
 * @e2 entity:animate(number)
 * @e2 entity:animate(number, number)
 * @e2 entity:animate(string)
 * @e2 entity:animate(string, number)
 * @noEffect
 */
export function spriteNoOp(): void {}

/**
 * From NexusCore. Always 0: a body has no animations.
 * @e2 entity:getAnimation(): number
 * @e2 entity:getAnimationByName(string): number
 * @noEffect
 */
export function noAnimation(): number {
  return 0;
}
