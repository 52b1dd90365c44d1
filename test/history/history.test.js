import { expect, onTestFinished, test } from "vitest";
import { History, TrackedFiles } from "../../runtime/history/index";
import { Keyframes } from "../../runtime/history/keyframes";
import { Simulation } from "../../runtime/index";

const COUNTER = `const out = output("Out", 0), step = input("Step", 1); onTick(() => { out.value += step.value; });`;

const SCENE = {
  version: 1,
  world: { tickrate: 10 },
  bodies: { base: { box: [9, 9, 9], pos: [0, 0, 500], vel: [10, 0, 0], gravity: false, drag: false } },
  chips: { one: { script: "a.ts" } },
};

const SILENT = { beforeStep() {}, afterStep() {}, replayEnded() {}, releases: () => [] };

async function create() {
  const files = new TrackedFiles({ "a.ts": COUNTER });
  const sim = await Simulation.create(SCENE, { files: files.read, record: true });
  onTestFinished(() => sim.dispose());
  return { sim, files };
}

test("keyframes that exceed their memory budget are thinned, and still reach the first tick", async () => {
  const { sim } = await create();
  const budget = 10 * sim.snapshot().bytes;
  const keyframes = new Keyframes(sim, budget);
  for (let tick = 0; tick < 600; tick++) {
    sim.step();
    keyframes.captureIfDue();
    expect(keyframes.bytes).toBeLessThanOrEqual(budget);
  }
  expect(keyframes.firstTick).toBe(0);
});

test("a recording has each command of the current branch once, however often a seek replays it", async () => {
  const { sim, files } = await create();
  const history = new History(sim, files, { commands: [] }, SILENT);
  const setStepAt = (tick, value) => {
    history.seek(tick);
    history.execute({ do: "set", signal: "one.Step", value }, "disturbance");
  };
  const recorded = () => JSON.parse(sim.recording()).inputs.map(({ tick, value }) => [tick, value]);
  setStepAt(10, 2);
  setStepAt(22, 3);
  for (const tick of [40, 0, 40, 12, 40]) history.seek(tick);
  expect(recorded().flat()).toEqual([10, 2, 22, 3]);
  expect(sim.signal("one.Out")).toBe(10 + 2 * 12 + 3 * 18);

  setStepAt(15, 5);
  history.seek(40);
  expect(recorded().flat()).toEqual([10, 2, 15, 5]);
  expect(sim.signal("one.Out")).toBe(10 + 2 * 5 + 5 * 25);
});
