import { expect, test } from "vitest";
import { valueInE2 } from "../../support/e2";

test.each([
  ["min(3, 2, 5) + max(1, 9, 4, 20)", 22],
  ["clamp(7, 0, 5) + inrange(5, 0, 5)", 6],
  ["remap(5, 0, 10, 100, 200)", 150],
  ["lerp(10, 20, 0.25) + lerp(0, 100, 2)", 112.5],
  ["wrap(190, 180)", -170],
  ["mod(-7, 3)", -1],
  ["round(-2.5)", -2],
  ["round(1.2345, 2) + floor(1.29, 1) + ceil(1.21, 1)", 3.73],
  ["int(-2.75) * frac(-2.75)", 1.5],
  ["isinf(-_INF) + 2 * isnan(sqrt(-1)) + 4 * isfinite(inf())", 1],
  ["factorial(5)", 120],
  ["cbrt(27) + root(16, 4) + log(81, 3) + log2(8) + log10(100) + ln(_E)", 15],
  ["frexp(48):x() + frexp(48):y()", 6.75],
  ["sin(30) + sec(60) + cot(45) + cosr(_PI)", 2.5],
  ["atan(1, -1) + asin(0.5)", 165],
  ["atan2(1, 0) / _TAU", 0.25],
  ["_PHI ^ 2 - _PHI", 1],
  ["cosh(2) ^ 2 - sinh(2) ^ 2", 1],
  ["bAnd(12, 10) + bOr(12, 10) + bXor(12, 10)", 28],
  ["bShr(-1, 28) + bShar(-256, 4)", -1],
  ["bRol(0x12345678, 12)", 0x45678123],
  ["bRor(0x12345678, 12)", 0x67812345],
  ["bSwap(0x12345678)", 0x78563412],
  ["bToBit(2 ^ 40 + 1234)", 1234],
  ["bNot(5, 4) + bNot(0)", 9],
  ['toUnit("cm", 10) + fromUnit("ft", 1)', 37.4],
  ['convertUnit("km/h", "m/s", 36)', 10],
  ['convertUnit("kg", "m", 1) + toUnit("parsec", 1)', -2],
  ["easeOutQuad(0.25)", 1 - 0.75 ** 2],
  ["easeInOutCubic(0.25)", 4 * 0.25 ** 3],
  ["easeOutElastic(0.2)", 2 ** -2 * Math.sin(((2 - 0.75) * 2 * Math.PI) / 3) + 1],
  ["easeInOutElastic(0.4)", -(2 ** -2 * Math.sin(((8 - 11.125) * 2 * Math.PI) / 4.5)) / 2],
  ["easeOutBounce(0.5)", 7.5625 * (0.5 - 1.5 / 2.75) ** 2 + 0.75],
])("%s is %d", async (expression, expected) => {
  expect(await valueInE2("number", expression)).toBeCloseTo(expected, 9);
});

test.each([
  ["toString(1 / 3)", "0.33333333333333"],
  ["toString(-255.5, 16)", "-FF"],
  ["toString(5, 1)", "0"],
  ["bToHex(-1) + bToHex(0xabc, -2)", "ffffffffBC"],
])("%s is %s", async (expression, expected) => {
  expect(await valueInE2("string", expression)).toBe(expected);
});

test("randint returns both bounds, and nothing outside them", async () => {
  const draws = "Seen = 0\nfor (I = 1, 100) { Seen = bOr(Seen, 2 ^ randint(4, 2)) }";
  expect(await valueInE2("number", "Seen", draws)).toBe(0b11100);
});
