import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { project, startEditor } from "../support/cli";
import { determinismApp, resultInNode } from "../support/determinism-app";
import { hostStatically, SAGGING, SCENE } from "../support/editor";
import { expectOnDisk } from "../support/editor-files";
import { launchFirefox } from "../support/firefox";
import { collectProblems } from "../support/page-problems";
import { serveViteApp } from "../support/vite-app";

let browser;
beforeAll(async () => {
  // Whether a headless Firefox has WebGL depends on the machine, so these tests do without the 3D view.
  browser = await launchFirefox({ "webgl.disabled": true });
});
afterAll(() => browser?.close());

async function open(address) {
  const page = await browser.newPage();
  onTestFinished(() => page.close());
  page.setDefaultTimeout(150_000);
  collectProblems(page);
  await page.goto(address);
  return page;
}

async function openEditor(address) {
  const page = await open(address);
  onTestFinished(() => expect(page.problems.filter((problem) => !/WebGL/.test(problem))).toEqual([]));
  const text = (selector) =>
    expect.poll(() =>
      page.$$eval(selector, (all) => all.map((each) => each.textContent.replaceAll("\u00a0", " ")).join("\n")),
    );
  /** Presses a combination such as "Control+s". */
  async function press(combination) {
    const keys = combination.split("+");
    for (const key of keys) await page.keyboard.down(key);
    for (const key of keys.reverse()) await page.keyboard.up(key);
  }
  return {
    page,
    text,
    press,
    async shows(signal, value) {
      await page.locator("#side [role=tab]::-p-text(Inspect)").click();
      const name = signal.split(".")[0];
      await expect.poll(() => page.select('[aria-label="Object to inspect"]', name)).toEqual([name]);
      await text(`dd[title="${signal}"]`).toBe(value);
    },
    async replaceFirstLine(line) {
      await page.locator("#code .view-lines").click();
      for (const keys of ["Control+Home", "Shift+End"]) await press(keys);
      await page.keyboard.type(line);
    },
  };
}

test("a Firefox worker reaches the pinned hash, Node's hash before and after a restore, and Node's faults on every runaway script", async () => {
  const page = await open(await serveViteApp(determinismApp(1000)));
  const inNode = await resultInNode(1000);
  expect(await page.evaluate(() => globalThis.result)).toEqual(inNode);
  expect(page.problems).toEqual([]);
});

test("in Firefox, the editor hot-reloads a script, recovers from its fault, and keeps a draft across a page reload", async () => {
  const folder = project({ "a.ts": SAGGING, "a.scene.json": SCENE });
  const { page, text, press, shows, replaceFirstLine } = await openEditor(await startEditor(folder, ["."]));
  const showsHeightFor = (gain) => shows("base.pos.z", (100 - 600 / gain).toFixed(2));
  await showsHeightFor(20);
  await text("body").toContain("This browser has no WebGL");

  await replaceFirstLine("const P = 60;");
  await press("Control+s");
  await showsHeightFor(60);
  await shows("pilot.Lowest", "70.00");
  await shows("pilot.Missed", "0.00");

  // The delay gets the recursion past the hot reload's trial run.
  await replaceFirstLine("const P = 60, f = (): number => 1 + f(); after(0.5, f);");
  await press("Control+s");
  await text("#status.error").toContain("pilot has stopped. a.ts:1: Too much recursion.");

  await replaceFirstLine("const P = 30;");
  await press("Control+s");
  await showsHeightFor(30);

  await replaceFirstLine("const P = 40;");
  await text(".unsaved").not.toBe("");
  await page.reload();
  await text("#code .view-line").toContain("const P = 40;");
  await expectOnDisk(folder).toMatchObject({ "a.ts": SAGGING.replace("P = 20", "P = 30") });
  await press("Control+s");
  await showsHeightFor(40);
});

test("in Firefox, the static editor keeps a saved example in the browser", async () => {
  const { page, text, press, shows, replaceFirstLine } = await openEditor(await hostStatically());
  await text("#log").toContain("Knock!");
  await replaceFirstLine('output("Mine", 7);');
  await press("Control+s");
  await text("#status").toMatch(/^Reloaded/);
  await page.reload();
  await shows("pilot.Mine", "7.00");
});
