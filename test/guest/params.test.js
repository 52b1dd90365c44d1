import { expect, test } from "vitest";
import { Simulation } from "../../runtime/index";
import { faultOf, withScript } from "../support/simulation";

const SOURCE = `const gain = param("Gain", 2, { min: 1, max: 10, unit: "kg" });
if (gain === 7) throw new Error("unlucky");
const sum = output("Sum", 0), state = persist({ sum: 0 });
onTick(() => { sum.value = state.sum += gain; });`;

test("a param's value comes from the script, the scene or the set option", async () => {
  const sums = [];
  for (const setup of [
    {},
    { chip: { params: { Gain: 3 } } },
    { chip: { params: { Gain: 3 } }, options: { set: { "chip.Gain": 4 } } },
  ]) {
    const sim = await withScript(SOURCE, setup);
    sim.step();
    sums.push([sim.signal("chip.Sum"), sim.signal("chip.Gain")]);
  }
  expect(sums).toEqual([
    [2, 2],
    [3, 3],
    [4, 4],
  ]);
});

test("setting a param reloads the chip with its state and its wires, and a recording replays that", async () => {
  const sim = await withScript(SOURCE, {
    chips: { echo: { source: 'input("In", 0)' } },
    wires: { "echo.In": "chip.Sum" },
    timeline: [{ tick: 4, set: { "chip.Gain": 1 } }],
    options: { record: true },
  });
  sim.step(2);
  sim.set("chip.Gain", 10);
  sim.step(3);
  expect([sim.signal("echo.In"), sim.report().chips.chip.params]).toEqual([
    25,
    { Gain: { value: 1, initial: 2, min: 1, max: 10, unit: "kg" } },
  ]);
  const replay = await Simulation.replay(sim.recording());
  replay.step(5);
  expect(replay.hash()).toBe(sim.hash());
  replay.dispose();
});

test("a value that is out of range, or that makes the script fault, changes nothing", async () => {
  const sim = await withScript(SOURCE);
  expect(() => sim.set("chip.Gain", 11)).toThrow('The param "Gain" must be from 1 to 10, not 11.');
  expect(() => sim.set("chip.Gain", 7)).toThrow("With Gain at 7, chip.ts:2 fails");
  expect(sim.reload("chip").ok).toBe(true);
  sim.step();
  expect(sim.signal("chip.Sum")).toBe(2);
});

test.each([
  [{ Gian: 3 }, 'chips.chip.params.Gian: The script has no such param. Did you mean "Gain"?'],
  [{ Gain: 30 }, "must be from 1 to 10, not 30"],
])("the scene's params %j are refused", async (params, message) => {
  await expect(withScript(SOURCE, { chip: { params } })).rejects.toThrow(message);
});

test.each([
  ['param("A", 0, { min: 1 })', "must be from 1"],
  ['param("A", "1")', "must be a finite number"],
  ['param("A", 1, { min: 1, max: 1 })', "min must be less than max"],
  ['param("A", 1, { mx: 2 })', "Unknown key"],
  ['input("A", 1); param("A", 1)', "declared twice"],
  ['after(0, () => param("A", 1))', "at the top level"],
])("%s is refused", async (source, message) => {
  const sim = await withScript(source);
  sim.step();
  expect(faultOf(sim).message).toContain(message);
});

test("a value that was set survives a reload, unless the reload changes the script's default", async () => {
  const sim = await withScript(SOURCE, { chip: { params: { Gain: 3 } } });
  const gains = [
    `${SOURCE} `,
    SOURCE.replace('"Gain", 2', '"Gain", 5'),
    `${SOURCE.replace('"Gain", 2', '"Gain", 5')} `,
  ].map((source) => {
    sim.reload("chip", source);
    return sim.signal("chip.Gain");
  });
  expect(gains).toEqual([3, 5, 5]);
});
