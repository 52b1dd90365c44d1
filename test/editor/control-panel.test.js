import { signal } from "@preact/signals";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { Analysis } from "../../editor/control/analysis";
import { choicesIn, typedNumber } from "../../editor/control/choices";
import { defaultWeights } from "../../editor/control/weights";
import { controlService } from "../../editor/control/worker/service";
import { CART_POLE, CART_POLE_MODEL } from "../support/plants";

const pointOf = (scene, rest) => ({
  name: "a.scene.json",
  scene: JSON.stringify(scene),
  files: {},
  sliders: {},
  at: 0,
  ...rest,
});

const HOVER = {
  version: 1,
  bodies: { base: { box: [24, 24, 24], pos: [0, 0, 100], mass: 10, drag: false } },
  chips: {
    pilot: {
      on: "base",
      source: `const D = param("D", 8), b = body();
        onTick(() => b.applyForce(vec(0, 0, 10 * (gravity() + 40 * (100 - b.pos().z) - D * b.vel().z) * tickInterval())));`,
    },
  },
};
const LIFT = "base.appliedForce.z";

describe("an analysis", () => {
  function following() {
    vi.useFakeTimers();
    const [wanted, jobs] = [signal(1), []];
    const run = (_, job, abort) =>
      new Promise((resolve, reject) => {
        jobs.push({ abort, options: job.options, finish: () => resolve({ value: { of: job.options } }) });
        abort.onabort = reject;
      });
    const analysis = new Analysis(run, "loop", () => ({ options: wanted.value }));
    onTestFinished(() => {
      analysis.dispose();
      vi.useRealTimers();
    });
    return { wanted, jobs, analysis, wait: vi.advanceTimersByTimeAsync };
  }

  test("lets a job finish during a drag, and then runs only the latest", async () => {
    const { wanted, jobs, analysis, wait } = following();
    for (let i = 0; i < 20; i++) {
      await wait(200);
      wanted.value++;
    }
    jobs[0].finish();
    await wait(200);
    expect([analysis.state, analysis.outcome.value]).toEqual(["pending", { of: 1 }]);
    jobs[1].finish();
    await wait(5000);
    expect(jobs.map(({ options }) => options)).toEqual([1, 21]);
    expect([analysis.state, analysis.outcome.value, analysis.previous.value]).toEqual([
      "current",
      { of: 21 },
      { of: 1 },
    ]);
  });

  test("aborts a long job once the slider rests, unless the slider is back where it was", async () => {
    const { wanted, jobs, wait } = following();
    await wait(200);
    wanted.value = 2;
    await wait(200);
    wanted.value = 1;
    await wait(5000);
    expect(jobs.map(({ abort }) => abort.aborted)).toEqual([false]);
    wanted.value = 3;
    await wait(5000);
    expect(jobs.map(({ options, abort }) => [options, abort.aborted])).toEqual([
      [1, true],
      [3, false],
    ]);
  });

  test("stays cancelled until it is run again or something changes", async () => {
    const { wanted, jobs, analysis, wait } = following();
    for (const [count, resume] of [() => analysis.retry(), () => wanted.value++].entries()) {
      await wait(200);
      analysis.cancel();
      await wait(5000);
      expect([analysis.state, jobs.length, jobs[count].abort.aborted]).toEqual(["cancelled", count + 1, true]);
      resume();
    }
    await wait(200);
    expect(jobs.map(({ options }) => options)).toEqual([1, 1, 2]);
  });
});

test("stored choices of the wrong type are dropped, and a typed number must be finite", () => {
  const stored = { loop: "a.b", at: 3, inputs: [1], states: ["c.d"], weights: null, language: "lua", valueOf: "x" };
  expect(choicesIn(signal(stored))).toEqual({ loop: "a.b", states: ["c.d"] });
  expect(choicesIn(signal(null))).toEqual({});
  expect([" ", "1e-4", "−2", "1,5", "1e999"].map(typedNumber)).toEqual([undefined, 1e-4, -2, Number.NaN, Number.NaN]);
});

test("the loop is measured with the sliders' values, and a slider that is gone is ignored", async () => {
  const { value } = await controlService.loop(pointOf(HOVER, { sliders: { "pilot.D": 3, "gone.P": 1 } }), LIFT);
  // |40 + 3·s| = |s²| at s = iω.
  const crossover = Math.sqrt((9 + Math.sqrt(81 + 4 * 1600)) / 2) / (2 * Math.PI);
  expect(value.crossover / crossover).toBeCloseTo(1, 1);
});

test("the default weights leave out what no input reaches, and the notice warns of a chip that also pushes", async () => {
  const point = pointOf(HOVER);
  const inputs = (await controlService.signals(point)).value.driven;
  expect(inputs).toEqual([LIFT]);
  const { value: model } = await controlService.model(point, { inputs });
  const weights = defaultWeights(model);
  expect(model.states.filter((state) => weights.get(state))).toEqual(["base.pos.z", "base.vel.z"]);
  // b is 1 / mass.
  expect(weights.get(LIFT)).toBe(1e-4);
  const [q, r] = [model.states, inputs].map((names) => names.map((name) => weights.get(name)));
  const { value: design } = await controlService.design(point, { inputs, q, r });
  const notesFor = async (chip) =>
    (await controlService.regulator(point, { design, chip, script: "r.ts" })).value.notes;
  expect(await notesFor("regulator")).toEqual([`Another chip also pushes ${LIFT}, so remove that chip in Build`]);
  expect(await notesFor("pilot")).toEqual([]);
});

test("a model reports its progress, and a bad signal is an outcome", async () => {
  const stages = [];
  const model = (input) =>
    controlService.model(pointOf(CART_POLE), { inputs: [input] }, ({ stage }) => stages.push(stage));
  expect((await model("rail.Force")).value.poles[0][0] / CART_POLE_MODEL.pole).toBeCloseTo(1, 1);
  expect(stages[0]).toBe("Linearising");
  expect((await model("rail.Forse")).error).toMatch(/has no signal "Forse"/);
});
