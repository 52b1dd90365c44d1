/** Poses, for holograms. Scripts place hundreds in a run, so these work in scalars and keep what they find. */
import { type Entity, physicsOf, tickStamp } from "./entity";
import { entityPos, entityQuat } from "./entity-pose";
import { Quaternion, Vector } from "./values";

/** Never changed, so the same object means the same pose. */
export interface WorldFrame {
  readonly at: Vec;
  readonly turn: Quat;
}

export function turnOfAngles({ pitch, yaw, roll }: Ang): Quat {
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

/** With the opposite `w`, a unit quaternion turns the other way. */
function turnedAndMoved(w: number, { x, y, z }: Quat, a: number, b: number, c: number, by: Vec): Vec {
  const tx = 2 * (y * c - z * b);
  const ty = 2 * (z * a - x * c);
  const tz = 2 * (x * b - y * a);
  return new Vector(
    by.x + a + w * tx + y * tz - z * ty,
    by.y + b + w * ty + z * tx - x * tz,
    by.z + c + w * tz + x * ty - y * tx,
  );
}

const NO_SHIFT = new Vector(0, 0, 0);

export function pointInFrame({ at, turn }: WorldFrame, { x, y, z }: Vec): Vec {
  return turnedAndMoved(-turn.w, turn, x - at.x, y - at.y, z - at.z, NO_SHIFT);
}

export function frameWithin({ at, turn }: WorldFrame, { x, y, z }: Vec, own: Quat): WorldFrame {
  return { at: turnedAndMoved(turn.w, turn, x, y, z, at), turn: turn.mul(own) };
}

const lastRoot: { seen: { p: Vec; q?: Quat; entity?: Entity; stamp?: number; frame?: WorldFrame } } = {
  seen: { p: NO_SHIFT },
};

/** That of any entity but a hologram. A body can be moved in the middle of a run, so its pose is looked at each time. */
export function rootFrame(entity: Entity): WorldFrame {
  const own = physicsOf(entity);
  const p = own?.pos() ?? NO_SHIFT;
  const q = own?.quat();
  const last = lastRoot.seen;
  const isStill = p.x === last.p.x && p.y === last.p.y && p.z === last.p.z && q?.w === last.q?.w;
  const isSame = isStill && q?.x === last.q?.x && q?.y === last.q?.y && q?.z === last.q?.z;
  if (isSame && last.frame && last.entity === entity && last.stamp === tickStamp()) return last.frame;
  const frame = { at: entityPos(entity), turn: entityQuat(entity) };
  lastRoot.seen = { entity, stamp: tickStamp(), p, q, frame };
  return frame;
}
