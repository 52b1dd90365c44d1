/** Conversions between the values that scenes and embedders use, and the values that ports hold. */
import { fromPortText, toPortText } from "../../engine/math/port-text";
import { NO_BODY, type PortType, type PortValue } from "../../engine/math/ports";
import type { SignalValue } from "../../engine/math/value-schemas";
import { fromTriple, toTriple, type Vec3 } from "../../engine/math/vec3";
import { Limit } from "../protocol/index";
import { InputError } from "../text/errors";
import type { BodyNames } from "./namespace";

/** The suffixes of the three signals of a vector or an angle. */
export const COMPONENTS: Partial<Record<PortType, readonly string[]>> = {
  vector: ["x", "y", "z"],
  angle: ["pitch", "yaw", "roll"],
};

const EXPECTED: Record<PortType, string> = {
  number: "a finite number",
  vector: "a vector, as a list of three finite numbers",
  angle: "an angle, as a list of three finite numbers",
  string: `text of at most ${Limit.Text} characters`,
  body: "a body's name",
};

/** Throws `InputError` unless the value fits the type. */
export function toPortValue(bodies: BodyNames, type: PortType, value: unknown): PortValue {
  if (type === "number" && (typeof value === "boolean" || Number.isFinite(value))) return Number(value);
  if (COMPONENTS[type] && Array.isArray(value) && value.length === 3 && Array.from(value).every(Number.isFinite)) {
    return fromTriple(value);
  }
  if (type === "string" && typeof value === "string" && value.length <= Limit.Text) return toPortText(value);
  if (type === "body" && typeof value === "string") return value === "" ? NO_BODY : bodies.bodyId(value);
  throw new InputError(`Expected ${EXPECTED[type]}.`);
}

export function toSignalValue(bodies: BodyNames, type: PortType, value: PortValue): SignalValue {
  if (type === "body") return bodies.bodyName(value as number) ?? "";
  if (typeof value === "string") return fromPortText(value);
  return typeof value === "object" ? toTriple(value) : value;
}

/** Returns `whole` with one component replaced by `value`. Without a component, `value` replaces all of it. */
export function withValue(
  bodies: BodyNames,
  type: PortType,
  whole: PortValue,
  component: number | undefined,
  value: unknown,
): PortValue {
  if (component === undefined) return toPortValue(bodies, type, value);
  return fromTriple(toTriple(whole as Vec3).with(component, toPortValue(bodies, "number", value) as number));
}
