import { chipCarrier, type Entity, physicsOf } from "./entity";
import { entityPos, entityUp } from "./entity-pose";
import { complain } from "./errors";
import { runCause } from "./run";
import type { List } from "./values";

type Ranger = RangerResult | null;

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
  for (const item of items) if (item === true || (item as Body | undefined)?.isValid) rangerAddFilter(item as Entity);
}

function rangerCast(cast: (options: RangerOptions) => RangerResult, hull?: Vec, own = chipCarrier): Ranger {
  const { options, filter, whitelist, lasts } = rangerSettings();
  if (!lasts) rangerForget();
  const list = whitelist ? { only: filter } : { ignore: filter.length === 0 && own ? [own] : filter };
  try {
    return cast({ ...options, ...list, hull, hitSelf: true });
  } catch (error) {
    return complain((error as Error).message, null);
  }
}

/**
 * Casts along the chip's up, with any skew, as a ray or as a box of some size.
 * @e2 ranger(number): ranger
 * @e2 ranger(number, number, number): ranger
 * @e2 rangerHull(number, number, number, vector): ranger
 */
export function rangerSkewed(distance: number, x = 0, y = 0, hull?: Vec): Ranger {
  return rangerCast((options) => ranger(distance, x, y, options), hull);
}

/**
 * Sweeps a box of some size along the chip's up.
 * @e2 rangerHull(number, vector): ranger
 */
export function rangerSwept(distance: number, hull: Vec): Ranger {
  return rangerSkewed(distance, 0, 0, hull);
}

/**
 * Casts along an entity's up.
 * @e2 ranger(entity, number): ranger
 */
export function rangerFromEntity(entity: Entity, distance: number): Ranger {
  const own = physicsOf(entity);
  if (!own) return complain("Invalid entity!", null);
  return rangerCast((options) => rangerOffset(distance, entityPos(entity), entityUp(entity), options), undefined, own);
}

/**
 * Casts from the chip, at two angles from its up.
 * @e2 rangerAngle(number, number, number): ranger
 * @e2 rangerAngleHull(number, number, number, vector): ranger
 */
export function rangerAngled(distance: number, x: number, y: number, hull?: Vec): Ranger {
  return rangerCast((options) => rangerAngle(distance, x, y, options), hull);
}

/**
 * Casts between two points in the world.
 * @e2 rangerOffset(vector, vector): ranger
 * @e2 rangerOffsetHull(vector, vector, vector): ranger
 */
export function rangerBetween(from: Vec, to: Vec, hull?: Vec): Ranger {
  return rangerCast((options) => rangerOffset(from, to, options), hull);
}

/**
 * Casts a distance from a point, along a direction in the world.
 * @e2 rangerOffset(number, vector, vector): ranger
 * @e2 rangerOffsetHull(number, vector, vector, vector): ranger
 */
export function rangerAlong(distance: number, from: Vec, direction: Vec, hull?: Vec): Ranger {
  return rangerCast((options) => rangerOffset(distance, from, direction, options), hull);
}
