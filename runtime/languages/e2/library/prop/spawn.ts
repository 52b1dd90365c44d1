/** Spawning and removing props. */

import { softError, warnOnce } from "../core/errors";
import { Angle, type E2Array, type Entity, isEntityValue, type Table, Vector } from "../core/values";
import { isForeignBody, worldInfo } from "../entity/body-info";
import { entityBoxSize } from "../entity/box";
import { entityBody, entityIsValid, removeBody, trySoftly, virtualEntities } from "../entity/entity";
import { entityModel } from "../entity/identity";
import { isPlayerEntity } from "../entity/players";
import { entityAngles, entityPointToWorld, entityPos } from "../entity/pose";
import { spawnedProps } from "../entity/spawned-props";
import { blastAt } from "./damage";
import { mayEdit } from "./edit";
import { blastOfModel, spawnOptionsOfModel } from "./models";
import { clampToMap, finiteAngles } from "./place";

const propSpawning = { stays: true };

/** A spawn is refused unless the run has more than this much fuel left. */
const FUEL_AFTER_SPAWN = 300_000;

/**
 * 1 if the chip's quota allows another body, and this run has enough fuel left to spawn it.
 * @e2 propCanCreate(): number
 * @e2 propCanSpawn(): number
 */
export function propMaySpawn(): number {
  return fuelLeft() > FUEL_AFTER_SPAWN && worldInfo().spawnsLeft > 0 ? 1 : 0;
}

/**
 * With 0, props spawned after this call are removed when the chip is reloaded. Removing the chip always removes all of
 * its props.
 * @e2 propSpawnUndo(number)
 */
export function propSetSpawnUndo(on: number): void {
  propSpawning.stays = on !== 0;
}

/** An optional position, optional angles, and then a number that says whether the prop is frozen. */
export type SpawnArguments = (Vec | Ang | number)[];

export function spawnProp(model: string, shape: () => SpawnOptions, placement: SpawnArguments): Entity {
  if (!propMaySpawn()) {
    warnOnce(
      "propSpawn returned no entity: the chip has reached its quota of bodies, or this run has too little fuel left.",
    );
    return softError("Prop limit reached! (cooldown or max)", null);
  }
  const pos = placement.find((each) => each instanceof Vector) ?? entityPointToWorld(true, new Vector(0, 0, 25));
  const angles = placement.find((each) => each instanceof Angle) ?? entityAngles(true);
  const pose = { pos: clampToMap(pos), angles: finiteAngles(angles), frozen: (placement.at(-1) as number) > 0 };
  const prop = trySoftly(null, () => spawn({ ...shape(), ...pose }));
  const { byBody } = spawnedProps;
  // Damage and other chips also remove props, so their entries are purged periodically.
  if (byBody.size % 256 === 255) for (const old of byBody.keys()) if (!entityBody(old)) byBody.delete(old);
  if (prop) byBody.set(prop, { model, time: curtime(), stays: propSpawning.stays });
  return prop;
}

/**
 * Spawns a prop with a primitive shape that approximates the model, and returns the prop. The prop is frozen if the
 * last number is above 0. The default position is 25 units above the chip. Returns `noentity()` if `propCanCreate()` is
 * 0.
 * @e2 propSpawn(string, number): entity
 * @e2 propSpawn(string, vector, number): entity
 * @e2 propSpawn(string, angle, number): entity
 * @e2 propSpawn(string, vector, angle, number): entity
 */
export function propOfModel(model: string, ...placement: SpawnArguments): Entity {
  return /\.mdl$/i.test(model) ? spawnProp(model.toLowerCase(), () => spawnOptionsOfModel(model), placement) : null;
}

/**
 * Spawns a prop with another entity's model, and returns the prop. A body from the scene is copied as a box with the
 * same size, mass and material.
 * @e2 propSpawn(entity, number): entity
 * @e2 propSpawn(entity, vector, number): entity
 * @e2 propSpawn(entity, angle, number): entity
 * @e2 propSpawn(entity, vector, angle, number): entity
 */
export function propLike(template: Entity, ...placement: SpawnArguments): Entity {
  if (!entityIsValid(template)) return null;
  const [model, body] = [entityModel(template), entityBody(template)];
  if (model || !body) return propOfModel(model, ...placement);
  return spawnProp("", () => ({ box: entityBoxSize(body), mass: body.mass(), material: body.material() }), placement);
}

export function removeEntity(entity: Entity): void {
  const target = entityBody(entity);
  virtualEntities.get(entity as bigint)?.remove?.();
  if (!target) return;
  trySoftly(undefined, () => removeBody(target));
  if (!entityBody(target)) spawnedProps.byBody.delete(target);
}

/**
 * Removes the entity at once. Removing the chip removes its carrier.
 * @e2 entity:propDelete()
 * @e2 entity:propDissolve()
 * @e2 entity:propDissolve(number)
 * @e2 entity:propDissolve(number, number)
 */
export function propRemove(entity: Entity): void {
  if (mayEdit(entity, "delete")) removeEntity(entity);
}

/**
 * Removes the entity, and leaves no debris. An explosive model that this chip spawned explodes, as in `blastDamage`.
 * @e2 entity:propBreak()
 */
export function propBreak(entity: Entity): void {
  if (!mayEdit(entity, "break")) return;
  const [blast, pos] = [entityBody(entity) && blastOfModel(entityModel(entity)), entityPos(entity)];
  removeEntity(entity);
  if (blast && !entityBody(entity)) blastAt(pos, blast.radius, blast.damage);
}

/**
 * Removes each entity in the array that the chip may change. Returns the number removed.
 * @e2 array:propDelete(): number
 */
export function propRemoveInArray(items: E2Array): number {
  const removed = [...new Set(Object.values(items))]
    .filter(isEntityValue)
    .filter((each) => entityIsValid(each) && !isPlayerEntity(each) && !isForeignBody(entityBody(each)));
  for (const each of removed) removeEntity(each);
  return removed.length;
}

/**
 * Removes each entity in the table that the chip may change. Returns the number removed.
 * @e2 table:propDelete(): number
 */
export function propRemoveInTable(table: Table): number {
  return propRemoveInArray(Array.from(table.values(), ([, item]) => item));
}

/**
 * Removes every prop that the chip has spawned.
 * @e2 propDeleteAll()
 */
export function propRemoveAll(): void {
  propRemoveInArray([...spawnedProps.byBody.keys()]);
}
