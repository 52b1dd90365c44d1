import { expect, test } from "vitest";
import { faultOf, logOf, vectorOf, withScript } from "../support/simulation";

const ECHO = `for (const [name, first] of Object.entries({ N: 0, F: false, V: vec(), A: ang(), S: "", B: null })) {
  const from = input(name, first), to = output(name + "Out", first);
  onTick(() => { to.value = from.value; });
}`;

test("every type of port carries its value in and out", async () => {
  const sim = await withScript(ECHO, {
    chip: { inputs: { N: 0.1, F: 7, V: [1, 2, 3], A: [4, 5, 6], S: 'é"\0😀', B: "base" } },
  });
  sim.set("chip.V.y", -2);
  sim.step();
  expect(sim.signals()).toMatchObject({
    "chip.NOut": 0.1,
    "chip.FOut": 1,
    "chip.AOut.roll": 6,
    "chip.SOut": 'é"\0😀',
    "chip.BOut": "base",
  });
  expect(vectorOf(sim, "chip.VOut")).toEqual([1, -2, 3]);
});

test("the top level sees the scene's inputs, and the set option overrides them", async () => {
  const sim = await withScript('print(input("A", 0).value, input("B", 0).value, input("C", 3).value, body().mass())', {
    chip: { inputs: { A: 1, B: 9 } },
    options: { set: { "chip.B": 2, "base.mass": 4 } },
  });
  expect(logOf(sim)).toEqual(["1 2 3 4"]);
});

test("an output that is not finite keeps its last value, with a warning", async () => {
  const sim = await withScript('const out = output("Out", 5);\nonTick(() => { out.value = 1 / 0; });');
  sim.step(3);
  expect(sim.signal("chip.Out")).toBe(5);
  expect(logOf(sim)).toEqual([expect.stringMatching(/^warning: chip\.ts:2: .*"Out"/)]);
});

test.each([
  ['output("A", 0); input("A", 0);', /declared twice/],
  ['output("two words", 0);', /cannot name a port/],
  ['output("quota", 0);', /reserved/],
  ['output("A");', /needs an initial value/],
  ['output("A", 0).value = vec();', /type number, not vector/],
  ['input("A", 0).value = 1;', /is an input/],
  ['onTick(() => output("A", 0));', /top level/],
])("%s is a fault", async (code, message) => {
  const sim = await withScript(code);
  sim.step();
  expect(faultOf(sim).message).toMatch(message);
});

test.each([
  ["chip.N", "text", /finite number/],
  ["chip.N", Number.NaN, /finite number/],
  ["chip.V", [1, 2], /three finite numbers/],
  ["chip.B", "bsae", /Did you mean "base"/],
  ["chip.NOut", 1, /cannot be set/],
  ["chip.n", 1, /Did you mean "N"/],
  ["chop.N", 1, /Did you mean "chip"/],
  ["base.mass", -1, /more than 0/],
  ["base.pos.x", 1e30, /within/],
])("set(%j, %j) is refused, and changes nothing", async (signal, value, message) => {
  const sim = await withScript(ECHO);
  const before = sim.hash();
  expect(() => sim.set(signal, value)).toThrow(message);
  expect(sim.hash()).toBe(before);
});
