import { expect, onTestFinished, test } from "vitest";
import { applyEdits } from "../../editor/worker/live-edits";
import { LiveRun } from "../../editor/worker/live-run";

const COUNTER = `const out = output("Out", 0), step = input("Step", 1); onTick(() => { out.value += step.value; });`;

const SCENE = {
  version: 1,
  world: { tickrate: 10 },
  bodies: { base: { box: [9, 9, 9], pos: [0, 0, 500], vel: [10, 0, 0], gravity: false, drag: false } },
  chips: { one: { script: "a.ts" }, two: { script: "a.ts", on: "base" } },
  wires: { "two.Step": "one.Out" },
};

const sourceOf = (changes = {}, script = COUNTER) => ({
  entry: "a.scene.json",
  files: { "a.scene.json": JSON.stringify({ ...SCENE, ...changes }), "a.ts": script },
});

async function simulatedTo(ticks) {
  const live = await LiveRun.create(sourceOf());
  onTestFinished(() => live.sim.dispose());
  live.history.seek(ticks);
  return live;
}

const edit = (live, ...source) => applyEdits(live, sourceOf(...source), { reloadFaulted: false });

test("a seek reaches back two minutes, and older keyframes are dropped", async () => {
  const live = await simulatedTo(0);
  const { sim, history } = live;
  history.seek(Math.round(140 * sim.tickRate));
  const span = (history.lastTick - history.firstTick) / sim.tickRate;
  expect([span >= 120, span < 121]).toEqual([true, true]);
  history.seek(777);
  expect(sim.signal("one.Out")).toBe(777);
});

test("an edit in the past keeps the future disturbances; a disturbance drops them", async () => {
  const live = await simulatedTo(20);
  live.history.execute({ do: "set", signal: "one.Step", value: 5 }, "disturbance");
  live.history.seek(30);
  live.history.seek(10);
  edit(live, {}, COUNTER.replace("+= ", "+= 2 * "));
  live.history.seek(30);
  expect([live.sim.signal("one.Out"), live.history.ghostTrace !== undefined]).toEqual([10 + 2 * 10 + 2 * 5 * 10, true]);
  live.history.seek(15);
  live.history.execute({ do: "set", signal: "one.Step", value: 0 }, "disturbance");
  live.history.seek(30);
  expect(live.sim.signal("one.Out")).toBe(10 + 2 * 5);
});

test("a body that is reshaped keeps its position and velocity, and a replay does the same", async () => {
  const live = await simulatedTo(20);
  const { sim } = live;
  const { box, ...rest } = SCENE.bodies.base;
  expect(edit(live, { bodies: { base: { ...rest, sphere: 3 } } }).note).toBe(
    "The scene was changed without a restart.",
  );
  live.history.seek(40);
  expect(sim.signal("base.pos.x")).toBeCloseTo((10 * 40) / sim.tickRate, 2);
  expect(sim.signal("two.Step")).toBeGreaterThanOrEqual(39);
  const hash = sim.hash();
  live.history.seek(3);
  live.history.seek(40);
  expect(sim.hash()).toBe(hash);
});

test("a wire that is cut stops carrying its signal", async () => {
  const live = await simulatedTo(20);
  edit(live, { wires: {} });
  live.history.seek(21);
  const held = live.sim.signal("two.Step");
  live.history.seek(40);
  expect([live.sim.signal("one.Out"), live.sim.signal("two.Step")]).toEqual([40, held]);
});

test.each([
  [{ world: { tickrate: 20 } }, '"world" changed'],
  [{ timeline: [{ at: 1, set: { "one.Step": 2 } }] }, '"timeline" changed'],
  [{ joints: { pin: { type: "ballSocket", a: "base" } } }, 'the joint "pin" had to be built'],
])("%j needs a restart", async (changes, restartFor) => {
  expect(edit(await simulatedTo(5), changes)).toEqual({ restartFor });
});
