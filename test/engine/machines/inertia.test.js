import { expect, test } from "vitest";
import { Simulation } from "../../../runtime/index";
import { VACUUM } from "../../support/mechanics";
import { DEG, DT, evaluate, expectNear, expectRatio, SPACE, simulate, vectorOf } from "../../support/simulation";

const SQUARE_METRE = 1 / 0.0254 ** 2;
const BLOCK = { box: [10, 10, 10], pos: [0, 0, 100], mass: 10 };

const onTorqueSource = (body, axis) => ({
  world: SPACE,
  bodies: { block: { ...BLOCK, ...body } },
  joints: { s: { type: "servo", a: "block", at: [0, 0, 100], axis, stiffness: 0, inputs: { Torque: 1000 } } },
});

test("scripts read the stated inertia", async () => {
  expectNear(await evaluate("body().inertia()", { base: { inertia: [2, 3, 4] } }), [2, 3, 4], 1e-6);
});

test("products of inertia and a stated centre of mass act, and survive a portable save", async () => {
  const body = { inertia: [2, 3, 4, -0.5, 0.1, 0.2], massCenter: [0, 0, 20] };
  const first = await simulate(onTorqueSource(body, [1, 1, 0]));
  const sim = await Simulation.resume(first.save());
  sim.step(50);
  const moment = ((2 + 3 - 2 * 0.5) / 2) * SQUARE_METRE + 10 * 20 * 20;
  expectRatio(sim.signal("s.speed"), (1000 / moment) * 50 * DT * DEG, 1e-3);
  sim.dispose();
});

test("a body hangs with its stated centre of mass below the pivot, and keeps its origin", async () => {
  const sim = await simulate({
    world: VACUUM,
    bodies: { block: { ...BLOCK, massCenter: [3, 0, -3] } },
    joints: { s: { type: "servo", a: "block", at: [0, 0, 100], axis: [0, 1, 0], stiffness: 0, damping: 50 } },
  });
  sim.step(400);
  expectNear([sim.signal("s.angle"), ...vectorOf(sim, "block.pos")], [45, 0, 0, 100], 0.02);
});

test.each([
  [[1, 1, 3], "No principal moment of a real body exceeds the sum of the other two, but 3 exceeds 1 + 1."],
  [[0, 1, 1], "Every principal moment of a real body is above 0, but these are 0, 1 and 1."],
  [[1, 1, 1, 2, 0, 0], "Every principal moment of a real body is above 0, but these are -1, 1 and 3."],
  [[1, 2], "Expected three moments, or six numbers"],
  [[1e12, 1e12, 1e12], "For this mass, the inertia must give a radius of gyration from 0.001 to 100000 units."],
])("an inertia of %j is refused", async (inertia, reason) => {
  await expect(simulate(onTorqueSource({ inertia }))).rejects.toThrow(`bodies.block.inertia: ${reason}`);
});
