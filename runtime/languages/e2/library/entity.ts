import { Slot } from "../../../protocol/index";
import { sharedNumbers } from "./bridge";
import { textAsBytes } from "./core-language";
import { complain } from "./errors";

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
  readonly name?: string;
  /** The lowest and the highest corner of its box, in its own frame. */
  box?(): [Vec, Vec];
  /** For `setPos` and `setAng`, `parentTo`, and `propDelete`. Without one, the call does nothing. */
  place?(pos: Vec, turn: Quat): void;
  attach?(parent: Entity): void;
  remove?(): void;
}

export const phantoms = new Map<bigint, Phantom>();

function findCarrier(): Body | null {
  try {
    return body();
  } catch {
    return null;
  }
}

export let chipCarrier = findCarrier();

/** How many bodies the chip has removed. Within a tick, no body goes in any other way. */
export let bodiesRemoved = 0;

/** The chip goes with its carrier, but it finishes its run first. */
export function removeBody(target: Body): void {
  target.remove();
  bodiesRemoved++;
  if (target === chipCarrier) chipCarrier = null;
}

/** What a ranger gives for the ground. As in the game, it is not a valid entity. */
export const WORLD_ENTITY = -2n;

/** For an item of an array, which may be anything. */
export function isEntityValue(item: unknown): item is Entity {
  return item === true || item === null || typeof item === "bigint" || Boolean((item as Body | undefined)?.isValid);
}

/** It changes with each tick, and tells the run at load from the first tick's. */
export function tickStamp(): number {
  return sharedNumbers[Slot.NextRun];
}

/** What the script API refuses, such as a push on another's body, is an error only under `@strict`. */
export function afterRefusal<T>(error: unknown, fallback: T): T {
  if (!(error instanceof Error)) throw error;
  return complain(error.message, fallback);
}

export function unlessRefused<T>(fallback: T, work: () => T): T {
  try {
    return work();
  } catch (error) {
    return afterRefusal(error, fallback);
  }
}

/** The body that an entity stands for, if that is still there. */
export function physicsOf(entity: Entity): Body | null {
  if (typeof entity === "bigint") return null;
  return entity === true ? chipCarrier : entity === chipCarrier || entity?.isValid() ? entity : null;
}

/** The same, where it is a misuse to have none. */
export function wantedBody(entity: Entity): Body | null {
  if (chipCarrier && (entity === chipCarrier || entity === true)) return chipCarrier;
  return (
    physicsOf(entity) ?? (entity === true || phantoms.has(entity as bigint) ? null : complain("Invalid entity!", null))
  );
}

/** Whether it is there, where it is a misuse for it not to be. */
export function wantedEntity(entity: Entity): boolean {
  return entityIsValid(entity) === 1 || complain("Invalid entity!", false);
}

/** An object that stands for the entity and goes with it, as the key of a `WeakMap`. */
export function entityToken(entity: Entity): object {
  return entity === true ? phantoms : (phantoms.get(entity as bigint) ?? (entity as Body));
}

/**
 * The world, which a ranger gives for the ground. It is not valid, so it has no place and no physics.
 * @e2 world(): entity
 */
export function worldEntity(): Entity {
  return WORLD_ENTITY;
}

/**
 * No entity.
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
  return textAsBytes(wantedBody(entity)?.name() ?? phantoms.get(entity as bigint)?.name ?? "");
}
