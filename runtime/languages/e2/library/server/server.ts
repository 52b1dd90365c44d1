/** The world's settings, and fixed answers to questions about a Garry's Mod server. */
import { host } from "../core/bridge";
import { type E2Array, Vector } from "../core/values";
import { worldInfo } from "../entity/body-info";

/**
 * The world's gravity, in units/s².
 * @e2 gravity(): number
 */
export function worldGravity(): number {
  return gravity();
}

/**
 * The world's gravity as a vector, in units/s².
 * @e2 propGravity(): vector
 */
export function worldGravityVector(): Vec {
  return new Vector(0, 0, -gravity());
}

/**
 * The length of a tick, in seconds.
 * @e2 _TICKINTERVAL: number
 */
export const SECONDS_PER_TICK = tickInterval();

/**
 * The length of a tick, in seconds. This always equals `tickInterval()`, because simulated time never lags.
 * @e2 tickRealInterval(): number
 */
export function realTickSeconds(): number {
  return SECONDS_PER_TICK;
}

/**
 * The scene's `airDensity`.
 * @e2 airDensity(): number
 */
export function worldAirDensity(): number {
  return worldInfo().airDensity;
}

/**
 * The maximum speed of a body, in units/s.
 * @e2 speedLimit(): number
 */
export function worldSpeedLimit(): number {
  return worldInfo().speedLimit;
}

/**
 * The maximum angular speed of a body, in deg/s.
 * @e2 angSpeedLimit(): number
 */
export function worldAngularSpeedLimit(): number {
  return worldInfo().spinLimit;
}

/**
 * Always 10, the game's default, in kg. Friction here does not depend on this setting.
 * @e2 minFrictionMass(): number
 */
export function worldMinFrictionMass(): number {
  return 10;
}

/**
 * Always 2500, the game's default, in kg. Friction here does not depend on this setting.
 * @e2 maxFrictionMass(): number
 */
export function worldMaxFrictionMass(): number {
  return 2500;
}

/**
 * Always -1, which Wiremod also gives when it does not know its version.
 * @e2 _WIREVERSION: number
 */
export const WIREMOD_VERSION = -1;

/**
 * Always "Tickchip".
 * @e2 _WIREVERSION_STR: string
 */
export const WIREMOD_VERSION_TEXT = "Tickchip";

/**
 * The contents at a world point: "solid" below the ground, "water" in water, and otherwise "empty". Bodies are ignored.
 * @e2 pointContents(vector): string
 */
export function contentsAt({ x, y, z }: Vec): string {
  return host.contentsAt(x, y, z);
}

/**
 * The contents at a world point, as an array that has "solid", "water" or no item.
 * @e2 pointContentsArray(vector): array
 */
export function contentsArrayAt(point: Vec): E2Array {
  const contents = contentsAt(point);
  return contents === "empty" ? [undefined] : [undefined, contents];
}

/**
 * 1 if the `pointContents` of the point is one of the comma-separated names.
 * @e2 pointHasContent(vector, string): number
 */
export function contentsInclude(point: Vec, names: string): number {
  return names.toLowerCase().split(",").includes(contentsAt(point)) ? 1 : 0;
}

/**
 * 1 unless the point is below the ground. The world has no walls.
 * @e2 vector:isInWorld(): number
 */
export function pointIsInWorld(point: Vec): number {
  return contentsAt(point) === "solid" ? 0 : 1;
}

/**
 * Always "tickchip": there is no map and no server.
 * @e2 _MAP: string
 * @e2 _SERVERUUID: string
 */
export const SERVER_NAME = "tickchip";

/**
 * Always "tickchip": there is no map and no server.
 * @e2 map(): string
 * @e2 hostname(): string
 * @e2 serverUUID(): string
 */
export function serverName(): string {
  return SERVER_NAME;
}

/**
 * Always "loopback", as in a single-player game.
 * @e2 hostip(): string
 */
export function serverAddress(): string {
  return "loopback";
}

/**
 * Always "Sandbox".
 * @e2 _GAMEMODE: string
 */
export const GAME_MODE = "Sandbox";

/**
 * Always "Sandbox".
 * @e2 gamemode(): string
 */
export function serverGameMode(): string {
  return GAME_MODE;
}

/**
 * Always 128, which is Garry's Mod's maximum. A scene has no such limit.
 * @e2 _MAXPLAYERS: number
 */
export const MAX_PLAYERS = 128;

/**
 * Always 128, which is Garry's Mod's maximum. A scene has no such limit.
 * @e2 maxPlayers(): number
 */
export function serverMaxPlayers(): number {
  return MAX_PLAYERS;
}

/**
 * Always 1: there is no network.
 * @e2 _SINGLEPLAYER: number
 */
export const SINGLE_PLAYER = 1;

/**
 * Always 1: there is no network.
 * @e2 isSinglePlayer(): number
 * @e2 isLan(): number
 */
export function serverIsLocal(): number {
  return SINGLE_PLAYER;
}

/**
 * Always 0: there is no server.
 * @e2 _DEDICATED: number
 */
export const DEDICATED_SERVER = 0;

/**
 * Always 0: there is no server.
 * @e2 isDedicated(): number
 */
export function serverIsDedicated(): number {
  return DEDICATED_SERVER;
}
