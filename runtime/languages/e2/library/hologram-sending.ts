/** At the end of each run the host is told what has changed in the holograms. It only draws them. */
import { Call, HologramFrame } from "../../../protocol/index";
import { callHost, idOfBody } from "./bridge";
import { fuelOwed } from "./budget";
import { type Entity, physicsOf } from "./entity";
import { Hologram, hologramOf, holograms, STALE } from "./hologram";
import { chores } from "./run";

/** Undefined for a phantom that the host does not know. Those stand still. */
function frameCodeOf(entity: Entity): number | undefined {
  if (entity === null) return HologramFrame.World;
  if (entity === true) return HologramFrame.Chip;
  if (typeof entity !== "bigint") return idOfBody(entity);
  const hologram = hologramOf(entity);
  return hologram && HologramFrame.FirstHologram - hologram.slot;
}

function sendClips({ slot, clips }: Hologram): void {
  for (let i = 0; clips && i < clips.length; i++) {
    const plane = clips[i]?.enabled ? clips[i].plane : undefined;
    if (!plane) callHost(Call.ClipHologram, slot, i);
    else {
      const { point: p, normal: n } = plane;
      callHost(Call.ClipHologram, slot, i, frameCodeOf(plane.frame), p.x, p.y, p.z, n.x, n.y, n.z);
    }
  }
}

function sendHologram(hologram: Hologram): void {
  const { slot, stale } = hologram;
  hologram.stale = 0;
  if (stale & STALE.pose) {
    const frame = frameCodeOf(hologram.parent);
    const p = frame === undefined ? hologram.pos() : hologram.at;
    const q = frame === undefined ? hologram.quat() : hologram.turn;
    callHost(Call.PlaceHologram, slot, frame ?? HologramFrame.World, p.x, p.y, p.z, q.w, q.x, q.y, q.z);
  }
  if (stale & STALE.look) {
    const { form, scale, color, hidden, shaded } = hologram;
    const opacity = hidden ? 0 : color[3] / 255;
    const rgb = (color[0] << 16) | (color[1] << 8) | color[2];
    callHost(Call.DressHologram, slot, form.shape, scale.x, scale.y, scale.z, rgb, opacity, Number(shaded));
  }
  if (stale & STALE.clips) sendClips(hologram);
}

function sendHolograms(): void {
  const { stale, carriers } = holograms;
  for (let i = 0; i < stale.length; i++) sendHologram(stale[i]);
  stale.length = 0;
  fuelOwed.total = 0;
  if (carriers.size === 0) return;
  for (const carrier of carriers) {
    if (physicsOf(carrier)) continue;
    carriers.delete(carrier);
    for (const each of holograms.byIndex.values()) if (each.parent === carrier) each.remove();
  }
}

export function removeHolograms(): void {
  for (const each of holograms.byIndex.values()) each.remove();
}

/** Whatever links the maker of holograms has them sent, and removed at the script's end. */
function hologramMaker(): (index: number) => Hologram {
  chores.afterRun.push(sendHolograms);
  chores.atEnd.push(removeHolograms);
  return (index) => new Hologram(index);
}

export const newHologram = hologramMaker();
