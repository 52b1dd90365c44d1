/** The types of a gate's ports. Each converts between a port's value and the value that an action computes with. */

import type { Body } from "../../body/body";
import type { DeviceContext } from "../../device/context";
import { decodeArray, decodeTrace, parsePortJson, type RangerData } from "../../device/port-json";
import { bytesFromPortText, bytesToPortText } from "../../math/port-text";
import { NO_BODY, type PortType, type PortValue } from "../../math/ports";
import { type Vec3, vec3 } from "../../math/vec3";

/** The longest string, array or ranger that a gate outputs, in bytes. */
export const MAX_BYTES = 65_536;

export interface GatePort {
  readonly name: string;
  readonly type: PortType;
  /** See `Port.encodes`. */
  readonly encodes?: string;
}

export interface GateInput<T = unknown> extends GatePort {
  /** An optional input is left out of the action's values while it has no wire and has not been set. */
  readonly isOptional?: boolean;
  decode(value: PortValue, world: DeviceContext): T;
}

export interface GateOutput<T = unknown> extends GatePort {
  /** Returns undefined for a value that is longer than `MAX_BYTES`. */
  encode(value: T): PortValue | undefined;
}

/** Returns a function that makes one port of the type for each name. */
const portsOfType =
  <T>(type: Omit<GateInput<T> & GateOutput<T>, "name">) =>
  <Names extends string[]>(...names: Names) =>
    names.map((name) => ({ name, ...type })) as { [Index in keyof Names]: GateInput<T> & GateOutput<T> };

/** Adding 0 turns −0 into 0, which a save could not tell apart. */
const finite = (value: number): number => (Number.isFinite(value) ? value + 0 : 0);

const finiteVector = ({ x, y, z }: Vec3): Vec3 => vec3(finite(x), finite(y), finite(z));

/** Replaces NaN and the infinities with 0. */
export const finiteValue = <T>(value: T): T =>
  (typeof value === "number" ? finite(value) : typeof value === "object" ? finiteVector(value as Vec3) : value) as T;

const toPort = (bytes: string): string | undefined => (bytes.length > MAX_BYTES ? undefined : bytesToPortText(bytes));

export const number = portsOfType<number>({ type: "number", decode: (value) => value as number, encode: finite });

/** A number that is true above 0. As an output, it is 1 or 0. */
export const flag = portsOfType<boolean>({ type: "number", decode: (value) => (value as number) > 0, encode: Number });

export const vector = portsOfType<Vec3>({ type: "vector", decode: (value) => value as Vec3, encode: finiteVector });

export const angle = portsOfType<Vec3>({ type: "angle", decode: (value) => value as Vec3, encode: finiteVector });

/** One character for each byte, as in Lua. */
export const string = portsOfType<string>({
  type: "string",
  decode: (value) => bytesFromPortText(value as string),
  encode: toPort,
});

export const entity = portsOfType<Body | undefined>({
  type: "body",
  decode: (id, world) => world.body(id as number),
  encode: (body) => body?.id ?? NO_BODY,
});

export const array = portsOfType<readonly unknown[]>({
  type: "string",
  encodes: "array",
  decode: decodeArray,
  encode: (items) => toPort(JSON.stringify(items)),
});

/** The name of a part. */
export const wirelinkInput: GateInput<string> = {
  name: "Memory",
  type: "string",
  encodes: "wirelink",
  decode: (value) => ((value as string)[0] === '"' ? String(parsePortJson(value)) : (value as string)),
};

export const rangerInput: GateInput<RangerData> = {
  name: "A",
  type: "string",
  encodes: "ranger",
  decode: decodeTrace,
};

/** The action gives the result in its JSON form. */
export const rangerOutput: GateOutput<PortValue> = {
  name: "Out",
  type: "string",
  encodes: "ranger",
  encode: (value) => value,
};

export const A_TO_H = [..."ABCDEFGH"];

export const optional = <T>(ports: readonly GateInput<T>[]): GateInput<T>[] =>
  ports.map((port) => ({ ...port, isOptional: true }));
