/** The functions about a whole screen: its coordinates, its frames and its cursor. */
import { type ScreenInfo, ScreenLimit, Slot } from "../../../../protocol/index";
import { host, sharedNumbers } from "../core/bridge";
import { raise, softError } from "../core/errors";
import { type E2Array, type Entity, Vector } from "../core/values";
import { standIn } from "../entity/players";
import { idForPort } from "../port/encoding";
import type { Wirelink } from "../port/wirelink-value";
import { egpTextValue } from "./edits";

export function egpScreenInfo(screen: Wirelink): ScreenInfo | undefined {
  const json = screen?.linkedTo && host.describeScreen(screen.linkedTo);
  return json ? JSON.parse(json) : undefined;
}

/** The screen's name. An invalid wirelink is a soft error, and gives an empty name. */
export function requireEgpScreen(screen: Wirelink): string {
  return screen?.linkedTo && host.countObjects(screen.linkedTo) >= 0
    ? screen.linkedTo
    : softError("Invalid wirelink!", "");
}

/** The vector that a host call has written to the shared slots, or zero if the call has not. */
export function egpResultVector(isWritten: unknown): Vec {
  if (!isWritten) return new Vector(0, 0, 0);
  return new Vector(sharedNumbers[Slot.Result], sharedNumbers[Slot.Result + 1], sharedNumbers[Slot.Result + 2]);
}

function egpObjectList(screen: Wirelink): [index: number, type: string][] {
  const name = requireEgpScreen(screen);
  return name ? JSON.parse(host.listObjects(name) as string) : [];
}

/**
 * Removes every object.
 * @e2 wirelink:egpClear()
 */
export function egpClearScreen(screen: Wirelink): void {
  if (screen?.linkedTo) host.clearScreen(screen.linkedTo);
}

/**
 * The number of objects on the screen, or −1 for an invalid wirelink.
 * @e2 wirelink:egpNumObjects(): number
 */
export function egpCountObjects(screen: Wirelink): number {
  const name = requireEgpScreen(screen);
  return name ? host.countObjects(name) : -1;
}

/**
 * The largest index of an object: 300.
 * @e2 egpMaxObjects(): number
 */
export function egpObjectLimit(): number {
  return ScreenLimit.Objects;
}

/**
 * An array of the objects' indices, from the bottom to the top.
 * @e2 wirelink:egpObjectIndexes(): array
 */
export function egpListIndices(screen: Wirelink): E2Array {
  return [undefined, ...egpObjectList(screen).map(([index]) => index)];
}

/**
 * An array that has each object's type at the object's index.
 * @e2 wirelink:egpObjectTypes(): array
 */
export function egpListTypes(screen: Wirelink): E2Array {
  const types: E2Array = [undefined];
  for (const [index, type] of egpObjectList(screen)) types[index] = type;
  return types;
}

/**
 * Sets the coordinates of the left and right edges, and of the top and bottom edges. They apply to objects that are
 * drawn or changed afterwards.
 * @e2 wirelink:egpScale(vector2, vector2)
 */
export function egpSetScale(screen: Wirelink, x: number[], y: number[]): void {
  if (screen?.linkedTo && host.setScreenArea(screen.linkedTo, x[0], x[1], y[0], y[1])) raise("Invalid EGP scale");
}

/**
 * Sets the coordinates of the top left and the bottom right corners. They apply to objects that are drawn or changed
 * afterwards.
 * @e2 wirelink:egpResolution(vector2, vector2)
 */
export function egpSetResolution(screen: Wirelink, topLeft: number[], bottomRight: number[]): void {
  egpSetScale(screen, [topLeft[0], bottomRight[0]], [topLeft[1], bottomRight[1]]);
}

/**
 * The coordinates of the screen's centre.
 * @e2 wirelink:egpOrigin(): vector2
 */
export function egpCentre(screen: Wirelink): number[] {
  const [left, right, top, bottom] = egpScreenInfo(screen)?.area ?? [0, 0, 0, 0];
  return [(left + right) / 2, (top + bottom) / 2];
}

/**
 * The screen's width and height, in its coordinates.
 * @e2 wirelink:egpSize(): vector2
 */
export function egpExtent(screen: Wirelink): number[] {
  const [left, right, top, bottom] = egpScreenInfo(screen)?.area ?? [0, 0, 0, 0];
  return [Math.abs(right - left), Math.abs(bottom - top)];
}

/**
 * With a nonzero number, the position of a box or a text layout is its top left corner. This applies to objects that
 * are drawn or changed afterwards.
 * @e2 wirelink:egpDrawTopLeft(number)
 */
export function egpSetTopLeft(screen: Wirelink, on: number): void {
  if (screen?.linkedTo) host.setScreenTopLeft(screen.linkedTo, on !== 0);
}

/**
 * The point of the world at these coordinates. A HUD gives a zero vector.
 * @e2 wirelink:egpToWorld(vector2): vector
 */
export function egpPointInWorld(screen: Wirelink, pos: number[]): Vec {
  const name = requireEgpScreen(screen);
  return egpResultVector(name && host.screenToWorld(name, pos[0], pos[1]));
}

/**
 * The coordinates that a player aims at. Off the screen, each is 1 less than the top left corner's, so (−1, −1) by
 * default.
 * @e2 wirelink:egpCursor(entity): vector2
 */
export function egpCursorOf(screen: Wirelink, who: Entity): number[] {
  if (
    !screen?.linkedTo ||
    host.readScreenCursor(screen.linkedTo, who === standIn ? 0 : idForPort(who) || -1) === undefined
  )
    return [-1, -1];
  return [sharedNumbers[Slot.Result], sharedNumbers[Slot.Result + 1]];
}

/**
 * Saves the screen's objects under a name. Every chip of the owner can load them on any screen.
 * @e2 wirelink:egpSaveFrame(string)
 * @e2 wirelink:egpSaveFrame(number)
 */
export function egpStoreFrame(screen: Wirelink, frame: string | number): void {
  const name = requireEgpScreen(screen);
  if (name && frame === "") softError("Invalid index!", undefined);
  else if (name) host.saveScreenFrame(name, egpTextValue(String(frame)));
}

/**
 * Replaces the screen's objects with a saved frame, if there is one with this name.
 * @e2 wirelink:egpLoadFrame(string)
 * @e2 wirelink:egpLoadFrame(number)
 */
export function egpRestoreFrame(screen: Wirelink, frame: string | number): void {
  if (screen?.linkedTo) host.loadScreenFrame(screen.linkedTo, egpTextValue(String(frame)));
}
