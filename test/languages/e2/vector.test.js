import { describe, expect, test } from "vitest";
import { valueInE2 } from "../../support/e2";

const ROOT_HALF = Math.SQRT1_2;
const FRAME = "vec(10, 20, 30), ang(0, 90, 0)";

function check(type, cases) {
  test.each(cases)("%s", async (expression, expected, statements = "") => {
    const near = (value) => (typeof value === "number" ? expect.closeTo(value, 9) : value);
    const value = await valueInE2(type, expression, statements);
    expect(value).toEqual(Array.isArray(expected) ? expected.map(near) : near(expected));
  });
}

describe("vectors", () => {
  check("vector", [
    ["vec(2) + vec() + _VECTOR_UP", [2, 2, 3]],
    ["vec(vec2(1, 2)) + vec(vec2(0), 5) + vec(vec4(10, 20, 30, 40))", [11, 22, 35]],
    ["vec(1, 2, 3):cross(vec(4, 5, 6))", [-3, 6, -3]],
    ["vec(0, 3, 4):normalized()", [0, 0.6, 0.8]],
    ["vec(1, 0, 0):rotate(45, 90, 0)", [0, ROOT_HALF, -ROOT_HALF]],
    ["vec(1, 0, 0):rotateAroundAxis(vec(2), 120)", [0, 1, 0]],
    ["round(vec(-2.5, 2.5, 0.4))", [-2, 3, 0]],
    ["ceil(vec(1.21, -1.29, 0), 1)", [1.3, -1.2, 0]],
    ["mod(vec(7, -7, 2), 3)", [1, -1, 2]],
    ["mod(vec(7, -7, 7), vec(-3, -3, 4))", [-2, 2, 3]],
    ["clamp(vec(0, 6, 8), 1, 5)", [0, 3, 4]],
    ["clamp(vec(0, 3, 4), 10, 20)", [0, 6, 8]],
    ["clamp(vec(-5, 0.5, 5), vec(-1), vec(1))", [-1, 0.5, 1]],
    ["min(vec(-9, 0, 0), vec(1, 1, 1))", [1, 1, 1]],
    ["maxVec(vec(-9, 2, 0), vec(1, 1, 1))", [1, 2, 1]],
    ["mix(vec(4), vec(8), 0.25)", [7, 7, 7]],
    ["lerp(vec(4), vec(8), 0.25)", [5, 5, 5]],
    ["bezier(vec(16, 0, 0), vec(0, 16, 0), vec(0, 0, 16), 0.25)", [9, 6, 1]],
    ["bezier(vec(64, 0, 0), vec(0, 64, 0), vec(0, 0, 64), vec(64), 0.25)", [28, 28, 10]],
    ["shiftL(vec(1, 2, 3))", [2, 3, 1]],
    ["vec(1, 2, 3):setZ(9)", [1, 2, 9]],
    ["vec4(2, 4, 6, 2):dehomogenized()", [1, 2, 3]],
    ["ang(0, 90, 0):right()", [1, 0, 0]],
    [`toWorld(vec(1, 2, 3), ang(), ${FRAME})`, [8, 21, 33]],
    [`toLocal(vec(8, 21, 33), ang(), ${FRAME})`, [1, 2, 3]],
    ["Alias", [1, 7, 3], "V = vec(1, 2, 3)\nAlias = V\nV[2] = 7"],
  ]);
});

describe("angles", () => {
  check("angle", [
    ["vec(0, -1, 1):toAngle()", [315, 270, 0]],
    ["vec(0, 0, 1):toAngle()", [270, 0, 0]],
    ["vec(1, 0, 0):toAngle(vec(0, -1, 0))", [0, 0, 90]],
    ["angnorm(ang(190, -190, 720))", [-170, 170, 0]],
    ["ang(30, 0, 0):rotateAroundAxis(vec(0, 0, 5), 40)", [30, 40, 0]],
    ["clamp(ang(-50, 5, 50), -10, 10)", [-10, 5, 10]],
    ["shiftR(ang(1, 2, 3)):setYaw(9)", [3, 9, 2]],
    [`toWorldAng(vec(), ang(10, 20, 30), ${FRAME})`, [10, 110, 30]],
    [`toLocalPosAng(vec(), ang(10, 110, 30), ${FRAME})[2, angle]`, [10, 20, 30]],
    ["heading(vec(), ang(), vec(0, -1, 1))", [45, 90, 0]],
  ]);
});

describe("numbers", () => {
  check("number", [
    ["vec(1, 2, 3):distance2(vec(2, 4, 6))", 14],
    ["vec4(1, 2, 3, 4):dot(vec4(2))", 20],
    ["vec2(1, 2):cross(vec2(3, 4))", -2],
    ["vec2(1, 0):rotate(135):toAngle()", 135],
    ["vec(4, 5, 6)[1.5] + vec(4, 5, 6)[99] * 10 + vec4(7, 0, 0, 0)[-1] * 100", 765],
    ["(vec2(1, 0) ? 1 : 0) + (vec4(1, 0, 0, 0) ? 10 : 0)", 10],
    ["(vec2(1, 2) == vec2(1, 2)) + (vec4(1) != vec4(2))", 2],
    ["(ang(1, 2, 3) < ang(2, 2, 4)) + (ang(2, 2, 4) >= ang(1, 2, 3)) * 10", 10],
    ["inrange(vec(1), vec(1), vec(2)) + inrange(vec2(1, 3), vec2(1), vec2(2)) * 10", 1],
    ["randvec():length() + randvec2():length() + randvec4():length()", 3],
    ["inrange(randvec(5, 6), vec(5), vec(6))", 1],
    ["rgb2digi(vec(255, 56, 28), 0)", 921000],
    ["rgb2digi(1, 2, 3, 2)", 0x010203],
    ["rgb2digi(1, 2, 3, 3)", 1002003],
    ["rgb2digi(1, 2, 3, 1)", 0],
  ]);
});

describe("text", () => {
  check("string", [
    ["toString(vec(1, 1 / 3, 1234567))", "vec(1,0.333333,1.23457e+06)"],
    ["ang(1, 2, 3):toString()", "ang(1,2,3)"],
    ["toString(-(12 / vec2(3, 4) + 1) * vec2(2, 3))", "[-10,-12]"],
    ["toString(vec4(vec2(1, 2), vec2(3, 4)) - vec4(vec(1)))", "[0,1,2,4]"],
    ["toString(V)", "[0,0,0,5]", "V = vec4()\nV[4] = 5"],
  ]);
});

describe("colours", () => {
  check("vector", [
    ["hsv2rgb(-330, 1, 1)", [255, 127, 0]],
    ["hsv2rgb(vec(240, 0.5, 1))", [127, 127, 255]],
    ["rgb2hsv(204, 0, 102)", [330, 1, 0.8]],
    ["hsl2rgb(120, 1, 0.25)", [0, 127, 0]],
    ["rgb2hsl(vec(51, 102, 153))", [210, 0.5, 0.4]],
  ]);
});
