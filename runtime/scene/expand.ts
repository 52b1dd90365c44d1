/**
 * The second stage of loading a scene: replaces shorthand with the entities that it stands for. Later stages see only
 * flat lists of entities, so a new form of shorthand needs only a schema and a case in `expandContents`.
 */

import type { ChipEntry } from "../chip/entry/schema";
import type { JsonDocument } from "../text/json-document";
import { JsonLocation } from "../text/json-location";
import { expandRagdoll } from "./ragdoll";
import type { JsonObject } from "./schema/annotations";
import { type BodyEntry, bodySchema } from "./schema/body";
import { type JointEntry, jointSchema, type PartEntry } from "./schema/device";
import type { Contents, Scene } from "./schema/scene";

/** One body, joint, part or chip. */
export interface Entity<Entry = unknown> {
  readonly name: string;
  /** The settings as the schema parsed them, with defaults filled in. */
  readonly entry: Entry;
  /** The settings as a scene file writes them, which is the form that `Simulation.add` takes. */
  readonly written: JsonObject;
  /** The entity's own entry, or the shorthand entry that generated it. */
  readonly location: JsonLocation;
  readonly generated: boolean;
}

export interface Wire {
  readonly input: string;
  readonly source: string;
  readonly location: JsonLocation;
}

/** Contents with no shorthand left. Each list is in creation order, which decides body ids and so the hash. */
export interface FlatContents {
  readonly bodies: Entity<BodyEntry>[];
  readonly joints: Entity<JointEntry>[];
  readonly parts: Entity<PartEntry>[];
  readonly chips: Entity<ChipEntry>[];
  readonly wires: Wire[];
  /** The root of the document. */
  readonly location: JsonLocation;
}

export interface ExpandedScene {
  readonly scene: Scene;
  readonly document: JsonDocument;
  readonly contents: FlatContents;
}

function writtenEntities<Entry>(
  kind: keyof Contents,
  entries: Readonly<Record<string, Entry>>,
  document: JsonDocument,
): Entity<Entry>[] {
  const written = (document.value as Record<string, Record<string, JsonObject>>)[kind];
  return Object.entries(entries).map(([name, entry]) => {
    const location = new JsonLocation(document, [kind, name]);
    return { name, entry, written: written[name], location, generated: false };
  });
}

function generatedEntities<Entry>(
  entries: Readonly<Record<string, JsonObject>>,
  schema: { parse(written: unknown): Entry },
  location: JsonLocation,
): Entity<Entry>[] {
  return Object.entries(entries).map(([name, written]) => ({
    name,
    entry: schema.parse(written),
    written,
    location,
    generated: true,
  }));
}

/** Generated entities follow the written ones. This stage cannot fail: `checkContents` finds names that clash. */
export function expandContents(contents: Contents, document: JsonDocument): FlatContents {
  const root = new JsonLocation(document);
  const flat: FlatContents = {
    bodies: writtenEntities("bodies", contents.bodies, document),
    joints: writtenEntities("joints", contents.joints, document),
    parts: writtenEntities("parts", contents.parts, document),
    chips: writtenEntities("chips", contents.chips, document),
    wires: Object.entries(contents.wires).map(([input, source]) => ({
      input,
      source,
      location: root.child("wires", input),
    })),
    location: root,
  };
  for (const { name, entry, location } of writtenEntities("ragdolls", contents.ragdolls, document)) {
    const { bodies, joints } = expandRagdoll(name, entry);
    flat.bodies.push(...generatedEntities(bodies, bodySchema, location));
    flat.joints.push(...generatedEntities(joints, jointSchema, location));
  }
  return flat;
}

export const expandScene = (scene: Scene, document: JsonDocument): ExpandedScene => ({
  scene,
  document,
  contents: expandContents(scene, document),
});
