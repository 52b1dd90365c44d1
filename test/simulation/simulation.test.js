import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Pacer } from "../../runtime/simulation/index";
import { DEG, expectNear, faultOf, logOf, SLAB, SPACE, simulate, T, vectorOf, withScript } from "../support/simulation";

const statuses = (sim) => sim.report().expectations.map(({ status }) => status);

const CASES = readdirSync("test/cases", { recursive: true }).filter((name) => name.endsWith(".json"));

test.each(CASES)("%s matches its formulas", async (name) => {
  const sim = await simulate(readFileSync(`test/cases/${name}`, "utf8"));
  sim.step(sim.length);
  const { expectations } = sim.report();
  expect(expectations.length).toBeGreaterThan(0);
  expect(expectations.filter(({ status }) => status !== "passed")).toEqual([]);
});

test("a timeline entry at s seconds acts after ceil(s·t) steps", async () => {
  const sim = await withScript('const a = input("A", 0), b = output("B", 0); onTick(() => { b.value = a.value; });', {
    timeline: [{ at: 1, set: { "chip.A": 5 }, push: "base", impulse: [500, 0, 0], torque: [0, 0, 24000] }],
  });
  sim.step(Math.ceil(T));
  expect([sim.signal("chip.B"), sim.signal("base.vel.x")]).toEqual([0, 0]);
  sim.step();
  expectNear([sim.signal("chip.B"), sim.signal("base.vel.x"), sim.signal("base.angVelVector.z")], [5, 5, DEG], 1e-4);
});

test("a timeline entry for a removed body is skipped with a warning", async () => {
  const sim = await simulate({ bodies: { base: SLAB }, timeline: [{ tick: 2, push: "base", impulse: [1, 0, 0] }] });
  sim.remove("base");
  sim.step(5);
  expect(sim.report().warnings).toEqual([expect.stringMatching(/skipped.*"base"/)]);
});

test("expectations are checked at their ticks, over their windows, or at the end", async () => {
  const signal = "base.pos.x";
  const sim = await simulate({
    seconds: 1,
    world: { ...SPACE, tickrate: 10 },
    bodies: { base: { ...SLAB, vel: [100, 0, 0] } },
    expect: [
      { signal, tick: 0, near: 0 },
      { signal, at: 0.5, near: 50, within: 0.01 },
      { signal, from: 0.2, to: 0.8, min: 19, max: 55 },
      { signal, near: 100, within: 0.01 },
    ],
  });
  sim.step(7);
  expect(statuses(sim)).toEqual(["passed", "passed", "failed", "pending"]);
  sim.step(3);
  expect(statuses(sim)[3]).toBe("passed");
  expect(sim.report().expectations[2].message).toMatch(
    /^base\.pos\.x at 0\.600 s \(tick 6\): wanted at least 19 and at most 55, but it was (60|59\.9999)/,
  );
});

test("an expectation after the scene's end extends it, so none goes unchecked", async () => {
  const sim = await simulate({
    seconds: 1,
    bodies: { base: SLAB },
    expect: [{ signal: "base.mass", tick: 500, near: 1 }],
  });
  expect(sim.length).toBe(500);
});

test("setting a body's signals moves it, and keeps the rest of its motion", async () => {
  const sim = await simulate({ world: SPACE, bodies: { base: { ...SLAB, vel: [1, 2, 3] } } });
  sim.set("base.pos.x", 50);
  sim.set("base.angles", [10, 20, 30]);
  sim.set("base.angVelVector.y", 40);
  sim.set("base.mass", 7);
  const read = ["pos", "vel", "angVelVector"].map((name) => vectorOf(sim, `base.${name}`));
  expectNear(
    [...read, sim.signal("base.angles.yaw"), sim.signal("base.mass")],
    [50, 0, 100, 1, 2, 3, 0, 40, 0, 20, 7],
    1e-4,
  );
});

test("bodies and chips can be added and removed while it runs", async () => {
  const sim = await withScript('const seen = input("B", null); onTick(() => print(seen.value));');
  sim.add({
    bodies: { ball: { sphere: 5 } },
    chips: { rider: { on: "ball", source: "onTick(() => body().applyForce(vec(1)))" } },
  });
  sim.set("chip.B", "ball");
  sim.step();
  sim.remove("ball");
  sim.step();
  expect([logOf(sim), Object.keys(sim.report().chips)]).toEqual([['body("ball")', "null"], ["chip"]]);
});

test("a removed body is invalid, and reading it is an error", async () => {
  const sim = await withScript(
    'const ball = body("ball"); ball.pos();\nonTick(() => { print(ball.isValid()); ball.pos(); });',
    { bodies: { ball: { sphere: 5 } } },
  );
  sim.remove("ball");
  sim.step();
  expect([logOf(sim), faultOf(sim).message]).toEqual([["false"], "This body has been removed"]);
});

test("an add that fails adds nothing, even after a top level has run", async () => {
  const sim = await withScript("");
  const before = sim.hash();
  const source = 'body("base").applyForce(vec(1000));';
  expect(() => sim.add({ bodies: { ball: { sphere: 5 } }, chips: { late: { source, inputs: { Nope: 1 } } } })).toThrow(
    /no signal "Nope"/,
  );
  expect(sim.hash()).toBe(before);
  sim.step();
  expect(sim.signal("base.vel.x")).toBe(0);
});

test("using a disposed simulation throws", async () => {
  const sim = await simulate({});
  sim.dispose();
  expect(() => sim.step()).toThrow(/disposed/);
});

test("real time gives the same ticks at 30 and at 144 frames per second", () => {
  const ticksAt = (fps) => {
    const pacer = new Pacer(T);
    const ticks = Array.from({ length: 10 * fps }, () => pacer.advance(1 / fps)).reduce((a, b) => a + b);
    return ticks + pacer.fraction;
  };
  expectNear([ticksAt(30), ticksAt(144)], [10 * T, 10 * T], 1e-6);
});

test.each([
  [{ file: {} }, /no option "file".*"files"/],
  [{ files: { "a.ts": new Uint8Array(3) } }, /"a.ts".*must give its text, not bytes/],
  [{ files: async () => "" }, /"a.ts".*not a promise/],
])("the error for an invalid option names it (%#)", async (options, message) => {
  await expect(simulate({ chips: { chip: { script: "a.ts" } } }, options)).rejects.toThrow(message);
});

test("the error for a port name without its chip's name gives an example", async () => {
  await expect(withScript('input("Height", 1);', { options: { set: { Height: 2 } } })).rejects.toThrow(/"chip.Height"/);
});
