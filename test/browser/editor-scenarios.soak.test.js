import { expect, test } from "vitest";
import { SAGGING, SCENE, useEditor, WITHOUT_VIEW } from "../support/editor";

const { edit } = useEditor();

test.each([
  ["does not compile", "print(;", /Unexpected token/],
  ["faults in its trial run", "after(0, () => { for (;;) b.pos(); });", /Out of fuel/],
])("code that %s leaves the old code running, and marks its line", async (_, line, message) => {
  const { page, text, shows, replaceLine } = await edit({ "a.ts": SAGGING, "a.scene.json": SCENE });
  await replaceLine("loaded", line);
  await page.keyboard.press("Control+s");
  await text("#status.error").toMatch(/pilot keeps its old code\. a\.ts:9: /);
  await text("#log .fault").toMatch(message);
  const top = async (locator) => (await locator.first().boundingBox()).y;
  expect(await top(page.locator(".fault-line"))).toBe(await top(page.locator(".line-numbers", { hasText: /^9$/ })));
  const tick = async () => Number((await page.innerText("#clock")).split("tick ")[1]);
  await expect.poll(tick).toBeGreaterThan((await tick()) + 60);
  await shows("pilot.Lowest", "70.00");
  await replaceLine(line.slice(0, 7), "// Fixed.");
  await page.keyboard.press("Control+s");
  await expect.poll(() => page.locator(".fault-line").count()).toBe(0);
});

test.each(["a.ts", "a.js"])("%s has completion, hover help and type errors", async (name) => {
  const { page, text, replaceLine } = await edit({
    [name]: "const input = body();\n// here\ninput.inertia().w;\n",
  });
  await expect.poll(() => page.locator(".squiggly-error").count()).toBe(1);
  await page.locator(".view-line", { hasText: "inertia" }).hover({ position: { x: 70, y: 8 } });
  await text(".monaco-hover").toContain("1550 kg·unit²");
  await page.keyboard.press("Escape");
  await page.mouse.move(900, 20);
  await replaceLine("here", "input");
  await page.keyboard.type(".applyO");
  await text(".suggest-widget").toContain("applyOffsetForce");
});

test("an invalid scene edit reports its line and column, and the old scene keeps running", async () => {
  const { page, text, shows, replaceLine } = await edit({ "a.ts": SAGGING, "a.scene.json": SCENE });
  await page.getByRole("tab", { name: "a.scene.json" }).click();
  await replaceLine('"on"', '"on": "bsae"');
  await page.keyboard.press("Control+s");
  await text("#status.error").toMatch(/^a\.scene\.json:20:10: .*Did you mean "base"/);
  await shows("base.pos.z", "70.00");
});

test("keys reach a keyboard part while the view has the focus", async () => {
  const { page, text, shows } = await edit();
  await page.selectOption("#scene", "rover/rover.scene.json");
  await text("#log").toContain("480 kg");
  await shows("driver.Back", "0.00");
  await page.focus("#view");
  await page.keyboard.down("s");
  await shows("driver.Back", "1.00");
  await page.click(".view-line");
  await shows("driver.Back", "0.00");
});

test("an empty folder starts with a script that hovers", async () => {
  await (await edit({})).shows("base.pos.z", "100.00");
});

test("a scene has completion and errors from its schema", async () => {
  const { page, text, click, replaceLine } = await edit({ "a.ts": SAGGING, "a.scene.json": SCENE });
  await click("a.scene.json", "tab");
  await replaceLine('"version"', '"version": 1, "secnods": 2,');
  await expect.poll(() => page.locator(".squiggly-error").count()).toBe(1);
  await page.keyboard.type('"timel');
  await page.keyboard.press("Control+Space");
  await text(".suggest-widget").toContain("timeline");
});

test("a fault's stack trace links to each line, including lines in imported files", async () => {
  const files = {
    "a.ts": 'import { boom } from "./lib/b";\n\nafter(0.1, function late() { boom(); });',
    "lib/b.ts": "\nexport function boom() { throw new Error('<i>no</i>'); }",
    "a.scene.json": SCENE,
  };
  const { page, text, click } = await edit(files);
  await text("#log .fault").toMatch(/<i>no<\/i>\s+at boom lib\/b\.ts:2\s+at late a\.ts:3/);
  await page.getByRole("button", { name: "lib/b.ts:2" }).first().click();
  await text('#source [aria-selected="true"]').toBe("b.ts");
  await expect.poll(() => page.locator(".fault-line").count()).toBe(1);
  await text('[aria-label="Chip pilot"] .badge').toBe("stopped");
  await click("Help", "tab");
  await page.getByLabel("Search the API").fill("applytorque");
  await text("article:first-of-type").toMatch(/applyTorque\(impulse: Vec\)[\s\S]*0\.036965/);
});

test("a scene edit is applied without a restart where that is possible", async () => {
  const { page, text, click, shows, replaceLine, reach } = await edit({ "a.ts": SAGGING, "a.scene.json": SCENE });
  await reach(5);
  await click("a.scene.json", "tab");
  await replaceLine('"bodies"', '"bodies": { "ball": { "sphere": 5, "pos": [99, 0, 50] },');
  await page.keyboard.press("Control+s");
  await text("#status").toBe("The scene was changed without a restart.");
  await shows("ball.pos.x", "99.00");
  await replaceLine('"version"', '"version": 1, "world": { "gravity": 200 },');
  await page.keyboard.press("Control+s");
  await text("#status").toBe('Restarted, because "world" changed.');
  await shows("base.pos.z", "90.00");
});

test("a crashed worker restarts with the code as it is in the editor", async () => {
  const { page, text, shows, replaceLine } = await edit(
    { "a.ts": SAGGING, "a.scene.json": SCENE },
    { tolerated: /boom/ },
  );
  await replaceLine("const P", "const P = 60;");
  const worker = page.workers().find((each) => each.url().includes("/main-"));
  await worker.evaluate(
    () =>
      void setTimeout(() => {
        throw new Error("boom");
      }),
  );
  await text("#status").toMatch(/crashed \(.*boom\), and has restarted/);
  await shows("base.pos.z", "90.00");
});

test("typing still works while the worker hangs", async () => {
  const { page, text, replaceLine } = await edit({ "a.ts": SAGGING, "a.scene.json": SCENE });
  const worker = page.workers().find((each) => each.url().includes("/main-"));
  await worker.evaluate(
    () =>
      void setTimeout(() => {
        for (;;);
      }),
  );
  await replaceLine("const P", "// ");
  await page.keyboard.type("still here");
  await text(".view-line").toContain("// still here");
});

test("without WebGL, code, plots and the log work", async () => {
  const { page, text, replaceLine } = await edit({ "a.ts": SAGGING, "a.scene.json": SCENE }, WITHOUT_VIEW);
  await text("#world").toContain("no WebGL");
  await text("#log").toContain("loaded");
  await replaceLine("const P", "const P = 60;");
  await page.keyboard.press("Control+s");
  await text('[data-signal="base.pos.z"] .now').toBe("90.00 units");
});
