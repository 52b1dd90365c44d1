/** Sends hologram changes to the host at the end of each run. The host only draws the holograms. */
import { HologramFrame } from "../../../../protocol/index";
import { deferredFuel } from "../budget/budget";
import { host, idOfBody } from "../core/bridge";
import { lifecycleHooks } from "../core/run";
import type { Entity } from "../core/values";
import { entityBody } from "../entity/entity";
import { DIRTY, Hologram, hologramOf, holograms } from "./hologram";

/** Undefined for a virtual entity that the host does not know. A hologram on one is drawn where it was last sent. */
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
    if (!plane) host.removeHologramClip(slot, i);
    else {
      const { point: p, normal: n } = plane;
      host.setHologramClip(slot, i, frameCodeOf(plane.frame) ?? Number.NaN, p.x, p.y, p.z, n.x, n.y, n.z);
    }
  }
}

function sendHologram(hologram: Hologram): void {
  const { slot, dirty } = hologram;
  hologram.dirty = 0;
  if (dirty & DIRTY.pose) {
    const frame = frameCodeOf(hologram.parent);
    const p = frame === undefined ? hologram.pos() : hologram.localPos;
    const q = frame === undefined ? hologram.quat() : hologram.localRotation;
    host.setHologramPose(slot, frame ?? HologramFrame.World, p.x, p.y, p.z, q.w, q.x, q.y, q.z);
  }
  if (dirty & DIRTY.appearance) {
    const { modelInfo, scale, color, hidden, shaded } = hologram;
    const opacity = hidden ? 0 : color[3] / 255;
    const rgb = (color[0] << 16) | (color[1] << 8) | color[2];
    host.setHologramStyle(slot, modelInfo.shape, scale.x, scale.y, scale.z, rgb, opacity, shaded);
  }
  if (dirty & DIRTY.clips) sendClips(hologram);
}

function sendHolograms(): void {
  const { dirty, carriers } = holograms;
  for (let i = 0; i < dirty.length; i++) sendHologram(dirty[i]);
  dirty.length = 0;
  deferredFuel.total = 0;
  if (carriers.size === 0) return;
  for (const carrier of carriers) {
    if (entityBody(carrier)) continue;
    carriers.delete(carrier);
    for (const each of holograms.byIndex.values()) if (each.parent === carrier) each.remove();
  }
}

export function removeHolograms(): void {
  for (const each of holograms.byIndex.values()) each.remove();
}

/** Registers the hooks that send and remove holograms. Only a script that can create a hologram links this in. */
function createHologramFactory(): (index: number) => Hologram {
  lifecycleHooks.afterRun.push(sendHolograms);
  lifecycleHooks.atEnd.push(removeHolograms);
  return (index) => new Hologram(index);
}

export const newHologram = createHologramFactory();
