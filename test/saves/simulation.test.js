import { expect, onTestFinished, test } from "vitest";
import { Simulation } from "../../runtime/index";
import { internalsOf } from "../../runtime/simulation/internals";
import { expectSameWorld, resumeSimulation } from "../support/saves";
import { shopGame } from "../support/shop-api";
import { DT, expectNear, listen, logOf, SPACE, simulate, vectorOf, withScript } from "../support/simulation";

const COUNTER = `const kept = persist({ n: 0 }), Kept = output("Kept", 0), Local = output("Local", 0), Step = input("Step", 1);
let local = 0;
onTick(() => { Kept.value = kept.n += Step.value; Local.value = ++local; });`;

async function replayToEnd(recording) {
  const sim = await Simulation.replay(recording);
  onTestFinished(() => sim.dispose());
  sim.step(sim.length - sim.ticks);
  return sim;
}

test("a portable save keeps motion, a pending push, inputs, the reloaded script and its persisted values", async () => {
  const sim = await withScript("", { base: { vel: [10, 0, 0], angVelVector: [0, 0, 30] } });
  sim.reload("chip", COUNTER);
  sim.set("chip.Step", 3);
  sim.step(10);
  sim.push("base", { impulse: [0, 500, 0] });
  const resumed = await resumeSimulation(sim.save());
  resumed.step(10);
  expect([resumed.resumed, resumed.ticks]).toEqual(["portable", 20]);
  expect(resumed.signals()).toMatchObject({ "chip.Kept": 60, "chip.Local": 10 });
  // The impulse gives 100 kg a speed of 5.
  expectNear(vectorOf(resumed, "base.pos"), [10 * 20 * DT, 5 * 10 * DT, 100], 1e-3);
  expectNear(resumed.signal("base.angles.yaw"), 30 * 20 * DT, 1e-2);
});

test("a portable save keeps what was added, spawned and removed, and who spawned it", async () => {
  const sim = await withScript(
    `const kept = persist({ ball: null });
    kept.ball ??= spawn({ sphere: 4, pos: vec(0, 90, 0), vel: vec(0, 0, 7), mass: 2 });
    print(kept.ball.mass());`,
    { bodies: { gone: { sphere: 5, pos: [300, 0, 0] } }, chips: { rider: { source: "", on: "gone" } } },
  );
  sim.add({ bodies: { late: { sphere: 3, pos: [0, -90, 0] } }, joints: { tie: { type: "rope", a: "late" } } });
  sim.step(2);
  sim.remove("gone");
  const resumed = await resumeSimulation(sim.save());
  expectSameWorld(resumed, sim);
  expect([Object.keys(resumed.report().chips), logOf(resumed)]).toEqual([["chip"], ["2", "2"]]);
  expect(resumed.bodies()).toHaveLength(3);
  resumed.remove("chip");
  expect(resumed.bodies().map(({ name }) => name)).toEqual(["base", "late"]);
});

test("a portable save continues the timeline and the expectations, and a resting body does not collide anew", async () => {
  const sim = await simulate({
    seconds: 0.3,
    bodies: { crate: { box: [10, 10, 10], pos: [0, 0, 5], mass: 1 } },
    timeline: [3, 15].map((tick) => ({ tick, set: { "crate.mass": tick } })),
    expect: [{ signal: "crate.mass", from: 0, to: 0.3, min: 2 }],
  });
  sim.step(10);
  const resumed = await resumeSimulation(sim.save());
  const collisions = listen(resumed, "collision");
  expect(resumed.signal("crate.mass")).toBe(3);
  resumed.step(resumed.length - resumed.ticks);
  // The mass was 1 before the save.
  expect([resumed.signal("crate.mass"), resumed.report().expectations[0].status]).toEqual([15, "failed"]);
  expect(collisions).toEqual([]);
});

test("a save during a deferred rebuild changes nothing, and resumes from both layers", async () => {
  const names = Array.from({ length: 70 }, (_, i) => `plate${i}`);
  const sim = await simulate({
    world: SPACE,
    bodies: Object.fromEntries(names.map((name, i) => [name, { box: [9, 9, 1], pos: [10 * i, 0, 0], vel: [0, i, 0] }])),
    joints: Object.fromEntries(names.slice(1).map((a, i) => [`weld${i}`, { type: "weld", a, b: names[i] }])),
  });
  sim.step();
  sim.remove("weld30");
  expect(internalsOf(sim).live.world.isRebuildDeferred).toBe(true);
  const before = sim.snapshot();
  const save = sim.save();
  const [exact, portable] = [await resumeSimulation(save, { trusted: true }), await resumeSimulation(save)];
  for (const each of [sim, exact, portable]) each.step(3);
  const hash = sim.hash();
  sim.restore(before);
  sim.step(3);
  expect([hash, exact.hash()]).toEqual([sim.hash(), sim.hash()]);
  expectNear(vectorOf(portable, "plate69.pos"), vectorOf(sim, "plate69.pos"), 1e-2);
});

test.each([true, false])("the recording of a resumed run replays to its hash (trusted: %s)", async (trusted) => {
  const { api } = shopGame();
  const source = `${COUNTER} const Price = output("Price", 0); onTick(() => { Price.value += price("pear"); });`;
  const sim = await withScript(source, { options: { record: true, api } });
  sim.step(4);
  const resumed = await resumeSimulation(sim.save(), { trusted, record: true, api, set: { "chip.Step": 2 } });
  resumed.step(3);
  const replayed = await replayToEnd(resumed.recording());
  expect(replayed.report()).toMatchObject({ hash: resumed.hash(), warnings: [] });
  expect(replayed.signals()).toMatchObject({ "chip.Kept": 4 + 2 * 3, "chip.Price": 5 * 7 });
});
