import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "jsonc-parser";
import { expect, test } from "vitest";
import { tickchip } from "../support/cli";
import { useEditor } from "../support/editor";

const { edit, visit, newProfile } = useEditor();

const SWING = `{
  "version": 1,
  "bodies": {
    // The frame.
    "post": { "box": [8, 8, 100], "pos": [0, 0, 50], "frozen": true },
    "plank": { "box": [60, 8, 4], "pos": [30, -10, 100], "mass": 10 }
  },
  "joints": {
    "hinge": { "type": "servo", "a": "plank", "b": "post", "at": [0, -10, 100], "axis": [0, 1, 0], "min": -60, "max": 100 }
  }
}
`;

function inBuild({ page, folder }) {
  const saved = () => readFileSync(join(folder, "a.scene.json"), "utf8");
  const field = (label) => page.getByLabel(label, { exact: true });
  /** The screen position of a knob, which is where the cursor shows a hand. */
  const findKnob = () =>
    page.evaluate(() => {
      const canvas = document.querySelector("#view canvas");
      const { left, top, right, bottom } = canvas.getBoundingClientRect();
      const hits = [];
      for (let clientY = top; clientY < bottom; clientY += 5)
        for (let clientX = left; clientX < right; clientX += 5) {
          canvas.dispatchEvent(new PointerEvent("pointermove", { clientX, clientY }));
          if (canvas.style.cursor === "grab") hits.push([clientX, clientY]);
        }
      return hits[hits.length >> 1];
    });
  return {
    saved,
    field,
    scene: () => expect.poll(() => parse(saved())),
    pick: (name, ...modifiers) =>
      page.locator("#outline").getByRole("button", { name, exact: true }).click({ modifiers }),
    async dragKnob(right, down) {
      await expect.poll(findKnob).toBeDefined();
      const [x, y] = await findKnob();
      await page.mouse.move(x, y);
      await page.mouse.down();
      await page.mouse.move(x + right, y + down, { steps: 4 });
      await page.mouse.up();
    },
  };
}

test("a joint is posed by its knob: in the scene while building, and by its signal while running", async () => {
  const editor = await edit({ "a.scene.json": SWING });
  const { page, text, click, shows, reach } = editor;
  const { saved, scene, dragKnob } = inBuild(editor);
  await click("Build", "tab");
  await text("#status").toContain("paused at tick 0");
  await click("Centre the view");
  await dragKnob(-20, -200);
  await scene().toMatchObject({ joints: { hinge: { angle: -60 } } });
  await page.keyboard.press("Control+z");
  await expect.poll(saved).toBe(SWING);

  await click("Play");
  await reach(20);
  await dragKnob(-20, -200);
  await click("Pause");
  await text("#handles-hint").toContain("only at tick 0");
  await shows("hinge.Angle", "-60.00");
  expect(saved()).toBe(SWING);
  await click("Build", "tab");
  await click("Play");
  await reach(5);
  await click("Pause");
  await click("Go to tick 0");
  await text("#status").toContain("paused at tick 0");
});

test("a machine is selected, moved, mirrored and saved as a prefab, which a second tab and a reload show", async () => {
  const profile = await newProfile();
  const editor = await edit({ "a.scene.json": SWING }, { profile });
  const { page, folder, address, text, click, fill } = editor;
  const { saved, scene, field, pick } = inBuild(editor);
  const outline = (tab) => expect.poll(() => tab.page.locator("#outline button").allInnerTexts());
  await click("Build", "tab");
  await text("#status").toContain("paused at tick 0");
  await click("Centre the view");
  await pick("post");
  const { x, y, width, height } = await page.locator("#view").boundingBox();
  const [middleX, middleY] = [x + width / 2, y + height / 2];
  await page.waitForTimeout(500);
  await page.keyboard.down("Shift");
  await page.mouse.click(middleX, middleY);
  await page.keyboard.up("Shift");
  await text("#side h3").toBe("2 selected");
  await page.waitForTimeout(500);
  await page.mouse.move(middleX, middleY - 35, { steps: 3 });
  await page.mouse.down();
  await page.mouse.move(middleX, middleY - 75, { steps: 4 });
  await page.mouse.up();
  await text("#build-notice").toContain("hinge, which now has local frames");
  await expect.poll(saved).not.toBe(SWING);
  const { post, plank } = parse(saved()).bodies;
  expect([post.pos[2] > 50, plank.pos[2] - post.pos[2]]).toEqual([true, 50]);

  await pick("hinge");
  await field("Add a part").selectOption("encoder");
  await expect.poll(() => field("joint").locator("option").allInnerTexts()).toEqual(["hinge"]);
  await field("Add a part").selectOption("keyboard");
  await scene().toHaveProperty("parts.keyboard");
  await pick("hinge");
  await expect.poll(() => field("Wire to hinge.Angle").locator("option").nth(1).innerText()).toBe("keyboard.Out");
  await field("Wire to hinge.Angle").selectOption("keyboard.Out");
  await scene().toHaveProperty("wires");

  await pick("plank");
  await field("Mirror").selectOption("copy 1");
  await scene().toMatchObject({
    bodies: { plank2: { pos: [30, 10, plank.pos[2]] } },
    wires: { "hinge2.Angle": "keyboard2.Out" },
  });
  await page.getByText("more settings").click();
  await fill("inertia", "1 1 5");
  await text("#build-notice").toContain("exceeds the sum");
  await fill("inertia", "0.1, 2, 2");
  await scene().toMatchObject({ bodies: { plank2: { inertia: [0.1, 2, 2] } } });

  await pick("post");
  await click("Save as prefab");
  await fill("Prefab name", "my swing");
  await text("#build-notice").toContain("A name has");
  await click("Save as prefab");
  await field("Prefab name").fill("swing");
  await page.getByLabel("In its own file").check();
  await click("Save the prefab");
  await outline(editor).toEqual(["world", "swing"]);
  await field("Add an instance").selectOption("swing");
  await outline(editor).toEqual(["world", "swing", "swing2"]);
  await text("footer span").toMatch(/^Saved/);
  expect((await tickchip(folder, "run", "a.scene.json")).code).toBe(0);

  const second = await visit(address, { profile });
  await second.click("Build", "tab");
  await outline(second).toEqual(["world", "swing", "swing2"]);
  await page.bringToFront();
  await page.keyboard.press("Control+z");
  await outline(second).toEqual(["world", "swing"]);
  await page.keyboard.press("Control+z");
  await outline(second).toContain("plank2");
  await expect.poll(() => existsSync(join(folder, "swing.scene.json"))).toBe(false);
  await page.keyboard.press("Control+y");
  await scene().toHaveProperty("instances.swing");
  await text("footer span").toMatch(/^Saved/);
  await page.reload();
  await click("Build", "tab");
  await outline(editor).toEqual(["world", "swing"]);
});
