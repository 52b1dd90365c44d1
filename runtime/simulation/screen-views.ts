/** Plain-data views of the screens, for renderers. */

import { toWorld } from "../../engine/math/pose";
import { IDENTITY } from "../../engine/math/quat";
import { toTriple, vec3 } from "../../engine/math/vec3";
import { eyeOf, eyeRotation, isPlayer, type Player } from "../../engine/players/controls";
import { cursorOn, isScreen, type Screen, surfaceOf } from "../../engine/players/screen-cursor";
import { playerWithId } from "../../engine/players/seating";
import type { World } from "../../engine/world/world";
import { ScreenParent, ScreenSize } from "../protocol/index";
import {
  type DisplayItem,
  displayList,
  type ScreenCamera,
  type ScreenContents,
  type ScreenLayout,
} from "../screens/display-list";
import { drawingOf } from "../world/screens/draft";
import { pixelsOf } from "../world/screens/screen-calls";
import { frameOfBody, placementOf } from "./views";

export interface ScreenView extends ScreenLayout {
  /** From the bottom to the top. */
  readonly items: readonly DisplayItem[];
}

/** The game's default field of view, from top to bottom, in degrees. */
const PLAYER_FOV = 60;

/** The eye of E2's stand-in for an owner who has no player. */
const STAND_IN = { pos: vec3(-128, 0, 64), rot: IDENTITY };

export const screensIn = (world: World): Screen[] => [...world.devices].filter(isScreen);

/** The screen's first viewer, or else the first player. */
const watcherOf = (world: World, { state }: Screen): Player | undefined =>
  playerWithId(world, state.viewers[0]) ?? [...world.devices].find(isPlayer);

export function contentsOf(world: World, screen: Screen): ScreenContents {
  const { hud, size } = screen.settings;
  const { objects } = drawingOf(screen);
  const targets = objects.flatMap(({ type, index, body, targetX, targetY, targetZ }) => {
    if (type !== "3DTracker") return [];
    const [point, frame] = [vec3(targetX, targetY, targetZ), frameOfBody(world, body)];
    return [[index, toTriple(frame ? toWorld(frame, point) : point)]];
  });
  const hasCursor = objects.some(({ parent }) => parent === ScreenParent.Cursor);
  const cursor = hasCursor ? cursorOn(screen, watcherOf(world, screen)) : undefined;
  return {
    name: screen.name,
    hud,
    ...pixelsOf(hud),
    ...placementOf(surfaceOf(screen)),
    size: [size[0], size[1]],
    viewers: screen.state.viewers.flatMap((id) => (id === 0 ? "" : (world.body(id)?.name ?? []))),
    objects,
    isStretched: hud && screen.number("0 to 512") !== 0,
    ...(hasCursor && { cursor: cursor ? [cursor.x * ScreenSize.Side, cursor.y * ScreenSize.Side] : [-1, -1] }),
    targets: Object.fromEntries(targets),
  };
}

export function defaultCamera(world: World, screen: Screen): ScreenCamera {
  const player = watcherOf(world, screen);
  const eye = player ? { pos: eyeOf(player), rot: eyeRotation(player) } : STAND_IN;
  return { ...placementOf(eye), fov: PLAYER_FOV };
}

export const viewScreens = (world: World, camera?: ScreenCamera): ScreenView[] =>
  screensIn(world).map((screen) => {
    const contents = contentsOf(world, screen);
    const { objects, isStretched, cursor, targets, ...layout } = contents;
    return { ...layout, items: displayList(contents, camera ?? defaultCamera(world, screen)) };
  });
