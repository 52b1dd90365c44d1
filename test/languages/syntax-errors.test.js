import { describe, expect, test } from "vitest";
import { faultOf, withScript } from "../support/simulation";

const CALLBACKS = [
  ["onTick(() => {", "});"],
  ["every(1, async () => {", "});"],
  ["[1].forEach((each, i) => {", "});"],
  ["after(1, function () {", "});"],
];

const TYPOS = [
  "print(vec(1, 2, 3);",
  "print(vec(1, 2, 3)",
  "print(1));",
  "const list = [1, 2;",
  "const list = [1, 2",
  'print("text);',
  "const sum = 1 + ;",
  "const sum = 1 +",
  "const gains = { p: 1 d: 2 };",
  "const here = body(",
];

describe.each(["ts", "js"])("in a .%s script", (language) => {
  test.each(TYPOS)("%s is reported on its own line, at any depth of callbacks", async (typo) => {
    const sim = await withScript("", { chip: { language } });
    for (let depth = 0; depth <= 2 * CALLBACKS.length; depth++) {
      const around = Array.from({ length: depth }, (_, i) => CALLBACKS[i % CALLBACKS.length]);
      const [open, close] = [around.map(([line]) => line), around.map(([, line]) => line).reverse()];
      const lines = [
        ...open,
        "const before = 1;",
        `${typo} // A note.`,
        "",
        "// A note.",
        'const next = "";',
        ...close,
      ];
      expect(sim.reload("chip", lines.join("\n")).fault).toMatchObject({ kind: "syntax", line: depth + 2 });
    }
  });

  test("a stray token at the start of a line is reported on that line", async () => {
    const sim = await withScript("onTick(() => {\n  print(1);\n  );\n});", { chip: { language } });
    expect(faultOf(sim)).toMatchObject({ line: 3, column: 3 });
  });
});

test("a syntax error in a generic call's callback, in an imported file, is reported on its own line", async () => {
  const lib = "new Promise<number>((done: (n: number) => void): void => {\n  done(1;\n});";
  expect(faultOf(await withScript('import "./lib";', { files: { "lib.ts": lib } }))).toMatchObject({
    file: "lib.ts",
    line: 2,
  });
});

test("text that only looks like an arrow function or an open string still loads", async () => {
  const source = 'const a = true ? (1) : (b: number) => b;\nconst text = "one \\\ntwo", quote = /"/;\nprint(text);';
  expect((await withScript(source)).report().chips.chip).toMatchObject({ status: "running", log: ["one two"] });
});
