/** What an entity is joined to. The chip counts as welded to its carrier, and to nothing else. */
import { bodyWithId } from "./bridge";
import { chipCarrier, type Entity, physicsOf, WORLD_ENTITY, wantedEntity } from "./entity";
import { bodyStanding } from "./entity-measures";
import { entityChildren, entityParent } from "./entity-parents";
import type { List } from "./values";

/** The game's names, in small letters, for the joints that have others here. */
const GAME_JOINT_NAMES = new Map([
  ["wirehydraulic", "hydraulic"],
  ["drive", "motor"],
]);

/** Parents are no constraints in the game. */
export function constraintsOf(entity: Entity): [kind: string, other: Entity, type: string][] {
  if (entity === true) return chipCarrier ? [["weld", chipCarrier, "weld"]] : [];
  const own = physicsOf(entity);
  return (own ? bodyStanding(own).joints : [])
    .filter(([type]) => type !== "parent")
    .map(([type, other]) => {
      const kind = type.toLowerCase();
      return [GAME_JOINT_NAMES.get(kind) ?? kind, bodyWithId(other) ?? WORLD_ENTITY, type];
    });
}

/** Whether words such as "all", "weld" and "-parented" let a kind of link through. */
function linkFilter(words: unknown[]): (kind: string) => boolean {
  const verdicts = new Map<string, boolean>();
  for (const word of words.join("") === "" ? ["all"] : words) {
    if (typeof word !== "string") continue;
    const [, minus, name] = /^([-!]?)(.*)/s.exec(word.toLowerCase()) as RegExpExecArray;
    if (name !== "all") verdicts.set(name.replace(/^(constraint|parent)(s|ed)$/, "$1"), !minus);
    else if (!minus) verdicts.set("constraint", true).set("parent", true);
  }
  return (kind) => verdicts.get(kind) ?? (kind !== "parent" && verdicts.get("constraint") === true);
}

function constrainedOthers(entity: Entity, word: string): Entity[] {
  const fits = linkFilter([word]);
  return wantedEntity(entity) ? constraintsOf(entity).flatMap(([kind, other]) => (fits(kind) ? [other] : [])) : [];
}

/**
 * How many joints it has, or how many of a kind such as "weld".
 * @e2 entity:hasConstraints(): number
 * @e2 entity:hasConstraints(string): number
 */
export function constraintCount(entity: Entity, word = ""): number {
  return constrainedOthers(entity, word).length;
}

/**
 * 1 if it has any joint.
 * @e2 entity:isConstrained(): number
 */
export function entityIsConstrained(entity: Entity): number {
  return Math.min(constraintCount(entity), 1);
}

/**
 * What its first joint of a kind, or a later one, joins it to. For the chip, that is its carrier.
 * @e2 entity:isConstrainedTo(string): entity
 * @e2 entity:isConstrainedTo(string, number): entity
 */
export function entityJoinedBy(entity: Entity, word: string, index = 1): Entity {
  return constrainedOthers(entity, word)[Math.floor(index) - 1] ?? null;
}

/**
 * What its first joint, or a later one, joins it to. For the chip, that is its carrier.
 * @e2 entity:isConstrainedTo(): entity
 * @e2 entity:isConstrainedTo(number): entity
 */
export function entityJoinedTo(entity: Entity, index = 1): Entity {
  return entity === true && index === 1 ? chipCarrier : entityJoinedBy(entity, "", index);
}

/**
 * What its first weld, or a later one, joins it to. For the chip, that is its carrier.
 * @e2 entity:isWeldedTo(): entity
 * @e2 entity:isWeldedTo(number): entity
 */
export function entityWeldedTo(entity: Entity, index = 1): Entity {
  return entity === true && index === 1 ? chipCarrier : entityJoinedBy(entity, "weld", index);
}

/**
 * It, and all that can be reached from it by the links that the words name: "all", "constraints", "parented", or a kind
 * of joint. A "-" before a word leaves those out. Wires are not followed.
 * @e2 entity:getConnectedEntities(...): array
 * @e2 entity:getConnectedEntities(array): array
 */
export function entityConnected(entity: Entity, words: unknown[]): List {
  if (!wantedEntity(entity)) return [undefined];
  const fits = linkFilter(words);
  const found = new Set([entity]);
  for (const each of found) {
    const joined = constraintsOf(each).flatMap(([kind, other]) => (fits(kind) ? [other] : []));
    const kin = fits("parent") ? [entityParent(each), ...(entityChildren(each).slice(1) as Entity[])] : [];
    for (const other of [...joined, ...kin]) if (other !== null && other !== WORLD_ENTITY) found.add(other);
  }
  return [undefined, ...found];
}

/**
 * All else that joints connect to it, directly or not.
 * @e2 entity:getConstraints(): array
 */
export function entityContraption(entity: Entity): List {
  return [undefined, ...entityConnected(entity, ["constraints"]).slice(2)];
}
