/** Calls that set a body's pose or velocity. Each moves the body's whole assembly. */
import { z } from "zod";
import { poseAfterOriginChange } from "../../../engine/body/body";
import { WeldChange } from "../../../engine/body/pending-assembly";
import type { Motion, Pose } from "../../../engine/math/pose";
import { fromAngles, rotate } from "../../../engine/math/quat";
import { RADIANS_PER_DEGREE } from "../../../engine/math/trig";
import * as schemas from "../../../engine/math/value-schemas";
import { clampLength, scale, type Vec3, ZERO } from "../../../engine/math/vec3";
import { setKinematicTarget } from "../../../engine/world/kinematics";
import type { World } from "../../../engine/world/world";
import { ownBody } from "../../bodies/params";
import { defineCall, type HostCall } from "../../chip/call";
import { boundedVector, flag, options } from "../../chip/params";
import { HostCallError } from "../../sandbox/fault";
import type { WorldDraft } from "../draft/draft";
import { EDIT_FUEL } from "../draft/prices";
import { requireOwnAssembly } from "./ownership";

const MOVE_FUEL_PER_MEMBER = 50;

const moveSchema = z.strictObject({
  pos: schemas.vector,
  angles: schemas.vector.optional(),
  seconds: schemas.seconds.default(0),
});

/** `change` gives the new pose of the body's origin. */
const poseEdit = (change: (value: Vec3) => Partial<Pose>): HostCall<WorldDraft> =>
  defineCall({
    family: "edit",
    fuel: EDIT_FUEL,
    params: [ownBody, boundedVector],
    handle(draft: WorldDraft, id, value) {
      draft.chargeRebuild([id], WeldChange.None);
      requireOwnAssembly(draft, id);
      draft.notePlacement(id);
      const { settings, motion } = draft.stateOf(id);
      draft.edit(id, {}, poseAfterOriginChange(settings.shape, motion, change(value)));
    },
  });

const velocityEdit = (
  change: (value: Vec3, motion: Motion, limits: World["settings"]) => Partial<Motion>,
): HostCall<WorldDraft> =>
  defineCall({
    family: "edit",
    fuel: 600,
    params: [ownBody, boundedVector],
    handle(draft: WorldDraft, id, value) {
      draft.noteVelocityEdit(id);
      requireOwnAssembly(draft, id);
      draft.edit(id, {}, change(value, draft.stateOf(id).motion, draft.world.settings));
    },
  });

export const MOTION_EDIT_CALLS = {
  setPos: poseEdit((pos) => ({ pos })),

  setAngles: poseEdit((angles) => ({ rot: fromAngles(angles) })),

  setVel: velocityEdit((vel, _, { speedLimit }) => ({ vel: clampLength(vel, speedLimit) })),

  /** Takes the angular velocity about the local axes, in deg/s. */
  setAngVel: velocityEdit((local, { rot }, { spinLimit }) => ({
    angVel: clampLength(rotate(rot, scale(local, RADIANS_PER_DEGREE)), spinLimit),
  })),

  /** Puts the body's assembly to sleep, which also stops it, or wakes the assembly. */
  setAsleep: defineCall({
    family: "edit",
    fuel: 600,
    params: [ownBody, flag],
    handle(draft: WorldDraft, id, asleep) {
      draft.noteVelocityEdit(id);
      requireOwnAssembly(draft, id);
      if (asleep) draft.edit(id, {}, { vel: ZERO, angVel: ZERO });
      draft.enqueueOn([id], (body) => {
        const { joltBody, hasInfiniteMass } = draft.world.structure.assemble(body);
        if (hasInfiniteMass) return;
        if (asleep) joltBody.sleep();
        else joltBody.wake();
      });
    },
  }),

  moveKinematicBody: defineCall({
    family: "edit",
    fuel: 1500,
    params: [ownBody, options(moveSchema)],
    handle(draft: WorldDraft, id, { pos, angles, seconds }) {
      const { world, run } = draft;
      run.charge((world.body(id)?.assembly.members.length ?? 0) * MOVE_FUEL_PER_MEMBER);
      requireOwnAssembly(draft, id);
      if (!draft.settingsOf(id)?.kinematic)
        throw new HostCallError("Only a kinematic body can be moved; push any other");
      draft.notePlacement(id);
      const target = { pos, ...(angles && { rot: fromAngles(angles) }) };
      draft.enqueueOn([id], (body) => setKinematicTarget(world, body, target, seconds));
    },
  }),
};
