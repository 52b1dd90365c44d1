// The cases are those for which Wiremod's compiler, parser, preprocessor and tokenizer give a warning.
import { expect, test } from "vitest";
import { DEPRECATED, MUST_USE } from "../../../runtime/languages/e2/analysis/attributes";
import { Library } from "../../../runtime/languages/e2/compiler/linker";
import { ask, diagnosticsOf } from "../../support/e2-service";

test.each([
  ["let ‸A = 1", "A is never read", "unnecessary"],
  ["‸A = 1, A = 2", "A is never read", "unnecessary"],
  ["@inputs ‸A\n@outputs B", "A is never read", "unnecessary"],
  ["function vector:f(‸A:number, _:number) {}", "A is never read", "unnecessary"],
  ["for (‸I = 1, 2) {}", "I is never read", "unnecessary"],
  ["@persist A\nprint(‸A, A)", "A is read before"],
  ["let A = 1, let ‸A = A\nprint(A)", "already declared"],
  ["‸1 + 2", "not used", "unnecessary"],
  ["‸abs(1)", "The result of abs is not used"],
  ["exit(), ‸print(1), print(2)", "never reached", "unnecessary"],
  ["‸runOnTick(1)", "Use event tick", "deprecated"],
  ['‸timer("a", 1)', "lambda", "deprecated"],
  ["print(entity():‸type())", "getClass", "deprecated"],
  ["array():‸setVector(1, vec())", "square brackets", "deprecated"],
  ["A = 1, print(‸$A)", '"$" is deprecated', "deprecated"],
  ['"print"‸(1)', "lambda"],
  ["@inputs A\nprint(‸changed(A))", "write ~A"],
  ["function f(‸A) { print(A) }", "A:number"],
  ["event removed(‸A) { print(A) }", "A:number"],
  ["foreach (‸K, _:number = table()) { print(K) }", "K:string or K:number"],
  ["try {} catch (‸E) { print(E) }", "E:string"],
  ["print(array()[1, ‸normal])", '"normal" is deprecated', "deprecated"],
  ["@outputs [A B]:‸normal", '"normal" is deprecated', "deprecated"],
  ["@outputs A ‸A", "already in @outputs", "unnecessary"],
  ["‸@autoupdate now", "@autoupdate"],
  ["function f() {}\nfunction ‸f() {}", "replaces the earlier"],
  ["@strict\nif (1) { ‸function f() {} }", "top level"],
  ["if (1) { ‸event tick() {} }", "top level"],
  ['print(‸"\\d\\n")', "escape \\d"],
  ["‸#warning Mind", "Mind"],
])("%j has one warning: %s", (marked, message, tag) => {
  const lines = marked.slice(0, marked.indexOf("‸")).split("\n");
  const start = { line: lines.length, column: lines.at(-1).length + 1 };
  const found = ask("diagnostics", marked);
  expect(found).toMatchObject([{ severity: "warning", start, message: expect.stringContaining(message) }]);
  expect(found[0].tag).toBe(tag);
});

test.each([
  "@persist R:array\nR[1] = 2",
  "@inputs A B\nprint(~A, ->B)",
  "@persist A\nif (first()) { A = 1 }\nA++",
  "if (1) { function f() {} }",
  'timer(1, function() {}), print(atan(1), mix(ang(), ang(), 1), "\\\\d\\x41")',
  "function number pi() { return 3 }\npi()",
  "array():pushVector(vec())",
])("%j has no warning", (text) => expect(diagnosticsOf(text)).toEqual([]));

test("a use in code with a syntax error counts as a use", () => {
  expect(diagnosticsOf("let A = 1\nprint(; A)")).toEqual([expect.stringMatching(/^2:7 error/)]);
});

test("an #include shows the included file's first warning, and that file's own functions and events are at the top level", () => {
  const others = { "b.e2": "@strict\nfunction f() {}\nevent tick() {}\nrunOnTick(1)\nabs(1)" };
  expect(diagnosticsOf('#include "b"', { others })).toEqual([expect.stringMatching(/^1:1 warning b.e2:4: runOnTick/)]);
});

test("the attributes name only functions that the library has", () => {
  const keysOf = ({ name, receiver, parameters }) =>
    [name, `${name}(${parameters})`].map((key) => (receiver ? `${receiver}:${key}` : key));
  const { shared } = Library;
  const keys = new Set([...shared.names].flatMap((name) => shared.lookup(name).flatMap(keysOf)));
  expect([...DEPRECATED.keys()].filter((key) => !keys.has(key))).toEqual([]);
  expect([...DEPRECATED.values()].filter((each) => /^\w+$/.test(each) && !shared.has(each))).toEqual([]);
  expect([...MUST_USE].filter((name) => !shared.has(name))).toEqual([]);
});

test("completion and hover say which functions are deprecated", () => {
  const deprecated = ask("completions", "‸").flatMap(({ label, isDeprecated }) => (isDeprecated ? label : []));
  expect(deprecated).toContain("runOnTick");
  expect(deprecated).not.toContain("timer");
  expect(ask("hover", "run‸OnTick(1)")[0].help).toContain("Deprecated: use event tick");
});
