import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { openPage } from "../support/chromium";
import { lowerFrameRate, skipDrawCalls } from "../support/editor";
import { replaceText, textOf } from "../support/embedded-editor";
import { pack, succeed } from "../support/package";
import { openSite } from "../support/vite-app";

/** Follows the game's README, outside the checkout, with the copy of the game that is in the package. */
async function buildFromPackage() {
  const tarball = await pack();
  await succeed(dirname(tarball), "tar", "-xzf", tarball, "--strip-components=1", "package/docs/game");
  const folder = join(dirname(tarball), "docs/game");
  await succeed(folder, "npm", "install", "--include=dev", "--prefer-offline", "--no-audit");
  await succeed(folder, "npm", "run", "build");
  return join(folder, "dist");
}

/** Runs in the page. Removes the last byte of the chips' part of the stored save. */
const cutStoredSave = () =>
  new Promise((resolve) => {
    indexedDB.open("keyval-store").onsuccess = ({ target }) => {
      const store = target.result.transaction("keyval", "readwrite").objectStore("keyval");
      store.get("coin-vault").onsuccess = ({ target: { result } }) =>
        store.put({ ...result, chips: result.chips.slice(0, -1) }, "coin-vault");
      store.transaction.oncomplete = () => resolve();
    };
  });

test("the game builds from the package, and a player edits, saves and reloads it", { timeout: 900_000 }, async () => {
  const page = await openSite(await buildFromPackage(), [lowerFrameRate, skipDrawCalls]);
  const editor = page.frameLocator("iframe.tickchip-editor");
  const click = (name) => page.getByRole("button", { name }).click();
  const score = async (team) => Number(await page.innerText(`#score-${team}`));
  const scoresAgain = async (team) => {
    const before = await score(team);
    await click("Fast forward");
    await expect.poll(() => score(team)).toBeGreaterThan(before);
    await click("Fast forward");
  };
  const write = (text) => replaceText(page, editor, text);
  const run = async (text) => {
    await write(text);
    await page.keyboard.press("Control+s");
  };

  // The starter scripts score, and each owner's fuel is shown.
  await textOf(editor.locator("#status")).toBe("Running");
  await scoresAgain("red");
  await expect.poll(() => score("blue")).toBeGreaterThan(0);
  for (const team of ["red", "blue"]) await textOf(page.locator(`#fuel-${team}`)).toMatch(/^[1-9][\d,]+$/);
  await textOf(editor.locator("#log")).toContain("Banked");

  // Completion knows the game's API in both languages.
  await write("coins()[0].coin.g");
  await page.keyboard.press("Control+Space");
  await textOf(editor.locator(".suggest-widget")).toContain("grab");
  await click("Blue E2");
  await textOf(editor.locator(".view-lines")).toContain("Blue's pilot");
  await write("doorI");
  await page.keyboard.press("Control+Space");
  await textOf(editor.locator(".suggest-widget")).toContain("doorIsOpen");
  await page.keyboard.press("Escape");

  // A typo is refused on its line, and a runaway halts only its own chip.
  await click("Red TS");
  await run("onTick(() => {\nknok();\n});");
  await textOf(editor.locator("#status")).toMatch(/^Not reloaded\. Line 2: .*knok/);
  await editor.locator(".squiggly-error").first().waitFor();
  await run("// Stuck\nafter(0.5, () => {\nfor (let i = 0; ; i++) Math.sqrt(i);\n});");
  await textOf(editor.locator("#status")).toMatch(/^Halted at line 3: Out of fuel/);
  await editor.locator(".fault-line").first().waitFor({ state: "attached" });
  await textOf(page.locator("#fuel-red")).toBe("halted");
  await scoresAgain("blue");

  // The count is in a closure, so only an exact save brings it back.
  await run('let count = 0;\nevery(0.5, () => print("Count", ++count));');
  const counts = async () =>
    Array.from((await editor.locator("#log").innerText()).matchAll(/Count (\d+)/g), ([, n]) => Number(n));
  await expect.poll(counts).toContain(3);
  const [red, blue] = [await score("red"), await score("blue")];
  await click("Save");
  await textOf(page.locator("#status")).toMatch(/^Saved/);
  const lastCount = (await counts()).at(-1);

  await page.reload();
  await textOf(page.locator("#status")).toBe("Loaded the saved match.");
  await expect.poll(() => score("red")).toBe(red);
  expect(await score("blue")).toBeGreaterThanOrEqual(blue);
  await textOf(editor.locator(".view-lines")).toContain("let count = 0;");
  await scoresAgain("blue");
  const after = await counts();
  expect(after.at(-1)).toBeGreaterThan(lastCount);
  expect(after).toEqual(after.map((_, i) => after[0] + i));

  // A new match keeps the players' scripts.
  await click("New match");
  await expect.poll(() => score("red")).toBe(0);
  await textOf(editor.locator(".view-lines")).toContain("let count = 0;");

  // An edit that was never run has survived the page's reload. The starter script can be fetched, and that can be undone.
  await click("Blue E2");
  await textOf(editor.locator(".view-lines")).toBe("doorI");
  await click("Starter script");
  await textOf(editor.locator(".view-lines")).toContain("Blue's pilot");
  await page.keyboard.press("Control+z");
  await textOf(editor.locator(".view-lines")).toBe("doorI");

  // A tab asks before it replaces another tab's save.
  const other = await openPage(page.context(), page.url());
  await textOf(other.locator("#status")).toBe("Loaded the saved match.");
  await other.getByRole("button", { name: "Save" }).click();
  await textOf(other.locator("#status")).toMatch(/^Saved/);
  await other.close();
  page.once("dialog", (dialog) => dialog.dismiss());
  await click("Save");
  await textOf(page.locator("#status")).toMatch(/^Not saved/);

  // A damaged save is refused, and the match goes on.
  await page.evaluate(cutStoredSave);
  await click("Load");
  await textOf(page.locator("#status")).toMatch(/^The saved match was not loaded\. The chips' state/);
  await scoresAgain("blue");

  await page.setViewportSize({ width: 360, height: 640 });
  await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  expect(page.problems).toEqual([]);
});
