import { sameVector, type Vec3, ZERO } from "./vec3";

export type PortType = "number" | "vector" | "angle" | "string" | "body";

/** An angle is (pitch, yaw, roll) in degrees. A body is its id, or `NO_BODY`. port-text.ts has the form of a string. */
export type PortValue = number | string | Vec3;

export const NO_BODY = 0;

/** A named value that goes into or comes out of a chip, a part or a joint. */
export interface Port {
  readonly name: string;
  readonly type: PortType;
  readonly direction: "input" | "output";
  /** What it holds while nothing else gives it a value. */
  readonly initial: PortValue;
  value: PortValue;
}

export const EMPTY_VALUE: Record<PortType, PortValue> = {
  number: 0,
  vector: ZERO,
  angle: ZERO,
  string: "",
  body: NO_BODY,
};

export const sameValue = (a: PortValue, b: PortValue): boolean =>
  typeof a === "object" && typeof b === "object" ? sameVector(a, b) : a === b;
