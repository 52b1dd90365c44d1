/** The blacklist, whose entries a search excludes. */
import { type EntitySelector, findBlacklist, setListed } from "./filter";

/**
 * Adds to the blacklist an entity, the entities in an array, or the player whose name contains the string.
 * @e2 findExcludeEntity(entity)
 * @e2 findExcludeEntities(array)
 * @e2 findExcludePlayer(entity)
 * @e2 findExcludePlayer(string)
 */
export function findExcludeEntities(who: EntitySelector): void {
  setListed(findBlacklist.entities, who, true);
}

/**
 * Adds every entity that a player owns to the blacklist.
 * @e2 findExcludePlayerProps(entity)
 * @e2 findExcludePlayerProps(string)
 */
export function findExcludeOwner(who: EntitySelector): void {
  setListed(findBlacklist.owners, who, true);
}

/**
 * Adds a model to the blacklist, as a Lua pattern.
 * @e2 findExcludeModel(string)
 */
export function findExcludeModel(pattern: string): void {
  findBlacklist.models.add(pattern.toLowerCase());
}

/**
 * Adds a class to the blacklist, as a Lua pattern.
 * @e2 findExcludeClass(string)
 */
export function findExcludeClass(pattern: string): void {
  findBlacklist.classes.add(pattern.toLowerCase());
}

/**
 * Removes from the blacklist an entity, the entities in an array, or the player whose name contains the string.
 * @e2 findAllowEntity(entity)
 * @e2 findAllowEntities(array)
 * @e2 findAllowPlayer(entity)
 * @e2 findAllowPlayer(string)
 */
export function findAllowEntities(who: EntitySelector): void {
  setListed(findBlacklist.entities, who, false);
}

/**
 * Undoes `findExcludePlayerProps` for a player.
 * @e2 findAllowPlayerProps(entity)
 * @e2 findAllowPlayerProps(string)
 */
export function findAllowOwner(who: EntitySelector): void {
  setListed(findBlacklist.owners, who, false);
}

/**
 * Removes a model pattern from the blacklist.
 * @e2 findAllowModel(string)
 */
export function findAllowModel(pattern: string): void {
  findBlacklist.models.delete(pattern.toLowerCase());
}

/**
 * Removes a class pattern from the blacklist.
 * @e2 findAllowClass(string)
 */
export function findAllowClass(pattern: string): void {
  findBlacklist.classes.delete(pattern.toLowerCase());
}

/**
 * Empties the blacklist.
 * @e2 findClearBlackList()
 */
export function findClearBlacklist(): void {
  for (const set of Object.values(findBlacklist)) set.clear();
}

/**
 * Removes all entities from the blacklist.
 * @e2 findClearBlackEntityList()
 */
export function findClearBlackEntities(): void {
  findBlacklist.entities.clear();
}

/**
 * Removes all owners from the blacklist.
 * @e2 findClearBlackPlayerPropList()
 */
export function findClearBlackOwners(): void {
  findBlacklist.owners.clear();
}

/**
 * Removes all model patterns from the blacklist.
 * @e2 findClearBlackModelList()
 */
export function findClearBlackModels(): void {
  findBlacklist.models.clear();
}

/**
 * Removes all class patterns from the blacklist.
 * @e2 findClearBlackClassList()
 */
export function findClearBlackClasses(): void {
  findBlacklist.classes.clear();
}
