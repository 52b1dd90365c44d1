/** A hologram's model, size, colour and clips. */
import { Limit } from "../../../protocol/index";
import { type Entity, wantedEntity } from "./entity";
import { type Clip, type Hologram, hologramAt, STALE } from "./hologram";
import { hologramModel } from "./hologram-models";
import { chipOwner } from "./player-owner";
import { type List, Vector } from "./values";

function restyled(index: number): Hologram | undefined {
  const hologram = hologramAt(index);
  hologram?.touch(STALE.look);
  return hologram;
}

function colorPart(value: number): number {
  return value > 255 ? 255 : value > 0 ? value | 0 : 0;
}

function scalePart(value: number): number {
  return value > 50 ? 50 : value < -50 ? -50 : value || 0;
}

/**
 * Sets a hologram's model: a shape of `holoModelList`, or any path, which is drawn as the cube. A skin is not used.
 * @e2 holoModel(number, string)
 * @e2 holoModel(number, string, number)
 */
export function hologramSetModel(index: number, name: string): void {
  const hologram = restyled(index);
  if (hologram) hologram.form = hologramModel(name) ?? hologram.form;
}

/**
 * Scales a hologram along its own axes, each by up to ±50. Most shapes are 12 units across.
 * @e2 holoScale(number, vector)
 */
export function hologramSetScale(index: number, { x, y, z }: Vec): void {
  const hologram = restyled(index);
  if (hologram) hologram.scale = new Vector(scalePart(x), scalePart(y), scalePart(z));
}

/**
 * Scales a hologram to a size in units.
 * @e2 holoScaleUnits(number, vector)
 */
export function hologramSetSize(index: number, { x, y, z }: Vec): void {
  const size = hologramAt(index)?.form.size;
  if (size) hologramSetScale(index, new Vector(x / size[0], y / size[1], z / size[2]));
}

/**
 * A hologram's scale.
 * @e2 holoScale(number): vector
 */
export function hologramScale(index: number): Vec {
  return hologramAt(index)?.scale.mul(1) ?? new Vector(0, 0, 0);
}

/**
 * A hologram's size, in units.
 * @e2 holoScaleUnits(number): vector
 */
export function hologramSize(index: number): Vec {
  const { x, y, z } = hologramScale(index);
  const [length, width, height] = hologramAt(index)?.form.size ?? [0, 0, 0];
  return new Vector(x * length, y * width, z * height);
}

/**
 * Sets a hologram's red, green and blue, and its alpha if that is given, each from 0 to 255.
 * @e2 holoColor(number, vector)
 * @e2 holoColor(number, vector4)
 * @e2 holoColor(number, vector, number)
 */
export function hologramSetColor(index: number, color: Vec | number[], alpha?: number): void {
  const hologram = restyled(index);
  if (!hologram) return;
  const parts = Array.isArray(color) ? color : [color.x, color.y, color.z, alpha ?? hologram.color[3]];
  for (let i = 0; i < 4; i++) hologram.color[i] = colorPart(parts[i]);
}

/**
 * Sets a hologram's alpha, from 0 for unseen to 255.
 * @e2 holoAlpha(number, number)
 */
export function hologramSetAlpha(index: number, alpha: number): void {
  const hologram = restyled(index);
  if (hologram) hologram.color[3] = colorPart(alpha);
}

/**
 * With 1, a hologram is drawn in its plain colour, whatever the light.
 * @e2 holoDisableShading(number, number)
 */
export function hologramSetPlain(index: number, plain: number): void {
  const hologram = restyled(index);
  if (hologram) hologram.shaded = plain !== 1;
}

/**
 * Shows a hologram to these players with 1, and hides it with any other number. The view is that of `owner()`.
 * @e2 holoVisible(number, entity, number)
 * @e2 holoVisible(number, array, number)
 */
export function hologramSetVisible(index: number, viewers: Entity | List, visible: number): void {
  const hologram = restyled(index);
  if (hologram && [viewers].flat().includes(chipOwner())) hologram.hidden = visible !== 1;
}

function changeClip(index: number, place: number, { enabled, plane }: Clip): void {
  const hologram = hologramAt(index);
  if (!hologram || !(place >= 1 && place <= Limit.HologramClips)) return;
  hologram.clips ??= [];
  const old = hologram.clips[Math.floor(place) - 1];
  hologram.clips[Math.floor(place) - 1] = { enabled: enabled ?? old?.enabled, plane: plane ?? old?.plane };
  hologram.touch(STALE.clips);
}

/**
 * Sets one of a hologram's clips, which cuts away what lies behind a plane. The point and the normal are in an
 * entity's frame; or with 0 in the hologram's own, and with 1 in the world's.
 * @e2 holoClip(number, number, vector, vector, number)
 * @e2 holoClip(number, number, vector, vector, entity)
 */
export function hologramSetClip(index: number, place: number, point: Vec, normal: Vec, where: Entity | number): void {
  const frame = typeof where !== "number" ? where : where === 0 ? (hologramAt(index)?.key ?? null) : null;
  if (typeof where === "number" || wantedEntity(where))
    changeClip(index, place, { plane: { frame, point: point.mul(1), normal: normal.mul(1) } });
}

/**
 * Sets a hologram's first clip.
 * @e2 holoClip(number, vector, vector, number)
 * @e2 holoClip(number, vector, vector, entity)
 */
export function hologramSetFirstClip(index: number, point: Vec, normal: Vec, where: Entity | number): void {
  hologramSetClip(index, 1, point, normal, where);
}

/**
 * Switches a hologram's first clip, or the one of this number, on with 1 and off with 0.
 * @e2 holoClipEnabled(number, number)
 * @e2 holoClipEnabled(number, number, number)
 */
export function hologramSwitchClip(index: number, second: number, third?: number): void {
  const on = third ?? second;
  if (on === 0 || on === 1) changeClip(index, third === undefined ? 1 : second, { enabled: on === 1 });
}

/**
 * The clips that a hologram may have: 5.
 * @e2 holoClipsAvailable(): number
 */
export function hologramClipRoom(): number {
  return Limit.HologramClips;
}
