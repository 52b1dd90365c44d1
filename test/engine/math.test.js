import fc from "fast-check";
import { expect, test } from "vitest";
import { fromAngles, rotate, toAngles } from "../../engine/math/quat";
import { atan2Deg, cosDeg, sinDeg } from "../../engine/math/trig";
import { ticksIn } from "../../engine/math/units";
import { clampLength, fromTriple, toTriple } from "../../engine/math/vec3";
import { DEG, expectNear, rotated, SEEDED } from "../support/simulation";

const within = (limit) => fc.integer({ min: -limit * 1000, max: limit * 1000 }).map((n) => n / 1000);
const MANY = { ...SEEDED, numRuns: 2000 };

test("portable sine, cosine and arctangent agree with Math", () => {
  fc.assert(
    fc.property(within(720), within(100), within(100), (angle, x, y) => {
      expectNear([sinDeg(angle), cosDeg(angle)], [Math.sin(angle / DEG), Math.cos(angle / DEG)], 4e-15);
      expectNear(atan2Deg(y, x), Math.atan2(y, x) * DEG, 1e-13);
    }),
    MANY,
  );
});

test("right angles are exact", () => {
  expect([0, 90, 180, 270, -90].map(sinDeg)).toEqual([0, 1, 0, -1, -1]);
  expect([0, 90, 180, 270, -90].map(cosDeg)).toEqual([1, 0, -1, 0, 0]);
});

test("an orientation is Rz(yaw)·Ry(pitch)·Rx(roll), and converts back", () => {
  fc.assert(
    fc.property(fc.tuple(within(89), within(179), within(179)), (angles) => {
      const q = fromAngles(fromTriple(angles));
      expectNear(toTriple(rotate(q, fromTriple([1, 2, 3]))), rotated(angles, [1, 2, 3]), 1e-12);
      expectNear(toTriple(toAngles(q)), angles, 1e-9);
    }),
    MANY,
  );
});

test("pointing straight down, roll goes into yaw", () => {
  expectNear(toTriple(toAngles(fromAngles(fromTriple([90, 50, 20])))), [90, 30, 0], 1e-6);
});

test("a vector whose square overflows is clamped along its own direction", () => {
  expectNear(toTriple(clampLength(fromTriple([3e300, -4e300, 0]), 10)), [6, -8, 0], 1e-12);
});

test("s seconds are ceil(s·t) ticks, whatever the rounding of the product", () => {
  expect([ticksIn(0.14, 50), ticksIn(1, 66.566669), ticksIn(0, 50)]).toEqual([7, 67, 0]);
});
