import { describe, expect, test } from "vitest";
import { valueInE2 } from "../../support/e2";

const { PI, E, SQRT1_2, sin, cos, sinh, cosh } = Math;

function expectNear(actual, expected) {
  expect([actual].flat()).toEqual([expected].flat().map((part) => expect.closeTo(part, 6)));
}

function checkNumbers(type, cases, statements) {
  test.each(cases)("%s", async (expression, expected) => {
    expectNear(await valueInE2(type, expression, statements), expected);
  });
}

/** For values that `toString` writes exactly. */
function checkTexts(cases) {
  test.each(cases)("%s is %s", async (expression, expected) => {
    expect(await valueInE2("string", `toString(${expression})`)).toBe(expected);
  });
}

describe("complex numbers", () => {
  checkTexts([
    ["comp()", "0"],
    ["comp(1, 2) * comp(3, 4)", "-5+10i"],
    ["comp(-5, 10) / comp(3, 4)", "1+2i"],
    ["1 - comp(3, 4) / 2", "-0.5-2i"],
    ["1 / i()", "-1i"],
    ["csqrt(-9) + 1", "1+3i"],
    ["comp() ^ 2", "0"],
  ]);

  test.each([
    ["i() ^ i()", [E ** (-PI / 2), 0]],
    ["sqrt(-comp(4))", [0, 2]],
    ["log(comp(-1))", [0, PI]],
    ["log2(comp(8))", [3, 0]],
    ["log(i(), comp(-1))", [2, 0]],
    ["sin(Z)", [sin(1) * cosh(2), cos(1) * sinh(2)]],
    ["cos(Z) * sec(Z) + tanh(Z) * coth(Z) + sinh(Z) * csch(Z)", [3, 0]],
    ["cosh(Z) + sinh(Z)", [E * cos(2), E * sin(2)]],
    ["tan(atan(Z))", [1, 2]],
    ["cos(acos(Z))", [1, 2]],
    ["asin(comp(0.5))", [PI / 6, 0]],
  ])("%s", async (expression, expected) => {
    const statements = `Z = comp(1, 2)\nW = ${expression}`;
    expectNear(await valueInE2("vector", "vec(real(W), imag(W), 0)", statements), [...expected, 0]);
  });

  checkNumbers("number", [
    ["abs(comp(3, 4))", 5],
    ["arg(i(-2))", -PI / 2],
    ["comp(2) == comp(2, 0)", 1],
    ["comp(2) != comp(2, 1)", 1],
    ["(comp() ? 1 : 0) + (i() ? 2 : 0)", 2],
  ]);
});

describe("quaternions", () => {
  checkTexts([
    ["quat()", "0"],
    ["qi() * qj()", "1k"],
    ["qj() * i()", "-1k"],
    ["quat(1, 2, 3, 4) * quat(5, 6, 7, 8)", "-60+12i+30j+24k"],
    ["quat(-60, 12, 30, 24) / quat(5, 6, 7, 8)", "1+2i+3j+4k"],
    ["2 - quat(vec(1, 2, 3))", "2-1i-2j-3k"],
    ["inv(qk(2))", "-0.5k"],
    ["exp(log(quat(1, 2, 3, 4)))", "1+2i+3j+4k"],
    ["quat(1, 0, 1, 0) ^ 2", "2j"],
    ["2 ^ quat(3)", "8"],
    ["qMod(quat(-1, 2, 0, 0))", "1-2i"],
    ["qRotation(vec(0, 0, 270))", "0.707-0.707k"],
  ]);

  checkNumbers("vector", [
    ["quat(ang(0, 90, 0)):forward()", [0, 1, 0]],
    ["quat(2):right()", [0, -4, 0]],
    ["quat():up()", [0, 0, 0]],
    ["rotationAxis(quat(1))", [0, 0, 1]],
    ["rotationVector(slerp(quat(1), -qRotation(vec(0, 0, 1), 120), 0.25))", [0, 0, 30]],
    ["rotationVector(nlerp(quat(1), qRotation(vec(2, 0, 0), 90), 0.5))", [45, 0, 0]],
  ]);

  checkNumbers("angle", [
    ["quat(ang(10, 20, 30)):toAngle()", [10, 20, 30]],
    ["quat(vec(0, 1, 0), vec(1, 0, 0)):toAngle()", [0, 90, 90]],
  ]);

  checkNumbers("number", [
    ["rotationAngle(qRotation(vec(0, 0, 1), 270))", -90],
    ["quat(1, 1, 0, 0):normalized():i()", SQRT1_2],
    ["qj(2) == quat(0, 0, 2, 0)", 1],
  ]);

  test("an index is rounded and clamped, and setting it changes the value in place", async () => {
    const statements = "Q = quat(1, 2, 3, 4)\nSame = Q\nQ[9] = 7";
    expect(await valueInE2("vector", "vec(Q[0], Q[2.5], Same:k())", statements)).toEqual([1, 3, 7]);
  });
});

describe("matrices", () => {
  const MATRICES = `A = matrix2(1, 2, 3, 4)
    M = matrix(1, 2, 3, 0, 1, 4, 5, 6, 0)
    T = matrix4(ang(0, 90, 0), vec(1, 2, 3))`;

  test.each([
    "A * A == matrix2(7, 10, 15, 22)",
    "A ^ (-1) == matrix2(-2, 1, 1.5, -0.5)",
    "M ^ (-1) == matrix(-24, 18, 5, 20, -15, -4, -5, 4, 1)",
    "M ^ 3 == matrix()",
    "T ^ 0 == identity4()",
    "2 * M - M / 2 == M * 2.5 + -M",
    "matrix2(M) == matrix2(1, 2, 0, 1)",
    "A:swapColumns() == matrix2(2, 1, 4, 3)",
    "A:setColumn(2, 8, 9) == matrix2(1, 8, 3, 9)",
    "A:swapElements(1, 1, 2, 1) == matrix2(2, 1, 3, 4)",
    "M:swapRows(1, 3):setRow(2, vec(7, 8, 9)) == matrix(5, 6, 0, 7, 8, 9, 1, 2, 3)",
    "M:setDiagonal(7, 8, 9) == matrix(7, 0, 5, 2, 8, 6, 3, 4, 9)",
    "matrix(M:row(1), M:row(2), M:row(3)) == transpose(M)",
    "matrix4(A, matrix2(), matrix2(), matrix2()) == matrix4(A)",
    "matrix4(A, 2 * A, 3 * A, 4 * A):pos() == vec(4, 8, 8)",
    "det(A) == -2 & det(M) == 1 & trace(A) == 5",
    "M:element(3, 2) == 4",
    "!matrix() & !(!M)",
  ])("%s", async (expression) => {
    expect(await valueInE2("number", expression, MATRICES)).toBe(1);
  });

  checkNumbers(
    "vector",
    [
      ["M * vec(1, 2, 3)", [14, 14, 17]],
      ["M:column(9)", [3, 4, 0]],
      ["mRotation(vec(0, 0, 2), 90) * vec(1, 0, 0)", [0, 1, 0]],
      ["T:y()", [-1, 0, 0]],
      ["inverseA(T):pos()", [-2, 1, -3]],
    ],
    MATRICES,
  );

  checkNumbers("angle", [
    ["matrix(ang(10, 20, 30)):toAngle()", [10, 20, 30]],
    ["matrix4(ang(-40, 170, -100)):toAngle()", [-40, 170, -100]],
  ]);
});
