import fc from "fast-check";
import { expect, test } from "vitest";
import { isProjectPath } from "../../../runtime/text/index";
import { SEEDED } from "../../support/simulation";
import { runLength } from "../../support/soak";
import { BOX, collision, imported, inertial, joint, link, robot, running, visual } from "./fixtures.js";
import { hasFinitePositions } from "./measurements.js";

const bodyOf = async (...content) => {
  const result = await imported(robot(link("part", ...content)));
  return { ...result, body: result.json.bodies.part };
};

test("lengths become units, and a turned inertia becomes a tensor in the link's axes", async () => {
  const { json, body } = await bodyOf(
    inertial(3, { xyz: "0.0254 0 -0.254", rpy: `0 0 ${Math.PI / 4}`, moments: [1, 3, 3.5] }),
    collision('<cylinder radius="0.127" length="0.508"/>', "0 0.0508 0"),
    collision('<capsule radius="0.0254" length="0.254"/>'),
  );
  expect(json.world).toEqual({ gravity: 386.1, airDensity: 0 });
  expect(body).toEqual({
    pos: [0, 0, 10.1],
    mass: 3,
    massCenter: [1, 0, -10],
    inertia: [2, 2, 3.5, -1, 0, 0],
    shapes: [{ cylinder: { radius: 5, height: 20 }, at: [0, 2, 0] }, { capsule: { radius: 1, height: 12 } }],
  });
});

test("a visual takes the colour of a material that is defined elsewhere, and is not repeated if it equals the shape", async () => {
  const paint = '<material name="paint"/>';
  const { json } = await imported(
    robot(
      '<material name="paint"><color rgba="1 0.5 0 1"/></material>',
      link("same", inertial(1), visual(BOX, paint), collision(BOX)),
      link(
        "other",
        inertial(1),
        visual('<sphere radius="0.0254"/>', '<material name=""><color rgba="0 0 1 0.5"/></material>'),
      ),
      joint("fix", "fixed", "same", "other"),
    ),
  );
  expect([json.bodies.same.color, json.bodies.same.visuals]).toEqual(["#ff8000", undefined]);
  expect(json.bodies.other).toMatchObject({ collide: false, visuals: [{ sphere: 1, color: "#0000ff", opacity: 0.5 }] });
});

test.each([
  ["breaks the triangle inequality", [1, 1, 5], [2.5, 2.5, 5], /nearest valid/],
  ["is a thin rod's", [0, 1, 1], [2e-5, 1, 1], /nearest valid/],
  ["is zero", [0, 0, 0], [0.01, 0.01, 0.01], /from the link's shapes/],
  ["is a rounding error", [1e-17, 1e-17, 1e-17], [0.01, 0.01, 0.01], /from the link's shapes/],
  ["is not a number", ["nan", 1, 1], [0.01, 0.01, 0.01], /from the link's shapes/],
])("an inertia that %s is replaced and reported", async (_, moments, expected, cause) => {
  const { body, guessed } = await bodyOf(inertial(6, { moments }), collision(BOX));
  expect(body.inertia).toEqual(expected.map((moment) => expect.closeTo(moment, 5)));
  expect(guessed.find((line) => cause.test(line))).toMatch(/^link "part": /);
});

test("a link with a token inertia gets more only if the robot has to stand on it", async () => {
  const urdf = robot(
    link("trunk", inertial(5)),
    link("hip", inertial(0.1, { moments: [1e-6, 1e-6, 1e-6] })),
    link("leg", inertial(1), collision(BOX)),
    joint("roll", "continuous", "trunk", "hip"),
    joint("pitch", "continuous", "hip", "leg"),
  );
  const [free, fixed] = [await imported(urdf, { base: "free" }), await imported(urdf, { base: "fixed" })];
  expect([free.json.bodies.hip.inertia[0], fixed.json.bodies.hip.inertia[0]]).toEqual([0.002001, 1e-6]);
  expect(free.report).toMatch(/link "hip": .*to stand on/);
});

test("a moving link without mass weighs as its shapes would in water", async () => {
  const { json, report } = await imported(robot(link("part", collision(BOX))), { base: "free" });
  expect(json.bodies.part.mass).toBeCloseTo(1, 4);
  expect(report).toMatch(/link "part": .*1000 kg\/m³/);
});

test("unknown elements and attributes are reported with their places, and alike ones share a line", async () => {
  const { dropped, guessed } = await imported(
    robot(
      link(
        "a",
        inertial(1),
        "<contact/>",
        '<collision concave="yes"><origin rpy="0 0 0 0"/><geometry><cone/></geometry></collision>',
      ),
      link("b", "<contact/>"),
      joint("j", "fixed", "a", "b", '<origin xyz="$(optenv HEIGHT 0 0 1)"/>'),
      "<gazebo><xacro:left_over/></gazebo>",
    ),
  );
  expect(dropped).toEqual([
    'links "a", "b": <contact> is not imported.',
    'link "a": The attribute "concave" of <collision> is not imported.',
    'link "a": <cone> is not imported.',
    "line 6: <gazebo> is not imported.",
    'link "a": A <collision> has no box, sphere, cylinder, capsule or mesh.',
  ]);
  expect(guessed.slice(0, 2)).toEqual([
    'link "a": The attribute "rpy" of <origin> is "0 0 0 0", which is read as "0 0 0".',
    'joint "j": The attribute "xyz" of <origin> is "$(optenv HEIGHT 0 0 1)", which is read as "0 0 1".',
  ]);
});

test("identifiers are kept, even if an earlier name would be changed to one of them", async () => {
  const { json, report } = await imported(
    robot(
      ...["arm-1", "arm_1", "1st", "__proto__", "constructor"].map((name) => link(name, inertial(1))),
      joint("arm_1", "continuous", "arm-1", "arm_1"),
      joint("controller", "continuous", "arm_1", "1st"),
      joint("world", "fixed", "1st", "__proto__"),
      joint("é/x", "fixed", "1st", "constructor"),
    ),
  );
  expect(Object.keys(json.bodies)).toEqual(["arm_1_2", "arm_1", "link_1st", "proto", "constructor"]);
  expect(Object.keys(json.joints)).toEqual(["arm_1_joint", "controller", "world_joint", "e_x"]);
  expect(Object.keys(json.chips)).toEqual(["controller_2"]);
  expect(report).toContain('link "arm-1" (now arm_1_2)');
});

test("any names give safe paths, one-line reports, and a scene whose chip loads", async () => {
  const hostile = [
    "../../x",
    "C:\\x",
    "CON",
    "*/ throw 1 /*",
    '"); throw 1; ("',
    "\nthrow 1",
    "\u2028throw 1",
    "toString",
    "a".repeat(300),
  ];
  const name = fc.oneof(fc.constantFrom(...hostile), fc.string({ unit: "grapheme", minLength: 1 }));
  const escaped = (text) => Array.from(text.replaceAll("$", "S"), (char) => `&#${char.codePointAt(0)};`).join("");
  await fc.assert(
    fc.asyncProperty(fc.uniqueArray(name, { minLength: 4, maxLength: 4 }), async ([path, ...names]) => {
      const [a, b, hinge] = names.map(escaped);
      const urdf = robot(link(a, inertial(1), "<odd/>"), link(b, inertial(1)), joint(hinge, "continuous", a, b));
      const result = await imported(urdf, { path });
      for (const file of Object.keys(result.files))
        expect(isProjectPath(file) && !/^con\./i.test(file), file).toBe(true);
      for (const line of [...result.dropped, ...result.guessed]) expect(line).toMatch(/^.*$/);
      const sim = await running(result);
      expect(Object.values(sim.report().chips).map(({ fault }) => fault)).toEqual([undefined]);
      sim.dispose();
    }),
    { ...SEEDED, numRuns: runLength({ quick: 8, soak: 40 }) },
  );
});

test("any masses and inertias give a scene that loads, and the same scene each time", async () => {
  const amount = fc.constantFrom(0, -1, 1e-30, 1e-9, 1e-4, 0.003, 0.4, 7, 900, 1e6, 1e40, "nan", "inf");
  const part = fc.tuple(
    amount,
    fc.tuple(amount, amount, amount),
    fc.constantFrom("fixed", "continuous", "prismatic", "spherical"),
    fc.boolean(),
  );
  await fc.assert(
    fc.asyncProperty(
      fc.array(part, { minLength: 1, maxLength: 5 }),
      fc.constantFrom("fixed", "free"),
      async (parts, base) => {
        const urdf = robot(
          ...parts.flatMap(([mass, moments, type, hasShape], i) => [
            link(
              `link${i}`,
              inertial(mass, { xyz: "0.1 0 0.02", rpy: "1 2 3", moments }),
              hasShape ? collision(BOX) : "",
            ),
            i > 0
              ? joint(`joint${i}`, type, `link${i - 1}`, `link${i}`, '<axis xyz="0 1 1"/>', '<origin xyz="0.2 0 0"/>')
              : "",
          ]),
        );
        const result = await imported(urdf, { base });
        expect(await imported(urdf, { base })).toEqual(result);
        const sim = await running(result);
        sim.step(2);
        expect(hasFinitePositions(sim)).toBe(true);
        sim.dispose();
      },
    ),
    { ...SEEDED, numRuns: runLength({ quick: 8, soak: 120 }) },
  );
});
