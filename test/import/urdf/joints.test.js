import { expect, onTestFinished, test } from "vitest";
import { Simulation } from "../../../runtime/index";
import { IS_SOAK } from "../../support/soak";
import { ABOUT_Y, BOX, collision, imported, inertial, joint, link, pendulum, robot, running } from "./fixtures.js";
import { compareWithMujoco, holdPose } from "./measurements.js";
import { randomRobot, seededRandom } from "./random-robot.js";

const NEWTON_METRE = 1 / 0.0254 ** 2;
const RADIAN = 180 / Math.PI;
const G = 386.1 * 0.0254;

/** The pendulum with its drive off. */
async function passive(...content) {
  const result = await imported(pendulum(...content));
  result.json.joints.hinge.stiffness = 0;
  delete result.json.joints.hinge.damping;
  result.files[result.scene] = JSON.stringify(result.json);
  return running(result);
}

test.runIf(IS_SOAK)("random robots have MuJoCo's total mass, link poses and holding torques", async () => {
  for (let seed = 1; seed <= 10; seed++) {
    const random = seededRandom(seed);
    const urdf = randomRobot(random);
    const errors = await compareWithMujoco(urdf, await imported(urdf, { base: "fixed" }), random, 2);
    expect(errors.mass, `mass, seed ${seed}`).toBeLessThan(0.001);
    expect(errors.pose, `pose, seed ${seed}`).toBeLessThan(0.001);
    expect(errors.torque, `torque, seed ${seed}`).toBeLessThan(0.02);
  }
});

test("a servo holds m·g·l, sags by about a tenth of a degree, and follows the starter chip's input", async () => {
  const sim = await running(await imported(pendulum()));
  sim.step(60);
  expect(sim.signal("hinge.torque") / NEWTON_METRE).toBeCloseTo(-2 * G * 0.5, 2);
  expect(sim.signal("hinge.angle")).toBeCloseTo(0.1, 1);
  sim.set("controller.hinge", -90);
  sim.step(60);
  expect(sim.signal("hinge.angle")).toBeCloseTo(-90, 1);
  // The chip leaves a target that something else has set.
  sim.set("hinge.Angle", 90);
  sim.step(70);
  expect(sim.signal("hinge.angle")).toBeCloseTo(90, 1);
});

test("an input that is set before the scene loads moves its joint", async () => {
  const sim = await running(await imported(pendulum()), { set: { "controller.hinge": 90 } });
  sim.step(60);
  expect(sim.signal("hinge.angle")).toBeCloseTo(90, 1);
});

test("the effort limits the drive, and the report says when it cannot hold the pose", async () => {
  const result = await imported(pendulum('<limit effort="3" velocity="2"/>'));
  const sim = await running(result);
  sim.step(5);
  expect(sim.signal("hinge.torque") / NEWTON_METRE).toBeCloseTo(-3, 3);
  expect(result.guessed).toContainEqual(expect.stringMatching(/^joint "hinge": .*too weak/));
  expect(result.dropped).toContainEqual(expect.stringMatching(/^joint "hinge": .*velocity/));
});

test("damping acts with the drive off: the rod sinks at its weight's torque divided by the damping", async () => {
  const sim = await passive('<dynamics damping="200"/>');
  sim.step(10);
  expect(sim.signal("hinge.speed") / RADIAN).toBeCloseTo(G / 200, 3);
  expect(sim.signal("hinge.torque")).toBe(0);
});

test("friction holds a rod whose weight is below it, and slows one whose weight is above it", async () => {
  const [held, slipping] = [await passive('<dynamics friction="10"/>'), await passive('<dynamics friction="6"/>')];
  for (const sim of [held, slipping]) sim.step(3);
  expect(held.signal("hinge.angle")).toBeCloseTo(0, 2);
  expect(slipping.signal("hinge.speed") / RADIAN).toBeCloseTo(((G - 6) / 0.51) * (3 / slipping.tickRate), 2);
});

test("a joint whose range excludes 0 starts at its nearest limit, and stops at the other", async () => {
  const limit = '<limit lower="0.0254" upper="0.127" effort="100"/>';
  const result = await imported(robot(link("cart", inertial(1)), joint("rail", "prismatic", "world", "cart", limit)));
  const sim = await running(result);
  expect(sim.signal("cart.pos.x")).toBeCloseTo(1, 3);
  expect(result.report).toMatch(/joint "rail": .*nearest limit/);
  sim.set("rail.Length", 20);
  sim.step(40);
  expect(sim.signal("cart.pos.x")).toBeCloseTo(5, 2);
});

test("mimic joints follow with their multipliers and offsets, through a chain and across kinds of joint", async () => {
  const sim = await running(
    await imported(
      robot(
        ...["a", "b", "c"].map((name) => link(name, inertial(1, { xyz: "0.1 0 0" }))),
        joint("last", "prismatic", "world", "c", '<mimic joint="middle" multiplier="0.1" offset="0.02"/>'),
        joint("middle", "continuous", "world", "b", ABOUT_Y, '<mimic joint="first" multiplier="-2" offset="4"/>'),
        joint("first", "revolute", "world", "a", ABOUT_Y, '<limit lower="0.2" upper="1"/>'),
      ),
    ),
  );
  for (const first of [0.2, 0.7]) {
    sim.set("first.Angle", first * RADIAN);
    sim.step(first === 0.2 ? 0 : 50);
    expect(sim.signal("middle.angle") / RADIAN).toBeCloseTo(4 - 2 * first, 2);
    expect(sim.signal("last.length") * 0.0254).toBeCloseTo(0.1 * (4 - 2 * first) + 0.02, 2);
  }
  const resumed = await Simulation.resume(sim.save());
  onTestFinished(() => resumed.dispose());
  resumed.step(5);
  expect(resumed.signal("middle.angle") / RADIAN).toBeCloseTo(4 - 2 * 0.7, 2);
});

test("spherical and planar joints become three servos each, and the mass stays the same", async () => {
  const result = await imported(
    robot(
      link("sled", inertial(4)),
      link("arm", inertial(2, { xyz: "0.3 0 0", moments: [0.01, 0.1, 0.1] })),
      joint("floor", "planar", "world", "sled", '<axis xyz="0 0 1"/>'),
      joint("ball", "spherical", "sled", "arm"),
    ),
  );
  const sim = await running(result);
  expect(sim.bodies().reduce((sum, { name }) => sum + sim.signal(`${name}.mass`), 0)).toBeCloseTo(6, 5);
  sim.step(40);
  expect(sim.signal("ball_y.torque") / NEWTON_METRE).toBeCloseTo(-2 * G * 0.3, 1);
  sim.set("floor_y.length", 7);
  sim.set("ball_z.angle", 30);
  expect([sim.signal("arm.pos.y"), sim.signal("arm.angles.yaw")]).toEqual([
    expect.closeTo(7, 2),
    expect.closeTo(30, 1),
  ]);
});

const TABLE = [
  link("top", inertial(5), collision('<box size="0.6 0.4 0.04"/>')),
  ...[-1, 1].flatMap((side) => [
    link(`leg${side + 1}`, inertial(0.2, { xyz: "0 0 -0.1" }), collision('<box size="0.05 0.4 0.3"/>', "0 0 -0.104")),
    joint(`hip${side + 1}`, "continuous", "top", `leg${side + 1}`, ABOUT_Y, `<origin xyz="${0.25 * side} 0 0"/>`),
  ]),
];

test("a free robot starts a tenth of a unit above the ground, and stands although its links overlap", async () => {
  const result = await imported(robot(...TABLE));
  expect(result.json.bodies.top.pos).toEqual([0, 0, 10.1]);
  expect(result.report).toMatch(/link "top": The base is free/);
  const { drift, travel, problems } = await holdPose(result, 0.7);
  expect([drift < 0.1, travel < 0.2, problems]).toEqual([true, true, []]);
});

test.each([
  ["a fixed joint to an undeclared world", [joint("mount", "fixed", "world", "top")], undefined, true],
  [
    "a floating joint to a declared world",
    [link("world"), joint("free", "floating", "world", "top")],
    undefined,
    false,
  ],
  ["the option, against a fixed joint", [joint("mount", "fixed", "world", "top")], "free", false],
  ["the option, against a floating joint", [joint("free", "floating", "world", "top")], "fixed", true],
  ["the option, against the guess", [], "fixed", true],
])("the base follows %s", async (_, extra, base, isFixed) => {
  const { json, report } = await imported(robot(...TABLE, ...extra), { base });
  expect([json.bodies.top.frozen ?? false, json.world.ground === false]).toEqual([isFixed, isFixed]);
  expect(report).not.toMatch(/The base is/);
});

test("a link on a floating joint is a body of its own, which collides with the robot", async () => {
  const parcel = [
    link("parcel", inertial(1), collision(BOX)),
    joint("loose", "floating", "top", "parcel", '<origin xyz="0 0 0.1"/>'),
  ];
  const sim = await running(await imported(robot(...TABLE, ...parcel)));
  sim.step(40);
  expect((sim.signal("parcel.pos.z") - sim.signal("top.pos.z")) * 0.0254).toBeCloseTo(0.07, 2);
});

test("a finger of half-gram links keeps the robot's mass and its own holding torques", async () => {
  const bone = (name) =>
    link(
      name,
      inertial(0.0005, { xyz: "0.005 0 0", moments: [1e-10, 4e-9, 4e-9] }),
      collision('<box size="0.01 0.001 0.001"/>'),
    );
  const knuckle = (name, parent, child) =>
    joint(name, "continuous", parent, child, ABOUT_Y, '<origin xyz="0.01 0 0"/>');
  const sim = await running(
    await imported(
      robot(
        link("palm", inertial(0.02)),
        bone("near"),
        bone("far"),
        knuckle("first", "palm", "near"),
        knuckle("second", "near", "far"),
      ),
    ),
  );
  sim.step(60);
  expect(sim.signal("palm.mass") + sim.signal("near.mass") + sim.signal("far.mass")).toBeCloseTo(0.021, 7);
  expect(sim.signal("first.torque") / NEWTON_METRE / (-0.0005 * G * 0.02)).toBeCloseTo(1, 2);
  expect(sim.signal("second.torque") / NEWTON_METRE / (-0.0005 * G * 0.005)).toBeCloseTo(1, 2);
});

test("a welded tool stays in place however often its joint's angle is set", async () => {
  const tool = [link("tool"), joint("mount", "fixed", "rod", "tool", '<origin xyz="0.254 0 0" rpy="0.3 0.2 0.1"/>')];
  const sim = await running(await imported(pendulum().replace("</robot>", `${tool.join("")}</robot>`)));
  for (let i = 0; i <= 100; i++) sim.set("hinge.angle", 37 * (100 - i) + 90);
  expect(sim.signal("tool.pos.z")).toBeCloseTo(-10, 2);
});
