import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { boxMoments, conservationErrors, VACUUM } from "../../support/mechanics";
import { ARM_DRIVES, armScene, largestArmDifference } from "../../support/mujoco-arm";
import { DEG, DT, expectNear, expectRatio, SPACE, simulate } from "../../support/simulation";

/** Its moment about Z is 6·(10² + 10²)/12 = 100 kg·unit². */
const DISC = { box: [10, 10, 2], pos: [0, 0, 100], mass: 6 };
const MOMENT = 100;
const ROD = { box: [100, 4, 4], pos: [50, 0, 500], mass: 10 };
/** The torque of the rod's weight about its end. */
const ROD_LOAD = 10 * 600 * 50;

const disc = (servo, world) =>
  simulate({
    world: { ...SPACE, ...world },
    bodies: { disc: DISC },
    joints: { s: { type: "servo", a: "disc", ...servo } },
  });

const rod = (servo, more) =>
  simulate({
    world: VACUUM,
    bodies: { rod: ROD },
    joints: { s: { type: "servo", a: "rod", at: [0, 0, 500], axis: [0, 1, 0], ...servo } },
    ...more,
  });

const carriage = (servo) =>
  simulate({
    world: VACUUM,
    bodies: { block: DISC },
    joints: { s: { type: "linearServo", a: "block", ...servo } },
  });

test.each(Object.keys(ARM_DRIVES))("a three-link arm stays within 1 degree of MuJoCo's for 5 s: %s", async (name) => {
  const drive = ARM_DRIVES[name];
  expect(await largestArmDifference(await simulate(armScene(drive)), drive)).toBeLessThan(1);
});

test("with no gains, a servo is a torque source, and reports that torque", async () => {
  const sim = await disc({ stiffness: 0, inputs: { Torque: 250 } });
  sim.step(200);
  expectRatio(sim.signal("s.speed"), (250 / MOMENT) * 200 * DT * DEG, 1e-4);
  // The angle is past one revolution, and is not wrapped.
  expectRatio(sim.signal("s.angle"), (250 / MOMENT) * ((200 * 201) / 2) * DT * DT * DEG, 1e-4);
  expectRatio(sim.signal("s.torque"), 250, 1e-5);
});

test("with only damping, the speed approaches its target with the time constant I/c", async () => {
  const sim = await disc({ stiffness: 0, damping: 2, inputs: { Speed: -900 } });
  sim.step(60);
  expectRatio(sim.signal("s.speed"), -900 * (1 - Math.exp((-60 * DT * 2 * DEG) / MOMENT)), 0.01);
});

test.each([33, 66, 100])("a soft undamped servo keeps its amplitude and its period at %d ticks", async (tickrate) => {
  const sim = await disc({ stiffness: 20, damping: 0, angle: 40 }, { tickrate });
  const frequency = Math.sqrt((20 * DEG) / MOMENT);
  sim.step(Math.round(((6 * Math.PI) / frequency) * sim.tickRate));
  expectNear(sim.signal("s.angle"), 40, 0.02 * 40);
});

test.each([1e7, 1e10, 1e15])("a servo of stiffness %d with no damping sags by its load", async (stiffness) => {
  const sim = await rod({ stiffness, damping: 0 });
  sim.step(200);
  const angle = sim.signal("s.angle");
  expectNear(angle, (ROD_LOAD * Math.cos(angle / DEG)) / stiffness, 0.002);
  expectRatio(sim.signal("s.torque"), -ROD_LOAD * Math.cos(angle / DEG), 0.002);
  expect(sim.signal("rod.asleep")).toBe(1);
});

test.each([10, 90, 1000])("a very stiff arm reaches a step of %d degrees, and stays whole", async (Angle) => {
  const scene = armScene({});
  for (const joint of Object.values(scene.joints))
    Object.assign(joint, { stiffness: 1e12, damping: 0, inputs: { Angle } });
  const sim = await simulate(scene);
  sim.step(60);
  for (const name of Object.keys(scene.joints)) expectNear(sim.signal(`${name}.angle`), Angle, 0.01);
  expect(sim.report().warnings).toEqual([]);
});

test("a servo that is too weak gives its torque limit, and never more", async () => {
  const maxTorque = ROD_LOAD / 2;
  const sim = await rod({ stiffness: 1e9, maxTorque });
  sim.step(10);
  const aboutEnd = boxMoments(ROD)[1] + 10 * 50 * 50;
  expectRatio(sim.signal("s.speed"), ((ROD_LOAD - maxTorque) / aboutEnd) * 10 * DT * DEG, 0.005);
  for (let i = 0; i < 300; i++) {
    sim.step();
    expect(Math.abs(sim.signal("s.torque"))).toBeLessThan(maxTorque * 1.0001);
  }
});

test("a servo holds its angle against centrifugal force, and reads no speed", async () => {
  const sim = await simulate({
    world: SPACE,
    bodies: { hub: DISC, rod: { ...ROD, pos: [50, 0, 100] } },
    joints: {
      spin: { type: "servo", a: "hub", stiffness: 0, damping: 1e9, inputs: { Speed: 3 * DEG } },
      s: { type: "servo", a: "rod", b: "hub", at: [0, 0, 100], axis: [0, 1, 0], stiffness: 1e5, inputs: { Angle: 45 } },
    },
  });
  sim.step(200);
  const [along, across] = boxMoments(ROD);
  const angle = sim.signal("s.angle");
  const torque = (across + 10 * 50 * 50 - along) * 9 * Math.sin(angle / DEG) * Math.cos(angle / DEG);
  expectNear(angle, 45 - torque / 1e5, 0.01);
  expectRatio(sim.signal("s.torque"), torque, 0.005);
  expectNear(sim.signal("s.speed"), 0, 0.2);
});

test("servos in a free machine change neither its momentum nor its angular momentum", async () => {
  const scene = armScene({}, SPACE);
  delete scene.joints.joint0;
  for (const body of Object.values(scene.bodies)) Object.assign(body, { vel: [10, 0, 0], angVelVector: [90, 0, 0] });
  scene.timeline = [0, 1, 2].map((at) => ({ at, set: { "joint1.Angle": 40 * at - 50, "joint2.Angle": 70 - 50 * at } }));
  const { momentum, angular } = conservationErrors(await simulate(scene), scene, 3);
  expect(momentum).toBeLessThan(1e-4);
  expect(angular).toBeLessThan(2e-3);
});

test.each([
  [-400, 30],
  [100, 500],
])("a servo stops at its limits of %d and %d, however hard it pushes", async (min, max) => {
  const sim = await disc({ stiffness: 1e9, damping: 0, min, max, angle: max });
  for (const [target, limit] of [
    [-2000, min],
    [2000, max],
  ]) {
    sim.set("s.Angle", target);
    for (let i = 0; i < 40; i++) {
      sim.step();
      expectNear(sim.signal("s.angle"), (min + max) / 2, (max - min) / 2 + 0.05);
    }
    expectNear(sim.signal("s.angle"), limit, 0.05);
  }
});

test("friction holds a load below it, and is subtracted from a larger one", async () => {
  const sim = await disc({ stiffness: 0, frictionTorque: 100, inputs: { Torque: 99 } });
  sim.step(50);
  expectNear(sim.signal("s.angle"), 0, 1e-3);
  sim.set("s.Torque", -150);
  sim.step(50);
  expectRatio(sim.signal("s.speed"), (-50 / MOMENT) * 50 * DT * DEG, 1e-3);
});

test("a slow servo does not fall asleep, and a new target wakes a sleeping one", async () => {
  const sim = await disc({ stiffness: 0, damping: 1000 });
  sim.step(200);
  expect(sim.signal("disc.asleep")).toBe(1);
  sim.set("s.Speed", 0.1);
  sim.step(600);
  expectRatio(sim.signal("s.angle"), 0.1 * 600 * DT, 0.01);
});

test("a sleeping servo that is struck holds, and does the same after a restore", async () => {
  const sim = await rod({ stiffness: 1e7 });
  sim.step(150);
  sim.add({ bodies: { ball: { sphere: 3, pos: [80, 0, 900], mass: 2 } } });
  sim.step(40);
  expect(sim.signal("rod.asleep")).toBe(1);
  const saved = sim.snapshot();
  let lowest = 0;
  for (let i = 0; i < 80; i++) {
    sim.step();
    lowest = Math.max(lowest, sim.signal("s.angle"));
  }
  const hash = sim.hash();
  expectNear(lowest, 0.25, 0.2);
  sim.restore(saved);
  sim.step(80);
  expect(sim.hash()).toBe(hash);
});

test.each([1e5, 1e7, 1e12])(
  "on a base that stands on the ground, a servo of stiffness %d holds its load",
  async (stiffness) => {
    const sim = await simulate({
      world: { airDensity: 0 },
      bodies: { base: { box: [120, 60, 20], pos: [0, 0, 10], mass: 300 }, rod: { ...ROD, pos: [50, 0, 40] } },
      joints: { s: { type: "servo", a: "rod", b: "base", at: [0, 0, 40], axis: [0, 1, 0], stiffness } },
    });
    sim.step(200);
    const angle = sim.signal("s.angle");
    expectNear(angle, (ROD_LOAD * Math.cos(angle / DEG)) / stiffness, 0.02);
    expectRatio(sim.signal("s.torque"), -ROD_LOAD * Math.cos(angle / DEG), 0.01);
  },
);

test("a walker that is shoved in mid-stride moves only as fast as its velocity says", async () => {
  const files = (path) => readFileSync(`scripts/walker/${path}`, "utf8");
  const sim = await simulate(files("walker.scene.json"), { files, set: { "torso.mass": 18 } });
  for (let i = 0; i < 200; i++) {
    if (i % 50 === 49) sim.push("torso", { impulse: [0, 4000 * Math.cos(Math.PI * Math.floor(i / 50)), 0] });
    const before = sim.signal("torso.pos.z");
    sim.step();
    expectNear(sim.signal("torso.pos.z") - before, sim.signal("torso.vel.z") * DT, 0.75);
  }
});

test("a linear servo sags by its weight over its stiffness, and reports the weight", async () => {
  const sim = await carriage({ stiffness: 1200, inputs: { Length: 20 } });
  sim.step(200);
  expectNear(sim.signal("s.length"), 20 - (6 * 600) / 1200, 0.005);
  expectRatio(sim.signal("s.force"), 6 * 600, 1e-3);
});

test("a linear servo obeys its force limit and its travel limit", async () => {
  const sim = await carriage({ stiffness: 1e9, maxForce: 6 * 700, max: 30, inputs: { Length: 100 } });
  sim.step(30);
  expectRatio(sim.signal("s.speed"), 100 * 30 * DT, 1e-3);
  sim.step(60);
  expectNear([sim.signal("s.length"), sim.signal("s.force")], [30, 6 * 700], 0.01);
});

test("a broken servo applies nothing", async () => {
  const sim = await rod({});
  sim.step(20);
  sim.set("s.broken", 1);
  sim.step();
  expect(sim.signal("s.torque")).toBe(0);
});

test("limits in the wrong order are refused", async () => {
  await expect(disc({ min: 10, max: 5 })).rejects.toThrow('joints.s: "min" is above "max".');
});
