/** A screen's surface, and the point on it that a player aims at and uses. */
import type { Device } from "../device/device";
import { type Pose, toLocal } from "../math/pose";
import { compose, fromAxisAngle, unrotate } from "../math/quat";
import { atan2Deg } from "../math/trig";
import { Z } from "../math/vec3";
import { aimOf, bodyOf, eyeOf, type Player, REACH, traceAim } from "./controls";

interface ScreenSettings {
  readonly hud: boolean;
  readonly seat?: string;
  readonly size: readonly [number, number];
  readonly roll: number;
}

export interface ScreenState {
  /** The name of a HUD's seat. Undefined until the first tick has looked for one, and "" if there is none. */
  seat?: string;
  /** The ids of the players who have the screen as a HUD. */
  viewers: readonly number[];
  /** The last ids of the seat's driver and of the input `Viewer`. A change of either connects and disconnects players. */
  linked: readonly number[];
  /** The id of the player who has used the screen in this tick. */
  user: number;
  /** The chips' drawing, which only the runtime reads. */
  drawing?: object;
}

export type Screen = Device<ScreenSettings, ScreenState>;

/** The side of a screen, in pixels. */
const PIXELS = 512;

export const isScreen = (device: Device<object, object> | undefined): device is Screen =>
  device?.setup.typeName === "screen";

/** The world pose of the picture's centre, with +X to the right, +Y up and +Z towards the viewer. */
export function surfaceOf({ frameA, endA, settings }: Screen): Pose {
  const up = unrotate(frameA.rot, Z);
  // The top edge faces the body's +Z. On a level screen, it faces the part's +X.
  const bearing = Math.abs(up.z) > 1 - 1e-9 ? 0 : atan2Deg(up.y, up.x);
  return { pos: endA.pos, rot: compose(endA.rot, fromAxisAngle(Z, bearing - 90 + settings.roll)) };
}

/** `x` and `y` are fractions of the screen, from its top left corner. A cursor that the inputs set has no `distance`. */
interface Cursor {
  readonly x: number;
  readonly y: number;
  readonly distance?: number;
}

const ifOnScreen = (cursor: Cursor): Cursor | undefined =>
  cursor.x >= 0 && cursor.x <= 1 && cursor.y >= 0 && cursor.y <= 1 ? cursor : undefined;

/** The point that the inputs give, or else the point that the player aims at from the front. A HUD has no cursor. */
export function cursorOn(screen: Screen, player: Player | undefined): Cursor | undefined {
  const { hud, size } = screen.settings;
  if (hud) return undefined;
  const given = ifOnScreen({ x: screen.number("CursorX") / PIXELS, y: screen.number("CursorY") / PIXELS });
  if (given || !player) return given;
  const surface = surfaceOf(screen);
  const [eye, aim] = [toLocal(surface, eyeOf(player)), unrotate(surface.rot, aimOf(player))];
  if (!(aim.z < 0 && eye.z >= 0)) return undefined;
  const distance = -eye.z / aim.z;
  const [right, up] = [eye.x + aim.x * distance, eye.y + aim.y * distance];
  return ifOnScreen({ x: 0.5 + right / size[0], y: 0.5 - up / size[1], distance });
}

/** Whether the cursor is within reach, with nothing but the screen's own body before it. */
function canReach(player: Player, screen: Screen, { distance }: Cursor): boolean {
  if (distance === undefined) return true;
  if (distance > REACH) return false;
  const { hit, body } = traceAim(player, distance);
  return !hit || body === screen.a;
}

/**
 * Call this when a player presses Use. Returns true for a click at a cursor that a screen's inputs have set. Such a press
 * must do nothing else, so that a driver who clicks stays in the seat.
 */
export function useScreens(player: Player): boolean {
  let isClick = false;
  for (const device of player.world.devices) {
    if (!isScreen(device)) continue;
    const cursor = cursorOn(device, player);
    if (!cursor || !canReach(player, device, cursor)) continue;
    device.state.user = bodyOf(player).id;
    isClick ||= cursor.distance === undefined;
  }
  return isClick;
}
