import { summariseNames } from "../../project/name-list";
import { moveSelection, type Selection } from "../geometry/move";
import { translation } from "../geometry/pose";
import type { SceneGeometry } from "../geometry/scene-geometry";
import type { ProjectEdit, RefactorTarget } from "../refactor/project-edits";
import { withAttachments } from "./attachments";
import { copyEntities, describeCopies } from "./copy-entities";

/** The least distance from one new or copied body to the next, in units. */
export const SPACING = 64;

/** A change, and the entities to select after it. */
export interface SelectingEdit extends ProjectEdit {
  readonly selects?: readonly string[];
}

/** The copies are moved along Y by the first multiple of `SPACING` at which no copy starts inside another body. */
function offsetOfCopies({ tree, layouts }: SceneGeometry, nodes: ReadonlySet<string>): number {
  const bodies = [...layouts.starting.bodies];
  const copied = bodies.flatMap(([name, { pos }]) => (nodes.has(tree.nodeOf(name) as string) ? [pos] : []));
  const ys = copied.map(([, y]) => y);
  const step = SPACING * (1 + Math.ceil((Math.max(...ys) - Math.min(...ys)) / SPACING - 1e-3));
  const isOccupied = (offset: number): boolean =>
    copied.some(([x, y, z]) =>
      bodies.some(([, { pos }]) => Math.hypot(pos[0] - x, pos[1] - y - offset, pos[2] - z) < 1),
    );
  let offset = step;
  while (isOccupied(offset)) offset += step;
  return offset;
}

/** Copies the selection with its attachments. A part or a joint that is selected without its body is copied in place. */
export function planDuplicate(target: RefactorTarget, geometry: SceneGeometry, selection: Selection): SelectingEdit {
  const { scene, tree } = geometry;
  const originals = withAttachments(geometry, selection);
  const nodes = tree.nodesAmong([...originals], false);
  const joints = [...originals].filter((name) => tree.nodesOf(name).some((node) => nodes.has(node as string)));
  const hasBodies = [...geometry.layouts.rest.bodies.keys()].some((body) => nodes.has(tree.nodeOf(body) as string));
  const offset = translation([0, hasBodies ? offsetOfCopies(geometry, nodes) : SPACING, 0]);
  const moved = { names: [...nodes, ...joints], withChildren: false };
  const edited = nodes.size ? moveSelection(geometry.atRest, moved, offset) : scene;
  const copies = copyEntities(target, geometry, { text: target.files[target.entry], edited, originals });
  return {
    files: { [target.entry]: copies.text },
    selects: selection.names.map((name) => copies.names.get(name) as string),
    ...describeCopies(`Duplicated ${summariseNames(selection.names)}`, selection.names, copies),
  };
}
