/** Creates objects. On an invalid wirelink, each function does nothing and returns an invalid object. */
import { ScreenObjectType, ScreenProperty } from "../../../../protocol/index";
import { host } from "../core/bridge";
import { softError } from "../core/errors";
import type { Table, TypeName } from "../core/values";
import type { Wirelink } from "../port/wirelink-value";
import { egpTableEdit, egpTextValue, egpVertexEdit, egpVertexItems } from "./edits";
import { type EgpObject, egpObjectAt, egpObjectIsValid, egpRead } from "./object-value";
import { egpSetText } from "./setters";

function egpDraw(screen: Wirelink, index: number, type: ScreenObjectType, ...edit: unknown[]): EgpObject {
  return screen?.linkedTo ? egpObjectAt(screen, host.drawObject(screen.linkedTo, index, type, true, ...edit)) : null;
}

function egpDrawSized(
  screen: Wirelink,
  index: number,
  type: ScreenObjectType,
  pos: number[] | Table,
  size?: number[],
): EgpObject {
  if (!Array.isArray(pos) || !size) return egpDraw(screen, index, type, ...egpTableEdit(pos as Table));
  if (!screen?.linkedTo) return null;
  return egpObjectAt(
    screen,
    host.drawObject(
      screen.linkedTo,
      index,
      type,
      true,
      ScreenProperty.X,
      pos[0],
      ScreenProperty.Y,
      pos[1],
      ScreenProperty.Width,
      size[0],
      ScreenProperty.Height,
      size[1],
    ),
  );
}

function egpDrawVertices(
  screen: Wirelink,
  index: number,
  type: ScreenObjectType,
  values: unknown[] | Table,
  types?: TypeName[],
): EgpObject {
  if (!Array.isArray(values)) return egpDraw(screen, index, type, ...egpTableEdit(values));
  const items = egpVertexItems(values, types);
  return items.length < (type === ScreenObjectType.LineStrip ? 2 : 3)
    ? null
    : egpDraw(screen, index, type, ...egpVertexEdit(items));
}

/**
 * Draws a box with a position and a size. Drawing the same type again at an index keeps the object's other
 * properties. A table sets properties by name.
 * @e2 wirelink:egpBox(number, vector2, vector2): egpobject
 * @e2 wirelink:egpBox(number, table): egpobject
 */
export function egpDrawBox(screen: Wirelink, index: number, pos: number[] | Table, size?: number[]): EgpObject {
  return egpDrawSized(screen, index, ScreenObjectType.Box, pos, size);
}

/**
 * Draws the outline of a box with a position and a size.
 * @e2 wirelink:egpBoxOutline(number, vector2, vector2): egpobject
 * @e2 wirelink:egpBoxOutline(number, table): egpobject
 */
export function egpDrawBoxOutline(screen: Wirelink, index: number, pos: number[] | Table, size?: number[]): EgpObject {
  return egpDrawSized(screen, index, ScreenObjectType.BoxOutline, pos, size);
}

/**
 * Draws a box with rounded corners.
 * @e2 wirelink:egpRoundedBox(number, vector2, vector2): egpobject
 * @e2 wirelink:egpRoundedBox(number, table): egpobject
 */
export function egpDrawRoundedBox(screen: Wirelink, index: number, pos: number[] | Table, size?: number[]): EgpObject {
  return egpDrawSized(screen, index, ScreenObjectType.RoundedBox, pos, size);
}

/**
 * Draws the outline of a box with rounded corners.
 * @e2 wirelink:egpRoundedBoxOutline(number, vector2, vector2): egpobject
 * @e2 wirelink:egpRoundedBoxOutline(number, table): egpobject
 */
export function egpDrawRoundedBoxOutline(
  screen: Wirelink,
  index: number,
  pos: number[] | Table,
  size?: number[],
): EgpObject {
  return egpDrawSized(screen, index, ScreenObjectType.RoundedBoxOutline, pos, size);
}

/**
 * Draws an ellipse with a centre and two radii.
 * @e2 wirelink:egpCircle(number, vector2, vector2): egpobject
 * @e2 wirelink:egpCircle(number, table): egpobject
 */
export function egpDrawCircle(screen: Wirelink, index: number, pos: number[] | Table, size?: number[]): EgpObject {
  return egpDrawSized(screen, index, ScreenObjectType.Circle, pos, size);
}

/**
 * Draws the outline of an ellipse with a centre and two radii.
 * @e2 wirelink:egpCircleOutline(number, vector2, vector2): egpobject
 * @e2 wirelink:egpCircleOutline(number, table): egpobject
 */
export function egpDrawCircleOutline(
  screen: Wirelink,
  index: number,
  pos: number[] | Table,
  size?: number[],
): EgpObject {
  return egpDrawSized(screen, index, ScreenObjectType.CircleOutline, pos, size);
}

/**
 * Draws an ellipse that lacks a sector. `egpSize` with one number sets the sector's angle, which starts at 45.
 * @e2 wirelink:egpWedge(number, vector2, vector2): egpobject
 * @e2 wirelink:egpWedge(number, table): egpobject
 */
export function egpDrawWedge(screen: Wirelink, index: number, pos: number[] | Table, size?: number[]): EgpObject {
  return egpDrawSized(screen, index, ScreenObjectType.Wedge, pos, size);
}

/**
 * Draws the outline of a wedge.
 * @e2 wirelink:egpWedgeOutline(number, vector2, vector2): egpobject
 * @e2 wirelink:egpWedgeOutline(number, table): egpobject
 */
export function egpDrawWedgeOutline(
  screen: Wirelink,
  index: number,
  pos: number[] | Table,
  size?: number[],
): EgpObject {
  return egpDrawSized(screen, index, ScreenObjectType.WedgeOutline, pos, size);
}

/**
 * Draws a polygon through three or more `vector2` or `vector4` values. Its position is the mean of its vertices.
 * @e2 wirelink:egpPoly(number, ...): egpobject
 * @e2 wirelink:egpPoly(number, array): egpobject
 * @e2 wirelink:egpPoly(number, table): egpobject
 */
export function egpDrawPoly(screen: Wirelink, index: number, values: unknown[] | Table, types?: TypeName[]): EgpObject {
  return egpDrawVertices(screen, index, ScreenObjectType.Poly, values, types);
}

/**
 * Draws a closed path through three or more points.
 * @e2 wirelink:egpPolyOutline(number, ...): egpobject
 * @e2 wirelink:egpPolyOutline(number, array): egpobject
 * @e2 wirelink:egpPolyOutline(number, table): egpobject
 */
export function egpDrawPolyOutline(
  screen: Wirelink,
  index: number,
  values: unknown[] | Table,
  types?: TypeName[],
): EgpObject {
  return egpDrawVertices(screen, index, ScreenObjectType.PolyOutline, values, types);
}

/**
 * Draws an open path through two or more points.
 * @e2 wirelink:egpLineStrip(number, ...): egpobject
 * @e2 wirelink:egpLineStrip(number, array): egpobject
 * @e2 wirelink:egpLineStrip(number, table): egpobject
 */
export function egpDrawLineStrip(
  screen: Wirelink,
  index: number,
  values: unknown[] | Table,
  types?: TypeName[],
): EgpObject {
  return egpDrawVertices(screen, index, ScreenObjectType.LineStrip, values, types);
}

/**
 * Draws a polygon with three vertices.
 * @e2 wirelink:egpTriangle(number, vector2, vector2, vector2): egpobject
 */
export function egpDrawTriangle(screen: Wirelink, index: number, a: number[], b: number[], c: number[]): EgpObject {
  return egpDraw(screen, index, ScreenObjectType.Poly, ScreenProperty.Vertices, 6, a[0], a[1], b[0], b[1], c[0], c[1]);
}

/**
 * Draws a closed path with three vertices.
 * @e2 wirelink:egpTriangleOutline(number, vector2, vector2, vector2): egpobject
 */
export function egpDrawTriangleOutline(
  screen: Wirelink,
  index: number,
  a: number[],
  b: number[],
  c: number[],
): EgpObject {
  return egpDraw(
    screen,
    index,
    ScreenObjectType.PolyOutline,
    ScreenProperty.Vertices,
    6,
    a[0],
    a[1],
    b[0],
    b[1],
    c[0],
    c[1],
  );
}

/**
 * Draws a line between two points. Its position is the first point.
 * @e2 wirelink:egpLine(number, vector2, vector2): egpobject
 * @e2 wirelink:egpLine(number, table): egpobject
 */
export function egpDrawLine(screen: Wirelink, index: number, from: number[] | Table, to?: number[]): EgpObject {
  if (!Array.isArray(from) || !to) return egpDrawSized(screen, index, ScreenObjectType.Line, from);
  return egpDraw(
    screen,
    index,
    ScreenObjectType.Line,
    ScreenProperty.X,
    from[0],
    ScreenProperty.Y,
    from[1],
    ScreenProperty.X2,
    to[0],
    ScreenProperty.Y2,
    to[1],
  );
}

/**
 * Draws one line of text at a position. Text after 512 bytes is dropped.
 * @e2 wirelink:egpText(number, string, vector2): egpobject
 * @e2 wirelink:egpText(number, table): egpobject
 */
export function egpDrawText(screen: Wirelink, index: number, text: string | Table, pos?: number[]): EgpObject {
  if (!pos) return egpDrawSized(screen, index, ScreenObjectType.Text, text as Table);
  return egpDraw(
    screen,
    index,
    ScreenObjectType.Text,
    ScreenProperty.Text,
    egpTextValue(text as string),
    ScreenProperty.X,
    pos[0],
    ScreenProperty.Y,
    pos[1],
  );
}

/**
 * Draws text that wraps within a box with a position and a size. Lines that do not fit are not drawn.
 * @e2 wirelink:egpTextLayout(number, string, vector2, vector2): egpobject
 * @e2 wirelink:egpTextLayout(number, table): egpobject
 */
export function egpDrawTextLayout(
  screen: Wirelink,
  index: number,
  text: string | Table,
  pos?: number[],
  size?: number[],
): EgpObject {
  const object = egpDrawSized(screen, index, ScreenObjectType.TextLayout, pos ?? (text as Table), size);
  if (pos) egpSetText(screen, index, text as string);
  return object;
}

/**
 * Creates an invisible object at the pixel where the viewer sees a point of the world. Parent other objects to it. On
 * a screen, a positive last number shows only points in front of the screen, and a negative one only points behind
 * it.
 * @e2 wirelink:egp3DTracker(number, vector): egpobject
 * @e2 wirelink:egp3DTracker(number, vector, number): egpobject
 * @e2 wirelink:egp3DTracker(number, table): egpobject
 */
export function egpDrawTracker(screen: Wirelink, index: number, point: Vec | Table, side = 0): EgpObject {
  if (point instanceof Map) return egpDrawSized(screen, index, ScreenObjectType.Tracker, point);
  return egpDraw(
    screen,
    index,
    ScreenObjectType.Tracker,
    ScreenProperty.TargetX,
    point.x,
    ScreenProperty.TargetY,
    point.y,
    ScreenProperty.TargetZ,
    point.z,
    ScreenProperty.Directionality,
    side,
  );
}

/**
 * Draws a copy of an object at an index. The original is an index on this screen, or an object of any screen.
 * @e2 wirelink:egpCopy(number, number): egpobject
 * @e2 wirelink:egpCopy(number, egpobject): egpobject
 */
export function egpCopyIndex(screen: Wirelink, index: number, from: number | EgpObject): EgpObject {
  if (!screen?.linkedTo) return null;
  const original =
    typeof from === "number" ? egpObjectAt(screen, egpRead(screen, from, ScreenProperty.Index, 0)) : from;
  if (!original || !egpObjectIsValid(original))
    return typeof from === "number" ? null : softError("Invalid EGP Object", null);
  return egpObjectAt(screen, host.copyObject(screen.linkedTo, index, original.linkedTo, original.index));
}
