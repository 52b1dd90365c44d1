import { complain } from "./errors";
import { textAsBytes } from "./language";

/**
 * `true` is the chip itself: a massless mount, with a pose of its own and its carrier's physics. A bigint is the key of
 * a phantom. Neither can be taken for another type in an array, and both outlast a reload.
 */
export type Entity = Body | true | bigint | null;

/** An entity that has a place and no physics. Holograms have the keys above 0. */
export interface Phantom {
  /** As the game calls it. */
  readonly className: string;
  readonly model: string;
  readonly parent: Entity;
  /** Both are in the world. */
  pos(): Vec;
  quat(): Quat;
}

export const phantoms = new Map<bigint, Phantom>();

function findCarrier(): Body | null {
  try {
    return body();
  } catch {
    return null;
  }
}

export const chipCarrier = findCarrier();

/** The body that an entity stands for, if that is still there. */
export function physicsOf(entity: Entity): Body | null {
  if (typeof entity === "bigint") return null;
  return entity === true ? chipCarrier : entity === chipCarrier || entity?.isValid() ? entity : null;
}

/** The same, where it is a misuse to have none. */
export function wantedBody(entity: Entity): Body | null {
  return physicsOf(entity) ?? (phantoms.has(entity as bigint) ? null : complain("Invalid entity!", null));
}

/**
 * This chip.
 * @e2 entity(): entity
 */
export function chipEntity(): Entity {
  return true;
}

/**
 * Nothing: a value that is false as a condition.
 * @e2 noentity(): entity
 * @e2 noranger(): ranger
 */
export function nothingThere(): null {
  return null;
}

/**
 * 1 if the entity is there.
 * @e2 entity:isValid(): number
 * @e2 operator is(entity): number
 */
export function entityIsValid(entity: Entity): number {
  return entity === true || phantoms.has(entity as bigint) || physicsOf(entity) ? 1 : 0;
}

/**
 * A body's name in the scene. The chip gives its carrier's.
 * @e2 entity:name(): string
 */
export function entityName(entity: Entity): string {
  return textAsBytes(wantedBody(entity)?.name() ?? "");
}

function joinedTo(entity: Entity, fits: (joint: Joint) => boolean): Body | null {
  const own = wantedBody(entity);
  if (!own || entity === true) return own;
  const joint = contraption(own)
    .joints()
    .find((each) => fits(each) && (each.a === own || each.b === own));
  return (joint?.a === own ? joint.b : joint?.a) ?? null;
}

/**
 * The first body that it is welded to. For the chip, that is its carrier.
 * @e2 entity:isWeldedTo(): entity
 */
export function entityWeldedTo(entity: Entity): Entity {
  return joinedTo(entity, ({ type }) => type === "weld");
}

/**
 * The first body that it has any joint with. For the chip, that is its carrier.
 * @e2 entity:isConstrainedTo(): entity
 */
export function entityJoinedTo(entity: Entity): Entity {
  return joinedTo(entity, () => true);
}
