/** A chip's holograms, placed in the world. */
import { ORIGIN, type Pose, poseToWorld, toWorld } from "../../engine/math/pose";
import { rotate } from "../../engine/math/quat";
import type { Triple } from "../../engine/math/value-schemas";
import { toTriple } from "../../engine/math/vec3";
import type { World } from "../../engine/world/world";
import type { Chip } from "../chip/chip";
import { HOLOGRAMS, type HologramStyle } from "../drawing/holograms";
import { HologramFrame } from "../protocol/index";
import { frameOfBody, type Placement, placementOf } from "../simulation/views";

export interface HologramView extends Placement {
  /** The hologram's slot number, which is constant for its lifetime. */
  readonly name: string;
  readonly style: HologramStyle;
  /** Clipping planes. The part of the hologram that is behind any of them is not drawn. */
  readonly clips: [point: Triple, normal: Triple][];
}

/** Leaves out a hologram whose parent no longer exists, or that is its own ancestor. */
export function viewHolograms(world: World, chip: Chip, mount: Pose): HologramView[] {
  const holograms = chip.stateOf(HOLOGRAMS);
  if (holograms.length === 0) return [];
  const poses = new Map<number, Pose | undefined>([
    [HologramFrame.World, ORIGIN],
    [HologramFrame.Chip, mount],
  ]);
  const poseOf = (frame: number): Pose | undefined => {
    if (poses.has(frame)) return poses.get(frame);
    if (frame > 0) return frameOfBody(world, frame);
    poses.set(frame, undefined);
    const hologram = holograms[HologramFrame.FirstHologram - frame];
    const parent = hologram && poseOf(hologram.frame);
    return poses.set(frame, hologram && parent && poseToWorld(parent, hologram)).get(frame);
  };
  return holograms.flatMap((hologram, slot) => {
    const pose = hologram?.style && poseOf(HologramFrame.FirstHologram - slot);
    if (!hologram?.style || !pose) return [];
    const clips = hologram.clips.flatMap((clip): HologramView["clips"] => {
      const frame = clip && poseOf(clip.frame);
      return clip && frame ? [[toTriple(toWorld(frame, clip.point)), toTriple(rotate(frame.rot, clip.normal))]] : [];
    });
    return { name: String(slot), ...placementOf(pose), style: hologram.style, clips };
  });
}
