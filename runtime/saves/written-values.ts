/** Converts values to the forms that the schemas of the same names read. */
import type { PortValue } from "../../engine/math/ports";
import type { Pose } from "../../engine/math/pose";
import type { Quat } from "../../engine/math/quat";
import type { Triple } from "../../engine/math/value-schemas";
import { toTriple } from "../../engine/math/vec3";

type WrittenRotation = [w: number, x: number, y: number, z: number];

export const writeRotation = ({ w, x, y, z }: Quat): WrittenRotation => [w, x, y, z];

export const writePose = ({ pos, rot }: Pose): { pos: Triple; rot: WrittenRotation } => ({
  pos: toTriple(pos),
  rot: writeRotation(rot),
});

export const writePortValue = (value: PortValue): number | string | Triple =>
  typeof value === "object" ? toTriple(value) : value;
