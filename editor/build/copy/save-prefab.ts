/** Moves a selection into a new prefab, and puts an instance of that prefab in its place. */
import {
  KINDS,
  propertyTextsAt,
  withCommentsMoved,
  withoutValueAt,
  withPropertyTexts,
  withValueAt,
} from "../../../runtime/scene/index";
import { InputError } from "../../../runtime/text/index";
import { summariseNames } from "../../project/name-list";
import { firstUnusedName } from "../../project/paths";
import { moveSelection, type Selection } from "../geometry/move";
import { positionOf, rounded, translation } from "../geometry/pose";
import { rearrange } from "../geometry/rearrange";
import type { SceneGeometry } from "../geometry/scene-geometry";
import { expandedNames, type RefactorTarget, updateScripts } from "../refactor/project-edits";
import { withMentionsReplaced } from "../refactor/scene-edits";
import { bodyNamed, definingEntity, isNameTaken, kindOf, readScene, type SceneJson } from "../refactor/scene-json";
import { mentionedName, mentionsInScene, type SceneMention } from "../refactor/scene-mentions";
import { withAttachments } from "./attachments";
import type { SelectingEdit } from "./duplicate";

const SECTIONS = [...KINDS, "wires"] as const;

/** The attached entities, without the devices that name something outside. Those stay in the scene. */
function contentsFor(geometry: SceneGeometry, selection: Selection): Set<string> {
  const { scene } = geometry;
  const names = withAttachments(geometry, selection);
  const isOutside = (value: unknown): boolean =>
    bodyNamed(value) !== undefined && !names.has(definingEntity(scene, value as string) as string);
  const devices = Object.entries({ ...scene.joints, ...scene.parts, ...scene.chips });
  for (let size = Infinity; names.size < size; ) {
    size = names.size;
    for (const [name, { a, b, on, joint, driver, driven }] of devices)
      if ([a, b, on, joint, driver, driven].some(isOutside)) names.delete(name);
  }
  return names;
}

/** The prefab's text: the entities' own text, with their comments, changed to the values in `placed`. */
function prefabTextOf(
  start: string,
  text: string,
  placed: SceneJson,
  isInside: (key: string, section: string) => boolean,
): string {
  let result = start;
  for (const section of SECTIONS) {
    const texts = [...propertyTextsAt(text, [section])].filter(([key]) => isInside(key, section));
    if (texts.length === 0) continue;
    const values = Object.fromEntries(texts.map(([key]) => [key, placed[section]?.[key]]));
    result = withValueAt(withPropertyTexts(result, section, texts), [section], values);
  }
  return result;
}

/** A prefab's file must also hold the declarations that its contents use. */
function withDeclarations(text: string, scene: SceneJson, names: ReadonlySet<string>): string {
  const used = new Set([...names].flatMap((name) => (scene.instances?.[name]?.of as string) ?? []));
  for (const prefab of used)
    for (const { of } of Object.values((scene.prefabs?.[prefab] as SceneJson | undefined)?.instances ?? {}))
      used.add(of as string);
  const declarations = [...used].map((name) => [name, JSON.stringify(scene.prefabs?.[name], null, 2)] as const);
  const materials = Object.entries(scene.materials ?? {}).filter(([name]) => text.includes(`"${name}"`));
  const withPrefabs = withPropertyTexts(text, "prefabs", declarations);
  return materials.length ? withValueAt(withPrefabs, ["materials"], Object.fromEntries(materials)) : withPrefabs;
}

/**
 * The prefab's origin is the origin of the topmost selected body. With `file`, the prefab is written to that new file,
 * and otherwise into the scene.
 */
export function planPrefab(
  target: RefactorTarget,
  sceneGeometry: SceneGeometry,
  selection: Selection,
  { prefab, file }: { prefab: string; file?: string },
): SelectingEdit {
  const geometry = sceneGeometry.atRest;
  const { scene, tree } = geometry;
  if (Object.hasOwn(scene.prefabs ?? {}, prefab)) throw new InputError(`There is already a prefab "${prefab}".`);
  const names = contentsFor(geometry, selection);
  const nodes = tree.nodesAmong([...names], false);
  if (nodes.size === 0) throw new InputError("A prefab needs a body. Select one.");
  const pos = rounded(positionOf(geometry.restPose([...nodes][0])).toArray());
  const instance = firstUnusedName(
    (n) => prefab + n,
    (each) => !names.has(each) && isNameTaken(scene, each),
  );
  const isInside = (dotted: string): boolean => names.has(definingEntity(scene, dotted.split(".")[0]) as string);
  const holds = (key: string, section: string): boolean =>
    section === "wires" ? isInside(key) && isInside(scene.wires?.[key] as string) : names.has(key);

  const original = target.files[target.entry];
  const placed = moveSelection(
    geometry,
    { names: [...names], withChildren: false },
    translation(pos.map((each) => -each)),
  );
  let contents = prefabTextOf(file ? '{\n  "version": 1\n}' : "{\n}", original, placed, holds);

  // The joints that stay outside get local frames, so that they go with the instance.
  let text = withValueAt(original, [], rearrange(geometry, { edited: nodes }));
  for (const section of SECTIONS) {
    const moved = Object.keys(scene[section] ?? {}).filter((key) => holds(key, section));
    for (const key of moved) {
      [text, contents] = withCommentsMoved(text, contents, [section, key]);
      text = withoutValueAt(text, [section, key], { withComments: true });
    }
    const isEmptied = moved.length > 0 && /^\{\s*\}$/.test(propertyTextsAt(text, []).get(section) ?? "");
    if (isEmptied) text = withoutValueAt(text, [section]);
  }
  const remaining = readScene(text) as SceneJson;
  // A prefab whose instances all move into the new one finds their names there.
  const isStillPlaced = (name: unknown): boolean =>
    Object.values(remaining.instances ?? {}).some(({ of }) => of === name);
  const mentions = mentionsInScene(target, remaining).filter(
    (mention) =>
      isInside(mentionedName(mention) ?? "") && (mention.path[0] !== "prefabs" || isStillPlaced(mention.path[1])),
  );
  const fullName = ({ text: old, segment }: SceneMention): string =>
    `${instance}/${old.split(".").slice(segment).join(".").replace(/^\//, "")}`;
  text = withMentionsReplaced(text, mentions, fullName);
  text = withPropertyTexts(text, "prefabs", [[prefab, file ? JSON.stringify(file) : contents]]);
  text = withValueAt(text, ["instances", instance], { of: prefab, pos });

  const [inner, outer] = [true, false].map((wanted) => target.scripts.filter(({ chip }) => isInside(chip) === wanted));
  const renamed = new Map(expandedNames(target, scene, [...names]).map((name) => [name, `${instance}/${name}`]));
  const shared = new Map(inner.map(({ path }) => [path, `the prefab ${prefab}`]));
  const { files, updated, warnings } = updateScripts({ ...target, scripts: outer }, text, renamed, shared);
  const leftOut = selection.names.filter((name) => !names.has(name));
  const held = [...names].filter((name) => kindOf(scene, name));
  return {
    files: { ...files, ...(file && { [file]: `${withDeclarations(contents, scene, names)}\n` }) },
    selects: [instance],
    summary: `Saved the prefab ${prefab}${file ? ` in ${file}` : ""}, and placed it as ${instance}`,
    details: [
      `the prefab holds ${summariseNames(held)}`,
      ...leftOut.map((name) => `${name} stays in the scene, since it is attached to something outside`),
      ...updated.map((place) => `${place} now has the full name`),
    ],
    question: `Save ${prefab} as a prefab?`,
    warnings,
  };
}
