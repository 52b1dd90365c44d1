import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tickchip } from "../support/cli";
import { useEditor } from "../support/editor";

const { edit } = useEditor();

const SCENE = {
  version: 1,
  seconds: 0.1,
  bodies: { base: { box: [24, 24, 24], pos: [0, 0, 12] } },
  chips: { c: { script: "a.e2", on: "base" } },
  expect: [{ signal: "c.Y", min: 10, max: 12 }],
};

const script = (kp, max) => `\ufeff@outputs Y\r\n# café\r\nKp = ${kp} # @param 1 ${max} [1/s]\r\nY = Kp\r\n`;

test("an E2 param's slider and the tuner write into the script, which keeps its encoding and line endings", async () => {
  const files = { "a.e2": Buffer.from(script(40, 200), "utf16le"), "a.scene.json": SCENE };
  const { page, folder, text, click, fill } = await edit(files);
  const saved = () => readFileSync(join(folder, "a.e2"), "utf16le");
  const saveAfter = async (status) => {
    await text("#status").toContain(status);
    await page.keyboard.press("Control+s");
  };
  await page.getByLabel("c.Kp", { exact: true }).press("End");
  await saveAfter("c.Kp is 200,");
  await expect.poll(saved).toBe(script(200, 200));
  await fill("c.Kp value", 300);
  await saveAfter("c.Kp is 300,");
  await expect.poll(saved).toBe(script(300, 300));
  await click("Tune the params");
  await text("#tuner").toContain("all expectations met, even if the params change by ±5%");
  await click("Use these");
  await saveAfter("c.Kp is 1");
  await expect.poll(saved).toMatch(/Kp = 1[01][.\d]* # @param 1 300 \[1\/s\]\r\n/);
  expect((await tickchip(folder, "test")).code).toBe(0);
});
