import fc from "fast-check";
import { expect, test } from "vitest";
import { busyScene, RELOADED } from "../support/busy-scene";
import { faultOf, logOf, SEEDED, simulate, withScript } from "../support/simulation";
import { runLength } from "../support/soak";

test("Math.random is uniform, and depends on the seed and the chip's name alone", async () => {
  const source = "let sum = 0; for (let i = 0; i < 10000; i++) sum += Math.random(); output('Mean', sum / 10000);";
  const means = async (seed, names) => {
    const sim = await simulate({ world: { seed }, chips: Object.fromEntries(names.map((name) => [name, { source }])) });
    return names.map((name) => sim.signal(`${name}.Mean`));
  };
  const [[a, b], [alone], [reseeded]] = [await means(1, ["a", "b"]), await means(1, ["b"]), await means(2, ["a"])];
  expect([alone === b, a === b, a === reseeded]).toEqual([true, false, false]);
  // Four standard deviations of the mean of 10,000 draws.
  expect(Math.abs(a - 0.5)).toBeLessThan(4 / Math.sqrt(12 * 10000));
});

test("different seeds give different hashes", async () => {
  const [one, two] = [await simulate(busyScene(1)), await simulate(busyScene(2))];
  one.step(5);
  two.step(5);
  expect(one.hash()).not.toBe(two.hash());
});

test("closures, generators, pending awaits, timers and the log are restored", async () => {
  const sim = await withScript(`let n = 0;
    const letters = (function* () { yield* "abcdef"; })();
    every(0.03, () => print(letters.next().value, ++n));
    sleep(0.07).then(() => print("woke"));`);
  sim.step(3);
  const saved = sim.snapshot();
  for (let i = 0; i < 3; i++) {
    sim.step(4);
    expect(logOf(sim)).toEqual(["a 1", "b 2", "woke", "c 3"]);
    sim.restore(saved);
    expect([sim.ticks, logOf(sim)]).toEqual([3, ["a 1"]]);
  }
});

test("a restore undoes a fault, a reload and a failed expectation", async () => {
  const sim = await withScript('const a = input("A", 0); onTick(() => { if (a.value) throw 1; });', {
    expect: [{ signal: "chip.A", from: 0, max: 0 }],
  });
  const [saved, before] = [sim.snapshot(), sim.report()];
  sim.set("chip.A", 1);
  sim.step();
  expect([faultOf(sim).kind, sim.report().expectations[0].status]).toEqual(["error", "failed"]);
  sim.reload("chip", "");
  sim.restore(saved);
  expect(sim.report()).toEqual(before);
});

let added = 0;
const ACTS = {
  step: (sim, n) => sim.step(n),
  add: (sim, n, id) => sim.add({ bodies: { [`new${id}`]: { box: [9, 9, 9], pos: [n, 0, 60], mass: n } } }),
  remove: (sim, n) => sim.remove(sim.bodies().filter(({ name }) => !["one", "two"].includes(name))[n % 4].name),
  set: (sim, n) => sim.set("one.mass", 40 + n),
  reload: (sim) => sim.reload("second", RELOADED),
};
const acts = fc.array(
  fc.tuple(
    fc.constantFrom("step", "step", ...Object.keys(ACTS)),
    fc.integer({ min: 1, max: 60 }),
    fc.nat().map(() => added++),
  ),
  { maxLength: 4 },
);
const perform = (sim, list) => {
  for (const [act, n, id] of list) ACTS[act](sim, n, id);
};

test("after any changes and a restore, a simulation matches an undisturbed copy at every tick", async () => {
  await fc.assert(
    fc.asyncProperty(acts, acts, acts, async (before, detour, after) => {
      const [sim, twin] = [await simulate(busyScene()), await simulate(busyScene())];
      for (const each of [sim, twin]) {
        each.step(40);
        perform(each, before);
      }
      const saved = sim.snapshot();
      perform(sim, detour);
      sim.step(20);
      sim.restore(saved);
      for (const each of [sim, twin]) perform(each, after);
      for (let i = 0; i < 60; i++) {
        sim.step();
        twin.step();
        expect(sim.hash()).toBe(twin.hash());
      }
      expect(sim.report()).toEqual(twin.report());
      sim.dispose();
      twin.dispose();
    }),
    { ...SEEDED, numRuns: runLength({ quick: 6, soak: 40 }) },
  );
});

test("a snapshot can be restored in another simulation of the same scene, and in no other", async () => {
  const [sim, twin, stranger] = [
    await simulate(busyScene()),
    await simulate(busyScene()),
    await simulate(busyScene(8)),
  ];
  sim.step(100);
  const saved = sim.snapshot();
  twin.restore(saved);
  sim.step(100);
  twin.step(100);
  expect(twin.hash()).toBe(sim.hash());
  expect(() => stranger.restore(saved)).toThrow(/another scene/);
  expect(() => sim.restore(JSON.parse(JSON.stringify(saved)))).toThrow(/use save\(\) or recording/);
});
