import { describe, expect, test } from "vitest";
import { ORIGIN } from "../../engine/math/pose";
import { implementationOf } from "../../runtime/api/define";
import { defineCall } from "../../runtime/chip/call";
import { CORE_EXTENSION } from "../../runtime/chip/calls/extension";
import { ChipRuntime } from "../../runtime/chip/chip-runtime";
import { functionTable } from "../../runtime/chip/host-functions";
import { text } from "../../runtime/chip/params";
import { DEFAULT_QUOTA } from "../../runtime/chip/quota";
import { scriptSandbox } from "../../runtime/chip/shared-sandbox";
import { HOST_CALLS } from "../../runtime/generated/host-calls";
import { internalsOf } from "../../runtime/simulation/internals";
import { simulate } from "../support/simulation";

/** A runtime with no world, and one chip in it. */
async function runtimeWith(source, { extensions = [], disabled = [] } = {}) {
  const clock = { tickCount: 0, tickRate: 60 };
  const runtime = new ChipRuntime({
    sandbox: await scriptSandbox(),
    clock,
    seed: 0,
    extensions: [CORE_EXTENSION, ...extensions],
    functions: functionTable({}, implementationOf()),
    listener: { onLog() {}, onFault() {}, onParamSet() {} },
  });
  const settings = { name: "chip", file: "chip.js", language: "js", carrierId: 0, mount: ORIGIN, owner: "" };
  const chip = runtime.addChip({ ...settings, quota: DEFAULT_QUOTA, disabled: new Set(disabled) });
  chip.load(source, () => undefined);
  const step = (ticks) => {
    for (let i = 0; i < ticks; i++, clock.tickCount++) runtime.runChips();
  };
  return { runtime, chip, step };
}

/** An extension that answers the script's `unmark(name)`. Its state is the list of names, and `committed` receives each one. */
function nameList({ fuel, ...options } = {}) {
  const committed = [];
  const removeMarker = defineCall({
    family: "marker",
    fuel,
    params: [text],
    handle: (draft, name) => void draft.added.push(name),
  });
  const extension = {
    name: "names",
    calls: { removeMarker },
    initial: [],
    begin: (_, before) => ({ before, added: [] }),
    stateAfter: ({ before, added }) => [...before, ...added],
    commit: ({ added }) => committed.push(...added),
    ...options,
  };
  return { extension, committed };
}

const COUNTING = "let n = 0; onTick(() => unmark(String(n++)));";

describe("a runtime with no world", () => {
  test("runs scripts, with ports and signals", async () => {
    const source = 'const a = input("A", 1), sum = output("Sum", 0); onTick(() => { sum.value += a.value; });';
    const { runtime, step } = await runtimeWith(source);
    runtime.signals.prepareSet("chip.A", 3)();
    step(4);
    expect(runtime.signals.read("chip.Sum")).toBe(12);
  });

  test.each([
    ['body("crate")', "find"],
    ["ranger(100)", "ranger"],
    ["spawn({ sphere: 1 })", "edit"],
    ['mark("m", vec())', "marker"],
  ])("throws for %s as if the family %s were switched off", async (source, family) => {
    const absent = await runtimeWith(source);
    const sim = await simulate({ chips: { chip: { source, disable: [family] } } });
    expect(absent.chip.fault.message).toContain(`"${family}"`);
    expect(absent.chip.fault.message).toBe(sim.report().chips.chip.fault.message);
  });
});

describe("an extension's draft", () => {
  test("is committed after each run, but not after one that faults", async () => {
    const { extension, committed } = nameList();
    const source = `${COUNTING} onTick(() => { if (n === 3) throw new Error("stop"); });`;
    const { chip, step } = await runtimeWith(source, { extensions: [extension] });
    step(5);
    expect(chip.fault.message).toContain("stop");
    expect([committed, chip.stateOf(extension)]).toEqual([
      ["0", "1"],
      ["0", "1"],
    ]);
  });

  test("is not created for a run that makes none of its calls", async () => {
    const { extension } = nameList({ begin: () => expect.unreachable() });
    const { chip, step } = await runtimeWith('onTick(() => print("tick"))', { extensions: [extension] });
    step(2);
    expect(chip.log.lines).toHaveLength(2);
  });

  test("is committed for a reload's top level, but not for its trial run or for a refused reload", async () => {
    const { extension, committed } = nameList();
    const { chip } = await runtimeWith("", { extensions: [extension] });
    expect(chip.reload('unmark("refused"); onTick(() => missing());', () => undefined)).toBeDefined();
    expect(chip.reload('unmark("top"); onTick(() => unmark("trial"));', () => undefined)).toBeUndefined();
    expect(committed).toEqual(["top"]);
  });

  test("continues in a trial run from the top level's", async () => {
    const begun = [];
    const begin = (run, before, from) => {
      begun.push([run.kind, before, from?.added]);
      return { before, added: [] };
    };
    const { extension } = nameList({ begin });
    const { chip } = await runtimeWith("", { extensions: [extension] });
    chip.reload('unmark("top"); onTick(() => unmark("trial"));', () => undefined);
    expect(begun).toEqual([
      ["load", [], undefined],
      ["trial", ["top"], ["top"]],
    ]);
  });
});

describe("an extension's state", () => {
  test("is restored with a snapshot", async () => {
    const { extension } = nameList();
    const { runtime, step } = await runtimeWith(COUNTING, { extensions: [extension] });
    step(2);
    const snapshot = runtime.save();
    step(3);
    runtime.load(snapshot);
    step(1);
    expect(runtime.chipNamed("chip").stateOf(extension)).toEqual(["0", "1", "2"]);
  });

  test.each([
    ["starts afresh", undefined, ["new"]],
    ["can be kept", (names) => names, ["old", "new"]],
  ])("%s at a reload", async (_, stateForReload, expected) => {
    const { extension } = nameList({ stateForReload });
    const { chip } = await runtimeWith('unmark("old")', { extensions: [extension] });
    chip.reload('unmark("new")', () => undefined);
    expect(chip.stateOf(extension)).toEqual(expected);
  });

  test("goes to the extension when its chip is removed", async () => {
    const removed = [];
    const { extension } = nameList({ removed: (state) => removed.push(state) });
    const { runtime, chip } = await runtimeWith('unmark("last")', { extensions: [extension] });
    runtime.removeChip(chip);
    expect(removed).toEqual([["last"]]);
  });

  test("can be a slice that no extension lists", async () => {
    const calls = { name: "calls", initial: 0, begin: (_, count) => ({ count }), stateAfter: ({ count }) => count };
    const removeMarker = defineCall({ params: [], handle: (run) => void run.draftOf(calls).count++ });
    const extension = { ...CORE_EXTENSION, name: "counter", calls: { removeMarker } };
    const { chip, step } = await runtimeWith(COUNTING, { extensions: [extension] });
    step(3);
    expect(chip.stateOf(calls)).toBe(3);
  });
});

describe("a call's definition", () => {
  test("sets its price", async () => {
    const fuels = [];
    for (const fuel of [0, 7000]) {
      const { chip, step } = await runtimeWith(COUNTING, { extensions: [nameList({ fuel }).extension] });
      step(1);
      fuels.push(chip.usage.fuel);
    }
    expect(fuels[1] - fuels[0]).toBe(7000);
  });

  test.each([
    ["family", 'unmark("a")', ["marker"], "switched off"],
    ["parameters", "unmark(5)", [], "Expected a string"],
  ])("has its %s checked before its handler runs", async (_, call, disabled, message) => {
    const { extension, committed } = nameList();
    const source = `try { ${call} } catch (error) { print(error.message) }`;
    const { chip } = await runtimeWith(source, { extensions: [extension], disabled });
    expect(chip.log.lines[0].text).toContain(message);
    expect(committed).toEqual([]);
  });

  test("is in exactly one of a simulation's extensions", async () => {
    const { extensions } = internalsOf(await simulate({})).live.runtime;
    const provided = extensions.flatMap(({ calls }) => Object.keys(calls));
    expect(provided.sort()).toEqual(HOST_CALLS.map(({ name }) => name));
  });
});
