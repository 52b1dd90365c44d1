/** Tickchip draws no effects. These functions let scripts that use effects run. */

/**
 * A new effect value. Effects are not drawn.
 * @e2 effect(): effect
 */
export function newEffect(): object {
  return {};
}

/**
 * Returns the effect unchanged: effects are not drawn.
 * @e2 effect:setOrigin(vector): effect
 * @e2 effect:setStart(vector): effect
 * @e2 effect:setNormal(vector): effect
 * @e2 effect:setAngles(angle): effect
 * @e2 effect:setEntity(entity): effect
 * @e2 effect:setMagnitude(number): effect
 * @e2 effect:setScale(number): effect
 * @e2 effect:setSurfaceProp(number): effect
 * @e2 effect:setRadius(number): effect
 * @e2 effect:setMaterialIndex(number): effect
 * @e2 effect:setHitBox(number): effect
 * @e2 effect:setFlags(number): effect
 * @e2 effect:setEntIndex(number): effect
 * @e2 effect:setDamageType(number): effect
 * @e2 effect:setColor(number): effect
 * @e2 effect:setAttachment(number): effect
 * @noEffect
 */
export function effectSetterNoOp(effect: object | null): object | null {
  return effect;
}

/**
 * Does nothing: effects are not drawn.
 * @e2 effect:play(string)
 * @noEffect
 */
export function effectNoOp(): void {}

/**
 * Always 0: effects are not drawn.
 * @e2 effectCanPlay(): number
 * @e2 effectCanPlay(string): number
 * @noEffect
 */
export function mayPlayEffect(): number {
  return 0;
}
