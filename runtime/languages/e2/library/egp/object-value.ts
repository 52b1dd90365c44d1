/** An `egpobject` is a screen's name and an index. The object itself is on the host. */
import { ScreenProperty } from "../../../../protocol/index";
import { host } from "../core/bridge";
import { softError } from "../core/errors";
import type { Wirelink } from "../port/wirelink-value";

/** The field `linkedTo` lets an object stand in for its screen's wirelink. port/encoding.ts also knows these fields. */
export type EgpObject = { readonly linkedTo: string; readonly index: number } | null;

/** Objects are interned, so that drawing allocates nothing, and `changed` can compare them by identity. */
const internedEgpObjects = new Map<string, EgpObject[]>();

/** `index` is a host call's result, which is 0, NaN or undefined if there is no object. */
export function egpObjectAt(screen: Wirelink, index: number): EgpObject {
  if (!screen || !index) return null;
  const { linkedTo } = screen;
  const objects = internedEgpObjects.get(linkedTo) ?? [];
  if (objects.length === 0) internedEgpObjects.set(linkedTo, objects);
  objects[index] ??= { linkedTo, index };
  return objects[index];
}

/** A number property of an object, or `fallback` if there is no such object or property. */
export function egpRead(screen: Wirelink, index: number, property: ScreenProperty, fallback = -1): number {
  const value = screen?.linkedTo ? host.readObject(screen.linkedTo, index, property) : undefined;
  return value === undefined || Number.isNaN(value) ? fallback : value;
}

/** Consecutive number properties. */
export function egpReadAll(screen: Wirelink, index: number, first: ScreenProperty, count: number): number[] {
  const values = [];
  for (let i = 0; i < count; i++) values.push(egpRead(screen, index, first + i));
  return values;
}

export function egpReadText(screen: Wirelink, index: number, property: ScreenProperty): string {
  const json = screen?.linkedTo && host.readObjectText(screen.linkedTo, index, property);
  return json ? JSON.parse(json)[0] : "";
}

/**
 * 1 if the object exists, even if it is hidden.
 * @e2 operator is(egpobject): number
 */
export function egpObjectIsValid(object: EgpObject): number {
  return object?.index && egpRead(object, object.index, ScreenProperty.Index) > 0 ? 1 : 0;
}

/** Calls `action` with the object's screen and index. An invalid object is a soft error, and gives `action` no screen. */
export function onEgpObject<Args extends unknown[], Result>(
  object: EgpObject,
  action: (screen: Wirelink, index: number, ...args: Args) => Result,
  ...args: Args
): Result {
  if (!egpObjectIsValid(object)) return softError("Invalid EGP Object", action(null, 0, ...args));
  return action(object, (object as NonNullable<EgpObject>).index, ...args);
}

/** `edit` has each `ScreenProperty` and its value in turn. */
export function egpEdit(screen: Wirelink, index: number, ...edit: unknown[]): void {
  if (screen?.linkedTo) host.editObject(screen.linkedTo, index, ...edit);
}
