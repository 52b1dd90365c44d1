/** The whitelist. While it has any entry, a search finds only entities that match an entry. */
import { type EntitySelector, findWhitelist, setListed } from "./filter";

/**
 * Adds to the whitelist an entity, the entities in an array, or the player whose name contains the string.
 * @e2 findIncludeEntity(entity)
 * @e2 findIncludeEntities(array)
 * @e2 findIncludePlayer(entity)
 * @e2 findIncludePlayer(string)
 */
export function findIncludeEntities(who: EntitySelector): void {
  setListed(findWhitelist.entities, who, true);
}

/**
 * Adds every entity that a player owns to the whitelist.
 * @e2 findIncludePlayerProps(entity)
 * @e2 findIncludePlayerProps(string)
 */
export function findIncludeOwner(who: EntitySelector): void {
  setListed(findWhitelist.owners, who, true);
}

/**
 * Adds a model to the whitelist, as a Lua pattern.
 * @e2 findIncludeModel(string)
 */
export function findIncludeModel(pattern: string): void {
  findWhitelist.models.add(pattern.toLowerCase());
}

/**
 * Adds a class to the whitelist, as a Lua pattern.
 * @e2 findIncludeClass(string)
 */
export function findIncludeClass(pattern: string): void {
  findWhitelist.classes.add(pattern.toLowerCase());
}

/**
 * Removes from the whitelist an entity, the entities in an array, or the player whose name contains the string.
 * @e2 findDisallowEntity(entity)
 * @e2 findDisallowEntities(array)
 * @e2 findDisallowPlayer(entity)
 * @e2 findDisallowPlayer(string)
 */
export function findDisallowEntities(who: EntitySelector): void {
  setListed(findWhitelist.entities, who, false);
}

/**
 * Undoes `findIncludePlayerProps` for a player.
 * @e2 findDisallowPlayerProps(entity)
 * @e2 findDisallowPlayerProps(string)
 */
export function findDisallowOwner(who: EntitySelector): void {
  setListed(findWhitelist.owners, who, false);
}

/**
 * Removes a model pattern from the whitelist.
 * @e2 findDisallowModel(string)
 */
export function findDisallowModel(pattern: string): void {
  findWhitelist.models.delete(pattern.toLowerCase());
}

/**
 * Removes a class pattern from the whitelist.
 * @e2 findDisallowClass(string)
 */
export function findDisallowClass(pattern: string): void {
  findWhitelist.classes.delete(pattern.toLowerCase());
}

/**
 * Empties the whitelist.
 * @e2 findClearWhiteList()
 */
export function findClearWhitelist(): void {
  for (const set of Object.values(findWhitelist)) set.clear();
}

/**
 * Removes all entities from the whitelist.
 * @e2 findClearWhiteEntityList()
 */
export function findClearWhiteEntities(): void {
  findWhitelist.entities.clear();
}

/**
 * Removes all owners from the whitelist.
 * @e2 findClearWhitePlayerPropList()
 */
export function findClearWhiteOwners(): void {
  findWhitelist.owners.clear();
}

/**
 * Removes all model patterns from the whitelist.
 * @e2 findClearWhiteModelList()
 */
export function findClearWhiteModels(): void {
  findWhitelist.models.clear();
}

/**
 * Removes all class patterns from the whitelist.
 * @e2 findClearWhiteClassList()
 */
export function findClearWhiteClasses(): void {
  findWhitelist.classes.clear();
}
