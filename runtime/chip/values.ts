/** Values as scenes and hosts give them, and as ports hold them. */
import type { Body } from "../../engine/body/body";
import { fromPortText, toPortText } from "../../engine/math/port-text";
import { NO_BODY, type PortType, type PortValue } from "../../engine/math/ports";
import type { SignalValue } from "../../engine/math/value-schemas";
import { fromTriple, toTriple, type Vec3 } from "../../engine/math/vec3";
import type { World } from "../../engine/world/world";
import { Limit } from "../protocol/index";
import { InputError } from "../text/errors";
import { quote, suggest } from "../text/suggestions";

/** The suffixes of a signal that has three parts. */
export const COMPONENTS: Partial<Record<PortType, readonly string[]>> = {
  vector: ["x", "y", "z"],
  angle: ["pitch", "yaw", "roll"],
};

const FORMS: Record<PortType, string> = {
  number: "a finite number",
  vector: "a vector, as a list of three finite numbers",
  angle: "an angle, as a list of three finite numbers",
  string: `text of at most ${Limit.Text} characters`,
  body: "a body's name",
};

export const noSuchBody = (world: World, name: string): string =>
  `There is no body ${quote(name)}. ${suggest(
    name,
    Array.from(world.bodies(), (body) => body.name),
  )}`;

export function bodyNamed(world: World, name: string): Body {
  const body = world.bodyNamed(name);
  if (!body) throw new InputError(noSuchBody(world, name));
  return body;
}

/** Takes anything at all, and throws `InputError` unless it fits the type. */
export function toPortValue(world: World, type: PortType, value: unknown): PortValue {
  if (type === "number" && (typeof value === "boolean" || Number.isFinite(value))) return Number(value);
  if (COMPONENTS[type] && Array.isArray(value) && value.length === 3 && Array.from(value).every(Number.isFinite)) {
    return fromTriple(value);
  }
  if (type === "string" && typeof value === "string" && value.length <= Limit.Text) return toPortText(value);
  if (type === "body" && typeof value === "string") return value === "" ? NO_BODY : bodyNamed(world, value).id;
  throw new InputError(`Expected ${FORMS[type]}.`);
}

export function toSignalValue(world: World, type: PortType, value: PortValue): SignalValue {
  if (type === "body") return world.body(value as number)?.name ?? "";
  if (typeof value === "string") return fromPortText(value);
  return typeof value === "object" ? toTriple(value) : value;
}

/** `whole` with one part replaced; or, without a part, the value as a whole. */
export function withValue(
  world: World,
  type: PortType,
  whole: PortValue,
  part: number | undefined,
  value: unknown,
): PortValue {
  if (part === undefined) return toPortValue(world, type, value);
  return fromTriple(toTriple(whole as Vec3).with(part, toPortValue(world, "number", value) as number));
}
