/** Connects players to a screen as their HUD. */
import { type ScreenInfo, ScreenSize } from "../../../../protocol/index";
import { bodyWithId, host } from "../core/bridge";
import { addGameEventHandlers, type GameEventHandlers } from "../core/game-events";
import { fireEvent } from "../core/run";
import type { E2Array, Entity } from "../core/values";
import { isPlayerEntity, standIn } from "../entity/players";
import { chipOwner } from "../player/owner";
import { idForPort } from "../port/encoding";
import { type Wirelink, wirelinkTo } from "../port/wirelink-value";
import { egpScreenInfo, requireEgpScreen } from "./screen";

function egpViewerEntity(id: number): Entity {
  return id ? bodyWithId(id) : standIn;
}

const EGP_HUD_HANDLERS: GameEventHandlers = {
  hudConnect: ([, name, id, isConnected]) =>
    fireEvent("egpHudConnect", wirelinkTo(name), egpViewerEntity(id), isConnected),
};

export function subscribeToHuds(): void {
  if (addGameEventHandlers(EGP_HUD_HANDLERS)) host.subscribeToHuds();
}

/**
 * With a nonzero number, shows the screen as the HUD of the chip's owner. 0 turns this off.
 * @e2 wirelink:egpHudEnable(number)
 */
export function egpConnectOwner(screen: Wirelink, on: number): void {
  const name = requireEgpScreen(screen);
  if (name) host.connectHud(name, idForPort(chipOwner()), on !== 0);
}

/**
 * Shows the screen as the HUD of the chip's owner, or stops showing it.
 * @e2 wirelink:egpHudToggle()
 */
export function egpToggleOwner(screen: Wirelink): void {
  egpConnectOwner(screen, egpScreenInfo(screen)?.viewers.includes(idForPort(chipOwner())) ? 0 : 1);
}

/**
 * An array of the players who have the screen as a HUD.
 * @e2 wirelink:egpConnectedUsers(): array
 */
export function egpViewers(screen: Wirelink): E2Array {
  const viewers = requireEgpScreen(screen) ? (egpScreenInfo(screen) as ScreenInfo).viewers : [];
  return [undefined, ...viewers.map(egpViewerEntity)];
}

/**
 * The width of a player's monitor, which is always 1,920 pixels. Any other entity gives −1.
 * @e2 egpScrW(entity): number
 */
export function egpMonitorWidth(who: Entity): number {
  return isPlayerEntity(who) ? ScreenSize.MonitorWidth : -1;
}

/**
 * The height of a player's monitor, which is always 1,080 pixels. Any other entity gives −1.
 * @e2 egpScrH(entity): number
 */
export function egpMonitorHeight(who: Entity): number {
  return isPlayerEntity(who) ? ScreenSize.MonitorHeight : -1;
}

/**
 * The size of a player's monitor, which is always (1920, 1080). Any other entity gives (−1, −1).
 * @e2 egpScrSize(entity): vector2
 */
export function egpMonitorSize(who: Entity): number[] {
  return [egpMonitorWidth(who), egpMonitorHeight(who)];
}
