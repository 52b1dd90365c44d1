import { expect, test } from "vitest";
import { Simulation } from "../../runtime/index";
import { DEG, expectNear, RATES, SPACE, simulate, vectorOf } from "../support/simulation";

const TICK_RATE = RATES[66];
const MASS = 10;
/** A cube of side 12 has a moment of 24 unit² for each kilogram, about every axis. */
const MOMENT = 24 * MASS;
const AXES = [0, 1, 2];

const cube = (more) => ({ box: [12, 12, 12], pos: [0, 0, 100], mass: MASS, ...more });
const socket = (more) => ({ type: "advancedBallSocket", a: "a", ...more });
const about = (axis, value, others = 0) => AXES.map((each) => (each === axis ? value : others));

/** The limits that leave one axis free, and lock the others as builders do. */
const axle = (axis) => ({ min: about(axis, -180, -0.01), max: about(axis, 180, 0.01) });

const rig = (a, joint, { bodies, joints, world } = {}) =>
  simulate({
    world: { ...SPACE, ...world },
    bodies: { a: cube(a), ...bodies },
    joints: { socket: socket(joint), ...joints },
  });

test.each(AXES)("an axle about axis %i keeps its spin through many turns, and loses the rest", async (axis) => {
  const sim = await rig({ angVelVector: [900, 900, 900] }, axle(axis));
  sim.step(200);
  expectNear(vectorOf(sim, "a.angVelVector"), about(axis, 900), 0.01);
  const turned = (((900 * 200) / TICK_RATE + 180) % 360) - 180;
  expectNear(vectorOf(sim, "socket.rotation"), about(axis, turned), 0.01);
});

test.each(AXES.flatMap((axis) => [1, -1].map((sign) => [axis, sign])))(
  "a body that turns about axis %i in the direction %i stops at that limit",
  async (axis, sign) => {
    const [min, max] = [
      [-10, -25, -40],
      [50, 20, 35],
    ];
    const sim = await rig({ angVelVector: about(axis, 200 * sign) }, { min, max });
    sim.step(40);
    const limit = (sign > 0 ? max : min)[axis];
    expectNear(vectorOf(sim, "socket.rotation"), about(axis, limit), 0.01);
    // Roll, pitch and yaw are the rotations about X, Y and Z.
    expectNear([sim.signal(`a.angles.${["roll", "pitch", "yaw"][axis]}`)], [limit], 0.01);
  },
);

test.each(AXES)("friction about axis %i slows only that rotation, at the torque 27012.1·friction", async (axis) => {
  const other = (axis + 1) % 3;
  const friction = about(axis, 0.01);
  const [slowed, free] = await Promise.all(
    [axis, other].map((i) => rig({ angVelVector: about(i, 300) }, { friction })),
  );
  for (const sim of [slowed, free]) sim.step(30);
  const lost = ((270.121 / MOMENT) * DEG * 30) / TICK_RATE;
  expectNear(vectorOf(slowed, "a.angVelVector"), about(axis, 300 - lost), 1e-3);
  expectNear(vectorOf(free, "a.angVelVector"), about(other, 300), 1e-3);
});

test.each([
  [1.05, true],
  [0.95, false],
])("friction of %f times the weight's torque holds a level arm: %s", async (share, holds) => {
  const friction = about(1, (share * MASS * 600 * 30) / 27012.1);
  const sim = await rig({}, { at: [-30, 0, 100], ...axle(1), friction }, { world: { gravity: 600 } });
  sim.step(60);
  expect(Math.abs(sim.signal("a.angVelVector.y")) < 0.05).toBe(holds);
});

test("a pendulum has its period, and the joint carries its weight", async () => {
  const sim = await rig({ vel: [5, 0, 0] }, { at: [0, 0, 150], ...axle(1) }, { world: { gravity: 600, sleep: false } });
  const frequency = Math.sqrt((600 * 50) / (24 + 50 ** 2));
  sim.step(300);
  expectNear([sim.signal("a.pos.x")], [(5 / frequency) * Math.sin((frequency * 300) / TICK_RATE)], 0.03);
  expectNear([sim.signal("socket.force")], [MASS * 600], 10);
});

test("with rotationOnly, the bodies move apart and share their angular momentum about the locked axes", async () => {
  const bodies = { b: cube({ pos: [100, 0, 100], mass: 3 * MASS }) };
  const joint = { b: "b", ...axle(0), rotationOnly: true };
  const sim = await rig({ vel: [-20, 0, 0], angVelVector: [0, 0, 120] }, joint, { bodies });
  sim.step(100);
  expectNear([...vectorOf(sim, "a.vel"), ...vectorOf(sim, "b.vel")], [-20, 0, 0, 0, 0, 0], 1e-4);
  expectNear([sim.signal("a.angVelVector.z"), sim.signal("b.angVelVector.z")], [30, 30], 1e-3);
  expect([sim.signal("socket.force"), sim.report().warnings]).toEqual([0, []]);
});

test("a socket that locks one axis passes the spin about it, and lets the other two swing", async () => {
  const bodies = { b: cube({ pos: [100, 0, 100] }) };
  const joint = { b: "b", min: about(0, 0, -180), max: about(0, 0, 180), rotationOnly: true };
  const [spun, swung] = await Promise.all(
    [0, 2].map((axis) => rig({ angVelVector: about(axis, 100) }, joint, { bodies })),
  );
  for (const sim of [spun, swung]) sim.step(40);
  expectNear([spun.signal("a.angVelVector.x"), spun.signal("b.angVelVector.x")], [50, 50], 1e-3);
  expectNear([swung.signal("a.angVelVector.z"), swung.signal("b.angVelVector.z")], [100, 0], 1e-3);
});

test("a spinning wheel steers up to its limit", async () => {
  const sim = await simulate({
    world: SPACE,
    bodies: { a: cube({ angVelVector: [0, 720, 60] }) },
    joints: { socket: socket({ min: [0, -180, -30], max: [0, 180, 30] }) },
  });
  let [camber, steering] = [0, 0];
  for (let tick = 0; tick < 100; tick++) {
    sim.step();
    camber = Math.max(camber, Math.abs(sim.signal("socket.rotation.x")));
    steering = Math.max(steering, sim.signal("socket.rotation.z"));
  }
  expect(camber).toBeLessThan(0.05);
  expectNear([steering], [30], 0.01);
});

test("two frames give the pose at which the angles are 0, and a rotation-only joint moves no body", async () => {
  const frames = { frameA: {}, frameB: { at: [500, 0, 0], angles: [0, -20, 0] } };
  const sim = await rig({}, { ...frames, rotationOnly: true });
  expectNear([...vectorOf(sim, "socket.rotation"), ...vectorOf(sim, "a.pos")], [0, 0, 20, 0, 0, 100], 1e-4);
});

/** A car as builders make it: each wheel hangs on two rods and a spring, and two stacked sockets keep it upright. */
function car() {
  const [bodies, joints] = [{ chassis: { box: [100, 40, 6], pos: [0, 0, 30], mass: 300, vel: [300, 0, 0] } }, {}];
  for (const [i, [x, y]] of [40, -40].flatMap((x) => [35, -35].map((y) => [x, y])).entries()) {
    const [wheel, at] = [`wheel${i}`, [x, y, 15]];
    bodies[wheel] = { sphere: 15, pos: at, mass: 40, vel: [300, 0, 0], angVelVector: [0, 20 * DEG, 0] };
    const ends = { a: wheel, b: "chassis", at, collide: false };
    joints[`socket${i}`] = socket({ ...ends, ...axle(1), rotationOnly: true });
    joints[`second${i}`] = joints[`socket${i}`];
    for (const side of [-30, 30])
      joints[`rod${i}_${side + 30}`] = { type: "rope", ...ends, to: [x + side, -y, 15], rigid: true };
    joints[`spring${i}`] = { type: "elastic", ...ends, to: [x, y, 45], constant: 15_000, damping: 800 };
  }
  return { world: { airDensity: 0 }, bodies, joints };
}

test("a car on rods, springs and rotation-only axles rolls straight, and sinks by its weight over its stiffness", async () => {
  const sim = await simulate(car());
  sim.step(200);
  expect(Math.abs(sim.signal("chassis.pos.z") - (30 - (300 * 600) / 60_000))).toBeLessThan(0.4);
  expect(Math.abs(sim.signal("chassis.pos.y"))).toBeLessThan(2);
  expect(sim.signal("chassis.vel.x")).toBeGreaterThan(285);
  for (const axis of ["x", "z"]) expect(Math.abs(sim.signal(`socket0.rotation.${axis}`))).toBeLessThan(0.2);
  expect(sim.report().warnings).toEqual([]);
});

test("a snapshot repeats the motion exactly, and a portable save keeps the limits", async () => {
  const sim = await rig({ angVelVector: [0, 0, 100] }, { min: [0, -5, -5], max: [0, 5, 40], friction: [0, 0, 1e-3] });
  sim.step(5);
  const [snapshot, save] = [sim.snapshot(), sim.save()];
  sim.step(40);
  const { hash } = sim.report();
  sim.restore(snapshot);
  sim.step(40);
  expect(sim.report().hash).toBe(hash);
  const resumed = await Simulation.resume(save);
  resumed.step(40);
  expectNear([resumed.signal("socket.rotation.z")], [40], 0.01);
  resumed.dispose();
});

test("a reversed range is refused, with its axis", async () => {
  await expect(rig({}, { min: [0, 10, 0], max: [0, -10, 0] })).rejects.toThrow('"min" is more than "max" about Y');
});

test.each([30, 90, 120])("a socket that locks one axis drives a loaded shaft round a bend of %i°", async (bend) => {
  const [along, friction] = [[Math.cos(bend / DEG), Math.sin(bend / DEG), 0], 0.05];
  const sim = await simulate({
    world: { airDensity: 0 },
    bodies: {
      // The floor keeps the mechanism in contact, where Jolt's own solver decides the velocities.
      base: { box: [200, 200, 10], pos: [0, 0, 5], mass: 500 },
      a: cube({ pos: [-40, 0, 30] }),
      b: cube({ pos: [40, 0, 30], angles: [0, bend, 0] }),
    },
    joints: {
      input: { type: "axis", a: "a", b: "base", axis: [1, 0, 0] },
      output: { type: "axis", a: "b", b: "base", axis: along, friction },
      socket: socket({
        b: "b",
        rotationOnly: true,
        frameA: {},
        frameB: {},
        min: about(0, 0, -180),
        max: about(0, 0, 180),
      }),
    },
  });
  const torque = 5000;
  sim.set("a.appliedTorque", [torque, 0, 0]);
  sim.step(60);
  const speed = (((torque - 27012.1 * friction) / (2 * MOMENT)) * 60 * DEG) / TICK_RATE;
  expectNear([sim.signal("input.speed"), sim.signal("output.speed")], [speed, speed], 0.02 * speed);
});
