/** Holograms have no materials, bones or animations. These functions let scripts that use those features run. */

import { type E2Array, Vector } from "../core/values";
import { hologramAt } from "./hologram";
import { hologramAngles, hologramPos } from "./poses";

/**
 * Does nothing: a hologram has no materials, skins, shadows, bones or animations.
 * @e2 holoMaterial(number, string)
 * @e2 holoSkin(number, number)
 * @e2 holoShadow(number, number)
 * @e2 holoInvertModel(number, number)
 * @e2 holoRenderFX(number, number)
 * @e2 holoPlayerColor(number, vector)
 * @e2 holoBodygroup(number, number, number)
 * @e2 holoBonemerge(number, number)
 * @e2 holoBoneScale(number, number, vector)
 * @e2 holoBoneScale(number, string, vector)
 * @e2 holoAnim(number, number)
 * @e2 holoAnim(number, number, number)
 * @e2 holoAnim(number, number, number, number)
 * @e2 holoAnim(number, string)
 * @e2 holoAnim(number, string, number)
 * @e2 holoAnim(number, string, number, number)
 * @e2 holoSetAnimFrame(number, number)
 * @e2 holoSetAnimSpeed(number, number)
 * @e2 holoSetPose(number, string, number)
 * @e2 holoClearPoses(number)
 * @noEffect
 */
export function hologramNoOp(index: number): void {
  hologramAt(index);
}

/**
 * Always 0: a hologram has no animations, poses or body groups.
 * @e2 holoBodygroups(number, number): number
 * @e2 holoGetAnimFrame(number): number
 * @e2 holoAnimLength(number): number
 * @e2 holoAnimNum(number, string): number
 * @e2 holoGetAnimGroundSpeed(number, number): number
 * @e2 holoGetAnimGroundSpeed(number, string): number
 * @e2 holoGetPose(number, string): number
 * @noEffect
 */
export function hologramNoNumber(index: number): number {
  hologramAt(index);
  return 0;
}

/**
 * Always an empty array: a hologram has no animations or poses.
 * @e2 holoGetAnims(number): array
 * @e2 holoGetPoses(number): array
 * @noEffect
 */
export function hologramNoArray(index: number): E2Array {
  hologramAt(index);
  return [undefined];
}

/**
 * Always the zero vector: a hologram has no poses.
 * @e2 holoGetPoseRange(number, string): vector2
 * @noEffect
 */
export function hologramNoRange(index: number): number[] {
  hologramAt(index);
  return [0, 0];
}

/**
 * Always `vec(1, 1, 1)`: a hologram has no bones to scale.
 * @e2 holoBoneScale(number, number): vector
 * @e2 holoBoneScale(number, string): vector
 * @noEffect
 */
export function hologramBoneScale(index: number): Vec {
  return hologramAt(index) ? new Vector(1, 1, 1) : new Vector(0, 0, 0);
}

/**
 * The hologram's own position in the world frame, because a hologram has no bones.
 * @e2 holoBonePos(number, number): vector
 * @e2 holoBonePos(number, string): vector
 * @noEffect
 */
export function hologramBonePos(index: number): Vec {
  return hologramPos(index);
}

/**
 * The hologram's own angles in the world frame, because a hologram has no bones.
 * @e2 holoBoneAng(number, number): angle
 * @e2 holoBoneAng(number, string): angle
 * @noEffect
 */
export function hologramBoneAngles(index: number): Ang {
  return hologramAngles(index);
}
