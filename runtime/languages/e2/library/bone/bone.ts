/**
 * Bones, which are the physics objects of an entity. Every body has one, so a bone's value is its body. Most of a bone's
 * methods are therefore further signatures of an entity's.
 */
import { softError } from "../core/errors";
import type { E2Array, Entity } from "../core/values";
import { entityBody, requireBody, requireEntity, trySoftly } from "../entity/entity";
import { entityText } from "../entity/identity";
import { entityParent } from "../entity/parents";
import { setPropFlags } from "../prop/edit";
import { propSetAll } from "../prop/place";
import type { Trace } from "../ranger/cast";
import { traceEntity } from "../ranger/result";

/**
 * The entity's bone with this index. A body has only the bone 0. For the chip, that is its carrier's bone.
 * @e2 entity:bone(number): bone
 * @e2 entity:fromModelBone(number): bone
 */
export function entityBone(entity: Entity, index: number): Entity {
  const target = requireBody(entity);
  if (index < 0) return softError(`Invalid bone index ${index}`, null);
  return index < 1 ? target : null;
}

/**
 * The entity's bones. As in Wiremod, the first is at the index 0.
 * @e2 entity:bones(): array
 */
export function entityBones(entity: Entity): E2Array {
  return [requireBody(entity) ?? undefined];
}

/**
 * The number of the entity's bones: 1 for a body, and 0 for a hologram.
 * @e2 entity:boneCount(): number
 */
export function entityBoneCount(entity: Entity): number {
  return requireBody(entity) ? 1 : 0;
}

/**
 * The bone of the entity's parent.
 * @e2 entity:parentBone(): bone
 */
export function entityParentBone(entity: Entity): Entity {
  return entityBody(entityParent(entity));
}

/**
 * The bone that the cast hit.
 * @e2 ranger:bone(): bone
 */
export function traceBone(trace: Trace | null): Entity {
  return entityBody(traceEntity(trace));
}

/**
 * The entity that the bone belongs to.
 * @e2 bone:entity(): entity
 */
export function boneEntity(bone: Entity): Entity {
  return entityBody(bone);
}

/**
 * The bone's index, which is 0. An invalid bone gives −1.
 * @e2 bone:index(): number
 * @e2 bone:toModelBone(): number
 */
export function boneIndex(bone: Entity): number {
  return entityBody(bone) ? 0 : -1;
}

/**
 * "static_prop", which is the name of a prop's only bone.
 * @e2 bone:getBoneName(): string
 */
export function boneName(bone: Entity): string {
  return requireEntity(bone) ? "static_prop" : "";
}

/**
 * A string with the bone's index and its entity.
 * @e2 toString(bone): string
 */
export function boneText(bone: Entity): string {
  return entityBody(bone) ? `bone 0 [static_prop][${entityText(bone)}]` : "(null bone)";
}

function setBoneFlags(bone: Entity, flags: Parameters<typeof setPropFlags>[1]): void {
  const target = requireBody(bone);
  if (target) trySoftly(undefined, () => setPropFlags(target, flags));
}

/**
 * Freezes the bone with a nonzero argument, or unfreezes it with 0.
 * @e2 bone:boneFreeze(number)
 */
export function boneSetFrozen(bone: Entity, on: number): void {
  setBoneFlags(bone, { frozen: on !== 0 });
}

/**
 * Switches the bone's gravity on with a nonzero argument, or off with 0.
 * @e2 bone:boneGravity(number)
 */
export function boneSetGravity(bone: Entity, on: number): void {
  setBoneFlags(bone, { gravity: on !== 0 });
}

/**
 * Switches the bone's collisions on with a nonzero argument, or off with 0.
 * @e2 bone:setCollisions(number)
 */
export function boneSetSolid(bone: Entity, on: number): void {
  setBoneFlags(bone, { solid: on !== 0 });
}

/**
 * Sets the bone's position and angles in the world frame, and whether it is frozen, has gravity and collides.
 * @e2 bone:boneManipulate(vector, angle, number, number, number)
 */
export function boneSetAll(
  bone: Entity,
  pos: Vec,
  angles: Ang,
  frozen: number,
  hasGravity: number,
  solid: number,
): void {
  propSetAll(bone, pos, angles, frozen, hasGravity, solid === 0 ? 1 : 0);
}
