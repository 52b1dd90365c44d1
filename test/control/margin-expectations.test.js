import { expect, test } from "vitest";
import { Simulation } from "../../runtime/index";
import { evaluateParams, mainSignals, tunableParamsOf, tune } from "../../runtime/lab/index";
import { exactMargins, hoverLoop, hoverScript, PUSH } from "../support/loops";
import { expectNear, SLAB, SPACE, simulate, withScript } from "../support/simulation";
import { IS_SOAK } from "../support/soak";

const GAINS = { P: 100, D: 20, delay: 2 };
const EXACT = exactMargins(hoverLoop(GAINS));

const sceneWith = (...expectations) =>
  JSON.stringify({
    version: 1,
    seconds: 0.1,
    world: SPACE,
    bodies: { base: SLAB },
    chips: { chip: { script: "chip.ts", on: "base" } },
    expect: expectations.map((each) => ({ signal: PUSH, ...each })),
  });

const files = () => hoverScript(GAINS);

test("an expectation checks each margin at its time, and changes nothing else", async () => {
  const margins = { phaseMargin: Math.ceil(EXACT.phaseMargin + 2), gainMargin: EXACT.gainMargin - 1 };
  const [sim, plain] = [
    await simulate(sceneWith({ tick: 3, ...margins }), { files }),
    await simulate(sceneWith(), { files }),
  ];
  for (const each of [sim, plain]) each.set("base.vel.z", 5);
  sim.step(2);
  expect(sim.report().expectations[0].status).toBe("pending");
  sim.step(8);
  plain.step(10);
  expect(sim.hash()).toBe(plain.hash());
  const { expectations } = sim.report();
  const [{ status, message, metrics }] = expectations;
  expect(status).toBe("failed");
  expect(message).toMatch(
    /^base.appliedForce.z at 0.045 s \(tick 3\): wanted phase margin at least \d+°, but it was [\d.]+°$/,
  );
  expectNear([metrics.phaseMargin, metrics.gainMargin], [EXACT.phaseMargin, EXACT.gainMargin], 0.2);
  expect(mainSignals(sim)).not.toContain(PUSH);
  for (const trusted of [false, true]) {
    const resumed = await Simulation.resume(sim.save(), { trusted });
    expect(resumed.report().expectations).toEqual(expectations);
    resumed.dispose();
  }
});

test("the tuner's penalty grows as the margin shrinks, and on through instability", async () => {
  const variations = [{ label: "", text: sceneWith({ phaseMargin: 30, gainMargin: 4 }) }];
  const penalties = [];
  for (const gain of IS_SOAK ? [1, 1.5, 2.2, 4] : [1, 1.5, 4])
    penalties.push((await evaluateParams(variations, "scene", files, { "chip.Gain": gain })).penalty);
  expect(penalties[0]).toBe(0);
  for (const [i, penalty] of penalties.slice(1).entries()) expect(penalty).toBeGreaterThan(penalties[i]);
});

test.runIf(IS_SOAK)("the tuner leads an unstable loop to its required margins", async () => {
  const text = sceneWith({ phaseMargin: 35, gainMargin: 10 });
  const params = tunableParamsOf((await simulate(text, { files, set: { "chip.Gain": 5 } })).report());
  const evaluate = (values) => evaluateParams([{ label: "", text }], "scene", files, values);
  const gain = (await tune({ params, seed: 1, runs: 60, evaluate })).best.values["chip.Gain"];
  const tuned = exactMargins(hoverLoop({ ...GAINS, P: gain * GAINS.P, D: gain * GAINS.D }));
  expect(tuned.phaseMargin).toBeGreaterThan(34.8);
  expect(tuned.gainMargin).toBeGreaterThan(9.9);
});

test("a margin of a chip that has faulted fails, and names the fault", async () => {
  const sim = await withScript('throw new Error("broken")', { expect: [{ signal: PUSH, tick: 0, delayMargin: 0.01 }] });
  expect(sim.report().expectations[0]).toMatchObject({
    status: "failed",
    message: expect.stringMatching(/wanted delay margin at least 0.01 s, but there is none.*faulted.*broken/),
    metrics: { delayMargin: null },
  });
});

test.each([
  [[{ signal: "base.pos.z", phaseMargin: 45 }], /expect\[0\]\.signal.*not a wired input.*base\.appliedForce\.z/s],
  [[{ phaseMargin: 45, from: 1 }], /"phaseMargin" is measured at one time, and cannot be combined with "from"/],
  [[{ gainMargin: 6, max: 3 }], /cannot be combined with "max"/],
  [[{ gainMargin: -6 }], /gainMargin/],
  [Array(33).fill({ gainMargin: 6 }), /At most 32 expectations/],
])("an unsuitable margin expectation is a scene error (%#)", async (expectations, message) => {
  await expect(simulate(sceneWith(...expectations), { files })).rejects.toThrow(message);
});
