import { Matrix } from "ml-matrix";
import { expect, test } from "vitest";
import { regulatorChip, withRegulator } from "../../runtime/control/index";
import { optimalGain } from "../../runtime/control/riccati";
import { lqr } from "../../runtime/index";
import { VACUUM } from "../support/mechanics";
import { CART_POLE, G, ROD_MOMENT, rodOnPivot } from "../support/plants";
import { DT, expectNear, expectRatio, faultOf, simulate } from "../support/simulation";

const CART_DESIGN = { inputs: ["rail.Force"], q: [1, 10, 0.1, 0.1], r: [1e-5] };

/** The scene with the design's regulator in it, and the design. */
async function regulated(scene, options, language, set) {
  const open = await simulate(scene);
  const design = lqr(open, options);
  const chip = regulatorChip(open, design, language, "regulator");
  const script = `regulator.${language}`;
  const text = withRegulator(JSON.stringify(scene, null, 2), "regulator", script, chip, design);
  const sim = await simulate(text, { files: { [script]: chip.source }, set });
  expect(faultOf(sim, "regulator")).toBeUndefined();
  return { sim, design };
}

test("the scalar Riccati equation has its closed-form solution", () => {
  const [a, b, q, r] = [1.2, 0.5, 3, 2];
  // P = q + a²P − (abP)²/(r + b²P) is a quadratic in P.
  const linear = r * (1 - a * a) - q * b * b;
  const P = (-linear + Math.sqrt(linear * linear + 4 * b * b * q * r)) / (2 * b * b);
  const K = optimalGain(...[a, b, q, r].map((value) => new Matrix([[value]])));
  expectRatio(K.get(0, 0), (a * b * P) / (r + b * b * P), 1e-9);
});

test("no change of one gain lowers the cart-pole's cost", async () => {
  const { A, B, K, closedLoopPoles } = lqr(await simulate(CART_POLE), CART_DESIGN);
  const costOf = (gains) => {
    let [x, cost] = [[5, 3, -2, 1], 0];
    for (let i = 0; i < 3000; i++) {
      const u = -gains.reduce((sum, gain, k) => sum + gain * x[k], 0);
      cost += CART_DESIGN.r[0] * u * u + x.reduce((sum, value, k) => sum + CART_DESIGN.q[k] * value * value, 0);
      x = A.map((row, j) => row.reduce((sum, entry, k) => sum + entry * x[k], B[j][0] * u));
    }
    return cost;
  };
  for (const k of K[0].keys())
    for (const factor of [0.98, 1.02]) expect(costOf(K[0].with(k, K[0][k] * factor))).toBeGreaterThan(costOf(K[0]));
  expect(closedLoopPoles[0][0]).toBeLessThan(0);
});

test.each(["ts", "e2"])("the cart-pole's chip in %s follows the closed-loop model", async (language) => {
  const { sim, design } = await regulated(CART_POLE, CART_DESIGN, language, { "pivot.angle": 2 });
  const { A, B, K, states } = design;
  let x = [0, 2, 0, 0];
  for (let i = 0; i < 60; i++) {
    const u = -K[0].reduce((sum, gain, k) => sum + gain * x[k], 0);
    x = A.map((row, j) => row.reduce((sum, entry, k) => sum + entry * x[k], B[j][0] * u));
  }
  sim.step(60);
  expectNear(
    states.map((state) => sim.signal(state)),
    x,
    0.05,
  );
});

test.each(["ts", "e2"])("a chip in %s includes the force that holds a body up", async (language) => {
  const scene = { version: 1, world: VACUUM, bodies: { base: { box: [9, 9, 9], pos: [0, 0, 80], mass: 7 } } };
  const options = { inputs: ["base.appliedForce.z"], states: ["base.pos.z", "base.vel.z"], q: [1, 0.1], r: [1e-4] };
  const { sim, design } = await regulated(scene, options, language, { "base.pos.z": 60 });
  expectRatio(design.u0[0], 7 * G, 1e-4);
  expect(design.warnings).toEqual([]);
  sim.step(400);
  expectNear(sim.signal("base.pos.z"), 80, 0.02);
});

test.each(["ts", "e2"])("a chip in %s holds a pendulum at 180° through delayed encoders", async (language) => {
  const scene = rodOnPivot(-1, { type: "servo", stiffness: 0, angle: 180 });
  scene.parts = {
    late: { type: "encoder", joint: "pivot", delay: 8 * DT },
    later: { type: "encoder", joint: "pivot", delay: 12 * DT },
  };
  // These gains have a crossover near 25 rad/s, which a delay of 0.18 s would make unstable without the predictor.
  const options = {
    inputs: ["pivot.Torque"],
    states: ["late.Angle", "later.Speed"],
    q: [1, 0],
    r: [(57 / 300 / ROD_MOMENT) ** 2],
  };
  const { sim, design } = await regulated(scene, options, language, { "pivot.angle": 182 });
  expect(design.delays).toEqual([8, 12]);
  sim.step(300);
  expectNear(sim.signal("pivot.angle"), 180, 0.01);
});

test("a mode that no input reaches is named", async () => {
  const scene = rodOnPivot(1);
  scene.bodies.other = { ...scene.bodies.rod, pos: [0, 50, 550] };
  scene.joints.loose = { type: "axis", a: "other", at: [0, 50, 500], axis: [0, 1, 0] };
  const sim = await simulate(scene);
  expect(() => lqr(sim, { inputs: ["pivot.Torque"], q: [1, 1, 1, 1], r: [1] })).toThrow(
    /The mode of loose\.angle, loose\.speed, with the pole 2\.99\d, cannot be stabilised/,
  );
});

test.each([
  [
    { q: [1, 1] },
    "q needs 4 weights, one for each state, but has 2. The states: rail.length, pivot.angle, rail.speed, pivot.speed.",
  ],
  [{ q: [1, -1, 1, 1] }, "The weight of pivot.angle in q is -1, but must be at least 0."],
  [{ q: [0, 0, 0, 0] }, "At least one weight in q must be above 0."],
  [{ r: [0] }, "The weight of rail.Force in r is 0, but must be above 0."],
  [{ r: [1, 1] }, "r needs 1 weight, one for each input, but has 2."],
])("the weights %j are refused", async (weights, message) => {
  const sim = await simulate(CART_POLE);
  expect(() => lqr(sim, { ...CART_DESIGN, ...weights })).toThrow(message);
});
