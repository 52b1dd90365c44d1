/** Reads an object by its index. A missing object or property gives −1 in each component. */
import { ScreenProperty } from "../../../../protocol/index";
import { bodyWithId, host } from "../core/bridge";
import { type E2Array, type Entity, Vector } from "../core/values";
import { entityBody } from "../entity/entity";
import type { Wirelink } from "../port/wirelink-value";
import { type EgpObject, egpObjectAt, egpRead, egpReadAll, egpReadText } from "./object-value";
import { egpResultVector } from "./screen";

/**
 * An object's position relative to its parent, or (−1, −1).
 * @e2 wirelink:egpPos(number): vector2
 */
export function egpGetPos(screen: Wirelink, index: number): number[] {
  return egpReadAll(screen, index, ScreenProperty.X, 2);
}

/**
 * A box's sides or a circle's radii, or (−1, −1).
 * @e2 wirelink:egpSize(number): vector2
 */
export function egpGetSize(screen: Wirelink, index: number): number[] {
  return egpReadAll(screen, index, ScreenProperty.Width, 2);
}

/**
 * An object's red, green, blue and alpha, or −1 for each.
 * @e2 wirelink:egpColor4(number): vector4
 */
export function egpRgba(screen: Wirelink, index: number): number[] {
  return egpReadAll(screen, index, ScreenProperty.Red, 4);
}

/**
 * An object's red, green and blue, or −1 for each.
 * @e2 wirelink:egpColor(number): vector
 */
export function egpRgb(screen: Wirelink, index: number): Vec {
  const [r, g, b] = egpReadAll(screen, index, ScreenProperty.Red, 3);
  return new Vector(r, g, b);
}

/**
 * A line's width, a text's height or the angle that a wedge lacks, or −1.
 * @e2 wirelink:egpSizeNum(number): number
 */
export function egpGetSizeNum(screen: Wirelink, index: number): number {
  return egpRead(screen, index, ScreenProperty.Size);
}

/**
 * An object's opacity from 0 to 255, or −1.
 * @e2 wirelink:egpAlpha(number): number
 */
export function egpGetAlpha(screen: Wirelink, index: number): number {
  return egpRead(screen, index, ScreenProperty.Alpha);
}

/**
 * An object's angle relative to its parent, from 0 to 360, or −1.
 * @e2 wirelink:egpAngle(number): number
 */
export function egpGetAngle(screen: Wirelink, index: number): number {
  return egpRead(screen, index, ScreenProperty.Angle);
}

/**
 * The radius of a rounded box's corners, or −1.
 * @e2 wirelink:egpRadius(number): number
 */
export function egpGetRadius(screen: Wirelink, index: number): number {
  return egpRead(screen, index, ScreenProperty.Radius);
}

/**
 * The number of sides of a circle, a wedge or a rounded box, or −1.
 * @e2 wirelink:egpFidelity(number): number
 */
export function egpGetFidelity(screen: Wirelink, index: number): number {
  return egpRead(screen, index, ScreenProperty.Fidelity);
}

/**
 * The index of an object's parent, or 0 if it has none. The result is −1 for the cursor, and for a missing object.
 * @e2 wirelink:egpParent(number): number
 */
export function egpGetParent(screen: Wirelink, index: number): number {
  return egpRead(screen, index, ScreenProperty.Parent);
}

/**
 * An object's place in the drawing order, from 1 at the bottom, or −1.
 * @e2 wirelink:egpOrder(number): number
 */
export function egpOrderOf(screen: Wirelink, index: number): number {
  return egpRead(screen, index, ScreenProperty.Order) || -1;
}

/**
 * The name of an object's material.
 * @e2 wirelink:egpMaterial(number): string
 */
export function egpGetMaterial(screen: Wirelink, index: number): string {
  return egpReadText(screen, index, ScreenProperty.Material);
}

/**
 * An object's type, such as "Box", or an empty string.
 * @e2 wirelink:egpObjectType(number): string
 */
export function egpGetType(screen: Wirelink, index: number): string {
  return egpReadText(screen, index, ScreenProperty.Type);
}

/**
 * 1 if the screen shows an object with this index.
 * @e2 wirelink:egpHasObject(number): number
 */
export function egpHasIndex(screen: Wirelink, index: number): number {
  return egpOrderOf(screen, index) > 0 ? 1 : 0;
}

/**
 * The entity that a 3D tracker follows.
 * @e2 wirelink:egpTrackerParent(number): entity
 */
export function egpTrackedEntity(screen: Wirelink, index: number): Entity {
  const body = bodyWithId(egpRead(screen, index, ScreenProperty.Body, 0));
  return entityBody(body);
}

/**
 * An object's x, y and angle on the screen, after its parents have moved it. The cursor and a 3D tracker count as (0,
 * 0).
 * @e2 wirelink:egpGlobalPos(number): vector
 */
export function egpGlobalPose(screen: Wirelink, index: number): Vec {
  return egpResultVector(screen?.linkedTo && host.readObjectPose(screen.linkedTo, index));
}

/** Undefined for an object that has no vertices. */
export function egpPoints(screen: Wirelink, index: number, isGlobal: boolean): E2Array | undefined {
  const json = screen?.linkedTo && host.readObjectVertices(screen.linkedTo, index, isGlobal);
  if (!json) return undefined;
  const [numbers, points] = [JSON.parse(json), [undefined] as E2Array];
  for (let i = 0; i < numbers.length; i += 2) points.push([numbers[i], numbers[i + 1]]);
  return points;
}

/**
 * An array of a line's or a polygon's vertices, relative to its parent.
 * @e2 wirelink:egpVertices(number): array
 */
export function egpGetVertices(screen: Wirelink, index: number): E2Array {
  return egpPoints(screen, index, false) ?? [undefined];
}

/**
 * An array of a line's or a polygon's vertices on the screen. As in the game, any other object gives three zeros.
 * @e2 wirelink:egpGlobalVertices(number): array
 */
export function egpGetGlobalVertices(screen: Wirelink, index: number): E2Array {
  return egpPoints(screen, index, true) ?? [undefined, 0, 0, 0];
}

/**
 * 1 if a box, a circle, a wedge or a filled convex polygon covers a point.
 * @e2 wirelink:egpObjectContainsPoint(number, vector2): number
 */
export function egpContains(screen: Wirelink, index: number, point: number[]): number {
  return screen?.linkedTo && host.objectContains(screen.linkedTo, index, point[0], point[1]) ? 1 : 0;
}

/**
 * The object with this index, or an invalid object.
 * @e2 wirelink:egpobject(number): egpobject
 */
export function egpFindObject(screen: Wirelink, index: number): EgpObject {
  return egpObjectAt(screen, egpRead(screen, index, ScreenProperty.Index, 0));
}
