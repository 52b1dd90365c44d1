import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { compileE2 } from "../../../runtime/languages/e2/compiler/compile";
import { FaultError } from "../../../runtime/sandbox/fault";
import { createFileReader } from "../../../runtime/text/files";
import { valueInE2, withE2 } from "../../support/e2";
import { faultOf, logOf, T } from "../../support/simulation";
import { runLength } from "../../support/soak";

const compile = (source, files) => compileE2("a.e2", source, { read: createFileReader(files) });

test.each([
  ["-2^2 + 2^3^2", "", 68],
  ["-7 % 3", "", 2],
  ["(6 && 3) + (6 || 3) * 10 + (6 ^^ 3) * 100 + (6 & 3) * 1000", "", 1572],
  ["-1 >> 28", "", 15],
  ['!vec() + !"" + !(0 / 0) + !ang(0, 0, 1)', "", 2],
  ["(vec() ?: vec(7)):y()", "", 7],
  ["A", "A = 0 for (I = 10, 1, -3) { A += I, I = 99 }", 10 + 7 + 4 + 1],
  ["A", "A = 0 do { A++ if (A < 3) { continue } break } while (1)", 3],
  ["A", "A = 0 switch (2) { default, A += 1 case 2, A += 10 case 3, A += 100 }", 111],
  ["A", "A = 0 switch (1) { case 1, default, A += 1 break case 2, A += 10 }", 1],
  ["A", "A = 1 if (1) { local A = 2 A++ }", 1],
  ["$A", "A = 5 A = 8", 3],
  ["f(5)", "function number f(N) { return N < 2 ? 1 : (vec(N, 0, 0) * f(N - 1)):x() }", 120],
  ["lerp(1, 2, 3)", "function number lerp(A, B, C) { return A + B + C }", 6],
  ["vec(3, 4, 0):length()", "function number vector:length() { return 1 }", 1],
  ["(2 * V - V / 2 + 1 - (1 - V)):y()", "V = vec(4) V = V * V", 32 - 8 + 1 + 15],
  ["3:twice()", "function number number:twice() { return 2 * This }", 6],
  ['f(1, "b", 3)', "function f(A, ...R:array) { return R:count() }", 2],
  [
    "F(2)[number]",
    "const Make = function(A:number) { return function(B:number) { return A + B } } F = Make(5)[function]",
    7,
  ],
  ["N(2, 9)[number]", 'N = "m" + "ax"', 9],
  ['"late"()[number]', "function number late() { return 1 } function number late() { return 2 }", 2],
  ['A == "no"', 'A = "" try { error("no") } catch (E) { A = E }', 1],
  ["(V * 1 + f()):x()", "V = vec(1, 0, 0) function vector f() { V[1] = 9 return vec() }", 1],
])("%s after %j is %d", async (expression, statements, expected) => {
  expect(await valueInE2("number", expression, statements)).toBe(expected);
});

test("a vector expression allocates only its result, and unused library functions are not linked", async () => {
  const expression = "-(vec(1, 2, 3) * 2 + vec(4, 4, 4) / vec(1, 2, 4)) - 1";
  expect(await valueInE2("vector", expression)).toEqual([-7, -7, -8]);
  const { code, locations } = compile(`\nV = ${expression}`);
  expect(code.split("\n")[locations.findIndex((at) => at?.line === 2)].match(/new /g)).toHaveLength(1);
  expect(code).not.toMatch(/matrix[A-Z]|timerOnce/);
});

test.each([
  ['A = 1\nA = "a"', 2, /A value for A must have the type number, not string/],
  ["Speed = 1\nA = Sped", 2, /Did you mean "Speed"/],
  ["const A = 1\nA++", 2, /A is a constant/],
  ["A = print(1)", 1, /has no value/],
  ["A = vec() + ang()", 1, /no operator "\+" for vector and angle/],
  ["A = array(table())", 1, /cannot hold/],
  ["function number f() {\nif (1) { return 1 } }", 1, /without returning/],
  ["function print(...A:array) {}", 1, /library already has print\(\)/],
  ["if (1) { local A = 1\nB = $A }", 2, /needs a global/],
  ["return 1", 1, /Only a function/],
  [Array.from({ length: 300 }, (_, i) => `"f${i}"()`).join("\n"), 257, /256 different signatures in calls by name/],
])("invalid script %# is a compile error at its line", (source, line, message) => {
  expect(() => compile(source)).toThrow(
    expect.objectContaining({ message: expect.stringMatching(message), location: expect.objectContaining({ line }) }),
  );
});

test("one message lists every missing library name, with its line", () => {
  const source = '@persist S:gadget\nA = fetchData()\nB = A:drawBox(1) + 2\nif (B) { diskLoad("x") }\n#include "b"';
  expect(() => compile(source, { "b.txt": "\nprint(_NOPE)" })).toThrow(
    'the type "gadget" (line 1); fetchData() (line 2); :drawBox(…) (line 3); diskLoad(string) (line 4); _NOPE (b.txt:2)',
  );
});

test("a fault and its stack trace have E2 source lines", async () => {
  const [source, files] = ['#include "b"\n\nfail()', { "b.txt": 'function fail() {\n  error("no")\n}' }];
  expect(faultOf(await withE2(source, { files }))).toMatchObject({
    message: "no",
    file: "b.txt",
    line: 2,
    stack: [
      { name: "fail", file: "b.txt", line: 2 },
      { file: "a.e2", line: 3 },
    ],
  });
});

test("an include path ignores letter case, as in the game", async () => {
  const sim = await withE2('#include "lib/shapes"', { files: { "lib/Shapes.txt": 'print("found")' } });
  expect(logOf(sim)).toEqual(["found"]);
});

test("reset clears persistent ranger settings", async () => {
  const sim = await withE2(`@outputs Hit\nHit = rangerOffset(vec(99, 0, 9), vec(99, 0, -9)):hit()
    if (curtime() == 0) { rangerPersist(1) rangerIgnoreWorld(1) timer(0.1, function() { reset() }) }`);
  sim.step(20);
  expect(sim.signal("chip.Hit")).toBe(1);
});

test("a #warning goes to the log, with its line", async () => {
  expect(logOf(await withE2("\n#warning Mind the gap"))).toEqual([expect.stringContaining("a.e2:2: Mind the gap")]);
});

test("overload resolution costs fuel, since a script can define any number of overloads", async () => {
  const types = ["number", "string", "vector", "angle", "array", "table", "entity", "complex"];
  const lists = Array.from({ length: 4096 }, (_, n) => [0, 3, 6, 9].map((at) => `A${at}:${types[(n >> at) & 7]}`));
  expect(faultOf(await withE2(lists.map((list) => `function f(${list}) {}`).join("\n"))).kind).toBe("fuel");
});

test("try does not catch running out of fuel", async () => {
  expect(faultOf(await withE2("while (1) { try { while (1) {} } catch (E) {} }")).kind).toBe("fuel");
});

test.each([
  "print(1)\nwhile (1) {}",
  "print(1)\ndo {} while (1)",
  "print(1)\nwhile (1) { local A = 1 continue }",
  "function f() {\nwhile (1) {}\n}\nf()",
])("the fuel fault of %j names the loop's line", async (source) => {
  expect(faultOf(await withE2(source))).toMatchObject({ kind: "fuel", line: 2 });
});

test("an uncaught error's message is decoded as UTF-8", async () => {
  expect(faultOf(await withE2('error("Fermé")')).message).toBe("Fermé");
});

describe("runs", () => {
  const outputsAfter = async (ticks, source, ...names) => {
    const sim = await withE2(source);
    sim.step(ticks);
    return names.map((name) => sim.signal(`chip.${name}`));
  };

  test.each([
    ["", 1],
    ["@strict", 11],
  ])("with %j, a global that is not persisted counts to %d", async (directive, count) => {
    const source = `${directive}\n@outputs Runs Count\nif (first()) { N = 0 } runOnTick(1) Runs++ N++ Count = N`;
    expect(await outputsAfter(10, source, "Runs", "Count")).toEqual([11, count]);
  });

  test("an input change fires its event and runs the script if @trigger allows; assignments to an input are undone", async () => {
    const sim = await withE2(`@inputs A B\n@trigger A\nevent input(Name:string) { print(Name) }
      if (~A) { print($A + " " + B) } B = 99`);
    for (const [name, value] of [
      ["B", 2],
      ["A", 5],
      ["A", 8],
    ]) {
      sim.set(`chip.${name}`, value);
      sim.step();
    }
    expect(logOf(sim)).toEqual(["B", "A", "5 2", "A", "3 2"]);
  });

  test("persisted values survive a reload, unless their type changes", async () => {
    const sim = await withE2('@persist T:table V:vector2\nT["k", vector] = vec(4) V = vec2(5)');
    const next = '@outputs Sum\n@persist T:table V:array\nSum = T["k", vector]:z() + V:count()';
    sim.reload("chip", next);
    expect(sim.signal("chip.Sum")).toBe(4);
  });

  test("changed keeps a previous value for each call site", async () => {
    const source = "@outputs A B\nrunOnTick(1) A += changed(vec(1)) B += changed(floor(curtime()))";
    expect(await outputsAfter(200, source, "A", "B")).toEqual([1, 3]);
  });

  test.each([
    ["interval(10)", 1],
    ["interval(100) if (!clk()) { interval(10) }", Math.ceil(0.1 * T)],
    ['stoptimer("interval") interval(100)', Math.ceil(0.1 * T)],
  ])("%s fires every %d ticks", async (calls, period) => {
    expect(await outputsAfter(20 * period + 1, `@outputs N\n${calls} N += clk()`, "N")).toEqual([20]);
  });

  test("a lambda timer makes the given number of calls", async () => {
    expect(await outputsAfter(200, '@outputs N\ntimer("t", 0.1, 3, function() { N++ })', "N")).toEqual([3]);
  });
});

test("no string literal can inject JavaScript", async () => {
  const fragments = ['"', "'", "`", "\\", "\n@0 ", "\u2028", "*/", "//", "$", "{", "}", ");throw 1;(", "é", "\0"];
  const property = fc.asyncProperty(fc.array(fc.constantFrom(...fragments)), async (chosen) => {
    const text = `<${chosen.join("")}>`;
    const written = `"${text.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;
    const statements = `T = table(${written} = ${written}) try { ${written}() } catch (E) {}`;
    expect(await valueInE2("string", `T[${written}, string]`, statements)).toBe(text);
  });
  await fc.assert(property, { seed: 8, numRuns: runLength({ quick: 8, soak: 40 }) });
});

test("E2 names never collide with JavaScript names", async () => {
  const names = ["eval", "constructor", "persist", "raise", "await", "class", "toString", "valueOf"];
  const functions = names.map((name) => `function number ${name}() { return 1 }`).join(" ");
  const sum = `${names.map((name) => `${name}()`).join(" + ")} + Math + Vector:x() + Infinity`;
  expect(await valueInE2("number", sum, `${functions} Math = Infinity = 1 Vector = vec(1, 0, 0)`)).toBe(11);
});

test("any script that parses is a compile error, or compiles to valid JavaScript", () => {
  const { block } = fc.letrec((tie) => {
    const filled = (...forms) =>
      fc
        .tuple(fc.constantFrom(...forms), tie("value"), tie("value"), tie("block"))
        .map(([form, ...parts]) => form.replace(/@(\d)/g, (_, i) => parts[i]));
    const atom = fc.constantFrom("1", "A", "V", "$V", '"f"', "2i", "vec(A, 1, 2)", "array()");
    const values = [
      "(@0 + @1)",
      "(@0 * @1)",
      "(@0 == @1)",
      "(@0 ?: @1)",
      "(-@0)",
      "(@0):x()",
      "table(@0 = @1)",
      "(@0)(@1)",
    ];
    const statements = [
      "B = @0",
      "local C = @0 @2",
      "if (@0) { @2 }",
      "while (@0) { @2 }",
      "do { @2 } while (@0)",
      "@0",
    ];
    const more = [
      "switch (@0) { case @1, @2 }",
      "function f() { @2 }",
      "F = function() { @2 }",
      "return @0",
      "V[1] = A = @0",
    ];
    return {
      value: fc.oneof({ maxDepth: 2 }, atom, filled(...values)),
      block: fc.oneof({ maxDepth: 3 }, fc.constantFrom("A++", "break", "continue"), filled(...statements, ...more)),
    };
  });
  let accepted = 0;
  const property = fc.property(block, (source) => {
    try {
      new Function(`"use strict";${compile(`@persist A V:vector\n${source}`).code}`);
      accepted++;
    } catch (error) {
      if (!(error instanceof FaultError)) throw error;
    }
  });
  fc.assert(property, { seed: 8, numRuns: 1500 });
  expect(accepted).toBeGreaterThan(300);
});
