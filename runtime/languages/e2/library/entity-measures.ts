/** What the host tells of bodies beyond the script API. */
import { Call, type PlayerInfo } from "../../../protocol/index";
import type { BodyGeometryInfo, BodyPhysicsInfo, WorldInfo } from "../../../protocol/measure-types";
import { callHost, idOfBody } from "./bridge";
import { tickStamp } from "./entity";
import { Vector } from "./values";

const knownMeasures = new WeakMap<Body, BodyGeometryInfo>();

export function bodyMeasures(target: Body): BodyGeometryInfo {
  let measures = knownMeasures.get(target);
  if (!measures) {
    measures = JSON.parse(callHost(Call.MeasureBody, idOfBody(target)) as string) as BodyGeometryInfo;
    knownMeasures.set(target, measures);
  }
  return measures;
}

export function bodyStanding(target: Body): BodyPhysicsInfo {
  return JSON.parse(callHost(Call.MeasureBody, idOfBody(target), "state") as string);
}

export function worldMeasures(): WorldInfo {
  return JSON.parse(callHost(Call.MeasureBody, 0) as string);
}

/** A search fills this in, which costs far less than measuring each body that it finds. */
export const knownClasses = new WeakMap<Body, string>();

export function bodyClass(target: Body): string {
  return knownClasses.get(target) ?? bodyMeasures(target).className;
}

export function isPlayerBody(target: Body): boolean {
  return bodyClass(target) === "player";
}

/** Whether it is a body that the chip may not change. */
export function isOthersBody(target: Body | null): boolean {
  return target !== null && !bodyMeasures(target).isOwned;
}

/** From the middle of a player's body, which is its origin in the engine, to its origin in the game. */
export const PLAYER_FEET = new Vector(0, 0, -36);

const knownPlayerFacts = new WeakMap<Body, [stamp: number, facts: PlayerInfo]>();

/** No script can move a player or press its keys, so one look in a tick is enough. */
export function playerFactsOf(target: Body): PlayerInfo {
  let known = knownPlayerFacts.get(target);
  if (known?.[0] !== tickStamp()) {
    known = [tickStamp(), JSON.parse(callHost(Call.DescribePlayer, idOfBody(target)) as string)];
    knownPlayerFacts.set(target, known);
  }
  return known[1];
}
