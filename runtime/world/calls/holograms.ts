/** What an E2 chip's holograms look like. The script has the real ones; this copy is only drawn. */
import type { Pose } from "../../../engine/math/pose";
import { MAX_COORDINATE } from "../../../engine/math/units";
import { isFiniteVector, maxAbs, type Vec3 } from "../../../engine/math/vec3";
import { PRICE } from "../../chip/quota";
import type { Run } from "../../chip/run";
import { Limit } from "../../protocol/index";
import { HostCallError } from "../../sandbox/fault";
import type { Arguments } from "../../sandbox/sandbox";
import { textAt, vectorAt } from "./crossing";

export interface HologramStyle {
  /** One of the game's hologram models. Any other name is drawn as a cube. */
  readonly shape: string;
  readonly scale: Vec3;
  /** 0xrrggbb */
  readonly color: number;
  /** From 0 to 1. */
  readonly opacity: number;
  readonly shaded: boolean;
}

/** What lies behind this plane is cut away. */
export interface HologramClip {
  readonly frame: number;
  readonly point: Vec3;
  readonly normal: Vec3;
}

/** Its pose is in a frame, which `FrameCode` describes. */
export interface Hologram extends Pose {
  readonly frame: number;
  readonly look: HologramStyle | undefined;
  readonly clips: readonly (HologramClip | undefined)[];
}

/** By slot. */
export type Holograms = readonly (Hologram | undefined)[];

const MAX_SHAPE_NAME = 32;
const NO_CLIPS: Hologram["clips"] = [];

function indexAt(args: Arguments, place: number, count: number): number {
  const index = args.number(place);
  if (!(Number.isInteger(index) && index >= 0 && index < count)) throw new HostCallError("There is no such hologram");
  return index;
}

function slotAt(run: Run, args: Arguments): number {
  run.require("marker");
  run.sandbox.charge(PRICE.hologram);
  return indexAt(args, 1, Limit.Holograms);
}

const isTame = (v: Vec3): boolean => isFiniteVector(v) && maxAbs(v) <= MAX_COORDINATE;

/** One that is given no place, or none that can be drawn, is not shown. */
export function placeHologram(run: Run, args: Arguments): void {
  const slot = slotAt(run, args);
  const { holograms } = run;
  if (args.count < 3) {
    holograms[slot] = undefined;
    return;
  }
  const [pos, w, { x, y, z }] = [vectorAt(args, 3), args.number(6), vectorAt(args, 7)];
  const isSound = isTame(pos) && Math.abs(w * w + x * x + y * y + z * z - 1) < 1e-3;
  const old = holograms[slot];
  const frame = isSound ? args.number(2) : Number.NaN;
  holograms[slot] = { frame, pos, rot: { w, x, y, z }, look: old?.look, clips: old?.clips ?? NO_CLIPS };
}

export function dressHologram(run: Run, args: Arguments): void {
  const slot = slotAt(run, args);
  const old = run.holograms[slot];
  const [scale, opacity] = [vectorAt(args, 3), Math.min(args.number(7), 1)];
  const shape = textAt(args, 2);
  if (shape.length > MAX_SHAPE_NAME) throw new HostCallError("There is no such shape");
  const look = { shape, scale, color: args.number(6) & 0xffffff, opacity, shaded: Boolean(args.number(8)) };
  if (old) run.holograms[slot] = { ...old, look: isTame(scale) && opacity > 0 ? look : undefined };
}

export function clipHologram(run: Run, args: Arguments): void {
  const slot = slotAt(run, args);
  const old = run.holograms[slot];
  const index = indexAt(args, 2, Limit.HologramClips);
  if (!old) return;
  const clip = { frame: args.number(3), point: vectorAt(args, 4), normal: vectorAt(args, 7) };
  const clips = [...old.clips];
  clips[index] = isTame(clip.point) && isTame(clip.normal) && maxAbs(clip.normal) > 1e-9 ? clip : undefined;
  run.holograms[slot] = { ...old, clips };
}
