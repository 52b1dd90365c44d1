import { expect, test } from "vitest";
import { expectNear, vectorOf } from "../../support/simulation";
import { ang, constraint, entity, vec, wireEntity } from "./encoder";
import { cube, imported, pasted } from "./importing";

const WEIGHTLESS = { world: { gravity: 0 } };
const pair = (first, second) => ({
  1: entity({ at: [30, 0, 0], mass: 10, ...first }),
  2: entity({ frozen: true, ...second }),
});
const madeAt = (offset, first = [], second = []) => ({
  EntityPos: vec(...offset),
  Ent1Ang: ang(...first),
  Ent2Ang: ang(...second),
});

test("a weld holds the relative pose at which it was made", async () => {
  // It was made with both entities turned by 90°, and the first one 20 units ahead of the second.
  const weld = constraint("Weld", 1, 2, { BuildDupeInfo: madeAt([0, 20, 0], [0, 135, 0], [0, 90, 0]) });
  const sim = await pasted(pair(), [weld]);
  expectNear([vectorOf(sim, `${cube(1)}.pos`), sim.signal(`${cube(1)}.angles.yaw`)].flat(), [20, 0, 100, 45], 1e-3);
});

test("a hinge turns about its saved axis, and its angle counts from the pose at which it was made", async () => {
  const hinge = constraint("Axis", 1, 2, {
    from: [-30, 0, 0],
    LocalAxis: vec(-30, 0, 1),
    BuildDupeInfo: madeAt([30, 0, 0]),
  });
  const sim = await pasted(pair({ at: [0, 30, 0], angles: [0, 90, 0] }), [hinge]);
  sim.step(20);
  expectNear([vectorOf(sim, `${cube(1)}.pos`), sim.signal("axis.angle")].flat(), [0, 30, 100, 90], 0.01);
  expect(sim.report().warnings).toEqual([]);
});

test("a ball socket's point is on the second entity, and an anchor on the world is an offset from the first", async () => {
  const onWorld = constraint("Rope", 3, 0, { to: [0, 0, 20], length: 20, addlength: 5 });
  const entities = { ...pair({}, { angles: [0, 90, 0] }), 3: entity({ at: [200, 0, 0] }) };
  const sim = await pasted(entities, [constraint("Ballsocket", 1, 2, { LPos: vec(0, -10, 0) }), onWorld]);
  sim.step(25);
  const [x, y, z] = vectorOf(sim, `${cube(1)}.pos`);
  expect(z).toBeLessThan(90);
  expectNear(Math.hypot(x - 10, y, z - 100), 20, 0.01);
  expectNear(vectorOf(sim, `${cube(3)}.pos`), [200, 0, 95], 0.05);
});

test("an elastic rests at the length at which it was made, and stretches by its load over its constant", async () => {
  const spring = { constant: 1000, damping: 150, rdamping: 50, stretchonly: 0, BuildDupeInfo: madeAt([0, 0, -30]) };
  const sim = await pasted(pair({ at: [0, 0, -50] }), [constraint("Elastic", 1, 2, spring)], {
    world: { sleep: false },
  });
  sim.step(120);
  expectNear(sim.signal("elastic.length"), 30 + (10 * 600) / 1000, 0.01);
});

test("a slider runs along the line between its anchors", async () => {
  const sim = await pasted(pair({ at: [30, 0, -30] }), [constraint("Slider", 1, 2)]);
  sim.step(10);
  const speed = (300 * 10) / sim.tickRate;
  expectNear(vectorOf(sim, `${cube(1)}.vel`), [speed, 0, -speed], 0.1);
});

test("stacked ball sockets become one, whose axes are the world's when it was made", async () => {
  const socket = (a, b, ranges) =>
    constraint("AdvBallsocket", a, b, {
      onlyrotation: 1,
      BuildDupeInfo: madeAt([0, 0, 0], [0, 90, 0], [0, 90, 0]),
      ...ranges,
    });
  const stack = [
    socket(1, 2, { ymin: 0.01, ymax: -0.01, xmin: -90, xmax: 40 }),
    socket(2, 1, { zmin: 0, zmax: 0, xmin: -30, xmax: 60 }),
  ];
  const { json } = await imported(pair(), stack);
  expect(Object.values(json.joints)).toMatchObject([{ min: [-60, -0.01, 0], max: [30, 0.01, 0], rotationOnly: true }]);
  const sim = await pasted(pair(), stack, WEIGHTLESS);
  sim.set(`${cube(1)}.angVelVector`, [100, -100, 100]);
  sim.step(40);
  // The world's X was the entities' −Y.
  expectNear(
    ["pitch", "yaw", "roll"].map((axis) => sim.signal(`${cube(1)}.angles.${axis}`)),
    [-30, 0, 0],
    0.05,
  );
});

test.each([
  ["Weld", { forcelimit: 500, nocollide: false }, { type: "weld", forceLimit: 500, collide: true }],
  ["NoCollide", {}, { type: "noCollide" }],
  ["Axis", { friction: 2, nocollide: 0 }, { type: "axis", friction: 2, collide: true }],
  [
    "Rope",
    { length: 30, addlength: -4, rigid: true, width: 0 },
    { type: "rope", length: 26, rigid: true, hidden: true },
  ],
  [
    "Keepupright",
    { Ang: ang(0, 0, 20), angularlimit: 50 },
    { type: "keepUpright", limit: 50, frameB: { angles: [0, 0, 20] } },
  ],
  [
    "Hydraulic",
    { Length1: 50, Length2: 30, fixed: 0, fwd_speed: 9 },
    { type: "hydraulic", min: 30, max: 50, speed: 9, fixed: false },
  ],
  [
    "Muscle",
    { Length1: 30, Length2: 50, amplitude: 20, period: 2 },
    { type: "muscle", min: 30, amplitude: 20, inputs: { On: 0 } },
  ],
  ["Winch", { fwd_speed: 5, bwd_speed: 5 }, { type: "winch", speed: 5 }],
  ["WireMotor", { torque: 70, friction: 3 }, { type: "wireMotor", torque: 70, friction: 3 }],
])("%s keeps its settings", async (type, saved, joint) => {
  const { json, report } = await imported(pair(), [constraint(type, 1, 2, saved)]);
  expect(Object.values(json.joints)).toMatchObject([joint]);
  expect(report).toBe("");
});

test("a hydraulic takes its controller's name and wires, and outputs its length", async () => {
  const entities = {
    ...pair(),
    3: wireEntity("hydraulic", { MyId: 77, parent: 2, wires: { Length: [4, "2"] } }),
    4: wireEntity("value", { parent: 2, value: ["1", { DataType: "NORMAL", Value: "45" }] }),
    5: wireEntity("gate", { parent: 2, action: "negate", wires: { A: [3, "Length"] } }),
  };
  const sim = await pasted(entities, [constraint("WireHydraulic", 1, 2, { MyCrtl: 77, fixed: 1 })]);
  sim.step(100);
  expectNear(sim.signal("gate_5.Out"), -45, 0.2);
});

test("Sandbox's wheel turns right-handed about its axis while its key is down, and the other way for the other key", async () => {
  const motor = constraint("Motor", 1, 2, { LocalAxis: vec(1, 0, 0), torque: 1000, friction: 0, direction: -1 });
  const sim = await pasted(pair({ Class: "gmod_wheel", key_f: 45, key_r: 89 }), [motor]);
  const speed = (0.017426 * 1000 * 10 * 180) / Math.PI / sim.tickRate;
  sim.set("key_8.Pressed", 1);
  sim.step(10);
  expectNear(sim.signal("wheel_1.angVelVector.x"), -speed, 0.5);
  sim.set("key_8.Pressed", 0);
  sim.set("key_ArrowLeft.Pressed", 1);
  sim.step(20);
  expectNear(sim.signal("wheel_1.angVelVector.x"), speed, 0.5);
});

test("a small body on a distant hinge gains 1% of its inertia about that hinge", async () => {
  const { json } = await imported(pair({ mass: 2 }), [
    constraint("Axis", 1, 0, { from: [0, 400, 0], LocalAxis: vec(1, 400, 0) }),
  ]);
  expectNear(json.bodies[cube(1)].inertia, Array(3).fill(0.01 * 2 * (400 * 0.0254) ** 2), 0.01);
});
