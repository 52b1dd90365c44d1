import { expect, test } from "vitest";
import { e2Chip, sceneWith, VIEWER } from "../screens/scene";
import { useEditor } from "../support/editor";

const { edit } = useEditor();

/** The screen turns from red to green at its first use, and so does the middle of the HUD. */
const SOURCE = `@inputs H:wirelink
@persist IsUsed
event tick() {
  IsUsed = IsUsed | S["User", entity]:isPlayer()
  let Color = IsUsed ? vec(0, 255, 0) : vec(255, 0, 0)
  S:egpBox(1, vec2(256, 256), vec2(512, 512)):setColor(Color)
  H:egpBox(1, vec2(960, 540), vec2(200, 200)):setColor(Color)
}`;

const SCENE = sceneWith(
  { chip: e2Chip(SOURCE, { inputs: { S: "panel", H: "hud" } }) },
  { parts: { ann: VIEWER, hud: { type: "screen", hud: true, inputs: { Viewer: "ann" } } } },
);

const centreOf = (canvas) =>
  canvas
    .getContext("2d")
    .getImageData(canvas.width >> 1, canvas.height >> 1, 1, 1)
    .data.join();

test("a click in the Screens panel uses the screen, and the panel and the HUD follow a rewind", async () => {
  const { page, click, reach } = await edit({ "a.scene.json": JSON.stringify({ version: 1, ...SCENE }) });
  const canvases = [page.getByRole("img", { name: "panel", exact: true }), page.locator("#hud")];
  const expectColor = (color) =>
    expect.poll(() => Promise.all(canvases.map((each) => each.evaluate(centreOf)))).toEqual([color, color]);
  await click("Screens", "tab");
  await reach(10);
  await expectColor("255,0,0,255");
  await canvases[0].click();
  await expectColor("0,255,0,255");
  await click("Pause");
  await page.locator("#time input[type=range]").fill("5");
  await expectColor("255,0,0,255");
});
