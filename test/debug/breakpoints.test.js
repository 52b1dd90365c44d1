import { describe, expect, test } from "vitest";
import { debugging, stackOf } from "../support/debugging";
import { listen } from "../support/simulation";

const LOOP = {
  "main.ts": [
    "let n = 0;",
    "// Counts.",
    "",
    "onTick(() => {",
    "  for (let i = 0; i < 3; i++) {",
    "    n++;",
    "  }",
    "  print(n);",
    "});",
    "// The end.",
  ],
};

describe("source breakpoints", () => {
  test("a breakpoint moves to the next line with code, or says why it is unverified", async () => {
    const { dbg } = await debugging(LOOP);
    const answers = dbg.setBreakpoints("main.ts", [
      { line: 1 },
      { line: 2 },
      { line: 7 },
      { line: 10 },
      { line: 0 },
      { line: 6, hitCondition: "often" },
    ]);
    expect(answers.map(({ line, verified, message }) => (verified ? line : message))).toEqual([
      1,
      4,
      8,
      "There is no code at or after this line.",
      "A line is a whole number from 1.",
      '"often" is not a hit count, such as 5, >= 5 or % 5.',
    ]);
    expect(dbg.setBreakpoints("other.ts", [{ line: 1 }])).toMatchObject([{ message: "No chip has loaded this file." }]);
    expect(dbg.setBreakpoints("main.ts", [{ line: 2 }])[0].id).toBe(answers[1].id);
  });

  test("a condition selects hits in both directions", async () => {
    const { dbg, go, watch } = await debugging(LOOP);
    const [{ id }] = dbg.setBreakpoints("main.ts", [{ line: 6, condition: "i === 1 && n % 2 === 0" }]);
    const visit = (motion) => [go(motion).breakpoints, watch("n")];
    expect(["continue", "continue", "continue", "reverseContinue", "reverseContinue"].map(visit)).toEqual(
      ["4", "10", "16", "10", "4"].map((n) => [[id], n]),
    );
    expect(go("reverseContinue").reason).toBe("start");
  });

  test.each([
    ["5", [4]],
    [">= 29", [28, 29]],
    ["< 3", [0, 1]],
    ["% 10", [9, 19, 29]],
  ])("the hit count %s gives the same stops forwards, backwards and forwards again", async (hitCondition, wanted) => {
    const { dbg, go, watch } = await debugging(LOOP);
    dbg.setBreakpoints("main.ts", [{ line: 6, hitCondition }]);
    const stops = (motion) => {
      const values = [];
      while (go(motion, { endTick: 10 }).reason === "breakpoint") values.push(Number(watch("n")));
      return values;
    };
    expect([stops("continue"), stops("reverseContinue").reverse(), stops("continue")]).toEqual([
      wanted,
      wanted,
      wanted,
    ]);
  });

  test("a log point writes once for each pass, and does not stop", async () => {
    const { dbg, go, output } = await debugging(LOOP);
    dbg.setBreakpoints("main.ts", [
      { line: 6, condition: "i > 0", logMessage: 'n={n} {["a", { i }]} {"text"} {nope} {' },
      { line: 8 },
    ]);
    go("continue");
    expect(go("continue", { endTick: 1 }).reason).toBe("end");
    expect(output).toEqual(
      [1, 2].map((i) => {
        const text = `n=${i} ["a", { i: ${i} }] text <ReferenceError: 'nope' is not defined> {`;
        return { tick: 0, chip: "chip", file: "main.ts", line: 6, text };
      }),
    );
  });

  test.each(["n +", "missing > 1", "(() => { for (;;); })()"])(
    "the faulty condition %s stops with its error",
    async (condition) => {
      const { dbg, go } = await debugging(LOOP);
      dbg.setBreakpoints("main.ts", [{ line: 8, condition }]);
      expect(go("continue")).toMatchObject({
        reason: "breakpoint",
        tick: 0,
        description: expect.stringContaining("has failed."),
      });
    },
  );

  test("each printed line reaches the listeners once, when its tick completes", async () => {
    const { dbg, go, sim, history } = await debugging({
      "main.ts": ["onTick(() => {", "  print('a');", "  print('b');", "});"],
    });
    const texts = [];
    sim.on("log", ({ text }) => history.isRepeating || texts.push(text));
    dbg.setBreakpoints("main.ts", [{ line: 3 }]);
    expect([go("continue").printed, texts]).toEqual([["a"], []]);
    for (const motion of ["continue", "reverseContinue", "continue", "continue"]) go(motion);
    expect(texts).toEqual(["a", "b", "a", "b"]);
  });

  test("a module that only import() loads has breakpoints", async () => {
    const { dbg, go } = await debugging({ "main.ts": ['await import("./late");'], "late.ts": ["", "print(1);"] });
    expect(dbg.setBreakpoints("late.ts", [{ line: 1 }])).toMatchObject([{ line: 2, verified: true }]);
    expect(stackOf(go("continue"))).toEqual(["(top level) late.ts:2"]);
  });

  test("E2's conditions and log messages are E2", async () => {
    const { dbg, go, output } = await debugging({
      "main.e2": ["@persist N", "runOnTick(1)", "N++", "V = vec(N, 0, 0)", "print(V)"],
    });
    dbg.setBreakpoints("main.e2", [
      { line: 5, condition: "V & N == 3 | 0" },
      { line: 4, logMessage: "{N ^ 2}" },
    ]);
    expect(go("continue").tick).toBe(1);
    expect(output.map(({ text }) => text)).toEqual(["1", "4", "9"]);
  });
});

describe("faults", () => {
  const CASES = {
    "an exception": [
      [
        "function pick(list: number[][], i: number) {",
        "  const row = list[i];",
        "  return row[0];",
        "}",
        "onTick(() => {",
        "  try { pick([], 4); } finally {",
        "    print(1); }",
        "});",
      ],
      { line: 3, kind: "error", locals: { list: "[]", i: "4", row: "undefined" } },
    ],
    "a thrown number": [
      ["onTick(() => {", "  const code = 7;", "  throw code;", "});"],
      { line: 3, kind: "error", locals: { code: "7" } },
    ],
    "a rejection": [
      ["(async () => {", "  const step = 2;", "  await nextTick();", "  throw new Error('late');", "})();"],
      { line: 4, kind: "error", locals: { step: "2" } },
    ],
    "an endless loop": [
      ["onTick(() => {", "  const limit = -1;", "  while (limit < 0) {}", "});"],
      { line: 3, kind: "fuel", locals: { limit: "-1" } },
    ],
    "endless recursion": [
      ["function f(n: string): void {", "  f(n);", "}", "onTick(() => f('x'));"],
      { line: 2, kind: "stack", locals: { n: '"x"' } },
    ],
    "too much memory": [
      ["onTick(() => {", "  const size = 1e7;", "  new Uint8Array(size);", "});"],
      { line: 3, kind: "memory", locals: { size: "10000000" } },
    ],
    "a top level": [
      ["{", "  const early = 1;", "  body('nothing');", "}"],
      { line: 3, kind: "error", locals: { early: "1" } },
    ],
  };

  test.each(Object.entries(CASES))(
    "%s stops at its line, with its variables",
    async (_, [script, { line, kind, locals }]) => {
      const { go, scope, sim } = await debugging(
        { "main.ts": script },
        { chip: { quota: { hard: 100_000, soft: 100_000 } } },
      );
      const stop = go("continue");
      expect([stop.reason, stop.fault.kind, stop.frames[0].line, scope("Locals")]).toEqual([
        "fault",
        kind,
        line,
        locals,
      ]);
      expect(go("continue", { endTick: 5 }).reason).toBe("end");
      expect(sim.report().chips.chip.fault).toEqual(stop.fault);
      expect(go("reverseContinue")).toEqual(stop);
    },
  );

  test("a step back from a fault goes to the line before, and the fault has not been reported yet", async () => {
    const { go, sim } = await debugging({ "main.e2": ["event tick() {", '  local Why = "no"', "  error(Why)", "}"] });
    const faults = listen(sim, "fault");
    expect(go("continue")).toMatchObject({ description: "no", frames: [{ name: "tick", line: 3 }] });
    expect([go("stepBack").frames[0].line, go("stepOver").reason, go("stepOver").reason]).toEqual([2, "step", "fault"]);
    expect(faults).toEqual([]);
  });

  test("a syntax error stops at its line, and stops on faults can be switched off", async () => {
    const { go, dbg } = await debugging({ "main.ts": ["", "let = ;"] });
    expect(dbg.setBreakpoints("main.ts", [{ line: 1 }])).toMatchObject([{ message: "The script does not compile." }]);
    expect(go("continue")).toMatchObject({ reason: "fault", frames: [{ file: "main.ts", line: 2 }] });
    dbg.stopsOnFault = false;
    expect([go("reverseContinue").reason, go("continue", { endTick: 2 }).reason]).toEqual(["start", "end"]);
  });
});

describe("signal breakpoints", () => {
  const scene = { bodies: { base: { box: [10, 10, 10], pos: [0, 0, 20], vel: [0, 0, -10] } } };

  test("a condition stops at the first tick at which it holds, in both directions", async () => {
    const { dbg, go, sim, watch } = await debugging(LOOP, { scene });
    const [{ id }] = dbg.setSignalBreakpoints(["base.pos.z < 10"]);
    const wanted = {
      reason: "signal",
      tick: Math.ceil(sim.tickRate),
      breakpoints: [id],
      description: "base.pos.z < 10",
    };
    expect(go("continue")).toMatchObject(wanted);
    expect(Number(watch("base.pos.z"))).toBeCloseTo(20 - (10 * wanted.tick) / sim.tickRate, 3);
    expect(go("continue").reason).toBe("end");
    expect(go("reverseContinue")).toMatchObject(wanted);
    expect(go("stepBack")).toMatchObject({ tick: wanted.tick - 1, frames: [{ line: 8 }] });
  });

  test("a command between two calls can make a condition true", async () => {
    const { dbg, go, history } = await debugging(LOOP, { scene });
    dbg.setSignalBreakpoints(["base.vel.x > 1 && base.vel.z != 0 || base.pos.z >= 1e3"]);
    go("continue", { endTick: 4 });
    history.execute({ do: "set", signal: "base.vel.x", value: 2 }, "disturbance");
    expect(go("continue")).toMatchObject({ reason: "signal", tick: 5 });
  });

  test("a bad condition is unverified, with the reason", async () => {
    const { dbg } = await debugging(LOOP, { scene });
    const answers = dbg.setSignalBreakpoints(["bse.pos.z < 1", "base.pos.z", "base.pos < 1", ""]);
    expect(answers.map(({ verified }) => verified)).not.toContain(true);
    expect(answers.map(({ message }) => message).join("\n")).toMatch(/"base".*Expected a comparison.*three parts/s);
  });
});
