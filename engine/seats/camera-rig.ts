/** The geometry of a player's camera. */
import { type Pose, toWorld } from "../math/pose";
import { compose, fromAngles } from "../math/quat";
import type { Vec3 } from "../math/vec3";
import { aimAngles, type Player } from "../players/controls";

/**
 * A camera on an arm. The pose is that of the arm's pivot, and the camera looks along the arm's X axis. The editor turns
 * the arm by the mouse directly, so that the view does not wait for the simulation.
 */
export interface CameraRig extends Pose {
  /** Whether the player's `Aim` turns the arm, from `rot`. */
  readonly followsAim: boolean;
  /** The camera's position in the arm's frame. */
  readonly offset: Vec3;
}

export function cameraPose({ pos, rot, followsAim, offset }: CameraRig, player: Player): Pose {
  const arm = { pos, rot: followsAim ? compose(rot, fromAngles(aimAngles(player))) : rot };
  return { pos: toWorld(arm, offset), rot: arm.rot };
}
