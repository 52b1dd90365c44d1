import { movingEnds, type Selection } from "../geometry/move";
import type { SceneGeometry } from "../geometry/scene-geometry";
import { bodyNamed, definingEntity, mountedEntries } from "../refactor/scene-json";

/**
 * The selected entities, and all that belongs to them: the parts and chips on their bodies, the joints that go with
 * those bodies, and the gears and encoders of those joints.
 */
export function withAttachments({ scene, tree, layouts }: SceneGeometry, selection: Selection): Set<string> {
  const nodes = tree.nodesAmong(selection.names, selection.withChildren);
  const names = new Set([...selection.names, ...nodes]);
  const isIncluded = (value: unknown): boolean => names.has(definingEntity(scene, bodyNamed(value) ?? "") as string);
  for (const [name, { on }] of mountedEntries(scene)) if (isIncluded(on)) names.add(name);
  for (const joint of Object.keys(scene.joints ?? {}).filter((each) => tree.joints.has(each))) {
    const bodies = tree.bodiesOf(joint);
    // A rope belongs to what hangs from it, and not to the frozen body that it is tied to.
    const belongs = tree.joints.get(joint)?.isTwoEnded
      ? bodies.some((body) => isIncluded(body) && !layouts.rest.bodies.get(body as string)?.isFixed)
      : movingEnds(tree, nodes, joint, false)[0];
    if (belongs || bodies.every(isIncluded)) names.add(joint);
  }
  for (const [name, { joint, driver, driven }] of Object.entries({ ...scene.parts, ...scene.joints }))
    if (isIncluded(joint) || (isIncluded(driver) && isIncluded(driven))) names.add(name);
  return names;
}
