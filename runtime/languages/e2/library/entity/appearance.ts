/**
 * An entity's colour. The chip stores it so that a script can read it back, but a body is drawn in its scene colour.
 */

import { softError } from "../core/errors";
import { type Entity, Vector } from "../core/values";
import { argumentComponents } from "../vector/components";
import { bodyGeometryInfo, isForeignBody } from "./body-info";
import { entityBody, entityWeakKey, requireEntity } from "./entity";

export interface Appearance {
  /** Red, green, blue and alpha. */
  color: number[];
  /** The values that cosmetics.ts stores, under keys such as "skin" and "subMaterial 2". */
  readonly cosmetics: Map<string, number | string>;
}

const appearances = new WeakMap<object, Appearance>();

function defaultAppearance(hex = "#ffffff"): Appearance {
  return { color: [...[1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16)), 255], cosmetics: new Map() };
}

export function appearanceOf(entity: Entity): Appearance {
  if (!requireEntity(entity)) return { color: [0, 0, 0, 0], cosmetics: new Map() };
  const body = entityBody(entity);
  const appearance =
    appearances.get(entityWeakKey(entity)) ?? defaultAppearance(body ? bodyGeometryInfo(body).color : undefined);
  appearances.set(entityWeakKey(entity), appearance);
  return appearance;
}

export function editableAppearance(entity: Entity): Appearance {
  return isForeignBody(entityBody(entity))
    ? softError("You do not own this entity!", defaultAppearance())
    : appearanceOf(entity);
}

function colorByte(channel: number): number {
  return Math.min(Math.max(Math.trunc(channel), 0), 255) || 0;
}

/**
 * Sets the colour that `getColor` returns, and optionally the alpha, each from 0 to 255. A body is still drawn in its
 * scene colour.
 * @e2 entity:setColor(number, number, number)
 * @e2 entity:setColor(number, number, number, number)
 * @e2 entity:setColor(vector)
 * @e2 entity:setColor(vector, number)
 * @e2 entity:setColor(vector4)
 * @noEffect
 */
export function entitySetColor(entity: Entity, ...args: (Vec | number)[]): void {
  Object.assign(editableAppearance(entity).color, argumentComponents(args).map(colorByte));
}

/**
 * Short for `entity():setColor`.
 * @e2 setColor(number, number, number)
 * @noEffect
 */
export function chipSetColor(red: number, green: number, blue: number): void {
  entitySetColor(true, red, green, blue);
}

/**
 * Sets the alpha that `getAlpha` returns, from 0 to 255. A body's drawn opacity does not change.
 * @e2 entity:setAlpha(number)
 * @noEffect
 */
export function entitySetAlpha(entity: Entity, alpha: number): void {
  editableAppearance(entity).color[3] = colorByte(alpha);
}

/**
 * The red, green and blue that this chip set for the entity, from 0 to 255. The default is the scene's colour, or
 * white.
 * @e2 entity:getColor(): vector
 * @e2 entity:getPlayerColor(): vector
 * @e2 entity:getWeaponColor(): vector
 */
export function entityColor(entity: Entity): Vec {
  const [red, green, blue] = appearanceOf(entity).color;
  return new Vector(red, green, blue);
}

/**
 * The entity's red, green, blue and alpha, from 0 to 255.
 * @e2 entity:getColor4(): vector4
 */
export function entityColor4(entity: Entity): number[] {
  return [...appearanceOf(entity).color];
}

/**
 * The alpha that this chip set for the entity. The default is 255.
 * @e2 entity:getAlpha(): number
 */
export function entityAlpha(entity: Entity): number {
  return appearanceOf(entity).color[3];
}
