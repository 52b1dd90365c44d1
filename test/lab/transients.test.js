import { expect, test } from "vitest";
import { annotateTransient } from "../../runtime/lab/index";
import { expectNear } from "../support/simulation";

const RATE = 100;

/** Samples of a signal that rests at 100 until 4 s, and then moves by `response`. */
function measure(response, from, to) {
  const times = Array.from({ length: (to - from) * RATE + 1 }, (_, i) => from + i / RATE - 4);
  const values = times.map((t) => 100 + (t > 0 ? response(t) : 0));
  return annotateTransient(values, from * RATE, RATE);
}

const metricIn = ({ caption }, name) => Number(new RegExp(`${name} (-?[\\d.]+)`).exec(caption)[1]);

// Three poles at −4 under a load of 300 units/s². The dip peaks at t = 1/2, and is back within 2% of that at t = 2.224.
const dip = (t) => -150 * t * t * Math.exp(-4 * t);

test.each([2, 3.5, 4])("a load step measured from %d s gives the dip and the time to recover", (from) => {
  const annotation = measure(dip, from, 9);
  expectNear(metricIn(annotation, "peak deviation"), -37.5 * Math.exp(-2), 0.001);
  expectNear(
    [annotation.from, metricIn(annotation, "after"), metricIn(annotation, "recovery time")],
    [4, 0.5, 2.224],
    0.011,
  );
  expect(annotation.caption).not.toContain("overshoot");
});

test("a range that ends before the signal recovers has no recovery time", () => {
  expect(measure(dip, 3, 5.5).caption).toMatch(/^peak deviation -5.*, not recovered by 5.5 s$/);
});

test.each([1, 3.5])("a step measured from %d s settles in the time since the step", (from) => {
  // Critically damped with ω = 5, the error (1 + ωt)·exp(−ωt) is 2% at ωt = 5.834.
  const annotation = measure((t) => 40 * (1 - (1 + 5 * t) * Math.exp(-5 * t)), from, 9);
  expectNear([annotation.from, metricIn(annotation, "settling time")], [4, 5.834 / 5], 0.011);
});

test("a lightly damped step is still a step", () => {
  const [zeta, root] = [0.1, Math.sqrt(1 - 0.1 ** 2)];
  const step = (t) => 1 - (Math.exp(-zeta * 10 * t) * Math.sin(10 * root * t + Math.acos(zeta))) / root;
  expectNear(metricIn(measure(step, 3, 20), "overshoot"), 100 * Math.exp((-Math.PI * zeta) / root), 0.2);
});

test("a constant signal has settled from its start", () => {
  expect(measure(() => 0, 1, 3)).toMatchObject({ from: 1, settledAt: 1 });
});
