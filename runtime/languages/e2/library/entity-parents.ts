/** What rides on what. The engine has a joint for a body on a body; a body on a hologram is moved by the library. */
import { bodyWithId } from "./bridge";
import { type Entity, entityIsValid, phantoms, physicsOf, tickStamp, wantedEntity } from "./entity";
import { bodyStanding } from "./entity-measures";
import type { List } from "./values";

/** The parents that this tick's runs have set, which the host shows only from the next. */
const newParents = { stamp: -1, byChild: new Map<Body, Entity>() };

export function parentsOfThisTick(): Map<Body, Entity> {
  if (newParents.stamp !== tickStamp()) Object.assign(newParents, { stamp: tickStamp(), byChild: new Map() });
  return newParents.byChild;
}

export interface Ride {
  readonly on: bigint;
  /** In the hologram's frame. */
  pos: Vec;
  turn: Quat;
  /** What the body was before. */
  readonly frozen: boolean;
  readonly solid: boolean;
}

export const hologramRiders = new Map<Body, Ride>();

export function bodyParent(child: Body): Entity {
  const known = hologramRiders.get(child)?.on ?? parentsOfThisTick().get(child);
  if (known !== undefined) return entityIsValid(known) ? known : null;
  const joint = bodyStanding(child).joints.find(([type, , isFirst]) => type === "parent" && isFirst);
  return joint ? bodyWithId(joint[1]) : null;
}

/**
 * What it rides on. The chip has its carrier's parent.
 * @e2 entity:parent(): entity
 */
export function entityParent(entity: Entity): Entity {
  if (!wantedEntity(entity)) return null;
  const own = physicsOf(entity);
  return own ? bodyParent(own) : (phantoms.get(entity as bigint)?.parent ?? null);
}

/**
 * All that rides directly on it.
 * @e2 entity:children(): array
 */
export function entityChildren(entity: Entity): List {
  if (!entityIsValid(entity)) return [undefined];
  const own = physicsOf(entity);
  const joined = (own ? bodyStanding(own).joints : []).flatMap(([type, other, isFirst]) =>
    type === "parent" && !isFirst ? (bodyWithId(other) ?? []) : [],
  );
  const bodies = [...new Set([...joined, ...parentsOfThisTick().keys(), ...hologramRiders.keys()])];
  return [
    undefined,
    ...bodies.filter((child) => physicsOf(child) && bodyParent(child) === (own ?? entity)),
    ...[...phantoms].flatMap(([key, { parent }]) => (parent === entity ? [key] : [])),
  ];
}
