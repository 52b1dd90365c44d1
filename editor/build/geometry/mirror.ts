/**
 * Reflects entities in a plane. A body's pose cannot hold a reflection, so the body's contents are reflected too, along
 * the body's own axis of the same name. A hinge's axis is reflected as a rotation and not as an arrow: it is also
 * reversed. So a mirrored joint keeps its limits, its starting position and its gears, and the same inputs give the
 * mirrored motion.
 */
import { MathUtils, Matrix4, Quaternion } from "three";
import { isJsonObject, type JsonObject, type Kind, valueAt } from "../../../runtime/scene/index";
import { InputError } from "../../../runtime/text/index";
import {
  bodyNamed,
  definingEntity,
  entryOf,
  kindOf,
  mountedEntries,
  type SceneJson,
  withEntries,
} from "../refactor/scene-json";
import { otherEnd } from "./kinematic-tree";
import {
  inFrame,
  inverse,
  isTriple,
  poseIn,
  product,
  tripleOr,
  UP,
  vectorOf,
  withDirectionTransformed,
  withMountTransformed,
  withPose,
  withVector,
} from "./pose";
import { rearrange } from "./rearrange";
import { FRAME_KEYS, type SceneGeometry } from "./scene-geometry";

/** The axis that a reflection reverses: 0 for X, 1 for Y and 2 for Z. */
export type Axis = 0 | 1 | 2;

/** The types of joint and part whose Z axis is an axis of rotation. */
export const ROTARY_TYPES = ["axis", "servo", "motor", "wireMotor", "clutch", "wheel", "wireWheel"];

/** The types of joint that measure a length along their Z axis. */
export const SLIDER_TYPES = ["slider", "linearServo"];

/** Creates the mirror images of the files and prefabs that entities name, and returns their names. */
export interface MirroredAssets {
  /** `axis` is in the model's own coordinates. */
  model(path: string, axis: Axis): string;
  prefab(name: string): string;
  /** The contents of a prefab, as they are written. */
  contentsOf(prefab: string): SceneJson;
}

interface Mirror {
  readonly axis: Axis;
  readonly assets: MirroredAssets;
  /** The reflection in the frame of a body, or in the world's. Undefined if whatever is attached there must stay. */
  reflectionOn(body: string | undefined): Matrix4 | undefined;
}

const flipOf = (axis: Axis): Matrix4 =>
  new Matrix4().makeScale(axis === 0 ? -1 : 1, axis === 1 ? -1 : 1, axis === 2 ? -1 : 1);

/** Subtracting from 0 avoids −0. */
const negated = (values: unknown, isNegated: (index: number) => boolean): number[] =>
  (values as number[]).map((each, i) => (isNegated(i) ? 0 - each : each));

const flipped = (point: unknown, axis: Axis): number[] => negated(point, (i) => i === axis);

/** Changes the keys that the entry has, and adds none. */
const withChanged = (entry: JsonObject, changes: Record<string, (value: never) => unknown>): JsonObject =>
  Object.fromEntries(
    Object.entries(entry).map(([key, value]) => [
      key,
      Object.hasOwn(changes, key) ? changes[key](value as never) : value,
    ]),
  );

function mirrorModel(model: string | unknown[] | JsonObject, { axis, assets }: Mirror): unknown {
  if (typeof model === "string") return assets.model(model, axis);
  if (!isJsonObject(model)) return model.map((point) => flipped(point, axis));
  const own = (model.up === "y" && axis > 0 ? 3 - axis : axis) as Axis;
  return withChanged(model, {
    file: (path: string) => assets.model(path, own),
    vertices: (points: unknown[]) => points.map((point) => flipped(point, own)),
    triangles: (triangles: number[][]) => triangles.map((corners) => corners.toReversed()),
  });
}

/** A box, a sphere, a cylinder and a capsule are their own mirror images. */
function mirrorShape(shape: JsonObject, mirror: Mirror): JsonObject {
  const { axis } = mirror;
  if (shape.heightField && axis === 2) throw new InputError("A height field cannot be mirrored upside down.");
  return withChanged(shape, {
    hull: (model) => mirrorModel(model, mirror),
    mesh: (model) => mirrorModel(model, mirror),
    heightField: (field) =>
      withChanged(field, {
        heights: (rows: number[][]) => (axis ? rows.toReversed() : rows.map((row) => row.toReversed())),
      }),
  });
}

/** The entries of an inertia tensor, by index, that each reflection negates. The order is xx, yy, zz, xy, xz, yz. */
const NEGATED_PRODUCTS = [
  [3, 4],
  [3, 5],
  [4, 5],
];

/** The settings that a reflection changes. */
const SPATIAL_KEY =
  /^(pos|angles|at|to|axis|direction|frame[AB]|vel|angVelVector|massCenter|inertia|shapes|visuals|hull|mesh)$/;

/** An override of a vector is mirrored as the vector would be in the prefab. Throws `InputError` for any other form. */
function mirrorOverrides(prefab: string, overrides: JsonObject, { axis, assets }: Mirror): JsonObject {
  const contents = assets.contentsOf(prefab);
  const mirrored = Object.entries(overrides).map(([setting, value]) => {
    const [name, ...path] = setting.split(".");
    if (!SPATIAL_KEY.test(path[0])) return [setting, value];
    const kind = kindOf(contents, name);
    if (!kind || !isTriple(value) || path.length !== (path[0].startsWith("frame") ? 2 : 1))
      throw new InputError(`The override "${setting}" cannot be mirrored. Move it into the prefab ${prefab}.`);
    const entry = { type: entryOf(contents, name)?.type, [path[0]]: path[1] ? { [path[1]]: value } : value };
    return [setting, valueAt(mirrorEntry(kind, entry, prefabMirror(axis, assets)), path)];
  });
  return Object.fromEntries(mirrored);
}

function mirrorNode(kind: Kind, entry: JsonObject, mirror: Mirror): JsonObject {
  if (kind === "ragdolls") throw new InputError("A ragdoll cannot be mirrored.");
  const { axis, assets } = mirror;
  const [flip, reflection] = [flipOf(axis), mirror.reflectionOn(undefined) as Matrix4];
  const placed = withPose(entry, "pos", product(reflection, poseIn(entry, "pos"), flip));
  const vel = vectorOf(tripleOr(entry.vel)).applyMatrix4(reflection.clone().setPosition(0, 0, 0));
  const mirrorShapes = (shapes: JsonObject[]): JsonObject[] =>
    shapes.map((shape) => withPose(mirrorShape(shape, mirror), "at", product(flip, poseIn(shape, "at"), flip)));
  return withChanged(mirrorShape(withVector(placed, "vel", vel), mirror), {
    of: (name: string) => assets.prefab(name),
    set: (overrides) => mirrorOverrides(entry.of as string, overrides, mirror),
    shapes: mirrorShapes,
    visuals: mirrorShapes,
    massCenter: (point) => flipped(point, axis),
    inertia: (tensor) => negated(tensor, (i) => NEGATED_PRODUCTS[axis].includes(i)),
    angVelVector: (spin) => negated(spin, (i) => i !== axis),
  });
}

/** A reflection reverses the rotations about the two axes in its plane, so their ranges are negated. */
function mirrorRanges(entry: JsonObject, axis: Axis): JsonObject {
  if (entry.type !== "advancedBallSocket" || !("min" in entry || "max" in entry)) return entry;
  const { min = [-180, -180, -180], max = [180, 180, 180] } = entry as Record<string, number[] | undefined>;
  const limits = (own: number[], opposite: number[]): number[] =>
    own.map((angle, i) => (i === axis ? angle : 0 - opposite[i]));
  return { ...entry, min: limits(min, max), max: limits(max, min) };
}

function mirrorJoint(entry: JsonObject, { axis, reflectionOn }: Mirror): JsonObject {
  const [isRotary, isSlider] = [ROTARY_TYPES, SLIDER_TYPES].map((types) => types.includes(entry.type as string));
  // A frame must stay right-handed, so one of its axes is reversed. A slider's Z must not be the one.
  const frameFlip = flipOf(isRotary ? 2 : isSlider && axis === 2 ? 1 : axis);
  const inWorld = reflectionOn(undefined) as Matrix4;
  let result = mirrorRanges(entry, axis);
  for (const [end, key] of FRAME_KEYS.entries()) {
    const [frame, reflection] = [entry[key], reflectionOn(bodyNamed(entry[end ? "b" : "a"]))];
    if (isJsonObject(frame) && reflection)
      result = { ...result, [key]: withPose(frame, "at", product(reflection, poseIn(frame, "at"), frameFlip)) };
  }
  for (const key of ["at", "to"].filter((each) => each in entry))
    result = withVector(result, key, vectorOf(tripleOr(entry[key])).applyMatrix4(inWorld));
  const hasAxis = "axis" in entry || ((isRotary || isSlider) && !FRAME_KEYS.some((key) => key in entry));
  return hasAxis ? withDirectionTransformed(result, "axis", inWorld, isRotary ? -1 : 1) : result;
}

export function mirrorEntry(kind: Kind, entry: JsonObject, mirror: Mirror): JsonObject {
  if (kind === "joints") return mirrorJoint(entry, mirror);
  if (kind !== "parts" && kind !== "chips") return mirrorNode(kind, entry, mirror);
  const sign = ROTARY_TYPES.includes(entry.type as string) ? -1 : 1;
  const reflection = mirror.reflectionOn(bodyNamed(entry.on)) as Matrix4;
  const mounted = withMountTransformed(entry, reflection, sign);
  return entry.type === "seat" ? { ...mounted, yaw: mirroredYaw(entry, mounted, reflection) } : mounted;
}

/** The `yaw` with which the mirrored seat faces the reflection of the way that the original faces. */
function mirroredYaw(seat: JsonObject, mirrored: JsonObject, reflection: Matrix4): number {
  const mountOf = ({ direction = [0, 0, 1] }: JsonObject): Quaternion =>
    new Quaternion().setFromUnitVectors(UP, vectorOf(tripleOr(direction)).normalize());
  const { x, y } = vectorOf([0, 1, 0])
    .applyAxisAngle(UP, MathUtils.degToRad(Number(seat.yaw ?? 0)))
    .applyQuaternion(mountOf(seat))
    .transformDirection(reflection)
    .applyQuaternion(mountOf(mirrored).invert());
  return Math.round(MathUtils.radToDeg(Math.atan2(-x, y)) * 1000) / 1000 + 0;
}

/** The reflection of a whole prefab in a plane through its origin. */
export const prefabMirror = (axis: Axis, assets: MirroredAssets): Mirror => ({
  axis,
  assets,
  reflectionOn: () => flipOf(axis),
});

/** The body outside the selection that the selection is attached to. A rigid joint counts before a rope or a mount. */
export function baseOf({ scene, tree }: SceneGeometry, names: ReadonlySet<string>): string | undefined {
  const isInside = (name: string): boolean => names.has(definingEntity(scene, name) as string);
  const joints = [...tree.joints].filter(([joint]) => isInside(joint));
  const attached = [
    ...joints.flatMap(([joint, { isRigid }]) =>
      isRigid ? tree.bodiesOf(joint)[otherEnd(tree.leadingEnd(joint))] : [],
    ),
    ...joints.flatMap(([joint]) => tree.bodiesOf(joint).toReversed()),
    ...mountedEntries(scene).flatMap(([name, { on }]) => (names.has(name) ? bodyNamed(on) : [])),
  ];
  return attached.find((body) => body !== undefined && !isInside(body));
}

/** Reflects these entities in the plane that passes through the origin of their base, across that body's own axis. */
export function mirrorEntities(
  geometry: SceneGeometry,
  names: ReadonlySet<string>,
  axis: Axis,
  assets: MirroredAssets,
): SceneJson {
  const { scene, tree } = geometry;
  const base = baseOf(geometry, names);
  const reflection = inFrame(inverse(geometry.restPose(base)), flipOf(axis));
  const joints = [...tree.joints.keys()].filter((joint) => names.has(joint));
  const frames = new Map(joints.map((joint) => [joint, geometry.framesOf(joint)]));
  const local = rearrange(geometry, { frames, edited: tree.nodesAmong([...names], false) });
  const entries = [...names].map((name): [string, JsonObject] => {
    const reflectionOn = (body: string | undefined): Matrix4 | undefined => {
      if (body === undefined) return reflection;
      if (names.has(tree.nodeOf(body) as string) || names.has(body)) return flipOf(axis);
      // The far end of a rope stays on the body that it is tied to.
      return tree.joints.get(name)?.isTwoEnded && body !== base
        ? undefined
        : inFrame(geometry.restPose(body), reflection);
    };
    const [kind, entry] = [kindOf(scene, name) as Kind, entryOf(local, name) as JsonObject];
    return [name, mirrorEntry(kind, entry, { axis, assets, reflectionOn })];
  });
  return withEntries(local, entries);
}
