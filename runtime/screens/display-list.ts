/** Resolves a screen's objects into the polygons, paths and lines of text that every renderer draws. */
import { toLocal } from "../../engine/math/pose";
import { cosDeg, sinDeg } from "../../engine/math/trig";
import { clamp } from "../../engine/math/units";
import type { Triple } from "../../engine/math/value-schemas";
import { fromTriple, type Vec3 } from "../../engine/math/vec3";
import { ScreenParent, ScreenSize } from "../protocol/index";
import { composePoses, IDENTITY_2D, moveVertices, transformPoints } from "./geometry";
import { copyObject, hasCorner, type Pose2D, type ScreenObject } from "./objects";
import { FONT_METRICS, type GenericFont, genericFont, printableText, wrapText } from "./text";

interface Paint {
  /** The index of the object that the item comes from. */
  readonly index: number;
  /** `#rrggbb` */
  readonly color: string;
  /** From 0 to 1. */
  readonly opacity: number;
}

/** Lengths are in pixels, from the top left corner. `points` has x and y in turn. */
type Shape =
  | { readonly type: "polygon"; readonly points: readonly number[] }
  | { readonly type: "path"; readonly points: readonly number[]; readonly closed: boolean; readonly width: number }
  | {
      readonly type: "text";
      /** One line of bold text, without control characters. */
      readonly text: string;
      /** A point on the baseline. `anchor` says which. */
      readonly x: number;
      readonly y: number;
      readonly anchor: "start" | "middle" | "end";
      /** Anticlockwise about that point, in degrees. */
      readonly angle: number;
      /** The size of the font's em. */
      readonly size: number;
      /** A list of font families, in CSS syntax. */
      readonly font: string;
    };

export type DisplayItem = Paint & Shape;

/** A position, and a quaternion with w first. */
interface WorldPose {
  readonly pos: Triple;
  readonly quat: readonly [number, number, number, number];
}

/** A camera looks along its +X, with +Z up. */
export interface ScreenCamera extends WorldPose {
  /** The angle between a HUD's top and bottom edges, in degrees. */
  readonly fov: number;
}

/** A screen's frame is at its centre, with +X to the right, +Y up and +Z towards the viewer. */
export interface ScreenLayout extends WorldPose {
  readonly name: string;
  readonly hud: boolean;
  /** In pixels. */
  readonly width: number;
  readonly height: number;
  /** The width and the height in the world, in units. */
  readonly size: readonly [number, number];
  /** The names of the players who have the screen as a HUD. The name is empty for an owner who has no player. */
  readonly viewers: readonly string[];
}

/** All that `displayList` needs of a screen and its world. */
export interface ScreenContents extends ScreenLayout {
  readonly objects: readonly ScreenObject[];
  /** Whether a HUD spreads 512 by 512 pixels over its whole area. */
  readonly isStretched: boolean;
  /** In pixels. Present only if an object is parented to the cursor. */
  readonly cursor?: readonly [number, number];
  /** Each tracker's point in the world, by the tracker's index. */
  readonly targets: Readonly<Record<number, Triple>>;
}

const ANCHORS = ["start", "middle", "end"] as const;

const MAX_LINE_HEIGHT = 255;

const inFrameOf = ({ pos, quat: [w, x, y, z] }: WorldPose, point: Triple): Vec3 =>
  toLocal({ pos: fromTriple(pos), rot: { w, x, y, z } }, fromTriple(point));

/** The pixel at which the camera sees a tracker's point. Undefined if the point is out of sight. */
function projectTracker(screen: ScreenContents, camera: ScreenCamera, tracker: ScreenObject): number[] | undefined {
  const { width, height, size } = screen;
  const target = screen.targets[tracker.index];
  if (screen.hud) {
    const { x: depth, y: left, z: up } = inFrameOf(camera, target);
    const scale = ((height / 2) * cosDeg(camera.fov / 2)) / sinDeg(camera.fov / 2) / depth;
    return depth > 0 ? [width / 2 - left * scale, height / 2 - up * scale] : undefined;
  }
  const [eye, point] = [inFrameOf(screen, camera.pos), inFrameOf(screen, target)];
  // The screen's plane is at this fraction of the way from the eye to the point.
  const fraction = eye.z / (eye.z - point.z);
  if (!(fraction >= 0 && fraction < Infinity) || (fraction - 1) * tracker.directionality < 0) return undefined;
  const [right, up] = [eye.x + (point.x - eye.x) * fraction, eye.y + (point.y - eye.y) * fraction];
  return [width * (0.5 + right / size[0]), height * (0.5 - up / size[1])];
}

/** Scales an object's position, sides and vertices. As in Wiremod, its `size` and its radius stay in pixels. */
function inPixels(object: ScreenObject, [width, height]: readonly number[]): ScreenObject {
  const [left, right, top, bottom] = object.coordinates.area;
  const [scaleX, scaleY] = [width / (right - left), height / (bottom - top)];
  if (scaleX === 1 && scaleY === 1 && left === 0 && top === 0) return object;
  const vertices = object.vertices.map((each, i) => (i % 2 ? (each - top) * scaleY : (each - left) * scaleX));
  const [x, y] = [(object.x - left) * scaleX, (object.y - top) * scaleY];
  const sides = { width: Math.abs(object.width * scaleX), height: Math.abs(object.height * scaleY) };
  return Object.assign(copyObject(object), sides, { x, y, vertices });
}

/** Points at equal steps on a unit circle, clockwise from `start` degrees. */
function arc(start: number, step: number, count: number): number[] {
  const [cos, sin] = [cosDeg(step), sinDeg(step)];
  const points = [cosDeg(start), sinDeg(start)];
  for (let i = 0; i < 2 * count - 2; i += 2)
    points.push(points[i] * cos - points[i + 1] * sin, points[i] * sin + points[i + 1] * cos);
  return points;
}

const CORNERS = [-1, -1, 1, -1, 1, 1, -1, 1];

const scalePoints = (points: readonly number[], x: number, y: number): number[] =>
  points.map((each, i) => each * (i % 2 ? y : x));

function roundedOutline({ width, height, radius: wanted, fidelity }: ScreenObject): number[] {
  const radius = Math.max(0, Math.min(wanted, width / 2, height / 2));
  const centres = scalePoints(CORNERS, width / 2 - radius, height / 2 - radius);
  const count = Math.floor((fidelity + 1) / 4) + 1;
  return [0, 1, 2, 3].flatMap((corner) =>
    arc(180 + 90 * corner, 360 / fidelity, count).map((each, i) => centres[2 * corner + (i % 2)] + radius * each),
  );
}

/** A box's, a circle's or a wedge's outline about its centre. Empty if Wiremod draws nothing. */
function outlineOf(object: ScreenObject): number[] {
  const { type, width, height, size, fidelity } = object;
  if (type === "Box") return width * height === 0 ? [] : scalePoints(CORNERS, width / 2, height / 2);
  if (type.startsWith("Rounded")) return roundedOutline(object);
  if (width <= 0 || height <= 0) return [];
  if (type === "BoxOutline") return size > 0 ? scalePoints(CORNERS, (width - size) / 2, (height - size) / 2) : [];
  if (type.startsWith("Wedge"))
    return size === 360 ? [] : scalePoints([0, 0, ...arc(0, (360 - size) / fidelity, fidelity + 1)], width, height);
  // A filled circle's step is a whole number of degrees.
  const step = type === "Circle" ? Math.floor(360 / fidelity) : 360 / fidelity;
  return scalePoints(arc(0, step, Math.ceil(360 / step - 1e-9)), width, height);
}

/** Only a plain name can be a family, so a renderer may put the result into a style as it is. */
function fontFamilies(name: string, generic: GenericFont): string {
  const families = generic === "sans-serif" ? `Arial, Helvetica, ${generic}` : generic;
  return /^[A-Za-z][A-Za-z\d ]*$/.test(name) ? `'${name}', ${families}` : families;
}

function textShapes(object: ScreenObject, pose: Pose2D): Shape[] {
  const { type, width, height, horizontalAlign, verticalAlign } = object;
  const lineHeight = Math.min(Math.trunc(object.size), MAX_LINE_HEIGHT);
  if (lineHeight < 1) return [];
  const [text, generic] = [printableText(object.text), genericFont(object.font)];
  const isLayout = type === "TextLayout";
  const lines = isLayout
    ? wrapText(text, generic, lineHeight, width).slice(0, Math.max(0, Math.floor(height / lineHeight)))
    : [text.replaceAll("\n", " ")];
  const [boxWidth, boxHeight] = isLayout ? [width, height] : [0, 0];
  // A layout turns about its top left corner.
  const corner = { x: pose.x - boxWidth / 2, y: pose.y - boxHeight / 2, angle: pose.angle };
  const top = ((boxHeight - lines.length * lineHeight) * verticalAlign) / 2;
  const style = {
    anchor: ANCHORS[horizontalAlign],
    angle: pose.angle,
    size: lineHeight * FONT_METRICS.em,
    font: fontFamilies(object.font, generic),
  };
  return lines.flatMap((line, i): Shape[] => {
    const baseline = top + (i + FONT_METRICS.baseline) * lineHeight;
    const [x, y] = transformPoints(corner, [(boxWidth * horizontalAlign) / 2, baseline]);
    return line === "" ? [] : [{ type: "text", text: line, x, y, ...style }];
  });
}

function shapesOf(object: ScreenObject, pose: Pose2D): Shape[] {
  const { type, size, vertices, width, height } = object;
  if (type.startsWith("Text")) return textShapes(object, pose);
  // An outline is inside its box, so a thick one fills the box.
  if (type === "BoxOutline" && Math.min(width, height) > 0 && 2 * size >= Math.min(width, height))
    return shapesOf({ ...object, type: "Box" }, pose);
  const hasVertices = type.startsWith("Line") || type.startsWith("Poly");
  const points = hasVertices ? moveVertices(vertices, object, pose) : transformPoints(pose, outlineOf(object));
  const closed = type.endsWith("Outline");
  if (!closed && !type.startsWith("Line")) return points.length < 6 ? [] : [{ type: "polygon", points }];
  if (points.length < 4 || (hasVertices && type !== "Line" && size <= 0)) return [];
  return [{ type: "path", points, closed, width: type === "WedgeOutline" ? 1 : Math.max(1, size) }];
}

/** Wiremod sends each channel as one byte, so a value above 255 wraps around. */
const colorOf = ({ red, green, blue }: ScreenObject): string =>
  `#${(((red & 255) << 16) | ((green & 255) << 8) | (blue & 255)).toString(16).padStart(6, "0")}`;

/** The items to draw, from the bottom to the top. `camera` matters only to trackers. */
export function displayList(screen: ScreenContents, camera: ScreenCamera): DisplayItem[] {
  const extent = screen.isStretched ? [screen.width, screen.height] : [ScreenSize.Side, ScreenSize.Side];
  const objects = new Map(screen.objects.map((object) => [object.index, inPixels(object, extent)]));
  const poses = new Map<ScreenObject, Pose2D | undefined>();

  /** The pose of an object's centre. Undefined for a tracker that is out of sight, and for its descendants. */
  function poseOf(object: ScreenObject): Pose2D | undefined {
    const isPlain = object.parent === ScreenParent.None && !object.coordinates.topLeft && object.type !== "3DTracker";
    if (isPlain) return object;
    if (poses.has(object)) return poses.get(object);
    // A damaged save may have a cycle of parents.
    poses.set(object, undefined);
    if (object.type === "3DTracker") {
      const pixel = projectTracker(screen, camera, object);
      return poses.set(object, pixel && { x: pixel[0], y: pixel[1], angle: object.angle }).get(object);
    }
    const parent = objects.get(object.parent);
    const [cursorX, cursorY] = (object.parent === ScreenParent.Cursor && screen.cursor) || [0, 0];
    const frame = parent ? poseOf(parent) : { ...IDENTITY_2D, x: cursorX, y: cursorY };
    const { topLeft } = object.coordinates;
    const halfOf = (each?: ScreenObject): number[] =>
      topLeft && each && hasCorner(each) ? [each.width / 2, each.height / 2] : [0, 0];
    const [[x, y], [left, top]] = [transformPoints(object, halfOf(object)), halfOf(parent)];
    return poses
      .set(object, frame && composePoses(frame, { x: x - left, y: y - top, angle: object.angle }))
      .get(object);
  }

  const items: DisplayItem[] = [];
  for (const object of objects.values()) {
    const opacity = clamp(Math.trunc(object.alpha), 0, 255) / 255;
    const pose = opacity > 0 && object.type !== "3DTracker" ? poseOf(object) : undefined;
    const paint = { index: object.index, color: colorOf(object), opacity };
    for (const shape of pose ? shapesOf(object, pose) : []) items.push(Object.assign(shape, paint));
  }
  return items;
}
