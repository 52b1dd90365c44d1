/** How an entity looks. The chip remembers what it is told and reads it back, but a body is drawn as the scene says. */
import { colorParts } from "./color";
import { type Entity, entityToken, physicsOf, wantedEntity } from "./entity";
import { bodyMeasures, isOthersBody } from "./entity-measures";
import { complain } from "./errors";
import { Vector } from "./values";

export interface Looks {
  /** Red, green, blue and alpha. */
  color: number[];
  /** Materials and skins and the like, by what they are and their index. */
  readonly rest: Map<string, number | string>;
}

const entityLooks = new WeakMap<object, Looks>();

function freshLooks(hex = "#ffffff"): Looks {
  return { color: [...[1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16)), 255], rest: new Map() };
}

export function looksOf(entity: Entity): Looks {
  if (!wantedEntity(entity)) return { color: [0, 0, 0, 0], rest: new Map() };
  const own = physicsOf(entity);
  const looks = entityLooks.get(entityToken(entity)) ?? freshLooks(own ? bodyMeasures(own).color : undefined);
  entityLooks.set(entityToken(entity), looks);
  return looks;
}

export function ownLooks(entity: Entity): Looks {
  return isOthersBody(physicsOf(entity)) ? complain("You do not own this entity!", freshLooks()) : looksOf(entity);
}

function colorByte(channel: number): number {
  return Math.min(Math.max(Math.trunc(channel), 0), 255) || 0;
}

/**
 * Sets the colour that `getColor` gives, and perhaps the alpha. A body is not redrawn.
 * @e2 entity:setColor(number, number, number)
 * @e2 entity:setColor(number, number, number, number)
 * @e2 entity:setColor(vector)
 * @e2 entity:setColor(vector, number)
 * @e2 entity:setColor(vector4)
 */
export function entitySetColor(entity: Entity, ...given: (Vec | number)[]): void {
  Object.assign(ownLooks(entity).color, colorParts(given).map(colorByte));
}

/**
 * `entity():setColor`, in short.
 * @e2 setColor(number, number, number)
 */
export function chipSetColor(red: number, green: number, blue: number): void {
  entitySetColor(true, red, green, blue);
}

/**
 * Sets the alpha that `getAlpha` gives. A body is not redrawn.
 * @e2 entity:setAlpha(number)
 */
export function entitySetAlpha(entity: Entity, alpha: number): void {
  ownLooks(entity).color[3] = colorByte(alpha);
}

/**
 * The colour that this chip gave it; or else the scene's, or white.
 * @e2 entity:getColor(): vector
 * @e2 entity:getPlayerColor(): vector
 * @e2 entity:getWeaponColor(): vector
 */
export function entityColor(entity: Entity): Vec {
  const [red, green, blue] = looksOf(entity).color;
  return new Vector(red, green, blue);
}

/**
 * Its colour and its alpha.
 * @e2 entity:getColor4(): vector4
 */
export function entityColor4(entity: Entity): number[] {
  return [...looksOf(entity).color];
}

/**
 * The alpha that this chip gave it, or else 255.
 * @e2 entity:getAlpha(): number
 */
export function entityAlpha(entity: Entity): number {
  return looksOf(entity).color[3];
}
