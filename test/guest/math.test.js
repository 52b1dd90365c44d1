import { expect, test } from "vitest";
import { evaluate, expectNear, faultOf, logOf, rotated, withScript } from "../support/simulation";

const H = Math.SQRT1_2;

test.each([
  ["[vec(), vec(2), vec(1, 2, 3).neg()]", [0, 0, 0, 2, 2, 2, -1, -2, -3]],
  ["[vec(1, 2, 3).add(1), vec(1, 2, 3).sub(vec(3, 2, 1))]", [2, 3, 4, -2, 0, 2]],
  [
    "[vec(1, 2, 3).mul(vec(2, 3, 4)), vec(2, 4, 6).div(2), vec(2, 4, 6).div(vec(2, 1, 3))]",
    [2, 6, 12, 1, 2, 3, 1, 4, 2],
  ],
  ["[vec(1, 2, 3).dot(vec(4, 5, 6)), vec(1, 2, 3).cross(vec(4, 5, 6))]", [32, -3, 6, -3]],
  [
    "[vec(2, 3, 6).length(), vec(3, 0, 4).normalized(), vec().normalized(), vec(1).distance(vec(1, 4, 5))]",
    [7, 0.6, 0, 0.8, 0, 0, 0, 5],
  ],
  [
    "[vec(3, 0, 4).clampLength(1), vec(3, 0, 4).clampLength(9), vec(0).lerp(vec(4, 8, 0), 0.25)]",
    [0.6, 0, 0.8, 3, 0, 4, 1, 2, 0],
  ],
  ["vec().setX(1).setY(2).setZ(3)", [1, 2, 3]],
  ["vec(1, 2, 3).rotate(ang(20, 50, -30))", rotated([20, 50, -30], [1, 2, 3])],
  ["vec(1, 0, 0).rotateAroundAxis(vec(5, 5, 5), 120)", [0, 1, 0]],
  ["vec(0, 1, 1).toAngle()", [-45, 90, 0]],
  [
    "[ang(90, 0, 0).forward(), ang(0, 90, 0).forward(), ang(0, 0, 90).right(), ang(90, 0, 0).up()]",
    [0, 0, -1, 0, 1, 0, 0, 0, -1, 1, 0, 0],
  ],
  [
    "[ang(0, 170, 0).sub(ang(0, -170, 5)).normalized(), ang(1, 2, 3).add(1).mul(4).div(ang(1, 2, 4))]",
    [0, -20, -5, 8, 6, 4],
  ],
  [
    "[quat(), quat(ang(0, 90, 0)), qRotation(vec(0, 3, 0), 90), qRotation(vec(90, 0, 0)), qRotation(vec())]",
    [1, 0, 0, 0, H, 0, 0, H, H, 0, H, 0, H, H, 0, 0, 1, 0, 0, 0],
  ],
  [
    "[quat(0, 1, 0, 0).mul(quat(0, 0, 1, 0)), quat(1, 2, 3, 4).div(quat(1, 2, 3, 4)), quat(1, 1, 1, 1).inv()]",
    [0, 0, 0, 1, 1, 0, 0, 0, 0.25, -0.25, -0.25, -0.25],
  ],
  [
    "[quat(1, 2, 3, 4).add(quat()).sub(quat(0, 1, 1, 1)), quat(1, 1, 1, 1).normalized()]",
    [2, 1, 2, 3, 0.5, 0.5, 0.5, 0.5],
  ],
  ["[quat(ang(20, 50, -30)).toAngle(), quat(ang(90, 50, 20)).toAngle()]", [20, 50, -30, 90, 30, 0]],
  ["quat(ang(20, 50, -30).forward().mul(3), ang(20, 50, -30).up()).toAngle()", [20, 50, -30]],
  ["quat(vec(0, 0, 1), vec(0, 0, 1)).forward()", [0, 0, 1]],
  [
    "[rotationVector(qRotation(vec(0, 0, 1), 270)), rotationVector(quat()), rotationVector(quat(-1, 0, 0, 0))]",
    [0, 0, -90, 0, 0, 0, 0, 0, 0],
  ],
  ["rotationVector(qRotation(vec(1, 0, 0), 1e-7)).mul(1e7)", [1, 0, 0]],
  ["slerp(quat(ang(0, 170, 0)), quat(ang(0, -150, 0)), 0.75).toAngle()", [0, -160, 0]],
  [
    "[bearing(vec(), ang(), vec(1, -1, 0)), elevation(vec(), ang(), vec(1, 0, 1)), heading(vec(), ang(), vec())]",
    [45, 45, 0, 0, 0],
  ],
  [
    "[clamp(5, 0, 2), clamp(-5, 0, 2), angnorm(190), angnorm(-540), toRad(180), toDeg(Math.PI)]",
    [2, 0, -170, -180, Math.PI, 180],
  ],
  [
    '[toUnit("m", 100), fromUnit("ft", 1), toUnit("u", 3), toUnit("km/h", 1000), fromUnit("lb", 1)]',
    [2.54, 12, 4, 91.44, 0.45359237],
  ],
  [
    '[convertUnit("knots", "km/h", 1), convertUnit("mph", "ft/m", 1), convertUnit("t", "g", 1), convertUnit("mach", "m/s", 1)]',
    [1.852, 88, 1e6, 295],
  ],
])("%s", async (expression, wanted) => {
  expectNear(await evaluate(expression), wanted, 1e-7);
});

test.each([
  ["vec(1, 2, 3) * 2", /Use \.add\(\)/],
  ["vec(1, 2)", /three numbers/],
  ['toUnit("furlong", 1)', /no unit "furlong"/],
  ['convertUnit("kg", "m", 1)', /cannot be converted/],
  ['body("bsae")', /Did you mean "base"/],
  ['input("Height", 1) - 1', /"Height" is a port. Use its \.value/],
])("%s throws an error that gives the reason", async (code, message) => {
  expect(faultOf(await withScript(`\n${code};`))).toMatchObject({
    kind: "error",
    line: 2,
    message: expect.stringMatching(message),
  });
});

test("print shows values as source text, and handles cycles", async () => {
  const sim = await withScript(`const loop: any = {}; loop.self = loop;
    print("at", vec(1 / 3, 0, -0), ang(1, 2, 3), body(), [1, "a"], { a: null }, 5n, new Map([[1, 2]]));
    console.warn(loop, "é\\0😀");`);
  expect(logOf(sim)).toEqual([
    'at vec(0.333333, 0, 0) ang(1, 2, 3) body("base") [1, "a"] { a: null } 5 [[1, 2]]',
    "warning: { self: { self: { self: … } } } é\0😀",
  ]);
});
