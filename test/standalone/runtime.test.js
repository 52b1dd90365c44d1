import { expect, test } from "vitest";
import { ChipRuntime } from "../../runtime/standalone/index";
import { faultIn, logOf, runtimeWith } from "../support/standalone";

const COUNTER = 'const n = output("N", 0), state = persist({ n: 0 }); onTick(() => { n.value = ++state.n; });';
const E2_DOUBLER = { language: "e2", source: "@inputs X\n@outputs Y\nY = 2 * X" };

test("a wire carries a value between the two languages in the same tick, and survives a reload", async () => {
  const chips = await runtimeWith({ counter: COUNTER, doubler: E2_DOUBLER });
  chips.wire("doubler.X", "counter.N");
  chips.step(3);
  expect(chips.reload("counter", COUNTER.replace("++state.n", "state.n += 10"))).toEqual({ ok: true });
  chips.step();
  expect(chips.signal("doubler.Y")).toBe(2 * 13);
  chips.remove("counter");
  chips.step();
  expect(chips.signal("doubler.Y")).toBe(0);
});

test("removing an input's name cuts its wire", async () => {
  const chips = await runtimeWith({ counter: COUNTER, doubler: E2_DOUBLER });
  chips.wire("doubler.X", "counter.N");
  expect(() => chips.set("doubler.X", 4)).toThrow("it is wired to counter.N");
  chips.remove("doubler.X");
  chips.set("doubler.X", 4);
  chips.step();
  expect(chips.signal("doubler.Y")).toBe(8);
});

test("a chip whose script fails to load is added as faulted, and a reload repairs it", async () => {
  const chips = await runtimeWith({});
  const faults = [];
  chips.on("fault", ({ chip, fault }) => faults.push([chip, fault.line]));
  expect(chips.add("chip", { source: "\nlet = ;" })).toMatchObject({ ok: false, fault: { kind: "syntax", line: 2 } });
  expect(chips.reload("chip", COUNTER).ok).toBe(true);
  expect(chips.reload("chip", "onTick(() => { for (;;); })").fault.kind).toBe("fuel");
  chips.step(2);
  expect([faults, faultIn(chips), chips.signal("chip.N")]).toEqual([[["chip", 2]], undefined, 2]);
});

test("scripts and their imports come from the files option, and a reload reads them again", async () => {
  const files = {
    "main.ts": 'import { gain } from "./gain"; print(gain * param("K", 1));',
    "gain.ts": "export const gain = 2;",
  };
  const chips = await runtimeWith({ chip: { script: "main.ts", params: { K: 5 } } }, { files: (path) => files[path] });
  files["gain.ts"] = "export const gain = 3;";
  chips.reload("chip");
  chips.set("chip.K", 7);
  expect(logOf(chips)).toEqual(["10", "15", "21"]);
});

test("the tick rate sets the scripts' clock", async () => {
  const chips = await runtimeWith(
    { chip: "after(1, () => print(curtime(), tickInterval(), Date.now()))" },
    { tickRate: 20 },
  );
  chips.step(21);
  expect(logOf(chips)).toEqual(["1 0.05 1000"]);
  expect(chips.report()).toMatchObject({ ticks: 21, time: 21 / 20 });
});

test("a snapshot restores closures, removed chips and the tick count, in any runtime with the same options", async () => {
  const source =
    'const n = output("N", 0); (async () => { for (let i = 1; ; i *= 2) { await nextTick(); n.value = i; } })();';
  const chips = await runtimeWith({ chip: source });
  chips.step(3);
  const snapshot = chips.snapshot();
  chips.remove("chip");
  for (const target of [chips, await runtimeWith({})]) {
    target.restore(snapshot);
    target.step(2);
    expect([target.ticks, target.signal("chip.N")]).toEqual([5, 2 ** 4]);
  }
  const other = await runtimeWith({}, { tickRate: 30 });
  expect(() => other.restore(snapshot)).toThrow("other options");
});

test("markers are listed for the game to draw", async () => {
  const chips = await runtimeWith({ chip: 'mark("goal", vec(1, 2, 3))' });
  expect(chips.markers()).toMatchObject([{ chip: "chip", name: "goal", pos: [1, 2, 3] }]);
});

test.each([
  [undefined, "tickRate: This is missing"],
  [{ tickRate: 0 }, "tickRate: Must be at least"],
  [{ tickRate: 60, buget: 1 }, 'Did you mean "budget"?'],
  [{ tickRate: 60, budget: 0.5 }, "budget: Expected a whole number"],
  [{ tickRate: 60, api: { functions: {} } }, "the result of defineApi"],
])("create refuses %j", async (options, message) => {
  await expect(ChipRuntime.create(options)).rejects.toThrow(message);
});

test.each([
  ["chip", { source: "" }, "This name is taken"],
  ["my chip", { source: "" }, "A name has up to 64 letters"],
  ["new", {}, 'needs either "script" or "source"'],
  ["new", "print(1)", 'needs either "script" or "source"'],
  ["new", { source: "", langauge: "e2" }, 'Did you mean "language"?'],
  ["new", { script: "absent.ts" }, 'There is no file "absent.ts"'],
  ["new", { source: "", on: "crate" }, 'There is no body "crate"'],
  ["new", { source: COUNTER, inputs: { M: 1 } }, 'has no signal "M"'],
])("add(%j, %j) is refused, and adds nothing", async (name, options, message) => {
  const chips = await runtimeWith({ chip: "" });
  expect(() => chips.add(name, options)).toThrow(message);
  expect(Object.keys(chips.report().chips)).toEqual(["chip"]);
});

test("a disposed runtime says so", async () => {
  const chips = await runtimeWith({ chip: COUNTER });
  chips.dispose();
  chips.dispose();
  expect(() => chips.step()).toThrow("disposed");
});
