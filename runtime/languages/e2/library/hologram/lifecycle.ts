/** Creating, looking up and deleting holograms. Every index is private to its chip, even a negative one. */
import { Limit } from "../../../../protocol/index";
import { softError, warnOnce } from "../core/errors";
import { type Entity, Vector } from "../core/values";
import { tickStamp } from "../entity/entity";
import { hologramSetColor, hologramSetModel, hologramSetScale } from "./appearance";
import { rootFrame, rotationOfAngles } from "./frames";
import { DIRTY, type Hologram, hologramAt, hologramOf, holograms } from "./hologram";
import { type HologramModel, hologramModel } from "./models";
import { newHologram, removeHolograms } from "./sync";

/** Wiremod's burst limit. Scripts that call `holoCanCreate` rely on it to spread their work over several ticks. */
const HOLOGRAM_BURST = 80;

const hologramBurst = { tick: 0, created: 0 };

function countCreatedThisTick(added: number): number {
  const tick = tickStamp();
  hologramBurst.created = added + (hologramBurst.tick === tick ? hologramBurst.created : 0);
  hologramBurst.tick = tick;
  return hologramBurst.created;
}

function resetHologramState(hologram: Hologram, scale: Vec): void {
  hologramSetScale(hologram.index, scale);
  hologram.hidden = false;
  hologram.clips = hologram.clips?.map(() => ({}));
  if (hologram.clips) hologram.markDirty(DIRTY.clips);
}

/**
 * Creates a hologram at an index, or resets the hologram that is already there, and returns its entity. The optional
 * arguments are the position, scale, angles, colour and model. The default is a white cube at the chip. A chip may have
 * 1,024 holograms.
 * @e2 holoCreate(number): entity
 * @e2 holoCreate(number, vector): entity
 * @e2 holoCreate(number, vector, vector): entity
 * @e2 holoCreate(number, vector, vector, angle): entity
 * @e2 holoCreate(number, vector, vector, angle, vector): entity
 * @e2 holoCreate(number, vector, vector, angle, vector4): entity
 * @e2 holoCreate(number, vector, vector, angle, vector, string): entity
 * @e2 holoCreate(number, vector, vector, angle, vector4, string): entity
 */
export function hologramCreate(
  index: number,
  pos = rootFrame(true).pos,
  scale = new Vector(1, 1, 1),
  angles?: Ang,
  color?: Vec | number[],
  model = "cube",
): Entity {
  if (Number.isNaN(index)) return softError("A hologram's index must be a number", null);
  const old = holograms.byIndex.get(Math.floor(index));
  if (!old && holograms.byIndex.size >= Limit.Holograms) {
    warnOnce(`A chip may have at most ${Limit.Holograms} holograms.`);
    return softError(`A chip may have at most ${Limit.Holograms} holograms`, null);
  }
  const hologram = old ?? newHologram(Math.floor(index));
  countCreatedThisTick(1);
  hologram.modelInfo = hologramModel(model) ?? (hologramModel("cube") as HologramModel);
  hologram.markDirty(DIRTY.pose);
  hologram.setPose(pos, angles ? rotationOfAngles(angles) : rootFrame(true).rotation);
  resetHologramState(hologram, scale);
  if (color) hologramSetColor(index, color, 255);
  return hologram.key;
}

/**
 * Sets a hologram's model, scale and colour, and removes its clipping planes. The last argument, a material, is
 * ignored.
 * @e2 holoReset(number, string, vector, vector, string)
 */
export function hologramReset(index: number, model: string, scale: Vec, color: Vec): void {
  const hologram = hologramModel(model) && hologramAt(index);
  if (!hologram) return;
  hologramSetModel(index, model);
  hologramSetColor(index, color, 255);
  resetHologramState(hologram, scale);
}

/**
 * Deletes a hologram, and the holograms that are parented to it.
 * @e2 holoDelete(number)
 */
export function hologramDelete(index: number): void {
  hologramAt(index)?.remove();
}

/**
 * Deletes this chip's holograms.
 * @e2 holoDeleteAll()
 * @e2 holoDeleteAll(number)
 */
export function hologramDeleteAll(): void {
  removeHolograms();
}

/**
 * The entity of the hologram at an index. The entity has a pose but no physics, and other chips cannot access it.
 * @e2 holoEntity(number): entity
 */
export function hologramEntity(index: number): Entity {
  return hologramAt(index)?.key ?? null;
}

/**
 * A hologram's index, or 0 for any other entity.
 * @e2 holoIndex(entity): number
 */
export function hologramIndex(entity: Entity): number {
  return hologramOf(entity)?.index ?? 0;
}

/**
 * The number of holograms that this chip has.
 * @e2 holoAmount(): number
 */
export function hologramCount(): number {
  return holograms.byIndex.size;
}

/**
 * The maximum number of holograms for a chip, which is 1,024.
 * @e2 holoMaxAmount(): number
 */
export function hologramMaxCount(): number {
  return Limit.Holograms;
}

/**
 * 80 minus the number of holograms created in this tick, and at least 0. `holoCreate` still works at 0.
 * @e2 holoRemainingSpawns(): number
 */
export function hologramBurstLeft(): number {
  return Math.max(0, HOLOGRAM_BURST - countCreatedThisTick(0));
}

/**
 * 1 if the chip has fewer than 1,024 holograms, and has created fewer than 80 in this tick.
 * @e2 holoCanCreate(): number
 */
export function hologramMayCreate(): number {
  return hologramBurstLeft() > 0 && hologramCount() < Limit.Holograms ? 1 : 0;
}
