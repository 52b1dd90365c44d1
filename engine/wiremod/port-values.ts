/** The ports whose values are arrays, traces or short lists. Each is a string port that holds E2's JSON for its type. */
import { type PortSpec, port } from "../device/definition";
import type { Device } from "../device/device";
import { NO_BODY, type PortValue } from "../math/ports";
import { toTriple, type Vec3 } from "../math/vec3";
import type { Beam } from "../parts/beam";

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

const NO_IDS: ReadonlySet<number> = new Set();

/** The ids of the bodies in an `entitiesPort`. Anyone can set a port, so every other item is skipped. */
export function entitiesIn(device: Device<unknown, unknown>, input: string): ReadonlySet<number> {
  const text = device.text(input);
  if (!text) return NO_IDS;
  try {
    const items: unknown = JSON.parse(text);
    return Array.isArray(items) ? new Set(items.map((item) => item?.entity).filter(Number.isInteger)) : NO_IDS;
  } catch {
    return NO_IDS;
  }
}

export function traceValue(beam: Beam): PortValue {
  const { hit, body, startSolid, distance, fraction } = beam;
  const vector = (value: Vec3): object => ({ vector: toTriple(value) });
  return JSON.stringify({
    hit,
    hitWorld: hit && !body,
    startSolid,
    distance,
    fraction,
    pos: vector(beam.pos),
    hitNormal: vector(beam.normal),
    from: vector(beam.from),
    to: vector(beam.to),
    body: { entity: body?.id ?? NO_BODY },
    material: beam.material?.name ?? "",
  });
}
