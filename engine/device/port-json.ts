/** The ports whose values are arrays, traces or short lists. Each is a string port that holds E2's JSON for its type. */
import type { Body } from "../body/body";
import { bytesFromPortText } from "../math/port-text";
import { NO_BODY, type PortValue } from "../math/ports";
import { fromTriple, toTriple, type Vec3, ZERO } from "../math/vec3";
import type { Trace } from "../queries/trace";
import type { DeviceContext } from "./context";
import { type PortSpec, port } from "./definition";
import type { Device } from "./device";

const encodedPort = (encodes: string, description: string, initial = ""): PortSpec => ({
  ...port("string", description, initial),
  encodes,
});

export const entitiesPort = (description: string): PortSpec =>
  encodedPort("array", `${description} The value is an E2 array of entities.`);

export const tracePort = (description: string): PortSpec =>
  encodedPort("ranger", `${description} The value is an E2 ranger.`);

/** A constant of E2's type vector2 or vector4. */
export const componentsPort = (components: readonly number[]): PortSpec =>
  encodedPort(`vector${components.length}`, "", JSON.stringify(components));

/** Anyone can set a port, so the result may have any shape. Its strings have one character for each byte. */
export function parsePortJson(value: PortValue): unknown {
  try {
    return JSON.parse(bytesFromPortText(value as string) || "null");
  } catch {
    return null;
  }
}

/** The items stay in their JSON form. */
export function decodeArray(value: PortValue): readonly unknown[] {
  const items = parsePortJson(value);
  return Array.isArray(items) ? items : [];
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

export const entityItem = (body: Body | undefined): object => ({ entity: body?.id ?? NO_BODY });

const vectorItem = (value: Vec3): object => ({ vector: toTriple(value) });

/** The bodies among an array's items. */
export const bodiesAmong = (items: readonly unknown[], world: DeviceContext): Set<Body> =>
  new Set(items.flatMap((item) => itemAsBody(item, world) ?? []));

const NO_BODIES: ReadonlySet<Body> = new Set();

/** The bodies in an `entitiesPort`. */
export function bodiesIn(device: Device<unknown, unknown>, input: string): ReadonlySet<Body> {
  const text = device.text(input);
  return text ? bodiesAmong(decodeArray(text), device.world) : NO_BODIES;
}

export function encodeTrace(trace: Trace & { readonly from: Vec3; readonly to: Vec3 }): PortValue {
  const { hit, body, startSolid, distance, fraction } = trace;
  return JSON.stringify({
    hit,
    hitWorld: hit && !body,
    startSolid,
    distance,
    fraction,
    pos: vectorItem(trace.pos),
    hitNormal: vectorItem(trace.normal),
    from: vectorItem(trace.from),
    to: vectorItem(trace.to),
    body: entityItem(body),
    material: trace.material?.name ?? "",
  });
}

/** The fields of an encoded trace that gates read. */
export interface RangerData extends Pick<Trace, "hit" | "distance" | "pos" | "normal" | "body"> {
  readonly hitWorld: boolean;
}

export function decodeTrace(value: PortValue, world: DeviceContext): RangerData {
  const { hit, hitWorld, distance, pos, hitNormal, body } = (parsePortJson(value) ?? {}) as Record<string, unknown>;
  return {
    hit: hit === true,
    hitWorld: hitWorld === true,
    distance: typeof distance === "number" ? distance : 0,
    pos: itemAsTriple(pos, "vector") ?? ZERO,
    normal: itemAsTriple(hitNormal, "vector") ?? ZERO,
    body: itemAsBody(body, world),
  };
}
