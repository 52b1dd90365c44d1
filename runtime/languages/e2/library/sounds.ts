/** Sounds and effects are accepted, and are neither heard nor drawn. */

/**
 * There is no sound, so it does nothing.
 * @e2 soundPlay(number, number, string)
 * @e2 soundPlay(number, number, string, number)
 * @e2 soundPlay(string, number, string)
 * @e2 soundPlay(string, number, string, number)
 * @e2 entity:soundPlay(number, number, string)
 * @e2 entity:soundPlay(number, number, string, number)
 * @e2 entity:soundPlay(string, number, string)
 * @e2 entity:soundPlay(string, number, string, number)
 * @e2 soundStop(number)
 * @e2 soundStop(number, number)
 * @e2 soundStop(string)
 * @e2 soundStop(string, number)
 * @e2 soundVolume(number, number)
 * @e2 soundVolume(number, number, number)
 * @e2 soundVolume(string, number)
 * @e2 soundVolume(string, number, number)
 * @e2 soundPitch(number, number)
 * @e2 soundPitch(number, number, number)
 * @e2 soundPitch(string, number)
 * @e2 soundPitch(string, number, number)
 * @e2 soundDSP(number, number)
 * @e2 soundDSP(string, number)
 * @e2 soundLevel(number, number)
 * @e2 soundLevel(string, number)
 * @e2 soundPurge()
 * @e2 entity:emitSound(string)
 * @e2 entity:emitSound(string, number)
 * @e2 entity:emitSound(string, number, number)
 * @e2 entity:emitSound(string, number, number, number)
 * @e2 entity:emitSoundStop(string)
 */
export function playNoSound(): void {}

/**
 * There is no sound, so it is always 0.
 * @e2 soundDuration(string): number
 * @e2 soundPlaying(number): number
 * @e2 soundPlaying(string): number
 * @e2 soundVolume(number): number
 * @e2 soundVolume(string): number
 * @e2 soundPitch(number): number
 * @e2 soundPitch(string): number
 * @e2 soundDSP(number): number
 * @e2 soundDSP(string): number
 * @e2 soundLevel(number): number
 * @e2 soundLevel(string): number
 */
export function measureNoSound(): number {
  return 0;
}

/**
 * An effect. Effects are not drawn.
 * @e2 effect(): effect
 */
export function newEffect(): object {
  return {};
}

/**
 * Effects are not drawn, so it only gives the effect back.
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
 */
export function sameEffect(effect: object | null): object | null {
  return effect;
}

/**
 * Effects are not drawn, so it does nothing.
 * @e2 effect:play(string)
 */
export function playNoEffect(): void {}

/**
 * Effects are not drawn, so it is always 0.
 * @e2 effectCanPlay(): number
 * @e2 effectCanPlay(string): number
 */
export function mayPlayEffect(): number {
  return 0;
}
