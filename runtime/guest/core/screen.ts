import { type ScreenInfo, ScreenLimit, ScreenObjectType, ScreenProperty, Slot } from "../../protocol/index";
import type { Vec } from "../math/vec";
import { type Body, bodyById } from "./body";
import { host, parse, shared, stringify } from "./bridge";
import type { Player } from "./player";

/** The properties that every shape has. Lengths are in pixels, and y points down. */
export interface ShapeStyle {
  /** As `"#rrggbb"`. The default is white. */
  color?: string;
  /** From 0 to 1. The default is 1. */
  opacity?: number;
  /** The anticlockwise angle, in degrees. A line or a polygon turns about the mean of its points. */
  angle?: number;
  /** The id of a shape that this shape's position and angle are relative to, or `"cursor"`. */
  parent?: number | "cursor";
}

/**
 * A shape on a screen. `x` and `y` are a box's or a circle's centre. A shape with an `outline` is drawn as a line of that
 * width, and is not filled. Text wraps if it has a `width` and a `height`, and is then centred as a box is. A tracker is
 * invisible, and is at the pixel where the viewer sees `target`, which is in the frame of `body` or of the world.
 */
export type ScreenShape = ShapeStyle &
  (
    | { type: "box"; x: number; y: number; width: number; height: number; radius?: number; outline?: number }
    | { type: "circle"; x: number; y: number; radius: number; outline?: number }
    | { type: "wedge"; x: number; y: number; radius: number; sweep: number }
    | { type: "line"; points: readonly (readonly number[])[]; outline?: number }
    | { type: "polygon"; points: readonly (readonly number[])[]; outline?: number }
    | { type: "tracker"; target: Vec; body?: Body }
    | {
        type: "text";
        x: number;
        y: number;
        text: string;
        size?: number;
        font?: string;
        align?: "left" | "center" | "centre" | "right";
        verticalAlign?: "top" | "middle" | "bottom";
        width?: number;
        height?: number;
      }
  );

/** For each type: the type that the host draws, and its keys. A key that ends in `?` is optional. */
const SHAPES: Readonly<Record<string, readonly [ScreenObjectType, string]>> = {
  box: [ScreenObjectType.Box, "x y width height radius? outline?"],
  circle: [ScreenObjectType.Circle, "x y radius outline?"],
  wedge: [ScreenObjectType.Wedge, "x y radius sweep"],
  line: [ScreenObjectType.LineStrip, "points outline?"],
  polygon: [ScreenObjectType.Poly, "points outline?"],
  tracker: [ScreenObjectType.Tracker, "target body?"],
  text: [ScreenObjectType.Text, "x y text size? font? align? verticalAlign? width? height?"],
};

const NUMBER_KEYS: Readonly<Record<string, ScreenProperty>> = {
  x: ScreenProperty.X,
  y: ScreenProperty.Y,
  angle: ScreenProperty.Angle,
  width: ScreenProperty.Width,
  height: ScreenProperty.Height,
  size: ScreenProperty.Size,
  outline: ScreenProperty.Size,
};

function fail(key: string, expected: string): never {
  throw new TypeError(`A shape's ${key} must be ${expected}`);
}

const numberIn = (key: string, value: unknown): number => (typeof value === "number" ? value : fail(key, "a number"));

function checkedId(id: number, key = "id"): number {
  if (Number.isInteger(id) && id >= 1 && id <= ScreenLimit.Objects) return id;
  return fail(key, `a whole number from 1 to ${ScreenLimit.Objects}`);
}

/** The host takes text as UTF-8 bytes. */
function bytesIn(key: string, value: unknown): string {
  if (typeof value !== "string") fail(key, "a string");
  return stringify(unescape(encodeURIComponent(value.slice(0, ScreenLimit.Text).replace(/\p{Cs}/gu, "\ufffd"))));
}

function choiceIn(key: string, value: unknown, choices: string[]): number {
  return choices.includes(value as string)
    ? choices.indexOf(value as string)
    : fail(key, `one of: ${choices.join(", ")}`);
}

function pointsIn(points: unknown): number[] {
  const isValid = Array.isArray(points) && points.every((point) => point?.length === 2);
  return isValid ? points.flat().map((each) => numberIn("coordinate", each)) : fail("points", "a list of [x, y]");
}

/** The host's properties and values for one key of a shape. */
function editFor(type: string, key: string, value: unknown): unknown[] {
  if (key in NUMBER_KEYS) return [NUMBER_KEYS[key], numberIn(key, value)];
  switch (key) {
    case "color": {
      if (!/^#[\da-f]{6}$/i.test(value as string)) fail(key, 'a colour such as "#ff8800"');
      const rgb = Number.parseInt((value as string).slice(1), 16);
      return [ScreenProperty.Red, rgb >> 16, ScreenProperty.Green, (rgb >> 8) & 255, ScreenProperty.Blue, rgb & 255];
    }
    case "opacity":
      return [ScreenProperty.Alpha, Math.round(255 * numberIn(key, value))];
    case "radius":
      if (type === "box") return [ScreenProperty.Radius, numberIn(key, value)];
      return [ScreenProperty.Width, numberIn(key, value), ScreenProperty.Height, value];
    case "sweep":
      return [ScreenProperty.Size, 360 - Math.max(0, Math.min(360, numberIn(key, value)))];
    case "text":
    case "font":
      return [key === "text" ? ScreenProperty.Text : ScreenProperty.Font, bytesIn(key, value)];
    case "align":
      return [
        ScreenProperty.HorizontalAlign,
        choiceIn(key, value === "centre" ? "center" : value, ["left", "center", "right"]),
      ];
    case "verticalAlign":
      return [ScreenProperty.VerticalAlign, choiceIn(key, value, ["top", "middle", "bottom"])];
    case "points": {
      const coordinates = pointsIn(value);
      return [ScreenProperty.Vertices, coordinates.length, ...coordinates];
    }
    case "target": {
      const { x, y, z } = value as Vec;
      if (typeof z !== "number") fail(key, "a vector");
      return [ScreenProperty.TargetX, x, ScreenProperty.TargetY, y, ScreenProperty.TargetZ, z];
    }
    case "body":
      return [ScreenProperty.Body, (value as Body).id ?? fail(key, "a body")];
    default:
      return [];
  }
}

function hostTypeOf(shape: Readonly<Record<string, unknown>>, plain: ScreenObjectType): ScreenObjectType {
  if (plain === ScreenObjectType.Text)
    return (shape.width ?? shape.height) === undefined ? plain : ScreenObjectType.TextLayout;
  const filled = plain === ScreenObjectType.Box && shape.radius !== undefined ? ScreenObjectType.RoundedBox : plain;
  // Each type's outline follows it in the enum.
  return shape.outline === undefined || plain === ScreenObjectType.LineStrip ? filled : filled + 1;
}

/** A screen or a HUD. Its shapes stay until they are replaced or removed, and every chip of its owner shares them. */
export class Screen {
  /** The screen's name in the scene. */
  declare readonly name: string;
  /** In pixels: 512 for a screen, and 1,920 for a HUD. */
  declare readonly width: number;
  /** In pixels: 512 for a screen, and 1,080 for a HUD. */
  declare readonly height: number;
  /** The name as the script gave it. */
  readonly #key: string;

  constructor(key: string, { name, width, height }: ScreenInfo) {
    this.name = name;
    this.width = width;
    this.height = height;
    this.#key = key;
  }

  /** Draws a shape with an id from 1 to 300. A new id goes on top. An id in use keeps its place and its children. */
  draw(id: number, shape: ScreenShape): void {
    const values = shape as unknown as Record<string, unknown>;
    if (!Object.hasOwn(SHAPES, shape?.type)) fail("type", `one of: ${Object.keys(SHAPES).join(", ")}`);
    const [plain, ownKeys] = SHAPES[shape.type];
    const keys = `type ${ownKeys} angle? color? opacity? parent?`;
    const edit = [];
    let known = 0;
    for (const word of keys.split(" ")) {
      const key = word.endsWith("?") ? word.slice(0, -1) : word;
      if (key in values) known++;
      if (values[key] !== undefined) edit.push(...editFor(shape.type, key, values[key]));
      else if (key === word) fail(key, "given");
    }
    if (Object.keys(values).length > known)
      throw new TypeError(`A ${shape.type} has only these keys: ${keys.replaceAll("?", "").replaceAll(" ", ", ")}`);
    const parent = shape.parent === "cursor" ? -1 : shape.parent === undefined ? 0 : checkedId(shape.parent, "parent");
    host.drawObject(this.#key, checkedId(id), hostTypeOf(values, plain), false, ...edit);
    if (parent) host.parentObject(this.#key, id, parent);
  }

  /** Moves a shape, and optionally sets its angle in degrees. This costs much less fuel than drawing the shape again. */
  move(id: number, x: number, y: number, angle?: number): void {
    host.editObject(this.#key, checkedId(id), ScreenProperty.X, numberIn("x", x), ScreenProperty.Y, numberIn("y", y));
    if (angle !== undefined) host.editObject(this.#key, id, ScreenProperty.Angle, numberIn("angle", angle));
  }

  /** Removes a shape. Its children stay where they are on the screen. */
  remove(id: number): void {
    host.removeObject(this.#key, checkedId(id));
  }

  /** Removes every shape. */
  clear(): void {
    host.clearScreen(this.#key);
  }

  /** Whether a box, a circle, a wedge or a filled convex polygon covers a pixel. */
  contains(id: number, x: number, y: number): boolean {
    return host.objectContains(this.#key, checkedId(id), x, y) === 1;
  }

  /** The pixel that the inputs `CursorX` and `CursorY` give, or else the one that `player` aims at. Null off the screen. */
  cursor(player?: Player | null): [x: number, y: number] | null {
    return host.readScreenCursor(this.#key, player?.body.id ?? 0)
      ? [shared[Slot.Result], shared[Slot.Result + 1]]
      : null;
  }

  /** The body of the player who pressed Use on the screen in the last tick, or null. */
  user(): Body | null {
    const json = host.describeScreen(this.#key);
    return json ? bodyById((parse(json) as ScreenInfo).user) : null;
  }
}

/** The screen or the HUD with the given name. Throws if there is none, or if it has another owner. */
export function screen(name: string): Screen {
  return new Screen(name, parse(host.findScreen(name)));
}
