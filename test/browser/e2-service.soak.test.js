import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { useEditor, WITHOUT_VIEW } from "../support/editor";

const { edit } = useEditor();

const MAIN = `@outputs Out
#include "lib/pd"
let Spare = 1
runOnTick(1)
Out=push( 2 )+push(3)
`;

test("the editor warns, formats, follows a definition into an included file, and renames in both files", async () => {
  const files = { "a.e2": MAIN, "lib/pd.txt": "function number push(E:number) { return E * 2 }\n" };
  const { page, folder, text, replaceLine } = await edit(files, WITHOUT_VIEW);
  const marks = (kind) => expect.poll(() => page.locator(`.squiggly-${kind}`).count());
  const saved = (path) => expect.poll(() => readFileSync(join(folder, path), "utf8"));
  const pressOn = async (word, key) => {
    await page.locator(".view-line span span", { hasText: word }).first().click();
    await page.keyboard.press(key);
  };
  await marks("warning").toBe(2);
  await marks("inline-deprecated").toBe(1);
  await expect.poll(() => page.locator(".view-line .mtkb").allInnerTexts()).toEqual(["Out", "Out", "push", "push"]);

  await replaceLine("let Spare", 'print(1 +)\nprint(vec() * "s")');
  await marks("error").toBe(2);
  await page.keyboard.press("Control+z");
  await marks("error").toBe(0);

  await page.keyboard.press("Control+Shift+i");
  await text(".view-line").toContain("Out = push(2) + push(3)");

  await pressOn("push", "F2");
  await page.locator(".rename-input").fill("Shove");
  await page.keyboard.press("Enter");
  await text(".monaco-editor-overlaymessage").toContain("lower-case letter");
  await pressOn("push", "F2");
  await page.locator(".rename-input").fill("shove");
  await page.keyboard.press("Enter");
  await text(".view-line").toContain("Out = shove(2) + shove(3)");
  await page.keyboard.press("Control+s");
  await saved("a.e2").toContain("shove(3)");
  await saved("lib/pd.txt").toContain("function number shove(");

  await pressOn("shove", "F12");
  await text(".view-line").toContain("function number shove(E:number)");
});
