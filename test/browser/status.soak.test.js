import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { project, tickchip } from "../support/cli";
import { hostStatically, SCENE, useEditor, WITHOUT_VIEW } from "../support/editor";

const { edit, visit } = useEditor();

/** The `Version` output identifies the code that is running. */
const versioned = (version, rest = "") => `const out = output("Version", 0);
onTick(() => { out.value = ${version}; });
${rest}`;

const TYPO = "every(1000, () => { out.vlaue = 1; });";

const sceneWith = (changes) => JSON.stringify({ ...JSON.parse(SCENE), ...changes });

test("no action runs code with a type error, until the user clicks Run anyway", async () => {
  const editor = await edit({ "a.ts": versioned(1), "a.scene.json": SCENE }, WITHOUT_VIEW);
  const { page, folder, text, click, shows, replaceAll, tick, reach } = editor;
  const isHeld = async () => {
    await text("#status.error").toMatch(/pilot keeps its old code\. a\.ts:3: Property 'vlaue'/);
    await reach((await tick()) + 20);
    await shows("pilot.Version", "1.00");
  };
  const paths = [
    () => page.keyboard.press("Control+s"),
    () => click("Restart"),
    () => click("Rewind and compare"),
    async () => {
      await click("Build", "tab");
      await click("Play");
    },
    () => writeFileSync(join(folder, "a.scene.json"), sceneWith({ world: { gravity: 100 } })),
  ];
  for (const [i, send] of paths.entries()) {
    await replaceAll(versioned(2 + i, TYPO));
    await text("#status.ok").toContain("The simulation runs a different version of a.ts");
    await send();
    await isHeld();
  }
  await click("Run anyway");
  await shows("pilot.Version", "6.00");

  // An accepted error does not block the next reload.
  await replaceAll(versioned(7, TYPO));
  await page.keyboard.press("Control+s");
  await shows("pilot.Version", "7.00");
  await text("#status.ok").toMatch(/^Reloaded pilot at/);
  await click("Pause");
  await text("#status").toMatch(/^Paused/);
});

test("an error in a newly imported JavaScript file, or in E2, blocks the reload of its own chip only", async () => {
  const e2 = (version) => `@outputs Version\nVersion = ${version}`;
  const chips = { js: { script: "a.js" }, e2: { script: "b.e2" }, ts: { script: "c.ts" } };
  const { folder, text, click, shows, tick, reach } = await edit(
    { "a.js": versioned(1), "b.e2": e2(1), "c.ts": versioned(1), "a.scene.json": sceneWith({ chips }) },
    WITHOUT_VIEW,
  );
  const write = (path, content) => writeFileSync(join(folder, path), content);
  write("lib.js", "\nexport const late = () => body().vel().Z;");
  write("a.js", versioned(2, 'import { late } from "./lib.js";'));
  write("c.ts", versioned(2));
  await text("#status.error").toMatch(/js keeps its old code\. lib\.js:2: Property 'Z'/);
  await shows("ts.Version", "2.00");
  await shows("js.Version", "1.00");

  write("a.js", versioned(3));
  await shows("js.Version", "3.00");
  write("b.e2", e2("nosuchthing()"));
  await text("#status.error").toMatch(/e2 keeps its old code\. b\.e2:2: .*nosuchthing/);
  await click("Restart");
  await text("#status.error").toMatch(/^e2 keeps its old code/);
  await reach((await tick()) + 20);
  await shows("e2.Version", "1.00");
});

test("the status names a running script that was deleted, and offers to run a script that no chip uses", async () => {
  const { page, folder, text, click, shows, replaceAll } = await edit(
    { "a.ts": versioned(1), "a.scene.json": SCENE },
    WITHOUT_VIEW,
  );
  rmSync(join(folder, "a.ts"));
  await text("#status.error").toContain("pilot still runs a.ts, which no longer exists.");
  writeFileSync(join(folder, "a.ts"), versioned(2));
  await text("#status.ok").toContain("Reloaded pilot");

  await click("New");
  await page.getByLabel("Kind").selectOption("e2");
  await page.getByLabel("File name").fill("mine");
  await click("Create");
  await text(".view-line").toContain("@name Hover");
  await replaceAll("@outputs Out\nOut = 42");
  await page.keyboard.press("Control+s");
  await text("#status").toBe("No chip in this world runs mine.e2.");
  await click("Run it in the default scene");
  await shows("chip.Out", "42.00");
  await text("#status").toMatch(/^Running/);
});

test("the receiver of a share link plays its recording, and then runs their own code", async () => {
  const sender = await edit({ "a.ts": versioned(1), "a.scene.json": SCENE }, WITHOUT_VIEW);
  await sender.reach(30);
  await sender.replaceAll(versioned(2));
  await sender.page.keyboard.press("Control+s");
  await sender.shows("pilot.Version", "2.00");
  await sender.click("Share");
  const field = sender.page.getByLabel("Link", { exact: true });
  await expect.poll(() => field.inputValue()).toContain("#share=");
  const link = (await hostStatically()) + new URL(await field.inputValue()).hash;
  const end = await sender.tick();
  await sender.page.close();

  const { page, text, shows, replaceAll, reach, restart } = await visit(link, WITHOUT_VIEW);
  await text("#status").toContain("This recording runs its own copy");
  await page.getByLabel("Speed").selectOption("8");
  await text("#log .good").toContain("the same hash");
  await replaceAll(versioned(3));
  await page.keyboard.press("Control+s");
  await shows("pilot.Version", "3.00");
  expect(await page.inputValue("#scene")).toBe("shared-a/a.scene.json");
  await restart();
  await reach(end + 30);
  await shows("pilot.Version", "3.00");
});

test("a recording without its project is unpacked into a project that can be edited", async () => {
  const recorder = project({ "a.ts": versioned(1), "a.scene.json": sceneWith({ seconds: 1 }) });
  await tickchip(recorder, "run", "a.scene.json", "--record", "run.recording.json");
  const recording = readFileSync(join(recorder, "run.recording.json"), "utf8");
  const { page, text, click, shows, replaceAll } = await edit(
    { "run.recording.json": recording, "a.ts": versioned(9) },
    WITHOUT_VIEW,
  );
  await page.selectOption("#scene", "run.recording.json");
  await click("Edit and continue");
  await text(".view-line").toContain("out.value = 1");
  await replaceAll(versioned(2));
  await page.keyboard.press("Control+s");
  await shows("pilot.Version", "2.00");
});

test("Build suspends the simulation and resumes it, and a param beyond its range widens the range", async () => {
  const script = `const P = param("P", 1, { min: 0, max: 10 }), step = input("Step", 1), out = output("Out", 0);
onTick(() => { out.value = P * step.value; });`;
  const { page, folder, text, click, fill, shows, tick, reach } = await edit(
    { "a.ts": script, "a.scene.json": SCENE },
    WITHOUT_VIEW,
  );
  await reach(10);
  await fill("pilot.Step value", 2);
  await fill("pilot.P value", 50);
  await text("#status").toBe("pilot.P is 50, in the simulation and in your files, with a wider range. Ctrl+S saves.");
  await page.keyboard.press("Control+s");
  await expect.poll(() => readFileSync(join(folder, "a.ts"), "utf8")).toContain('param("P", 50, { min: 0, max: 50 })');
  await shows("pilot.Out", "100.00");
  const before = await tick();
  await click("Build", "tab");
  await text("#status").toContain("Your run is kept");
  await expect.poll(tick).toBe(0);
  await click("Tune", "tab");
  await reach(before + 10);
  await shows("pilot.Out", "100.00");
});

test("after a param changes at a past tick, a comparison starts at that tick, and the ghost covers the later ticks", async () => {
  const script = 'const P = param("P", 1), out = output("Out", 0); onTick(() => { out.value += P; });';
  const scene = { version: 1, world: { tickrate: 50 }, chips: { pilot: { script: "a.ts" } } };
  const { page, text, click, fill, tick, reach } = await edit({ "a.ts": script, "a.scene.json": scene }, WITHOUT_VIEW);
  const scrubTo = async (wanted) => {
    await page.getByLabel("Time", { exact: true }).fill(String(wanted));
    await expect.poll(tick).toBe(wanted);
  };
  await reach(60);
  await scrubTo(20);
  await fill("pilot.P value", 3);
  await text("#status").toContain("pilot.P is 3");
  await click("Rewind and compare");
  await reach(60);
  await scrubTo(50);
  await text(".now").toMatch(new RegExp(`^${20 + 3 * 30}\\.00`));
  await text(".then").toBe("ghost 50.00");
});

test("in the C locale and with no folder, a plot measures a load step, and a restart clears the measurement", async () => {
  const prepare = `Object.defineProperty(Navigator.prototype, "language", { get: () => "C" }); (${WITHOUT_VIEW.prepare})()`;
  const { page, text, click, tick, reach } = await edit(undefined, { ...WITHOUT_VIEW, prepare });
  await page.selectOption("#scene", "hover-pid/hover-pid.scene.json");
  await text("#log").toContain("The load seems");
  await page.getByLabel("Speed").selectOption("8");
  await reach(700);
  await page.getByLabel("Time", { exact: true }).fill("300");
  await expect.poll(tick).toBe(300);
  await text("figcaption span").toContain("From 4.0 s");
  const { x, y, width, height } = await page.locator(".u-over").boundingBox();
  await page.mouse.move(x + 0.3 * width, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + 0.9 * width, y + height / 2, { steps: 3 });
  await page.mouse.up();
  await text("figcaption span").toMatch(/^From 4\.0 s: peak deviation -\d\.\d+ after .* s, recovery time \d/);
  await click("Restart");
  await text("figcaption span").not.toContain("peak deviation");
});
