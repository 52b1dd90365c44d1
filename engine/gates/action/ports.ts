/** The types of a gate's ports. Each converts between a port's value and the value that an action computes with. */
import type { Body } from "../../body/body";
import type { DeviceContext } from "../../device/context";
import { bytesFromPortText, bytesToPortText } from "../../math/port-text";
import { NO_BODY, type PortType, type PortValue } from "../../math/ports";
import { fromTriple, type Vec3, vec3, ZERO } from "../../math/vec3";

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

/** Anyone can set a port, so the result may have any shape. */
function parseJson(value: PortValue): unknown {
  try {
    return JSON.parse(bytesFromPortText(value as string) || "null");
  } catch {
    return null;
  }
}

/** E2's JSON tags each item that is not a number or a string with its type, as in `{ "vector": [1, 2, 3] }`. */
const untagged = (item: unknown, tag: string): unknown => (item as Record<string, unknown> | null)?.[tag];

export function itemAsTriple(item: unknown, tag: "vector" | "angle"): Vec3 | undefined {
  const list = untagged(item, tag);
  return Array.isArray(list) && list.length === 3 && list.every(Number.isFinite) ? fromTriple(list) : undefined;
}

export const isEntityItem = (item: unknown): boolean => untagged(item, "entity") !== undefined;

/** A chip writes an entity as its body's id, and a scene may write the body's name. */
export function itemAsBody(item: unknown, world: DeviceContext): Body | undefined {
  const key = untagged(item, "entity");
  return typeof key === "string" ? world.bodyNamed(key) : world.body(key as number);
}

export const entityItem = ({ id }: Body): object => ({ entity: id });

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

/** The items stay in their JSON form. */
export const array = portsOfType<readonly unknown[]>({
  type: "string",
  encodes: "array",
  decode(value) {
    const items = parseJson(value);
    return Array.isArray(items) ? items : [];
  },
  encode: (items) => toPort(JSON.stringify(items)),
});

/** The name of a part. */
export const wirelinkInput: GateInput<string> = {
  name: "Memory",
  type: "string",
  encodes: "wirelink",
  decode: (value) => ((value as string)[0] === '"' ? String(parseJson(value)) : (value as string)),
};

/** The fields of a ranger's result that gates read. */
export interface RangerData {
  readonly hit: boolean;
  readonly hitWorld: boolean;
  readonly distance: number;
  readonly pos: Vec3;
  readonly normal: Vec3;
  readonly body: Body | undefined;
}

export const rangerInput: GateInput<RangerData> = {
  name: "A",
  type: "string",
  encodes: "ranger",
  decode(value, world) {
    const { hit, hitWorld, distance, pos, hitNormal, body } = (parseJson(value) ?? {}) as Record<string, unknown>;
    return {
      hit: hit === true,
      hitWorld: hitWorld === true,
      distance: typeof distance === "number" ? distance : 0,
      pos: itemAsTriple(pos, "vector") ?? ZERO,
      normal: itemAsTriple(hitNormal, "vector") ?? ZERO,
      body: itemAsBody(body, world),
    };
  },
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
