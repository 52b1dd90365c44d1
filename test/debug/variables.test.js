import { describe, expect, test } from "vitest";
import { debugging } from "../support/debugging";

/** Stops at the line that has the word `here`. */
async function stoppedAt(scripts, options) {
  const session = await debugging(scripts, options);
  for (const [file, lines] of Object.entries(scripts)) {
    const line = lines.findIndex((each) => each.includes("here")) + 1;
    if (line) session.dbg.setBreakpoints(file, [{ line }]);
  }
  expect(session.go("continue").reason).toBe("breakpoint");
  return session;
}

const CONTROLLER = {
  "main.ts": [
    'import { GAIN as gain } from "./lib";',
    'const target = input("Target", vec(1, 2, 3));',
    'const out = output("Out", 0);',
    'const kp = param("Kp", 4);',
    'const state = persist({ list: [1, 2], seen: new Map([["a", 1]]) });',
    "function make(offset: number) {",
    "  return function step(dt = 0.5) {",
    "    const x = 1;",
    "    for (let i = 0; i < 2; i++) { const gone = i; }",
    "    {",
    "      const x = 2, base = body();",
    "      out.value = x * offset * gain;",
    "      print(x); // here",
    "      const later = 3;",
    "    }",
    "  };",
    "}",
    "const step = make(10);",
    "onTick(() => { const outer = ang(0, 90, 0); step(); });",
  ],
  "lib.ts": ["export const GAIN = 3;"],
};

describe("TypeScript", () => {
  test("each scope has the variables that the line can see", async () => {
    const { scope, dbg } = await stoppedAt(CONTROLLER);
    expect(dbg.scopes().map(({ name }) => name)).toEqual(["Locals", "Closure", "Globals", "Persist", "Ports"]);
    expect(scope("Locals")).toEqual({ dt: "0.5", x: "2", base: 'body("base")' });
    expect(scope("Closure")).toEqual({ offset: "10" });
    expect(scope("Globals")).toEqual({
      gain: "3",
      target: "{ value: vec(1, 2, 3) }",
      out: "{ value: 60 }",
      kp: "4",
      state: '{ list: [1, 2], seen: Map(1) { "a": 1 } }',
      make: "function make",
      step: "function step",
    });
    expect(scope("Persist")).toEqual({ list: "[1, 2]", seen: 'Map(1) { "a": 1 }' });
    expect(scope("Ports")).toEqual({ Target: "vec(1, 2, 3)", Out: "60", Kp: "4" });
    expect(scope("Locals", 1)).toEqual({ outer: "ang(0, 90, 0)" });
  });

  test("values expand to their members, and a long list to ranges", async () => {
    const { dbg, valuesOf, byName, scopeReference } = await stoppedAt(CONTROLLER);
    expect(valuesOf(byName(scopeReference("Locals")).base.reference)).toMatchObject({
      pos: "vec(0, 0, 100)",
      mass: "100",
    });
    expect(valuesOf(byName(scopeReference("Ports")).Target.reference)).toEqual({ x: "1", y: "2", z: "3" });
    const vector = dbg.evaluate("vec(1 / 3, 0, 0)");
    expect([vector.type, valuesOf(vector.reference).x]).toEqual(["Vec", String(1 / 3)]);
    const ranges = byName(dbg.evaluate("Array.from({ length: 250 }, (_, i) => 2 * i)").reference);
    expect(Object.keys(ranges)).toEqual(["[0 … 99]", "[100 … 199]", "[200 … 249]"]);
    expect(valuesOf(ranges["[200 … 249]"].reference)[249]).toBe("498");
    expect(dbg.variables(1e9)).toEqual([]);
  });

  test.each([
    ["x + offset + (kp as number)", "16"],
    ["target.value.length() ** 2", "14"],
    ["base.pos().x", "0"],
    ["base.pos.x", "0"],
    ['"é\\0😀"', '"é\\u0000😀"'],
    ["[1n, -0, null, Symbol('s')]", "[1n, -0, null, Symbol(s)]"],
    ["new (class Point { x = 1; get y() { for (;;); } })()", "Point { x: 1 }"],
    ["({ get y() { for (;;); }, toString() { for (;;); } })", "{ y: (getter), toString: function toString }"],
    ["(() => { const a: unknown[] = []; a.push(a); return a; })()", "[[[…]]]"],
    ["[new Set([1]), new Float64Array(2), new RangeError('r')]", "[Set(1) [1], Float64Array(2) [0, 0], RangeError: r]"],
  ])("the watch %s shows %s", async (expression, value) => {
    expect((await stoppedAt(CONTROLLER)).dbg.evaluate(expression).value).toBe(value);
  });

  test("a watch leaves no trace, and a runaway one is stopped", async () => {
    const { dbg, watch, scope, go, sim } = await stoppedAt(CONTROLLER);
    expect(
      watch(
        "(state.list.push(3), out.value = 5, base.applyForce(vec(0, 0, 1e4)), print('w'), [state.list, out.value])",
      ),
    ).toBe("[[1, 2, 3], 5]");
    expect([scope("Persist").list, scope("Ports").Out, watch("base.vel()")]).toEqual(["[1, 2]", "60", "vec(0, 0, 0)"]);
    const errors = [
      "(() => { for (;;); })()",
      "(function f(): number { return f() + 1; })()",
      "'x'.repeat(1e8)",
      "gone",
      "1 +",
      " ",
    ];
    expect(errors.map((each) => dbg.evaluate(each).error)).toEqual([
      "Out of fuel: an expression may use 2000000",
      "Too much recursion",
      "Out of memory",
      "ReferenceError: 'gone' is not defined",
      expect.stringContaining("Unexpected token"),
      "The expression is empty",
    ]);
    expect(dbg.evaluate("x", 5)).toEqual({ error: "There is no such frame" });
    go("continue");
    expect([sim.signal("base.vel.z"), sim.report().chips.chip.log]).toEqual([0, ["2"]]);
  });

  test("a method has its this, and a generator its variables", async () => {
    const { scope, watch, dbg } = await stoppedAt({
      "main.js": [
        "class Tank {",
        "  level = 3;",
        "  *drain({ by }) {",
        "    yield 0;",
        "    yield this.level - by; // here",
        "  }",
        "}",
        "[...new Tank().drain({ by: 1 })];",
      ],
    });
    expect(dbg.stop.frames.map(({ name }) => name)).toEqual(["drain", "(top level)"]);
    expect([scope("Locals"), watch("this.level * by")]).toEqual([{ this: "Tank { level: 3 }", by: "1" }, "3"]);
  });
});

describe("E2", () => {
  const SCRIPT = {
    "main.e2": [
      "@inputs Height",
      "@outputs Force:vector",
      "@persist Seen:table",
      'Name = "é"',
      'Seen["a", number] = 1, Seen[2, array] = array(5, vec2(1, 2), ang(0, 90, 0))',
      "Force = vec(0, 0, 9)",
      "function number scale(K) { return K * 2 }",
      "function go(Times) {",
      "  local X = 1",
      "  const Add = function(Y:number) {",
      "    for (I = 3, 3) {",
      '      local Times = "inner", local Me = entity()',
      "      print(X + Y) # here",
      "    }",
      "  }",
      "  Add(4)",
      "}",
      "go(7)",
    ],
  };

  test("variables have their source names and E2's types", async () => {
    const { scope, byName, scopeReference, valuesOf } = await stoppedAt(SCRIPT);
    expect(scope("Locals")).toEqual({ Y: "4", I: "3", Times: '"inner"', Me: "entity()" });
    expect(scope("Closure")).toEqual({ X: "1" });
    expect(scope("Locals", 1)).toEqual({ Times: "7", X: "1", Add: "function(n)" });
    expect(scope("Globals")).toEqual({ Name: '"é"' });
    expect(scope("Ports")).toEqual({ Height: "0", Force: "vec(0, 0, 9)" });
    const { Seen } = byName(scopeReference("Persist"));
    expect(Seen).toMatchObject({ type: "table", value: 'table(2: array(5, vec2(1, 2), ang(0, 90, 0)), "a": 1)' });
    const items = byName(byName(Seen.reference)[2].reference);
    expect(Object.values(items).map(({ name, type }) => `${name}:${type}`)).toEqual([
      "1:number",
      "2:vector2",
      "3:angle",
    ]);
    expect(valuesOf(items[3].reference)).toEqual({ pitch: "0", yaw: "90", roll: "0" });
  });

  test("a watch may use the library's variables and per-chip state that the script does not link", async () => {
    const { watch } = await stoppedAt({ "main.e2": ["X = 1", "X = 2 # here"] });
    const watches = ['findByName("base")', "rangerOffset(5, vec(0, 0, 99), vec(0, 0, 1)):distance()", "changed(X)"];
    for (const _ of [1, 2]) expect(watches.map((each) => watch(each))).toEqual(["1", "5", "1"]);
  });

  test("watches are E2, and may use functions that the script does not", async () => {
    const { dbg, watch } = await stoppedAt(SCRIPT);
    const watches = [
      "scale(X + Y)",
      "Times:upper()",
      'Seen["a", number]',
      "Force / 3",
      "Me:mass()",
      "first()",
      '"scale"(2)[number]',
      "-2 ^ 2",
    ];
    expect(watches.map((each) => watch(each))).toEqual(["10", '"INNER"', "1", "vec(0, 0, 3)", "100", "1", "4", "4"]);
    expect([watch("Times", 1), watch("base.pos.x")]).toEqual(["7", "0"]);
    expect(
      ["Nope", "nope()", "X +", "$Height", "1) X = (2", 'error("bad")', "I"].map((each) => dbg.evaluate(each, 1).error),
    ).toEqual([
      expect.stringContaining("Nope has no value yet"),
      expect.stringContaining("nope"),
      expect.stringContaining("Expected"),
      "The script does not use $Height, so it keeps no earlier value",
      "Expected one expression",
      "This expression has no value",
      expect.stringContaining("I has no value yet"),
    ]);
    expect(watch("X")).toBe("1");
  });
});
