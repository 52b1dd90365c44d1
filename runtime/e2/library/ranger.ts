/** A ranger's settings. */
import { chipCarrier, type Entity, isEntityValue, physicsOf } from "./entity";
import { castTrace, type Trace } from "./ranger-cast";
import { runCause } from "./run";
import type { List } from "./values";

export type Ranger = Trace | null;

/** The settings for the next ranger. */
const rangerSetup = { options: {} as RangerOptions, filter: [] as Body[], whitelist: false, lasts: false, run: 0 };

/**
 * Sets all of the rangers' settings back.
 * @e2 rangerReset()
 */
export function rangerForget(): void {
  Object.assign(rangerSetup, { options: {}, filter: [], whitelist: false, run: runCause.count });
}

/** Unless they are to last, the settings are those of this run. */
function rangerSettings(): typeof rangerSetup {
  if (!rangerSetup.lasts && rangerSetup.run !== runCause.count) rangerForget();
  return rangerSetup;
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
  rangerSettings().options.hitWater = on !== 0;
}

/**
 * Whether rangers stop at bodies.
 * @e2 rangerHitEntities(number)
 */
export function rangerSetBodies(on: number): void {
  rangerSettings().options.hitBodies = on !== 0;
}

/**
 * Whether rangers pass through the ground.
 * @e2 rangerIgnoreWorld(number)
 */
export function rangerSetGround(on: number): void {
  rangerSettings().options.ignoreWorld = on !== 0;
}

/**
 * Whether a miss gives zero.
 * @e2 rangerDefaultZero(number)
 */
export function rangerSetZero(on: number): void {
  rangerSettings().options.zeroOnMiss = on !== 0;
}

/**
 * Whether the filter lists the only bodies to hit.
 * @e2 rangerWhitelist(number)
 */
export function rangerSetWhitelist(on: number): void {
  rangerSettings().whitelist = on !== 0;
}

/**
 * The letters of the settings that are on: i to ignore the ground, w for water, e for bodies, z for zero, v for a whitelist.
 * @e2 rangerFlags(): string
 */
export function rangerLetters(): string {
  const { options, whitelist } = rangerSettings();
  const on = [options.ignoreWorld, options.hitWater, options.hitBodies !== false, options.zeroOnMiss, whitelist];
  return [..."iwezv"].filter((_, i) => on[i]).join("");
}

/**
 * Switches on the settings whose letters it is given, and the rest off.
 * @e2 rangerFlags(string)
 */
export function rangerSetLetters(letters: string): void {
  const on = [..."iwezv"].map((letter) => letters.toLowerCase().includes(letter));
  const [ignoreWorld, hitWater, hitBodies, zeroOnMiss, whitelist] = on;
  Object.assign(rangerSettings(), { options: { ignoreWorld, hitWater, hitBodies, zeroOnMiss }, whitelist });
}

/**
 * Adds to the bodies that rangers pass through. While there are none, they pass through the chip's carrier.
 * @e2 rangerFilter(entity)
 */
export function rangerAddFilter(entity: Entity): void {
  const [found, { filter }] = [physicsOf(entity), rangerSettings()];
  if (found && !filter.includes(found)) filter.push(found);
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
  const { options, filter, whitelist, lasts } = rangerSettings();
  if (!lasts) rangerForget();
  const list = whitelist ? { only: filter } : { ignore: filter.length === 0 && own ? [own] : filter };
  return castTrace(from, to, { ...options, ...list }, corner, opposite);
}
