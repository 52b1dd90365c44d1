/** Adds copies of entities to a scene's text. The copies refer to each other as the originals do. */
import {
  type JsonObject,
  KINDS,
  propertyTextsAt,
  valueAt,
  withPropertyTexts,
  withValueAt,
} from "../../../runtime/scene/index";
import { countOf, summariseNames } from "../../project/name-list";
import { firstUnusedName } from "../../project/paths";
import type { SceneGeometry } from "../geometry/scene-geometry";
import type { RefactorTarget } from "../refactor/project-edits";
import { definingEntity, entryOf, isNameTaken, readScene, type SceneJson } from "../refactor/scene-json";
import { mentionedName, mentionsInScene, renamedText } from "../refactor/scene-mentions";
import { mentionsInScript } from "../refactor/script-mentions";

export interface Copies {
  readonly text: string;
  /** The name of each original's copy. */
  readonly names: ReadonlyMap<string, string>;
  /** A description of each thing that the user may not expect. */
  readonly notes: readonly string[];
}

/** `preferred` gives a copy's name. If that is taken, the copy gets the original's name with the next free number. */
function namesOfCopies(
  scene: SceneJson,
  originals: Iterable<string>,
  preferred: (name: string) => string,
): Map<string, string> {
  const [names, used] = [new Map<string, string>(), new Set<string>()];
  const isTaken = (name: string): boolean => used.has(name) || isNameTaken(scene, name);
  for (const name of originals) {
    const stem = name.replace(/\d+$/, "").slice(0, 60);
    const copy = isTaken(preferred(name)) ? firstUnusedName((n) => stem + (n || "2"), isTaken) : preferred(name);
    names.set(name, copy);
    used.add(copy);
  }
  return names;
}

/** The copies share their scripts with the originals, so a name in a script still means the original. */
function scriptNotes(
  { scripts, files }: RefactorTarget,
  scene: SceneJson,
  names: ReadonlyMap<string, string>,
): string[] {
  return scripts.flatMap(({ chip, path, isE2 }) => {
    const code = files[path] ?? scene.chips?.[chip]?.source;
    if (!names.has(chip) || typeof code !== "string") return [];
    const named = new Set(mentionsInScript(code, isE2, names).flatMap(({ name }) => name ?? []));
    const script = path in files ? path : "a script";
    return named.size ? `${names.get(chip)} runs ${script}, which still names ${summariseNames([...named])}` : [];
  });
}

/** A prefab may attach its joints and parts to a body outside. If that body is copied too, an override names the copy. */
function outwardOverrides({ layouts }: SceneGeometry, instance: string, rename: (name: string) => string): JsonObject {
  const overrides: Record<string, string> = {};
  for (const [name, { kind, a, b }] of layouts.rest.devices) {
    if (!name.startsWith(`${instance}/`)) continue;
    for (const [key, body] of Object.entries(kind === "part" ? { on: a } : { a, b }))
      if (body !== undefined && !body.startsWith(`${instance}/`) && rename(body) !== body)
        overrides[`${name.slice(instance.length + 1)}.${key}`] = rename(body);
  }
  return overrides;
}

/**
 * Copies `originals` within `text`, with their comments and the wires to their inputs. `edited` is the scene with the
 * originals as the copies should be, for example moved or mirrored.
 */
export function copyEntities(
  target: RefactorTarget,
  geometry: SceneGeometry,
  { text, edited, originals }: { text: string; edited: SceneJson; originals: ReadonlySet<string> },
  preferredName = (name: string): string => name,
): Copies {
  const { scene } = geometry;
  const inOrder = KINDS.flatMap((kind) => Object.keys(scene[kind] ?? {}).filter((name) => originals.has(name)));
  const names = namesOfCopies(scene, inOrder, preferredName);
  const rename = (dotted: string): string => {
    const owner = definingEntity(scene, dotted.split(".")[0]) ?? "";
    return names.has(owner) ? dotted.replace(owner, names.get(owner) as string) : dotted;
  };
  const entries = new Map(inOrder.map((name) => [name, structuredClone(entryOf(edited, name))]));
  for (const mention of mentionsInScene(target, edited)) {
    const [kind, name, ...keys] = mention.path as string[];
    const owner = definingEntity(scene, mentionedName(mention) ?? "") ?? "";
    if (!KINDS.includes(kind as never) || !names.has(name) || mention.part === "key" || !names.has(owner)) continue;
    const parent = valueAt(entries.get(name), keys.slice(0, -1)) as Record<string, unknown>;
    parent[keys.at(-1) as string] = renamedText(mention, owner, names.get(owner) as string);
  }
  for (const name of inOrder.filter((each) => scene.instances?.[each])) {
    const entry = entries.get(name) as JsonObject;
    const set = { ...(entry.set as JsonObject), ...outwardOverrides(geometry, name, rename) };
    if (Object.keys(set).length) entries.set(name, { ...entry, set });
  }

  let longer = text;
  for (const kind of KINDS) {
    const texts = [...propertyTextsAt(text, [kind])].filter(([name]) => names.has(name));
    longer = withPropertyTexts(
      longer,
      kind,
      texts.map(([name, own]) => [names.get(name) as string, own]),
    );
  }
  const result = readScene(longer) as SceneJson;
  for (const kind of KINDS)
    for (const name of inOrder.filter((each) => scene[kind]?.[each]))
      Object.assign(result[kind] as object, { [names.get(name) as string]: entries.get(name) });
  const wires = Object.entries(scene.wires ?? {}).filter(([input]) => rename(input) !== input);
  const copiedWires = wires.map(([input, source]) => [rename(input), JSON.stringify(rename(source))] as const);
  return {
    text: withPropertyTexts(withValueAt(longer, [], result), "wires", copiedWires),
    names,
    notes: [...(wires.length ? [countOf(wires.length, "wire")] : []), ...scriptNotes(target, scene, names)],
  };
}

/** The notice's summary and details for copies of the selected entities. */
export function describeCopies(
  verb: string,
  selected: readonly string[],
  { names, notes }: Copies,
): { summary: string; details: string[] } {
  const others = [...names].flatMap(([name, copy]) => (selected.includes(name) ? [] : `${name} as ${copy}`));
  const details = [...others, ...notes];
  return { summary: details.length ? `${verb}, and also copied` : "", details };
}
