/** Properties of bodies and of the world that the script API does not expose. They come from host calls. */

import type { BodyGeometryInfo, BodyPhysicsInfo, PlayerInfo, WorldInfo } from "../../../../protocol/index";
import { host, idOfBody } from "../core/bridge";
import { Vector } from "../core/values";
import { chipCarrier, tickStamp } from "./entity";

const geometryInfoCache = new WeakMap<Body, BodyGeometryInfo>();

export function bodyGeometryInfo(target: Body): BodyGeometryInfo {
  let info = geometryInfoCache.get(target);
  if (!info) {
    info = JSON.parse(host.describeGeometry(idOfBody(target))) as BodyGeometryInfo;
    geometryInfoCache.set(target, info);
  }
  return info;
}

export function bodyPhysicsInfo(target: Body): BodyPhysicsInfo {
  return JSON.parse(host.describePhysics(idOfBody(target)));
}

export function worldInfo(): WorldInfo {
  return JSON.parse(host.describeWorld());
}

/** A search stores each result's class on its body, which costs far less fuel than a host call or a `WeakMap`. */
export type ClassedBody = Body & { className?: string };

export function bodyClass(target: Body): string {
  return (target as ClassedBody).className ?? bodyGeometryInfo(target).className;
}

let chipIsCarrier: boolean | undefined;

/** Whether the carrier is the chip's own entity, as in a dupe. Such a chip has its carrier's joints, and no weld to it. */
export function isChipItsCarrier(): boolean {
  chipIsCarrier ??= chipCarrier !== null && bodyClass(chipCarrier) === "gmod_wire_expression2";
  return chipIsCarrier;
}

export const SEAT_CLASS = "prop_vehicle_prisoner_pod";

export function isPlayerBody(target: Body): boolean {
  return bodyClass(target) === "player";
}

/** True for a body with another owner, which the chip may not change. */
export function isForeignBody(target: Body | null): boolean {
  return target !== null && !bodyGeometryInfo(target).isOwned;
}

/** The offset from a player's origin in the engine (the body's centre) to its origin in Garry's Mod (the feet). */
export const PLAYER_FEET = new Vector(0, 0, -36);

const playerInfoCache = new WeakMap<Body, [stamp: number, info: PlayerInfo]>();

/** The result is cached, so a script sees its own changes to a player from the next tick. */
export function playerInfoOf(target: Body): PlayerInfo {
  let cached = playerInfoCache.get(target);
  if (cached?.[0] !== tickStamp()) {
    cached = [tickStamp(), JSON.parse(host.describePlayer(idOfBody(target)))];
    playerInfoCache.set(target, cached);
  }
  return cached[1];
}
