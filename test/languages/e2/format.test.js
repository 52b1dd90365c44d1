import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { compileE2 } from "../../../runtime/languages/e2/compiler/compile";
import { formatE2 } from "../../../runtime/languages/e2/index";
import { runLength } from "../../support/soak";

const lines = (...texts) => `${texts.join("\n")}\n`;

function expectFormat(source, expected, options) {
  expect(formatE2(source, options)).toBe(expected);
  expect(formatE2(expected, options)).toBe(expected);
}

describe("spaces", () => {
  test.each([
    ["A=1+2*-B^2", "A = 1 + 2 * -B ^ 2"],
    ["A=B -C", "A = B - C"],
    ["A+=1,B++   C--", "A += 1, B++ C--"],
    [
      "if(!A&$B>~C|->D){f( 1,2 )}elseif(B){}else{A=1}",
      "if (!A & $B > ~C | ->D) { f(1, 2) } elseif (B) {} else { A = 1 }",
    ],
    ["A=B?E:pos() :f()", "A = B ? E:pos() : f()"],
    ["A=B?C?1 :2 :D?:3", "A = B ? C ? 1 : 2 : D ?: 3"],
    ['T[ "a",number ]=R[1,vector]:x()', 'T["a", number] = R[1, vector]:x()'],
    ["foreach(K : number,V:string=T){}", "foreach (K:number, V:string = T) {}"],
    ["for(I=1,9,-1){continue}", "for (I = 1, 9, -1) { continue }"],
    [
      "function number entity : f ([A  B]:vector, ... C:array){return-1}",
      "function number entity:f([A B]:vector, ...C:array) { return -1 }",
    ],
    ["let F=function (X){return X}", "let F = function(X) { return X }"],
    ["A=F(1) [number]", "A = F(1)[number]"],
    ["A=F   (1)", "A = F (1)"],
    ["try{f()}catch(E){}", "try { f() } catch (E) {}"],
    ['#include   "a"', '#include "a"'],
    ['A="é  😀 # \\" \\x41"+0x1F+1.50e3', 'A = "é  😀 # \\" \\x41" + 0x1F + 1.50e3'],
    ["A=1#[ one ]#+2#two  ", "A = 1#[ one ]#+ 2 #two"],
  ])("%s", (source, expected) => expectFormat(source, lines(expected)));
});

describe("indentation", () => {
  const NESTED = lines(
    "if (A &",
    "  B) {",
    "  timer(1, function() {",
    "    # Comment.",
    "    X = 1 +",
    "      2",
    "      - 3",
    "  })",
    "  T = table(",
    '    "a" = -1,',
    '    "b" = 2',
    "  )",
    "}",
    "else",
    "{",
    "",
    "  switch (A) {",
    "    # About the case.",
    "    case 1,",
    "      break",
    "    default,",
    "      f()",
    "  }",
    "}",
  );

  test("each open bracket, case and continued statement adds a level", () =>
    expectFormat(NESTED.replace(/^ */gm, "\t "), NESTED));

  test("the options choose the width and the character", () => {
    const indented = (unit) => NESTED.replace(/^ +/gm, (spaces) => unit.repeat(spaces.length / 2));
    expectFormat(NESTED, indented("    "), { tabSize: 4 });
    expectFormat(NESTED, indented("\t"), { insertSpaces: false });
  });

  test("a comment above a case stays with the code that it is level with", () => {
    const script = lines("switch (A) {", "  case 1,", "    # Falls through.", "  # Two.", "  case 2,", "    f()", "}");
    expectFormat(script.replaceAll("  ", "   "), script);
  });

  test("both branches of an #ifdef may open the same block", () =>
    expectFormat(
      lines("#ifdef f()", "if(f()){", "#else", "if(1){", "#endif", "A=1", "}"),
      lines("#ifdef f()", "if (f()) {", "#else", "if (1) {", "  #endif", "  A = 1", "}"),
    ));
});

describe("text that is kept", () => {
  test("directives keep their spaces", () =>
    expectFormat(
      lines('@name  A "b  ', "@inputs  [A  B]:vector   C # Ports.", "X=1 # @param 1  200"),
      lines('@name  A "b', "@inputs  [A  B]:vector   C # Ports.", "X = 1 # @param 1  200"),
    ));

  test("a string keeps all of its lines", () =>
    expectFormat(
      lines("if(1){", 'A="a  ', "@b=1  ", "  ", '     c"+f( 1 )', "}"),
      lines("if (1) {", '  A = "a  ', "@b=1  ", "  ", '     c"+ f(1)', "}"),
    ));

  test("a block comment moves as a whole", () =>
    expectFormat(
      lines("if(1){", "#[ a=1", "     b", "", "]#", "}"),
      lines("if (1) {", "  #[ a=1", "       b", "", "  ]#", "}"),
    ));

  test("aligned comments stay aligned", () =>
    expectFormat(lines("A=1     # a", "Bee=22  # b", "C=3 # c"), lines("A = 1     # a", "Bee = 22  # b", "C = 3 # c")));

  test("each line keeps its ending, and the file keeps its byte order mark", () => {
    expectFormat("\uFEFF@name A\r\nA=1\nB=2\rC=3", "\uFEFF@name A\r\nA = 1\nB = 2\rC = 3\r\n");
    expectFormat("A=1\r\n\r\n \r\n", "A = 1\r\n");
    expectFormat("", "");
  });
});

describe("a script that cannot be formatted safely is unchanged", () => {
  const conditions = Array.from({ length: 40 }, (_, i) => `#ifdef f${i}()\nA=1\n#endif\n`).join("");
  test.each([
    ["an unclosed block", "if(A){\nB=1"],
    ["an unclosed string", 'A=1\nB="x'],
    ["an invalid character", "A=1;"],
    ["an error that formatting would hide", "A=f (1)"],
    ["an error that formatting would hide in one branch", "A=1\n#ifndef f()\nA=f (1)\n#endif\n"],
    ["a sign that is binary in only one branch", "A=\n#ifdef f()\n1\n#endif\n-2\n"],
    ["too many combinations of branches to check", `${conditions}#${"x".repeat(200_000)}`],
    ["a script over the size limit", "A=1\n".repeat(300_000)],
  ])("%s", (_, source) => expect(formatE2(source) === source).toBe(true));
});

const EXAMPLES = ["e2-attitude", "e2-hover", "e2-leveller"].map((name) =>
  readFileSync(`scripts/${name}/${name}.e2`, "utf8"),
);

test("the examples are already formatted", () => {
  for (const example of EXAMPLES) expect(formatE2(example.replace(/^ +/gm, ""))).toBe(example);
});

test("after random changes of spacing, formatting is idempotent and keeps the compiled code", () => {
  const compiled = (source) => {
    try {
      const { code, locations } = compileE2("a.e2", source, { read: () => undefined });
      return { code, lines: locations.map((at) => at?.line) };
    } catch (error) {
      return error.message;
    }
  };
  const change = fc.tuple(fc.nat(), fc.constantFrom("", " ", "   ", "\t", "\n", " \r\n ", " #[ x ]# ", "  # x\n"));
  let reformatted = 0;
  fc.assert(
    fc.property(fc.constantFrom(...EXAMPLES), fc.array(change, { minLength: 1, maxLength: 6 }), (example, changes) => {
      const pieces = example.replace(/#.*/g, "").split(/( +|(?<=[(,]))/);
      for (const [index, space] of changes) pieces[2 * (index % (pieces.length >> 1)) + 1] = space;
      const source = pieces.join("");
      const formatted = formatE2(source);
      if (formatted !== source) reformatted++;
      expect(formatE2(formatted)).toBe(formatted);
      expect(compiled(formatted)).toEqual(compiled(source));
    }),
    { seed: 1, numRuns: runLength({ quick: 30, soak: 1500 }) },
  );
  expect(reformatted).toBeGreaterThan(10);
});
