import { expect, test } from "vitest";
import { useEditor } from "../support/editor";

const { edit } = useEditor();

const SCENE = {
  version: 1,
  bodies: { car: { box: [90, 50, 12], pos: [0, 0, 6] } },
  parts: {
    chair: { type: "seat", on: "car", at: [0, 0, 8], yaw: -90 },
    pod: { type: "podController", on: "car" },
  },
};

/** A headless browser's pointer lock sends mouse events of its own, so the page is refused one, as after Escape. */
const refuseLock = () => {
  Element.prototype.requestPointerLock = () => Promise.reject(new Error("refused"));
};

test("the user takes a seat, drives without shortcuts, and leaves with Escape", async () => {
  const { page, click, inspect, shows, text, tick, reach } = await edit(
    { "a.scene.json": JSON.stringify(SCENE) },
    { prepare: refuseLock },
  );
  const drive = async () => {
    await click("Drive");
    await text("#driving-help").toContain("Esc");
  };
  await inspect("pod");
  await drive();
  await page.keyboard.down("w");
  await shows("pod.W", "1.00");
  await page.keyboard.press("Alt+p");
  await reach((await tick()) + 20);
  await page.evaluate(() => document.body.dispatchEvent(new MouseEvent("mousemove", { movementX: -250 })));
  await shows("pod.Bearing", "30.00");

  await page.evaluate(() => dispatchEvent(new Event("blur")));
  await shows("pod.W", "0.00");
  await shows("pod.Active", "1.00");
  await page.keyboard.up("w");
  await drive();
  await page.keyboard.press("Escape");
  await shows("pod.Active", "0.00");
  expect(await page.getByRole("button", { name: "Drive", exact: true }).count()).toBe(1);
});
