// Tests the command on a small checkout that is written here.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { IS_SOAK } from "../../support/soak";
import { compareEngines } from "./compare";
import { ChipEngine, StockEngine } from "./engines";
import { PASS, Suite } from "./suite";

const fixture = (metadata, code) => `/*---\n${metadata}\n---*/\n${code}`;
const negative = (phase, type) => `negative:\n  phase: ${phase}\n  type: ${type}`;

/** Each test's text, and its outcome in each of its modes. */
const AGREEING = {
  "passes.js": [fixture("includes: [twice.js]", "assert(twice(0.5) === 1);"), [PASS, PASS]],
  "sloppy.js": [fixture("", "assert((function () { return this; })());"), [PASS, "Test262Error: false"]],
  "only-strict.js": [fixture("flags: [onlyStrict]", "assert(!(function () { return this; })());"), [PASS]],
  "raw.js": [fixture("flags: [raw]", "assert(true);"), ["ReferenceError: 'assert' is not defined"]],
  "early-error.js": [fixture(`flags: [noStrict]\n${negative("parse", "SyntaxError")}`, "var;"), [PASS]],
  "no-error.js": [fixture(`flags: [noStrict]\n${negative("runtime", "TypeError")}`, ""), ["no error, not a TypeError"]],
  "async.js": [fixture("flags: [async, noStrict]", "Promise.resolve().then($DONE);"), [PASS]],
  "unfinished.js": [fixture("flags: [async, noStrict]", ""), ["never calls $DONE"]],
  "modules/import.js": [fixture("flags: [module]", 'import one from "./one_FIXTURE.js"; assert(one === 1);'), [PASS]],
  "modules/folder.js": [fixture(`flags: [module]\n${negative("resolution", "SyntaxError")}`, 'import ".";'), [PASS]],
  "modules/late.js": [fixture("flags: [module]", "await 0; assert(false);"), ["Test262Error: false"]],
};

const FILES = {
  "harness/sta.js": "class Test262Error extends Error {}",
  "harness/assert.js": "function assert(holds) { if (!holds) throw new Test262Error('false'); }",
  "harness/doneprintHandle.js": "function $DONE() { print('Test262:AsyncTestComplete'); }",
  "harness/twice.js": "const twice = (x) => 2 * x;",
  ...Object.fromEntries(Object.entries(AGREEING).map(([path, [text]]) => [`test/${path}`, text])),
  "test/modules/one_FIXTURE.js": "export default 1;",
  "test/intl402/skipped.js": "",
  "test/differs/api.js": fixture("flags: [noStrict]", 'assert(typeof vec === "undefined");'),
  "test/differs/weak.js": fixture("flags: [noStrict]\nfeatures: [WeakRef]", "new WeakRef({});"),
};

const root = mkdtempSync(join(tmpdir(), "tickchip-test262-"));
for (const [path, text] of Object.entries(FILES)) {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), text);
}
afterAll(() => rmSync(root, { recursive: true }));
const suite = new Suite(root);

test("fixtures and the tests of Intl are not run", () => {
  expect(suite.paths()).toEqual([...Object.keys(AGREEING), "differs/api.js", "differs/weak.js"].sort());
});

test("each engine follows a test's flags, includes and expected error", async () => {
  for (const engine of [await ChipEngine.start(), new StockEngine()]) {
    for (const [path, [, expected]] of Object.entries(AGREEING)) {
      const outcomes = [];
      for (const each of suite.casesOf(path)) outcomes.push(await suite.run(engine, each));
      expect(outcomes, path).toEqual(expected);
    }
  }
});

test("only the cases that differ are listed, each with its reason", async () => {
  const lines = [];
  expect(await compareEngines(suite, suite.paths(), (line) => lines.push(line))).toBe(1);
  expect(lines).toEqual([
    "differs/api.js (sloppy): unexplained\n  chip:  Test262Error: false\n  stock: passes",
    "differs/weak.js (sloppy): a chip has no WeakRef\n  chip:  ReferenceError: 'WeakRef' is not defined\n  stock: passes",
    "Files: 13. Cases: 15. A chip passes 8, and stock QuickJS 10.",
    "     1 differ: unexplained",
    "     1 differ: a chip has no WeakRef",
  ]);
});

test("a folder that is not a checkout is refused by name", () => {
  expect(() => new Suite(join(root, "typo"))).toThrow(`${join(root, "typo")} does not exist.`);
  expect(() => new Suite(join(root, "test"))).toThrow(
    "is not a checkout of tc39/test262: it has no harness/assert.js.",
  );
});

test.runIf(IS_SOAK).each([
  [["^modules/"], 0, "Files: 3. Cases: 3. A chip passes 2, and stock QuickJS 2.\nNo case differs."],
  [[], 1, "1 differ: unexplained"],
  [["typo"], 2, "No test's path matches /typo/."],
  [["("], 2, "Invalid regular expression"],
])("the command with the filter %j exits with %i", (filter, status, text) => {
  const command = ["--import=tsx", "test/sandbox/test262/index.js", root, ...filter];
  const result = spawnSync(process.execPath, command, { encoding: "utf8" });
  expect(result.stdout + result.stderr).toContain(text);
  expect(result.status).toBe(status);
});
