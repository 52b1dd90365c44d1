/** Queries about an entity's joints, which E2 calls constraints. A mounted chip counts as welded to its carrier only. */

import { bodyWithId } from "../core/bridge";
import type { E2Array, Entity } from "../core/values";
import { bodyPhysicsInfo, isChipItsCarrier } from "../entity/body-info";
import { chipCarrier, entityBody, requireEntity, WORLD_ENTITY } from "../entity/entity";
import { entityChildren, entityParent } from "../entity/parents";

/** Garry's Mod's lowercase names for the joint types that Tickchip names differently. */
const GMOD_JOINT_KINDS = new Map([
  ["wirehydraulic", "hydraulic"],
  ["drive", "motor"],
  ["advancedballsocket", "advballsocket"],
]);

/** Garry's Mod's kind, the entity at the other end, and the engine's type. */
export type EntityJoint = [kind: string, other: Entity, type: string];

export function jointKindOf(type: string): string {
  const kind = type.toLowerCase();
  return GMOD_JOINT_KINDS.get(kind) ?? kind;
}

const isMountedChip = (entity: Entity): boolean => entity === true && !isChipItsCarrier();

/** A script knows the chip's own body as `entity()`. */
const asSeenByScript = (entity: Entity): Entity => (entity && entity === chipCarrier && isChipItsCarrier()) || entity;

/** Parent joints are left out, because parenting is not a constraint in Garry's Mod. */
export function entityJoints(entity: Entity): EntityJoint[] {
  if (isMountedChip(entity)) return chipCarrier ? [["weld", chipCarrier, "weld"]] : [];
  const body = entityBody(entity);
  return (body ? bodyPhysicsInfo(body).joints : [])
    .filter(([type]) => type !== "parent")
    .map(([type, other]) => [jointKindOf(type), bodyWithId(other) ?? WORLD_ENTITY, type]);
}

/** Builds a predicate on joint kinds from filter words such as "all", "weld" and "-parented". */
function jointKindFilter(filters: unknown[]): (kind: string) => boolean {
  const allowed = new Map<string, boolean>();
  for (const filter of filters.join("") === "" ? ["all"] : filters) {
    if (typeof filter !== "string") continue;
    const [, minus, name] = /^([-!]?)(.*)/s.exec(filter.toLowerCase()) as RegExpExecArray;
    if (name !== "all") allowed.set(name.replace(/^(constraint|parent)(s|ed)$/, "$1"), !minus);
    else if (!minus) allowed.set("constraint", true).set("parent", true);
  }
  return (kind) => allowed.get(kind) ?? (kind !== "parent" && allowed.get("constraint") === true);
}

/** The carrier's weld to the chip comes after its other joints. */
function joinedEntities(entity: Entity, filter: string): Entity[] {
  if (!requireEntity(entity)) return [];
  const matches = jointKindFilter([filter]);
  const joined = entityJoints(entity).flatMap(([kind, other]) => (matches(kind) ? [asSeenByScript(other)] : []));
  return entity === chipCarrier && matches("weld") && !isChipItsCarrier() ? [...joined, true] : joined;
}

/**
 * The number of joints on the entity. With a string such as "weld", only joints of that kind count. The chip counts as
 * one weld on its carrier.
 * @e2 entity:hasConstraints(): number
 * @e2 entity:hasConstraints(string): number
 */
export function entityJointCount(entity: Entity, kind = ""): number {
  return joinedEntities(entity, kind).length;
}

/**
 * 1 if the entity has any joint.
 * @e2 entity:isConstrained(): number
 */
export function entityIsConstrained(entity: Entity): number {
  return Math.min(entityJointCount(entity), 1);
}

/**
 * The entity at the other end of a joint of the given kind. The number picks the joint, counting from 1, and defaults
 * to 1. For a mounted chip, the result is its carrier.
 * @e2 entity:isConstrainedTo(string): entity
 * @e2 entity:isConstrainedTo(string, number): entity
 */
export function entityJoinedBy(entity: Entity, kind: string, index = 1): Entity {
  return joinedEntities(entity, kind)[Math.floor(index) - 1] ?? null;
}

/**
 * The entity at the other end of a joint. The number picks the joint, counting from 1, and defaults to 1. For a mounted
 * chip, the result is its carrier.
 * @e2 entity:isConstrainedTo(): entity
 * @e2 entity:isConstrainedTo(number): entity
 */
export function entityJoinedTo(entity: Entity, index = 1): Entity {
  return index === 1 && isMountedChip(entity) ? chipCarrier : entityJoinedBy(entity, "", index);
}

/**
 * The entity at the other end of a weld. The number picks the weld, counting from 1, and defaults to 1. For a mounted
 * chip, the result is its carrier.
 * @e2 entity:isWeldedTo(): entity
 * @e2 entity:isWeldedTo(number): entity
 */
export function entityWeldedTo(entity: Entity, index = 1): Entity {
  return index === 1 && isMountedChip(entity) ? chipCarrier : entityJoinedBy(entity, "weld", index);
}

/**
 * The entity, and every entity that is connected to it directly or indirectly. The strings choose which connections to
 * follow: "all", "constraints", "parented", or a kind of joint. A string that starts with "-" excludes those
 * connections. Wires are not followed.
 * @e2 entity:getConnectedEntities(...): array
 * @e2 entity:getConnectedEntities(array): array
 */
export function entityConnected(entity: Entity, filters: unknown[]): E2Array {
  if (!requireEntity(entity)) return [undefined];
  const matches = jointKindFilter(filters);
  const found = new Set([asSeenByScript(entity)]);
  for (const each of found) {
    const joined = entityJoints(each).flatMap(([kind, other]) => (matches(kind) ? [other] : []));
    const relatives = matches("parent") ? [entityParent(each), ...(entityChildren(each).slice(1) as Entity[])] : [];
    for (const other of [...joined, ...relatives])
      if (other !== null && other !== WORLD_ENTITY) found.add(asSeenByScript(other));
  }
  return [undefined, ...found];
}

/**
 * Every other entity that joints connect to this one, directly or indirectly.
 * @e2 entity:getConstraints(): array
 */
export function entityContraption(entity: Entity): E2Array {
  return [undefined, ...entityConnected(entity, ["constraints"]).slice(2)];
}
