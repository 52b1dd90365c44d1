/** Changes an object by its index. A property that the object's type lacks is ignored. */
import { ScreenLimit, ScreenParent, ScreenProperty } from "../../../../protocol/index";
import { host } from "../core/bridge";
import { softError } from "../core/errors";
import { type Entity, type TypeName, Vector } from "../core/values";
import { idForPort } from "../port/encoding";
import type { Wirelink } from "../port/wirelink-value";
import { egpTextValue, egpVertexEdit, egpVertexItems } from "./edits";
import { egpEdit } from "./object-value";
import { egpScreenInfo } from "./screen";

/**
 * Moves an object. A line or a polygon moves as a whole. A `vector` sets a 3D tracker's point.
 * @e2 wirelink:egpPos(number, vector2)
 * @e2 wirelink:egpPos(number, vector)
 */
export function egpSetPosition(screen: Wirelink, index: number, pos: number[] | Vec): void {
  if (!screen?.linkedTo) return;
  if (pos instanceof Vector)
    egpEdit(screen, index, ScreenProperty.TargetX, pos.x, ScreenProperty.TargetY, pos.y, ScreenProperty.TargetZ, pos.z);
  else
    host.editObject(
      screen.linkedTo,
      index,
      ScreenProperty.X,
      (pos as number[])[0],
      ScreenProperty.Y,
      (pos as number[])[1],
    );
}

/**
 * Sets an object's anticlockwise angle, in degrees.
 * @e2 wirelink:egpAngle(number, number)
 */
export function egpSetAngle(screen: Wirelink, index: number, angle: number): void {
  if (screen?.linkedTo) host.editObject(screen.linkedTo, index, ScreenProperty.Angle, angle);
}

/**
 * Places an object at an offset from a pivot, and turns both the offset and the object by an angle.
 * @e2 wirelink:egpAngle(number, vector2, vector2, number)
 */
export function egpTurnAbout(screen: Wirelink, index: number, pivot: number[], offset: number[], angle: number): void {
  const [cos, sin] = [Math.cos(toRad(angle)), Math.sin(toRad(angle))];
  const [x, y] = [pivot[0] + offset[0] * cos + offset[1] * sin, pivot[1] + offset[1] * cos - offset[0] * sin];
  egpEdit(screen, index, ScreenProperty.X, x, ScreenProperty.Y, y, ScreenProperty.Angle, angle);
}

/**
 * A `vector2` sets a box's sides or a circle's radii. A number sets a line's width, a text's height, or the angle
 * that a wedge lacks.
 * @e2 wirelink:egpSize(number, vector2)
 * @e2 wirelink:egpSize(number, number)
 */
export function egpSetSize(screen: Wirelink, index: number, size: number[] | number): void {
  if (!screen?.linkedTo) return;
  if (typeof size === "number") host.editObject(screen.linkedTo, index, ScreenProperty.Size, size);
  else host.editObject(screen.linkedTo, index, ScreenProperty.Width, size[0], ScreenProperty.Height, size[1]);
}

/**
 * Sets the radius of a rounded box's corners.
 * @e2 wirelink:egpRadius(number, number)
 */
export function egpSetRadius(screen: Wirelink, index: number, radius: number): void {
  egpEdit(screen, index, ScreenProperty.Radius, radius);
}

/**
 * Sets the number of sides of a circle, a wedge or a rounded box, from 3 to 180.
 * @e2 wirelink:egpFidelity(number, number)
 */
export function egpSetFidelity(screen: Wirelink, index: number, sides: number): void {
  egpEdit(screen, index, ScreenProperty.Fidelity, sides);
}

/**
 * Sets an object's red, green and blue, and its alpha if there is a fourth value. Each is from 0 to 255.
 * @e2 wirelink:egpColor(number, vector)
 * @e2 wirelink:egpColor(number, vector4)
 * @e2 wirelink:egpColor(number, number, number, number, number)
 */
export function egpSetColor(
  screen: Wirelink,
  index: number,
  color: Vec | number[] | number,
  g?: number,
  b?: number,
  a?: number,
): void {
  if (!screen?.linkedTo) return;
  if (color instanceof Vector)
    host.editObject(
      screen.linkedTo,
      index,
      ScreenProperty.Red,
      color.x,
      ScreenProperty.Green,
      color.y,
      ScreenProperty.Blue,
      color.z,
    );
  else {
    const rgba = g === undefined ? (color as number[]) : [color, g, b, a];
    host.editObject(
      screen.linkedTo,
      index,
      ScreenProperty.Red,
      rgba[0],
      ScreenProperty.Green,
      rgba[1],
      ScreenProperty.Blue,
      rgba[2],
      ScreenProperty.Alpha,
      rgba[3],
    );
  }
}

/**
 * Sets an object's opacity, from 0 to 255.
 * @e2 wirelink:egpAlpha(number, number)
 */
export function egpSetAlpha(screen: Wirelink, index: number, alpha: number): void {
  if (screen?.linkedTo) host.editObject(screen.linkedTo, index, ScreenProperty.Alpha, alpha);
}

/**
 * Stores the name of an object's material. Materials are not drawn, so the object keeps its plain colour.
 * @e2 wirelink:egpMaterial(number, string)
 * @noEffect
 */
export function egpSetMaterial(screen: Wirelink, index: number, name: string): void {
  egpEdit(screen, index, ScreenProperty.Material, egpTextValue(name));
}

/**
 * Screens draw no textures.
 * @e2 wirelink:egpMaterialFromScreen(number, entity)
 * @e2 wirelink:egpFiltering(number, number)
 * @e2 wirelink:egpGlobalFiltering(number)
 * @e2 egpobject:setMaterialFromScreen(entity)
 * @e2 egpobject:setFiltering(number)
 * @noEffect
 */
export function egpTextureNoOp(): void {}

/**
 * No texture filter.
 * @e2 _TEXFILTER_NONE: number
 */
export const EGP_FILTER_NONE = 0;

/**
 * The nearest-neighbour texture filter.
 * @e2 _TEXFILTER_POINT: number
 */
export const EGP_FILTER_POINT = 1;

/**
 * The bilinear texture filter.
 * @e2 _TEXFILTER_LINEAR: number
 */
export const EGP_FILTER_LINEAR = 2;

/**
 * The anisotropic texture filter.
 * @e2 _TEXFILTER_ANISOTROPIC: number
 */
export const EGP_FILTER_ANISOTROPIC = 3;

/**
 * Replaces the text of a text object or a text layout.
 * @e2 wirelink:egpSetText(number, string)
 */
export function egpSetText(screen: Wirelink, index: number, text: string): void {
  if (screen?.linkedTo) host.editObject(screen.linkedTo, index, ScreenProperty.Text, egpTextValue(text));
}

/**
 * Aligns text horizontally, and optionally vertically. 0 is left or top, 1 is the middle, and 2 is right or bottom.
 * @e2 wirelink:egpAlign(number, number)
 * @e2 wirelink:egpAlign(number, number, number)
 */
export function egpSetAlign(screen: Wirelink, index: number, horizontal: number, vertical?: number): void {
  egpEdit(screen, index, ScreenProperty.HorizontalAlign, horizontal);
  if (vertical !== undefined) egpEdit(screen, index, ScreenProperty.VerticalAlign, vertical);
}

/**
 * Sets a text's font, and optionally its height in pixels. A name of more than 30 bytes is refused.
 * @e2 wirelink:egpFont(number, string)
 * @e2 wirelink:egpFont(number, string, number)
 */
export function egpSetFont(screen: Wirelink, index: number, font: string, size?: number): void {
  if (font.length > ScreenLimit.Font) {
    if (egpScreenInfo(screen)) softError("Font string is too long!", undefined);
    return;
  }
  egpEdit(screen, index, ScreenProperty.Font, egpTextValue(font));
  if (size !== undefined) egpSetSize(screen, index, size);
}

/**
 * Replaces a polygon's or a path's vertices with three or more others. Despite its name, the game's function does the
 * same.
 * @e2 wirelink:egpAddVertices(number, array)
 */
export function egpSetVertices(screen: Wirelink, index: number, points: unknown[], types?: TypeName[]): void {
  const items = egpVertexItems(points, types);
  if (items.length >= 3) egpEdit(screen, index, ...egpVertexEdit(items));
}

/**
 * Makes an object's position and angle relative to another object's. A parent that would make a cycle is ignored.
 * @e2 wirelink:egpParent(number, number)
 */
export function egpSetParent(screen: Wirelink, index: number, parent: number): void {
  if (screen?.linkedTo) host.parentObject(screen.linkedTo, index, parent);
}

/**
 * Makes an object's position relative to the viewer's cursor.
 * @e2 wirelink:egpParentToCursor(number)
 */
export function egpFollowCursor(screen: Wirelink, index: number): void {
  egpSetParent(screen, index, ScreenParent.Cursor);
}

/**
 * Makes a 3D tracker's point relative to an entity that has a body.
 * @e2 wirelink:egpParent(number, entity)
 */
export function egpTrack(screen: Wirelink, index: number, entity: Entity): void {
  const id = idForPort(entity);
  if (id) egpEdit(screen, index, ScreenProperty.Body, id);
}

/**
 * Removes an object's parent. The object stays where it is on the screen.
 * @e2 wirelink:egpUnParent(number)
 */
export function egpUnparent(screen: Wirelink, index: number): void {
  if (screen?.linkedTo) host.unparentObject(screen.linkedTo, index);
}

/**
 * Moves an object to a place in the drawing order. Place 1 is the bottom.
 * @e2 wirelink:egpOrder(number, number)
 */
export function egpSetOrder(screen: Wirelink, index: number, place: number): void {
  if (screen?.linkedTo) host.orderObject(screen.linkedTo, index, place, 0);
}

/**
 * Moves an object to just above another.
 * @e2 wirelink:egpOrderAbove(number, number)
 */
export function egpMoveAbove(screen: Wirelink, index: number, other: number): void {
  if (screen?.linkedTo) host.orderObject(screen.linkedTo, index, other, 1);
}

/**
 * Moves an object to just below another.
 * @e2 wirelink:egpOrderBelow(number, number)
 */
export function egpMoveBelow(screen: Wirelink, index: number, other: number): void {
  if (screen?.linkedTo) host.orderObject(screen.linkedTo, index, other, -1);
}

/**
 * Removes an object. Its children stay where they are on the screen.
 * @e2 wirelink:egpRemove(number)
 */
export function egpRemoveIndex(screen: Wirelink, index: number): void {
  if (screen?.linkedTo) host.removeObject(screen.linkedTo, index);
}
