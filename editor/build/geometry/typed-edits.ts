/** The consequences for a scene's geometry of a value that is typed into a form. */
import { Matrix4, type Vector3 } from "three";
import { isJsonObject, type JsonObject, type TextPath } from "../../../runtime/scene/index";
import { bodyNamed, entryOf, mountedEntries, type SceneJson, withEntries } from "../refactor/scene-json";
import { withEndOn, withFrames } from "./joint-frames";
import type { End } from "./kinematic-tree";
import { moveSelection } from "./move";
import { inverse, isTriple, poseIn, positionOf, product, tripleOr, vectorOf, withPose, withVector } from "./pose";
import { closedFrames, rearrange } from "./rearrange";
import { FRAME_KEYS, type Frames, type SceneGeometry } from "./scene-geometry";

const SIZE_KEYS = ["box", "sphere", "cylinder", "capsule"];

/** Whether a change at this path can open a joint, or leave a joint or a part behind. */
export function affectsGeometry([kind, , key]: TextPath): boolean {
  const keys = kind === "joints" ? ["a", "b", ...FRAME_KEYS] : ["pos", "angles", ...SIZE_KEYS];
  return ["bodies", "ragdolls", "instances", "joints"].includes(kind as string) && keys.includes(key as string);
}

/** Half the size of a body with one primitive shape, along each of its axes. Undefined for an invalid size. */
function halfSizeOf({ box, sphere, cylinder, capsule }: JsonObject): number[] | undefined {
  const { radius = sphere, height = 2 * (sphere as number) } = (cylinder ?? capsule ?? {}) as JsonObject;
  const size = box ?? [2 * (radius as number), 2 * (radius as number), height];
  return isTriple(size) && size.every((each) => each > 0) ? size.map((each) => each / 2) : undefined;
}

/** A point inside the shape keeps its proportions. A point outside keeps its distance from the surface. */
const resizedPoint = (point: Vector3, from: number[], to: number[]): Vector3 =>
  vectorOf(
    point
      .toArray()
      .map((x, i) => (Math.abs(x) <= from[i] ? (x * to[i]) / from[i] : x + Math.sign(x) * (to[i] - from[i]))),
  );

/** Without `withChildren` no body follows the changed frame, and the joint's other frame follows instead. */
function withFrame(geometry: SceneGeometry, joint: string, end: End, frame: Matrix4, withChildren: boolean): Frames {
  const [frameA, frameB] = geometry.framesOf(joint).with(end, frame);
  const isEdge = geometry.tree.nodesOf(joint).some((node) => geometry.tree.nodes.get(node as string)?.joint === joint);
  return withChildren && isEdge ? [frameA, frameB] : closedFrames(geometry, joint, [frameA, frameB], end);
}

function resize(geometry: SceneGeometry, body: string, resized: JsonObject, withChildren: boolean): SceneJson {
  const { scene, tree } = geometry;
  const [from, to] = [entryOf(scene, body) as JsonObject, resized].map(halfSizeOf);
  if (!from || !to) return withEntries(scene, [[body, resized]]);
  const frames = new Map<string, Frames>();
  for (const joint of tree.joints.keys()) {
    const end = tree.bodiesOf(joint).indexOf(body) as End | -1;
    if (end === -1) continue;
    const frame = geometry.framesOf(joint)[end];
    const moved = new Matrix4().copy(frame).setPosition(resizedPoint(positionOf(frame), from, to));
    frames.set(joint, withFrame(geometry, joint, end, moved, withChildren));
  }
  const result = rearrange(geometry, { frames, edited: new Set([body]) });
  const mounts = mountedEntries(scene)
    .filter(([, { on }]) => on === body)
    .map(
      ([name, entry]) => [name, withVector(entry, "at", resizedPoint(vectorOf(tripleOr(entry.at)), from, to))] as const,
    );
  const { pos, angles } = entryOf(result, body) as JsonObject;
  return withEntries(result, [...mounts, [body, { ...resized, pos, angles }]]);
}

function place(
  geometry: SceneGeometry,
  node: string,
  key: string,
  typed: JsonObject,
  withChildren: boolean,
): SceneJson {
  const rest = geometry.restPose(node);
  const target = poseIn({ ...withPose(typed, "pos", rest), [key]: typed[key] }, "pos");
  const moved = moveSelection(geometry, { names: [node], withChildren }, product(target, inverse(rest)));
  return withEntries(moved, [[node, { ...entryOf(moved, node), [key]: typed[key] }]]);
}

/**
 * The scene after a change at `path`, for which `affectsGeometry` holds. `type` makes the change in an entity's entry.
 * A change to an invalid value is made alone, so that loading the scene reports it.
 */
export function withTypedValue(
  sceneGeometry: SceneGeometry,
  path: TextPath,
  type: (entry: JsonObject) => JsonObject,
  withChildren: boolean,
): SceneJson {
  const geometry = sceneGeometry.atRest;
  const { scene, tree, layouts } = geometry;
  const [kind, name, key] = path as string[];
  const typed = type(entryOf(scene, name) as JsonObject);
  const alone = withEntries(scene, [[name, typed]]);
  if (SIZE_KEYS.includes(key)) return resize(geometry, name, typed, withChildren);
  if (kind !== "joints")
    return isTriple(typed[key] ?? [0, 0, 0]) ? place(geometry, name, key, typed, withChildren) : alone;
  if (!tree.joints.has(name)) return alone;
  if (key === "a" || key === "b") {
    const body = bodyNamed(typed[key]);
    if (body !== undefined && !layouts.rest.bodies.has(body)) return alone;
    return withEntries(scene, [[name, withEndOn(geometry, name, Number(key === "b"), body)]]);
  }
  const converted = type(withFrames(geometry, name, geometry.framesOf(name), true));
  const frame = converted[key];
  if (!isJsonObject(frame) || ![frame.at, frame.angles].every((each) => each === undefined || isTriple(each)))
    return withEntries(scene, [[name, converted]]);
  const frames = withFrame(geometry, name, key === "frameA" ? 0 : 1, poseIn(frame, "at"), withChildren);
  const result = rearrange(geometry, { frames: new Map([[name, frames]]), forced: new Set([name]) });
  return withEntries(result, [[name, { ...entryOf(result, name), [key]: frame }]]);
}
