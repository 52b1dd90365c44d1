/** The contents of a screen, as plain data that is replaced and never modified. */
import { ScreenSize } from "../protocol/index";

/** Wiremod's names, in the order of `ScreenObjectType`. Saves store them. */
export const OBJECT_TYPES = [
  "Box",
  "BoxOutline",
  "RoundedBox",
  "RoundedBoxOutline",
  "Circle",
  "CircleOutline",
  "Wedge",
  "WedgeOutline",
  "Line",
  "LineStrip",
  "Poly",
  "PolyOutline",
  "Text",
  "TextLayout",
  "3DTracker",
] as const;

export type ObjectType = (typeof OBJECT_TYPES)[number];

/** The mapping from a script's coordinates to pixels. */
export interface CoordinateSystem {
  /** The coordinates of the screen's left, right, top and bottom edges. */
  readonly area: readonly number[];
  /** Whether a box's position is its top left corner, instead of its centre. */
  readonly topLeft: boolean;
}

/** Y points down, and a positive angle turns anticlockwise, in degrees. */
export interface Pose2D {
  readonly x: number;
  readonly y: number;
  readonly angle: number;
}

/** Every object has every field, so that all objects share one hidden class. `hasField` says which fields apply. */
export interface ScreenObject extends Pose2D {
  readonly index: number;
  readonly type: ObjectType;
  /** A box's sides, or a circle's radii. */
  readonly width: number;
  readonly height: number;
  /** An outline's width, a text's line height, or the angle that a wedge lacks. */
  readonly size: number;
  readonly radius: number;
  /** The number of sides that approximate a whole circle. */
  readonly fidelity: number;
  readonly red: number;
  readonly green: number;
  readonly blue: number;
  readonly alpha: number;
  /** 0, 1 or 2, from the left or from the top. */
  readonly horizontalAlign: number;
  readonly verticalAlign: number;
  /** A tracker's point, in the frame of `body`, or of the world if that is 0. */
  readonly targetX: number;
  readonly targetY: number;
  readonly targetZ: number;
  /** 1 for a tracker that shows only in front of the screen, and −1 for one that shows only behind it. */
  readonly directionality: number;
  readonly body: number;
  /** These three have one character for each byte. */
  readonly text: string;
  readonly font: string;
  readonly material: string;
  /** x and y in turn. Like the position, they are in the parent's frame. */
  readonly vertices: readonly number[];
  /** An object's index, or a `ScreenParent`. */
  readonly parent: number;
  /** As in Wiremod, an object keeps the screen's coordinate system from the time of the object's last change. */
  readonly coordinates: CoordinateSystem;
}

export interface Frame {
  readonly name: string;
  readonly objects: readonly ScreenObject[];
}

export interface Drawing {
  /** From the bottom to the top. */
  readonly objects: readonly ScreenObject[];
  /** Objects that keep their indices, and are not drawn. */
  readonly hidden: readonly ScreenObject[];
  readonly coordinates: CoordinateSystem;
  readonly frames: readonly Frame[];
  /** The number of runs that have drawn on the screen. */
  readonly revision: number;
}

const PIXELS: CoordinateSystem = { area: [0, ScreenSize.Side, 0, ScreenSize.Side], topLeft: false };

export const BLANK: Drawing = { objects: [], hidden: [], coordinates: PIXELS, frames: [], revision: 0 };

type Fields = Partial<Omit<ScreenObject, "index" | "type">>;

const POSE = { x: 0, y: 0, angle: 0 };
const COLOURED = { ...POSE, red: 255, green: 255, blue: 255, alpha: 255 };
const BOX = { ...COLOURED, material: "", width: 0, height: 0 };
const ROUNDED_BOX = { ...BOX, radius: 16, fidelity: 36 };
const CIRCLE = { ...BOX, fidelity: 180 };
const POLY = { ...COLOURED, material: "", vertices: [] };
const TEXT = { ...COLOURED, text: "", font: "WireGPU_ConsoleFont", size: 18, horizontalAlign: 0, verticalAlign: 0 };
const TRACKER = { ...POSE, targetX: 0, targetY: 0, targetZ: 0, directionality: 0, body: 0 };

/** The fields that each type has, with their initial values. */
const FIELDS: Readonly<Record<ObjectType, Fields>> = {
  Box: BOX,
  BoxOutline: { ...BOX, size: 1 },
  RoundedBox: ROUNDED_BOX,
  RoundedBoxOutline: { ...ROUNDED_BOX, size: 1 },
  Circle: CIRCLE,
  CircleOutline: { ...CIRCLE, size: 1 },
  Wedge: { ...CIRCLE, size: 45 },
  WedgeOutline: { ...CIRCLE, size: 45 },
  Line: { ...COLOURED, size: 1, vertices: [0, 0, 0, 0] },
  LineStrip: { ...POLY, size: 1 },
  Poly: POLY,
  PolyOutline: { ...POLY, size: 1 },
  Text: TEXT,
  TextLayout: { ...TEXT, width: ScreenSize.Side, height: ScreenSize.Side },
  "3DTracker": TRACKER,
};

const ALL_FIELDS = { ...ROUNDED_BOX, ...POLY, ...TEXT, ...TRACKER, parent: 0, coordinates: PIXELS };

export const hasField = ({ type }: ScreenObject, field: keyof Fields): boolean => FIELDS[type][field] !== undefined;

/** Whether the type's position can be its top left corner. */
export const hasCorner = ({ type }: ScreenObject): boolean => type.includes("Box") || type === "TextLayout";

/** A literal is several times faster than a spread of so many fields, and gives every copy the same hidden class. */
export const copyObject = (object: ScreenObject): { -readonly [Field in keyof ScreenObject]: ScreenObject[Field] } => ({
  index: object.index,
  type: object.type,
  x: object.x,
  y: object.y,
  angle: object.angle,
  width: object.width,
  height: object.height,
  size: object.size,
  radius: object.radius,
  fidelity: object.fidelity,
  red: object.red,
  green: object.green,
  blue: object.blue,
  alpha: object.alpha,
  horizontalAlign: object.horizontalAlign,
  verticalAlign: object.verticalAlign,
  targetX: object.targetX,
  targetY: object.targetY,
  targetZ: object.targetZ,
  directionality: object.directionality,
  body: object.body,
  text: object.text,
  font: object.font,
  material: object.material,
  vertices: object.vertices,
  parent: object.parent,
  coordinates: object.coordinates,
});

const PROTOTYPES = new Map(OBJECT_TYPES.map((type) => [type, { ...ALL_FIELDS, ...FIELDS[type], index: 0, type }]));

export function newObject(index: number, type: ObjectType): ScreenObject {
  const object = copyObject(PROTOTYPES.get(type) as ScreenObject);
  object.index = index;
  return object;
}

/** A smaller area would scale coordinates beyond the range of a double. */
export const isValidArea = ([left, right, top, bottom]: readonly number[]): boolean =>
  Math.min(Math.abs(right - left), Math.abs(bottom - top)) > 1e-100;

export const countVertices = (objects: Iterable<Pick<ScreenObject, "vertices">>): number =>
  Array.from(objects).reduce((sum, { vertices }) => sum + vertices.length / 2, 0);

/** A high estimate of the memory that the drawing in a screen's state holds. */
export function bytesInDrawing({ drawing = BLANK }: { drawing?: Drawing }): number {
  const objects = [drawing.objects, drawing.hidden, ...drawing.frames.map((frame) => frame.objects)].flat();
  return objects.reduce((sum, { text, vertices }) => sum + 400 + text.length + 8 * vertices.length, 0);
}

/** Whether the objects are equal, apart from their coordinate systems. */
export function isSameObject(a: ScreenObject, b: ScreenObject): boolean {
  if (a.x !== b.x || a.y !== b.y || a.vertices.length !== b.vertices.length) return false;
  for (const key in a) {
    const field = key as keyof ScreenObject;
    if (a[field] !== b[field] && field !== "vertices" && field !== "coordinates") return false;
  }
  return a.vertices === b.vertices || a.vertices.every((each, i) => each === b.vertices[i]);
}
