import { once } from "node:events";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { project, start, tickchip } from "../support/cli";
import { IS_SOAK, runLength } from "../support/soak";

const SOURCE = `const x = param("X", 9, { min: -10, max: 10 }); output("Y", x);
if (x < -5) after(0, () => { while (true); });
if (x > 0 && x < 2) throw new Error("no");`;
const scene = (rest) => ({ version: 1, seconds: 0.1, chips: { c: { script: "a.ts" } }, ...rest });
const NEAR = scene({ expect: [{ signal: "c.Y", near: 2.5, within: 0.2 }] });

const FAILING_GAINS = [
  ["hover", { "pilot.P": 3, "pilot.D": 0.5 }],
  ["hover-pid", { "pilot.P": 3, "pilot.I": 1, "pilot.D": 0.5 }],
  ["quadcopter", { "pilot.Approach": 1, "pilot.SpeedP": 3, "pilot.SpeedI": 0, "pilot.Lean": 1 }],
  ["pendulum", { "control.Pump": 100, "control.Lean": 30, "control.Spin": 5, "control.Home": 1, "control.Brake": 1 }],
];

describe.each(FAILING_GAINS.slice(0, runLength({ quick: 1, soak: FAILING_GAINS.length })))(
  "starting from gains that fail, tune meets the expectations of %s",
  (name, gains) => {
    test("within 300 runs, and --write saves the gains", async () => {
      const folder = project();
      cpSync(`scripts/${name}`, folder, { recursive: true });
      const file = `${name}.scene.json`;
      const sets = Object.entries(gains).flatMap(([signal, value]) => ["--set", `${signal}=${value}`]);
      const { code, stdout } = await tickchip(folder, "tune", file, ...sets, "--write", "--json");
      const { runs, met, margin, before, after } = JSON.parse(stdout);
      expect([code, met, runs <= 300, margin >= 2]).toEqual([0, true, true, true]);
      expect(before.expectations.map(({ status }) => status)).toContain("failed");
      const { signals, expectations } = JSON.parse((await tickchip(folder, "run", file, "--json")).stdout);
      expect(signals).toMatchObject(after.params);
      expect(expectations.filter(({ status }) => status !== "passed")).toEqual([]);
    });
  },
);

test.runIf(IS_SOAK)("candidates that fault are skipped, and any number of threads gives the same result", async () => {
  const folder = project({ "a.scene.json": NEAR, "a.ts": SOURCE });
  const [one, three] = await Promise.all(
    ["1", "3"].map((jobs) => tickchip(folder, "tune", "a.scene.json", "--jobs", jobs)),
  );
  expect(one).toEqual(three);
  expect(one.stdout).toMatch(
    /c\.X +9 +2\.[456]\d*\n\nexpect\[0\] c\.Y +failed +passed\n\nAfter \d+ runs: all expectations met/,
  );
  expect(JSON.parse(readFileSync(join(folder, "a.scene.json"), "utf8"))).toEqual(NEAR);
});

test.runIf(IS_SOAK).each([
  ["UTF-8 with a byte order mark", (text) => Buffer.from(`\ufeff${text}`)],
  ["UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
  ["Windows-1252", (text) => Buffer.from(text, "latin1")],
])("--write keeps every other byte of a file in %s", async (_, encode) => {
  const text = (x) =>
    `// café\r\n${JSON.stringify({ ...NEAR, chips: { c: { script: "a.ts", params: { X: x } } } })} /* end */\r\n`;
  const folder = project({ "a.scene.json": encode(text(8)), "a.ts": SOURCE });
  const { after } = JSON.parse((await tickchip(folder, "tune", "a.scene.json", "--write", "--json")).stdout);
  expect(readFileSync(join(folder, "a.scene.json"))).toEqual(encode(text(after.params["c.X"])));
});

test.runIf(IS_SOAK)("--write puts an E2 param into its script, and keeps every other byte", async () => {
  const script = (x) => Buffer.from(`@outputs Y\r\n# café\r\nX = ${x}  # @param -10 10\r\nY = X\r\n`, "latin1");
  const content = { ...NEAR, chips: { c: { script: "a.e2" } } };
  const folder = project({ "sub/a.scene.json": content, "sub/a.e2": script(9) });
  const { stdout } = await tickchip(folder, "tune", "sub/a.scene.json", "--write", "--json", "--jobs", "1");
  const { after, margin } = JSON.parse(stdout);
  expect([margin, readFileSync(join(folder, "sub/a.e2"))]).toEqual([5, script(after.params["c.X"])]);
  expect(JSON.parse(readFileSync(join(folder, "sub/a.scene.json"), "utf8"))).toEqual(content);
});

test("Ctrl+C keeps the best params so far", async () => {
  const folder = project({ "a.scene.json": scene({ cost: [{ signal: "c.Y", target: 3 }] }), "a.ts": SOURCE });
  const running = start(folder, ["tune", "a.scene.json", "--runs", "1000000", "--write", "--json"]);
  await once(running.child.stderr, "data");
  running.child.kill("SIGINT");
  expect((await running.exit)[0]).toBe(0);
  const { interrupted, before, after } = JSON.parse(running.output);
  expect([interrupted, before.cost, after.cost <= 6]).toEqual([true, 6, true]);
  expect(JSON.parse(readFileSync(join(folder, "a.scene.json"), "utf8")).chips.c.params).toEqual({
    X: after.params["c.X"],
  });
});

test("an expectation that cannot be met gives exit code 1, and is reported", async () => {
  const folder = project({ "a.scene.json": scene({ expect: [{ signal: "c.Y", min: 11 }] }), "a.ts": SOURCE });
  expect(await tickchip(folder, "tune", "a.scene.json", "--runs", "20")).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/After 20 runs: 1 expectation missed.\n.*wanted at least 11/),
  });
});

test.each([
  [NEAR, 'output("Y", 0)', [], "nothing to tune"],
  [scene(), SOURCE, [], "no objective"],
  [NEAR, SOURCE, ["--param", "c.Z"], 'There is no param "c.Z"'],
  [NEAR, 'output("Y", param("X", 0))', [], "needs a min and a max"],
  [NEAR, "(", [], "a.ts:1"],
])("an invalid search is refused (%#)", async (content, source, flags, message) => {
  const folder = project({ "a.scene.json": content, "a.ts": source });
  expect(await tickchip(folder, "tune", "a.scene.json", ...flags)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(message),
  });
});
