/** Finds the prefabs that a scene uses, reads their files, and counts their entities before anything is expanded. */
import { InputError, SceneError } from "../text/errors";
import { type FileReader, folderOf, joinPath, pathFrom, readFile } from "../text/files";
import type { JsonDocument } from "../text/json-document";
import { type InstanceLocation, inInstance, JsonLocation } from "../text/json-location";
import { quote, suggest } from "../text/suggestions";
import { MAX_COUNTS, parseScene, tooMany } from "./parse";
import type { JsonObject } from "./schema/annotations";
import type { Contents, PrefabContents, Scene } from "./schema/scene";
import { BONES } from "./schema/skeleton";

const MAX_NESTING = 32;

/** The limits on what a scene may expand to. `overrides` counts the entries in the instances' `set`. */
const LIMITS = {
  bodies: MAX_COUNTS.bodies,
  joints: MAX_COUNTS.joints,
  parts: MAX_COUNTS.parts,
  chips: MAX_COUNTS.chips,
  wires: MAX_COUNTS.wires,
  ragdolls: MAX_COUNTS.ragdolls,
  instances: MAX_COUNTS.instances,
  overrides: 100_000,
};

type Counts = Record<keyof typeof LIMITS, number>;

const COUNTED = Object.keys(LIMITS) as (keyof Counts)[];

interface Size {
  readonly counts: Counts;
  /** The number of levels of instances. */
  readonly depth: number;
}

/** A document that declares prefabs: a scene, a prefab's file, or the argument of `Simulation.add`. */
export interface Source {
  readonly contents: Contents;
  readonly document: JsonDocument;
  /** The folder that its paths start from, relative to the scene's folder. Empty, or ends with `/`. */
  readonly folder: string;
  /** For the argument of `Simulation.add`: the scene, whose prefabs it may also use. */
  readonly scene?: Source;
}

/** The contents of a prefab, or of a whole document. */
export interface Prefab {
  readonly contents: PrefabContents;
  readonly written: JsonObject;
  readonly location: JsonLocation;
  readonly source: Source;
}

/** A scene file that serves as a prefab. */
export interface PrefabFile {
  /** Relative to the scene's folder. */
  readonly path: string;
  readonly text: string;
  readonly scene: Scene;
  readonly document: JsonDocument;
}

export const contentsOf = (source: Source): Prefab => ({
  contents: source.contents,
  written: source.document.value as JsonObject,
  location: new JsonLocation(source.document),
  source,
});

/** The counts without the instances' contents. */
function ownCounts(contents: PrefabContents): Counts {
  const count = (kind: keyof PrefabContents): number => Object.keys(contents[kind]).length;
  const ragdolls = count("ragdolls");
  return {
    bodies: count("bodies") + ragdolls * BONES.length,
    joints: count("joints") + ragdolls * (BONES.length - 1),
    parts: count("parts"),
    chips: count("chips"),
    wires: count("wires"),
    ragdolls,
    instances: 0,
    overrides: 0,
  };
}

/** The prefabs of one expansion. Each file is read once. Every method throws `SceneError`. */
export class PrefabLibrary {
  /** The files that have been read, in order. */
  readonly files: PrefabFile[] = [];
  readonly #byPath = new Map<string, Prefab>();
  readonly #inline = new Map<PrefabContents, Prefab>();
  readonly #sizes = new Map<Prefab, Size>();
  /** The prefabs that are being measured, outermost first, each with the name by which it was reached. */
  readonly #open = new Map<Prefab, string>();

  constructor(
    private readonly root: Prefab,
    private readonly read: FileReader,
  ) {}

  /** The prefab that an instance in `holder` places. */
  prefabOf(holder: Prefab, of: string, instance: InstanceLocation): Prefab {
    const sources = [holder.source, holder.source.scene ?? []].flat();
    const source = sources.find(({ contents }) => Object.hasOwn(contents.prefabs, of));
    if (source) return this.#declared(source, of, instance);
    const names = sources.flatMap(({ contents }) => Object.keys(contents.prefabs));
    const hint = /\.jsonc?$/i.test(of)
      ? 'Give the file a name under "prefabs", and use that name.'
      : suggest(of, names);
    return instance.location.child("of").fail(`There is no prefab ${quote(of)}. ${hint}`);
  }

  /** Refuses a cycle, and instances that would take the root past a limit. The time is linear in the documents' size. */
  checkSize(): void {
    this.#measure(this.root, undefined);
  }

  /** Reads and checks the prefabs that no instance places, since `Simulation.add` may place them later. */
  checkUnused(): void {
    const sources = new Set([this.root.source]);
    let count = 0;
    for (const source of sources) {
      for (const name of Object.keys(source.contents.prefabs)) {
        if (++count > MAX_COUNTS.prefabs) source.document.fail(["prefabs", name], tooMany("prefabs", count), "key");
        const prefab = this.#declared(source, name, undefined);
        this.#measure(prefab, undefined, name);
        sources.add(prefab.source);
      }
    }
  }

  #declared(source: Source, name: string, instance: InstanceLocation | undefined): Prefab {
    const declared = source.contents.prefabs[name];
    const location = new JsonLocation(source.document, ["prefabs", name]);
    if (typeof declared === "string")
      return location.in(instance).attempt(() => this.#inFile(pathFrom(source.folder, declared), instance));
    const written = (source.document.value as Record<string, Record<string, JsonObject>>).prefabs[name];
    const prefab = this.#inline.get(declared) ?? { contents: declared, written, location, source };
    this.#inline.set(declared, prefab);
    return prefab;
  }

  #inFile(given: string, instance: InstanceLocation | undefined): Prefab {
    const path = joinPath(given);
    if (!path) throw new InputError("A prefab's file must be in the scene's folder or below it.");
    const known = this.#byPath.get(path);
    if (known) return known;
    if (this.files.length >= MAX_COUNTS.prefabs) throw new InputError(tooMany("prefabs", this.files.length + 1));
    const text = readFile(path, this.read);
    const { source } = this.root;
    try {
      const [scene, document] = parseScene(text, folderOf((source.scene ?? source).document.file) + path);
      const prefab = contentsOf({ contents: scene, document, folder: folderOf(path) });
      this.files.push({ path, text, scene, document });
      this.#byPath.set(path, prefab);
      return prefab;
    } catch (error) {
      if (!(error instanceof SceneError && instance)) throw error;
      throw new SceneError(error.problems.map((problem) => inInstance(problem, instance)));
    }
  }

  /** `outer` is the first instance that has led to this prefab, and `label` is the name by which it did. */
  #measure(prefab: Prefab, outer: InstanceLocation | undefined, label = ""): Size {
    const known = this.#sizes.get(prefab);
    if (known) return known;
    this.#open.set(prefab, label);
    const counts = ownCounts(prefab.contents);
    let depth = 0;
    for (const [name, { of, set }] of Object.entries(prefab.contents.instances)) {
      const location = prefab.location.in(outer).child("instances", name);
      const instance = { name: outer ? `${outer.name}/${name}` : name, location };
      const inner = this.prefabOf(prefab, of, instance);
      if (this.#open.has(inner)) {
        const cycle = [...this.#open.values()].slice([...this.#open.keys()].indexOf(inner));
        location.child("of").fail(`A prefab cannot contain itself. These form a cycle: ${[...cycle, of].join(" → ")}.`);
      }
      const size = this.#open.size > MAX_NESTING ? undefined : this.#measure(inner, instance, of);
      if (!size || size.depth >= MAX_NESTING)
        return location.fail(`Too many levels of nested instances: the limit is ${MAX_NESTING}.`, "key");
      depth = Math.max(depth, size.depth + 1);
      counts.instances++;
      counts.overrides += Object.keys(set).length;
      for (const kind of COUNTED) counts[kind] += size.counts[kind];
      const excess = prefab === this.root && COUNTED.find((kind) => counts[kind] > LIMITS[kind]);
      if (excess)
        location.fail(
          `This instance brings the scene to ${counts[excess]} ${excess}, which is too many: the limit is ${LIMITS[excess]}.`,
          "key",
        );
    }
    this.#open.delete(prefab);
    this.#sizes.set(prefab, { counts, depth });
    return { counts, depth };
  }
}
