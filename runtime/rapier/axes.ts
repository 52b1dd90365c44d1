import type { Quat } from "../../engine/math/quat";
import { type Vec3, vec3 } from "../../engine/math/vec3";

/** Converts between Rapier's axes and the scripts', whose Z is up. A body's own axes convert as the world's do. */
export interface Axes {
  /** Also multiplies by `factor`. */
  toScript(v: Vec3, factor: number): Vec3;
  toRapier(v: Vec3, factor: number): Vec3;
}

/** Each conversion is a rotation, so it keeps cross products. Adding 0 turns −0 into 0. */
export const AXES_BY_UP: Readonly<Record<"y" | "z", Axes>> = {
  y: {
    toScript: ({ x, y, z }, factor) => vec3(x * factor, -z * factor + 0, y * factor),
    toRapier: ({ x, y, z }, factor) => vec3(x * factor, z * factor, -y * factor + 0),
  },
  z: {
    toScript: ({ x, y, z }, factor) => vec3(x * factor, y * factor, z * factor),
    toRapier: ({ x, y, z }, factor) => vec3(x * factor, y * factor, z * factor),
  },
};

/** The same rotation, with its axis in the scripts' axes. */
export function rotationToScript(axes: Axes, rot: Quat): Quat {
  const { x, y, z } = axes.toScript(rot, 1);
  return { w: rot.w, x, y, z };
}
