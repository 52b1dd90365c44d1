import { expect, test } from "vitest";
import { annotationsOf } from "../../runtime/lab/index";
import { simulate } from "../support/simulation";

test.each([
  [50, "settling time, overshoot, rise time, steady-state error"],
  [99.25, "settling time, steady-state error"],
])("from %d to 100 within 0.5, a plot's caption lists: %s", async (start, wanted) => {
  const sim = await simulate({
    version: 1,
    seconds: 1,
    bodies: { base: { sphere: 1, mass: start, frozen: true } },
    timeline: [101, 100].map((mass, i) => ({ tick: 5 + i, set: { "base.mass": mass } })),
    expect: [{ signal: "base.mass", target: 100, within: 0.5, settlingTime: 1 }],
  });
  sim.step(sim.length);
  expect(annotationsOf(sim, "base.mass")[0].caption.replace(/ \d[^,]*/g, "")).toBe(wanted);
});
