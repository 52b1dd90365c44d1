import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { project, start, tickchip } from "../support/cli";
import { portableOf } from "../support/save-files";
import { simulate } from "../support/simulation";
import { IS_SOAK } from "../support/soak";

const counter = (step) => `const kept = persist({ n: 0 }), Kept = output("Kept", 0), Local = output("Local", 0);
let local = 0;
onTick(() => { Kept.value = kept.n += ${step}; Local.value = ++local; });`;

const SCENE = { version: 1, seconds: 1, world: { tickrate: 10 }, chips: { chip: { script: "a.ts" } } };

/** A folder with `a.save`, which is at tick 4 of the scene's 10. */
async function withSave() {
  const sim = await simulate(SCENE, { files: { "a.ts": counter(1) } });
  sim.step(4);
  return project({ "a.save": Buffer.from(sim.save()) });
}

async function countsAfter(folder, line) {
  const { stdout, stderr } = await tickchip(folder, "run", ...line.split(" "), "--json");
  expect(stderr).toBe("");
  const { resumed, ticks, signals } = JSON.parse(stdout);
  return [resumed, ticks, signals["chip.Kept"], signals["chip.Local"]];
}

test("run continues a save for more ticks or to its scene's end, and may replace it", async () => {
  const folder = await withSave();
  expect(await countsAfter(folder, "a.save --trusted --ticks 3 --save a.save")).toEqual(["exact", 7, 7, 7]);
  expect(await countsAfter(folder, "a.save")).toEqual(["portable", 10, 10, 3]);
});

test.runIf(IS_SOAK)("a save of any name at its scene's end runs for the scene's length again", async () => {
  const folder = project({ "a.scene.json": SCENE, "a.ts": counter(1) });
  await tickchip(folder, "run", "a.scene.json", "--save", "state.json");
  expect(await countsAfter(folder, "state.json --trusted")).toEqual(["exact", 20, 20, 20]);
});

test.runIf(IS_SOAK)("the outputs of a resumed run start at the save's tick", async () => {
  const folder = await withSave();
  const flags = "--csv a.csv --plot a.svg --record b.json --signal chip.Kept --chart".split(" ");
  const { stdout } = await tickchip(folder, "run", "a.save", ...flags);
  expect(stdout).toMatch(/resumed at tick 4, with the chips restarted[\s\S]*\n +0\.4 +1\.0 s/);
  expect(readFileSync(join(folder, "a.csv"), "utf8").split("\n")[1]).toMatch(/^4,0\.4,/);
  expect(readFileSync(join(folder, "a.svg"), "utf8")).not.toContain(">0.3<");
  expect(await countsAfter(folder, "b.json")).toEqual([undefined, 10, 10, 6]);
});

test.runIf(IS_SOAK)("--watch reloads a script beside the save, and Ctrl+C writes the new save", async () => {
  const folder = await withSave();
  const running = start(folder, ["run", "a.save", "--watch", "--save", "b.save"]);
  await expect.poll(() => running.output).toContain("Watching");
  writeFileSync(join(folder, "a.ts"), counter(2));
  await expect.poll(() => running.output).toContain("chip reloaded");
  running.child.kill("SIGINT");
  await running.exit;
  expect(portableOf(readFileSync(join(folder, "b.save"))).sources).toEqual([counter(2)]);
});

test("run replays a recording whose keys have been sorted", async () => {
  const sim = await simulate(SCENE, { files: { "a.ts": counter(1) }, record: true });
  sim.step(4);
  const sorted = Object.fromEntries(Object.entries(JSON.parse(sim.recording())).sort(([a], [b]) => a.localeCompare(b)));
  expect(await countsAfter(project({ "a.json": sorted }), "a.json")).toEqual([undefined, 4, 4, 4]);
});

const NOT_HERE = /^a\.save(:1:1)?: this is a save.*"tickchip run"/m;

const MISTAKES = [
  ["run cut.save", /^cut\.save: The save is cut short: it has 99 of \d+ bytes/],
  ["test a.save", NOT_HERE],
  ["test a.save --seeds 2", NOT_HERE],
  ["check a.save", NOT_HERE],
  ["tune a.save", NOT_HERE],
  ["edit a.save --no-open", NOT_HERE],
  ["run a.ts --trusted", /--trusted applies only to a save/],
  ["run a.ts --save a.ts", /will not overwrite it/],
  ["run a.save --csv a.save", /will not overwrite it/],
  ["run a.save --save no/b.save", /no such folder/],
  ["run a.save --trusted --record b.json", /Leave out --trusted/],
  ["run a.save --set chip.Nothing=1", /Cannot set chip\.Nothing/],
];

test.each(IS_SOAK ? MISTAKES : MISTAKES.slice(0, 2))("%s gives its cause, and writes nothing", async (line, cause) => {
  const folder = await withSave();
  writeFileSync(join(folder, "cut.save"), readFileSync(join(folder, "a.save")).subarray(0, 99));
  writeFileSync(join(folder, "a.ts"), "");
  const { code, stdout, stderr } = await tickchip(folder, ...line.split(" "));
  expect([code, stderr + stdout]).toEqual([2, expect.stringMatching(cause)]);
  expect(readdirSync(folder)).toEqual(["a.save", "a.ts", "cut.save"]);
});
