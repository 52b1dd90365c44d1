import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { E2_KEYWORDS } from "../../runtime/languages/e2/index";

test("the TextMate grammar has exactly the lexer's keywords", () => {
  const { patterns } = JSON.parse(readFileSync("vscode/e2.tmLanguage.json", "utf8"));
  const words = patterns.flatMap(({ match = "" }) => /^\\b\(\?:([a-z|]+)\)\\b$/.exec(match)?.[1].split("|") ?? []);
  expect(words.sort()).toEqual([...E2_KEYWORDS].sort());
});
