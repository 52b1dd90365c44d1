/** A ranger's settings. */
import { RangerFlag } from "../../../protocol/index";
import { idOfBody } from "./bridge";
import { chipCarrier, type Entity, isEntityValue, physicsOf } from "./entity";
import { castTrace, type Trace } from "./ranger-cast";
import { freshAtEnd, runCause } from "./run";
import type { List } from "./values";

export type Ranger = Trace | null;

/** The settings for the next ranger: bits of `RangerFlag`, and the ids of bodies. */
const rangerSetup = freshAtEnd(() => ({ flags: 0, filter: [] as number[], lasts: false, run: 0 }));

/**
 * Sets all of the rangers' settings back.
 * @e2 rangerReset()
 */
export function rangerForget(): void {
  rangerSetup.flags = 0;
  rangerSetup.filter = [];
  rangerSetup.run = runCause.count;
}

/** Unless they are to last, the settings are those of this run. */
function rangerSettings(): typeof rangerSetup {
  if (!rangerSetup.lasts && rangerSetup.run !== runCause.count) rangerForget();
  return rangerSetup;
}

function setRangerFlag(flag: number, on: boolean): void {
  const { flags } = rangerSettings();
  rangerSetup.flags = on ? flags | flag : flags & ~flag;
}

/**
 * Unless it is given 0, the settings outlast each ranger and each run.
 * @e2 rangerPersist(number)
 */
export function rangerKeepSettings(on: number): void {
  Object.assign(rangerSettings(), { lasts: on !== 0, run: runCause.count });
}

/**
 * Whether rangers stop at water.
 * @e2 rangerHitWater(number)
 */
export function rangerSetWater(on: number): void {
  setRangerFlag(RangerFlag.HitWater, on !== 0);
}

/**
 * Whether rangers stop at bodies.
 * @e2 rangerHitEntities(number)
 */
export function rangerSetBodies(on: number): void {
  setRangerFlag(RangerFlag.IgnoreBodies, on === 0);
}

/**
 * Whether rangers pass through the ground.
 * @e2 rangerIgnoreWorld(number)
 */
export function rangerSetGround(on: number): void {
  setRangerFlag(RangerFlag.IgnoreWorld, on !== 0);
}

/**
 * Whether a miss gives zero.
 * @e2 rangerDefaultZero(number)
 */
export function rangerSetZero(on: number): void {
  setRangerFlag(RangerFlag.ZeroOnMiss, on !== 0);
}

/**
 * Whether the filter lists the only bodies to hit.
 * @e2 rangerWhitelist(number)
 */
export function rangerSetWhitelist(on: number): void {
  setRangerFlag(RangerFlag.Whitelist, on !== 0);
}

/** The letter e stands for the opposite of its flag. */
const RANGER_LETTERS = new Map([
  ["i", RangerFlag.IgnoreWorld],
  ["w", RangerFlag.HitWater],
  ["e", RangerFlag.IgnoreBodies],
  ["z", RangerFlag.ZeroOnMiss],
  ["v", RangerFlag.Whitelist],
]);

/**
 * The letters of the settings that are on: i to ignore the ground, w for water, e for bodies, z for zero, v for a whitelist.
 * @e2 rangerFlags(): string
 */
export function rangerLetters(): string {
  const on = rangerSettings().flags ^ RangerFlag.IgnoreBodies;
  return Array.from(RANGER_LETTERS, ([letter, flag]) => (on & flag ? letter : "")).join("");
}

/**
 * Switches on the settings whose letters it is given, and the rest off.
 * @e2 rangerFlags(string)
 */
export function rangerSetLetters(letters: string): void {
  for (const [letter, flag] of RANGER_LETTERS)
    setRangerFlag(flag, letters.toLowerCase().includes(letter) !== (letter === "e"));
}

/**
 * Adds to the bodies that rangers pass through. While there are none, they pass through the chip's carrier.
 * @e2 rangerFilter(entity)
 */
export function rangerAddFilter(entity: Entity): void {
  const found = physicsOf(entity);
  const { filter } = rangerSettings();
  if (found && !filter.includes(idOfBody(found))) filter.push(idOfBody(found));
}

/**
 * Adds each entity in the array to the filter.
 * @e2 rangerFilter(array)
 */
export function rangerAddFilters(items: List): void {
  for (const item of items) if (isEntityValue(item)) rangerAddFilter(item);
}

/** Casts with the settings, and uses them up. */
export function rangerCast(from: Vec, to: Vec, corner?: Vec, opposite?: Vec, own = chipCarrier): Ranger {
  const { flags, filter, lasts } = rangerSettings();
  if (!lasts) rangerForget();
  const skipsOwn = own && filter.length === 0 && !(flags & RangerFlag.Whitelist);
  return castTrace(from, to, flags, skipsOwn ? [idOfBody(own)] : filter, corner, opposite);
}
