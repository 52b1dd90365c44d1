/**
 * Pose maths for holograms. Scripts place hundreds in a run, so these functions use scalars and cache their results.
 */
import { type Entity, Quaternion, Vector } from "../core/values";
import { entityBody, tickStamp, virtualEntities } from "../entity/entity";
import { entityPos, entityQuat } from "../entity/pose";

/** Immutable, so comparing two objects by identity shows whether the pose has changed. */
export interface WorldFrame {
  readonly pos: Vec;
  readonly rotation: Quat;
}

export function rotationOfAngles({ pitch, yaw, roll }: Ang): Quat {
  const { sin, cos } = Math;
  const half = Math.PI / 360;
  const sp = pitch && sin(pitch * half);
  const cp = pitch === 0 ? 1 : cos(pitch * half);
  const sy = yaw && sin(yaw * half);
  const cy = yaw === 0 ? 1 : cos(yaw * half);
  const sr = roll && sin(roll * half);
  const cr = roll === 0 ? 1 : cos(roll * half);
  return new Quaternion(
    cy * cp * cr + sy * sp * sr,
    cy * cp * sr - sy * sp * cr,
    cy * sp * cr + sy * cp * sr,
    sy * cp * cr - cy * sp * sr,
  );
}

/** Rotates (a, b, c) by a unit quaternion, and adds `offset`. Passing a negated `w` applies the inverse rotation. */
function rotateAndTranslate(w: number, { x, y, z }: Quat, a: number, b: number, c: number, offset: Vec): Vec {
  const tx = 2 * (y * c - z * b);
  const ty = 2 * (z * a - x * c);
  const tz = 2 * (x * b - y * a);
  return new Vector(
    offset.x + a + w * tx + y * tz - z * ty,
    offset.y + b + w * ty + z * tx - x * tz,
    offset.z + c + w * tz + x * ty - y * tx,
  );
}

const NO_OFFSET = new Vector(0, 0, 0);

export function pointToLocal({ pos, rotation }: WorldFrame, { x, y, z }: Vec): Vec {
  return rotateAndTranslate(-rotation.w, rotation, x - pos.x, y - pos.y, z - pos.z, NO_OFFSET);
}

export function composeFrame({ pos, rotation }: WorldFrame, { x, y, z }: Vec, localRotation: Quat): WorldFrame {
  return { pos: rotateAndTranslate(rotation.w, rotation, x, y, z, pos), rotation: rotation.mul(localRotation) };
}

const rootFrameCache: { entry: { p: Vec; q?: Quat; entity?: Entity; stamp?: number; frame?: WorldFrame } } = {
  entry: { p: NO_OFFSET },
};

/**
 * The frame of any entity but a hologram. A script can move a body during a run, so each call reads the pose. An unchanged
 * pose gives the same object, which keeps the cached frames of the entity's holograms valid.
 */
export function rootFrame(entity: Entity): WorldFrame {
  // A virtual entity, such as a camera or the owner's stand-in, has a pose but no body.
  const posed = typeof entity === "bigint" ? virtualEntities.get(entity) : entityBody(entity);
  const p = posed?.pos() ?? NO_OFFSET;
  const q = posed?.quat();
  const last = rootFrameCache.entry;
  const isStill = p.x === last.p.x && p.y === last.p.y && p.z === last.p.z && q?.w === last.q?.w;
  const isSame = isStill && q?.x === last.q?.x && q?.y === last.q?.y && q?.z === last.q?.z;
  if (isSame && last.frame && last.entity === entity && last.stamp === tickStamp()) return last.frame;
  const frame = { pos: entityPos(entity), rotation: entityQuat(entity) };
  rootFrameCache.entry = { entity, stamp: tickStamp(), p, q, frame };
  return frame;
}
