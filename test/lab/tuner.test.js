import { setTimeout as delay } from "node:timers/promises";
import fc from "fast-check";
import { parse } from "jsonc-parser";
import { describe, expect, test } from "vitest";
import { exp, log } from "../../engine/math/exp";
import { describeEvaluation, evaluateParams, tune, variationsOf, withParams } from "../../runtime/lab/index";
import { signPatterns } from "../../runtime/lab/param-margin";
import { expectNear, expectRatio, SEEDED } from "../support/simulation";

const paramsOf = (count, min, max, value) =>
  Array.from({ length: count }, (_, i) => ({ signal: `c.x${i}`, value, min, max }));
const minimising = (cost) => async (values) => ({ penalty: 0, cost: cost(Object.values(values)) });

test("the portable exp and log agree with the host's", () => {
  fc.assert(
    fc.property(fc.double({ min: -300, max: 300, noNaN: true }), (x) => {
      expectRatio(exp(x), Math.exp(x), 1e-11);
      expectNear(log(Math.exp(x)), x, 1e-11);
    }),
    SEEDED,
  );
});

describe("the search", () => {
  test("finds the bottom of Rosenbrock's valley", async () => {
    const evaluate = minimising(([x, y]) => (1 - x) ** 2 + 100 * (y - x * x) ** 2);
    const { best } = await tune({ params: paramsOf(2, -2, 2, -1.5), seed: 1, runs: 800, evaluate });
    expectNear(Object.values(best.values), [1, 1], 0.01);
  });

  test("finds gains over six decades, and one at its bound", async () => {
    const wanted = [0.003, 5, 700, 1e9];
    const evaluate = minimising((all) => all.reduce((sum, x, i) => sum + Math.log(x / wanted[i]) ** 2, 0));
    const { best } = await tune({ params: paramsOf(4, 0.001, 1000, 1), seed: 1, runs: 1500, evaluate });
    expectNear(
      Object.values(best.values).map((x, i) => x / Math.min(wanted[i], 1000)),
      [1, 1, 1, 1],
      0.1,
    );
  });

  test("depends on its seed, and not on the order in which evaluations finish", async () => {
    const cost = minimising(([x, y]) => Math.round(Math.abs(x) + Math.abs(y)));
    let calls = 0;
    const shuffled = (values) => delay((calls++ * 5) % 7).then(() => cost(values));
    const search = async (seed, evaluate) =>
      (await tune({ params: paramsOf(2, -9, 9, 8), seed, runs: 60, evaluate })).best.values;
    expect(await search(1, shuffled)).toEqual(await search(1, cost));
    expect(await search(2, cost)).not.toEqual(await search(1, cost));
  });

  test("meets the expectations before it lowers the cost", async () => {
    const evaluate = async ({ "c.x0": x }) => ({ penalty: Math.max(0, 3 - x), cost: x });
    const { best, runs } = await tune({ params: paramsOf(1, -9, 9, -5), seed: 1, runs: 200, evaluate });
    expect([best.evaluation.penalty, runs]).toEqual([0, 200]);
    expectNear(best.evaluation.cost, 3, 0.02);
  });

  test("stops immediately when aborted, with the best result so far", async () => {
    const stop = new AbortController();
    const seen = [];
    const evaluate = ({ "c.x0": x }) =>
      seen.push(x) > 12 ? new Promise(() => stop.abort()) : Promise.resolve({ penalty: 0, cost: x });
    const { best } = await tune({ params: paramsOf(1, -9, 9, 9), seed: 1, runs: 1e6, evaluate, signal: stop.signal });
    expect(best.evaluation.cost).toBeLessThanOrEqual(Math.min(...seen.slice(0, 9)));
  });
});

describe("the param margin", () => {
  /** The expectation is that x0·x1 is from `low` to `high`. */
  const productIn = (low, high, cost) => async (values) => {
    const [x, y] = Object.values(values);
    return { penalty: Math.max(0, low - x * y, x * y - high), cost: cost?.(x, y) };
  };
  const search = (value, evaluate, more) =>
    tune({ params: paramsOf(2, 0.1, 10, value), seed: 1, runs: 300, margin: 0.05, evaluate, ...more });
  const productOf = ({ best }) => best.values["c.x0"] * best.values["c.x1"];

  test.each([1, 2, 3, 4])("is sought from values that pass by a hair (seed %i)", async (seed) => {
    const tuning = await search(2, productIn(4, 5.2), { seed });
    expect([tuning.start.evaluation.penalty, tuning.margin, tuning.runs < 300]).toEqual([0, 0.05, true]);
    expect(productOf(tuning) * 0.95 ** 2).toBeGreaterThanOrEqual(4);
    const [x, y] = Object.values(tuning.best.values).map((value) => Math.min(10, 1.05 * value));
    expect(x * y).toBeLessThanOrEqual(5.2);
  });

  test("ends the search at once if the initial values have it", async () => {
    const { start, best, runs, margin } = await search(2, productIn(3, 5));
    expect([best === start, runs, margin]).toEqual([true, 1, 0.05]);
  });

  test("bounds the cost's minimum", async () => {
    const tuning = await search(
      9,
      productIn(4, 100, (x, y) => x + y),
    );
    expect(productOf(tuning) * 0.95 ** 2).toBeGreaterThanOrEqual(4);
    expectRatio(tuning.best.evaluation.cost, 4 / 0.95, 0.01);
  });

  test("is reduced if the expectations are too narrow for it, and the cost is still lowered", async () => {
    // The range allows a margin of 3.5%.
    const tuning = await search(
      2,
      productIn(4, 4.6, (x) => x),
      { runs: 600 },
    );
    expect([tuning.best.evaluation.penalty, tuning.margin]).toEqual([0, 0.025]);
    expect(tuning.best.evaluation.cost).toBeLessThan(1);
    expect(await search(2, productIn(4, 4))).toMatchObject({ margin: 0, best: { evaluation: { penalty: 0 } } });
  });

  test("does not depend on the order in which evaluations finish", async () => {
    const evaluate = productIn(4, 100, (x, y) => x + y);
    let calls = 0;
    const shuffled = (values) => delay((calls++ * 5) % 3).then(() => evaluate(values));
    expect(await search(9, shuffled, { runs: 50 })).toEqual(await search(9, evaluate, { runs: 50 }));
  });

  test("holds in every variation", async () => {
    const scene = {
      version: 1,
      seconds: 0,
      chips: { c: { source: 'output("Y", param("X", 1, { min: 0.1, max: 10 }) * input("Gain", 1).value)' } },
      expect: [{ signal: "c.Y", min: 4, max: 10 }],
    };
    const variations = variationsOf(JSON.stringify(scene), "scene", { "c.Gain": [1, 2] });
    const evaluate = (values) => evaluateParams(variations, "scene", () => undefined, values);
    const params = [{ signal: "c.X", value: 5, min: 3, max: 8 }];
    const { best, margin } = await tune({ params, seed: 1, runs: 100, margin: 0.05, evaluate });
    expect([margin, best.values["c.X"] * 0.95 >= 4, best.values["c.X"] * 1.05 * 2 <= 10]).toEqual([0.05, true, true]);
  });

  test.each([3, 5, 9])("gives any three of %i params every combination of signs", (count) => {
    const patterns = signPatterns(count);
    for (let i = 0; i < count; i++)
      for (let j = 0; j < i; j++)
        for (let k = 0; k < j; k++) expect(new Set(patterns.map((row) => `${[row[i], row[j], row[k]]}`)).size).toBe(8);
  });
});

test("a fault scores worse than a missed expectation, and an earlier fault worse than a later one", async () => {
  const source = 'const at = param("At", 9), x = output("X", param("Y", 0)); after(at, () => { while (true); });';
  const text = JSON.stringify({
    version: 1,
    seconds: 1,
    chips: { c: { source } },
    expect: [{ signal: "c.X", near: 0 }],
  });
  const penalties = [];
  for (const set of [{}, { "c.Y": 1 }, { "c.Y": 1e300 }, { "c.At": 0.8 }, { "c.At": 0.1 }])
    penalties.push((await evaluateParams(variationsOf(text, "scene"), "scene", () => undefined, set)).penalty);
  expect([penalties[0], new Set(penalties).size]).toEqual([0, 5]);
  expect(penalties).toEqual(penalties.toSorted((a, b) => a - b));
});

test("an evaluation reports the fault that ended its simulation", async () => {
  const text = JSON.stringify({ version: 1, chips: { c: { source: 'onTick(() => { throw new Error("stop"); });' } } });
  const evaluation = await evaluateParams(variationsOf(text, "scene"), "scene", () => undefined, {});
  expect(evaluation.error).toBe("chip c faulted at <c>:1: stop");
  expect(describeEvaluation(evaluation)).toBe("the simulation stopped with an error");
});

describe("writing params", () => {
  test.each([
    ['{ "script": "a.ts" }', '{ "script": "a.ts", "params": { "Kp": 1.5, "Kd": 2 } }'],
    [
      '{\r\n  "script": "a.ts", // why\r\n}',
      '{\r\n  "script": "a.ts", // why\r\n  "params": { "Kp": 1.5, "Kd": 2 },\r\n}',
    ],
    ['{ "params": { /* none */ } }', '{ "params": { /* none */ "Kp": 1.5, "Kd": 2 } }'],
    [
      '{ "params": {\n\t"Kd": /* was */ 9 // damper\n} }',
      '{ "params": {\n\t"Kd": /* was */ 2, // damper\n\t"Kp": 1.5\n} }',
    ],
  ])("changes nothing else in %j", (before, after) => {
    const scene = (chip) => `// top\n{ "chips": { "c": ${chip} } /* end */ }`;
    expect(withParams(scene(before), { "c.Kp": 1.5, "c.Kd": 2 })).toBe(scene(after));
  });
});

describe("variations", () => {
  const text = `{ "version": 1, // first line
    "bodies": { "base": { "sphere": 1 } },
    "chips": { "c": { "source": "", "params": { "Kp": 1 } } },
    "vary": { "base.mass": [1, 2], "world.seed": [5] } }`;

  test("cover every combination, and keep the scene's line numbers", () => {
    const all = variationsOf(text, "scene", { "world.seed": [7, 8], "base.pos.z": [9], "c.Kp": [3], "c.Height": [4] });
    expect(
      all.map(({ text }) => [parse(text).bodies.base.mass, parse(text).world.seed, text.split("\n").length]),
    ).toEqual([
      [1, 7, 4],
      [1, 8, 4],
      [2, 7, 4],
      [2, 8, 4],
    ]);
    expect(parse(all[0].text)).toMatchObject({
      bodies: { base: { pos: [0, 0, 9] } },
      chips: { c: { params: { Kp: 3 }, inputs: { Height: 4 } } },
    });
    expect(all[3].label).toBe("base.mass=2, world.seed=8, base.pos.z=9, c.Kp=3, c.Height=4");
  });

  test.each([
    [{ "bsae.mass": [1] }, 'cannot vary bsae.mass. The scene has nothing named "bsae". Did you mean "base"?'],
    [{ base: [1] }, "Name a setting"],
    [{ "base.sphere.x": [1] }, "no such setting"],
    [{ "timeline.3.at": [1] }, "no such setting"],
    [{ "base.health": Array(5001).fill(1) }, "10002 combinations is too many"],
  ])("an invalid setting is refused (%#)", (more, message) => {
    expect(() => variationsOf(text, "scene", more)).toThrow(message);
  });
});
