import { expect, test } from "vitest";
import { motionAfterImpulse, motionAfterPush } from "../../engine/math/impulse";
import { fromAxisAngle } from "../../engine/math/quat";
import { diagonal, flatten } from "../../engine/math/tensor";
import { toTriple, vec3, X, Z } from "../../engine/math/vec3";
import { expectNear } from "../support/simulation";

/** 10 kg, with the moments 20, 40 and 80 kg·unit². */
const BODY = {
  mass: 10,
  inertiaPerKilogram: diagonal(vec3(2, 4, 8)),
  inverseInertia: flatten(diagonal(vec3(1 / 20, 1 / 40, 1 / 80))),
  canRotate: true,
  limits: { speedLimit: 100, spinLimit: 50 },
};

/** The yaw of 90° puts the body's X axis along the world's Y. */
const MOTION = { pos: vec3(0, 0, 5), rot: fromAxisAngle(Z, 90), vel: X, angVel: Z };

const velocitiesOf = ({ vel, angVel }) => [vel, angVel].flatMap(toTriple);

test("an impulse J at the lever r adds J/m to the velocity, and I⁻¹·(r × J) to the angular velocity", () => {
  const impulse = vec3(30, 0, 0);
  const expected = [1 + 30 / 10, 0, 0, 0, (2 * 30) / 20, 1];
  expectNear(velocitiesOf(motionAfterPush(MOTION, { impulse, point: vec3(0, 0, 7) }, BODY)), expected, 1e-12);
  expectNear(
    velocitiesOf(motionAfterImpulse(MOTION, { linear: impulse, angular: vec3(0, 60, 0) }, BODY)),
    expected,
    1e-12,
  );
});

test("a push's torque is in the body's axes, and has no effect on a body that cannot rotate", () => {
  const push = { torque: vec3(60, 0, 0) };
  expectNear(velocitiesOf(motionAfterPush(MOTION, push, BODY)), [1, 0, 0, 0, 60 / 20, 1], 1e-12);
  expect(motionAfterPush(MOTION, push, { ...BODY, canRotate: false })).toEqual(MOTION);
});

test("a push is clamped to the limits, and then so is the resulting velocity", () => {
  const after = (push) => velocitiesOf(motionAfterPush(MOTION, push, BODY));
  expectNear(after({ impulse: vec3(1e300, 0, 0) }), [100, 0, 0, 0, 0, 1], 1e-12);
  expectNear(after({ impulse: vec3(-1e300, 0, 0) }), [1 - 100, 0, 0, 0, 0, 1], 1e-12);
  expectNear(after({ torque: vec3(0, 0, -1e300) }), [1, 0, 0, 0, 0, 1 - 50], 1e-12);
});
