import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { compileE2 } from "../../../runtime/languages/e2/compiler/compile";
import { ask, diagnosticsOf } from "../../support/e2-service";
import { runLength } from "../../support/soak";

const errorsOf = (text, options) => ask("diagnostics", text, options).filter(({ severity }) => severity === "error");
const errorLines = (...where) => errorsOf(...where).map(({ start }) => start.line);

const SCRIPT = `@inputs Target:vector Gain
@outputs Effort
@persist Seen:table

function vector entity:pull(Goal:vector, Scale:number) {
  let Offset = Goal - This:pos()
  if (Offset:length() < 1) {
    return vec()
  } elseif (Scale > 10) {
    print("too strong", Scale)
  } else {
    Seen["near", number] = 0
  }
  return Offset * Scale
}

const Names = table(
  "x" = 1,
  "y" = min(2, 3)
)

event tick() {
  foreach (Key:string, Axis:number = Names) {
    switch (Axis) {
      case 1,
        print(Key)
        break
      default,
        Effort = entity():pull(Target, Gain)[Axis]
    }
  }
  timer(1, function() {
    try {
      Effort += Gain ? 1 : 2
    } catch (Why:string) {
      print(Why)
    }
  })
}
`;

test("independent errors of every stage are all reported, each on its own line", () => {
  const lines = [
    "@inputs A:Vector B",
    "@presist C",
    "#endif",
    "D = 1;",
    "E = (1 +)",
    'if (B = 1) { print("x") }',
    'F = vec() * "s"',
    "G = nosuchthing()",
    "print(Undeclared)",
    'function number f() { return "s" }',
    "function number g() {}",
    "while (true) {}",
    "event nothing() {}",
    "return 1",
    "H = R[1, void]",
    '#include "absent"',
  ];
  expect([...new Set(errorLines(lines.join("\n")))]).toEqual(lines.map((_, i) => i + 1));
});

test.each([
  ["a declaration with a syntax error", "V = vec(1, 2 3)\nprint(V:x() + V:length())"],
  ["a declaration with a type error", 'V = vec() * "s"\nprint(V:x(), -V, V[1], V ? 1 : 2)'],
  ["a typed declaration", "let A:number = 1\nprint(A)"],
  ["a misspelt declaration", "Sped = 1, print(Speed)\nprint(Speed + Speed)"],
  ["a misspelt directive", "@input A B:vector\nprint(A, B:x(), ->A)"],
  ["a misspelt type", "function f(V:vectr) { print(V:x()) }\nf(vec())\nforeach (K:number, V:vector = array()) {}"],
  ["a misspelt function keyword", "functon number f(A) {\n  return A\n}\nprint(f(1))"],
  ["a misspelt switch", "swich (1) {\n  case 1,\n    print(1)\n  default,\n    print(2)\n}"],
  ["a broken parameter list", "function f(A:number B:number) {\n  print(A, B)\n}\nf(1, 2)"],
  ["a lambda's untyped parameter", "F = function(V) {\n  print(V:x())\n}"],
  ["an event's untyped parameters", "event chat(P, M, T) {\n  print(P:name(), M:upper())\n}"],
  ["a broken return", "function number f() { return (1 + }\nprint(f())"],
  ["a misspelt error call", 'function number f() { eror("no") }'],
  ["an error in a list of several lines", "T = array(1 2,\n  abs(3),\n  abs(4)\n)\nprint(T)"],
  ["an error before a lambda", "timer(1 2, function(A:number) {\n  print(A)\n})"],
  ["an else if", "if (1) {} else if (2) {\n} else {\n}"],
  ["a missing {", "function f(A:number) { if (A) print(1) } else {\n  print(A) }\n  return\n}"],
  ["a missing }", "function f() {\n  if (1) {\n}\nlet A = 1\nfunction g() { print(A) }\ng()"],
  ["a surplus }", "function number f(A:number) { }}\n  return A\n}"],
  ["a missing include", '#include "absent"\nprint(Shared, helper(1))'],
  ["mismatched branches", 'A = 1 ? 2 : "s"\nprint(A:upper())'],
])("%s causes no further error", (_, text) => expect(errorLines(text)).toEqual([1]));

test("a missing quotation mark gives one error, and a warning at the string that lacks it", () => {
  const found = diagnosticsOf('print("a)\nprint("b; c")\nif (1) { print("d") }');
  expect(found).toEqual([expect.stringMatching(/ error /), expect.stringMatching(/^1:7 warning .*quotation mark/)]);
});

test("the block of a broken header is still checked", () => {
  expect(errorLines('if (1 +) {\n  A = vec() * "s"\n} else {\n  B = (\n}')).toEqual([1, 2, 5]);
});

test("unreachable code has no errors and declares nothing, as for the compiler", () => {
  expect(errorLines('if (first()) { exit(), A = "s", B = Nothing }\nA = 1\nprint(A, B)')).toEqual([3]);
});

test("an error in one file hides none in another", () => {
  const others = { "b.e2": 'B = (\nlet C = vec() * "s"' };
  expect(errorLines('A = )\n#include "b"\nprint(Nothing)', { others })).toEqual([1, 2, 3]);
});

describe("damaged scripts", () => {
  const SCRIPTS = [SCRIPT, readFileSync("scripts/e2-leveller/e2-leveller.e2", "utf8")];
  const options = { seed: 19, numRuns: runLength({ quick: 150, soak: 20_000 }) };
  const INSERTIONS = [...'(){}[],;+":=.$', "if ", " function ", "\n", " A "];

  function compilerError(text) {
    try {
      compileE2("a.e2", text, { read: () => undefined });
    } catch (error) {
      if (error.kind !== "syntax") throw error;
      return error;
    }
  }

  /** Returns the service's errors. */
  function expectAgreement(text) {
    const [first, errors] = [compilerError(text), errorsOf(text)];
    if (!first) expect(errors).toEqual([]);
    else {
      const { line, column } = first.location;
      // The compiler lists all missing names in one message.
      const message = first.message.startsWith("Tickchip does not have") ? expect.any(String) : first.message;
      expect(errors).toContainEqual(expect.objectContaining({ start: { line, column }, message }));
    }
    return errors;
  }

  const damage = (text, [offset, removed, inserted]) =>
    text.slice(0, offset % text.length) + inserted + text.slice((offset % text.length) + removed);
  const edits = fc.tuple(fc.noBias(fc.nat(9999)), fc.nat(3), fc.constantFrom("", ...INSERTIONS));

  test("the service reports the compiler's error, and no error if the compiler has none", () => {
    fc.assert(
      fc.property(fc.constantFrom(...SCRIPTS), fc.array(edits, { maxLength: 4 }), (script, all) => {
        expectAgreement(all.reduce(damage, script));
      }),
      options,
    );
  });

  test("a truncated script has at most two errors: the cut statement's, and an unclosed block's", () => {
    fc.assert(
      fc.property(fc.noBias(fc.nat(SCRIPT.length)), (length) => {
        const errors = expectAgreement(SCRIPT.slice(0, length));
        expect(errors.filter(({ message }) => !message.includes("never closed")).length).toBeLessThanOrEqual(1);
        expect(errors.length).toBeLessThanOrEqual(2);
      }),
      options,
    );
  });

  test("blanking any one bracket, comma or quotation mark gives at most two errors", () => {
    const offsets = Array.from(SCRIPT.matchAll(/[(){}[\],"]/g), ({ index }) => index);
    const cascades = offsets
      .map((offset) => errorsOf(damage(SCRIPT, [offset, 1, " "])))
      .filter(({ length }) => length > 2);
    expect(cascades).toEqual([]);
  });
});

describe("limits", () => {
  test.each(["A = )\n", "@x\n", '#include "x"\n', "nothing()\n", ";\n"])("%j on 3,000 lines gives 200 errors", (line) =>
    expect(errorsOf(line.repeat(3000))).toHaveLength(200),
  );

  test.each([
    ["(".repeat(300), "nested deeper"],
    [`if (1) { A = 1${"+1".repeat(1000)} }`, "chained operations"],
    [" ".repeat(2 ** 20 + 1), "1 MB"],
  ])("a script past a limit gets the compiler's error (%#)", (text, message) =>
    expect(errorsOf(text)).toMatchObject([{ message: expect.stringContaining(message) }]),
  );
});
