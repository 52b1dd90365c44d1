/** The methods of the type `egpobject`. A method of an invalid object is a soft error. */
import { ScreenLimit, ScreenParent, ScreenProperty } from "../../../../protocol/index";
import { host } from "../core/bridge";
import { softError } from "../core/errors";
import { defaultValue, type E2Array, type Entity, type Table, type TypeName, Vector } from "../core/values";
import type { Wirelink } from "../port/wirelink-value";
import { wirelinkEquals } from "../wirelink/wirelink";
import { EGP_KEYS, egpTableEdit } from "./edits";
import { egpContains, egpGetMaterial, egpGlobalPose, egpOrderOf, egpPoints, egpRgb, egpTrackedEntity } from "./getters";
import {
  type EgpObject,
  egpEdit,
  egpObjectAt,
  egpObjectIsValid,
  egpRead,
  egpReadAll,
  egpReadText,
  onEgpObject,
} from "./object-value";
import { egpScreenInfo } from "./screen";
import {
  egpMoveAbove,
  egpMoveBelow,
  egpRemoveIndex,
  egpSetAlign,
  egpSetAngle,
  egpSetColor,
  egpSetFont,
  egpSetMaterial,
  egpSetOrder,
  egpSetParent,
  egpSetPosition,
  egpSetSize,
  egpSetText,
  egpSetVertices,
  egpTrack,
  egpTurnAbout,
  egpUnparent,
} from "./setters";
import { egpCopyIndex } from "./shapes";

/**
 * An invalid object.
 * @e2 noegpobject(): egpobject
 */
export function nullEgpObject(): EgpObject {
  return null;
}

/**
 * 1 if both have the same screen and index, or both are `noegpobject()`.
 * @e2 operator ==(egpobject, egpobject): number
 */
export function egpObjectEquals(object: EgpObject, other: EgpObject): number {
  return object?.index === other?.index ? wirelinkEquals(object, other) : 0;
}

/**
 * The object's type, as in "[EGPObject] Box".
 * @e2 toString(egpobject): string
 * @e2 egpobject:toString(): string
 */
export function egpObjectToString(object: EgpObject): string {
  return `[EGPObject] ${egpReadText(object, object?.index ?? 0, ScreenProperty.Type) || "NULL"}`;
}

/**
 * The object's type, such as "Box", or "Unknown".
 * @e2 egpobject:getObjectType(): string
 */
export function egpObjectType(object: EgpObject): string {
  return egpReadText(object, object?.index ?? 0, ScreenProperty.Type) || "Unknown";
}

/**
 * The property with this key: x, y, x2, y2, w, h, r, g, b, a, size, angle, fidelity, radius, halign, valign, text,
 * font or material. Any other key or type gives the type's default value.
 * @e2 operator get(egpobject, string): T
 */
export function egpObjectGet(object: EgpObject, key: string, type: TypeName): unknown {
  const property = EGP_KEYS.get(key);
  if (!object || property === undefined || type !== (property < ScreenProperty.Text ? "number" : "string"))
    return defaultValue(type);
  return type === "number" ? egpRead(object, object.index, property, 0) : egpReadText(object, object.index, property);
}

/**
 * Sets the property with this key. A value of the wrong type is ignored.
 * @e2 operator set(egpobject, string, T)
 */
export function egpObjectSet(object: EgpObject, key: string, value: unknown, type: TypeName): void {
  if (EGP_KEYS.has(key)) onEgpObject(object, egpEdit, ...egpTableEdit(new Map([[key, [type, value]]])));
}

/**
 * Sets the properties that a table names, and returns the object.
 * @e2 egpobject:modify(table): egpobject
 */
export function egpObjectModify(object: EgpObject, changes: Table): EgpObject {
  egpEdit(object, object?.index ?? 0, ...egpTableEdit(changes));
  return object;
}

/**
 * Moves the object. A `vector` sets a 3D tracker's point.
 * @e2 egpobject:setPos(vector2)
 * @e2 egpobject:setPos(vector)
 */
export function egpObjectSetPos(object: EgpObject, pos: number[] | Vec): void {
  onEgpObject(object, egpSetPosition, pos);
}

/**
 * Moves the object. A third number is its angle. A third and a fourth are a line's second end.
 * @e2 egpobject:setPos(number, number)
 * @e2 egpobject:setPos(number, number, number)
 * @e2 egpobject:setPos(number, number, number, number)
 */
export function egpObjectPlace(object: EgpObject, x: number, y: number, ...more: number[]): void {
  const rest =
    more.length === 2
      ? [ScreenProperty.X2, more[0], ScreenProperty.Y2, more[1]]
      : more.flatMap((angle) => [ScreenProperty.Angle, angle]);
  onEgpObject(object, egpEdit, ScreenProperty.X, x, ScreenProperty.Y, y, ...rest);
}

/**
 * Sets the object's anticlockwise angle, in degrees.
 * @e2 egpobject:setAngle(number)
 */
export function egpObjectSetAngle(object: EgpObject, angle: number): void {
  onEgpObject(object, egpSetAngle, angle);
}

/**
 * Places the object at an offset from a pivot, and turns both the offset and the object by an angle.
 * @e2 egpobject:rotateAroundAxis(vector2, vector2, number)
 */
export function egpObjectTurnAbout(object: EgpObject, pivot: number[], offset: number[], angle: number): void {
  onEgpObject(object, egpTurnAbout, pivot, offset, angle);
}

/**
 * Two numbers set a box's sides or a circle's radii. One sets a line's width, a text's height, or the angle that a
 * wedge lacks.
 * @e2 egpobject:setSize(vector2)
 * @e2 egpobject:setSize(number)
 * @e2 egpobject:setSize(number, number)
 */
export function egpObjectSetSize(object: EgpObject, size: number[] | number, height?: number): void {
  onEgpObject(object, egpSetSize, height === undefined ? size : [size as number, height]);
}

/**
 * Sets the object's red, green and blue, and its alpha if there is a fourth value.
 * @e2 egpobject:setColor(vector)
 * @e2 egpobject:setColor(vector4)
 * @e2 egpobject:setColor(number, number, number, number)
 */
export function egpObjectSetColor(
  object: EgpObject,
  color: Vec | number[] | number,
  g?: number,
  b?: number,
  a?: number,
): void {
  onEgpObject(object, egpSetColor, color, g, b, a);
}

/**
 * Sets the object's opacity, from 0 to 255.
 * @e2 egpobject:setAlpha(number)
 */
export function egpObjectSetAlpha(object: EgpObject, alpha: number): void {
  onEgpObject(object, egpEdit, ScreenProperty.Alpha, alpha);
}

/**
 * Sets the number of sides of a circle, a wedge or a rounded box, from 3 to 180.
 * @e2 egpobject:setFidelity(number)
 */
export function egpObjectSetFidelity(object: EgpObject, sides: number): void {
  onEgpObject(object, egpEdit, ScreenProperty.Fidelity, sides);
}

/**
 * Stores the name of the object's material. Materials are not drawn.
 * @e2 egpobject:setMaterial(string)
 * @noEffect
 */
export function egpObjectSetMaterial(object: EgpObject, name: string): void {
  onEgpObject(object, egpSetMaterial, name);
}

/**
 * Replaces the object's text, and optionally its font and its height.
 * @e2 egpobject:setText(string)
 * @e2 egpobject:setText(string, string, number)
 */
export function egpObjectSetText(object: EgpObject, text: string, font?: string, size?: number): void {
  onEgpObject(object, egpSetText, text);
  if (font !== undefined) onEgpObject(object, egpSetFont, font.slice(0, ScreenLimit.Font), size);
}

/**
 * Sets the text's font, and optionally its height in pixels.
 * @e2 egpobject:setFont(string)
 * @e2 egpobject:setFont(string, number)
 */
export function egpObjectSetFont(object: EgpObject, font: string, size?: number): void {
  onEgpObject(object, egpSetFont, font, size);
}

/**
 * Aligns the text horizontally, and optionally vertically. 0 is left or top, 1 is the middle, and 2 is right or
 * bottom.
 * @e2 egpobject:setAlign(number)
 * @e2 egpobject:setAlign(number, number)
 */
export function egpObjectSetAlign(object: EgpObject, horizontal: number, vertical?: number): void {
  onEgpObject(object, egpSetAlign, horizontal, vertical);
}

/**
 * Replaces a polygon's or a path's vertices with three or more others.
 * @e2 egpobject:setVertices(array)
 * @e2 egpobject:setVertices(...)
 */
export function egpObjectSetVertices(object: EgpObject, points: unknown[] | E2Array, types?: TypeName[]): void {
  onEgpObject(object, egpSetVertices, points, types);
}

/**
 * Makes the object's position and angle relative to those of another object on its screen.
 * @e2 egpobject:parentTo(number)
 * @e2 egpobject:parentTo(egpobject)
 */
export function egpObjectParentTo(object: EgpObject, parent: number | EgpObject): void {
  if (typeof parent === "number") onEgpObject(object, egpSetParent, parent);
  else if (parent && egpObjectIsValid(parent) && wirelinkEquals(object, parent))
    egpObjectParentTo(object, parent.index);
  else softError("Invalid EGP Object", undefined);
}

/**
 * Makes one object's position and angle relative to another's.
 * @e2 wirelink:egpParent(egpobject, egpobject)
 */
export function egpParentObjects(screen: Wirelink, child: EgpObject, parent: EgpObject): void {
  if (egpScreenInfo(screen)) egpObjectParentTo(child, parent);
}

/**
 * Makes the object's position relative to the viewer's cursor.
 * @e2 egpobject:parentToCursor()
 */
export function egpObjectFollowCursor(object: EgpObject): void {
  onEgpObject(object, egpSetParent, ScreenParent.Cursor);
}

/**
 * Makes a 3D tracker's point relative to an entity that has a body.
 * @e2 egpobject:trackerParent(entity)
 */
export function egpObjectTrack(object: EgpObject, entity: Entity): void {
  onEgpObject(object, egpTrack, entity);
}

/**
 * Removes the object's parent. The object stays where it is on the screen.
 * @e2 egpobject:unparent()
 */
export function egpObjectUnparent(object: EgpObject): void {
  onEgpObject(object, egpUnparent);
}

/**
 * Moves the object to a place in the drawing order. Place 1 is the bottom.
 * @e2 egpobject:setOrder(number)
 */
export function egpObjectSetOrder(object: EgpObject, place: number): void {
  if (object) egpSetOrder(object, object.index, place);
}

/**
 * Moves the object to just above another.
 * @e2 egpobject:setOrderAbove(egpobject)
 */
export function egpObjectMoveAbove(object: EgpObject, other: EgpObject): void {
  if (object && other) egpMoveAbove(object, object.index, other.index);
}

/**
 * Moves the object to just below another.
 * @e2 egpobject:setOrderBelow(egpobject)
 */
export function egpObjectMoveBelow(object: EgpObject, other: EgpObject): void {
  if (object && other) egpMoveBelow(object, object.index, other.index);
}

/**
 * Replaces the object with a copy of another.
 * @e2 egpobject:copyFrom(egpobject)
 */
export function egpObjectCopyFrom(object: EgpObject, from: EgpObject): void {
  if (object) egpCopyIndex(object, object.index, from);
}

/**
 * Removes the object, which becomes invalid.
 * @e2 egpobject:remove()
 */
export function egpObjectRemove(object: EgpObject): void {
  if (object) egpRemoveIndex(object, object.index);
}

/**
 * Removes an object from this screen.
 * @e2 wirelink:egpRemove(egpobject)
 */
export function egpRemoveObject(screen: Wirelink, object: EgpObject): void {
  if (wirelinkEquals(screen, object)) egpObjectRemove(object);
}

/**
 * 1 if the object exists, and belongs to this screen.
 * @e2 wirelink:egpHasObject(egpobject): number
 */
export function egpOwnsObject(screen: Wirelink, object: EgpObject): number {
  return egpObjectIsValid(object) && wirelinkEquals(screen, object);
}

/**
 * Stops drawing the object. It stays valid, and its children lose their parent.
 * @e2 egpobject:hide()
 */
export function egpObjectHide(object: EgpObject): void {
  if (object?.linkedTo) host.showObject(object.linkedTo, object.index, false);
}

/**
 * Draws a hidden object again, on top.
 * @e2 egpobject:draw()
 */
export function egpObjectShow(object: EgpObject): void {
  if (object?.linkedTo) host.showObject(object.linkedTo, object.index, true);
}

/**
 * 1 if the object is valid and is not hidden.
 * @e2 egpobject:isVisible(): number
 */
export function egpObjectIsVisible(object: EgpObject): number {
  return egpObjectOrder(object) > 0 ? 1 : 0;
}

/**
 * The object's place in the drawing order, from 1 at the bottom, or −1.
 * @e2 egpobject:getOrder(): number
 */
export function egpObjectOrder(object: EgpObject): number {
  return egpOrderOf(object, object?.index ?? 0);
}

/**
 * The object's position relative to its parent.
 * @e2 egpobject:getPos(): vector2
 */
export function egpObjectPos(object: EgpObject): number[] {
  return onEgpObject(object, egpReadAll, ScreenProperty.X, 2);
}

/**
 * The object's x, y and angle relative to its parent.
 * @e2 egpobject:getPosAng(): vector
 */
export function egpObjectPose(object: EgpObject): Vec {
  const [x, y, angle] = onEgpObject(object, egpReadAll, ScreenProperty.X, 3);
  return new Vector(x, y, angle);
}

/**
 * The object's x, y and angle on the screen, after its parents have moved it.
 * @e2 egpobject:globalPos(): vector
 */
export function egpObjectGlobalPose(object: EgpObject): Vec {
  return onEgpObject(object, egpGlobalPose);
}

/**
 * A box's sides or a circle's radii, or (−1, −1).
 * @e2 egpobject:getSize(): vector2
 */
export function egpObjectSize(object: EgpObject): number[] {
  return onEgpObject(object, egpReadAll, ScreenProperty.Width, 2);
}

/**
 * The object's red, green, blue and alpha.
 * @e2 egpobject:getColor4(): vector4
 */
export function egpObjectRgba(object: EgpObject): number[] {
  return onEgpObject(object, egpReadAll, ScreenProperty.Red, 4);
}

/**
 * The object's red, green and blue.
 * @e2 egpobject:getColor(): vector
 */
export function egpObjectRgb(object: EgpObject): Vec {
  return onEgpObject(object, egpRgb);
}

/**
 * A line's width, a text's height or the angle that a wedge lacks, or −1.
 * @e2 egpobject:getSizeNum(): number
 */
export function egpObjectSizeNum(object: EgpObject): number {
  return onEgpObject(object, egpRead, ScreenProperty.Size);
}

/**
 * The object's opacity, from 0 to 255.
 * @e2 egpobject:getAlpha(): number
 */
export function egpObjectAlpha(object: EgpObject): number {
  return onEgpObject(object, egpRead, ScreenProperty.Alpha);
}

/**
 * The object's angle relative to its parent, from 0 to 360.
 * @e2 egpobject:getAngle(): number
 */
export function egpObjectAngle(object: EgpObject): number {
  return onEgpObject(object, egpRead, ScreenProperty.Angle);
}

/**
 * The radius of a rounded box's corners, or −1.
 * @e2 egpobject:getRadius(): number
 */
export function egpObjectRadius(object: EgpObject): number {
  return onEgpObject(object, egpRead, ScreenProperty.Radius);
}

/**
 * The number of sides of a circle, a wedge or a rounded box, or −1.
 * @e2 egpobject:getFidelity(): number
 */
export function egpObjectFidelity(object: EgpObject): number {
  return egpRead(object, object?.index ?? 0, ScreenProperty.Fidelity);
}

/**
 * The name of the object's material.
 * @e2 egpobject:getMaterial(): string
 */
export function egpObjectMaterial(object: EgpObject): string {
  return onEgpObject(object, egpGetMaterial);
}

/**
 * An array of a line's or a polygon's vertices, relative to its parent.
 * @e2 egpobject:getVertices(): array
 */
export function egpObjectVertices(object: EgpObject): E2Array {
  return egpPoints(object, object?.index ?? 0, false) ?? [undefined];
}

/**
 * An array of a line's or a polygon's vertices on the screen.
 * @e2 egpobject:globalVertices(): array
 */
export function egpObjectGlobalVertices(object: EgpObject): E2Array {
  return onEgpObject(object, egpPoints, true) ?? [undefined];
}

/**
 * The index of the object's parent, 0 if it has none, or −1 for the cursor.
 * @e2 egpobject:parentIndex(): number
 */
export function egpObjectParentIndex(object: EgpObject): number {
  return onEgpObject(object, egpRead, ScreenProperty.Parent, 0);
}

/**
 * The object's parent, or an invalid object.
 * @e2 egpobject:parent(): egpobject
 */
export function egpObjectParent(object: EgpObject): EgpObject {
  return egpObjectAt(object, Math.max(0, egpObjectParentIndex(object)));
}

/**
 * The entity that a 3D tracker follows.
 * @e2 egpobject:trackerParent(): entity
 */
export function egpObjectTrackedEntity(object: EgpObject): Entity {
  return onEgpObject(object, egpTrackedEntity);
}

/**
 * 1 if a box, a circle, a wedge or a filled convex polygon covers a point.
 * @e2 egpobject:containsPoint(vector2): number
 */
export function egpObjectContains(object: EgpObject, point: number[]): number {
  return egpContains(object, object?.index ?? 0, point);
}
