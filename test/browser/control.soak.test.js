import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "jsonc-parser";
import { expect, test } from "vitest";
import { useEditor, WITHOUT_VIEW } from "../support/editor";
import { CART_POLE, CART_POLE_MODEL, rodOnPivot } from "../support/plants";

const { edit, visit, newProfile } = useEditor();

const HOVER = Object.fromEntries(
  ["hover.scene.json", "hover.ts"].map((name) => [name, readFileSync(`scripts/hover/${name}`, "utf8")]),
);

/** The slider of the example's D runs from 0 to 60. */
const MIDDLE_D = 30;

function inControl({ page, text }) {
  async function numberIn(selector, pattern) {
    const match = pattern.exec((await page.locator(selector).allInnerTexts()).join());
    if (!match)
      throw new Error(`${selector} does not match ${pattern}. The panel:\n${await page.innerText("#control")}`);
    return Number(match[1]);
  }
  return {
    field: (label) => page.getByLabel(label, { exact: true }),
    // The table alone is read, since the phase plot's caption has the same form while the pointer is on the plot.
    crossover: () => expect.poll(() => numberIn("#margins .control-result:not(.outdated) table", /° at ([\d.]+) Hz/)),
    firstPole: (id) => expect.poll(() => numberIn(`.control-result:not(.outdated) #${id}`, /: (-?[\d.]+)/)),
    alert: () => text("#control [role=alert]"),
  };
}

/** The crossover of (P + D·s) / s², in Hz. */
const crossoverOf = (P, D) => Math.sqrt((D * D + Math.sqrt(D ** 4 + 4 * P * P)) / 2) / (2 * Math.PI);
const near = (wanted) => (value) => Math.abs(value / wanted - 1) < 0.06;

test("the panel loads when it is opened, and its margins follow the sliders", async () => {
  const editor = await edit(HOVER, WITHOUT_VIEW);
  const { page, click, text, fill, reach } = editor;
  const { field, crossover, alert } = inControl(editor);
  await reach(1);
  const fetched = () =>
    page.evaluate(() =>
      performance
        .getEntriesByType("resource")
        .map(({ name }) => name)
        .join(),
    );
  expect(await fetched()).not.toMatch(/control-panel/);
  await click("Debug", "tab");
  await page.waitForSelector("#debug");
  await click("Control", "tab");
  await crossover().toSatisfy(near(crossoverOf(40, 12.6)));
  expect(await fetched()).toMatch(/control-panel/);

  const { x, y, width, height } = await field("pilot.D").boundingBox();
  await page.mouse.move(x + 0.3 * width, y + height / 2);
  await page.mouse.down();
  for (const fraction of [0.35, 0.4, 0.45, 0.5]) await page.mouse.move(x + fraction * width, y + height / 2);
  // The margins follow the slider while it is still held.
  await expect.poll(async () => Number(await field("pilot.D value").inputValue())).toSatisfy(near(MIDDLE_D));
  await crossover().toSatisfy(near(crossoverOf(40, MIDDLE_D)));
  await page.mouse.up();

  await fill("pilot.D value", 0);
  await text("#margins .control-result:not(.outdated)").toMatch(/does not come to rest/);
  await fill("pilot.D value", 5);
  await crossover().toSatisfy(near(crossoverOf(40, 5)));

  await field("Loop").selectOption("base.appliedForce.x");
  await alert().toMatch(/base\.appliedForce\.x/);
  await field("Loop").selectOption("base.appliedForce.z");
  const time = field("Operating point, in seconds from the start");
  await time.fill("soon");
  await alert().toBe("The time must be a number of seconds from 0 to 600.");
  await time.fill("599");
  await page.waitForSelector("#margins progress");
  await page.locator("#margins").getByRole("button", { name: "Cancel" }).click();
  await text("#margins .control-activity").toMatch(/Cancelled/);
  // The debugger's outdated values ignore the pointer, but an outdated plot does not.
  await page.locator("#margins .control-result.outdated").hover();
  await time.fill("");
  await crossover().toSatisfy(near(crossoverOf(40, 5)));
});

test("a loop with no crossover has a plot and a warning, and an E2 param's slider gives it a crossover", async () => {
  const scene = {
    ...rodOnPivot(-1, { type: "servo", stiffness: 0, damping: 2000 }),
    chips: { pilot: { script: "a.e2" } },
    wires: { "pilot.Angle": "pivot.angle", "pivot.Torque": "pilot.Torque" },
  };
  const script =
    "@inputs Angle\n@outputs Torque\n@persist P\nP = 500 # @param 100 50000\nevent tick() { Torque = -P * Angle }\n";
  const editor = await edit({ "a.scene.json": JSON.stringify(scene), "a.e2": script }, WITHOUT_VIEW);
  await editor.click("Control", "tab");
  await editor.text("#margins table").toMatch(/none: the gain does not cross 0 dB/);
  await editor.text("#margins .warning").toMatch(/0 dB/);
  await editor.fill("pilot.P value", 20000);
  await inControl(editor).crossover().toBeGreaterThan(0.5);
});

test("a cart-pole gets a regulator in either language, as one undoable edit", async () => {
  const original = `// Falls without a chip.\n${JSON.stringify({ ...CART_POLE, timeline: [{ at: 0.2, push: "pole", impulse: [30, 0, 0] }] }, null, 2)}`;
  const options = { ...WITHOUT_VIEW, profile: await newProfile() };
  const editor = await edit({ "a.scene.json": original }, options);
  const { page, folder, address, click, text, reach } = editor;
  const { field, crossover, firstPole, alert } = inControl(editor);
  const saved = () => readFileSync(join(folder, "a.scene.json"), "utf8");
  await click("Control", "tab");
  await field("Add an input").selectOption("rail.Force");
  await firstPole("open-loop-poles").toSatisfy(near(CART_POLE_MODEL.pole));

  for (const [signal, weight, message] of [
    ["rail.Force", "0", /rail\.Force in r is 0, but must be above 0/],
    ["pivot.angle", "-1", /pivot\.angle in q is -1, but must be at least 0/],
    ["pivot.angle", "<b>1</b>", /"<b>1<\/b>", but must be a number/],
  ]) {
    await field(`${signal} weight`).fill(weight);
    await alert().toMatch(message);
    expect(await page.getByRole("button", { name: "Add the chip" }).isDisabled()).toBe(true);
    await field(`${signal} weight`).fill("");
  }
  await field("pivot.angle weight").fill("10");
  await firstPole("closed-loop-poles").toBeLessThan(0);

  await field("Chip name").fill("cart");
  await click("Add the chip");
  await text("#build-notice").toMatch(/Nothing was changed\. The name "cart" is taken/);
  await field("Chip name").fill("");
  await click("Add the chip");
  await expect.poll(() => parse(saved()).wires?.["rail.Force"]).toBe("regulator.RailForce");
  await crossover().toBeGreaterThan(0.5);
  const withChip = saved();

  await click("Undo");
  await expect.poll(() => [saved(), existsSync(join(folder, "regulator.ts"))]).toEqual([original, false]);
  await page.locator("#regulator h3").first().click();
  await page.keyboard.press("Control+y");
  await expect.poll(saved).toBe(withChip);
  await text("#status").toContain("Redone");

  await field("Chip language").selectOption("e2");
  await click("Replace the chip");
  await expect.poll(() => parse(saved()).chips).toEqual({ regulator: { script: "regulator.e2" } });
  await text("#status").toMatch(/Replaced the chip regulator/);
  await reach(150);
  await editor.inspect("pivot");
  await expect.poll(async () => Math.abs(Number(await page.innerText('dd[title="pivot.angle"]')))).toBeLessThan(0.5);

  async function expectStoredChoices(tab) {
    await tab.click("Control", "tab");
    await expect.poll(() => inControl(tab).field("pivot.angle weight").inputValue()).toBe("10");
    await inControl(tab).crossover().toBeGreaterThan(0.5);
  }
  // Only one tab works at a time. Each loads the runtime in four workers, and two at once starve a slow machine.
  await click("Pause");
  const second = await visit(address, options);
  await expectStoredChoices(second);
  await second.page.close();
  await page.reload();
  await expectStoredChoices(editor);
});
