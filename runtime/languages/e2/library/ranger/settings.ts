/** A ranger's settings. */
import { RangerFlag } from "../../../../protocol/index";
import { idOfBody } from "../core/bridge";
import { currentRun, recreatedAtEnd } from "../core/run";
import { type E2Array, type Entity, isEntityValue } from "../core/values";
import { chipCarrier, entityBody } from "../entity/entity";
import { castTrace, type Trace } from "./cast";

export type Ranger = Trace | null;

/** The settings for the next ranger: bits of `RangerFlag`, and the ids of bodies. */
const rangerState = recreatedAtEnd(() => ({ flags: 0, filter: [] as number[], persists: false, run: 0 }));

/**
 * Restores the default ranger settings, and empties the filter.
 * @e2 rangerReset()
 */
export function rangerResetSettings(): void {
  rangerState.flags = 0;
  rangerState.filter = [];
  rangerState.run = currentRun.count;
}

/** Without `rangerPersist`, settings from an earlier run are discarded. */
function rangerSettings(): typeof rangerState {
  if (!rangerState.persists && rangerState.run !== currentRun.count) rangerResetSettings();
  return rangerState;
}

function setRangerFlag(flag: number, on: boolean): void {
  const { flags } = rangerSettings();
  rangerState.flags = on ? flags | flag : flags & ~flag;
}

/**
 * With a nonzero argument, ranger settings persist across casts and runs. With 0, they reset after each cast and each
 * run.
 * @e2 rangerPersist(number)
 */
export function rangerSetPersistent(on: number): void {
  const settings = rangerSettings();
  settings.persists = on !== 0;
  settings.run = currentRun.count;
}

/**
 * With a nonzero argument, casts hit water.
 * @e2 rangerHitWater(number)
 */
export function rangerSetWater(on: number): void {
  setRangerFlag(RangerFlag.HitWater, on !== 0);
}

/**
 * With a nonzero argument, casts hit bodies, which is the default. With 0, casts pass through bodies.
 * @e2 rangerHitEntities(number)
 */
export function rangerSetBodies(on: number): void {
  setRangerFlag(RangerFlag.IgnoreBodies, on === 0);
}

/**
 * With a nonzero argument, casts pass through the ground.
 * @e2 rangerIgnoreWorld(number)
 */
export function rangerSetIgnoreGround(on: number): void {
  setRangerFlag(RangerFlag.IgnoreWorld, on !== 0);
}

/**
 * With a nonzero argument, a cast that misses has a distance and a fraction of 0, and its position is its start.
 * @e2 rangerDefaultZero(number)
 */
export function rangerSetZero(on: number): void {
  setRangerFlag(RangerFlag.ZeroOnMiss, on !== 0);
}

/**
 * With a nonzero argument, casts hit only the bodies in the filter.
 * @e2 rangerWhitelist(number)
 */
export function rangerSetWhitelist(on: number): void {
  setRangerFlag(RangerFlag.Whitelist, on !== 0);
}

/** The letter e means that its flag is clear. Every other letter means that its flag is set. */
const RANGER_LETTERS = new Map([
  ["i", RangerFlag.IgnoreWorld],
  ["w", RangerFlag.HitWater],
  ["e", RangerFlag.IgnoreBodies],
  ["z", RangerFlag.ZeroOnMiss],
  ["v", RangerFlag.Whitelist],
]);

/**
 * A string with one letter for each ranger setting that is on: i (ignore the ground), w (hit water), e (hit bodies), z
 * (zero on a miss) and v (whitelist).
 * @e2 rangerFlags(): string
 */
export function rangerLetters(): string {
  const on = rangerSettings().flags ^ RangerFlag.IgnoreBodies;
  return Array.from(RANGER_LETTERS, ([letter, flag]) => (on & flag ? letter : "")).join("");
}

/**
 * Switches on the ranger settings whose letters are in the string, and switches off the others.
 * @e2 rangerFlags(string)
 */
export function rangerSetLetters(letters: string): void {
  for (const [letter, flag] of RANGER_LETTERS)
    setRangerFlag(flag, letters.toLowerCase().includes(letter) !== (letter === "e"));
}

/**
 * Adds an entity to the filter, which lists the bodies that casts pass through. While the filter is empty, casts pass
 * through the chip's carrier.
 * @e2 rangerFilter(entity)
 */
export function rangerAddFilter(entity: Entity): void {
  const found = entityBody(entity);
  const { filter } = rangerSettings();
  if (found && !filter.includes(idOfBody(found))) filter.push(idOfBody(found));
}

/**
 * Adds each entity in the array to the filter.
 * @e2 rangerFilter(array)
 */
export function rangerAddFilters(items: E2Array): void {
  for (const item of items) if (isEntityValue(item)) rangerAddFilter(item);
}

/** Casts with the current settings, and then resets them unless they persist. */
export function rangerCast(from: Vec, to: Vec, corner?: Vec, opposite?: Vec, ignored = chipCarrier): Ranger {
  const { flags, filter, persists } = rangerSettings();
  if (!persists) rangerResetSettings();
  const usesDefaultFilter = ignored && filter.length === 0 && !(flags & RangerFlag.Whitelist);
  return castTrace(from, to, flags, usesDefaultFilter ? [idOfBody(ignored)] : filter, corner, opposite);
}
