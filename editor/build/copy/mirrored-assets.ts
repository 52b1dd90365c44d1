/** Makes the mirror images of the prefabs and the OBJ models that mirrored entities use. */
import { KINDS, type Kind, propertyTextsAt, withPropertyTexts, withValueAt } from "../../../runtime/scene/index";
import { joinPath } from "../../../runtime/text/index";
import { firstUnusedName, folderOf, stemOf } from "../../project/paths";
import type { Files } from "../../project/project";
import { type Axis, type MirroredAssets, mirrorEntry, prefabMirror } from "../geometry/mirror";
import { readScene, type SceneJson, withEntries } from "../refactor/scene-json";

const suffixOf = (axis: Axis): string => `_mirror${"XYZ"[axis]}`;

/** Negates one coordinate of the vertices and the normals, and reverses each face so that it still faces outwards. */
export function mirrorObj(text: string, axis: Axis): string {
  return text.replace(/\\\r?\n/g, " ").replace(/^([ \t]*(vn?|f)[ \t]+)([^#\r\n]*[^#\s])/gm, (_, start, kind, rest) => {
    const words: string[] = rest.split(/\s+/);
    if (kind === "f") return start + words.toReversed().join(" ");
    const negate = (word: string): string => (word.startsWith("-") ? word.slice(1) : `-${word.replace(/^\+/, "")}`);
    return start + words.map((word, i) => (i === axis ? negate(word) : word)).join(" ");
  });
}

/** The assets of one scene file. A mirror image that already exists is used again, and so is the original of one. */
export class DocumentAssets implements MirroredAssets {
  /** The file's text, with the prefabs that have been added. */
  text: string;

  /** `added` collects the new files. All paths start from the folder of the scene that is being edited. */
  constructor(
    private readonly path: string,
    private readonly axis: Axis,
    private readonly files: Files,
    readonly added: Record<string, string> = {},
  ) {
    this.text = files[path];
  }

  model(path: string, axis: Axis): string {
    // A scene loads without the files of its visuals.
    if (!Object.hasOwn(this.files, this.#resolve(path))) return path;
    return this.#mirrorFile(path, axis, (whole) => mirrorObj(this.files[whole], axis));
  }

  contentsOf(prefab: string): SceneJson {
    const declared = this.#prefabs[prefab];
    return typeof declared === "string" ? (readScene(this.files[this.#resolve(declared)]) ?? {}) : declared;
  }

  prefab(name: string): string {
    const suffix = suffixOf(this.axis);
    const original = name.replace(new RegExp(`${suffix}\\d*$`), "");
    const isSame = (p: unknown, q: unknown): boolean => JSON.stringify(p) === JSON.stringify(q);
    if (original !== name && original in this.#prefabs && isSame(this.#mirrorOf(original), this.#prefabs[name]))
      return original;
    const mirrored = this.#mirrorOf(name);
    const prefabs = this.#prefabs;
    const existing = [name, ...Object.keys(prefabs)].find((each) => isSame(prefabs[each], mirrored));
    if (existing) return existing;
    const copy = firstUnusedName(
      (n) => name.slice(0, 50) + suffix + n,
      (each) => Object.hasOwn(prefabs, each),
    );
    const text = propertyTextsAt(this.text, ["prefabs"]).get(name) as string;
    this.text = withValueAt(withPropertyTexts(this.text, "prefabs", [[copy, text]]), ["prefabs", copy], mirrored);
    return copy;
  }

  get #prefabs(): NonNullable<SceneJson["prefabs"]> {
    return readScene(this.text)?.prefabs ?? {};
  }

  #resolve(path: string): string {
    return joinPath(folderOf(this.path) + path) as string;
  }

  #mirrorOf(prefab: string): string | SceneJson {
    const declared = this.#prefabs[prefab];
    if (typeof declared !== "string") return this.#mirrorContents(declared);
    return this.#mirrorFile(declared, this.axis, (whole) => {
      const inner = new DocumentAssets(whole, this.axis, this.files, this.added);
      // The file's own tests describe the original.
      const { timeline, expect, cost, ...contents } = inner.#mirrorContents(readScene(inner.text) as SceneJson);
      return withValueAt(inner.text, [], { ...contents, prefabs: readScene(inner.text)?.prefabs });
    });
  }

  #mirrorContents(contents: SceneJson): SceneJson {
    const mirror = prefabMirror(this.axis, this);
    const mirrorAll = (kind: Kind): [string, never][] =>
      Object.entries(contents[kind] ?? {}).map(([name, entry]) => [name, mirrorEntry(kind, entry, mirror) as never]);
    return withEntries(contents, KINDS.flatMap(mirrorAll));
  }

  /** Returns the path, from this file's folder, of a file that holds the mirror image of the one at `path`. */
  #mirrorFile(path: string, axis: Axis, mirror: (wholePath: string) => string): string {
    const [folder, stem] = [folderOf(path), stemOf(path)];
    const extension = path.slice(folder.length + stem.length);
    const textAt = (each: string): string | undefined =>
      this.added[this.#resolve(each)] ?? this.files[this.#resolve(each)];
    const original = folder + stem.replace(new RegExp(`${suffixOf(axis)}\\d*$`), "") + extension;
    if (original !== path && textAt(original) && mirror(this.#resolve(original)) === textAt(path)) return original;
    const text = mirror(this.#resolve(path));
    if (text === textAt(path)) return path;
    const copy = firstUnusedName(
      (n) => folder + stem + suffixOf(axis) + n + extension,
      (each) => (textAt(each) ?? text) !== text,
    );
    if (textAt(copy) === undefined) this.added[this.#resolve(copy)] = text;
    return copy;
  }
}
