import { expect, test } from "vitest";
import { evaluate, expectNear, faultOf, logOf, vectorOf, withScript } from "../support/simulation";

const namesOf = (sim) => sim.bodies().map(({ name }) => name);
const ball = (pos, more) => ({ sphere: 10, pos, mass: 100, ...more });

const MACHINE = {
  base: { angles: [0, 90, 0] },
  bodies: { arm: ball([0, 60, 180]), stray: ball([70, 0, 100]), anchored: ball([-200, 0, 100]) },
  joints: {
    elbow: { type: "axis", a: "arm", b: "base" },
    tie: { type: "rope", a: "base", to: [0, 0, 0] },
    other: { type: "rope", a: "anchored", to: [0, 0, 0] },
  },
};

test("a contraption's mass, centre of mass and inertia follow the parallel-axis theorem, in the body's frame", async () => {
  const read = await evaluate(
    "(c => [c.mass(), c.massCenter(), c.inertiaTensor().map((row) => row.div(0.0254 ** 2)), c.inertia().div(0.0254 ** 2)])(contraption())",
    MACHINE,
  );
  // Each body is (30, 0, 40) from the centre in the base's axes, and the ball's own moment is 4,000.
  const [x, y, z, xz] = [6000 + 4000 + 200 * 1600, 20400 + 4000 + 200 * 2500, 24000 + 4000 + 200 * 900, -200 * 1200];
  expectNear(read.slice(0, 2), [200, 0, 30, 140], 1e-4);
  expectNear(read.slice(2).flat(), [x, 0, xz, 0, y, 0, xz, 0, z, x, y, z], 0.5);
});

test("a contraption lists its bodies and joints, and joints to the world do not extend it", async () => {
  const lists =
    "[contraption().bodies().map((b) => b.name()), contraption().joints().map((j) => [j.name, j.type, j.a.name(), j.b?.name()])]";
  expect(await evaluate(lists, MACHINE)).toEqual([
    ["base", "arm"],
    [
      ["elbow", "axis", "arm", "base"],
      ["tie", "rope", "base", null],
    ],
  ]);
});

test("bodies are found by name and by distance", async () => {
  const finds =
    '[findByName("a*"), findByName("*r*y"), findByName("ar"), findInSphere(vec(80, 0, 100), 150), findInSphere(vec(), 1e9, "an*")]';
  expect(await evaluate(`${finds}.map((list) => list.map((b) => b.name()).join())`, MACHINE)).toEqual([
    "arm,anchored",
    "stray",
    "",
    "stray,base,arm",
    "anchored",
  ]);
});

test("a spawned body can be read and pushed at once, and rangers see it when the run has ended", async () => {
  const sim = await withScript(`after(0, () => {
      const crate = spawn({ name: "crate", box: vec(20), pos: vec(0, 0, 200), mass: 5 });
      crate.applyForce(vec(50, 0, 0));
      print(crate.vel(), crate.mass(), crate === body("crate"), ranger(500).hit);
      after(0, () => print(ranger(500).body));
    });`);
  sim.step(2);
  expect(logOf(sim)).toEqual(["vec(10, 0, 0) 5 true false", 'body("crate")']);
  expectNear(sim.signal("crate.vel.x"), 10, 1e-5);
});

test("a script reads its own edits at once, and the commit applies them to the world", async () => {
  const sim = await withScript(`const b = body();
    b.setPos(vec(1, 2, 3)); b.setAngles(ang(0, 90, 0)); b.setMass(4); b.setVel(vec(5, 0, 0)); b.setAngVelVector(vec(9, 0, 0)); b.applyForce(vec(8, 0, 0));
    print(b.pos(), b.angles().yaw, b.mass(), b.vel(), b.angVelVector().x.toFixed(3));
    after(0.01, () => { b.setFrozen(true); print(b.isFrozen(), b.vel()); });`);
  sim.step();
  expectNear(
    [vectorOf(sim, "base.vel"), sim.signal("base.angVelVector.x"), sim.signal("base.mass")],
    [7, 0, 0, 9, 4],
    1e-4,
  );
  sim.step();
  expect([logOf(sim)[0].replace(/89\.9999\d+|90\.0000\d+/, "90"), logOf(sim)[1], sim.signal("base.vel.x")]).toEqual([
    "vec(1, 2, 3) 90 4 vec(7, 0, 0) 9.000",
    "true vec(0, 0, 0)",
    0,
  ]);
});

test("a script can weld bodies, move them together, and unweld them", async () => {
  const sim = await withScript(
    `const b = body(), load = body("load");
    weld(b, load); weld(load, b);
    await nextTick(); print(contraption().mass(), contraption().joints().length); b.setAngles(ang(0, 90, 0));
    await nextTick(); unweld(b, load);
    await nextTick(); print(contraption().mass()); b.applyForce(vec(0, 0, 100));`,
    { bodies: { load: ball([50, 0, 100]) } },
  );
  sim.step(5);
  expect(logOf(sim)).toEqual(["200 1", "100"]);
  expectNear([vectorOf(sim, "load.pos"), sim.signal("base.vel.z")], [0, 50, 100, 1], 1e-3);
});

test("a faulted run and a reload's trial run build nothing", async () => {
  const build = 'weld(spawn({ sphere: 5 }), body()); body("load").remove(); body().setMass(1); mark("a", vec());';
  const sim = await withScript(`onTick(() => { ${build} throw 1; });`, { bodies: { load: ball([50, 0, 100]) } });
  sim.step();
  expect(sim.reload("chip", `after(0, () => { ${build} });`).ok).toBe(true);
  expect([namesOf(sim), sim.signal("base.mass"), sim.markers()]).toEqual([["base", "load"], 100, []]);
});

test("a named spawn is created once across reloads, survives a restore, and is removed with its chip", async () => {
  const source = 'spawn({ name: "pet", sphere: 5 });';
  const sim = await withScript(source);
  sim.reload("chip", source);
  const saved = sim.snapshot();
  sim.remove("chip");
  expect(namesOf(sim)).toEqual(["base"]);
  sim.restore(saved);
  expect(namesOf(sim)).toEqual(["base", "pet"]);
});

test("a chip that removes its carrier is removed too", async () => {
  const sim = await withScript("onTick(() => body().remove());");
  sim.step(2);
  expect([sim.bodies(), sim.report().chips]).toEqual([[], {}]);
});

test("markers are kept by name, until they are removed or the chip reloads", async () => {
  const sim = await withScript(
    'mark("a", vec(1)); mark("a", vec(2), { to: vec(3), color: "#ff0000" }); mark("b", vec()); unmark("b");',
  );
  expect(sim.markers()).toEqual([
    { chip: "chip", name: "a", pos: [2, 2, 2], to: [3, 3, 3], size: 6, color: "#ff0000" },
  ]);
  sim.reload("chip", "");
  expect(sim.markers()).toEqual([]);
});

test.each([
  ["for (let i = 0; i < 4; i++) spawn({ sphere: 1 });", { quota: { bodies: 3 } }, /3 spawned bodies/],
  ["for (let i = 0; i < 3; i++) weld(spawn({ sphere: 1 }), null);", { quota: { joints: 2 } }, /2 joints/],
  ['for (let i = 0; i <= 256; i++) mark("m" + i, vec());', {}, /256 markers/],
  ["spawn({ sphere: 1 })", { disable: ["edit"] }, /"edit" functions are switched off/],
  ['mark("a", vec())', { disable: ["marker"] }, /"marker" functions are switched off/],
  ["spawn({ sphere: 5000 })", {}, /may reach 1000/],
  ["spawn({ sphere: 1, mas: 1 })", {}, /Did you mean "mass"/],
  ['spawn({ sphere: 1, owner: "blue" })', {}, /Unknown key/],
  ['spawn({ sphere: 1, name: "base" })', {}, /is taken/],
  ["spawn({ sphere: 1, pos: vec(NaN) })", {}, /pos\[0\]: Expected a number/],
  ["body().setPos(vec(NaN))", {}, /finite/],
  ...["remove()", "setPos(vec())", "setMass(1)", "setFrozen(true)"].map((call) => [
    `body("theirs").${call}`,
    {},
    /another owner/,
  ]),
  ['weld(body(), body("theirs"))', {}, /another owner/],
  ['unweld(body("theirs"), null)', {}, /another owner/],
])("%s with %j is refused", async (source, chip, message) => {
  expect(
    faultOf(await withScript(source, { chip, bodies: { theirs: ball([90, 0, 0], { owner: "blue" }) } })).message,
  ).toMatch(message);
});
