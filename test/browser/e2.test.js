import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { useEditor } from "../support/editor";

const { edit } = useEditor();

test("an E2 script from Windows runs in the default scene, is checked and completed as it is typed, and reloads", async () => {
  const lines = ["@outputs Out", '#include "lib/two"', "# 5° of café", "Out = two()", "interval(100)", ""];
  const { page, folder, text, shows, replaceLine } = await edit({
    "a/main.txt": Buffer.from(lines.join("\r\n"), "latin1"),
    "lib/two.txt": "function number two() { return 2 }",
    "notes.txt": "Not a script.",
  });
  const errors = () => expect.poll(() => page.locator(".squiggly-error").count());
  await shows("chip.Out", "2.00");
  await text(".view-line").toContain("# 5° of café");
  await text("#scene option").not.toContain("notes");

  await replaceLine("Out = two", "Out = nosuchthing() + norsuchother()");
  await errors().toBe(2);
  await replaceLine("Out = no", "Out = vec(3, 4, 0)");
  await page.keyboard.type(":lengt");
  await text(".suggest-widget .focused").toMatch(/^length\s*\(\): number/);
  await page.keyboard.press("Enter");
  await errors().toBe(0);

  await page.keyboard.press("Control+s");
  await shows("chip.Out", "5.00");
  await expect
    .poll(() => readFileSync(join(folder, "a/main.txt"), "utf8"))
    .toBe(lines.with(3, "Out = vec(3, 4, 0):length()").join("\r\n"));
});
