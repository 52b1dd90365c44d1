/** The calls about a whole screen. */
import { toWorld } from "../../../engine/math/pose";
import { toTriple, vec3 } from "../../../engine/math/vec3";
import { cursorOn, surfaceOf } from "../../../engine/players/screen-cursor";
import { playerWithId } from "../../../engine/players/seating";
import { defineCall } from "../../chip/call";
import { flag, json, number, refine, text } from "../../chip/params";
import { SCAN_FUEL } from "../../chip/quota";
import { type ScreenInfo, ScreenLimit, ScreenSize, Slot } from "../../protocol/index";
import { HostCallError } from "../../sandbox/fault";
import { finite } from "../../screens/edits";
import { countVertices, isValidArea } from "../../screens/objects";
import { namesSeenFrom } from "../../text/scoped-names";
import { quote, suggest } from "../../text/suggestions";
import { type OpenScreen, type ScreensDraft, viewersOf } from "./draft";
import { JSON_NUMBER_FUEL, ownScreen, SCREEN_CALL } from "./object-calls";

const DESCRIBE_FUEL = 600;

/** The fuel for comparing one screen's name with a misspelt name. */
const SUGGESTION_FUEL = 1000;

export const pixelsOf = (isHud: boolean): { width: number; height: number } => ({
  width: isHud ? ScreenSize.MonitorWidth : ScreenSize.Side,
  height: isHud ? ScreenSize.MonitorHeight : ScreenSize.Side,
});

const describe = (screen: OpenScreen): ScreenInfo => ({
  name: screen.device.name,
  ...pixelsOf(screen.device.settings.hud),
  area: screen.drawing.coordinates.area,
  viewers: viewersOf(screen),
  user: screen.device.number("User"),
});

const frameName = refine(json, (name) => String(name).slice(0, ScreenLimit.FrameName));

export const SCREEN_CALLS = {
  /** As `describeScreen`, but throws if the chip cannot use the screen. */
  findScreen: defineCall({
    family: "marker",
    fuel: DESCRIBE_FUEL,
    params: [text],
    returns: "json",
    handle(draft: ScreensDraft, name) {
      const found = draft.find(name);
      if (typeof found !== "string") return describe(draft.open(found));
      draft.run.require("find");
      const names = draft.ownScreens().map((each) => each.name);
      draft.run.charge(names.length * SUGGESTION_FUEL);
      const written = name.slice(0, 64);
      const advice = suggest(written, namesSeenFrom(draft.bodies.scope, names));
      throw new HostCallError(`Cannot draw on ${quote(written)}: ${found}. ${advice}`.trim());
    },
  }),

  describeScreen: defineCall({
    ...SCREEN_CALL,
    fuel: DESCRIBE_FUEL,
    params: [ownScreen],
    returns: "json?",
    handle: (_: ScreensDraft, screen) => screen && describe(screen),
  }),

  /** Returns −1 for a missing screen. */
  countObjects: defineCall({
    ...SCREEN_CALL,
    params: [ownScreen],
    returns: "number",
    handle: (_: ScreensDraft, screen) => screen?.drawing.count ?? -1,
  }),

  /** Returns each visible object's index and type, from the bottom to the top. */
  listObjects: defineCall({
    ...SCREEN_CALL,
    params: [ownScreen],
    returns: "json?",
    handle({ run }: ScreensDraft, screen) {
      run.charge((screen?.drawing.count ?? 0) * JSON_NUMBER_FUEL);
      return screen?.drawing.list().map(({ index, type }) => [index, type]);
    },
  }),

  clearScreen: defineCall({
    ...SCREEN_CALL,
    fuel: 300,
    params: [ownScreen],
    handle: (_: ScreensDraft, screen) => screen?.drawing.replaceAll([]),
  }),

  /** Takes the coordinates of the left, right, top and bottom edges. Returns 1 if it refuses them. */
  setScreenArea: defineCall({
    ...SCREEN_CALL,
    params: [ownScreen, number, number, number, number],
    returns: "number",
    handle(_: ScreensDraft, screen, ...edges) {
      const area = edges.map(finite);
      if (!screen) return 0;
      if (!isValidArea(area)) return 1;
      screen.drawing.coordinates = { ...screen.drawing.coordinates, area };
      return 0;
    },
  }),

  setScreenTopLeft: defineCall({
    ...SCREEN_CALL,
    params: [ownScreen, flag],
    handle(_: ScreensDraft, screen, topLeft) {
      if (screen) screen.drawing.coordinates = { ...screen.drawing.coordinates, topLeft };
    },
  }),

  /** A frame counts against the limits of the screen that it was saved from, and any screen of the owner can load it. */
  saveScreenFrame: defineCall({
    ...SCREEN_CALL,
    params: [ownScreen, frameName],
    handle(draft: ScreensDraft, screen, name) {
      if (!screen) return;
      const { drawing } = screen;
      const frames = [...drawing.frames.filter((each) => each.name !== name), { name, objects: drawing.list() }];
      const count = frames.reduce((sum, { objects }) => sum + objects.length, 0);
      draft.run.charge((count + frames.length) * SCAN_FUEL);
      const vertices = frames.reduce((sum, { objects }) => sum + countVertices(objects), 0);
      if (
        frames.length > ScreenLimit.Frames ||
        count > ScreenLimit.FrameObjects ||
        vertices > ScreenLimit.FrameVertices
      ) {
        const limits = `${ScreenLimit.Frames} frames, with ${ScreenLimit.FrameObjects} objects and ${ScreenLimit.FrameVertices} vertices in all`;
        draft.run.warn(`A screen may save ${limits}, so a frame was not saved.`);
        return;
      }
      const holder = draft.holderOfFrame(name)?.drawing;
      if (holder) holder.frames = holder.frames.filter((each) => each.name !== name);
      drawing.frames = frames;
      drawing.hasDrawn = true;
    },
  }),

  loadScreenFrame: defineCall({
    ...SCREEN_CALL,
    fuel: 300,
    params: [ownScreen, frameName],
    handle(draft: ScreensDraft, screen, name) {
      const frame = screen && draft.holderOfFrame(name)?.drawing.frames.find((each) => each.name === name);
      if (frame) screen?.drawing.replaceAll(frame.objects);
    },
  }),

  /**
   * Takes a player's id, or 0, and writes the cursor's coordinates from `Slot.Result` on. Returns 1 if the cursor is on the
   * screen. Otherwise, the coordinates are each 1 less than the top left corner's.
   */
  readScreenCursor: defineCall({
    ...SCREEN_CALL,
    fuel: 400,
    params: [ownScreen, number],
    returns: "number",
    handle({ run, bodies }: ScreensDraft, screen, id) {
      const [left, right, top, bottom] = screen?.drawing.coordinates.area ?? [0, 0, 0, 0];
      const player = playerWithId(bodies.world, id);
      const cursor = screen && (player || id === 0) ? cursorOn(screen.device, player) : undefined;
      const point = cursor ? [left + cursor.x * (right - left), top + cursor.y * (bottom - top)] : [left - 1, top - 1];
      run.sandbox.shared.set(point, Slot.Result);
      return cursor ? 1 : 0;
    },
  }),

  /** Returns 1 if the screen exists, and writes a point from `Slot.Result` on. The point is zero for a HUD. */
  screenToWorld: defineCall({
    ...SCREEN_CALL,
    fuel: 400,
    params: [ownScreen, number, number],
    returns: "number",
    handle({ run }: ScreensDraft, screen, x, y) {
      if (!screen) return 0;
      const { size, hud } = screen.device.settings;
      const [left, right, top, bottom] = screen.drawing.coordinates.area;
      const local = vec3(
        ((x - left) / (right - left) - 0.5) * size[0],
        (0.5 - (y - top) / (bottom - top)) * size[1],
        0,
      );
      run.sandbox.shared.set(hud ? [0, 0, 0] : toTriple(toWorld(surfaceOf(screen.device), local)), Slot.Result);
      return 1;
    },
  }),

  /** Takes the id of a player that has the chip's owner, or 0 for the stand-in. */
  connectHud: defineCall({
    ...SCREEN_CALL,
    params: [ownScreen, number, flag],
    handle({ run, bodies }: ScreensDraft, screen, id, isConnected) {
      if (id !== 0 && playerWithId(bodies.world, id)?.b?.settings.owner !== run.chip.settings.owner)
        throw new HostCallError("Only a player with the chip's owner can be connected");
      screen?.connections.set(id || 0, isConnected);
    },
  }),
};
