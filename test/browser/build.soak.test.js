import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "jsonc-parser";
import { expect, test } from "vitest";
import { tickchip } from "../support/cli";
import { hostStatically, useEditor, WITHOUT_VIEW } from "../support/editor";
import { expectNear } from "../support/simulation";

const { edit, visit } = useEditor();

const CORNERS = [
  [20, 20],
  [20, -20],
  [-20, -20],
  [-20, 20],
];

// Each corner carries a quarter of the weight at a height of 40, on a spring and a damper.
const PILOT = `for (const i of [0, 1, 2, 3]) {
  const gap = input("Gap" + i, 0), jet = output("Jet" + i, 0), spring = pid("spring" + i, gains(1));
  onTick(() => { jet.value = (25 * spring.update(40, gap.value, { feedforward: gravity() })) / (68.57 * 100); });
}`;

test("a hovercraft is built with the mouse, wired, scripted and flown, and its files run on the command line", async () => {
  const { page, folder, text, click, fill, shows, replaceAll } = await edit({ "other.ts": "// Something else." });
  const choose = (label, value) => page.getByLabel(label, { exact: true }).selectOption(value);
  const pick = (name) => page.locator("#outline").getByRole("button", { name, exact: true }).click();
  const nameOf = (type, i) => (i ? `${type}${i + 1}` : type);
  await click("New");
  await fill("File name", "craft");
  await choose("Add a body", "box");
  for (const type of ["thruster", "ranger"]) {
    for (const [i, [x, y]] of CORNERS.entries()) {
      if (i) await click("Duplicate");
      else await choose("Add a part", type);
      await expect.poll(() => page.getByLabel("Name", { exact: true }).inputValue()).toBe(nameOf(type, i));
      await fill("at x", x);
      await fill("at y", y);
    }
  }
  await click("Add a chip");
  await text(".view-line").toContain("can be wired");
  await replaceAll(PILOT);
  await page.keyboard.press("Control+s");
  for (const i of CORNERS.keys()) await choose(`Wire to chip.Gap${i}`, `${nameOf("ranger", i)}.Dist`);
  for (const i of CORNERS.keys()) {
    await pick(nameOf("thruster", i));
    await choose(`Wire to ${nameOf("thruster", i)}.A`, `chip.Jet${i}`);
  }
  // Each change pauses the simulation, so Play must follow the last one.
  await expect.poll(() => readFileSync(join(folder, "craft/craft.scene.json"), "utf8")).toContain("chip.Jet3");
  await text("footer span").toMatch(/^Saved/);
  await click("Play");
  await shows("box.pos.z", "40.00");
  const { code, stdout } = await tickchip(folder, "run", "craft/craft.scene.json", "--json");
  const { signals } = JSON.parse(stdout);
  expectNear([code, signals["box.pos.z"], signals["box.angles.pitch"]], [0, 40, 0], 0.01);
});

test("handles move and rotate a body in snap steps; undo and redo work, and comments survive", async () => {
  const scene =
    '{\n  "version": 1, // first\n  "bodies": {\n    // the crate\n    "crate": { "box": [8, 8, 8], "pos": [0, 0, 40] } /* last */\n  }\n}\n';
  const { page, folder, text, click, fill } = await edit({ "a.scene.json": scene });
  const saved = () => readFileSync(join(folder, "a.scene.json"), "utf8");
  const crate = () => parse(saved()).bodies.crate;
  await click("Build", "tab");
  await text("#status").toContain("paused at tick 0");
  await click("Centre the view");
  const { x, y, width, height } = await page.locator("#view").boundingBox();
  const [middleX, middleY] = [x + width / 2, y + height / 2];
  const drag = async (from, to) => {
    await page.mouse.move(middleX + from[0], middleY + from[1], { steps: 3 });
    await page.mouse.down();
    await page.mouse.move(middleX + to[0], middleY + to[1], { steps: 4 });
    await page.mouse.up();
  };
  await expect
    .poll(async () => {
      await page.mouse.click(middleX, middleY);
      return page.getByLabel("Name", { exact: true }).count();
    })
    .toBe(1);
  await page.waitForTimeout(500);
  await drag([0, -35], [0, -95]);
  await expect.poll(() => crate().pos[2]).toBeGreaterThan(40);
  const moved = saved();
  expect([crate().pos[2] % 4, moved]).toEqual([0, scene.replace("40]", `${crate().pos[2]}]`)]);
  await page.keyboard.press("Control+z");
  await expect.poll(saved).toBe(scene);
  await click("Rotate");
  await page.waitForTimeout(500);
  await drag([0, 15], [50, 15]);
  await expect.poll(() => crate().angles?.some(Boolean)).toBe(true);
  await click("Undo");
  await click("Redo");
  await fill("Name", "chest");
  await expect.poll(saved).toMatch(/\/\/ the crate\n {4}"chest": .*"angles".* \/\* last \*\//);
});

const RIG = `{
  "version": 1,
  "bodies": {
    "crate": {
      "pos": [0, 0, 40],
      "shapes": [
        // the hull
        { "box": [8, 8, 8] },
        { "sphere": 2, "at": [6, 0, 0] } // the nose
      ]
    },
    "post": { "box": [4, 4, 4], "pos": [30, 40, 40], "frozen": true }
  },
  "joints": { "line": { "type": "rope", "a": "crate", "b": "post" } },
  "chips": { "pilot": { "script": "a.ts", "on": "crate" } },
  "expect": [{ "signal": "post.pos.z", "min": 0 }]
}
`;

function inBuild({ page }) {
  const field = (label) => page.getByLabel(label, { exact: true });
  return { field, pick: (name) => page.locator("#outline").getByRole("button", { name, exact: true }).click() };
}

test("Build shows the values in effect, saves only what loads, keeps comments, and lists an edit's side effects", async () => {
  const spare = '{ "version": 1 } // spare';
  const editor = await edit(
    { "a.scene.json": RIG, "b.scene.json": spare, "a.ts": 'const post = body("post");\n' },
    WITHOUT_VIEW,
  );
  const { page, folder, text, click, fill } = editor;
  const { field, pick } = inBuild(editor);
  const saved = (name = "a.scene.json") => readFileSync(join(folder, name), "utf8");
  const undoTo = async (wanted) => {
    await page.keyboard.press("Control+z");
    await expect.poll(saved).toBe(wanted);
  };
  await click("Build", "tab");

  await pick("line");
  await expect.poll(() => field("collide").isChecked()).toBe(true);
  await field("collide").click();
  await expect.poll(() => parse(saved()).joints.line.collide).toBe(false);
  await undoTo(RIG);

  await pick("crate");
  await fill("mass", 0);
  await text("#build-notice").toContain("Must be more than 0");
  await expect.poll(() => field("mass").inputValue()).toBe("");
  expect(saved()).toBe(RIG);
  await fill("mass", 1e6);
  await text(".field small").toBe("In effect: 50000");
  await undoTo(RIG);
  await page.getByText("2. sphere").click();
  await fill("shapes 2 at x", 7);
  await expect.poll(saved).toBe(RIG.replace("[6,", "[7,"));
  await undoTo(RIG);

  await pick("post");
  await fill("Name", "mast");
  await expect.poll(() => saved("a.ts")).toBe('const post = body("mast");\n');
  await text("#build-notice").toContain("a.ts:1");
  await click("Remove");
  await text("dialog").toContain('a.ts:1: const post = body("mast");');
  await click("Remove anyway");
  await text("#build-notice").toMatch(/the rope line\s+an expectation on mast.pos.z/);
  await undoTo(RIG.replaceAll("post", "mast"));
  await undoTo(RIG);
  await expect.poll(() => saved("a.ts")).toBe('const post = body("post");\n');

  await click("Add a chip");
  await expect.poll(() => existsSync(join(folder, "chip.ts"))).toBe(true);
  await undoTo(RIG);
  await expect.poll(() => existsSync(join(folder, "chip.ts"))).toBe(false);

  await page.keyboard.press("Control+b");
  await page.locator('#files [title="b.scene.json"]').click();
  await text(".view-line").toContain("spare");
  await editor.replaceAll("{ half typed");
  await field("Add a body").selectOption("box");
  await text("#status").toContain("Saved");
  await expect.poll(() => parse(saved()).bodies.box?.mass).toBe(100);
  await text("footer > span").toBe("1 unsaved");
  expect(saved("b.scene.json")).toBe(spare);
});

test("a key never chooses from a closed menu, and Build's changes survive a reload in browser storage", async () => {
  const editor = await visit(await hostStatically(), WITHOUT_VIEW);
  const { page, text, click, fill } = editor;
  const { field } = inBuild(editor);
  const things = () => expect.poll(() => page.locator("#outline button").allInnerTexts());
  await click("New");
  await fill("File name", "rig");
  await field("Add a body").selectOption("box");
  await things().toEqual(["world", "box"]);
  for (const menu of ["material", "Add a part"]) await field(menu).press("w");
  await field("Add a part").selectOption("constant");
  await things().toEqual(["world", "box", "constant"]);
  await page.keyboard.press("Control+z");
  await things().toEqual(["world", "box"]);
  await click("Add a chip");
  await things().toEqual(["world", "box", "chip"]);
  await text("#status").toContain("Saved");
  await text("footer span").toBe("Saved in this browser");
  await page.reload();
  await click("Build", "tab");
  await things().toEqual(["world", "box", "chip"]);
  await inBuild(editor).pick("box");
  expect(await field("material").inputValue()).toBe("");
});
