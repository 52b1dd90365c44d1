import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { E2_CHIP_SCRIPT, E2_SCRIPT } from "../../../editor/project/starters";
import { e2Manual } from "../../../runtime/languages/e2/index";
import { ask, diagnosticsOf, serviceFor } from "../../support/e2-service";

const labels = (marked, others, path) => ask("completions", marked, { others, path }).map(({ label }) => label);

describe("completion", () => {
  const OWN_METHODS = { vector: "cross", entity: "applyTorque", string: "upper", ranger: "hitNormal", angle: "pitch" };

  test.each([
    ["V = vec()\nV:‸", "vector"],
    ["V = vec()\r\nV:cr‸\r\nA = 1", "vector"],
    ["entity():‸", "entity"],
    ["entity():pos():‸", "vector"],
    ["print(1, (entity():pos() * 2):‸", "vector"],
    ['"text":‸', "string"],
    ["@inputs A [B C]:angle\nif (C:‸", "angle"],
    ["@persist R:array\nR[1, entity]:‸", "entity"],
    ["@persist V:vector\nA = 2 * $V:‸", "vector"],
    ["A = B = ranger(5)\nA:‸", "ranger"],
    ["A = (1 +\nif ( { ; ` \nV = vec()\nV:‸", "vector"],
    ["V = vec(1, Unknown, 3, 4, 5)\nV:‸", "vector"],
    ["entity():bearing():toString():‸", "string"],
    ["function f(A, E:entity) {\n  E:‸", "entity"],
    ["function number vector:f() { return This:‸ }", "vector"],
    ["function ranger look(N) { return ranger(N) }\nlook(5):‸", "ranger"],
    ["function angle entity:tilt() { broken ( }\nentity():tilt():‸", "angle"],
    ["foreach (K, E:entity = table()) { K:‸ }", "string"],
    ["foreach (K, E:entity = array()) { E:‸ }", "entity"],
    ["try {} catch (Why) { Why:‸", "string"],
    ["V = vec()\nif (1) { let V = ang()\nV:‸ }", "angle"],
    ["V = vec()\nif (1) { let V = ang() }\nV:‸", "vector"],
    ["timer(1, function() { let E = entity()\nE:‸ })", "entity"],
    ["F = function(N:number) { return vec(N) }\nV = F(1)[vector]\nV:‸", "vector"],
    ['#[ V = "" ]#\nV = vec() # V = ""\nA = 1 ? 2 : V:‸', "vector"],
  ])("after %j, completion offers only the methods of the type %s", (marked, type) => {
    const found = ask("completions", marked);
    expect(Object.keys(OWN_METHODS).filter((each) => found.some(({ label }) => label === OWN_METHODS[each]))).toEqual([
      type,
    ]);
    expect(new Set(found.map(({ kind }) => kind))).toEqual(new Set(["method"]));
  });

  test("completion offers the variables in scope, functions, constants and keywords, but no method or operator", () => {
    const found = labels(`@inputs In
function own(Gone) { let Inner = 1, Made = 2 }
function vector:method() {}
for (I = 1, 2) { let Here = 1
  ‸
  Later = 1
}`);
    expect(found.filter((label) => /^[A-Z]/.test(label)).sort()).toEqual(["Here", "I", "In", "Made"]);
    expect(found).toEqual(expect.arrayContaining(["own", "vec", "_PI", "foreach"]));
    expect(found.filter((label) => /^(method|cross|true|operator.*)$/.test(label))).toEqual([]);
  });

  test.each([
    "@inputs A:‸",
    "@persist [A B]:ve‸",
    "function f(A:‸",
    "function ‸",
    "F = function(A:‸) {}",
    "foreach (K, V:‸",
    "R = array()\nR[1, ‸]",
    "F()[‸",
  ])("after %j, completion offers types", (marked) => {
    expect(new Set(ask("completions", marked).map(({ kind }) => kind))).toEqual(new Set(["type"]));
    expect(labels(marked)).toContain("quaternion");
  });

  test.each([
    ["@‸", "persist"],
    ["@inputs Fire\n@trigger ‸", "Fire"],
    ["#inc‸", "include"],
    ["event ‸", "tick()"],
    ["foreach (K, V:number = ‸", "array"],
  ])("after %j, completion offers %s", (marked, label) => expect(labels(marked)).toContain(label));

  test.each(["# see V:‸", "#[\nve‸ ]#", 'print("ve‸', "A = 1‸", "@name ve‸", "let ‸", "Nothing:‸", "function f(‸"])(
    "after %j, completion offers nothing",
    (marked) => expect(labels(marked)).toEqual([]),
  );

  test("a file sees the declarations of its includes and of its includer", () => {
    const library = { "lib/x.txt": "@persist Shared:vector\nfunction helper() {}" };
    expect(labels('#include "lib/x"\n‸', library, "sub/a.txt")).toEqual(expect.arrayContaining(["Shared", "helper"]));
    expect(
      labels("‸", { "a.e2": 'Early = 1\n#include "b"\nLate = 1' }, "b.e2").filter((l) => /^[A-Z]/.test(l)),
    ).toEqual(["Early"]);
  });
});

describe("signature help", () => {
  function shown(marked) {
    const { signatures, activeSignature } = ask("signatureHelp", marked);
    const { label, parameters, activeParameter } = signatures[activeSignature];
    return [label.replace(/[A-Z]\w+:/g, ""), label.slice(...parameters[activeParameter]).replace(/^\w+:/, "")];
  }

  test.each([
    ["rangerOffset(5, ‸", "rangerOffset(number, vector, vector): ranger", "vector"],
    ["rangerOffset(vec(1, 2, 3), ‸)", "rangerOffset(vector, vector): ranger", "vector"],
    ["entity():toWorld(ang()‸)", "entity:toWorld(angle): angle", "angle"],
    ['timer("a,b", (1 + ‸', "timer(string, number)", "number"],
    ["function f(A, B:string) {}\nf(abs(1), ‸", "f(A:number, B:string)", "string"],
    ["print(1, 2, ‸", "print(...)", "..."],
    ["changed(‸", "changed(T): number", "T"],
  ])("in %j the active signature is %s", (marked, ...expected) => expect(shown(marked)).toEqual(expected));

  test.each(["vec(1, 2, 3)‸", "if (‸", "function f(‸", "nothing(‸", "timer(1, function() { ‸"])(
    "in %j there is no signature help",
    (marked) => expect(ask("signatureHelp", marked)).toBeUndefined(),
  );
});

test.each([
  ["entity():ine‸rtia()", "entity:inertia(): vector", "kg·m²"],
  ["‸quat(ang())", /^quat\((\w+:)?angle\): quaternion$/, "rotation"],
  ["@inputs Aim:vector\nprint(A‸im)", "Aim:vector", "input"],
  ["if (1) { let ‸Q = quat() }", "Q:quaternion", "local"],
  ["function f(N‸ame:string) {}", "Name:string", "local"],
  ["\nfunction number f() { return 1 }\n‸f()", "f(): number", "line 2"],
  ["A = _P‸I", "_PI:number", ""],
  ["@per‸sist A", "@persist", "between runs"],
])("hovering in %j shows %s", (marked, code, help) => {
  expect(ask("hover", marked)).toEqual([
    { code: typeof code === "string" ? code : expect.stringMatching(code), help: expect.stringContaining(help) },
  ]);
});

describe("diagnostics", () => {
  const errorsOf = (text, others, path) => diagnosticsOf(text, { others, path }).filter((each) => / error /.test(each));

  test("each missing function is reported at every use with a hint, together with a later error and a warning", () => {
    expect(
      diagnosticsOf("#warning Old\nA = nosuchthing(1)\nvec():lenght()\n nosuchthing(1)\nabs(1, 2)\nB = C"),
    ).toEqual([
      "2:5 error Tickchip does not have nosuchthing(number).",
      '3:7 error Tickchip does not have vector:lenght(). Did you mean "length"?',
      "4:2 error Tickchip does not have nosuchthing(number).",
      expect.stringMatching(/^5:1 error Tickchip does not have abs\(number, number\)\. Its overloads are abs\(/),
      expect.stringMatching(/^6:5 error C has no value yet/),
      "1:1 warning Old",
      "2:1 warning A is never read",
      "6:1 warning B is never read",
    ]);
  });

  test("a missing method name is reported on the line of its colon", () => {
    expect(errorsOf("vec():\n\nlet A = 1")).toEqual([expect.stringMatching(/^1:6 error .* needs a method/)]);
  });

  test.each([E2_SCRIPT, E2_CHIP_SCRIPT])("the template of a new file has no diagnostics (%#)", (text) =>
    expect(diagnosticsOf(text)).toEqual([]),
  );

  test("every event completion has help text, and compiles", () => {
    const events = ask("completions", "event ‸");
    expect(events.filter(({ help }) => !help)).toEqual([]);
    expect(errorsOf(events.map(({ label }) => `event ${label} {}`).join("\n"))).toEqual([]);
  });

  test("an error in an included file is reported in that file, and at the #include", () => {
    const files = { "a.e2": 'A = 1\n#include "b"', "b.txt": '#include "c"', "c.txt": "A++\nA = vec()" };
    const message = "A value for A must have the type number, not vector";
    expect(errorsOf(files["a.e2"], files)).toEqual([`2:1 error c.txt:2: ${message}`]);
    expect(errorsOf(files["c.txt"], files, "c.txt")).toEqual([`2:1 error ${message}`]);
  });

  test("an included file's syntax is checked even if its includer has an error", () => {
    expect(errorsOf("A = (", { "a.e2": '#include "b"\n}' }, "b.e2")).toEqual([
      expect.stringContaining("Expected a value"),
    ]);
  });
});

test("the reference lists a generic signature once, in the family of its folder", () => {
  const found = e2Manual().filter(({ signatures }) => signatures.some((each) => each.startsWith("table:push")));
  expect(found).toMatchObject([{ family: "table", signatures: ["table:push{Type}(T)"] }]);
});

describe("editor queries never throw", () => {
  function queryAll(text, line, column) {
    const service = serviceFor({ "a.e2": text, "b.e2": '#include "a"\nB = 1' });
    for (const query of [
      "completions",
      "signatureHelp",
      "hover",
      "definition",
      "references",
      "prepareRename",
      "symbols",
      "semanticTokens",
    ])
      service[query]("a.e2", { line, column });
    service.rename("a.e2", { line, column }, "Renamed");
    const lineCount = text.split(/\r\n?|\n/).length;
    expect(service.diagnostics("a.e2").filter(({ end }) => end.line > lineCount)).toEqual([]);
  }

  const FRAGMENTS = [
    ...'( ) [ ] { } : , = ? ... $ ~ -> + - " \\ # #[ ]# A B This _ _PI 1 0x vec f x array table vector void constructor'.split(
      " ",
    ),
    ..."function event foreach for catch let if return #include #ifdef @inputs @ é 💥".split(" "),
    ...[" ", " ", "\n", "\r\n", '"b"', "vec()", "A = ", "function f(", "entity():"],
  ];

  test("on random tokens, at any position", () => {
    const texts = fc
      .array(fc.constantFrom(...FRAGMENTS), { maxLength: 30, size: "max" })
      .map((fragments) => fragments.join(""));
    fc.assert(
      fc.property(texts, fc.nat(3), fc.nat(40), (text, line, column) => queryAll(text, line + 1, column + 1)),
      { seed: 1, numRuns: 300 },
    );
  });

  test("on a real script with any range deleted, at the deletion", () => {
    const script = readFileSync("scripts/e2-leveller/e2-leveller.e2", "utf8");
    fc.assert(
      fc.property(fc.nat(script.length), fc.nat(80), (start, length) => {
        const lines = script.slice(0, start).split("\n");
        queryAll(script.slice(0, start) + script.slice(start + length), lines.length, lines.at(-1).length + 1);
      }),
      { seed: 2, numRuns: 150 },
    );
  });

  test.each([
    "(",
    "{",
    "A=",
    "A=f(",
    "A=1+",
    "vec():x():",
    "function f(){",
    "A=f(function(){",
    "@\n",
    "a",
    '#include "b" ',
  ])("on %j repeated 8,000 times", (fragment) => {
    const lines = fragment.repeat(8000).split("\n");
    queryAll(lines.join("\n"), lines.length, lines.at(-1).length + 1);
  });
});
