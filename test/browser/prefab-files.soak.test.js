import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { useEditor, WITHOUT_VIEW } from "../support/editor";

const { edit } = useEditor();

const cart = (mass) => `{ "version": 1,
"bodies": { "frame": { "sphere": 5, "mass": ${mass} } },
"chips": { "pilot": { "script": "pilot.ts", "on": "frame" } } }`;

const TRACK = {
  version: 1,
  prefabs: { cart: "cart.scene.json" },
  instances: { one: { of: "cart", pos: [0, 0, 5] }, two: { of: "cart", pos: [50, 0, 5] } },
};

test("the editor runs the scene that uses a prefab's file, and applies that file's edits to every instance", async () => {
  const files = {
    "cart.scene.json": cart(1),
    "track.scene.json": TRACK,
    "pilot.ts": 'output("Gain", param("Kp", 2));',
  };
  const { page, folder, text, click, fill, shows, replaceAll, reach } = await edit(files, WITHOUT_VIEW);
  const showsMass = async (mass) => {
    for (const instance of ["one", "two"]) await shows(`${instance}/frame.mass`, mass);
  };
  await reach(5);
  await showsMass("1.00");

  await click("cart.scene.json", "tab");
  await replaceAll(cart(2));
  await text("#status.ok").toContain("The simulation runs a different version of cart.scene.json");
  await page.keyboard.press("Control+s");
  await text("#status.ok").toContain("The scene was changed without a restart.");
  await showsMass("2.00");

  await replaceAll(cart(-1));
  await page.keyboard.press("Control+s");
  await text("#status.error").toMatch(/cart\.scene\.json:2:\d+: bodies\.frame\.mass: .*"one"/);
  await text(".view-line").toContain('"frame"');
  await expect.poll(() => readFileSync(join(folder, "cart.scene.json"), "utf8")).toContain("-1");

  writeFileSync(join(folder, "cart.scene.json"), cart(3));
  await showsMass("3.00");

  await click("Tune", "tab");
  await fill("two/pilot.Kp value", 5);
  await text("#status.ok").toContain("two/pilot.Kp is 5");
  await page.keyboard.press("Control+s");
  await expect.poll(() => readFileSync(join(folder, "track.scene.json"), "utf8")).toContain('"pilot.Kp": 5');
  await shows("two/pilot.Gain", "5.00");
  await shows("one/pilot.Gain", "2.00");
});
