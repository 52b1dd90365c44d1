import { describe, expect, test } from "vitest";
import { variationsOf, withParamInFiles } from "../../../runtime/lab/index";
import { compileE2 } from "../../../runtime/languages/e2/compiler/compile";
import { diagnoseScript, formatE2, withE2ParamRange } from "../../../runtime/languages/e2/index";
import { withE2Param } from "../../../runtime/languages/e2/param-edits";
import { withE2 } from "../../support/e2";
import { blocksIn } from "../../support/manual";
import { faultOf, simulate } from "../../support/simulation";

const paramsOf = (sim) => sim.report().chips.chip.params;

const DECLARATIONS = [
  "Kp = 40 # @param -50 200",
  "let Kp=40#@param -5e1 +200.",
  "const Kp = 0x28 # A spring. @param -50 200, for the hover",
  "if (first()) { Kp = 40 }\t#\t@param\t-50\t200 # remark",
  'Text = "Kp = 1 #", #[ Kp = 2 ]# Kp = 4e1, # @param -50 200',
  "Kp =\u00a040 # @param\u00a0-50 200",
];

test.each(DECLARATIONS)("%j declares a param, whose new value can be written back", async (line) => {
  const source = `@outputs Y\n${line}\nY = Kp`;
  const sim = await withE2(source, { chip: { params: { Kp: 7 } } });
  expect([paramsOf(sim), sim.signal("chip.Y")]).toEqual([{ Kp: { min: -50, max: 200, initial: 40, value: 7 } }, 7]);
  sim.reload("chip", withE2Param(withE2Param(source, "Kp", -3), "Kp", -1.5e-7));
  expect(sim.signal("chip.Y")).toBe(-1.5e-7);
});

test("the manual's params have their ranges and units, also after formatting", async () => {
  const source = blocksIn("docs/e2.md", "e2").find((block) => block.includes("@param"));
  for (const text of [source, formatE2(source)])
    expect(paramsOf(await withE2(text))).toMatchObject({ Kp: { min: 1, max: 200 }, Kd: { value: 13, unit: "1/s" } });
});

test("setting a param reaches an include and a persisted gain, and keeps the other state", async () => {
  const source = `@outputs Sum\n@persist Step\n#include "lib"\nif (first()) {\n Step = 1 # @param 0 9\n}\nevent tick() { Sum += scaled(Step) }`;
  const lib = "function number scaled(X) {\n let Scale = 10 # @param 1 100\n return X * Scale\n}";
  const sim = await withE2(source, { files: { "lib.e2": lib } });
  sim.step(2);
  sim.set("chip.Step", 3);
  sim.set("chip.Scale", 100);
  sim.step();
  expect(sim.signal("chip.Sum")).toBe(320);
  expect(() => sim.set("chip.Step", 10)).toThrow("must be from 0 to 9");
});

test("a param can be varied", async () => {
  const chips = { c: { language: "e2", source: "@outputs Y\nKp = 1 # @param 0 9\nY = Kp" } };
  const values = [];
  for (const { text } of variationsOf(JSON.stringify({ version: 1, chips, vary: { "c.Kp": [2, 3] } }), "scene"))
    values.push((await simulate(text)).signal("c.Y"));
  expect(values).toEqual([2, 3]);
});

test.each([
  ["Kp = 40 # @param", "needs two numbers"],
  ["Kp = 40 # @param 1", "needs two numbers"],
  ["Kp = 40 # @param low high", "needs two numbers"],
  ["Kp = 40 # @param 1, 200", "needs two numbers"],
  ["Kp = 40 # @param 1 200,5", "needs two numbers"],
  ["Kp = 40 # @param 1 200 300", "needs two numbers"],
  ["Kp = 40 # @param 200 1", "must be less than its maximum"],
  ["Kp = 40 # @param 1 1e999", "must be finite"],
  ["Kp = 400 # @param 1 200", "Kp is 400, which is outside its range of 1 to 200"],
  ["Kp = 4 * 10 # @param 1 200", "a plain number"],
  ["Kp = 4 * 10 # @param 1", "a plain number"],
  ['Kp = "40" # @param 1 200', "a plain number"],
  ["# @param 1 200", "on the same line"],
  ["Kp = 40, Kd = 2 # @param 1 200", "a line of its own"],
  ["First = 2 # @param 1 200", "already declared at a.e2:2"],
  ["Y = 2 # @param 1 200", "Y is a port"],
])("%j is an error on its line, for the compiler and for the editor", async (line, cause) => {
  const source = `@outputs Y\nFirst = 1 # @param 0 2\n${line}\nprint(First)`;
  const message = expect.stringContaining(cause);
  expect(faultOf(await withE2(source))).toMatchObject({ kind: "syntax", line: 3, message });
  expect(JSON.stringify(diagnoseScript({ entry: "a.e2", read: () => source }))).toContain(cause);
});

test.each([
  "# @param Height the target",
  "# @param 1 the first argument",
  "function f(A) { print(A) } # @param A the count",
  "# Kp = 40 # @param 1 200",
  "Kp = 40 # ask me@param.example",
  "Kp = 40 #[ @param 1 200 ]#",
  "#ifdef noSuchFunction()\nKp = 40 # @param 1\n#endif",
])("%j compiles as if it had no tag", (source) => {
  const codeOf = (text) => compileE2("a.e2", text, { read: () => undefined }).code;
  expect(codeOf(source)).toBe(codeOf(source.replace("@param", "@other")));
});

describe("writing a param", () => {
  const script = (kp, range = "1 200") =>
    `\ufeff# Kp = 1 # @param 1 2\r\nAKp = 2 # @param 1 2\rKp  = ${kp}  # @param ${range} é\nKp = 3\r\n`;
  const write = (chips, reported = { c: { files: ["a.e2"] } }) =>
    withParamInFiles({ "s.scene.json": JSON.stringify({ chips }), "a.e2": script(40) }, "s.scene.json", reported, [
      "c.Kp",
      5.5,
    ]);

  test("changes only its number in the script", () => {
    expect(write({ c: {} })).toEqual({ "s.scene.json": '{"chips":{"c":{}}}', "a.e2": script(5.5) });
  });

  test("changes the scene if that sets the param, or if another chip has the script", () => {
    const shared = { c: { files: ["a.e2"] }, d: { files: ["b.e2", "a.e2"] } };
    for (const files of [
      write({ c: { params: { Kp: 2 } } }),
      write({ c: { inputs: { Kp: 2 } } }),
      write({ c: {} }, shared),
    ])
      expect([files["a.e2"], JSON.parse(files["s.scene.json"]).chips.c.params]).toEqual([script(40), { Kp: 5.5 }]);
  });

  test("can widen its range", () => {
    const widened = [-2, 50, 900].map((value) => withE2ParamRange(script(40), "Kp", value));
    expect(widened).toEqual([script(40, "-2 200"), script(40), script(40, "1 900")]);
  });
});
