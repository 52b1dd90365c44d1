/** Making, finding and deleting holograms. An index belongs to its chip, even one below 0. */
import { Limit } from "../../../protocol/index";
import { type Entity, tickStamp } from "./entity";
import { complain, warnOnce } from "./errors";
import { type Hologram, hologramAt, hologramOf, holograms, STALE } from "./hologram";
import { rootFrame, turnOfAngles } from "./hologram-frames";
import { hologramSetColor, hologramSetModel, hologramSetScale } from "./hologram-looks";
import { type HologramModel, hologramModel } from "./hologram-models";
import { newHologram, removeHolograms } from "./hologram-sending";
import { Vector } from "./values";

/** The game's burst. Scripts that ask before they create count on it to spread their work. */
const HOLOGRAM_BURST = 80;

const hologramBurst = { tick: 0, made: 0 };

function madeInThisTick(more: number): number {
  const tick = tickStamp();
  hologramBurst.made = more + (hologramBurst.tick === tick ? hologramBurst.made : 0);
  hologramBurst.tick = tick;
  return hologramBurst.made;
}

function freshenHologram(hologram: Hologram, scale: Vec): void {
  hologramSetScale(hologram.index, scale);
  hologram.hidden = false;
  hologram.clips = hologram.clips?.map(() => ({}));
  if (hologram.clips) hologram.touch(STALE.clips);
}

/**
 * Makes a hologram, or starts an old one afresh. After its index come its position, scale, angles, colour and model.
 * Without them it is a white cube at the chip. A chip may have 1,024.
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
  pos = rootFrame(true).at,
  scale = new Vector(1, 1, 1),
  angles?: Ang,
  color?: Vec | number[],
  model = "cube",
): Entity {
  if (Number.isNaN(index)) return complain("A hologram's index must be a number", null);
  const old = holograms.byIndex.get(Math.floor(index));
  if (!old && holograms.byIndex.size >= Limit.Holograms) {
    warnOnce(`A chip may have ${Limit.Holograms} holograms.`);
    return complain(`A chip may have ${Limit.Holograms} holograms`, null);
  }
  const hologram = old ?? newHologram(Math.floor(index));
  madeInThisTick(1);
  hologram.form = hologramModel(model) ?? (hologramModel("cube") as HologramModel);
  hologram.touch(STALE.pose);
  hologram.place(pos, angles ? turnOfAngles(angles) : rootFrame(true).turn);
  freshenHologram(hologram, scale);
  if (color) hologramSetColor(index, color, 255);
  return hologram.key;
}

/**
 * Gives a hologram a model, a scale and a colour, and takes away its clips. The material is not used.
 * @e2 holoReset(number, string, vector, vector, string)
 */
export function hologramReset(index: number, model: string, scale: Vec, color: Vec): void {
  const hologram = hologramModel(model) && hologramAt(index);
  if (!hologram) return;
  hologramSetModel(index, model);
  hologramSetColor(index, color, 255);
  freshenHologram(hologram, scale);
}

/**
 * Deletes a hologram, with those that are parented to it.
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
 * A hologram as an entity, which has a pose and no physics. Other chips cannot see it.
 * @e2 holoEntity(number): entity
 */
export function hologramEntity(index: number): Entity {
  return holograms.byIndex.get(Math.floor(index))?.key ?? null;
}

/**
 * A hologram's index, or 0 for any other entity.
 * @e2 holoIndex(entity): number
 */
export function hologramIndex(entity: Entity): number {
  return hologramOf(entity)?.index ?? 0;
}

/**
 * How many holograms this chip has.
 * @e2 holoAmount(): number
 */
export function hologramCount(): number {
  return holograms.byIndex.size;
}

/**
 * How many holograms a chip may have: 1,024.
 * @e2 holoMaxAmount(): number
 */
export function hologramRoom(): number {
  return Limit.Holograms;
}

/**
 * Counts down from 80 in each tick as holograms are made. `holoCreate` still works at 0.
 * @e2 holoRemainingSpawns(): number
 */
export function hologramBurstLeft(): number {
  return Math.max(0, HOLOGRAM_BURST - madeInThisTick(0));
}

/**
 * 1 if there is room for another hologram, and fewer than 80 have been made in this tick.
 * @e2 holoCanCreate(): number
 */
export function hologramMayCreate(): number {
  return hologramBurstLeft() > 0 && hologramCount() < Limit.Holograms ? 1 : 0;
}
