/** The lights of Wire Extras. The chip stores each light's settings so that a script can read them back. */
import { clearedAtEnd } from "../core/run";
import { type Entity, Vector } from "../core/values";
import { entityIsValid } from "../entity/entity";
import { entityPos } from "../entity/pose";
import { type Decoration, newDecoration } from "./decoration";

/** The add-on's default limit. */
const MAX_LIGHTS = 20;

interface Light {
  readonly decoration: Decoration;
  color: Vec;
  distance: number;
  brightness: number;
  toggle: number;
}

const lightsByIndex = clearedAtEnd(new Map<number, Light>());

function lightAt(index: number): Light | undefined {
  const light = lightsByIndex.get(index);
  if (light && !entityIsValid(light.decoration.key)) lightsByIndex.delete(index);
  return lightsByIndex.get(index);
}

/**
 * From Wire Extras. Creates a light, or changes the light that has this index. A chip may have 20. Lights are not drawn.
 * @e2 lightCreate(number)
 * @e2 lightCreate(number, vector)
 * @e2 lightCreate(number, vector, vector)
 * @e2 lightCreate(number, vector, vector, number)
 * @e2 lightCreate(number, vector, vector, number, number)
 * @noEffect
 */
export function createLight(index: number, pos?: Vec, color?: Vec, distance?: number, brightness?: number): void {
  if (!lightAt(index) && lightsByIndex.size < MAX_LIGHTS) {
    const decoration = newDecoration("light_dynamic", entityPos(true));
    lightsByIndex.set(index, { decoration, color: new Vector(255, 255, 255), distance: 50, brightness: 5, toggle: 1 });
  }
  accessLightPos(index, pos);
  accessLightColor(index, color);
  accessLightDistance(index, distance);
  accessLightBrightness(index, brightness);
}

/**
 * From Wire Extras. Reads or sets a light's position in the world frame. Lights are not drawn.
 * @e2 lightPos(number): vector
 * @e2 lightPos(number, vector)
 * @noEffect
 */
export function accessLightPos(index: number, pos?: Vec): Vec {
  const decoration = lightAt(index)?.decoration;
  if (pos) decoration?.setPose(pos, decoration.quat());
  return decoration?.pos() ?? new Vector(0, 0, 0);
}

/**
 * From Wire Extras. Reads or sets a light's colour. Lights are not drawn.
 * @e2 lightColor(number): vector
 * @e2 lightColor(number, vector)
 * @noEffect
 */
export function accessLightColor(index: number, color?: Vec): Vec {
  const light = lightAt(index);
  if (light && color) light.color = color.mul(1);
  return light?.color.mul(1) ?? new Vector(0, 0, 0);
}

function accessLightNumber(index: number, key: "distance" | "brightness" | "toggle", value?: number): number {
  const light = lightAt(index);
  if (light && value !== undefined) light[key] = value;
  return light?.[key] ?? 0;
}

/**
 * From Wire Extras. Reads or sets a light's range, from 0 to 255 units. Lights are not drawn.
 * @e2 lightDistance(number): number
 * @e2 lightDistance(number, number)
 * @noEffect
 */
export function accessLightDistance(index: number, distance?: number): number {
  return accessLightNumber(index, "distance", distance && Math.min(Math.max(distance, 0), 255));
}

/**
 * From Wire Extras. Reads or sets a light's brightness, from 1 to 10. Lights are not drawn.
 * @e2 lightBrightness(number): number
 * @e2 lightBrightness(number, number)
 * @noEffect
 */
export function accessLightBrightness(index: number, brightness?: number): number {
  const clamped = brightness === undefined ? undefined : Math.min(Math.max(brightness, 1), 10);
  return accessLightNumber(index, "brightness", clamped);
}

/**
 * From Wire Extras. Reads or sets whether a light is on. Lights are not drawn.
 * @e2 lightToggle(number): number
 * @e2 lightToggle(number, number)
 * @noEffect
 */
export function accessLightToggle(index: number, on?: number): number {
  return accessLightNumber(index, "toggle", on && 1);
}

/**
 * From Wire Extras. Parents a light to an entity or to another light, or detaches the light. Lights are not drawn.
 * @e2 lightParent(number, entity)
 * @e2 lightParent(number, number)
 * @e2 lightUnparent(number)
 * @noEffect
 */
export function parentLight(index: number, parent: Entity | number = null): void {
  lightAt(index)?.decoration.attach(typeof parent === "number" ? entityOfLight(parent) : parent);
}

/**
 * From Wire Extras. A light's entity, which has a pose but no physics.
 * @e2 lightEntity(number): entity
 */
export function entityOfLight(index: number): Entity {
  return lightAt(index)?.decoration.key ?? null;
}

/**
 * From Wire Extras. Removes one light, or all of the chip's lights.
 * @e2 lightRemove(number)
 * @e2 lightRemoveAll()
 */
export function removeLights(index?: number): void {
  for (const each of index === undefined ? [...lightsByIndex.keys()] : [index]) {
    lightAt(each)?.decoration.remove();
    lightsByIndex.delete(each);
  }
}

/**
 * From Wire Extras. The number of lights that the chip may still create.
 * @e2 lightRemainingSpawns(): number
 */
export function lightsLeft(): number {
  return MAX_LIGHTS - lightsByIndex.size;
}
