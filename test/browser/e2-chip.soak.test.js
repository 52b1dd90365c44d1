import { expect, test } from "vitest";
import { useEditor } from "../support/editor";

const { edit } = useEditor();

const SCENE = JSON.stringify({
  version: 1,
  bodies: { base: { box: [24, 24, 24], pos: [0, 0, 12] } },
  chips: { lamp: { script: "a.e2", on: "base" } },
});

test("a chat line reaches the chip, whose hologram then fills the view", async () => {
  const source = `event chat(_:entity, Text:string, _) {
    print("heard " + Text)
    holoCreate(1, vec(), vec(50), ang(), vec(255, 0, 255)) holoDisableShading(1, 1) }`;
  const { page, text, fill } = await edit({ "a.e2": source, "a.scene.json": SCENE }, { drawsPixels: true });
  const isMagenta = async () => {
    const { x, y, width } = await page.locator("#view canvas").boundingBox();
    const png = await page.screenshot({ clip: { x: x + width / 2, y: y + 60, width: 1, height: 1 } });
    return page.evaluate(
      async (bytes) => {
        const context = new OffscreenCanvas(1, 1).getContext("2d");
        context.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0);
        const [red, green, blue] = context.getImageData(0, 0, 1, 1).data;
        return Math.min(red, blue) > green + 100;
      },
      [...png],
    );
  };
  expect(await isMagenta()).toBe(false);
  await fill("Chat", "<b>on</b>");
  await text("#log").toContain("heard <b>on</b>");
  await expect.poll(isMagenta).toBe(true);
});
