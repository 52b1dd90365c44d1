/** The flat form of a scene's contents, which the expand stage produces and the later stages read. */
import type { Pose } from "../../engine/math/pose";
import type { ChipEntry, InstanceDetails } from "../chip/entry/schema";
import type { JsonLocation } from "../text/json-location";
import { parseValue } from "../text/validate";
import type { JsonObject } from "./schema/annotations";
import type { BodyEntry } from "./schema/body";
import type { JointEntry, PartEntry } from "./schema/device";
import type { Kind } from "./schema/kinds";
import { keysOf } from "./schema/scene";

/** One body, joint, part or chip. */
export interface Entity<Entry = unknown> extends InstanceDetails {
  /** The full name, which is `INSTANCE/NAME` in an instance. */
  readonly name: string;
  /** The settings as the schema parsed them, with defaults filled in. */
  readonly entry: Entry;
  /** The settings in the form that `Simulation.add` takes, with the scene's coordinates, paths and full names. */
  readonly written: JsonObject;
  /** The entity's own entry, or the ragdoll's entry that generated it. */
  readonly location: JsonLocation;
  /** True for a ragdoll's bodies and joints. */
  readonly generated: boolean;
  /** True for a body that has a `pos` only because its instance has placed it. */
  readonly hasDefaultPosition?: boolean;
  /** The same for `angles`. */
  readonly hasDefaultAngles?: boolean;
}

export interface Wire {
  readonly input: string;
  readonly source: string;
  readonly location: JsonLocation;
}

export interface Instance {
  readonly name: string;
  /** The prefab's frame, in the world. */
  readonly pose: Pose;
  readonly location: JsonLocation;
}

/** Contents with no shorthand left. Each list is in creation order, which decides body ids and so the hash. */
export interface FlatContents {
  readonly bodies: Entity<BodyEntry>[];
  readonly joints: Entity<JointEntry>[];
  readonly parts: Entity<PartEntry>[];
  readonly chips: Entity<ChipEntry>[];
  readonly wires: Wire[];
  /** Every instance, nested ones included. Their entities are in the other lists. */
  readonly instances: Instance[];
  /** The root of the document. */
  readonly location: JsonLocation;
}

/** A copy of an entity with new written values for some keys. An undefined value removes its key. Throws `SceneError`. */
export function withKeys<Entry>(kind: Kind, entity: Entity<Entry>, changes: JsonObject): Entity<Entry> {
  const keys = Object.keys(changes);
  if (keys.length === 0) return entity;
  const schemas = keysOf(kind, entity.written.type);
  const entry = { ...entity.entry } as Record<string, unknown>;
  const written: Record<string, unknown> = { ...entity.written, ...changes };
  for (const key of keys) {
    entry[key] = entity.location.child(key).attempt(() => parseValue(schemas[key], changes[key]));
    if (changes[key] === undefined) delete written[key];
  }
  return { ...entity, entry: entry as Entry, written };
}
