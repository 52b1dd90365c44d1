import { sameVector, type Vec3, ZERO } from "./vec3";

export type PortType = "number" | "vector" | "angle" | "string" | "body";

/**
 * An angle is (pitch, yaw, roll) in degrees. A body is its id, or `NO_BODY`. A string is encoded as in port-text.ts.
 */
export type PortValue = number | string | Vec3;

export const NO_BODY = 0;

/** A named input or output of a chip, a part or a joint. */
export interface Port {
  readonly name: string;
  readonly type: PortType;
  readonly direction: "input" | "output";
  /** The E2 type of a string port that holds something other than text, such as `"array"`. */
  readonly encodes?: string;
  /** The port's value while nothing else sets it. */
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
