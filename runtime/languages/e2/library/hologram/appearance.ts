/** A hologram's model, size, colour and clipping planes. */
import { Limit } from "../../../../protocol/index";
import { type E2Array, type Entity, Vector } from "../core/values";
import { requireEntity } from "../entity/entity";
import { chipOwner } from "../player/owner";
import { type Clip, DIRTY, type Hologram, hologramAt } from "./hologram";
import { hologramModel } from "./models";

function hologramForRestyling(index: number): Hologram | undefined {
  const hologram = hologramAt(index);
  hologram?.markDirty(DIRTY.appearance);
  return hologram;
}

function clampChannel(value: number): number {
  return value > 255 ? 255 : value > 0 ? value | 0 : 0;
}

function clampScale(value: number): number {
  return value > 50 ? 50 : value < -50 ? -50 : value || 0;
}

/**
 * Sets a hologram's model to a shape from `holoModelList`. Any other model path is drawn as a cube. The skin number is
 * ignored.
 * @e2 holoModel(number, string)
 * @e2 holoModel(number, string, number)
 */
export function hologramSetModel(index: number, name: string): void {
  const hologram = hologramForRestyling(index);
  if (hologram) hologram.modelInfo = hologramModel(name) ?? hologram.modelInfo;
}

/**
 * Sets a hologram's scale along its local axes. Each factor is limited to ±50. At a scale of 1, most shapes are 12
 * units across.
 * @e2 holoScale(number, vector)
 */
export function hologramSetScale(index: number, { x, y, z }: Vec): void {
  const hologram = hologramForRestyling(index);
  if (hologram) hologram.scale = new Vector(clampScale(x), clampScale(y), clampScale(z));
}

/**
 * Sets a hologram's size along its local axes, in units.
 * @e2 holoScaleUnits(number, vector)
 */
export function hologramSetSize(index: number, { x, y, z }: Vec): void {
  const size = hologramAt(index)?.modelInfo.size;
  if (size) hologramSetScale(index, new Vector(x / size[0], y / size[1], z / size[2]));
}

/**
 * A hologram's scale along its local axes.
 * @e2 holoScale(number): vector
 */
export function hologramScale(index: number): Vec {
  return hologramAt(index)?.scale.mul(1) ?? new Vector(0, 0, 0);
}

/**
 * A hologram's size along its local axes, in units.
 * @e2 holoScaleUnits(number): vector
 */
export function hologramSize(index: number): Vec {
  const { x, y, z } = hologramScale(index);
  const [length, width, height] = hologramAt(index)?.modelInfo.size ?? [0, 0, 0];
  return new Vector(x * length, y * width, z * height);
}

/**
 * Sets a hologram's red, green and blue, and optionally its alpha, each from 0 to 255.
 * @e2 holoColor(number, vector)
 * @e2 holoColor(number, vector4)
 * @e2 holoColor(number, vector, number)
 */
export function hologramSetColor(index: number, color: Vec | number[], alpha?: number): void {
  const hologram = hologramForRestyling(index);
  if (!hologram) return;
  const components = Array.isArray(color) ? color : [color.x, color.y, color.z, alpha ?? hologram.color[3]];
  for (let i = 0; i < 4; i++) hologram.color[i] = clampChannel(components[i]);
}

/**
 * Sets a hologram's alpha, from 0 (transparent) to 255 (opaque).
 * @e2 holoAlpha(number, number)
 */
export function hologramSetAlpha(index: number, alpha: number): void {
  const hologram = hologramForRestyling(index);
  if (hologram) hologram.color[3] = clampChannel(alpha);
}

/**
 * With 1, draws a hologram in a flat colour that ignores lighting.
 * @e2 holoDisableShading(number, number)
 */
export function hologramSetUnshaded(index: number, unshaded: number): void {
  const hologram = hologramForRestyling(index);
  if (hologram) hologram.shaded = unshaded !== 1;
}

/**
 * With 1, shows a hologram to the given players. Any other number hides the hologram from them. Tickchip draws the view
 * of `owner()`.
 * @e2 holoVisible(number, entity, number)
 * @e2 holoVisible(number, array, number)
 */
export function hologramSetVisible(index: number, viewers: Entity | E2Array, visible: number): void {
  const hologram = hologramForRestyling(index);
  if (hologram && [viewers].flat().includes(chipOwner())) hologram.hidden = visible !== 1;
}

function updateClip(index: number, clipIndex: number, { enabled, plane }: Clip): void {
  const hologram = hologramAt(index);
  if (!hologram || !(clipIndex >= 1 && clipIndex <= Limit.HologramClips)) return;
  hologram.clips ??= [];
  const old = hologram.clips[Math.floor(clipIndex) - 1];
  hologram.clips[Math.floor(clipIndex) - 1] = { enabled: enabled ?? old?.enabled, plane: plane ?? old?.plane };
  hologram.markDirty(DIRTY.clips);
}

/**
 * Sets one of a hologram's clipping planes, from a point and a normal. The part of the hologram behind the plane is not
 * drawn. The last argument is the frame of both vectors: an entity, 0 for the hologram itself, or 1 for the world.
 * @e2 holoClip(number, number, vector, vector, number)
 * @e2 holoClip(number, number, vector, vector, entity)
 */
export function hologramSetClip(
  index: number,
  clipIndex: number,
  point: Vec,
  normal: Vec,
  relativeTo: Entity | number,
): void {
  const frame =
    typeof relativeTo !== "number" ? relativeTo : relativeTo === 0 ? (hologramAt(index)?.key ?? null) : null;
  if (typeof relativeTo === "number" || requireEntity(relativeTo))
    updateClip(index, clipIndex, { plane: { frame, point: point.mul(1), normal: normal.mul(1) } });
}

/**
 * Sets a hologram's first clipping plane. The other arguments are those of the form that has a clip index.
 * @e2 holoClip(number, vector, vector, number)
 * @e2 holoClip(number, vector, vector, entity)
 */
export function hologramSetFirstClip(index: number, point: Vec, normal: Vec, relativeTo: Entity | number): void {
  hologramSetClip(index, 1, point, normal, relativeTo);
}

/**
 * Enables a hologram's clipping plane with 1, or disables it with 0. With three arguments, the second is the clip
 * index. Otherwise the first plane is used.
 * @e2 holoClipEnabled(number, number)
 * @e2 holoClipEnabled(number, number, number)
 */
export function hologramEnableClip(index: number, clipOrEnabled: number, enabled?: number): void {
  const on = enabled ?? clipOrEnabled;
  if (on === 0 || on === 1) updateClip(index, enabled === undefined ? 1 : clipOrEnabled, { enabled: on === 1 });
}

/**
 * The maximum number of clipping planes on a hologram, which is 5.
 * @e2 holoClipsAvailable(): number
 */
export function hologramMaxClips(): number {
  return Limit.HologramClips;
}
