import { expect, test } from "vitest";
import { scriptTypes } from "../../runtime/index";
import { execute } from "../support/cli";
import { expectNear, faultOf, logOf, SLAB, simulate, withScript } from "../support/simulation";
import { IS_SOAK, runLength } from "../support/soak";

const withFunction = (source, definition, setup) =>
  withScript(source, { ...setup, options: { functions: { ask: { fuel: 0, ...definition } } } });

test("a host function gets checked arguments and its caller, and its result is converted", async () => {
  const seen = [];
  const call = (args, caller) => seen.push(args, caller) && [1, 2, 3];
  const sim = await withFunction(
    'print(ask(1.5, vec(1, 2, 3), ang(4, 5, 6), "é", body(), null).length());',
    {
      params: ["number", "vector", "angle", "string", "body", "body"],
      returns: "vector",
      call,
    },
    { base: { owner: "red" } },
  );
  expect(seen).toEqual([[1.5, [1, 2, 3], [4, 5, 6], "é", "base", ""], { chip: "chip", owner: "red", trial: false }]);
  expect(logOf(sim)).toEqual([String(Math.sqrt(14))]);
});

test.each(['ask("1")', "ask()", "ask(NaN)", "ask({ valueOf: () => 1 })"])(
  "%s never reaches a host function that takes a number",
  async (source) => {
    let calls = 0;
    const sim = await withFunction(source, { params: ["number"], call: () => calls++ });
    expect([faultOf(sim).message, calls]).toEqual([expect.stringMatching(/Argument 1 of ask/), 0]);
  },
);

test("a host function's fuel is charged before the call", async () => {
  let calls = 0;
  const sim = await withFunction("onTick(() => { for (;;) ask(); });", { fuel: 300_000, call: () => calls++ });
  sim.step();
  expect([faultOf(sim).kind, calls]).toEqual(["fuel", Math.floor(1_000_000 / 300_000)]);
});

test("a host function's exception becomes an error in the script, and so does a result of the wrong type", async () => {
  const fail = () => {
    throw new Error("sold out");
  };
  const source = "try { ask(); } catch (error) { print(error.message); }";
  expect(logOf(await withFunction(source, { call: fail }))).toEqual(["sold out"]);
  expect(logOf(await withFunction(source, { returns: "number", call: () => ({ process }) }))).toEqual([
    expect.stringMatching(/The result of ask/),
  ]);
});

test("a host function is told when a run is a trial, and may read a simulation but not step one", async () => {
  const seen = [];
  const sim = await withFunction("", {
    call: (_, { trial }) => seen.push(trial, sim.signal("base.mass")) && sim.step(),
  });
  expect(sim.reload("chip", "onTick(() => ask());").fault.message).toMatch(/may not change it/);
  expect(seen).toEqual([true, 100]);
});

test("a host function is declared in scriptTypes", () => {
  const functions = {
    fire: { params: ["vector", "body"], returns: "number", fuel: 50, description: "Shoots.", call() {} },
  };
  expect(scriptTypes(functions)).toContain(
    "/** Shoots. Costs 50 fuel. */\ndeclare function fire(arg1: Vec, arg2: Body | null): number;",
  );
});

test("listeners receive logs, faults and collisions, and may change the simulation", async () => {
  const sim = await withScript('print("loaded");\nonCollision(() => null.x);', {
    world: { ground: true },
    base: { pos: [0, 0, 20], vel: [0, 0, -300] },
  });
  const events = [];
  for (const kind of ["log", "fault", "collision"]) sim.on(kind, (event) => events.push({ kind, ...event }));
  sim.on("fault", () => sim.reload("chip", 'print("fixed");'));
  sim.on("log", () => events.push("unsubscribed"))();
  sim.step(20);
  expect(events).toMatchObject([
    { kind: "log", chip: "chip", tick: 0, level: "info", text: "loaded" },
    { kind: "collision", a: "world", b: "base" },
    { kind: "fault", chip: "chip", fault: { line: 2 } },
    { kind: "log", text: "fixed" },
  ]);
  expectNear([events[1].normal, events[1].speed], [0, 0, 1, 300], 0.01);
});

test("many simulations run side by side, each with its own state", async () => {
  const source =
    'const n = output("N", 0), k = input("K", 0); onTick(() => { n.value += k.value; body().applyForce(vec(k.value, 0, 0)); });';
  const sims = [];
  for (let k = 0; k < runLength({ quick: 8, soak: 50 }); k++)
    sims.push(
      await simulate({
        world: { airDensity: 0 },
        bodies: { base: SLAB },
        chips: { chip: { on: "base", source, inputs: { K: k } } },
      }),
    );
  for (let i = 0; i < 10; i++) for (const sim of sims) sim.step();
  expectNear(
    sims.map((sim) => [sim.signal("chip.N"), sim.signal("base.vel.x")]),
    sims.map((_, k) => [10 * k, k / 10]),
    1e-5,
  );
});

test.runIf(IS_SOAK).each([
  ["simulations", 1000],
  ["reloads", 100],
])("memory stays flat over many %s", async (what, rounds) => {
  const { stdout, stderr } = await execute(".", process.execPath, [
    "--expose-gc",
    "test/sandbox/leak-probe.js",
    what,
    rounds,
  ]);
  expect(stderr).toBe("");
  const { scriptGrowth, physicsGrowth } = JSON.parse(stdout);
  // One leaked image a round would be 40 KB or more: 4 MB over the reloads, and at least 10 MB over the simulations.
  expect(scriptGrowth).toBeLessThan((what === "reloads" ? 2 : 8) << 20);
  expect(physicsGrowth).toBe(0);
});
