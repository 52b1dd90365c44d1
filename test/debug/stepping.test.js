import { describe, expect, test } from "vitest";
import { debugging, stackOf } from "../support/debugging";

const COUNTER = {
  "main.ts": [
    'import { twice } from "./lib";',
    "let count = 0;",
    "onTick(function tick() {",
    "  const before: number = count;",
    "  const doubled = twice(before);",
    "  count = doubled + 1;",
    "});",
  ],
  "lib.ts": ["export const twice = (n: number) => {", "  const sum = n + n;", "  return sum;", "};"],
};

const reload = (lines) => ({ do: "reload", chip: "chip", source: lines.join("\n"), files: {} });

describe("steps", () => {
  test("the first step stops in the first top level, and steps over go on into the ticks", async () => {
    const { go, lines, sim } = await debugging(COUNTER);
    expect(stackOf(go("stepInto"))).toEqual(["(top level) lib.ts:1"]);
    expect(lines("stepOver", 6)).toEqual([2, 3, 4, 5, 6, 4]);
    expect(sim.ticks).toBe(1);
  });

  test("a step into a call reaches an imported function, and a step out returns to the call", async () => {
    const { go, dbg } = await debugging(COUNTER);
    dbg.setBreakpoints("main.ts", [{ line: 5 }]);
    go("continue");
    expect(stackOf(go("stepInto"))).toEqual(["twice lib.ts:2", "tick main.ts:5"]);
    expect(stackOf(go("stepOut"))).toEqual(["tick main.ts:5"]);
    expect(stackOf(go("stepOver"))).toEqual(["tick main.ts:6"]);
    expect(go("stepOut")).toMatchObject({ tick: 1, reason: "step", frames: [{ line: 4 }] });
  });

  test.each([
    ["stepOver", "stepBack"],
    ["stepInto", "stepBackInto"],
  ])("%s is undone by %s, with the variables, down to the start", async (forward, backward) => {
    const { go, dbg } = await debugging(COUNTER);
    const state = (stop) => [stop.tick, stackOf(stop), dbg.evaluate("count").value];
    const states = Array.from({ length: 12 }, () => state(go(forward)));
    states.pop();
    while (states.length > 0) expect(state(go(backward))).toEqual(states.pop());
    expect(go(backward)).toMatchObject({ reason: "start", tick: 0, frames: [] });
    expect(stackOf(go(forward))).toEqual(["(top level) lib.ts:1"]);
  });

  test("only the lines that run are visited, and a loop's header is visited once in each iteration", async () => {
    const { lines } = await debugging({
      "main.js": [
        "let total = 0;",
        "for (let i = 0; i < 2; i++) {",
        "  if (i === 1) {",
        "    total += 10;",
        "  }",
        "}",
        "while (total < 12) total++;",
        "print(",
        "  total,",
        ");",
        "if (total < 0) {",
        "  print(0);",
        "}",
      ],
    });
    expect(lines("stepOver", 15)).toEqual([1, 2, 3, 2, 3, 4, 2, 7, 7, 7, 8, 9, 11, undefined, undefined]);
  });

  test("a break or a continue is visited exactly when it runs", async () => {
    const { lines } = await debugging({
      "main.js": [
        "for (const n of [1, 2, 3, 4]) {",
        "  if (n === 1) {",
        "    continue;",
        "  }",
        "  switch (n) {",
        "    case 2:",
        "      print(n);",
        "      break;",
        "    default:",
        "      print(0);",
        "  }",
        "  if (n === 3) {",
        "    break;",
        "  }",
        "}",
      ],
    });
    expect(lines("stepOver", 14)).toEqual([1, 2, 3, 2, 5, 7, 8, 12, 2, 5, 10, 12, 13, undefined]);
  });

  test("a variable has its value on the line after its declaration", async () => {
    const { lines, scope } = await debugging({ "main.js": ["(() => {", "  var n = 5;", "  n.toFixed();", "})();"] });
    expect([lines("stepInto", 4), scope("Locals")]).toEqual([[1, 4, 2, 3], { n: "5" }]);
  });

  test("a step over an await goes on in the same call, past other handlers", async () => {
    const { go, dbg } = await debugging({
      "main.ts": [
        "let ticks = 0;",
        "onTick(() => { ticks++; });",
        "async function slow() {",
        "  await sleep(0.1);",
        "  print(ticks);",
        "}",
        "slow();",
      ],
    });
    dbg.setBreakpoints("main.ts", [{ line: 4 }]);
    go("continue");
    const stop = go("stepOver");
    expect(stackOf(stop)).toEqual(["slow main.ts:5"]);
    expect(stop.tick).toBeGreaterThan(5);
  });

  test("a step stays in its chip, unless another chip has a breakpoint", async () => {
    const { go, dbg } = await debugging(
      { "a.ts": ["onTick(() => {", "  print(1);", "});"], "b.ts": ["onTick(() => {", "  print(2);", "});"] },
      { scene: { chips: { other: { script: "b.ts" } } } },
    );
    expect(go("stepInto", { chip: "other" })).toMatchObject({ chip: "other", frames: [{ file: "b.ts", line: 1 }] });
    expect([go("stepOver").chip, go("stepOver").chip]).toEqual(["other", "other"]);
    dbg.setBreakpoints("a.ts", [{ line: 2 }]);
    expect(go("stepOver")).toMatchObject({ chip: "chip", reason: "breakpoint", tick: 2 });
  });

  test("steps cross a hot reload in both directions, and show each version's source", async () => {
    const [first, second] = [
      ["const state = persist({ n: 0 });", "onTick(() => { state.n += 1; });"],
      ["", "const state = persist({ n: 0 });", "onTick(() => { state.n += 100; });"],
    ];
    const { go, dbg, history, watch, scope } = await debugging({ "main.ts": first });
    go("continue", { endTick: 3 });
    history.execute(reload(second), "edit");
    expect(go("stepOver")).toMatchObject({ tick: 3, frames: [{ name: "(top level)", line: 2 }] });
    go("stepOver");
    expect(scope("Persist")).toEqual({ n: "3" });
    go("stepOver");
    expect([go("stepOver").tick, watch("state.n"), dbg.source("main.ts")]).toEqual([4, "103", second.join("\n")]);
    const back = Array.from({ length: 4 }, () => go("stepBack")).map(({ tick, frames }) => [tick, frames[0].line]);
    expect(back).toEqual([
      [3, 3],
      [3, 3],
      [3, 2],
      [2, 2],
    ]);
    expect([watch("state.n"), dbg.source("main.ts")]).toEqual(["2", first.join("\n")]);
  });

  test("the world follows the stop, and a seek or a command ends it", async () => {
    const base = { box: [10, 10, 10], vel: [10, 0, 0] };
    const { go, dbg, sim, history } = await debugging(COUNTER, { scene: { bodies: { base } } });
    dbg.setBreakpoints("main.ts", [{ line: 4, hitCondition: "% 50" }]);
    go("continue");
    expect([go("continue").tick, history.lastTick]).toEqual([99, 99]);
    expect(go("reverseContinue").tick).toBe(49);
    expect(sim.signal("base.pos.x")).toBeCloseTo((10 * 49) / sim.tickRate, 3);
    history.seek(20);
    expect(dbg.stop).toBeUndefined();
    expect(go("stepInto").tick).toBe(20);
    history.execute({ do: "set", signal: "base.vel.x", value: 0 }, "disturbance");
    expect([dbg.stop, dbg.scopes()]).toEqual([undefined, []]);
  });

  test("a call of run is bounded, and pause stops between ticks in either direction", async () => {
    const { dbg, scope, watch } = await debugging(COUNTER);
    expect(dbg.run({ motion: "continue", maxTicks: 150 })).toEqual({ output: [] });
    expect(dbg.pause()).toMatchObject({ reason: "pause", tick: 150, frames: [] });
    expect([Object.keys(scope("Signals")), watch("base.pos")]).toEqual([["base", "chip", "world"], "vec(0, 0, 100)"]);
    expect(dbg.run({ motion: "reverseContinue", maxTicks: 1 }).stop).toBeUndefined();
    const { tick } = dbg.pause();
    expect(tick).toBeGreaterThan(100);
    expect(tick).toBeLessThan(150);
  });

  test("E2 steps through includes, functions and events, without the library's frames", async () => {
    const { go, lines } = await debugging({
      "main.e2": [
        "@persist N",
        '#include "lib"',
        "event tick() {",
        "  N = bump(N)",
        "  if (N > 5) {",
        "    print(N)",
        "  }",
        "}",
      ],
      "lib.e2": ["function number bump(X) {", "  local Y = X + 1", "  return Y", "}"],
    });
    expect(stackOf(go("stepInto"))).toEqual(["(top level) main.e2:2"]);
    expect(stackOf(go("stepInto"))).toEqual(["(top level) lib.e2:1", "(top level) main.e2:2"]);
    expect(stackOf(go("stepOver"))).toEqual(["tick main.e2:4"]);
    expect(stackOf(go("stepInto"))).toEqual(["bump lib.e2:2", "tick main.e2:4"]);
    expect(lines("stepOver", 4)).toEqual([3, 5, 4, 5]);
    expect(lines("stepBack", 3)).toEqual([4, 5, 4]);
  });
});
