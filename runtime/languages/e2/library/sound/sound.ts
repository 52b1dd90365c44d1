/** Tickchip plays no sound. These functions let scripts that use sound run. */

/**
 * Does nothing: Tickchip plays no sound.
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
 * @noEffect
 */
export function soundNoOp(): void {}

/**
 * Always 0: Tickchip plays no sound.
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
 * @noEffect
 */
export function soundZero(): number {
  return 0;
}

/**
 * From E2Power and StreamCore. Does nothing: Tickchip plays no sound, and loads no URL.
 * @e2 soundURLload(number, string, number, number, vector)
 * @e2 soundURLload(string, string, number, number, vector)
 * @e2 soundURLload(number, string, number, number, entity)
 * @e2 soundURLload(string, string, number, number, entity)
 * @e2 entity:soundURLload(number, string, number, number)
 * @e2 entity:soundURLload(string, string, number, number)
 * @e2 soundURLplay(number)
 * @e2 soundURLplay(string)
 * @e2 soundURLpause(number)
 * @e2 soundURLpause(string)
 * @e2 soundURLvolume(number, number)
 * @e2 soundURLvolume(string, number)
 * @e2 soundURLpos(number, vector)
 * @e2 soundURLpos(string, vector)
 * @e2 soundURLparent(number, entity)
 * @e2 soundURLparent(string, entity)
 * @e2 soundURLdelete(number)
 * @e2 soundURLdelete(string)
 * @e2 soundURLPurge()
 * @e2 soundPlayAll(string, number, number)
 * @e2 soundPlayWorld(string, vector, number, number, number)
 * @e2 entity:streamStart(number, string)
 * @e2 entity:streamStart(number, number, string)
 * @e2 entity:streamStart(number, string, number)
 * @e2 streamStop(number)
 * @e2 streamVolume(number, number)
 * @e2 streamRadius(number, number)
 * @e2 streamDisable3D(number)
 * @noEffect
 */
export function streamNoOp(): void {}
