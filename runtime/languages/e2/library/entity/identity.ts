/** An entity's id, class and model, and the values that a script stores on it. */

import { bodyWithId, idOfBody } from "../core/bridge";
import { encodeUtf8 } from "../core/utf8";
import { defaultValue, type Entity, type Table, type TypeName } from "../core/values";
import { bodyClass, bodyGeometryInfo, isChipItsCarrier } from "./body-info";
import {
  chipIdentity,
  entityBody,
  entityIsValid,
  entityName,
  entityWeakKey,
  requireEntity,
  virtualEntities,
  WORLD_ENTITY,
} from "./entity";
import { isPlayerEntity, standIn } from "./players";
import { spawnedProps } from "./spawned-props";

/**
 * The entity's unique id, or 0 for an invalid entity.
 * @e2 entity:id(): number
 * @e2 entity:creationID(): number
 */
export function entityId(entity: Entity): number {
  if (!requireEntity(entity)) return 0;
  if (entity === standIn) return 1;
  if (entity === true) return chipIdentity.id;
  return typeof entity === "bigint" ? 2 * Number(entity) + 2 : 2 * idOfBody(entity as Body) + 1;
}

/**
 * The entity that has this `id`. Id 0 is the world.
 * @e2 entity(number): entity
 */
export function entityWithId(value: number): Entity {
  const id = Math.trunc(value);
  if (!(id >= 0 && id < 2 ** 31)) return null;
  if (id === chipIdentity.id) return true;
  if (id <= 2) return [WORLD_ENTITY, standIn, true as const][id];
  const entity = id % 2 ? bodyWithId((id - 1) / 2) : BigInt(id / 2 - 1);
  return entityIsValid(entity) ? entity : null;
}

/**
 * The entity's class, such as "player" or "gmod_wire_expression2". A plain body's class is "prop_physics".
 * @e2 entity:getClass(): string
 * @e2 entity:type(): string
 */
export function entityClass(entity: Entity): string {
  if (!requireEntity(entity)) return "";
  if (entity === true) return "gmod_wire_expression2";
  return virtualEntities.get(entity as bigint)?.className ?? bodyClass(entity as Body);
}

/**
 * The model that this chip created the entity with, or a body's `entityModel`. Any other body returns an empty string.
 * @e2 entity:model(): string
 */
export function entityModel(entity: Entity): string {
  if (!requireEntity(entity)) return "";
  const created = virtualEntities.get(entity as bigint)?.model ?? spawnedProps.byBody.get(entity as Body)?.model;
  if (created !== undefined) return created;
  const body = entity === true && !isChipItsCarrier() ? null : entityBody(entity);
  return encodeUtf8((body && bodyGeometryInfo(body).model) ?? "");
}

/**
 * The `curtime()` at which this chip spawned the entity, in seconds. Returns 0 for any other entity.
 * @e2 entity:creationTime(): number
 */
export function entityCreationTime(entity: Entity): number {
  return requireEntity(entity) ? (spawnedProps.byBody.get(entity as Body)?.time ?? 0) : 0;
}

/**
 * A string with the entity's id and class. For a player, the string has the id and name.
 * @e2 toString(entity): string
 * @e2 entity:toString(): string
 */
export function entityText(entity: Entity): string {
  if (!entityIsValid(entity)) return entity === WORLD_ENTITY ? "(world)" : "(null)";
  const id = entityId(entity);
  return isPlayerEntity(entity) ? `Player [${id}][${entityName(entity)}]` : `Entity [${id}][${entityClass(entity)}]`;
}

/**
 * 1 if the entity is a player.
 * @e2 entity:isPlayer(): number
 */
export function entityIsPlayer(entity: Entity): number {
  return requireEntity(entity) && isPlayerEntity(entity) ? 1 : 0;
}

/**
 * 1 if the entity is the world.
 * @e2 entity:isWorld(): number
 */
export function entityIsWorld(entity: Entity): number {
  return entity === WORLD_ENTITY ? 1 : 0;
}

/**
 * 1 if the entity has a physics body. A hologram has none.
 * @e2 entity:isValidPhysics(): number
 */
export function entityHasPhysics(entity: Entity): number {
  return entityBody(entity) ? 1 : 0;
}

const entityTables = new WeakMap<object, Table>();

/**
 * The value that this chip stored on the entity under a key. Other chips cannot read the value.
 * @e2 operator get(entity, string): T
 */
export function entityTableGet(entity: Entity, key: string, type: TypeName): unknown {
  const entry = entityIsValid(entity) ? entityTables.get(entityWeakKey(entity))?.get(key) : undefined;
  return entry?.[0] === type ? entry[1] : defaultValue(type);
}

/**
 * Stores a value on the entity under a key. Only this chip can read the value.
 * @e2 operator set(entity, string, T)
 */
export function entityTableSet(entity: Entity, key: string, value: unknown, type: TypeName): void {
  if (!entityIsValid(entity)) return;
  const table = entityTables.get(entityWeakKey(entity)) ?? new Map();
  entityTables.set(entityWeakKey(entity), table);
  table.set(key, [type, value]);
}
