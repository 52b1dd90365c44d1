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
