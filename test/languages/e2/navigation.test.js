import { describe, expect, test } from "vitest";
import { compileE2 } from "../../../runtime/languages/e2/compiler/compile";
import { ask, positionAt, serviceFor } from "../../support/e2-service";

const placeOf = ({ file, start }) => `${file}:${start.line}:${start.column}`;

describe("definition and references", () => {
  /** The cursor is at ‸, and each reference begins at a ·. The first reference is the definition. */
  test.each([
    "@inputs ·A:vector B\n@trigger ·A\nprint(~·A, ->·A, $·‸A, B)",
    "@outputs ·A\n@persist ·A\n·A‸++",
    "A = 1\nif (A) { let ·A = A + 1, ·‸A += 2 }\nprint(A)",
    "function f() { ·Made = 1 }\nprint(·Ma‸de)",
    "for (·I = 1, 2) { print(·‸I) }\nfor (I = 1, 2) {}",
    "function f(·A:number) { timer(1, function() { print(·‸A) }) }",
    'function ·f(A) {}\nfunction f(S:string) {}\nfunction vector:f(A) {}\n·‸f(1), f("s"), vec():f(1)',
    "function ·f() { ·f() }\nif (1) { ·f‸() }",
    "·A = 1\nexit()\nprint(·‸A)",
    "·A = 1\nprint(1 2, ·‸A",
  ])("in %j", (marked) => {
    const plain = marked.replace("‸", "");
    const expected = Array.from(plain.matchAll(/·/g), ({ index }, i) =>
      positionAt(plain.replaceAll("·", ""), index - i),
    );
    const text = marked.replaceAll("·", "");
    expect(ask("references", text).map(({ start }) => start)).toEqual(expected);
    expect(ask("definition", text).map(({ start }) => start)).toEqual([expected[0]]);
  });

  test("a call with the wrong arguments leads to every overload", () => {
    expect(ask("definition", "function f(A) {}\nfunction f(S:string) {}\n‸f()").map(placeOf)).toEqual([
      "a.e2:1:10",
      "a.e2:2:10",
    ]);
  });

  test("an #include leads to its file", () => {
    const others = { "game/lib/B.txt": "" };
    expect(ask("definition", '#include "li‸b/b"', { others, path: "game/a.e2" }).map(placeOf)).toEqual([
      "game/lib/B.txt:1:1",
    ]);
  });

  test.each(["‸print(1)", "‸Nothing", "A = 1 # ‸A", '#include "b"\n‸'])("%j leads nowhere", (marked) =>
    expect([ask("definition", marked), ask("references", marked)]).toEqual([[], []]),
  );
});

describe("rename", () => {
  const FILES = {
    "lib/pd.txt": "@persist Gain\r\nfunction number push(E:number) { return E * Gain }",
    "one.e2": '#include "lib/pd"\nGain = 2, print(push(push(Gain)), "Gain") # Gain',
    "two.e2": '#include "lib/pd"\nprint(push(1), Gain)',
    "apart.e2": "Gain = 1\nfunction push() {}",
  };

  function renamed(path, position, name) {
    const files = { ...FILES };
    for (const { file, start, end, text } of serviceFor(FILES).rename(path, position, name).edits.toReversed()) {
      const lines = files[file].split("\n");
      const line = lines[start.line - 1];
      files[file] = lines
        .with(start.line - 1, line.slice(0, start.column - 1) + text + line.slice(end.column - 1))
        .join("\n");
    }
    return files;
  }

  const codeOf = (files, entry) => compileE2(entry, files[entry], { read: (path) => files[path] }).code;

  test("a variable is renamed in every script that shares its file, but not in strings, comments or other scripts", () => {
    expect(renamed("one.e2", { line: 2, column: 1 }, "Kp")).toEqual({
      ...FILES,
      "lib/pd.txt": FILES["lib/pd.txt"].replaceAll("Gain", "Kp"),
      "one.e2": '#include "lib/pd"\nKp = 2, print(push(push(Kp)), "Gain") # Gain',
      "two.e2": '#include "lib/pd"\nprint(push(1), Kp)',
    });
  });

  test("a renamed function compiles to the same code, but for its name", () => {
    const files = renamed("lib/pd.txt", { line: 2, column: 18 }, "shove");
    for (const entry of ["one.e2", "two.e2"]) {
      expect(files[entry]).not.toContain("push");
      expect(codeOf(files, entry).replaceAll("shove", "push")).toBe(codeOf(FILES, entry));
    }
  });

  test.each([
    ["‸A = 1", "b", "capital letter"],
    ["‸A = 1", "", "capital letter"],
    ["function ‸f() {}", "F", "lower-case letter"],
    ["function ‸f() {}", "while", "keyword"],
    ["‸print(1)", "show", "own variables and functions"],
    ["function vector:f() { print(‸This) }", "V", "always named This"],
    ["‸A = 1, B = 2", "B", "Another variable"],
    ["A = 1\nif (1) { let ‸B = 2, print(A) }", "A", "Another variable"],
    ["function number ‸f(N) { return 1 }\nprint(abs(2))", "abs", "Another function"],
    ["function ‸f() {}\nfunction g() {}", "g", "Another function"],
    ["‸A = 1\nprint(; A)", "B", "a.e2:2, in code with a syntax error"],
    ["‸A = 1\n#ifdef absent()\nA++\n#endif", "B", "a.e2:3, in an inactive"],
    ['function ‸f() {}\nName = "f"\nName()', "g", "a.e2:2, as a string"],
    ["function ‸f() {}\nf(Nothing)", "g", "a.e2:2, where its meaning is not known"],
  ])("in %j, the name %j is refused: %s", (marked, name, reason) =>
    expect(ask("rename", marked, { args: [name] })).toEqual({ refusal: expect.stringContaining(reason) }),
  );

  test.each([
    ["if (1) { let ‸A = 1 }\nif (1) { let B = 1 }", "B"],
    ["function f(‸A:number) {}\nprint(; A)", "B"],
    ["function ‸f() {}\nprint(vec():x())", "g"],
    ["function ‸x() {}\nprint(vec():x())", "g"],
    ["function ‸f(S:string) {}\nprint(abs(2))", "abs"],
  ])("in %j, the name %j is accepted", (marked, name) =>
    expect(ask("rename", marked, { args: [name] }).edits).toHaveLength(1),
  );

  test("the name to rename is the whole word at the cursor", () => {
    const range = { start: { line: 1, column: 5 }, end: { line: 1, column: 10 } };
    expect(ask("prepareRename", "let Speed‸ = 1")).toEqual({ ...range, name: "Speed" });
  });
});

test("the outline lists variables, functions and events, with the locals inside them", () => {
  const text = `@inputs Aim:vector
@outputs Out
const Gain = 2
function number vector:lean(By:number) {
  let Up = This:z()
  return Up * (By
}
event tick() { Made = "s" }`;
  const outline = ({ kind, name, detail, range, children }) => [
    `${kind} ${name} ${detail} ${range.start.line}-${range.end.line}`,
    ...children.map((each) => `  ${outline(each)}`),
  ];
  expect(ask("symbols", text).flatMap(outline)).toEqual([
    "input Aim vector 1-1",
    "output Out number 2-2",
    "constant Gain number 3-3",
    "method vector:lean (By:number): number 4-7",
    "  variable Up number 5-5",
    "event tick () 8-8",
    "variable Made string 8-8",
  ]);
});

test("semantic tokens classify each name that resolves, in source order", () => {
  const lines = [
    "@persist [P Q]:vector",
    "function f(A:number) { const C = _PI * A }",
    "event tick() { f(P:x()), interval(Nothing), pi() }",
  ];
  const tokens = ask("semanticTokens", lines.join("\n")).map(({ line, column, length, type, modifiers }) =>
    [lines[line - 1].substr(column - 1, length), type, ...modifiers].join(" "),
  );
  expect(tokens).toEqual([
    "P variable declaration static",
    "Q variable declaration static",
    "vector type defaultLibrary",
    "f function declaration",
    "A parameter declaration",
    "number type defaultLibrary",
    "C variable declaration readonly",
    "_PI variable readonly defaultLibrary",
    "A parameter",
    "tick event defaultLibrary",
    "f function",
    "P variable static",
    "x method defaultLibrary",
    "interval function defaultLibrary",
    "pi function deprecated defaultLibrary",
  ]);
});
