import { expect, test } from "vitest";
import { faultOf, logOf, simulate, withScript } from "../support/simulation";

test("imports resolve as in TypeScript, between both languages", async () => {
  const files = {
    "lib/index.ts": 'export { a } from "./a.js"; export { b } from "../b";',
    "lib/a.ts": "export const a: number = 1; export interface Only {}",
    "b.js": "export const b = 2;",
  };
  const sim = await withScript(
    'import { a, b } from "./lib"; import { Only } from "./lib/a.ts"; enum E { C = 3 } print(a, b, E.C);',
    { files },
  );
  expect(logOf(sim)).toEqual(["1 2 3"]);
  expect(sim.report().chips.chip.files).toEqual(["chip.ts", "lib/index.ts", "lib/a.ts", "b.js"]);
});

test("a script may use the API's names for its own", async () => {
  expect(logOf(await withScript("const input = 5, after = 6; print(input + after);"))).toEqual(["11"]);
});

test("a fault in an import has the right file, line and stack trace, despite stripped types and CRLF", async () => {
  const files = {
    "my lib (é).ts": "\uFEFFinterface A {\r\n  x: number;\r\n}\r\nexport function f(a: A) {\r\n  return a.x;\r\n}",
  };
  const sim = await withScript('import { f } from "./my lib (é)";\nonTick(function tick() {\n  f(null);\n});', {
    files,
  });
  sim.step();
  expect(faultOf(sim)).toMatchObject({
    kind: "error",
    file: "my lib (é).ts",
    line: 5,
    stack: [
      { name: "f", line: 5 },
      { name: "tick", file: "chip.ts", line: 3 },
    ],
  });
});

test.each([
  ["a TypeScript syntax error", "\nconst a: = 1;", "syntax", /Unexpected token/],
  ["an error that only QuickJS detects", "let a;\nlet a;", "syntax", /redefinition/],
  ["a missing import", '\nimport "./gone";', "syntax", /no such script file/],
  ["a missing export", '\nimport { nope } from "./lib"; print(nope);', "syntax", /export 'nope'/],
  ["a package", '\nimport "lodash";', "syntax", /only the project's own scripts/],
  ["a namespace", "\nnamespace N { export const a = 1; }", "syntax", /Namespaces/],
  ["a NUL character", "\n// \0", "syntax", /NUL/],
  ["a SyntaxError thrown at run time", '\nJSON.parse("{");', "error", /SyntaxError/],
  ["a thrown string", '\nthrow "oops";', "error", /Threw "oops"/],
  ["a thrown string in an async function", '(async () => {\n  throw "oops";\n})();', "error", /Threw "oops"/],
  ["an endless loop with no call in it", "let n = 0;\nwhile (n >= 0) n++;", "fuel", /Out of fuel/],
  ["endless recursion", "function f() {\n  return 1 + f();\n}\nf();", "stack", /recursion/],
])("%s is reported at its line", async (_, source, kind, message) => {
  const sim = await withScript(source, { files: { "lib.ts": "export const yes = 1;" } });
  expect(faultOf(sim)).toMatchObject({ kind, file: "chip.ts", line: 2, message: expect.stringMatching(message) });
});

test("the word namespace in a string or a comment is not an error", async () => {
  expect(logOf(await withScript("/*\nnamespace A {\n*/ print(`\nnamespace B {`.length);"))).toEqual(["14"]);
});

test("a chip's language decides whether its source is TypeScript", async () => {
  const source = "const a: number = 1;";
  const sim = await simulate({ chips: { typed: { source }, plain: { source, language: "js" } } });
  expect([faultOf(sim, "typed"), faultOf(sim, "plain")?.file]).toEqual([undefined, "<plain>"]);
});

test("a script of 1 MB loads within the default quotas", async () => {
  const line = (i) =>
    `export function step${i}(x: number): number { return x < ${i} ? x * 2 + ${i} : Math.max(x, ${i}) - 1; } // One of many.\n`;
  let source = "";
  for (let i = 0; source.length < 1_048_000; i++) source += line(i);
  const sim = await withScript(`${source}print(step7(1));`);
  expect([faultOf(sim), logOf(sim)]).toEqual([undefined, ["9"]]);
});

test("E2 source in a TypeScript file gets its own error message", async () => {
  expect(faultOf(await withScript("@name Hover\nrunOnTick(1)")).message).toMatch(/looks like Expression 2/);
});
