import { cpSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { project } from "../support/cli";
import { replaceText, textOf } from "../support/embedded-editor";
import { pack, succeed } from "../support/package";
import { openViteApp, openViteDevServer } from "../support/vite-app";

/** Vite pre-bundles a package in node_modules, but not one that is linked, so the package is unpacked there. */
async function pageProject() {
  const root = project({ "package.json": { type: "module" } });
  cpSync("test/package/editor-page", root, { recursive: true });
  const installed = join(root, "node_modules/tickchip");
  mkdirSync(installed, { recursive: true });
  await succeed(installed, "tar", "-xzf", await pack(), "--strip-components=1");
  return root;
}

function editorIn(page, id) {
  const frame = page.frameLocator(`#${id} > iframe`);
  return {
    frame,
    textOf: (selector) => textOf(frame.locator(selector).first()),
    countOf: (selector) => expect.poll(() => frame.locator(selector).count()),
    /** Monaco sees a hover only if the pointer moves over text that has been laid out, so the move is repeated. */
    helpFor: (word) =>
      expect.poll(async () => {
        await page.mouse.move(0, 0);
        await frame.locator(".view-lines").getByText(word, { exact: true }).last().hover();
        await page.waitForTimeout(700);
        return (await frame.locator(".monaco-hover:visible").allInnerTexts()).join();
      }),
    write: (text) => replaceText(page, frame, text),
  };
}

test.each([
  ["dev server", openViteDevServer],
  ["build", openViteApp],
])("in Vite's %s, two editors with different APIs share a page, and keep to themselves", async (_, open) => {
  const page = await open(await pageProject());
  const [left, right] = ["left", "right"].map((id) => editorIn(page, id));
  await left.textOf("#log").toContain("<b>6");
  await right.textOf("#log").toContain("angle 45");
  await left.textOf(".view-lines").toContain("import { taxed }");
  expect(await page.evaluate(() => document.styleSheets.length)).toBe(1);
  const backgroundOf = ({ frame }) =>
    frame
      .locator(".monaco-editor")
      .first()
      .evaluate((node) => getComputedStyle(node).backgroundColor);
  expect([await backgroundOf(left), await backgroundOf(right)]).toEqual(["rgb(18, 22, 29)", "rgb(255, 255, 255)"]);

  // Each editor knows only its own game's functions.
  await left.write('import { taxed } from "./lib/tax";\nprint(taxed(price("apple")));\ndoorAngle();\n');
  await left.countOf(".squiggly-error").toBe(1);
  await left.write("const cost =\nprice\n");
  await left.helpFor("price").toContain("An item's price in gold.");
  await right.write("doorAngle();\nprice();\n");
  await right.countOf(".squiggly-error").toBe(1);
  await page.keyboard.press("Control+S");
  await right.textOf("#status").toMatch(/^Not reloaded\. Line 2: .*price/);
  await right.countOf(".fault-line").toBe(1);
  await right.write('print("new", doorAngle());');
  await right.countOf(".fault-line").toBe(0);
  await right.frame.getByRole("button", { name: "Run" }).click();
  await right.textOf("#log").toContain("new 45");
  await right.textOf("#status").toBe("Running");

  await left.write("let n = 0;\nonTick(() => {\nif (++n > 2) throw new Error('Sold out');\n});\n");
  await page.keyboard.press("Control+Enter");
  await left.textOf("#status").toBe("Running");
  await page.evaluate(() => chips.step());
  const meters = () => left.frame.locator("meter").evaluateAll((all) => all.map(({ value, max }) => [value, max]));
  const { fuel, memory, quota } = await page.evaluate(() => chips.inspect("shop"));
  expect(fuel).toBeGreaterThan(0);
  await expect.poll(meters).toEqual([
    [fuel, quota.soft],
    [memory, quota.memory],
  ]);
  await page.evaluate(() => chips.step(4));
  await left.textOf("#status").toMatch(/^Halted at line 3: .*Sold out/);
  await left.countOf(".fault-line").toBe(1);
  await page.keyboard.type("pric");
  await left.textOf(".suggest-widget").toContain("price");

  // The first Escape closes the suggestions. The game hears no key until the second has returned the focus.
  await page.keyboard.press("Escape");
  expect(await page.evaluate(() => heard.splice(0))).toEqual([]);
  await page.keyboard.press("Escape");
  await page.keyboard.down("w");
  await page.evaluate(() => left.focus());
  await page.keyboard.up("w");
  expect(await page.evaluate(() => heard.splice(0))).toEqual(["escape", "keyup Escape", "keydown w", "keyup w"]);

  await page.evaluate(() => left.update({ chip: "till" }));
  await left.textOf("#log").toContain("3");
  await left.write('#include "lib/fee"\nlet Cost=fee()\nprint(Cost)\n');
  const pressOn = async (word, key) => {
    await left.frame.locator(".view-lines").getByText(word, { exact: true }).last().click();
    await page.keyboard.press(key);
  };
  const rename = async (word, name) => {
    await pressOn(word, "F2");
    await left.frame.locator(".rename-input").fill(name);
    await page.keyboard.press("Enter");
  };
  await rename("fee", "toll");
  await left.textOf(".monaco-editor-overlaymessage").toContain("included file");
  await rename("Cost", "Total");
  await left.textOf(".view-lines").toContain("print(Total)");
  await page.keyboard.press("Control+Shift+I");
  await left.textOf(".view-lines").toContain("let Total = fee()");
  await pressOn("fee", "F12");
  await left.textOf(".peekview-widget .view-lines").toContain("return 7");
  await page.keyboard.press("Escape");
  await left.countOf(".peekview-widget").toBe(0);
  await left.write('print(price("pear"))\nprint(doorAngle())\n');
  await left.countOf(".squiggly-error").toBe(1);
  await left.helpFor("price").toContain("An item's price in gold.");
  await page.keyboard.press("Control+S");
  await left.textOf("#status").toMatch(/^Not reloaded\. Line 2: .*doorAngle/);
  await left.countOf(".fault-line").toBe(1);
  await page.keyboard.type("pric");
  await left.textOf(".suggest-widget").toContain("price");

  // Moving the element reloads the iframe.
  await page.evaluate(() => {
    document.body.append(document.getElementById("left"));
    left.update({ chip: "shop" });
  });
  await left.textOf(".view-lines").toContain("pric");
  await left.frame.getByRole("button", { name: "Revert" }).click();
  await left.textOf("#status").toMatch(/^Halted/);
  await page.evaluate(() => chips.remove("shop"));
  await left.textOf("#status").toBe('There is no chip "shop".');
  await page.evaluate(async () => left.update({ chips: await newRuntime('print("saved");') }));
  await left.textOf(".view-lines").toBe('print("saved");');

  await page.evaluate(() => [left, right].map((editor) => editor.dispose()));
  await expect.poll(() => page.workers().length).toBe(1);
  expect(page.frames()).toHaveLength(1);
  expect(page.problems).toEqual([]);
});
