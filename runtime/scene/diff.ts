/** Compares two expanded scenes, to find the changes that turn a running simulation of the first into the second. */
import type { SignalValue } from "../../engine/math/value-schemas";
import type { Entity, FlatContents, Wire } from "./entities";
import type { ExpandedScene } from "./expand";
import { referencesIn, valueAt } from "./references";
import { type JsonObject, keysWhere } from "./schema/annotations";
import { annotatedSceneJsonSchema } from "./schema/json-schema";
import { FLAT_KINDS, type FlatKind } from "./schema/kinds";
import { bodyReferenceKeys, COMMON_KEYS, contentsSchema, type Scene, sceneSchema } from "./schema/scene";
import { worldSchema } from "./schema/world";

export interface SignalChange {
  readonly signal: string;
  readonly value: SignalValue;
}

/** The changes to make to the running simulation, in the order of these fields. */
export interface SceneDiff {
  /** The names for `Simulation.remove`: wired inputs first, and then entities, each before the body that it is on. */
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

const writtenByName = (entities: readonly Entity[]): Map<string, JsonObject> =>
  new Map(entities.map(({ name, written }) => [name, written]));

/** The signals that carry a change of settings. Undefined if a changed key is not live, or has been deleted. */
function signalChanges(
  owner: string,
  liveKeys: readonly string[],
  before: JsonObject,
  after: JsonObject,
): SignalChange[] | undefined {
  const keys = changedKeys(before, after);
  if (!keys.every((key) => liveKeys.includes(key))) return undefined;
  const values = keys.flatMap((key): [string, unknown][] => {
    const given = after[key] ?? before[key];
    if (typeof given !== "object" || Array.isArray(given)) return [[key, after[key]]];
    const [oldPorts, ports = {}] = [before[key], after[key]] as (JsonObject | undefined)[];
    return changedKeys(oldPorts, ports).map((port) => [port, ports[port]]);
  });
  if (values.some(([, value]) => value === undefined)) return undefined;
  return values.map(([key, value]) => ({ signal: `${owner}.${key}`, value: value as SignalValue }));
}

function diffEntities(before: FlatContents, after: FlatContents): EntityChanges {
  const changes: EntityChanges = { removed: new Set(), added: new Set(), moved: new Set(), set: [] };
  const { removed, added, moved } = changes;
  for (const kind of FLAT_KINDS) {
    const liveKeys = keysWhere(COMMON_KEYS[kind], ({ live }) => live);
    const [oldEntries, entries] = [writtenByName(before[kind]), writtenByName(after[kind])];
    for (const name of new Set([...oldEntries.keys(), ...entries.keys()])) {
      const [old, entry] = [oldEntries.get(name), entries.get(name)];
      const signals = old && entry && signalChanges(name, liveKeys, old, entry);
      if (kind === "bodies" && !isSame([old?.pos, old?.angles], [entry?.pos, entry?.angles])) moved.add(name);
      if (signals) changes.set.push(...signals);
      if (!signals && old) removed.add(name);
      if (!signals && entry) added.add(name);
    }
  }
  // Removing a body also removes the parts and chips on it, so those that stay in the scene must be added again.
  for (const kind of ["parts", "chips"] as const) {
    for (const { name, entry } of before[kind]) if (removed.has(entry.on)) removed.add(name);
    for (const { name } of after[kind]) if (removed.has(name)) added.add(name);
  }
  return changes;
}

/** A joint's anchors are given for the poses that its bodies have at the start, so it cannot be built later. */
function findJointToBuild({ joints }: FlatContents, { added, moved }: EntityChanges): Entity | undefined {
  const keys = bodyReferenceKeys("joints");
  return joints.find(({ name, written }) =>
    [name, ...keys.map((key) => written[key] as string)].some((each) => added.has(each) || moved.has(each)),
  );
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

/** The places where a scene names something that only the build stage can look up, and the entities named there. */
function signalUses({ document }: ExpandedScene): { uses: unknown[]; owners: Set<string> } {
  const [uses, owners] = [[] as unknown[], new Set<string>()];
  for (const { refers, text, path } of referencesIn(annotatedSceneJsonSchema(), document.value)) {
    const isPort = refers === "input" || refers === "param";
    if (!isPort && refers !== "signal" && !(refers === "body" && path[0] === "timeline")) continue;
    const value = valueAt(document.value, path);
    uses.push([path, value]);
    owners.add(isPort ? String(path[1]) : ownerOf(text));
    // The value of a body port is a body's name.
    if (typeof value === "string") owners.add(ownerOf(value));
  }
  return { uses, owners };
}

function affectsSignalUses(before: ExpandedScene, after: ExpandedScene, removed: ReadonlySet<string>): boolean {
  const { uses, owners } = signalUses(after);
  // A chip may spawn bodies under any name, so any use may depend on any chip.
  const losesChip = uses.length > 0 && before.contents.chips.some(({ name }) => removed.has(name));
  return losesChip || [...owners].some((name) => removed.has(name)) || !isSame(signalUses(before).uses, uses);
}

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
  const liveWorldKeys = keysWhere(worldSchema.shape, ({ live }) => live);
  const worldSignals = signalChanges("world", liveWorldKeys, before.scene.world, after.scene.world);
  if (!worldSignals) return { restartFor: '"world" changed' };
  const fixedKey = keysWhere(sceneSchema.shape, ({ judging, inert }) => !judging && !inert).find(
    (key) => key !== "world" && !(key in contentsSchema.shape) && hasChanged(key),
  );
  if (fixedKey) return { restartFor: `"${fixedKey}" changed` };

  const changes = diffEntities(before.contents, after.contents);
  const joint = findJointToBuild(after.contents, changes);
  if (joint) return { restartFor: `the joint "${joint.name}" had to be built` };

  const { removed, added, moved } = changes;
  const [cut, connected] = diffWires(before.contents.wires, after.contents.wires, removed);
  const namesToRemove = (kind: FlatKind): string[] =>
    before.contents[kind].map(({ name }) => name).filter((name) => removed.has(name));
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
    remove: [...cut, ...FLAT_KINDS.toReversed().flatMap(namesToRemove)],
    ...(added.size + connected.length > 0 && { add }),
    set: [...worldSignals, ...changes.set.filter(({ signal }) => !added.has(ownerOf(signal)))],
    judgingChanged,
    affectsSignalUses: judgingChanged || affectsSignalUses(before, after, removed),
  };
}
