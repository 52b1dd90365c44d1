/** The names that a script assigns to entities. */
import { clearedAtEnd, scriptState } from "../core/run";
import type { Entity } from "../core/values";
import { entityIsValid, requireEntity } from "../entity/entity";

const assignedNames = clearedAtEnd(new Map<Entity, string>());

/**
 * Sets the name that `getName` returns for the entity in this chip. The entity's name in the scene does not change.
 * @e2 entity:setName(string)
 */
export function nameEntity(entity: Entity, name: string): void {
  if (requireEntity(entity)) assignedNames.set(entity, name);
}

/**
 * Sets the name that `entity():getName()` returns. The chip's name in the scene does not change.
 * @e2 setName(string)
 */
export function nameChip(name: string): void {
  nameEntity(true, name || "generic");
}

/**
 * The name that this chip set for the entity with `setName`. The default is the `@name` for the chip itself, and an
 * empty string for any other entity.
 * @e2 entity:getName(): string
 */
export function assignedName(entity: Entity): string {
  if (!requireEntity(entity)) return "";
  return assignedNames.get(entity) ?? (entity === true ? scriptState.script.name || "generic" : "");
}

/**
 * 1 if the entity is valid: `setName` has no rate limit.
 * @e2 canSetName(): number
 * @e2 canSetName(string): number
 * @e2 entity:canSetName(): number
 * @e2 entity:canSetName(string): number
 */
export function mayName(entity: Entity | string = true): number {
  return typeof entity === "string" ? 1 : entityIsValid(entity);
}
