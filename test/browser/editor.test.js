import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { launchChromium, openPage } from "../support/chromium";
import { project, startEditor } from "../support/cli";

// With no gravity term, this hangs g / P below its target. It watches its own flight, at every tick.
const SAGGING = `const P = 20;
const b = body(), state = persist({ ticks: 0, lowest: 70 });
const missed = output("Missed", 0), lowest = output("Lowest", 70);
onTick(() => {
  b.applyForce(vec(0, 0, (P * (100 - b.pos().z) - 16 * b.vel().z) * b.mass() / tickRate()));
  missed.value = Math.round(curtime() * tickRate()) - state.ticks++;
  lowest.value = state.lowest = Math.min(state.lowest, b.pos().z);
});
print("<b>loaded</b> at", Math.round(b.pos().z));
`;
const SCENE = JSON.stringify(
  {
    version: 1,
    bodies: { base: { box: [24, 24, 24], pos: [0, 0, 70] } },
    chips: { pilot: { script: "a.ts", on: "base" } },
  },
  null,
  1,
);

let browser;
beforeAll(async () => {
  browser = await launchChromium();
});
afterAll(() => browser.close());

async function openEditor(files) {
  const folder = project(files);
  const page = await openPage(browser, await startEditor(folder, files ? ["."] : []));
  onTestFinished(async () => {
    await page.close();
    expect(page.problems.filter((problem) => !problem.includes("409"))).toEqual([]);
  });
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.waitForSelector(".view-line");
  const text = (selector) =>
    expect.poll(async () => (await page.locator(selector).allInnerTexts()).join("\n").replaceAll("\u00a0", " "));
  return {
    page,
    folder,
    text,
    signal: (name) => text(`dd[title="${name}"]`),
    async replaceLine(containing, line) {
      await page.locator(".view-line", { hasText: containing }).first().click();
      for (const key of ["End", "Shift+Home"]) await page.keyboard.press(key);
      // Pasted, since typing would close brackets and quotes.
      await page.evaluate((text) => navigator.clipboard.writeText(text), line);
      await page.keyboard.press("Control+v");
    },
  };
}

test("with no folder, the editor opens on the hover example, flying", async () => {
  const { page, text, signal } = await openEditor();
  await text('[aria-selected="true"]').toBe("hover.ts");
  await text(".view-line span span").toMatch(/^const$/m);
  await signal("base.pos.z").toBe("140.00");
  await text("#log").toContain("Knock!");
  expect(await page.locator("#view canvas").isVisible()).toBe(true);
  await page.selectOption("#scene", "attitude/attitude.scene.json");
  await signal("base.angles.yaw").toBe("-120.00");
});

test.each(["Control+s", "Control+Enter"])(
  "a gain changed in mid-hover with %s lifts the body, with no dip and no reset",
  async (keys) => {
    const { page, folder, text, signal, replaceLine } = await openEditor({ "a.ts": SAGGING, "a.scene.json": SCENE });
    await signal("base.pos.z").toBe((100 - 600 / 20).toFixed(2));
    await replaceLine("const P", "const P = 60;");
    await page.keyboard.press(keys);
    await signal("base.pos.z").toBe((100 - 600 / 60).toFixed(2));
    await signal("pilot.Lowest").toBe("70.00");
    await signal("pilot.Missed").toBe("0.00");
    // A restart would have cleared the first line.
    await text("#log span").toBe("<b>loaded</b> at 70\n<b>loaded</b> at 70");
    await expect.poll(() => readFileSync(join(folder, "a.ts"), "utf8")).toBe(SAGGING.replace("P = 20", "P = 60"));
  },
);

test.each([
  ["does not compile", "print(;", /Unexpected token/],
  ["faults in its trial run", "after(0, () => { for (;;) b.pos(); });", /Out of fuel/],
])("code that %s leaves the old code flying, and marks its line", async (_, line, message) => {
  const { page, text, signal, replaceLine } = await openEditor({ "a.ts": SAGGING, "a.scene.json": SCENE });
  await replaceLine("loaded", line);
  await page.keyboard.press("Control+s");
  await text("#status.error").toMatch(/pilot keeps its old code\. a\.ts:9: /);
  await text("#log .fault").toMatch(message);
  const top = async (locator) => (await locator.first().boundingBox()).y;
  expect(await top(page.locator(".fault-line"))).toBe(await top(page.locator(".line-numbers", { hasText: /^9$/ })));
  const tick = async () => Number((await page.innerText("#clock")).split("tick ")[1]);
  await expect.poll(tick).toBeGreaterThan((await tick()) + 60);
  await signal("pilot.Lowest").toBe("70.00");
  await replaceLine(line.slice(0, 7), "// Mended.");
  await page.keyboard.press("Control+s");
  await expect.poll(() => page.locator(".fault-line").count()).toBe(0);
});

test.each(["a.ts", "a.js"])("%s has completion, hover help and type errors", async (name) => {
  const { page, text, replaceLine } = await openEditor({
    [name]: "const input = body();\n// here\ninput.inertia().w;\n",
  });
  await expect.poll(() => page.locator(".squiggly-error").count()).toBe(1);
  await page.locator(".view-line", { hasText: "inertia" }).hover({ position: { x: 70, y: 8 } });
  await text(".monaco-hover").toContain("1550 times");
  await page.keyboard.press("Escape");
  await page.mouse.move(900, 200);
  await replaceLine("here", "input");
  await page.keyboard.type(".applyO");
  await text(".suggest-widget").toContain("applyOffsetForce");
});

test("a bad scene edit names its place, and the old scene goes on", async () => {
  const { page, text, signal, replaceLine } = await openEditor({ "a.ts": SAGGING, "a.scene.json": SCENE });
  await page.getByRole("tab", { name: "a.scene.json" }).click();
  await replaceLine('"on"', '"on": "bsae"');
  await page.keyboard.press("Control+s");
  await text("#status.error").toMatch(/^a\.scene\.json:20:10: .*Did you mean "base"/);
  await signal("base.pos.z").toBe("70.00");
});

test("a file that has changed on disk is not overwritten unasked", async () => {
  const { page, folder, text, replaceLine } = await openEditor({ "a.ts": SAGGING });
  writeFileSync(join(folder, "a.ts"), "// Theirs.");
  await replaceLine("const P", "const P = 60;");
  page.once("dialog", (dialog) => dialog.dismiss());
  await page.keyboard.press("Control+s");
  await text("#status.error").toBe("a.ts was not saved: it has changed on disk.");
  expect(readFileSync(join(folder, "a.ts"), "utf8")).toBe("// Theirs.");
  page.once("dialog", (dialog) => dialog.accept());
  await page.keyboard.press("Control+s");
  await expect.poll(() => readFileSync(join(folder, "a.ts"), "utf8")).toContain("P = 60");
});

test("keys reach a keyboard part while the view has the focus", async () => {
  const { page, text, signal } = await openEditor();
  await page.selectOption("#scene", "rover/rover.scene.json");
  await text("#log").toContain("480 kg");
  await page.click("#view");
  await page.keyboard.down("s");
  await signal("driver.Back").toBe("1.00");
  await page.click(".view-line");
  await signal("driver.Back").toBe("0.00");
});

test("an empty folder starts with a script that flies", async () => {
  await (await openEditor({})).signal("base.pos.z").toBe("100.00");
});
