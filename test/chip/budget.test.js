import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { shopGame } from "../support/shop-api";
import { SEEDED, simulate } from "../support/simulation";
import { faultIn, logOf, runtimeWith } from "../support/standalone";

/** A chip that counts its finished runs, each of which uses just over this much fuel. */
const worker = (fuel, owner = "") => ({
  owner,
  source: `const runs = output("Runs", 0); onTick(() => { while (fuelUsed() < ${fuel}); runs.value++; });`,
});
const runaway = (owner = "") => ({ owner, source: "onTick(() => { for (;;); });" });

const many = (count, stem, make) => Object.fromEntries(Array.from({ length: count }, (_, i) => [stem + i, make(i)]));
const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);
const runsOf = (chips, names) => Object.keys(names).map((name) => chips.signal(`${name}.Runs`));
const fuelOf = (chips) => sum(Object.values(chips.usage()).map(({ fuel }) => fuel));

test.each([
  ["its own owner", () => "red"],
  ["one other owner", () => "blue"],
  ["200 other owners", (i) => `owner${i}`],
])("a modest chip runs in every tick beside 200 runaways of %s", async (_, ownerOf) => {
  const budget = 900_000;
  const chips = await runtimeWith(
    { ...many(200, "r", (i) => runaway(ownerOf(i))), chip: worker(2000, "red") },
    { budget },
  );
  for (let tick = 1; tick <= 10; tick++) {
    chips.step();
    expect(chips.signal("chip.Runs")).toBe(tick);
    expect(fuelOf(chips)).toBeLessThanOrEqual(budget);
  }
  // The budget is below the `hard` quota, so no runaway has had the fuel to exceed its own quota.
  expect(Object.values(chips.report().chips).filter(({ fault }) => fault)).toEqual([]);
});

test("no tick exceeds the budget, no chip faults, and every chip within its share runs in every tick", async () => {
  const chip = fc.record({ fuel: fc.integer({ min: 0, max: 60_000 }), owner: fc.constantFrom("a", "b", "c") });
  const budgets = fc.integer({ min: 1, max: 200_000 });
  await fc.assert(
    fc.asyncProperty(fc.array(chip, { minLength: 1, maxLength: 8 }), budgets, async (list, budget) => {
      const chips = await runtimeWith(
        many(list.length, "c", (i) => worker(list[i].fuel, list[i].owner)),
        { budget },
      );
      for (let tick = 0; tick < 8; tick++) {
        chips.step();
        expect(fuelOf(chips)).toBeLessThanOrEqual(budget);
      }
      const owners = new Set(list.map(({ owner }) => owner)).size;
      for (const [i, { fuel, owner }] of list.entries()) {
        const share = budget / owners / list.filter((other) => other.owner === owner).length;
        expect(faultIn(chips, `c${i}`)).toBeUndefined();
        // The rest of a run takes less than 3,000.
        if (fuel + 3000 < share) expect(chips.signal(`c${i}.Runs`)).toBe(8);
      }
    }),
    { ...SEEDED, numRuns: 25 },
  );
});

test("owners get equal fuel whatever their numbers of chips, and so do an owner's chips", async () => {
  const [red, blue] = [many(4, "red", () => worker(30_000, "red")), many(12, "blue", () => worker(30_000, "blue"))];
  // Four runs fit in a tick, so each owner gets two.
  const chips = await runtimeWith({ ...blue, ...red }, { budget: 130_000 });
  chips.step(121);
  for (const runs of runsOf(chips, red)) expect(Math.abs(runs - (2 * 120) / 4)).toBeLessThanOrEqual(3);
  for (const runs of runsOf(chips, blue)) expect(Math.abs(runs - (2 * 120) / 12)).toBeLessThanOrEqual(3);
});

test("fuel that other chips leave unused goes to a chip that needs more than its share", async () => {
  const chips = await runtimeWith({ chip: worker(150_000), ...many(19, "idle", () => "") }, { budget: 200_000 });
  chips.step(10);
  expect(chips.signal("chip.Runs")).toBe(10);
});

test("a budget that every chip fits in changes nothing", async () => {
  const reports = [];
  for (const budget of [undefined, 10_000_000]) {
    const chips = await runtimeWith(
      { a: worker(5000), b: 'const x = input("X", 0); onTick(() => print(x.value))' },
      { budget },
    );
    chips.wire("b.X", "a.Runs");
    chips.step(5);
    reports.push(chips.report());
  }
  expect(reports[1]).toEqual(reports[0]);
});

test("a runaway still faults when the budget has room for its whole quota", async () => {
  const chips = await runtimeWith(many(6, "r", runaway.bind(null, "")), { budget: 250_000, quota: { hard: 100_000 } });
  chips.step(5);
  expect(Object.values(chips.report().chips).map(({ fault }) => fault?.kind)).toEqual(Array(6).fill("fuel"));
  chips.step();
  expect(fuelOf(chips)).toBe(0);
});

test("perf() keeps a chip within its share", async () => {
  const source = 'const runs = output("Runs", 0); onTick(() => { while (perf()); runs.value++; });';
  const greedy = many(10, "c", () => source);
  const chips = await runtimeWith(greedy, { budget: 300_000 });
  chips.step(5);
  expect(runsOf(chips, greedy)).toEqual(Array(10).fill(5));
});

describe("a run that the budget cuts short", () => {
  const HEAVY = `const runs = output("Runs", 0), work = input("Work", 90_000);
    const finish = (text) => { print(text); earn(1); runs.value++; while (fuelUsed() < work.value); };
    onEvent("opened", ({ by }) => finish(by));`;

  test("leaves no trace but its fuel, and its event is delivered once when it fits", async () => {
    const game = shopGame();
    const chips = await runtimeWith({ chip: HEAVY }, { api: game.api, budget: 50_000 });
    chips.emit("chip", "opened", { by: "red" });
    chips.step(3);
    expect([logOf(chips), game.gold, chips.signal("chip.Runs")]).toEqual([[], {}, 0]);
    expect(chips.usage()[""]).toMatchObject({ chips: 1, fuel: 50_000, putOff: 1 });
    chips.set("chip.Work", 0);
    chips.step(3);
    expect([logOf(chips), game.gold, chips.usage()[""].putOff]).toEqual([["red"], { chip: 1 }, 0]);
  });

  test("adds no debt, and is explained in the log if it never fits", async () => {
    const chips = await runtimeWith({ chip: worker(20_000) }, { budget: 10_000, quota: { soft: 1000, debt: 50_000 } });
    chips.step(120);
    expect([faultIn(chips), logOf(chips)]).toEqual([undefined, [expect.stringContaining("which is 10000 fuel")]]);
  });

  test("keeps its collision for a later tick", async () => {
    const source =
      'const work = input("Work", 90_000); onCollision(() => { while (fuelUsed() < work.value); print("hit"); });';
    const scene = { bodies: { ball: { sphere: 5, pos: [0, 0, 6] } }, chips: { chip: { on: "ball", source } } };
    const sim = await simulate({ ...scene, world: { ground: true, gravity: 600 } }, { budget: 50_000 });
    sim.step(30);
    sim.set("chip.Work", 0);
    sim.step();
    expect(logOf(sim)).toEqual(["hit"]);
  });
});

test("a snapshot restores the scheduler's state", async () => {
  const chips = await runtimeWith(
    many(7, "c", (i) => worker(9000 * i, `o${i % 3}`)),
    { budget: 70_000 },
  );
  chips.step(7);
  const snapshot = chips.snapshot();
  const future = () => Array.from({ length: 10 }, () => chips.step() ?? chips.signals());
  const first = future();
  chips.restore(snapshot);
  expect(future()).toEqual(first);
});

describe("a paused chip", () => {
  test("does not run, and gives its share to the others", async () => {
    const chips = await runtimeWith(
      { chip: worker(0), other: "onTick(() => print(Math.round(fuelLeft() / 10_000)))" },
      { budget: 200_000 },
    );
    chips.step();
    chips.pause("chip");
    chips.step();
    expect(chips.report().chips.chip.paused).toBe(true);
    chips.resume("chip");
    chips.step();
    expect([chips.signal("chip.Runs"), logOf(chips, "other")]).toEqual([2, ["10", "20", "10"]]);
  });

  test("fires an overdue repeating timer once, and then keeps its phase", async () => {
    const chips = await runtimeWith({ chip: "every(10 / 60, () => print(Math.round(curtime() * 60)))" });
    chips.pause("chip");
    chips.step(45);
    chips.resume("chip");
    chips.step(20);
    expect(logOf(chips)).toEqual(["45", "50", "60"]);
  });

  test("is not faulted by the timers that fell due meanwhile", async () => {
    const source = `const fired = output("Fired", 0);
      for (let i = 1; i <= 40; i++) after(i / 60, () => { const end = fuelUsed() + 40_000; while (fuelUsed() < end); fired.value++; });`;
    const chips = await runtimeWith({ chip: source });
    chips.pause("chip");
    chips.step(60);
    chips.resume("chip");
    chips.step(40);
    expect([faultIn(chips), chips.signal("chip.Fired")]).toEqual([undefined, 40]);
  });
});

test("setQuota changes only the given quotas of a running chip", async () => {
  const chips = await runtimeWith({ chip: { ...worker(20_000), quota: { hard: 30_000 } } });
  chips.setQuota("chip", { soft: 25_000 });
  chips.step(2);
  chips.setQuota("chip", { hard: 10_000 });
  chips.step(2);
  expect([chips.signal("chip.Runs"), faultIn(chips).message]).toEqual([2, expect.stringContaining("may use 10000")]);
  expect(() => chips.setQuota("chip", { hrad: 1 })).toThrow('Did you mean "hard"?');
});
