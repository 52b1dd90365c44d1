import { describe, expect, test } from "vitest";
import { ChipRuntime, defineApi } from "../../runtime/standalone/index";
import { portableOf, sectionsOf, withPortable } from "../support/save-files";
import { shopGame } from "../support/shop-api";
import { faultIn, logOf, runtimeWith } from "../support/standalone";

const COUNTER = `const kept = persist({ n: 0 }), Kept = output("Kept", 0), Local = output("Local", 0);
let local = 0;
onTick(() => { Kept.value = ++kept.n; Local.value = ++local; });`;

const E2_COUNTER = {
  language: "e2",
  source: `@outputs N Starts\n@persist Seen:array\nif (first()) { Starts++ }\nevent tick() { Seen:pushNumber(1)\nN = Seen:count() }`,
};

const resume = (runtime, options) => ChipRuntime.resume(runtime.save(), options);

describe("an exact save", () => {
  test("keeps the variables that are not persisted, in both languages", async () => {
    const runtime = await runtimeWith({ chip: COUNTER, e2: E2_COUNTER });
    runtime.step(5);
    const resumed = await resume(runtime, { trusted: true });
    expect([runtime.resumed, resumed.resumed, resumed.ticks, resumed.tickRate]).toEqual([undefined, "exact", 5, 60]);
    resumed.step(2);
    expect(resumed.signals()).toMatchObject({ "chip.Kept": 7, "chip.Local": 7, "e2.N": 7, "e2.Starts": 1 });
  });

  test("keeps a heap that is larger than the patched memory, and text that is not valid Unicode", async () => {
    const runtime = await runtimeWith({
      chip: `const big = new Float64Array(250000), Last = output("Last", 0), Text = output("Text", "\\ud800x");
        onTick(() => { Last.value = ++big[249999]; });`,
    });
    runtime.step(3);
    const resumed = await resume(runtime, { trusted: true });
    expect(resumed.report()).toEqual(runtime.report());
    resumed.step();
    expect(resumed.signal("chip.Last")).toBe(4);
  });

  test("stores the base image of a script once", async () => {
    const source = `const table = Array.from({ length: 3000 }, (_, i) => i * 1.5); ${COUNTER}`;
    const binarySize = async (count) => {
      const chips = Object.fromEntries(Array.from({ length: count }, (_, i) => [`chip${i}`, source]));
      return sectionsOf((await runtimeWith(chips)).save())[2].length;
    };
    expect(await binarySize(10)).toBeLessThan(3 * (await binarySize(1)));
  });

  test.each([
    ["another build of Tickchip made the save", (save) => withPortable(save, (layer) => (layer.build = "0")), {}],
    ["the tick rate has changed", (save) => save, { tickRate: 30 }],
    ["the API has changed", (save) => save, { api: shopGame().api }],
  ])("gives way to the portable layer when %s", async (reason, change, options) => {
    const runtime = await runtimeWith({ chip: COUNTER });
    runtime.step(6);
    const resumed = await ChipRuntime.resume(change(runtime.save()), { ...options, trusted: true });
    expect(resumed.resumed).toBe("portable");
    expect(resumed.report()).toMatchObject({ time: 0.1, warnings: [expect.stringContaining(reason)] });
    resumed.step();
    expect(resumed.signals()).toMatchObject({ "chip.Kept": 7, "chip.Local": 1 });
  });
});

describe("a portable save", () => {
  test("starts chips as after a hot reload", async () => {
    const runtime = await runtimeWith({ chip: COUNTER, e2: E2_COUNTER });
    runtime.step(5);
    const resumed = await resume(runtime);
    expect(resumed.resumed).toBe("portable");
    for (const chip of ["chip", "e2"]) runtime.reload(chip);
    expect(resumed.hash()).toBe(runtime.hash());
    for (const each of [runtime, resumed]) each.step(2);
    expect(resumed.hash()).toBe(runtime.hash());
    expect(resumed.signals()).toMatchObject({ "chip.Kept": 7, "chip.Local": 2, "e2.N": 7, "e2.Starts": 2 });
  });

  test("keeps imports, inputs, params, wires, owners, quotas, pauses, the log and the budget", async () => {
    const files = {
      "main.ts": `import { gain } from "./lib/gain"; const In = input("In", 0), Set = input("Set", vec()), k = param("K", 1);
        const Out = output("Out", 0); print("loaded"); onTick(() => { Out.value = gain * k * In.value + Set.value.z; });`,
      "lib/gain.ts": "export const gain = 10;",
    };
    const runtime = await runtimeWith(
      { source: COUNTER, chip: { script: "main.ts", owner: "red", params: { K: 2 } }, idle: COUNTER },
      { files, budget: 500_000 },
    );
    runtime.wire("chip.In", "source.Kept");
    runtime.set("chip.Set.z", 0.5);
    runtime.setQuota("chip", { hard: 123_456 });
    runtime.step(2);
    runtime.pause("idle");
    const resumed = await resume(runtime);
    resumed.step();
    expect(resumed.signals()).toMatchObject({ "chip.Out": 60.5, "idle.Kept": 2 });
    expect(resumed.inspect("chip")).toMatchObject({ imports: { "lib/gain.ts": files["lib/gain.ts"] } });
    expect(resumed.inspect("chip").quota.hard).toBe(123_456);
    expect(Object.keys(resumed.usage())).toContain("red");
    expect(logOf(resumed)).toEqual(["loaded", "loaded"]);
    expect(portableOf(resumed.save()).budget).toBe(500_000);
    expect(resumed.reload("chip")).toEqual({ ok: true });
  });

  test("keeps a faulted chip halted, with its ports and persisted values, through further saves", async () => {
    const runtime = await runtimeWith({
      chip: `${COUNTER}\nonTick(() => { if (local === 3) throw new Error("three"); });`,
      bad: "(",
    });
    runtime.step(5);
    const resumed = await resume(await resume(await resume(runtime), { trusted: true }));
    resumed.step();
    expect(resumed.report().chips).toEqual(runtime.report().chips);
    expect(resumed.signal("chip.Kept")).toBe(2);
    resumed.reload("chip", COUNTER);
    resumed.step();
    expect(resumed.signal("chip.Kept")).toBe(3);
  });

  test("keeps handles and pending events, and calls each top level's commands once", async () => {
    const [game, later] = [shopGame(), shopGame()];
    const runtime = await runtimeWith(
      {
        chip: `const kept = persist({ door: null }); earn(1);
          onEvent("knocked", ({ door, at }) => { print(door.id(), at.z, kept.door?.id()); kept.door = door; });`,
      },
      { api: game.api },
    );
    runtime.emit("chip", "knocked", { door: game.doors.get("north"), at: [0, 0, 1] });
    runtime.step();
    runtime.emit("chip", "knocked", { door: game.doors.get("south"), at: [0, 0, 2] });
    const resumed = await resume(runtime, { api: later.api });
    resumed.step();
    expect(logOf(resumed).at(-1)).toBe("south 2 north");
    expect([game.gold, later.gold]).toEqual([{ chip: 1 }, { chip: 1 }]);
  });

  test("names what the API now lacks, and loses no persisted value to it", async () => {
    const { api } = shopGame();
    const runtime = await runtimeWith({ chip: `price("pear"); ${COUNTER}`, plain: COUNTER }, { api });
    runtime.step(4);
    runtime.emit("plain", "opened", { by: "red" });
    const price = { params: { item: "number" }, returns: "number", query: () => 1 };
    const changed = await resume(runtime, { api: defineApi({ functions: { price } }) });
    expect(changed.report().warnings).toEqual([
      expect.stringMatching(/an API that had stock, door, earn/),
      "The types of price have changed since the save was made.",
    ]);
    expect(logOf(changed, "plain")).toEqual([expect.stringMatching(/event from the save was dropped.*"opened"/)]);
    const without = await resume(runtime);
    expect(faultIn(without).message).toMatch(/price/);
    const repaired = await resume(without, { api });
    repaired.reload("chip");
    repaired.step();
    expect(repaired.signal("chip.Kept")).toBe(5);
  });

  test("warns of a persisted value that cannot be kept, after the resume and not before", async () => {
    const runtime = await runtimeWith({ chip: "persist({ f: () => 1 });" });
    const resumed = await resume(runtime);
    expect([logOf(runtime), logOf(resumed)]).toEqual([[], [expect.stringMatching(/persisted "f" is reset/)]]);
  });
});

test.each([true, false])("the options of resume replace the saved ones (trusted: %s)", async (trusted) => {
  const runtime = await runtimeWith(
    { chip: 'onTick(() => print("hello"));', own: { source: "", quota: { hard: 7000 } } },
    { quota: { hard: 900_000, soft: 400_000 } },
  );
  const resumed = await resume(runtime, { trusted, quota: { hard: 800_000 }, disable: ["log"], budget: 1e6 });
  expect(resumed.inspect("chip").quota).toMatchObject({ hard: 800_000, soft: 400_000 });
  expect(resumed.inspect("own").quota.hard).toBe(7000);
  expect(portableOf(resumed.save()).budget).toBe(1e6);
  resumed.step();
  expect(logOf(resumed)).toEqual([]);
});

test("no chip in an untrusted save exceeds the quotas of resume, even in its top level", async () => {
  const runtime = await runtimeWith({
    chip: { source: "for (let i = 0; i < 1e5; i++);", quota: { load: 1e9, hard: 1e9, debt: 1e9 } },
  });
  const quota = { load: 200_000, hard: 800_000 };
  const [own, strangers] = [await resume(runtime, { quota, trusted: true }), await resume(runtime, { quota })];
  expect([own.inspect("chip").quota.hard, faultIn(own)]).toEqual([1e9, undefined]);
  expect(strangers.inspect("chip").quota).toMatchObject({ ...quota, debt: 1e9 });
  expect(faultIn(strangers).kind).toBe("fuel");
});

test("saving changes nothing in the run", async () => {
  const source = `${COUNTER} const R = output("R", 0); persist({ get x() { return Math.random() + local++; }, set x(_) {} });
    onTick(() => { R.value = Math.random(); });`;
  const [saved, plain] = [await runtimeWith({ chip: source }), await runtimeWith({ chip: source })];
  for (let i = 0; i < 5; i++) {
    saved.save();
    for (const each of [saved, plain]) each.step();
  }
  expect(saved.report()).toEqual(plain.report());
});

test("a mistaken argument of resume gets its cause", async () => {
  const save = (await runtimeWith({})).save();
  await expect(ChipRuntime.resume("game.save")).rejects.toThrow(/save: Expected the bytes .* not text/);
  await expect(ChipRuntime.resume(save, { trusted: "false" })).rejects.toThrow(/"trusted" is true or false/);
  await expect(ChipRuntime.resume(save, { budgt: 5 })).rejects.toThrow(/Did you mean "budget"/);
  expect((await ChipRuntime.resume(save.buffer)).resumed).toBe("portable");
});
