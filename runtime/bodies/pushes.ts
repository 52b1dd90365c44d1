import type { PushRequest } from "../../engine/math/impulse";
import { MAX_COORDINATE } from "../../engine/math/units";
import { clampLength, isFiniteVector } from "../../engine/math/vec3";
import { defineCall } from "../chip/call";
import { vector } from "../chip/params";
import { Slot } from "../protocol/index";
import { ownBody } from "./params";
import type { PhysicsDraft } from "./physics";

const PUSH = { family: "push", fuel: 100 } as const;

function push(physics: PhysicsDraft, id: number, finite: boolean, request: PushRequest): void {
  const { run } = physics;
  if (!finite) {
    run.warn("A push was dropped, since it is not finite. Look for a division by zero, or a value that is no vector.");
    return;
  }
  physics.push(id, request);
  run.sandbox.shared[Slot.MotionWindow] = -1;
}

export const PUSH_CALLS = {
  applyForce: defineCall({
    ...PUSH,
    params: [ownBody, vector],
    handle: (physics: PhysicsDraft, id, impulse) => push(physics, id, isFiniteVector(impulse), { impulse }),
  }),

  applyTorque: defineCall({
    ...PUSH,
    params: [ownBody, vector],
    handle: (physics: PhysicsDraft, id, torque) => push(physics, id, isFiniteVector(torque), { torque }),
  }),

  applyOffsetForce: defineCall({
    ...PUSH,
    params: [ownBody, vector, vector],
    handle(physics: PhysicsDraft, id, impulse, point) {
      const request = { impulse, point: clampLength(point, 100 * MAX_COORDINATE) };
      push(physics, id, isFiniteVector(impulse) && isFiniteVector(point), request);
    },
  }),
};
