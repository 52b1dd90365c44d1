import { resolve } from "node:path";
import { expect, test } from "vitest";
import { busyScene } from "../support/busy-scene";
import { execute, project } from "../support/cli";
import { simulate } from "../support/simulation";
import { runLength } from "../support/soak";
import { runtimeWith } from "../support/standalone";

const TICKS = runLength({ quick: 30, soak: 1000 });

const CHIPS = {
  script: {
    source: `const Sum = output("Sum", 0), Counted = output("Counted", 0), Square = output("Square", 0), Woken = output("Woken", 0);
      const count = ((n) => () => ++n)(0);
      const squares = (function* () { for (let i = 1; ; i++) yield i * i; })();
      const seen = new Map();
      after(${1.5 * TICKS} / tickRate(), () => { Woken.value++; });
      (async () => { for (;;) { await sleep(0.1); seen.set(Math.random(), [seen.size]); } })();
      onTick(() => {
        Counted.value = count();
        Square.value = squares.next().value;
        Sum.value += Math.random() + seen.size + fuelUsed();
      });`,
  },
  e2: {
    language: "e2",
    source: `@outputs Sum\n@persist Seen:array\ninterval(100)\nSeen:pushNumber(random())\nSum = Seen:sum()`,
  },
};

test("an exact save of either runtime goes on bit for bit in another process", async () => {
  const scene = busyScene();
  const runs = [await simulate({ ...scene, chips: { ...scene.chips, ...CHIPS } }), await runtimeWith(CHIPS)];
  for (const run of runs) run.step(TICKS);
  const folder = project(Object.fromEntries(runs.map((run, i) => [i, Buffer.from(run.save())])));
  const program = resolve("test/support/resume-elsewhere.js");
  const { stdout, stderr } = await execute(folder, process.execPath, [program, TICKS, "0", "1"]);
  expect(stderr).toBe("");
  for (const [i, report] of JSON.parse(stdout).entries()) {
    runs[i].step(TICKS);
    // A report has the hash, and each chip's fuel and memory.
    expect(report).toEqual(JSON.parse(JSON.stringify({ resumed: "exact", ...runs[i].report() })));
    expect(report.signals).toMatchObject({
      "script.Counted": 2 * TICKS,
      "script.Square": (2 * TICKS) ** 2,
      "script.Woken": 1,
    });
    expect(Math.min(report.signals["script.quota.fuel"], report.signals["e2.Sum"])).toBeGreaterThan(0);
  }
});
