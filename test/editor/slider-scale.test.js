import { expect, test } from "vitest";
import { SLIDER_STEPS, scaleOf, widenedFor } from "../../editor/tuning/slider-scale";

test.each([
  [1, [-1, 1], [-1, 1]],
  [60, [-1, 1], [-1, 100]],
  [100, [-1, 1], [-1, 1000]],
  [-7, [-1, 1], [-10, 1]],
  [5, [20, 300], [0, 300]],
  [0, [-9, -2], [-9, 0]],
])("a slider at %d whose range was %j has the range %j", (value, [min, max], wanted) => {
  expect(Object.values(widenedFor(value, { min, max }))).toEqual(wanted);
});

test("the middle position is the mean of a narrow range, and the geometric mean of a wide one", () => {
  const middle = (min, max) => scaleOf({ min, max }).toValue(SLIDER_STEPS / 2);
  expect([middle(20, 300), middle(1, 400)]).toEqual([160, 20]);
});
