/** The cameras that a chip has given to players. They are used only for drawing. */
import type { Pose } from "../../engine/math/pose";
import { fromAngles } from "../../engine/math/quat";
import { defineCall } from "../chip/call";
import type { Extension } from "../chip/extension";
import { boundedVector, number, numberIn } from "../chip/params";

const MAX_CAMERAS = 16;

export interface ScriptCamera extends Pose {
  /** The id of the body in whose frame the pose is, or 0 for the world. */
  readonly body: number;
  /** In degrees. 0 keeps the view's own. */
  readonly fov: number;
}

/** By the id of the player's body. */
type Draft = Map<number, ScriptCamera>;

const CAMERA = { family: "marker", fuel: 200 } as const;

export const CAMERA_CALLS = {
  /** Takes a player, a body, a position, angles and a field of view. */
  setCamera: defineCall({
    ...CAMERA,
    params: [
      number,
      number,
      boundedVector,
      boundedVector,
      numberIn(0, 170, "A field of view is from 0 to 170 degrees"),
    ],
    handle(cameras: Draft, player, body, pos, angles, fov) {
      cameras.delete(player);
      // Players come and go, so the camera that was set longest ago makes room.
      if (cameras.size >= MAX_CAMERAS) cameras.delete([...cameras.keys()][0]);
      cameras.set(player, { body, pos, rot: fromAngles(angles), fov });
    },
  }),

  clearCamera: defineCall({
    ...CAMERA,
    params: [number],
    handle: (cameras: Draft, player) => void cameras.delete(player),
  }),
};

export const CAMERAS: Extension<ReadonlyMap<number, ScriptCamera>, Draft> = {
  name: "cameras",
  calls: CAMERA_CALLS,
  initial: new Map(),
  begin: (_, cameras) => new Map(cameras),
  stateAfter: (cameras) => cameras,
};
