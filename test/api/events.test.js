import { describe, expect, test } from "vitest";
import { defineApi, Simulation } from "../../runtime/index";
import { shopGame } from "../support/shop-api";
import { simulate } from "../support/simulation";
import { faultIn, logOf, runtimeWith } from "../support/standalone";

const GREETER = 'onEvent("opened", ({ by }) => print(curtime() * 60, by));';

describe.each([
  ["a standalone runtime", (chips, options) => runtimeWith(chips, options)],
  [
    "a simulation",
    (chips, options) => {
      const entries = Object.entries(chips).map(([name, source]) => [name, { source }]);
      return simulate({ world: { tickrate: 60 }, chips: Object.fromEntries(entries) }, options);
    },
  ],
])("in %s, an event", (_, create) => {
  test("reaches only its chip, in its next run and in order", async () => {
    const chips = await create({ chip: GREETER, other: GREETER }, { api: shopGame().api });
    chips.step(2);
    for (const by of ["red", "blue"]) chips.emit("chip", "opened", { by });
    chips.step(2);
    expect([logOf(chips), logOf(chips, "other")]).toEqual([["2 red", "2 blue"], []]);
  });

  test("carries handles and vectors", async () => {
    const game = shopGame();
    const chips = await create(
      { chip: 'onEvent("knocked", ({ door, at }) => door.turn(at.length()))' },
      { api: game.api },
    );
    chips.emit("chip", "knocked", { door: game.doors.get("south"), at: { x: 3, y: 4, z: 0 } });
    chips.step();
    expect(game.doors.get("south").angle).toBe(5);
  });

  test("costs a chip that has no handler for it nothing", async () => {
    const chips = await create({ chip: 'onEvent("knocked", () => {})' }, { api: shopGame().api });
    chips.emit("chip", "opened", { by: "red" });
    chips.step();
    expect(chips.signal("chip.quota.fuel")).toBe(0);
  });

  test("waits through a pause, a reload and a restore", async () => {
    const chips = await create({ chip: GREETER }, { api: shopGame().api });
    chips.pause("chip");
    chips.emit("chip", "opened", { by: "red" });
    chips.step(5);
    chips.reload("chip", GREETER);
    const snapshot = chips.snapshot();
    for (let i = 0; i < 2; i++) {
      chips.restore(snapshot);
      chips.resume("chip");
      chips.step(2);
      expect(logOf(chips)).toEqual(["5 red"]);
    }
  });

  test("in a flood does not fault its chip, and the newest 1,024 arrive", async () => {
    const source =
      'const n = output("N", 0), last = output("Last", ""); onEvent("opened", ({ by }) => { n.value++; last.value = by; });';
    const chips = await create({ chip: source }, { api: shopGame().api });
    for (let i = 0; i < 3000; i++) chips.emit("chip", "opened", { by: `${i}` });
    chips.step(20);
    expect([faultIn(chips), chips.signal("chip.N"), chips.signal("chip.Last")]).toEqual([undefined, 1024, "2999"]);
    expect(logOf(chips)).toEqual([expect.stringContaining("the oldest were dropped")]);
  });

  test("that a command emits arrives in the next tick, whatever the order of the chips", async () => {
    const ring = { command: () => ["before", "after"].map((name) => chips.emit(name, "opened", { by: "bell" })) };
    const api = defineApi({ functions: { ring }, events: { opened: { by: "string" } } });
    const chips = await create({ before: GREETER, chip: "after(0, ring)", after: GREETER }, { api });
    chips.step(3);
    expect([logOf(chips, "before"), logOf(chips, "after")]).toEqual([["1 bell"], ["1 bell"]]);
  });

  test.each([
    [["chp", "opened", { by: "" }], 'Did you mean "chip"?'],
    [["chip", "opend", { by: "" }], 'Did you mean "opened"?'],
    [["chip", "opened", { bye: "" }], 'Did you mean "by"?'],
    [["chip", "opened"], "opened.by: This is missing"],
    [["chip", "opened", { by: 1 }], "opened.by: Expected a string, not 1"],
  ])("is refused for %j", async (args, message) => {
    const chips = await create({ chip: GREETER }, { api: shopGame().api });
    expect(() => chips.emit(...args)).toThrow(message);
  });

  test("with a misspelt name in a script is an error", async () => {
    const chips = await create({ chip: 'onEvent("opend", () => {})' }, { api: shopGame().api });
    expect(faultIn(chips).message).toContain('Did you mean "opened"?');
  });
});

describe("a recording", () => {
  const source = `const sum = output("Sum", 0), north = door("north");
    onEvent("knocked", ({ door, at }) => { sum.value += at.x + door.angle(); door.turn(7); });
    onTick(() => { sum.value += price("apple") + Number(north.isValid()); earn(curtime() < 0.5 ? 1 : -1); });`;
  const scene = { chips: { chip: { source }, runaway: { source: "onTick(() => { for (;;); })" } } };

  async function record() {
    const game = shopGame();
    const sim = await simulate(scene, { api: game.api, budget: 200_000, record: true });
    for (let tick = 0; tick < 20; tick++) {
      game.prices.apple = tick;
      if (tick % 3 === 0) sim.emit("chip", "knocked", { door: game.doors.get("south"), at: [tick, 0, 0] });
      if (tick === 5) sim.pause("chip");
      if (tick === 8) sim.resume("chip");
      if (tick === 10) game.doors.delete("north");
      if (tick === 12) sim.setQuota("runaway", { hard: 1000 });
      sim.step();
    }
    return { game, sim };
  }

  test("replays the answers, the events and the controls without the game", async () => {
    const { sim } = await record();
    // The command throws after 0.5 s.
    sim.step(20);
    const replay = await Simulation.replay(sim.recording());
    replay.step(40);
    expect(faultIn(sim).message).toContain("less than nothing");
    expect(replay.report()).toEqual(sim.report());
    expect(replay.recording()).toBe(sim.recording());
  });

  test("calls no command until its end, and then goes on live", async () => {
    const { sim } = await record();
    const game = shopGame();
    const replay = await Simulation.replay(sim.recording(), { api: game.api });
    replay.step(20 + 3);
    expect(game.gold).toEqual({ chip: 3 });
  });

  test("holds the changes that commands made", async () => {
    const api = defineApi({ functions: { kick: { command: () => sim.push("ball", { impulse: [50, 0, 0] }) } } });
    const chips = { chip: { source: "every(0.05, kick)" } };
    const sim = await simulate(
      { bodies: { ball: { sphere: 5, mass: 1, pos: [0, 0, 500] } }, chips },
      { api, record: true },
    );
    sim.step(10);
    const replay = await Simulation.replay(sim.recording());
    replay.step(10);
    expect(sim.signal("ball.vel.x")).toBeGreaterThan(50);
    expect(replay.hash()).toBe(sim.hash());
  });

  test("refuses an API whose types have changed", async () => {
    const { sim } = await record();
    const api = defineApi({ functions: { price: { returns: "string", query: () => "" } } });
    await expect(Simulation.replay(sim.recording(), { api })).rejects.toThrow("price was recorded with other types");
  });
});
