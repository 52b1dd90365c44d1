import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { SAGGING, SCENE, useEditor } from "../support/editor";

const { edit } = useEditor();

test("with no folder, the editor opens and runs the hover example", async () => {
  const { page, text, shows } = await edit();
  await text('#source [aria-selected="true"]').toBe("hover.ts");
  await text(".view-line span span").toMatch(/^const$/m);
  await shows("base.pos.z", "140.00");
  await text("#log").toContain("Knock!");
  expect(await page.locator("#view canvas").isVisible()).toBe(true);
  await page.getByRole("button", { name: "Examples" }).click();
  await page.getByRole("button", { name: /^attitude Hold an orientation/ }).click();
  await shows("base.angles.yaw", "-120.00");
});

test.each(["Control+s", "Control+Enter"])(
  "a gain changed in mid-hover with %s lifts the body, with no dip and no reset",
  async (keys) => {
    const { page, folder, text, shows, replaceLine } = await edit({ "a.ts": SAGGING, "a.scene.json": SCENE });
    await shows("base.pos.z", (100 - 600 / 20).toFixed(2));
    await replaceLine("const P", "const P = 60;");
    await page.keyboard.press(keys);
    await shows("base.pos.z", (100 - 600 / 60).toFixed(2));
    await shows("pilot.Lowest", "70.00");
    await shows("pilot.Missed", "0.00");
    // A restart would have cleared the first line.
    await text("#log span").toBe("<b>loaded</b> at 70\n<b>loaded</b> at 70");
    await expect.poll(() => readFileSync(join(folder, "a.ts"), "utf8")).toBe(SAGGING.replace("P = 20", "P = 60"));
  },
);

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
