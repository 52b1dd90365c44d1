/** What kind of thing an entity is, and what a script keeps on it. */
import { bodyWithId, idOfBody } from "./bridge";
import {
  type Entity,
  entityIsValid,
  entityName,
  entityToken,
  phantoms,
  physicsOf,
  WORLD_ENTITY,
  wantedEntity,
} from "./entity";
import { bodyClass } from "./entity-measures";
import { isPlayerEntity, standIn } from "./player-owner";
import { spawnedProps } from "./prop-register";
import { tableGet, tableSet } from "./table";
import { defaultOf, type Table, type TypeName } from "./values";

/**
 * A number that no other entity has. It is 0 for none.
 * @e2 entity:id(): number
 * @e2 entity:creationID(): number
 */
export function entityId(entity: Entity): number {
  if (!wantedEntity(entity)) return 0;
  if (entity === standIn) return 1;
  if (entity === true) return 2;
  return typeof entity === "bigint" ? 2 * Number(entity) + 2 : 2 * idOfBody(entity as Body) + 1;
}

/**
 * The entity that has this `id`. 0 is the world.
 * @e2 entity(number): entity
 */
export function entityWithId(number: number): Entity {
  const id = Math.trunc(number);
  if (!(id >= 0 && id < 2 ** 31)) return null;
  if (id <= 2) return [WORLD_ENTITY, standIn, true as const][id];
  const entity = id % 2 ? bodyWithId((id - 1) / 2) : BigInt(id / 2 - 1);
  return entityIsValid(entity) ? entity : null;
}

/**
 * Its class, such as "player" or "gmod_wire_expression2". A plain body is a "prop_physics".
 * @e2 entity:getClass(): string
 * @e2 entity:type(): string
 */
export function entityClass(entity: Entity): string {
  if (!wantedEntity(entity)) return "";
  if (entity === true) return "gmod_wire_expression2";
  return phantoms.get(entity as bigint)?.className ?? bodyClass(entity as Body);
}

/**
 * The model that this chip spawned it with. A body of the scene has none.
 * @e2 entity:model(): string
 */
export function entityModel(entity: Entity): string {
  if (!wantedEntity(entity)) return "";
  return phantoms.get(entity as bigint)?.model ?? spawnedProps.byBody.get(entity as Body)?.model ?? "";
}

/**
 * The `curtime` at which this chip spawned it. For anything else it is 0.
 * @e2 entity:creationTime(): number
 */
export function entityBirth(entity: Entity): number {
  return wantedEntity(entity) ? (spawnedProps.byBody.get(entity as Body)?.time ?? 0) : 0;
}

/**
 * Its id, and its class or a player's name.
 * @e2 toString(entity): string
 * @e2 entity:toString(): string
 */
export function entityText(entity: Entity): string {
  if (!entityIsValid(entity)) return entity === WORLD_ENTITY ? "(world)" : "(null)";
  const id = entityId(entity);
  return isPlayerEntity(entity) ? `Player [${id}][${entityName(entity)}]` : `Entity [${id}][${entityClass(entity)}]`;
}

/**
 * 1 for a player.
 * @e2 entity:isPlayer(): number
 */
export function entityIsPlayer(entity: Entity): number {
  return wantedEntity(entity) && isPlayerEntity(entity) ? 1 : 0;
}

/**
 * 1 for the world.
 * @e2 entity:isWorld(): number
 */
export function entityIsWorld(entity: Entity): number {
  return entity === WORLD_ENTITY ? 1 : 0;
}

/**
 * 1 if it has a body. A hologram has none.
 * @e2 entity:isValidPhysics(): number
 */
export function entityHasPhysics(entity: Entity): number {
  return physicsOf(entity) ? 1 : 0;
}

const entityNotes = new WeakMap<object, Table>();

/**
 * A value that this chip has kept on the entity. Other chips do not see it.
 * @e2 operator get(entity, string): T
 */
export function entityNoteGet(entity: Entity, key: string, type: TypeName): unknown {
  const notes = entityIsValid(entity) ? entityNotes.get(entityToken(entity)) : undefined;
  return notes ? tableGet(notes, key, type) : defaultOf(type);
}

/**
 * Keeps a value on the entity, for this chip to read.
 * @e2 operator set(entity, string, T)
 */
export function entityNoteSet(entity: Entity, key: string, value: unknown, type: TypeName): void {
  if (!entityIsValid(entity)) return;
  const notes = entityNotes.get(entityToken(entity)) ?? new Map();
  entityNotes.set(entityToken(entity), notes);
  tableSet(notes, key, value, type);
}
