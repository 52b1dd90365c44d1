/** The part that chips draw on, and the players who see it as a HUD. */
import { z } from "zod";
import { defineDevice, port } from "../device/definition";
import { NO_BODY } from "../math/ports";
import { number, size } from "../math/value-schemas";
import type { Screen, ScreenState } from "../players/screen-cursor";
import { driverOf, playerWithId, seatNamed } from "../players/seating";
import { defaultSeatOf, seatSetting } from "./links";

export function withViewer(viewers: readonly number[], id: number, isConnected: boolean): readonly number[] {
  if (viewers.includes(id) === isConnected) return viewers;
  return isConnected ? [...viewers, id] : viewers.filter((each) => each !== id);
}

function updateViewers(screen: Screen): void {
  const { world, state } = screen;
  const isPresent = (id: number): boolean => playerWithId(world, id) !== undefined;
  const linked = [driverOf(seatNamed(world, state.seat))?.b?.id ?? NO_BODY, screen.number("Viewer")].filter(
    (id) => id !== NO_BODY && isPresent(id),
  );
  if (linked.length + state.linked.length + state.viewers.length === 0) return;
  let { viewers } = state;
  for (const id of state.linked) if (!linked.includes(id)) viewers = withViewer(viewers, id, false);
  for (const id of linked) if (!state.linked.includes(id)) viewers = withViewer(viewers, id, true);
  for (const id of viewers) if (id !== NO_BODY && !isPresent(id)) viewers = withViewer(viewers, id, false);
  screen.state = { ...state, viewers, linked };
}

export const screen = defineDevice({
  summary: "An EGP screen, or a player's HUD, that chips [draw on](screens.md).",
  law: "A screen has 512 × 512 pixels, and is centred on `at`. It faces `direction`, and its top edge faces its body's +Z, or +X if the screen is level. A HUD has 1,920 × 1,080 pixels, and is shown to the driver of its seat. Neither has a mass or a shape.",
  settings: {
    hud: z.boolean().default(false).describe("Whether the part is a HUD."),
    seat: seatSetting(
      "The seat whose driver sees the HUD. The default is the first seat in the HUD's own contraption.",
    ),
    size: z.tuple([size, size]).default([48, 48]).describe("The width and the height, in units."),
    roll: number(-360, 360).default(0).describe("The picture's anticlockwise rotation, in degrees."),
  },
  inputs: {
    CursorX: port("number", "While this and `CursorY` are from 0 to 512, they are every player's cursor.", -1),
    CursorY: port("number", "The cursor's distance from the top edge, in pixels.", -1),
    Viewer: port("body", "A player who sees the screen as a HUD, without a seat."),
    "0 to 512": port("number", "If nonzero, a HUD stretches 512 × 512 pixels over the whole view."),
  },
  outputs: { User: port("body", "The player who pressed Use on the screen, for one tick.") },
  check: ({ hud, seat }) => (seat !== undefined && !hud ? 'Only a HUD has a seat. Add "hud": true.' : undefined),
  start: (): ScreenState => ({ viewers: [], linked: [], user: NO_BODY }),
  beforeChips(device) {
    if (device.state.seat === undefined)
      device.state.seat = device.settings.hud ? (device.settings.seat ?? defaultSeatOf(device)) : "";
    updateViewers(device);
  },
  afterStep(device) {
    device.write("User", device.state.user);
    device.state.user = NO_BODY;
    updateViewers(device);
  },
});
