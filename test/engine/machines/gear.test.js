import { expect, test } from "vitest";
import { conservationErrors, VACUUM } from "../../support/mechanics";
import { DEG, DT, expectNear, expectRatio, SPACE, simulate } from "../../support/simulation";

/** Its moment about Z is mass·100/6 kg·unit². */
const disc = (x, mass = 6) => ({ box: [10, 10, 2], pos: [x, 0, 100], mass });
const torqueSource = (Torque) => ({ type: "servo", stiffness: 0, inputs: { Torque } });

const pair = (ratio, drive, { bodies, joints, ...rest } = {}) =>
  simulate({
    world: SPACE,
    bodies: { pinion: disc(0), wheel: disc(40, 60), ...bodies },
    joints: {
      teeth: { type: "gear", driver: "drive", driven: "axle", ratio },
      drive: { a: "pinion", ...drive },
      axle: { type: "axis", a: "wheel" },
      ...joints,
    },
    parts: { counter: { type: "encoder", joint: "axle" } },
    ...rest,
  });

test.each([3, -2, 0.25, 100])(
  "through a ratio of %d, the driver feels the load's inertia over the ratio squared",
  async (ratio) => {
    const sim = await pair(ratio, torqueSource(500));
    sim.step(100);
    const acceleration = 500 / (100 + 1000 / (ratio * ratio));
    expectRatio(sim.signal("drive.speed"), acceleration * 100 * DT * DEG, 1e-3);
    expectRatio(sim.signal("axle.speed"), (acceleration / ratio) * 100 * DT * DEG, 1e-3);
    expectRatio(sim.signal("teeth.torque"), (1000 * acceleration) / ratio, 0.01);
  },
);

test("a gear does not drift over many revolutions", async () => {
  const sim = await pair(-7, { type: "servo", stiffness: 0, damping: 1e5, inputs: { Speed: 2000 } });
  sim.step(600);
  expectNear(sim.signal("counter.Angle"), sim.signal("drive.angle") / -7, 0.01);
});

test("a servo holds a load through a gear with the load's torque over the ratio, and falls asleep", async () => {
  const sim = await pair(
    5,
    { type: "servo", stiffness: 1e5 },
    {
      world: VACUUM,
      bodies: { wheel: { box: [100, 4, 4], pos: [50, 50, 100], mass: 10 } },
      joints: { axle: { type: "axis", a: "wheel", at: [0, 50, 100], axis: [0, 1, 0] } },
    },
  );
  sim.step(300);
  expectRatio(sim.signal("drive.torque"), -(10 * 600 * 50) / 5, 0.005);
  expectNear(sim.signal("axle.angle"), 60_000 / 1e5 / 5, 0.002);
  expect(sim.signal("wheel.asleep")).toBe(1);
});

test("a gear reacts on its carrier, so a free gearbox keeps its angular momentum and its energy", async () => {
  const scene = {
    world: SPACE,
    bodies: { frame: { box: [60, 10, 2], pos: [20, 0, 96], mass: 5 }, pinion: disc(0), wheel: disc(40, 20) },
    joints: {
      drive: { type: "axis", a: "pinion", b: "frame", speed: 600 },
      axle: { type: "axis", a: "wheel", b: "frame", axis: [0, 1, 1] },
      teeth: { type: "gear", driver: "drive", driven: "axle", ratio: -3 },
    },
  };
  const sim = await simulate(scene);
  const { gain, loss, angular } = conservationErrors(sim, scene, 5);
  expect(Math.max(gain, loss, angular)).toBeLessThan(0.005);
  expectNear(sim.signal("axle.speed"), sim.signal("drive.speed") / -3, 0.1);
});

test("a rack moves one unit for each `ratio` degrees of its pinion, and its weight loads the pinion", async () => {
  const sim = await pair(
    18,
    { type: "servo", stiffness: 1e8, inputs: { Angle: 360 } },
    { world: VACUUM, joints: { axle: { type: "slider", a: "wheel" } } },
  );
  sim.step(200);
  expectNear(sim.signal("axle.length"), 20, 0.01);
  expectRatio(sim.signal("drive.torque"), (60 * 600 * DEG) / 18, 0.005);
  expectRatio(sim.signal("teeth.torque"), 60 * 600, 0.005);
});

test("a car with geared wheels accelerates as its rolling inertia says", async () => {
  const wheel = (x, y) => ({ type: "wheel", on: "chassis", at: [x, y, 0], direction: [0, 1, 0] });
  const sim = await simulate({
    world: { airDensity: 0 },
    bodies: { chassis: { box: [100, 40, 6], pos: [0, 0, 15], mass: 300 }, rotor: { ...disc(0), pos: [0, 0, 22] } },
    parts: { fl: wheel(40, 26), fr: wheel(40, -26), rl: wheel(-40, 26), rr: wheel(-40, -26) },
    joints: {
      engine: { ...torqueSource(60_000), a: "rotor", b: "chassis", maxTorque: 60_000 },
      left: { type: "gear", driver: "engine", driven: "rl", ratio: 4 },
      right: { type: "gear", driver: "engine", driven: "rr", ratio: 4 },
    },
  });
  sim.step(200);
  const movedMass = 306 + 4 * 30 + (100 * 4 * 4) / (15 * 15);
  expectRatio(sim.signal("chassis.vel.x"), ((60_000 * 4) / 15 / movedMass) * 200 * DT, 0.03);
  expectRatio(sim.signal("rl.speed"), sim.signal("engine.speed") / 4, 0.005);
  expect(sim.report().warnings).toEqual([]);
});

test("geared fingers close together, and hold a block against gravity", async () => {
  const finger = (y) => ({ box: [10, 2, 10], pos: [0, y, 100], mass: 1, material: "rubber" });
  const sim = await simulate({
    world: VACUUM,
    bodies: {
      left: finger(4.5),
      right: finger(-4.5),
      block: { box: [6, 6, 6], pos: [0, 0, 100], mass: 1, material: "rubber" },
    },
    joints: {
      grip: { type: "linearServo", a: "left", axis: [0, -1, 0], maxForce: 5000, inputs: { Length: 3 } },
      follow: { type: "slider", a: "right", axis: [0, 1, 0] },
      mimic: { type: "gear", driver: "grip", driven: "follow" },
    },
  });
  sim.step(200);
  expectNear([sim.signal("grip.length"), sim.signal("follow.length"), sim.signal("block.pos.z")], [0.5, 0.5, 100], 0.3);
  expectRatio(sim.signal("mimic.torque"), 2500, 0.05);
});

test("a geared arm that falls onto its limits gains no energy, and keeps its gear", async () => {
  const link = (i) => ({ box: [14, 10, 8], pos: [22 * i, 0, 100], mass: [50, 2, 10][i] });
  const hinge = (i, more) => ({ type: "axis", a: `b${i}`, at: [22 * i - 10, 0, 100], axis: [0, 1, 0], ...more });
  const scene = {
    world: VACUUM,
    bodies: { b0: link(0), b1: link(1), b2: link(2) },
    joints: {
      j0: hinge(0),
      j1: hinge(1, { b: "b0", axis: [1, 1, 0], min: -20, max: 20, friction: 0.01 }),
      j2: hinge(2, { b: "b1", min: -20, max: 20, friction: 0.01 }),
      teeth: { type: "gear", driver: "j0", driven: "j2", ratio: -1 },
    },
  };
  const sim = await simulate(scene);
  expect(conservationErrors(sim, scene, 1.5).gain).toBeLessThan(0.01);
  expectNear(sim.signal("j0.angle"), -sim.signal("j2.angle"), 0.05);
});

test("two gears that disagree lock their joints", async () => {
  const other = { type: "gear", driver: "drive", driven: "axle", ratio: 5 };
  const sim = await pair(2, torqueSource(1e5), { joints: { other } });
  sim.step(50);
  expectNear([sim.signal("drive.angle"), sim.signal("axle.angle")], [0, 0], 0.01);
});

test("a kinematic rotor drives a gear, and a frozen one locks it", async () => {
  const sim = await pair(
    2,
    { type: "axis" },
    {
      bodies: { pinion: { ...disc(0), kinematic: true } },
      timeline: [{ at: 0, move: "pinion", angles: [0, 90, 0], over: 1 }],
    },
  );
  sim.step(100);
  expectNear(sim.signal("axle.angle"), 45, 0.05);
  sim.set("pinion.frozen", 1);
  sim.push("wheel", { torque: [0, 0, 1000] });
  sim.step(30);
  expectNear(sim.signal("axle.angle"), 45, 0.05);
});

test("setting a geared joint moves the other, and a broken gear frees them", async () => {
  const sim = await pair(4, { type: "axis" });
  sim.set("axle.angle", 20);
  sim.set("drive.speed", 100);
  expectNear(
    ["drive.angle", "axle.speed"].map((name) => sim.signal(name)),
    [80, 25],
    1e-3,
  );
  sim.set("teeth.broken", 1);
  sim.set("drive.speed", 0);
  sim.step(10);
  expectNear(
    ["drive.speed", "axle.speed", "teeth.torque"].map((name) => sim.signal(name)),
    [0, 25, 0],
    1e-3,
  );
});

test("removing a joint removes its gears and its encoders", async () => {
  const sim = await pair(4, torqueSource(100));
  sim.step(10);
  const before = sim.signal("drive.speed");
  sim.remove("axle");
  sim.step(10);
  expect(Object.keys(sim.signals()).filter((name) => /^(teeth|counter)\./.test(name))).toEqual([]);
  expectRatio(sim.signal("drive.speed"), before + 10 * DT * DEG, 1e-3);
});

test.each([
  [{ driven: "axel" }, 'joints.teeth.driven: There is no hinge, servo or slider "axel". Did you mean "axle"?'],
  [{ driven: "drive" }, "A gear needs two different joints."],
  [{ ratio: 0 }, "joints.teeth.ratio: A ratio cannot be zero."],
])("a gear with %j is refused", async (change, message) => {
  const teeth = { type: "gear", driver: "drive", driven: "axle", ...change };
  await expect(pair(1, { type: "axis" }, { joints: { teeth } })).rejects.toThrow(message);
});
