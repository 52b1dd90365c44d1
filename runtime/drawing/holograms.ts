/** The host's copy of an E2 chip's holograms, which is used only for drawing. E2's library holds the originals. */
import type { Pose } from "../../engine/math/pose";
import { MAX_COORDINATE } from "../../engine/math/units";
import { isFiniteVector, maxAbs, type Vec3 } from "../../engine/math/vec3";
import { defineCall } from "../chip/call";
import type { Extension } from "../chip/extension";
import { type CallParam, flag, number, refine, shortText, vector } from "../chip/params";
import { Limit } from "../protocol/index";
import { HostCallError } from "../sandbox/fault";

export interface HologramStyle {
  /** One of Wiremod's hologram models. Any other name is drawn as a cube. */
  readonly shape: string;
  readonly scale: Vec3;
  /** 0xrrggbb */
  readonly color: number;
  /** From 0 to 1. */
  readonly opacity: number;
  readonly shaded: boolean;
}

/** A clip plane. The part of the hologram behind it is not drawn. */
export interface HologramClip {
  /** A `HologramFrame`. */
  readonly frame: number;
  readonly point: Vec3;
  readonly normal: Vec3;
}

export interface Hologram extends Pose {
  /** The `HologramFrame` that the pose is in, or NaN if the pose cannot be drawn. */
  readonly frame: number;
  /** Undefined for an invisible hologram. */
  readonly style: HologramStyle | undefined;
  readonly clips: readonly (HologramClip | undefined)[];
}

/** By slot. */
type Draft = (Hologram | undefined)[];

const HOLOGRAM = { family: "marker", fuel: 60 } as const;

const NO_CLIPS: Hologram["clips"] = [];

const indexBelow = (count: number): CallParam<number> =>
  refine(number, (index) => {
    if (!(Number.isInteger(index) && index >= 0 && index < count)) throw new HostCallError("There is no such hologram");
    return index;
  });

const slot = indexBelow(Limit.Holograms);
const clipIndex = indexBelow(Limit.HologramClips);

const isDrawable = (v: Vec3): boolean => isFiniteVector(v) && maxAbs(v) <= MAX_COORDINATE;

function setClip(holograms: Draft, slot: number, index: number, clip: HologramClip | undefined): void {
  const old = holograms[slot];
  if (!old) return;
  const clips = [...old.clips];
  clips[index] = clip;
  holograms[slot] = { ...old, clips };
}

export const HOLOGRAM_CALLS = {
  /** Takes a slot, a `HologramFrame`, a position, and a quaternion with w first. Creates the hologram if it is new. */
  setHologramPose: defineCall({
    ...HOLOGRAM,
    params: [slot, number, vector, number, vector],
    handle(holograms: Draft, slot, frame, pos, w, { x, y, z }) {
      const isValid = isDrawable(pos) && Math.abs(w * w + x * x + y * y + z * z - 1) < 1e-3;
      const old = holograms[slot];
      const clips = old?.clips ?? NO_CLIPS;
      holograms[slot] = { frame: isValid ? frame : Number.NaN, pos, rot: { w, x, y, z }, style: old?.style, clips };
    },
  }),

  setHologramStyle: defineCall({
    ...HOLOGRAM,
    params: [slot, shortText(32, "There is no such shape"), vector, number, number, flag],
    handle(holograms: Draft, slot, shape, scale, color, opacity, shaded) {
      const old = holograms[slot];
      const style = { shape, scale, color: color & 0xffffff, opacity: Math.min(opacity, 1), shaded };
      if (old) holograms[slot] = { ...old, style: isDrawable(scale) && opacity > 0 ? style : undefined };
    },
  }),

  setHologramClip: defineCall({
    ...HOLOGRAM,
    params: [slot, clipIndex, number, vector, vector],
    handle(holograms: Draft, slot, index, frame, point, normal) {
      const isValid = isDrawable(point) && isDrawable(normal) && maxAbs(normal) > 1e-9;
      setClip(holograms, slot, index, isValid ? { frame, point, normal } : undefined);
    },
  }),

  removeHologramClip: defineCall({
    ...HOLOGRAM,
    params: [slot, clipIndex],
    handle: (holograms: Draft, slot, index) => setClip(holograms, slot, index, undefined),
  }),

  removeHologram: defineCall({
    ...HOLOGRAM,
    params: [slot],
    handle(holograms: Draft, slot) {
      holograms[slot] = undefined;
    },
  }),
};

export const HOLOGRAMS: Extension<Readonly<Draft>, Draft> = {
  name: "holograms",
  calls: HOLOGRAM_CALLS,
  initial: [],
  begin: (_, holograms) => [...holograms],
  stateAfter: (holograms) => holograms,
};
