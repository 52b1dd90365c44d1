import { expect, onTestFinished, test } from "vitest";
import { History } from "../../editor/worker/history";
import { update } from "../../editor/worker/live-edits";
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

async function flown(ticks) {
  const flight = await LiveRun.begin(sourceOf());
  onTestFinished(() => flight.sim.dispose());
  flight.seek(ticks);
  return flight;
}

const edit = (flight, ...source) => update(flight, sourceOf(...source), { revive: false });

test("two minutes can be gone back through, and what is older is dropped", async () => {
  const flight = await flown(0);
  const { sim, history } = flight;
  flight.seek(Math.round(140 * sim.tickRate));
  const span = (history.last - history.first) / sim.tickRate;
  expect([span >= 120, span < 121]).toEqual([true, true]);
  flight.seek(777);
  expect(sim.signal("one.Out")).toBe(777);
});

test("past its budget, a history is thinned and no shorter", async () => {
  const { sim } = await flown(0);
  const budget = 10 * sim.snapshot().bytes;
  const history = new History(sim, [], budget);
  for (let tick = 0; tick < 600; tick++) {
    sim.step();
    history.noteStep();
    expect(history.bytes).toBeLessThanOrEqual(budget);
  }
  expect(history.first).toBe(0);
});

test("an edit in the past keeps the disturbances ahead; a disturbance drops them", async () => {
  const flight = await flown(20);
  flight.act({ do: "set", signal: "one.Step", value: 5 }, "disturbance");
  flight.seek(30);
  flight.seek(10);
  edit(flight, {}, COUNTER.replace("+= ", "+= 2 * "));
  flight.seek(30);
  expect([flight.sim.signal("one.Out"), flight.ghost !== undefined]).toEqual([10 + 2 * 10 + 2 * 5 * 10, true]);
  flight.seek(15);
  flight.act({ do: "set", signal: "one.Step", value: 0 }, "disturbance");
  flight.seek(30);
  expect(flight.sim.signal("one.Out")).toBe(10 + 2 * 5);
});

test("a body that is reshaped flies on from where it is, and a replay does the same", async () => {
  const flight = await flown(20);
  const { sim } = flight;
  const { box, ...rest } = SCENE.bodies.base;
  expect(edit(flight, { bodies: { base: { ...rest, sphere: 3 } } }).note).toBe("The scene was changed in flight.");
  flight.seek(40);
  expect(sim.signal("base.pos.x")).toBeCloseTo((10 * 40) / sim.tickRate, 2);
  expect(sim.signal("two.Step")).toBeGreaterThanOrEqual(39);
  const hash = sim.hash();
  flight.seek(3);
  flight.seek(40);
  expect(sim.hash()).toBe(hash);
});

test("a wire that is cut carries no more", async () => {
  const flight = await flown(20);
  edit(flight, { wires: {} });
  flight.seek(21);
  const held = flight.sim.signal("two.Step");
  flight.seek(40);
  expect([flight.sim.signal("one.Out"), flight.sim.signal("two.Step")]).toEqual([40, held]);
});

test.each([
  [{ world: { tickrate: 20 } }, '"world" changed'],
  [{ timeline: [{ at: 1, set: { "one.Step": 2 } }] }, '"timeline" changed'],
  [{ joints: { pin: { type: "ballsocket", a: "base" } } }, 'the joint "pin" had to be built'],
])("%j needs a restart", async (changes, restartFor) => {
  expect(edit(await flown(5), changes)).toEqual({ restartFor });
});
