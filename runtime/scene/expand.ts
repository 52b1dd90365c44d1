/**
 * The second stage of loading a scene: replaces ragdolls and instances with the entities that they stand for. Later
 * stages see only flat lists of entities, with full names and world coordinates.
 */
import { ORIGIN, type Pose } from "../../engine/math/pose";
import { createFileReader, type FileReader } from "../text/files";
import type { JsonDocument } from "../text/json-document";
import type { InstanceLocation, JsonLocation } from "../text/json-location";
import { type Entity, type FlatContents, type Instance, type Wire, withKeys } from "./entities";
import { withPathsFrom } from "./file-paths";
import { carriersFirst, type ExistingNames, NameResolver, NO_NAMES, type Unresolved } from "./name-resolver";
import { applyOverrides, type Override, OverrideTable } from "./overrides";
import { place, poseOfInstance } from "./placement";
import { contentsOf, type Prefab, type PrefabFile, PrefabLibrary, type Source } from "./prefabs";
import { expandRagdoll } from "./ragdoll";
import type { JsonObject } from "./schema/annotations";
import { bodySchema } from "./schema/body";
import { jointSchema } from "./schema/device";
import { FLAT_KINDS, type FlatKind, KINDS, type Kind } from "./schema/kinds";
import type { RagdollEntry } from "./schema/ragdoll";
import type { Contents, InstanceEntry, Scene } from "./schema/scene";

/** The most characters in an instance's full name. */
const MAX_INSTANCE_NAME = 255;

export interface ExpandedScene {
  readonly scene: Scene;
  readonly document: JsonDocument;
  readonly contents: FlatContents;
  readonly prefabFiles: readonly PrefabFile[];
}

/** A prefab's entries, with their own names and with paths that start from the scene's folder. */
type Template = Readonly<Record<Kind, readonly Entity[]>>;

function templateOf({ contents, written: all, location: root, source: { folder } }: Prefab): Template {
  const entitiesOf = (kind: Kind): Entity[] =>
    Object.entries(contents[kind]).map(([name, entry]) => {
      const written = (all[kind] as Record<string, JsonObject>)[name];
      const entity = { name, entry, written, location: root.child(kind, name), generated: false };
      const hasInlineScript = folder !== "" && kind === "chips" && written.source !== undefined;
      return withKeys(kind, hasInlineScript ? { ...entity, folder } : entity, withPathsFrom(folder, written));
    });
  return Object.fromEntries(KINDS.map((kind) => [kind, entitiesOf(kind)])) as Record<Kind, Entity[]>;
}

const generatedEntities = (
  entries: Readonly<Record<string, JsonObject>>,
  schema: { parse(written: unknown): unknown },
  location: JsonLocation,
): Entity[] =>
  Object.entries(entries).map(([name, written]) => ({
    name,
    entry: schema.parse(written),
    written,
    location,
    generated: true,
  }));

/** Collects the entities of a document and of all its instances. */
class Expansion {
  readonly #entities: Record<FlatKind, Unresolved[]> = { bodies: [], parts: [], joints: [], chips: [] };
  readonly #wires: [wire: Wire, scope: string][] = [];
  readonly #instances: Instance[] = [];
  readonly #templates = new Map<Prefab, Template>();

  constructor(private readonly library: PrefabLibrary) {}

  /** Adds a prefab's written entities, then its ragdolls, and then its instances. */
  add(prefab: Prefab, frame: Pose, instance?: InstanceLocation, given: readonly Override[] = []): void {
    const template = this.#templates.get(prefab) ?? templateOf(prefab);
    this.#templates.set(prefab, template);
    const scope = instance ? `${instance.name}/` : "";
    const table = new OverrideTable(given);
    const located = (entity: Entity): Entity =>
      instance ? { ...entity, location: entity.location.in(instance) } : entity;
    const addEntity = (kind: FlatKind, own: Entity): void => {
      const { entity, overrides } = applyOverrides(kind, own, table.take(own.name));
      this.#entities[kind].push({
        entity: place(kind, { ...entity, name: scope + own.name }, frame),
        scope,
        overrides,
      });
    };
    const overridden = (kind: Kind, own: Entity): Entity =>
      applyOverrides(kind, located(own), table.take(own.name)).entity;

    for (const kind of FLAT_KINDS) for (const own of template[kind]) addEntity(kind, located(own));
    for (const own of template.ragdolls) {
      const { name, entry, location } = overridden("ragdolls", own);
      const { bodies, joints } = expandRagdoll(name, entry as RagdollEntry);
      for (const body of generatedEntities(bodies, bodySchema, location)) addEntity("bodies", body);
      for (const joint of generatedEntities(joints, jointSchema, location)) addEntity("joints", joint);
    }
    const wires = prefab.location.in(instance).child("wires");
    for (const [input, source] of Object.entries(prefab.contents.wires))
      this.#wires.push([{ input, source, location: wires.child(input) }, scope]);
    for (const own of template.instances) {
      const { entry, location } = overridden("instances", own) as Entity<InstanceEntry>;
      const inner = { name: scope + own.name, pose: poseOfInstance(frame, entry), location };
      if (inner.name.length > MAX_INSTANCE_NAME)
        location.fail(`The instance's full name is longer than the limit of ${MAX_INSTANCE_NAME} characters.`, "key");
      this.#instances.push(inner);
      const { folder } = prefab.source;
      const set = Object.entries(entry.set).map(
        ([setting, value]): Override => ({ setting, value, location: location.child("set", setting), scope, folder }),
      );
      // An outer instance's overrides come last, so that they win.
      const overrides = [...set, ...table.takeInside(own.name)];
      this.add(this.library.prefabOf(prefab, entry.of, inner), inner.pose, inner, overrides);
    }
    table.checkAllTaken();
  }

  finish(location: JsonLocation, existing: ExistingNames): FlatContents {
    const resolver = new NameResolver(this.#entities, existing);
    const resolved = <K extends FlatKind>(kind: K): FlatContents[K] =>
      this.#entities[kind].map((each) => resolver.resolveEntity(kind, each)) as FlatContents[K];
    return {
      bodies: resolved("bodies"),
      joints: resolved("joints"),
      parts: carriersFirst(resolved("parts")),
      chips: resolved("chips"),
      wires: this.#wires.map(([wire, scope]) => resolver.resolveWire(wire, scope)),
      instances: this.#instances,
      location,
    };
  }
}

function expand(source: Source, read: FileReader, existing: ExistingNames): Omit<ExpandedScene, "scene" | "document"> {
  const root = contentsOf(source);
  const library = new PrefabLibrary(root, read);
  library.checkSize();
  library.checkUnused();
  const expansion = new Expansion(library);
  expansion.add(root, ORIGIN);
  return { contents: expansion.finish(root.location, existing), prefabFiles: library.files };
}

/** `read` supplies the prefabs' files. `checkContents` finds names that clash or are unknown. Throws `SceneError`. */
export const expandScene = (
  scene: Scene,
  document: JsonDocument,
  read: FileReader = createFileReader(),
): ExpandedScene => ({ scene, document, ...expand({ contents: scene, document, folder: "" }, read, NO_NAMES) });

/** Expands the argument of `Simulation.add`, whose instances may also place the prefabs of the simulation's scene. */
export function expandAddition(
  [contents, document]: [Contents, JsonDocument],
  into: Pick<ExpandedScene, "scene" | "document">,
  existing: ExistingNames,
  read: FileReader,
): FlatContents {
  const scene = { contents: into.scene, document: into.document, folder: "" };
  return expand({ contents, document, folder: "", scene }, read, existing).contents;
}
