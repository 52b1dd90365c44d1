import { expect, test } from "vitest";
import { Simulation } from "../../../runtime/index";
import { withE2 } from "../../support/e2";
import { DEG, expectNear, faultOf, SPACE, vectorOf } from "../../support/simulation";

const cube = (pos, more) => ({ box: [12, 12, 12], pos, mass: 10, ...more });

const HEAD = "@strict\n@inputs [A B]:entity Go\n@outputs N\n";

/** The chip is on the frozen body "base", which is `B`. The body "load" is `A`, and is 100 units below. */
function rig(source, { load, base, gravity = 600, chip, bodies } = {}) {
  return withE2(HEAD + source, {
    world: { ...SPACE, gravity },
    bodies: { base: cube([0, 0, 300], { frozen: true, ...base }), load: cube([0, 0, 200], load), ...bodies },
    chip: { inputs: { A: "load", B: "base" }, ...chip },
  });
}

async function after(ticks, source, options) {
  const sim = await rig(`if (first()) { ${source} }`, options);
  sim.step(ticks);
  expect(faultOf(sim)).toBeUndefined();
  return sim;
}

const ownJoints = (sim) => Object.keys(sim.signals()).filter((name) => /^chip_.*\.broken$/.test(name));

test.each([
  ["axis(A, vec(), B, vec())", 2],
  ["axis(A, vec(), B, vec(), 0, vec(0, 1, 0))", 1],
  ["axis(world(), vec(0, 0, 200), A, vec(1, 0, 0))", 0],
  ["ballsocket(A, vec(), B, vec(0, -360, 0), vec(0, 360, 0), vec())", 1],
  ["A:axisTo(B, vec(), vec(), 0, 0, 0, 1, vec(1, 0, 0))", 0],
])("%s holds the body, and lets it spin only about axis %i", async (call, axis) => {
  const sim = await after(20, call, { load: { angVelVector: [90, 90, 90] } });
  expectNear(vectorOf(sim, "load.pos"), [0, 0, 200], 0.01);
  expectNear(vectorOf(sim, "load.angVelVector"), [0, 0, 0].with(axis, 90), 0.01);
});

test.each(["axis(A, vec(), B, vec(), 0.01)", "ballsocket(A, vec(), B, 0.01)"])(
  "%s slows a spin by the friction's torque",
  async (call) => {
    const sim = await after(20, call, { load: { angVelVector: [0, 0, 90] } });
    expectNear(sim.signal("load.angVelVector.z"), 90 - ((270.121 / 240) * DEG * 20) / sim.tickRate, 0.01);
  },
);

test("a plain ball socket's point is local to the second entity", async () => {
  const sim = await after(30, "ballsocket(A, vec(0, 0, -40), B)", { load: { vel: [100, 0, 0] } });
  const [x, y, z] = vectorOf(sim, "load.pos");
  expect(x).toBeGreaterThan(10);
  expectNear(Math.hypot(x, y, z - 260), 60, 0.01);
});

test.each([
  ["ballsocket(A, vec(), B, vec(0, 0, -10), vec(0, 0, 30), vec())", 30],
  ["ballsocket(A, vec(), B, vec(0, 0, 30), vec(0, 0, -10), vec())", 30],
  ["ballsocket(world(), vec(0, 0, 200), A, vec(0, 0, -10), vec(0, 0, 30), vec())", 10],
])("%s stops at a yaw of %i", async (call, yaw) => {
  const sim = await after(30, call, { load: { angVelVector: [0, 0, 200] } });
  expectNear(sim.signal("load.angles.yaw"), yaw, 0.02);
});

test("weldAng stops the rotation, and lets the body fall", async () => {
  const sim = await after(10, "weldAng(A, vec(), B)", { load: { angVelVector: [50, 50, 50] } });
  expectNear(vectorOf(sim, "load.angVelVector"), [0, 0, 0], 1e-3);
  expectNear(sim.signal("load.vel.z"), -6000 / sim.tickRate, 0.01);
});

test("a slider takes the part of gravity that is along its line", async () => {
  const sim = await after(10, "slider(A, vec(), B, vec(100, 0, 0))");
  const speed = -3000 / sim.tickRate;
  expectNear(vectorOf(sim, "load.vel"), [speed, 0, speed], 0.01);
});

test.each([
  ["rope(1, A, vec(), B, vec())", 200],
  ['rope(1, A, vec(), B, vec(), 25, 1, "")', 175],
  ["rope(1, world(), vec(0, 0, 300), A, vec(0, 0, 6))", 200],
  ["rope(1, A:bone(0), vec(), B:bone(0), vec()), A:setLength(1, 130)", 170],
  ['A:ropeTo(B, vec(), vec(), 10, 0, 1, "", 0)', 190],
  // A spring sinks by m·g/k. The default k is 100·m.
  ["hydraulic(1, A, vec(), B, vec(), 1)", 194],
  ["winch(-1.5, A, vec(), B, vec(), 1), A:setLength(-1.5, 50)", 244],
  ['hydraulic(1, A, vec(), B, vec(), 600, 150, "", 1, 0)', 190],
  ["hydraulic(1, A, vec(), B, vec(), 1), A:setLength(1, 80), A:setConstant(1, 2000, 250)", 217],
  ['A:elasticTo(B, vec(), vec(), 1200, 200, 0, "", 1, 1)', 195],
])("%s hangs the body at a height of %i", async (call, height) => {
  expectNear((await after(120, call)).signal("load.pos.z"), height, 0.1);
});

test.each([
  ["rope(1, A, vec(), B, vec())", false],
  ['rope(1, A, vec(), B, vec(), 0, 1, "", 1)', true],
  ["winch(1, A, vec(), B, vec(), 1)", false],
  ["hydraulic(1, A, vec(), B, vec(), 1)", true],
])("%s pushes: %s", async (call, pushes) => {
  const sim = await after(30, call, { gravity: 0, load: { vel: [0, 0, 50] } });
  expect(sim.signal("load.vel.z") < 49).toBe(pushes);
});

test("setLength wakes a sleeping load, and still finds the joint after a reload and in a portable save", async () => {
  const drive = "if (Go) { A:setLength(1, Go) }";
  const sim = await rig(`if (first()) { rope(1, A, vec(), B, vec()) }\n${drive}`);
  sim.step(100);
  expect(sim.signal("load.asleep")).toBe(1);
  sim.reload("chip", HEAD + drive);
  sim.set("chip.Go", 120);
  sim.step(40);
  expectNear(sim.signal("load.pos.z"), 180, 0.05);
  const resumed = await Simulation.resume(sim.save());
  resumed.set("chip.Go", 150);
  resumed.step(40);
  expectNear(resumed.signal("load.pos.z"), 150, 0.05);
  resumed.dispose();
});

test("a repeated call replaces its joint, and other anchors or indices add one", async () => {
  const sim = await rig(`event tick() {
    rope(1, A, vec(), B, vec()), hydraulic(1, A, vec(), B, vec(), 1), rope(2, A, vec(), B, vec())
    ballsocket(A, vec(0, 5, -50), B), ballsocket(A, vec(0, -5, -50), B)
    N = A:hasConstraints("elastic") + 10 * A:hasConstraints("rope") + 100 * A:hasConstraints("ballsocket")
  }`);
  sim.step(3);
  expect([faultOf(sim), ownJoints(sim).length, sim.signal("chip.N")]).toEqual([undefined, 4, 211]);
});

test.each([
  ['A:constraintBreak("AdvBallsocket")', 1],
  ['A:removeConstraint("rope")', 1],
  ["A:constraintBreak(B)", 0],
  ["B:removeAllConstraints()", 0],
  ["weld(A, B), A:unWeld()", 2],
])("%s leaves %i joints, even in the run that made them", async (call, count) => {
  const sim = await after(1, `rope(1, A, vec(), B, vec()), weldAng(A, vec(), B), ${call}`);
  expect(ownJoints(sim)).toHaveLength(count);
});

test("a weld that is broken and made again in one run holds", async () => {
  const sim = await rig("event tick() { A:constraintBreak(), weld(A, B) }");
  sim.step(10);
  expectNear(sim.signal("load.pos.z"), 200, 1e-3);
});

test("the carrier's weld to the chip does not put the chip in the carrier's contraption", async () => {
  const sim = await after(1, "N = 10 * (B:isWeldedTo() == entity()) + B:getConstraints():count()");
  expect(sim.signal("chip.N")).toBe(10);
});

test.each([
  ["for (I = 1, 3) { rope(I, A, vec(), B, vec()) }", "may have 2 joints"],
  ['findByName("theirs"), rope(1, A, vec(), find(), vec())', "another owner"],
  ["rope(1, A, vec(5000, 0, 0), B, vec())", "at most 4096 units"],
  ["ballsocket(A, vec(), B, 0), rope(1, A, vec(), noentity(), vec())", "Invalid entity"],
])("%s is refused, and the faulted run makes no joint", async (source, why) => {
  const bodies = { theirs: cube([50, 0, 0], { owner: "rival" }) };
  const sim = await rig(source, { chip: { quota: { joints: 2 } }, bodies });
  expect([faultOf(sim).message, ownJoints(sim)]).toEqual([expect.stringContaining(why), []]);
});

test("a chip's joints go with the chip", async () => {
  const sim = await after(1, "hydraulic(1, A, vec(), B, vec(), 1), A:setDamping(1, 5)");
  expect(ownJoints(sim)).toHaveLength(1);
  sim.remove("chip");
  expect(ownJoints(sim)).toEqual([]);
});

test("long levers on a tiny, light body leave every signal finite", async () => {
  const source = `axis(A, vec(4000, 0, 0), B, vec()), slider(A, vec(0, 4000, 0), B, vec())
    ballsocket(A, vec(0, 0, 4000), B, vec(10), vec(10), vec(1e9))
    hydraulic(1, A, vec(2000), B, vec(-2000), 1e9, 0, "", 1, 0), A:setLength(1, 1e9), rope(2, A, vec(), B, vec()), A:setLength(2, 0)`;
  const sim = await after(30, source, { load: { box: [0.1, 0.1, 0.1], mass: 0.001 }, base: { frozen: false } });
  expect(Object.values(sim.signals()).filter((each) => typeof each === "number" && !Number.isFinite(each))).toEqual([]);
  expect(sim.report().warnings).toContainEqual(expect.stringContaining("hold nothing"));
});
