import { withValueAt } from "../../../runtime/scene/index";
import { summariseNames } from "../../project/name-list";
import { type Axis, baseOf, mirrorEntities } from "../geometry/mirror";
import type { Selection } from "../geometry/move";
import type { SceneGeometry } from "../geometry/scene-geometry";
import type { RefactorTarget } from "../refactor/project-edits";
import { kindOf, readScene } from "../refactor/scene-json";
import { withAttachments } from "./attachments";
import { copyEntities, describeCopies } from "./copy-entities";
import type { SelectingEdit } from "./duplicate";
import { DocumentAssets } from "./mirrored-assets";

const OPPOSITES: Readonly<Record<string, string>> = { left: "right", right: "left", Left: "Right", Right: "Left" };

/** +Y is to the left, so a mirror image across Y is on the other side. */
const otherSide = (name: string): string =>
  name.replace(/(?<![a-z])(left|right)(?![a-z])|(Left|Right)(?![a-z])/, (side) => OPPOSITES[side]);

/** Mirrors the selection with its attachments, or with `asCopy` adds their mirror images. */
export function planMirror(
  target: RefactorTarget,
  geometry: SceneGeometry,
  selection: Selection,
  { axis, asCopy }: { axis: Axis; asCopy: boolean },
): SelectingEdit {
  const { scene, tree } = geometry;
  const originals = withAttachments(geometry, { ...selection, withChildren: selection.withChildren || !asCopy });
  // A joint that stayed as it is would be left behind by its mirrored body.
  for (const joint of asCopy ? [] : tree.joints.keys())
    if (kindOf(scene, joint) && tree.nodesOf(joint).some((node) => originals.has(node as string))) originals.add(joint);
  const assets = new DocumentAssets(target.entry, axis, target.files);
  const edited = mirrorEntities(geometry, originals, axis, assets);
  const { prefabs } = readScene(assets.text) ?? {};
  const newPrefabs = Object.keys(prefabs ?? {}).filter((name) => !scene.prefabs?.[name]);
  const added = [...newPrefabs.map((name) => `the prefab ${name}`), ...Object.keys(assets.added)].map(
    (each) => `${each} is new`,
  );
  const plane = `the ${"XYZ"[axis]} axis of ${baseOf(geometry, originals) ?? "the world"}`;
  const verb = `Mirrored ${summariseNames(selection.names)} along ${plane}`;
  if (!asCopy) {
    const text = withValueAt(assets.text, [], { ...edited, prefabs });
    return { files: { ...assets.added, [target.entry]: text }, summary: verb, details: added };
  }
  const copies = copyEntities(
    target,
    geometry,
    { text: assets.text, edited, originals },
    axis === 1 ? otherSide : undefined,
  );
  const { summary, details } = describeCopies(verb, selection.names, { ...copies, notes: [...copies.notes, ...added] });
  return {
    files: { ...assets.added, [target.entry]: copies.text },
    selects: selection.names.map((name) => copies.names.get(name) as string),
    summary: summary || verb,
    details,
  };
}
