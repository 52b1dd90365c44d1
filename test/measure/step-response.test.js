import { describe, expect, test } from "vitest";
import { expectNear, expectRatio, RATES, SPACE, simulate, withScript } from "../support/simulation";

/**
 * With v += (P·e − D·v)·dt and then z += v·dt, the error obeys z² − (2 − D·dt − P·dt²)·z + (1 − D·dt) = 0.
 * For complex roots r·exp(±iθ), a unit step leaves the error rⁿ·(cos nθ + B·sin nθ), with e₁ = 1 − P·dt².
 */
function closedForm(P, D, dt, ticks) {
  const r = Math.sqrt(1 - D * dt);
  const theta = Math.acos((2 - D * dt - P * dt * dt) / (2 * r));
  const B = ((1 - P * dt * dt) / r - Math.cos(theta)) / Math.sin(theta);
  const errors = Array.from({ length: ticks }, (_, n) => r ** n * (Math.cos(n * theta) + B * Math.sin(n * theta)));
  return {
    overshoot: -100 * Math.min(...errors),
    settlingTime: (errors.findLastIndex((error) => Math.abs(error) > 0.02) + 1) * dt,
    riseTime: (errors.findIndex((error) => error <= 0.1) - errors.findIndex((error) => error <= 0.9)) * dt,
  };
}

test.each([
  [66, 40, 4, 200],
  [66, 150, 12, 20],
  [33, 25, 2, 300],
  [100, 400, 30, 150],
])(
  "a linear PD hover at tick rate %i with P = %i and D = %i matches the discrete closed form",
  async (tickrate, P, D, target) => {
    const dt = 1 / RATES[tickrate];
    const sim = await withScript(
      `const b = body(), h = input("H", 100);
    onTick(() => b.applyForce(vec(0, 0, b.mass() * tickInterval() * (gravity() + ${P} * (h.value - b.pos().z) - ${D} * b.vel().z))));`,
      {
        world: { gravity: 600, tickrate },
        timeline: [{ at: 1, set: { "chip.H": target } }],
        expect: [{ signal: "base.pos.z", from: 1, target, overshoot: 100, settlingTime: 9, riseTime: 9 }],
      },
    );
    sim.step(sim.length);
    const [{ metrics }, wanted] = [sim.report().expectations[0], closedForm(P, D, dt, 1000)];
    expectRatio(metrics.overshoot, wanted.overshoot, 0.001);
    expectNear([metrics.settlingTime, metrics.riseTime], [wanted.settlingTime, wanted.riseTime], dt / 2);
  },
);

describe("for a signal that is set tick by tick, at 10 ticks a second", () => {
  const VALUES = [0, 2, 6, 9.5, 12, 9, 10.1, 10.1, 10.1, 10.1, 10.1];
  const SQUARES = VALUES.reduce((sum, value) => sum + value * value, 0);
  const scene = (rest) => ({
    seconds: 1,
    world: { ...SPACE, tickrate: 10 },
    chips: { c: { source: `const x = output("X", 0); let n = 0; onTick(() => { x.value = [${VALUES}][++n]; });` } },
    ...rest,
  });
  async function resultOf(entry) {
    const sim = await simulate(scene({ expect: [{ signal: "c.X", ...entry }] }));
    sim.step(sim.length);
    return sim.report().expectations[0];
  }

  test("each metric matches its definition", async () => {
    const { status, metrics } = await resultOf({
      target: 10,
      settlingTime: 0.6,
      overshoot: 20,
      riseTime: 0.2,
      steadyError: 1,
      effort: 10,
    });
    expect(status).toBe("passed");
    expectNear(Object.values(metrics), [0.6, 20, 0.2, 0.1, Math.sqrt(SQUARES / 11)], 1e-9);
  });

  test.each([
    [{ target: 10, overshoot: 5 }, "c.X at 0.400 s (tick 4): wanted overshoot at most 5%, but it was 20%"],
    [
      { target: 10, settlingTime: 0.5 },
      "c.X at 0.600 s (tick 6): wanted settling time at most 0.5 s, but it was 0.6 s",
    ],
    [
      { target: 10, settlingTime: 5, within: 0.05 },
      "c.X at 1.000 s (tick 10): wanted settling time at most 5 s, but it was still more than 0.05 from 10",
    ],
    [
      { target: 20, riseTime: 5 },
      "c.X at 1.000 s (tick 10): wanted rise time at most 5 s, but it never rose to 90% of the step",
    ],
    [{ from: 0.6, target: 10, within: 0.2, overshoot: 5 }, "there is no step"],
    [{ target: 0, overshoot: 5 }, "there is no step: the signal starts at its target"],
    [{ from: 0.6, effort: 10 }, "wanted effort at most 10, but it was 10.1"],
    [
      { target: 10, max: 11, steadyError: 0.01 },
      "wanted at most 11, but it was 12\nc.X at 1.000 s (tick 10): wanted steady-state error at most 0.01, but it was 0.1",
    ],
  ])("%j fails with the measured value, the limit and the time", async (entry, message) => {
    expect(await resultOf(entry)).toMatchObject({ status: "failed", message: expect.stringContaining(message) });
  });

  test("the cost is the weighted sum of its terms, and a restore rewinds it", async () => {
    const sim = await simulate(
      scene({
        cost: [
          { signal: "c.X", target: 10 },
          { signal: "c.X", target: 10, measure: "overshoot", weight: 3 },
        ],
      }),
    );
    sim.step(2);
    const saved = sim.snapshot();
    sim.step(5);
    sim.restore(saved);
    sim.step(8);
    expectNear(sim.report().cost, (10 + 8 + 4 + 0.5 + 2 + 1 + 0.5) / 11 + 60, 1e-9);
  });

  test.each([
    [{ overshoot: 5 }, '"overshoot" needs a "target"'],
    [{ target: 1, min: 0 }, '"target" needs a step response metric'],
    [{ target: 1, near: 1, effort: 1 }, 'either "near" or "target"'],
    [{ target: 1, overshoot: 1, at: 1 }, "measured over a time range"],
  ])("%j is refused", async (entry, message) => {
    await expect(resultOf(entry)).rejects.toThrow(message);
  });
});
