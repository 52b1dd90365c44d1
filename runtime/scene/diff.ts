/** Compares two expanded scenes, to find the changes that turn a running simulation of the first into the second. */
import type { z } from "zod";
import type { SignalValue } from "../../engine/math/value-schemas";
import type { Entity, FlatContents, Wire } from "./entities";
import type { ExpandedScene } from "./expand";
import { referenceKeysOf } from "./name-resolver";
import { referencesIn, valueAt } from "./references";
import { type JsonObject, keysWhere } from "./schema/annotations";
import { annotatedSceneJsonSchema } from "./schema/json-schema";
import { FLAT_KINDS, type FlatKind } from "./schema/kinds";
import { contentsSchema, keysOf, type Scene, sceneSchema } from "./schema/scene";
import { worldSchema } from "./schema/world";

export interface SignalChange {
  readonly signal: string;
  readonly value: SignalValue;
}

/** The changes to make to the running simulation, in the order of these fields. */
export interface SceneDiff {
  /** The names for `Simulation.remove`: wired inputs first, and then entities, each before what it is attached to. */
  readonly remove: readonly string[];
  /** The argument for `Simulation.add`. An entity that is both removed and added is rebuilt. */
  readonly add?: JsonObject;
  readonly set: readonly SignalChange[];
  /** Whether the duration, the expectations or the cost have changed. A running simulation keeps the old ones. */
  readonly judgingChanged: boolean;
  /**
   * Whether the new scene may be invalid in a way that the check stage cannot detect. This is so if the scene uses a
   * signal differently, or if an entity whose signals it uses is removed or rebuilt.
   */
  readonly affectsSignalUses: boolean;
}

/** `restartFor` is a clause that gives the reason, such as `"timeline" changed`. */
export type DiffResult = SceneDiff | { readonly restartFor: string };

/** Entity names by what happens to them, and the signals to set for the entities that change in place. */
interface EntityChanges {
  readonly removed: Set<string>;
  readonly added: Set<string>;
  /** The bodies whose written pose differs. */
  readonly moved: Set<string>;
  readonly set: SignalChange[];
}

const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

const changedKeys = (a: JsonObject = {}, b: JsonObject = {}): string[] =>
  Object.keys({ ...a, ...b }).filter((key) => !isSame(a[key], b[key]));

const ownerOf = (signal: string): string => signal.split(".", 1)[0];

const byName = (entities: readonly Entity[]): Map<string, Entity> => new Map(entities.map((each) => [each.name, each]));

type Schemas = Readonly<Record<string, z.ZodType>>;

const liveKeyCache = new Map<Schemas, string[]>();

function liveKeysOf(schemas: Schemas): string[] {
  const keys = liveKeyCache.get(schemas) ?? keysWhere(schemas, ({ live }) => live);
  liveKeyCache.set(schemas, keys);
  return keys;
}

/** The signals that carry a change of settings. Undefined if a changed key is not live, or has been deleted. */
function signalChanges(
  owner: string,
  schemas: Schemas,
  before: JsonObject,
  after: JsonObject,
): SignalChange[] | undefined {
  const keys = changedKeys(before, after);
  if (!keys.every((key) => liveKeysOf(schemas).includes(key))) return undefined;
  const values = keys.flatMap((key): [string, unknown][] => {
    const given = after[key] ?? before[key];
    if (typeof given !== "object" || Array.isArray(given)) return [[key, after[key]]];
    const [oldPorts, ports = {}] = [before[key], after[key]] as (JsonObject | undefined)[];
    return changedKeys(oldPorts, ports).map((port) => [port, ports[port]]);
  });
  if (values.some(([, value]) => value === undefined)) return undefined;
  return values.map(([key, value]) => ({ signal: `${owner}.${key}`, value: value as SignalValue }));
}

/** The part of an entity that `written` leaves out, or undefined if there is none. */
const detailsOf = ({ rotation, bodyInputs, folder }: Entity): object | undefined =>
  (rotation ?? bodyInputs ?? folder) ? { rotation, bodyInputs, folder } : undefined;

const poseOf = (body: Entity | undefined): unknown[] => [
  body?.written.pos,
  body?.written.angles,
  body?.hasDefaultPosition ?? false,
  body?.hasDefaultAngles ?? false,
];

/** The names of the bodies or the joints that an entity is attached to. */
const attachmentsOf = (kind: FlatKind, entity: Entity, to: "body" | "joint"): string[] =>
  referenceKeysOf(kind, entity).flatMap(([key, refers]) =>
    refers === to ? ((entity.entry as JsonObject)[key] as string) : [],
  );

function diffEntities(before: FlatContents, after: FlatContents): EntityChanges {
  const changes: EntityChanges = { removed: new Set(), added: new Set(), moved: new Set(), set: [] };
  const { removed, added, moved } = changes;
  for (const kind of FLAT_KINDS) {
    const [oldEntities, entities] = [byName(before[kind]), byName(after[kind])];
    for (const name of new Set([...oldEntities.keys(), ...entities.keys()])) {
      const [old, entity] = [oldEntities.get(name), entities.get(name)];
      const isComparable = old && entity && isSame(detailsOf(old), detailsOf(entity));
      const signals = isComparable && signalChanges(name, keysOf(kind, old.written.type), old.written, entity.written);
      if (kind === "bodies" && !isSame(poseOf(old), poseOf(entity))) moved.add(name);
      if (signals) changes.set.push(...signals);
      if (!signals && old) removed.add(name);
      if (!signals && entity) added.add(name);
    }
  }
  // Removing a body removes the parts and chips on it, and removing a joint or a wheel removes its gears and encoders.
  // Those that stay in the scene must be added again.
  const removeAttached = (kind: FlatKind, to: "body" | "joint"): void => {
    for (const entity of before[kind])
      if (attachmentsOf(kind, entity, to).some((name) => removed.has(name))) removed.add(entity.name);
  };
  for (const kind of ["parts", "chips"] as const) removeAttached(kind, "body");
  for (const kind of ["parts", "joints"] as const) removeAttached(kind, "joint");
  for (const kind of FLAT_KINDS) for (const { name } of after[kind]) if (removed.has(name)) added.add(name);
  return changes;
}

/**
 * A joint's anchors are given for the poses that its bodies have at the start, and its frames may move those bodies, so
 * it cannot be built later. A gear has neither.
 */
function findJointToBuild({ joints }: FlatContents, { added, moved }: EntityChanges): Entity | undefined {
  return joints.find((joint) => {
    const bodies = attachmentsOf("joints", joint, "body");
    return bodies.length > 0 && [joint.name, ...bodies].some((name) => added.has(name) || moved.has(name));
  });
}

/** Each entity comes before those that it is attached to, whose removal would take it with them. */
function inRemovalOrder({ bodies, joints, parts, chips }: FlatContents): Set<Entity> {
  const onJoints = (kind: FlatKind, entities: readonly Entity[]): Entity[] =>
    entities.filter((entity) => attachmentsOf(kind, entity, "joint").length > 0);
  const gearsAndEncoders = [...onJoints("joints", joints), ...onJoints("parts", parts)];
  return new Set([...chips, ...gearsAndEncoders, ...joints, ...parts.toReversed(), ...bodies]);
}

function diffWires(before: readonly Wire[], after: readonly Wire[], removed: ReadonlySet<string>): [string[], Wire[]] {
  const [oldSources, sources] = [before, after].map((wires) => new Map(wires.map((wire) => [wire.input, wire.source])));
  const cut = before.filter(({ input, source }) => sources.get(input) !== source).map(({ input }) => input);
  // Removing an entity also removes its wires.
  const connected = after.filter(
    ({ input, source }) =>
      oldSources.get(input) !== source || removed.has(ownerOf(input)) || removed.has(ownerOf(source)),
  );
  return [cut, connected];
}

/** The places where a scene gives something that only the build stage can check, and the entities named there. */
function signalUses({ document, contents }: ExpandedScene): { uses: unknown[]; owners: Set<string> } {
  const [uses, owners] = [[] as unknown[], new Set<string>()];
  const use = (name: string, value: unknown): void => {
    uses.push([name, value]);
    owners.add(ownerOf(name));
    // The value of a body port is a body's name, and the value of a wire is a signal.
    if (typeof value === "string") owners.add(ownerOf(value));
  };
  for (const { input, source } of contents.wires) use(input, source);
  for (const { name, written, bodyInputs } of [...contents.joints, ...contents.parts, ...contents.chips]) {
    for (const ports of [written.inputs, written.params, bodyInputs])
      for (const [port, value] of Object.entries(ports ?? {})) use(`${name}.${port}`, value);
  }
  for (const { name, written } of contents.joints)
    for (const key of liveKeysOf(keysOf("joints", written.type)))
      if (typeof written[key] === "number") use(`${name}.${key}`, written[key]);
  const rest = Object.entries(document.value as JsonObject).filter(([key]) => !(key in contentsSchema.shape));
  for (const { refers, text, path } of referencesIn(annotatedSceneJsonSchema(), Object.fromEntries(rest)))
    if (refers === "signal" || refers === "body") use(text, valueAt(document.value, path));
  return { uses, owners };
}

function affectsSignalUses(before: ExpandedScene, after: ExpandedScene, removed: ReadonlySet<string>): boolean {
  const { uses, owners } = signalUses(after);
  // A chip may spawn bodies under any name, so any use may depend on any chip.
  const losesChip = uses.length > 0 && before.contents.chips.some(({ name }) => removed.has(name));
  return losesChip || [...owners].some((name) => removed.has(name)) || !isSame(signalUses(before).uses, uses);
}

const prefabMaterialsOf = ({ prefabFiles }: ExpandedScene): unknown[] =>
  prefabFiles.flatMap(({ scene }) => Object.entries(scene.materials));

/**
 * `currentMotion` returns the keys that describe a body's present pose and velocity. A rebuilt body takes those keys,
 * unless the edit has moved the body.
 */
export function diffScenes(
  before: ExpandedScene,
  after: ExpandedScene,
  currentMotion: (body: string) => JsonObject,
): DiffResult {
  const hasChanged = (key: keyof Scene): boolean => !isSame(before.scene[key], after.scene[key]);
  const worldSignals = signalChanges("world", worldSchema.shape, before.scene.world, after.scene.world);
  if (!worldSignals) return { restartFor: '"world" changed' };
  const fixedKey = keysWhere(sceneSchema.shape, ({ judging, inert }) => !judging && !inert).find(
    (key) => key !== "world" && !(key in contentsSchema.shape) && hasChanged(key),
  );
  if (fixedKey) return { restartFor: `"${fixedKey}" changed` };
  if (!isSame(prefabMaterialsOf(before), prefabMaterialsOf(after)))
    return { restartFor: `a prefab's "materials" changed` };

  const changes = diffEntities(before.contents, after.contents);
  const joint = findJointToBuild(after.contents, changes);
  if (joint) return { restartFor: `the joint "${joint.name}" had to be built` };

  const { removed, added, moved } = changes;
  const { parts, chips } = after.contents;
  const unwritable = [...parts, ...chips].find((entity) => added.has(entity.name) && detailsOf(entity));
  if (unwritable) return { restartFor: `"${unwritable.name}" had to be built with its instance` };

  const [cut, connected] = diffWires(before.contents.wires, after.contents.wires, removed);
  const namesToRemove = Array.from(inRemovalOrder(before.contents), ({ name }) => name).filter((name) =>
    removed.has(name),
  );
  const entriesToAdd = (kind: FlatKind): JsonObject =>
    Object.fromEntries(
      after.contents[kind]
        .filter(({ name }) => added.has(name))
        .map(({ name, written }) => {
          const staysPut = kind === "bodies" && removed.has(name) && !moved.has(name);
          return [name, staysPut ? { ...written, ...currentMotion(name) } : written];
        }),
    );
  const add = {
    ...Object.fromEntries(FLAT_KINDS.map((kind) => [kind, entriesToAdd(kind)])),
    wires: Object.fromEntries(connected.map(({ input, source }) => [input, source])),
  };
  const judgingChanged = keysWhere(sceneSchema.shape, ({ judging }) => judging).some(hasChanged);
  return {
    remove: [...cut, ...namesToRemove],
    ...(added.size + connected.length > 0 && { add }),
    set: [...worldSignals, ...changes.set.filter(({ signal }) => !added.has(ownerOf(signal)))],
    judgingChanged,
    affectsSignalUses: judgingChanged || affectsSignalUses(before, after, removed),
  };
}
