import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseProgram } from "../../../runtime/languages/e2/syntax/includes";
import { parseFile } from "../../../runtime/languages/e2/syntax/parse";
import { FaultError } from "../../../runtime/sandbox/fault";
import { decodeText } from "../../../runtime/text/encoding";
import { createFileReader } from "../../../runtime/text/files";

const parse = (source) => parseFile("a.e2", source, ({ name }) => name === "known");

/** Writes an expression with every subexpression in parentheses. */
function parenthesised(node) {
  const list = () => node.args.map(parenthesised).join(",");
  const forms = {
    number: () => `${node.value}${node.unit ?? ""}`,
    binary: () => `(${parenthesised(node.left)}${node.operator}${parenthesised(node.right)})`,
    negate: () => `(-${parenthesised(node.operand)})`,
    not: () => `(!${parenthesised(node.operand)})`,
    conditional: () =>
      `(${parenthesised(node.test)}?${node.ifTrue ? parenthesised(node.ifTrue) : ""}:${parenthesised(node.ifFalse)})`,
    call: () => `${node.receiver ? `${parenthesised(node.receiver)}:` : ""}${node.name}(${list()})`,
    invoke: () => `invoke ${node.type} ${parenthesised(node.callee)}(${list()})`,
    index: () => `${parenthesised(node.target)}[${parenthesised(node.key)},${node.type}]`,
    keyed: () => `${node.name}{${node.entries.map((entry) => entry.map(parenthesised).join("="))}}`,
    variable: () => node.name,
  };
  return forms[node.kind]?.() ?? `${node.kind} ${node.name}`;
}

function errorOf(work) {
  try {
    work();
  } catch (error) {
    if (!(error instanceof FaultError)) throw error;
    return `${error.location.file}:${error.location.line}:${error.location.column} ${error.message}`;
  }
  return "accepted";
}

test.each([
  ["-2^2", "((-2)^2)"],
  ["2^3^2", "((2^3)^2)"],
  ["1 - 2 - 3 * 4 % 5", "((1-2)-((3*4)%5))"],
  ["A | B & C || D && E ^^ F == G < H << I + J", "(A|(B&(C||(D&&(E^^(F==(G<(H<<(I+J)))))))))"],
  ["!!A:b() & -C", "((!(!A:b()))&(-C))"],
  ["A ? B:c() : D ?: E", "(A?B:c():(D?:E))"],
  ["0x1F + 0b101 + 1.e2 + 2i + 3.5k", "((((31+5)+100)+2i)+3.5k)"],
  ["$A + ~B + ->C + _PI", "(((delta A+triggered B)+wired C)+constant _PI)"],
  ["T[1, table][2, normal]:f(V[3])", "T[1,table][2,number]:f(V[3,undefined])"],
  ["F(1, 2)[vector]", "invoke vector F(1,2)"],
  ["table(A = 1, 2 = array(3, 4))", "table{A=1,2=array(3,4)}"],
])("%s is %s", (source, expected) => {
  expect(parse(`X = ${source}`).body.map(({ value }) => parenthesised(value))).toEqual([expected]);
});

test("spaces and commas separate statements", () => {
  const { body } = parse("A = B = R[1, number] = C (D) A++, A -= 1 let E = 2 f()");
  expect(body).toMatchObject([
    { kind: "assign", targets: [{ name: "A" }, { name: "B" }, { kind: "index" }], value: { name: "C" } },
    { kind: "expression", value: { name: "D" } },
    { kind: "update", operator: "+", value: undefined },
    { kind: "update", operator: "-", value: { value: 1 } },
    { kind: "assign", declares: "local" },
    { kind: "expression", value: { kind: "call" } },
  ]);
});

test.each([
  [
    "if (A) {} elseif (B) { break } else { continue }",
    {
      branches: [
        [{}, []],
        [{ name: "B" }, [{ kind: "break" }]],
      ],
    },
  ],
  ["do { A++ } while (B)", { kind: "do", test: { name: "B" } }],
  ["for (I = 1, 9, 2) {}", { name: "I", from: { value: 1 }, to: { value: 9 }, step: { value: 2 } }],
  ["foreach (_, V:entity = R) {}", { key: { name: "_", type: undefined }, item: { type: "entity" } }],
  ["switch (A) { case 1, case 2, f(), default, g() }", { cases: [{ body: [] }, { body: [{}] }, { match: undefined }] }],
  ["try {} catch (E:string) { f() }", { error: { name: "E", type: "string" }, handler: [{}] }],
  ["function f() { return }", { returns: undefined, receiver: undefined, body: [{ value: undefined }] }],
  ["function entity:f() { return void }", { returns: undefined, receiver: "entity", body: [{ value: undefined }] }],
  ["function function table:f() {}", { returns: "function", receiver: "table", name: "f" }],
  [
    "function normal f([A B]:vector, C, ...D:array) {}",
    {
      returns: "number",
      parameters: [{ type: "vector" }, { type: "vector" }, { type: undefined }, { variadic: true }],
    },
  ],
  ["event tick() {}", { kind: "event", name: "tick" }],
  ["const F = function(A:number) { return A }", { declares: "const", value: { kind: "lambda" } }],
])("%s", (source, expected) => {
  expect(parse(source).body).toMatchObject([expected]);
});

test("a string literal becomes its UTF-8 bytes, and may contain comment and directive markers", () => {
  const [{ value }] = parse('A = "é\\u{20AC}\\xff\\n\\"\\d # #[\n@name x"').body;
  expect(value.bytes).toBe('\xc3\xa9\xe2\x82\xac\xff\n"\\d # #[\n@name x');
});

test("directives declare variables, in Windows-1252 with CRLF and stray bytes in comments", () => {
  const text =
    '@name 5" caf\xe9 # \x81\0\r\n@inputs A [B, C]:vector #[ \x1a\r\n ]#\r\n@persist D:normal\r\n@trigger A\r\n@trigger B';
  const { name, inputs, persist, trigger, strict } = parse(decodeText(Buffer.from(text, "latin1"))).directives;
  expect([name, trigger, strict]).toEqual(['5" café', new Set("AB"), false]);
  expect([...inputs.values(), ...persist.values()].map(({ name, type }) => `${name}:${type}`).join(" ")).toBe(
    "A:number B:vector C:vector D:number",
  );
});

test("#ifdef selects lines, and can be nested", () => {
  const lines = ["#ifdef other()", "#ifndef other()", "A++", "#else", "#error no", "#endif", "#else", "B++"];
  const { body, warnings } = parse(
    [...lines, "#warning mind", "#endif", "#ifdef e:known(v)", "C++", "#endif"].join("\n"),
  );
  expect([body.map(({ name }) => name), warnings]).toMatchObject([["B", "C"], [{ message: "mind", at: { line: 9 } }]]);
});

test.each([
  ["f (1)", /1:3 No space is allowed between "f" and "\("/],
  ["A = - 1", /1:7 No space/],
  ["A ++", /1:3 No space/],
  ["A = R [1]", /1:7 No space/],
  ["#[ a\n b ]# A = .5", /2:11 .*digit before its decimal point/],
  ['A = "a\nb" B = “c”', /2:8 .*U\+201C/],
  ['\nA = "a', /2:5 .*no closing/],
  ['A = "\\xg"', /1:5 .*two hexadecimal/],
  ['A = "\\u{110000}"', /1:5 .*code point/],
  ["if (A = 1) {}", /1:7 .*"=="/],
  ["if (A) {} else if (B) {}", /1:11 "elseif" is one word/],
  ["while (1) {\nA++", /1:11 This "{" is never closed/],
  ["A++ }", /1:5 This "}" has no matching "{"/],
  ["f()g()", /1:4 Expected a space or a comma/],
  ["A = B ? 1:2", /1:11 .*needs a space before it/],
  ["A = true", /1:5 .*Write 1 or 0/],
  ["f() = 1", /1:5 Only a variable/],
  ["local A", /Expected "=", but found the end/],
  ["A = table(1 = 2, 3)", /1:18 Either every item/],
  ["function f(...A:array, B) {}", /1:15 Only the last/],
  ["switch (A) { default, default, }", /1:23 .*already has a default/],
  ["A++\n@persist A", /2:1 Directives must come before/],
  ["@input A", /1:1 .*Did you mean "inputs"/],
  ["@inputs [A b]", /1:12 .*not "b"/],
  ["@inputs A\n@inputs A:vector", /2:9 A has the type number, from line 1/],
  ["@trigger A\n@trigger all", /2:9 This @trigger conflicts/],
  ["A++ #else", /1:5 This #else has no #ifdef/],
  ["#error too old", /1:1 too old/],
])("%j is a syntax error", (source, message) => {
  expect(errorOf(() => parse(source))).toMatch(message);
});

test.each(["(", "!", "f(", "R[", "1 ? 1 : ", "function() { A = ", "1 | 1 & 1 + ("])(
  "%j repeated 20,000 times exceeds the nesting limit",
  (fragment) => {
    expect(errorOf(() => parse(`A = ${fragment.repeat(20_000)}`))).toMatch(/nested deeper than the limit of 200/);
  },
);

test("very long operator chains and very large files are errors", () => {
  for (const fragment of ["+1", ":f()", "[1]"])
    expect(errorOf(() => parse(`A = B${fragment.repeat(20_000)}`))).toMatch(/limit of 1000 chained operations/);
  expect(errorOf(() => parse("#".repeat(2 ** 20 + 1)))).toMatch(/limit of 1 MB/);
});

test("any text either parses, or has an error at a position inside the text", () => {
  const fragments =
    `if else while do for foreach switch case default try catch function return local event #include #ifdef
    #else #[ ]# # @inputs @trigger A _B f table void 1 0x " \\ ( ) [ ] { } , : ? = + ++ - ! $ ... é`.split(/\s+/);
  const property = fc.property(fc.array(fc.constantFrom(...fragments, ..."    \n\n"), { maxLength: 30 }), (chosen) => {
    const source = chosen.join("");
    const [, line = 1, column = 1] = /^a\.e2:(\d+):(\d+)|^accepted$/.exec(errorOf(() => parse(source)));
    expect(Number(column)).toBeLessThanOrEqual(source.split("\n")[line - 1].length + 1);
  });
  fc.assert(property, { seed: 8, numRuns: 5000 });
});

describe("#include", () => {
  const load = (source, files, maxSize = 1000) =>
    parseProgram("ship/a.e2", source, { read: createFileReader(files), isDefined: () => false, maxSize });

  test("a path is resolved from the script and then from the root, and each file is read once", () => {
    const files = { "ship/b.txt": '#include "lib/c"', "b.txt": "(", "lib/c.e2": "" };
    const program = load('#include "b" if (A) { #include "lib/c.e2" }', files);
    expect([...program.keys()]).toEqual(["lib/c.e2", "ship/b.txt", "ship/a.e2"]);
    expect(program.get("ship/a.e2").targets.get("b")).toBe("ship/b.txt");
  });

  test.each([
    ["b", { "b.txt": '\n#include "ship/a"' }, /^b\.txt:2:1 .*ship\/a\.e2 → b\.txt → ship\/a\.e2/],
    ["b", {}, /^ship\/a\.e2:1:1 .*no such/],
    ["../../b", {}, /outside the project/],
    ["b", { "b.txt": "A = " }, /^b\.txt:1:3 Expected a value/],
    ["b", { "b.txt": " ".repeat(1000) }, /limit of 1000 characters/],
  ])("including %s with the files %j is an error", (path, files, message) => {
    expect(errorOf(() => load(`#include "${path}"`, files))).toMatch(message);
  });

  test("a script may have at most 256 files", () => {
    const endless = (path) => `#include "${path.slice(0, -4).split("/").at(-1)}x"`;
    expect(errorOf(() => load('#include "x"', endless, 1e6))).toMatch(/at most 256 files/);
  });
});
