import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, onTestFinished, test } from "vitest";
import { TrackedFiles } from "../../runtime/history/index";
import { Simulation } from "../../runtime/index";
import { attach, debugging, historyOf } from "../support/debugging";
import { shopGame } from "../support/shop-api";
import { SEEDED, simulate } from "../support/simulation";
import { runLength } from "../support/soak";

const FILES = {
  "pilot.ts": `import { lift } from "./lift";
const me = body(), out = output("Out", 0), gain = param("Gain", 2), push = input("Push", 0);
const state = persist({ list: [] as number[] });
(async () => { for (;;) {
  await sleep(0.05);
  state.list = [];
} })();
onTick(() => {
  const cycle: { self?: object; data: number[] } = { data: Array(40).fill(0) };
  cycle.self = cycle;
  state.list.push(Math.random() + fuelUsed() + memoryLeft());
  me.applyForce(lift(me, gain + push.value));
  out.value = state.list.reduce((sum, each) => sum + each, 0);
  print(out.value);
});`,
  "lift.ts": `export function lift(me: Body, gain: number) {
  const error = 50 - me.pos().z;
  return vec(0, 0, me.mass() * error * gain * 0.1);
}`,
  "spin.e2": `@inputs In
@outputs Sum
@persist Seen:table
function number half(X) { return X / 2 }
event tick() {
  Seen[Seen:count() + 1, number] = random() + ops()
  Sum = half(In) + Seen[Seen:count(), number]
  entity():applyTorque(vec(0, 0, 500))
}`,
  "crash.js": `let ticks = 0;
onTick(() => {
  if (++ticks > 20) for (;;) ticks++;
});`,
};

const SCENE = {
  bodies: { base: { box: [20, 20, 20], pos: [0, 0, 30] }, crate: { box: [10, 10, 10], pos: [5, 0, 55] } },
  chips: {
    pilot: { script: "pilot.ts", on: "base" },
    spin: { script: "spin.e2", on: "crate" },
    crash: { script: "crash.js", quota: { hard: 20_000, soft: 20_000 } },
  },
  wires: { "spin.In": "pilot.Out" },
};

const TICKS = 45;

const COMMANDS = [
  { tick: 0, kind: "disturbance", do: "set", signal: "pilot.Push", value: 1 },
  { tick: 5, kind: "edit", do: "reload", chip: "pilot", source: `\n${FILES["pilot.ts"]}`, files: FILES },
  { tick: 9, kind: "edit", do: "set", signal: "pilot.Gain", value: 3 },
  { tick: 34, kind: "edit", do: "add", contents: { chips: { late: { script: "spin.e2", on: "base" } } }, files: FILES },
];

/** A history of `SCENE` that notes the state after each tick, each time that the tick is run. */
async function observed() {
  const files = new TrackedFiles(FILES);
  const sim = await Simulation.create({ version: 1, ...SCENE }, { files: files.read, record: true });
  const [states, events] = [[], []];
  const history = historyOf(sim, files, COMMANDS, () => {
    const usage = Object.entries(sim.signals()).filter(([name]) => name.includes(".quota."));
    states.push([sim.ticks, sim.hash(), usage]);
  });
  for (const kind of ["log", "fault", "collision"]) sim.on(kind, (event) => history.isRepeating || events.push(event));
  sim.step(0);
  return { sim, history, states, events };
}

const EXPRESSIONS = [
  "Math.random() < 0.5",
  "(state.list.push(1), out.value = 9, push.onChange(() => {}), print('watch'), true)",
  "me.applyForce(vec(0, 0, 1e6))",
  "(me.setPos(vec(0, 0, 900)), mark('m', vec()), onTick(() => {}))",
  "(() => { for (;;) state.list.push([]); })()",
  "Seen:remove(1) + random()",
  "half(3)",
  "base.pos.z",
];

const expression = fc.constantFrom(...EXPRESSIONS);
const optional = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
const breakpoint = fc.record({
  line: fc.integer({ min: 1, max: 15 }),
  condition: optional(expression),
  hitCondition: optional(fc.constantFrom("2", "% 3")),
  logMessage: optional(expression.map((each) => `{${each}}`)),
});

const MOTIONS = ["continue", "stepOver", "stepInto", "stepOut", "reverseContinue", "stepBack", "stepBackInto"];

/** Each request is a method of the debugger and its arguments. */
const request = fc.oneof(
  {
    weight: 5,
    arbitrary: fc.tuple(
      fc.constant("run"),
      fc.record({ motion: optional(fc.constantFrom(...MOTIONS)), maxTicks: fc.nat(20), endTick: fc.constant(TICKS) }),
    ),
  },
  fc.tuple(
    fc.constant("setBreakpoints"),
    fc.constantFrom(...Object.keys(FILES)),
    fc.array(breakpoint, { maxLength: 2 }),
  ),
  fc.tuple(fc.constant("setSignalBreakpoints"), fc.subarray(["crate.pos.z < 45", "pilot.Gain > 2"])),
  { weight: 2, arbitrary: fc.tuple(fc.constant("evaluate"), expression, fc.nat(1)) },
  fc.constantFrom(["pause"], ["profile"], ["scopes"]),
);

test("random requests change no hash, no use of fuel or memory, and no event", async () => {
  const plain = await observed();
  onTestFinished(() => plain.sim.dispose());
  while (plain.sim.ticks < TICKS + 5) plain.history.step();
  const faults = Object.values(plain.sim.report().chips).map(({ fault }) => fault?.kind);
  expect(faults).toEqual([undefined, undefined, "fuel", undefined]);
  const reasons = new Set();
  const property = fc.asyncProperty(fc.array(request, { minLength: 30, maxLength: 30 }), async (requests) => {
    const { sim, history, states, events } = await observed();
    try {
      const { dbg } = await attach(sim, history);
      dbg.setBreakpoints("pilot.ts", [{ line: 13, condition: EXPRESSIONS[1], hitCondition: "% 7" }]);
      for (const [method, ...args] of requests) {
        const answer = dbg[method](...args);
        if (method === "scopes") for (const { reference } of answer) dbg.variables(reference);
        reasons.add(dbg.stop?.reason);
        expect(dbg.stop?.tick ?? sim.ticks).toBe(sim.ticks);
      }
      dbg.detach();
      while (sim.ticks < TICKS + 5) history.step();
      expect(states).toEqual(states.map(([tick]) => plain.states[tick - 1]));
      expect(events).toEqual(plain.events);
      expect([sim.report(), sim.recording()]).toEqual([plain.sim.report(), plain.sim.recording()]);
    } finally {
      sim.dispose();
    }
  });
  await fc.assert(property, { ...SEEDED, numRuns: runLength({ quick: 2, soak: 40 }), endOnFailure: true });
  expect([...reasons]).toEqual(expect.arrayContaining(["step", "breakpoint"]));
}, 300_000);

const EXAMPLES = readdirSync("scripts", { recursive: true }).filter((path) => path.endsWith(".scene.json"));

test.each(runLength({ quick: ["e2-hover/e2-hover.scene.json"], soak: EXAMPLES }))(
  "%s has the same report when every instruction is traced, and its lines account for its fuel",
  async (path) => {
    const files = (name) => readFileSync(`scripts/${path.replace(/[^/]*$/, name)}`, "utf8");
    const open = () => simulate(readFileSync(`scripts/${path}`, "utf8"), { files, record: true });
    const [plain, traced] = [await open(), await open()];
    const fuel = {};
    for (let tick = 0; tick < 30; tick++) {
      plain.step();
      for (const chip of Object.keys(plain.report().chips))
        fuel[chip] = (fuel[chip] ?? 0) + plain.signal(`${chip}.quota.fuel`);
    }
    const { dbg, go } = await attach(traced);
    go("continue", { endTick: 30 });
    const { chips } = dbg.profile();
    expect(traced.report()).toEqual(plain.report());
    for (const { chip, fuel: total, overhead } of chips) {
      expect(total).toBe(fuel[chip]);
      expect(overhead).toBeGreaterThan(0);
      expect(overhead).toBeLessThan(total);
    }
  },
);

describe("a game's code", () => {
  const SHOP = {
    "shop.ts": [
      'const out = output("Out", roll());',
      "onTick(() => {",
      '  const paid = price("apple") + roll();',
      "  earn(paid);",
      "  out.value += paid;",
      "});",
    ],
  };

  async function shop() {
    const game = Object.assign(shopGame(), { rolls: 0 });
    const functions = { roll: { returns: "number", fuel: 1, call: () => ++game.rolls } };
    return { game, ...(await debugging(SHOP, { options: { api: game.api, functions } })) };
  }

  /** The top level rolls 1, and the ticks roll 2, 3 and so on. An apple costs 3. */
  const goldAfter = (ticks) => 3 * ticks + (ticks * (ticks + 3)) / 2;

  test("a repeated run gets the first answers, and calls nothing twice", async () => {
    const { game, dbg, go, watch, sim, history } = await shop();
    dbg.setBreakpoints("shop.ts", [{ line: 2 }, { line: 4, condition: "paid % 20 === 0" }]);
    expect([go("continue").frames[0].line, watch("out.value")]).toEqual([2, "1"]);
    const visit = (motion) => [go(motion).tick, watch("paid")];
    expect(["continue", "continue", "reverseContinue", "continue"].map(visit)).toEqual([
      [15, "20"],
      [35, "40"],
      [15, "20"],
      [35, "40"],
    ]);
    expect(["roll()", 'price("apple")', "earn(1)"].map((each) => dbg.evaluate(each).error)).toEqual(
      Array(3).fill("The debugger does not call the game's functions"),
    );
    go("continue", { endTick: 40 });
    history.seek(3);
    history.seek(40);
    expect([game.rolls, game.gold.chip, sim.signal("chip.Out")]).toEqual([41, goldAfter(40), 1 + goldAfter(40)]);
  });

  test("a command in the past starts a branch, whose calls reach the game", async () => {
    const { game, go, history } = await shop();
    go("continue", { endTick: 10 });
    history.seek(4);
    history.execute({ do: "set", signal: "base.vel.x", value: 1 }, "disturbance");
    go("continue", { endTick: 10 });
    expect(game.rolls).toBe(11 + 6);
  });

  test("a recording is debugged from its top level to its fault, across a reload, without the game", async () => {
    const { go: record, sim: original, history } = await shop();
    record("continue", { endTick: 40 });
    const source = [
      "const first = roll();",
      "onTick(() => {",
      "  const rolled = roll();",
      "  if (rolled > first + 5) earn(-1);",
      "});",
    ];
    history.execute({ do: "reload", chip: "chip", source: source.join("\n"), files: {} }, "edit");
    original.step(10);
    const sim = await Simulation.replay(original.recording());
    onTestFinished(() => sim.dispose());
    const { dbg, go, watch } = await attach(sim);
    expect(go("stepInto").frames).toMatchObject([{ name: "(top level)", line: 1 }]);
    expect(go("continue")).toMatchObject({
      reason: "fault",
      fault: original.report().chips.chip.fault,
      frames: [{ line: 4 }],
    });
    expect(watch("rolled - first")).toBe("6");
    dbg.setBreakpoints("shop.ts", [{ line: 5 }]);
    expect([go("reverseContinue").tick, watch("paid"), dbg.source("shop.ts")]).toEqual([
      39,
      "44",
      SHOP["shop.ts"].join("\n"),
    ]);
    expect(go("stepOver").frames).toMatchObject([{ name: "(top level)", line: 1 }]);
    dbg.stopsOnFault = false;
    go("continue", { endTick: sim.length });
    expect(sim.report()).toEqual(original.report());
  });
});

test("the top levels of a resumed save are debugged with its persisted values", async () => {
  const { sim: original } = await debugging({
    "main.ts": ["const state = persist({ n: 0 });", "onTick(() => state.n++);"],
  });
  original.step(7);
  const sim = await Simulation.resume(original.save(), { record: true });
  onTestFinished(() => sim.dispose());
  const { go, watch } = await attach(sim);
  go("stepInto");
  expect([go("stepOver"), watch("state.n")]).toMatchObject([
    { tick: 7, frames: [{ name: "(top level)", line: 2 }] },
    "7",
  ]);
  go("continue", { endTick: 12 });
  expect([go("stepInto").tick, watch("state.n")]).toEqual([12, "12"]);
});

test("a save that resumes exactly has no top level to debug, and keeps its recording", async () => {
  const { sim: original } = await debugging({ "main.ts": ["let n = 0;", "onTick(() => n++);"] });
  original.step(7);
  const sim = await Simulation.resume(original.save(), { record: true, trusted: true });
  onTestFinished(() => sim.dispose());
  const { go, watch } = await attach(sim);
  expect([go("stepInto"), watch("n")]).toMatchObject([{ tick: 7, frames: [{ line: 2 }] }, "7"]);
  expect(go("stepBack")).toMatchObject({ reason: "start", tick: 7 });
  go("continue", { endTick: 12 });
  original.step(5);
  expect(sim.recording()).toBe(original.recording());
});
