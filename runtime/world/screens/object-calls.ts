/** The calls about one object of a screen. Each does nothing, and gives no value, if the screen or the object is missing. */
import { clamp } from "../../../engine/math/units";
import { defineCall } from "../../chip/call";
import { type CallParam, flag, number, refine, rest, text } from "../../chip/params";
import { ScreenLimit, ScreenParent, ScreenProperty, Slot } from "../../protocol/index";
import { HostCallError } from "../../sandbox/fault";
import type { DrawingDraft } from "../../screens/drawing-draft";
import { editObject, readProperty, VALUE_FUEL } from "../../screens/edits";
import { containsPoint, moveVertices } from "../../screens/geometry";
import { hasField, newObject, OBJECT_TYPES, type ScreenObject } from "../../screens/objects";
import type { ScreensDraft } from "./draft";

/** An E2 script without the family goes on as if no screen were wired. */
export const SCREEN_CALL = { family: "marker", ignoredWhenDisabled: true, fuel: 60 } as const;

/** The fuel for each number in a result's JSON. */
export const JSON_NUMBER_FUEL = 40;

export const ownScreen = refine(text, (name, draft: ScreensDraft) => draft.named(name));

/** As in Wiremod, an index is rounded, and one that is out of range stands for the first or the last. */
const validIndex = (index: number): number => Math.round(clamp(index || 1, 1, ScreenLimit.Objects));

const objectIndex = refine(number, validIndex);

/** A screen's name and an object's index. */
const screenObject: CallParam<{ drawing: DrawingDraft; object: ScreenObject } | undefined, ScreensDraft> = {
  stub: ["string", "number"],
  read(args, at, draft) {
    const drawing = ownScreen.read(args, at, draft)?.drawing;
    const object = drawing?.get(validIndex(args.number(at + 1)));
    return drawing && object && { drawing, object };
  },
};

/** Draws an object in place of any other at its index, and returns the index, or 0 if the screen has no room. */
function draw(drawing: DrawingDraft, object: ScreenObject): number {
  if (!drawing.put(object)) return 0;
  drawing.show(object.index);
  return object.index;
}

export const OBJECT_CALLS = {
  /**
   * Takes a `ScreenObjectType`, a flag, and an edit. With the flag, an object of the same type at the index keeps the
   * properties that the edit does not set.
   */
  drawObject: defineCall({
    ...SCREEN_CALL,
    fuel: 120,
    params: [ownScreen, objectIndex, number, flag, rest],
    returns: "number",
    handle({ run }: ScreensDraft, screen, index, typeId, keeps, edit) {
      const type = OBJECT_TYPES[typeId];
      if (!type) throw new HostCallError("There is no such type of object");
      if (!screen) return 0;
      const { drawing } = screen;
      const old = drawing.get(index);
      const base = keeps && old?.type === type && !drawing.isHidden(index) ? old : newObject(index, type);
      return draw(drawing, editObject(base, edit, run.sandbox.charge));
    },
  }),

  editObject: defineCall({
    ...SCREEN_CALL,
    params: [screenObject, rest],
    handle({ run }: ScreensDraft, found, edit) {
      found?.drawing.put(editObject(found.object, edit, run.sandbox.charge));
    },
  }),

  /** Takes the copy's screen and index, and then the original's. Returns as `drawObject` does. */
  copyObject: defineCall({
    ...SCREEN_CALL,
    params: [ownScreen, objectIndex, screenObject],
    returns: "number",
    handle({ run }: ScreensDraft, screen, index, found) {
      if (!screen || !found) return 0;
      const { object } = found;
      run.charge(object.vertices.length * VALUE_FUEL);
      const parent = screen.drawing.canParent(index, object.parent) ? object.parent : ScreenParent.None;
      return draw(screen.drawing, { ...object, index, parent });
    },
  }),

  /** Takes a `ScreenProperty`. Returns NaN if the object does not have it. */
  readObject: defineCall({
    ...SCREEN_CALL,
    params: [screenObject, number],
    returns: "number",
    handle(_: ScreensDraft, found, property) {
      if (!found) return Number.NaN;
      const { drawing, object } = found;
      const value = property === ScreenProperty.Order ? drawing.orderOf(object.index) : readProperty(object, property);
      return typeof value === "number" ? value : Number.NaN;
    },
  }),

  /** Returns a list with the one text, which is empty if the object does not have the property. */
  readObjectText: defineCall({
    ...SCREEN_CALL,
    params: [screenObject, number],
    returns: "json?",
    handle: (_: ScreensDraft, found, property) => found && [String(readProperty(found.object, property) ?? "")],
  }),

  /** Returns 1 if the object exists, and writes its global x, y and angle from `Slot.Result` on. */
  readObjectPose: defineCall({
    ...SCREEN_CALL,
    params: [screenObject],
    returns: "number",
    handle({ run }: ScreensDraft, found) {
      if (!found) return 0;
      const { x, y, angle } = found.drawing.globalPose(found.object);
      run.sandbox.shared.set([x, y, angle], Slot.Result);
      return 1;
    },
  }),

  /** Returns x and y in turn. With the flag, they are global. */
  readObjectVertices: defineCall({
    ...SCREEN_CALL,
    params: [screenObject, flag],
    returns: "json?",
    handle({ run }: ScreensDraft, found, isGlobal) {
      if (!found || !hasField(found.object, "vertices")) return undefined;
      const { drawing, object } = found;
      run.charge(object.vertices.length * JSON_NUMBER_FUEL);
      const isMoved = isGlobal && object.parent !== ScreenParent.None;
      return isMoved ? moveVertices(object.vertices, object, drawing.globalPose(object)) : object.vertices;
    },
  }),

  objectContains: defineCall({
    ...SCREEN_CALL,
    fuel: 200,
    params: [screenObject, number, number],
    returns: "number",
    handle({ run }: ScreensDraft, found, x, y) {
      if (!found) return 0;
      const { drawing, object } = found;
      run.charge(object.vertices.length * 2 * VALUE_FUEL);
      return Number(containsPoint(object, drawing.globalPose(object), drawing.coordinates.topLeft, x, y));
    },
  }),

  /** Takes a place and 0, or another object's index and 1 for above or −1 for below. */
  orderObject: defineCall({
    ...SCREEN_CALL,
    params: [screenObject, number, number],
    handle(_: ScreensDraft, found, target, side) {
      found?.drawing.reorder(found.object.index, side ? validIndex(target) : target, side || 0);
    },
  }),

  /** Takes the parent's index, or `ScreenParent.Cursor`. */
  parentObject: defineCall({
    ...SCREEN_CALL,
    params: [screenObject, number],
    handle(_: ScreensDraft, found, parent) {
      found?.drawing.setParent(found.object, parent === ScreenParent.Cursor ? parent : validIndex(parent));
    },
  }),

  unparentObject: defineCall({
    ...SCREEN_CALL,
    params: [screenObject],
    handle: (_: ScreensDraft, found) => found?.drawing.setParent(found.object, ScreenParent.None),
  }),

  showObject: defineCall({
    ...SCREEN_CALL,
    params: [screenObject, flag],
    handle: (_: ScreensDraft, found, isShown) => found?.drawing[isShown ? "show" : "hide"](found.object.index),
  }),

  removeObject: defineCall({
    ...SCREEN_CALL,
    params: [screenObject],
    handle: (_: ScreensDraft, found) => found?.drawing.remove(found.object.index),
  }),
};
