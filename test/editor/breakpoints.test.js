import { signal } from "@preact/signals";
import { expect, test } from "vitest";
import { lineMap } from "../../editor/project/line-map";
import { Breakpoints } from "../../editor/workbench/breakpoints";

const textOf = (letters) => [...letters].join("\n");

test.each([
  ["an insertion above", "xyabc", [3, "same"], [4, "same"], [5, "same"]],
  ["an insertion on both sides", "axbyc", [1, "same"], [3, "same"], [5, "same"]],
  ["a changed line", "aXc", [1, "same"], [2, "changed"], [3, "same"]],
  ["a removed line", "ac", [1, "same"], [2, "removed"], [2, "same"]],
  ["a removed end", "a", [1, "same"], [1, "removed"], [1, "removed"]],
])("a line map follows %s", (_, edited, ...expected) => {
  const map = lineMap(textOf("abc"), textOf(edited));
  expect([1, 2, 3].map((line) => Object.values(map(line)))).toEqual(expected);
});

test("a line map ignores indentation and line endings, and takes any text", () => {
  expect(lineMap("x\nconstructor\n__proto__\ny", "z\r\nw\r\n  constructor\r\n__proto__")(2)).toEqual({
    line: 3,
    fate: "same",
  });
});

function open(stored, initial) {
  const text = signal(initial);
  const breakpoints = new Breakpoints(stored, (path) => (path === "a.ts" ? text.value : undefined));
  return { text, breakpoints, lines: () => breakpoints.all.value.map(({ line }) => line) };
}

test("a breakpoint follows edits with its condition, and two that meet become one", () => {
  const { text, breakpoints, lines } = open(signal([]), textOf("abcd"));
  breakpoints.set({ path: "a.ts", line: 2 }, { condition: "x > 1" });
  breakpoints.toggle({ path: "a.ts", line: 3 });
  text.value = textOf("xxabcd");
  expect(lines()).toEqual([4, 5]);
  text.value = textOf("xxaBcd");
  expect(breakpoints.all.value[0]).toMatchObject({ line: 4, condition: "x > 1" });
  text.value = textOf("xxacd");
  expect(lines()).toEqual([4]);
});

test("a stored breakpoint finds its line in another tab's text, and damaged entries are ignored", () => {
  const stored = signal([null, { path: "a.ts", line: "2" }, { path: "gone.ts", line: 1, code: "" }]);
  const [first, second] = [open(stored, textOf("abc")), open(stored, textOf("xyabc"))];
  first.breakpoints.toggle({ path: "a.ts", line: 2 });
  expect([first.lines(), second.lines()]).toEqual([[2], [4]]);
  second.text.value = textOf("xyzabc");
  expect([first.lines(), second.lines()]).toEqual([[2], [5]]);
  expect(stored.value.map(({ path }) => path)).toEqual(["gone.ts", "a.ts"]);
});
