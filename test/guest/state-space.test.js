import { describe, expect, test } from "vitest";
import { lqr } from "../../runtime/index";
import { defaultScene } from "../../runtime/scene/index";
import { blocksIn } from "../support/manual";
import { CART_POLE } from "../support/plants";
import { evaluate, expectNear, expectRatio, faultOf, logOf, simulate, withScript } from "../support/simulation";

const run = (body) => evaluate(`(() => { ${body} })()`);
const gainOf = (model, options) =>
  evaluate(`kalmanFilter("f", ${JSON.stringify(model)}, ${JSON.stringify(options)}).gain`);

const MASS = '{ states: ["x", "v"], A: [[1, 0.5], [0, 1]], B: [[0], [2]], K: [[3, 4]], x0: [10, 0], u0: [7] }';
const NOISE = '{ measured: ["x"], q: [0, 1], r: [1] }';

describe("state feedback", () => {
  test("is u0 − K·(x − x0) within its limits, and takes the shorter turn to an angle", async () => {
    const outputs = await run(`const free = stateFeedback(${MASS});
      const held = stateFeedback(${MASS}, { min: [-100], max: [20], wrap: ["x"] });
      return [free.update([12, 1]), free.update([12, 1], [13, 0]), held.update([-5, 0]), held.update([375, 0])];`);
    expect(outputs).toEqual([[7 - 6 - 4], [7 + 3 - 4], [20], [7 - 15]]);
  });
});

describe("the Kalman filter", () => {
  test.each([
    [1, 1, 1, 1],
    [1.2, 3, 0.01, 50],
    [0.5, -2, 1e6, 1e-3],
    [1, 1, 1e-8, 1],
  ])("has the closed-form gain of a scalar model (a = %d, c = %d, q = %d, r = %d)", async (a, c, q, r) => {
    // P = a²·P·r/(r + c²·P) + q is a quadratic in P.
    const linear = r * (1 - a * a) - q * c * c;
    const P = (-linear + Math.sqrt(linear * linear + 4 * c * c * q * r)) / (2 * c * c);
    const [[gain]] = await gainOf({ A: [[a]], B: [[1]] }, { measured: [[c]], q: [q], r: [r] });
    expectRatio(gain, (P * c) / (c * c * P + r), 1e-8);
  });

  test.each([0.02, 0.5, 0.95])("of a free mass is the Benedict–Bordner α-β filter (α = %d)", async (alpha) => {
    const [dt, r, beta] = [0.015, 4, alpha ** 2 / (2 - alpha)];
    const q = [0, (r * beta ** 2) / ((1 - alpha) * dt ** 2)];
    const gain = await gainOf(
      {
        A: [
          [1, dt],
          [0, 1],
        ],
        B: [[0], [1]],
      },
      { measured: [[1, 0]], q, r: [r] },
    );
    expectNear(gain.flat(), [alpha, beta / dt], 1e-8);
  });

  test("weights two sensors of one state by the inverses of their variances", async () => {
    // Together they are one sensor with r = 1, whose gain for q = 1 is the golden ratio's inverse.
    const [gain] = await gainOf({ A: [[1]], B: [[1]] }, { measured: [[1], [1]], q: [1], r: [4, 4 / 3] });
    expectNear(
      gain,
      [0.25, 0.75].map((share) => (share * (Math.sqrt(5) - 1)) / 2),
      1e-9,
    );
  });

  test("follows a plant that obeys the model exactly, through x0, u0, drift and a wrapping angle", async () => {
    const [estimate, truth] = await run(`let [x, v, estimate] = [175, 0];
      const f = kalmanFilter("f", { ...${MASS}, drift: [0, 0.25] }, { ...${NOISE}, wrap: ["x"] });
      f.update([x], [7]);
      for (const u of [8, 9, 5, 7, 11]) {
        [x, v] = [x + 0.5 * v, v + 2 * (u - 7) + 0.25];
        estimate = f.update([angnorm(x)], [u]);
      }
      return [estimate, [x, v]];`);
    expect(truth[0]).toBeGreaterThan(180);
    expectNear(estimate, truth, 1e-9);
  });

  test("keeps its estimate across a hot reload, and warns of a model for another tick", async () => {
    const source = `const f = kalmanFilter("f", { ...${MASS}, dt: 0.5 }, ${NOISE}), v = output("V", 0);
      onTick(() => { v.value = f.update([curtime() / tickInterval()], [7])[1]; });`;
    const sim = await withScript(source);
    sim.step(60);
    sim.reload("chip", `${source} // edited`);
    sim.step();
    expectNear(sim.signal("chip.V"), 2, 1e-6);
    expect(logOf(sim)[0]).toContain("has a tick of 0.5 s");
  });
});

test.each([
  [`stateFeedback({ A: [[1]] })`, "The model needs K"],
  [`stateFeedback(${MASS}).update([1])`, "one number for each state, 2 in all, not 1"],
  [`stateFeedback(${MASS}).update([1, NaN])`, "The state[1] must be a finite number"],
  [`stateFeedback(${MASS}, { max: 5 })`, "max must be a list"],
  [`kalmanFilter(${MASS}, ${NOISE})`, "The first argument is a name"],
  [`kalmanFilter("f", ${MASS})`, 'needs "measured"'],
  [`kalmanFilter("f", ${MASS}, { ...${NOISE}, measured: ["z"] })`, 'no state "z". Its states are: x, v'],
  [`kalmanFilter("f", ${MASS}, { ...${NOISE}, measured: ["v"] })`, "no steady state"],
  [`kalmanFilter("f", ${MASS}, { ...${NOISE}, q: [1, 0] })`, "no steady state"],
  [`kalmanFilter("f", ${MASS}, { ...${NOISE}, r: [0] })`, "above 0"],
  [`kalmanFilter("f", ${MASS}, ${NOISE}).update([1])`, "The inputs must be a list"],
])("a mistake is reported with its cause (%#)", async (source, cause) => {
  expect(faultOf(await withScript(source)).message).toContain(cause);
});

test("the JSON of lqr balances a cart-pole on two noisy encoders", async () => {
  const design = lqr(await simulate(CART_POLE), { inputs: ["rail.Force"], q: [1, 10, 0.1, 0.1], r: [1e-5] });
  const source = `const design = ${JSON.stringify(design)};
    const filter = kalmanFilter("f", design, { measured: design.states.slice(0, 2), q: [0, 0, 0.01, 0.01], r: [0.01, 0.01] });
    const feedback = stateFeedback(design), force = output("Force", 0), readings = [input("X", 0), input("A", 0)];
    onTick(() => {
      const estimate = filter.update(readings.map(({ value }) => value + 0.3 * (Math.random() - 0.5)), [force.value]);
      [force.value] = feedback.update(estimate);
    });`;
  const wires = { "c.X": design.states[0], "c.A": design.states[1], "rail.Force": "c.Force" };
  const sim = await simulate({ ...CART_POLE, chips: { c: { source } }, wires }, { set: { "pivot.angle": 5 } });
  sim.step(400);
  expect(faultOf(sim, "c")).toBeUndefined();
  expectNear([sim.signal(design.states[0]) / 3, sim.signal("pivot.angle")], [0, 0], 1);
});

test("the manual's script holds its height", async () => {
  const source = blocksIn("docs/control.md", "ts").find((block) => block.includes("kalmanFilter"));
  const sim = await simulate(defaultScene("hold.ts"), { files: { "hold.ts": source } });
  sim.step(300);
  expectNear(sim.signal("base.pos.z"), 100, 0.5);
});
