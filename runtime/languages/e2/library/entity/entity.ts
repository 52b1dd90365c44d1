import { Slot } from "../../../../protocol/index";
import { sharedNumbers } from "../core/bridge";
import { softError } from "../core/errors";
import { encodeUtf8 } from "../core/utf8";
import type { Entity } from "../core/values";

/** An entity that has a pose but no physics body. Holograms use the keys above 0. */
export interface VirtualEntity {
  /** The entity's class in Garry's Mod. */
  readonly className: string;
  readonly model: string;
  readonly parent: Entity;
  /** The pose in the world frame. */
  pos(): Vec;
  quat(): Quat;
  readonly name?: string;
  /** The owner's name, if the entity does not have this chip's owner. */
  readonly otherOwner?: string;
  /** The minimum and maximum corners of the bounding box, in the local frame. */
  box?(): [Vec, Vec];
  /** Implements `setPos` and `setAng`. Without this method, they do nothing. */
  setPose?(pos: Vec, rotation: Quat): void;
  /** Implements `parentTo`. Without this method, `parentTo` does nothing. */
  attach?(parent: Entity): void;
  /** Implements `propDelete`. Without this method, `propDelete` does nothing. */
  remove?(): void;
}

export const virtualEntities = new Map<bigint, VirtualEntity>();

/** The chip's `id()`. A script that can meet other chips gets an id that no other chip has. */
export const chipIdentity = { id: 2 };

function findCarrier(): Body | null {
  try {
    return body();
  } catch {
    return null;
  }
}

export let chipCarrier = findCarrier();

/** The number of bodies that the chip has removed. Nothing else removes a body during the chip's runs in a tick. */
export let bodiesRemoved = 0;

/** Removing the carrier also removes the chip, but only after the current run ends. */
export function removeBody(target: Body): void {
  target.remove();
  bodiesRemoved++;
  if (target === chipCarrier) chipCarrier = null;
}

/** The entity that a ranger returns for the ground. As in Garry's Mod, it is not a valid entity. */
export const WORLD_ENTITY = -2n;

/** A number that changes with each tick. Unlike the tick number, it differs between the load and the first tick. */
export function tickStamp(): number {
  return sharedNumbers[Slot.NextRun];
}

/** Turns an error from the script API, such as for a push on another owner's body, into a soft error. */
export function softErrorFrom<T>(error: unknown, fallback: T): T {
  if (!(error instanceof Error)) throw error;
  return softError(error.message, fallback);
}

export function trySoftly<T>(fallback: T, work: () => T): T {
  try {
    return work();
  } catch (error) {
    return softErrorFrom(error, fallback);
  }
}

/** The entity's body, or null if the entity has none or the body has been removed. */
export function entityBody(entity: Entity): Body | null {
  if (typeof entity === "bigint") return null;
  return entity === true ? chipCarrier : entity === chipCarrier || entity?.isValid() ? entity : null;
}

/** Like `entityBody`, but an invalid entity is a soft error. */
export function requireBody(entity: Entity): Body | null {
  if (chipCarrier && (entity === chipCarrier || entity === true)) return chipCarrier;
  return (
    entityBody(entity) ??
    (entity === true || virtualEntities.has(entity as bigint) ? null : softError("Invalid entity!", null))
  );
}

/** Whether the entity is valid. An invalid entity is a soft error. */
export function requireEntity(entity: Entity): boolean {
  return entityIsValid(entity) === 1 || softError("Invalid entity!", false);
}

/** An object with the entity's lifetime, for use as a `WeakMap` key. */
export function entityWeakKey(entity: Entity): object {
  return entity === true ? virtualEntities : (virtualEntities.get(entity as bigint) ?? (entity as Body));
}

/**
 * The world entity, which a ranger returns for the ground. The world is not a valid entity, so it has no position and
 * no physics.
 * @e2 world(): entity
 */
export function worldEntity(): Entity {
  return WORLD_ENTITY;
}

/**
 * The invalid entity, which `noentity()` also returns.
 * @e2 _NO_ENTITY: entity
 */
export const NO_ENTITY = null;

/**
 * This chip.
 * @e2 entity(): entity
 */
export function chipEntity(): Entity {
  return true;
}

/**
 * An invalid entity or ranger. The value is false in a condition.
 * @e2 noentity(): entity
 * @e2 noranger(): ranger
 * @e2 nobone(): bone
 */
export function nullValue(): null {
  return null;
}

/**
 * 1 if the entity exists.
 * @e2 entity:isValid(): number
 * @e2 operator is(entity): number
 * @e2 operator is(bone): number
 */
export function entityIsValid(entity: Entity): number {
  return entity === true || virtualEntities.has(entity as bigint) || entityBody(entity) ? 1 : 0;
}

/**
 * The name of the entity's body in the scene. The chip returns its carrier's name.
 * @e2 entity:name(): string
 */
export function entityName(entity: Entity): string {
  return encodeUtf8(requireBody(entity)?.name() ?? virtualEntities.get(entity as bigint)?.name ?? "");
}
