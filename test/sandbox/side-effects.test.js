import { expect, onTestFinished, test } from "vitest";
import { Simulation } from "../../runtime/index";
import { faultOf, logOf, withScript } from "../support/simulation";

/** A host function `earn(n)` that pays only outside a trial, and returns the balance. */
function bank() {
  const paid = [];
  const call = ([amount], { trial }) => {
    if (!trial) paid.push(amount);
    return paid.reduce((sum, each) => sum + each, 0);
  };
  return { paid, functions: { earn: { params: ["number"], returns: "number", fuel: 10, call } } };
}

async function game(source = "", rest = {}) {
  const { paid, functions } = bank();
  return { paid, sim: await withScript(source, { options: { functions, record: true }, ...rest }) };
}

async function replay(text, options) {
  const sim = await Simulation.replay(text, options);
  onTestFinished(() => sim.dispose());
  return sim;
}

test.each(["earn(1); throw 1;", "earn(1); onTick(() => { earn(2); null.x; });", "earn(1); for (;;);"])(
  "the refused reload %s has no side effect",
  async (source) => {
    const { sim, paid } = await game();
    expect([sim.reload("chip", source).ok, paid]).toEqual([false, []]);
  },
);

test("an accepted reload makes each call once, and keeps the real results", async () => {
  const { sim, paid } = await game();
  expect(sim.reload("chip", "print(earn(1), earn(2)); onTick(() => earn(10));")).toEqual({ ok: true });
  expect([paid, logOf(sim)]).toEqual([[1, 2], ["1 3"]]);
});

test("a param's refused value has no side effect, and its accepted value has one", async () => {
  const { sim, paid } = await game('const k = param("K", 1, { min: 0, max: 9 }); earn(k); if (k === 5) throw 1;');
  expect(() => sim.set("chip.K", 5)).toThrow(/With K at 5/);
  sim.set("chip.K", 2);
  expect(paid).toEqual([1, 2]);
});

test("a refused add has no side effect, and an accepted add has each side effect once", async () => {
  const { sim, paid } = await game();
  const logged = [];
  sim.on("log", ({ text }) => logged.push(text));
  const chips = { late: { source: "print(earn(4));" } };
  expect(() => sim.add({ chips, wires: { "late.Nothing": "base.mass" } })).toThrow(/Nothing/);
  sim.add({ chips });
  expect([paid, logged]).toEqual([[4], ["4"]]);
});

test("top-level code that fails only on the real results is accepted, faults, and keeps its persisted values", async () => {
  const keep = "const state = persist({ n: 0 });";
  const { sim, paid } = await game(`${keep} state.n = 7;`);
  expect(sim.reload("chip", 'if (earn(1) > 0) throw new Error("rich");')).toEqual({ ok: true });
  expect([paid, faultOf(sim).message]).toEqual([[1], "rich"]);
  expect((await replay(sim.recording())).hash()).toBe(sim.hash());
  sim.reload("chip", `${keep} print(state.n);`);
  expect(logOf(sim)).toEqual(["7"]);
});

test("a recording replays trial runs with the same results", async () => {
  const { sim } = await game();
  sim.reload("chip", "print(earn(1)); onTick(() => print(earn(10)));");
  sim.step(2);
  sim.add({ chips: { late: { source: "print(earn(100));" } } });
  sim.step();
  const again = await replay(sim.recording());
  again.step(3);
  expect([logOf(again), logOf(again, "late")]).toEqual([["1", "11", "21", "131"], ["121"]]);
  expect(again.recording()).toBe(sim.recording());
});

test("a replay calls no function before its end, and then continues live and can be recorded again", async () => {
  const { sim } = await game("onTick(() => print(earn(1)));");
  sim.step(2);
  const { paid, functions } = bank();
  const resumed = await replay(sim.recording(), { functions, files: { "late.ts": "earn(50);" } });
  const start = resumed.snapshot();
  resumed.step(2);
  expect(paid).toEqual([]);
  resumed.restore(start);
  resumed.step(3);
  resumed.add({ chips: { late: { script: "late.ts" } } });
  resumed.step();
  expect([paid, logOf(resumed)]).toEqual([
    [1, 50, 1],
    ["1", "2", "1", "52"],
  ]);
  const whole = await replay(resumed.recording());
  whole.step(4);
  expect([logOf(whole), whole.report().warnings]).toEqual([logOf(resumed), []]);
});

test("a refused reload during a replay consumes no recorded result", async () => {
  const { sim } = await game("onTick(() => print(earn(1)));");
  sim.step(2);
  const again = await replay(sim.recording(), { functions: bank().functions });
  again.reload("chip", "earn(5); throw 1;");
  again.step(2);
  expect(logOf(again)).toEqual(["1", "2"]);
});

test("a replay refuses a function whose types have changed, and names one that is missing", async () => {
  const { sim } = await game("onTick(() => earn(1));");
  const functions = { earn: { params: ["string"], fuel: 1, call() {} } };
  await expect(replay(sim.recording(), { functions })).rejects.toThrow(
    /earn: The function was recorded as \(number\) => number/,
  );
  const bare = await replay(sim.recording());
  bare.step();
  expect(faultOf(bare).message).toMatch(/Give earn to Simulation\.replay/);
});
