import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tickchip } from "../support/cli";
import { SAGGING, SCENE, useEditor } from "../support/editor";
import { expectNear } from "../support/simulation";

const { edit } = useEditor();

const HOVER = `const P = param("P", 20, { min: 1, max: 100 }), height = input("Height", 100), b = body();
const state = persist({ ticks: 0 });
onTick(() => {
  state.ticks++;
  b.applyForce(vec(0, 0, (P * (height.value - b.pos().z) - 16 * b.vel().z) * b.mass() / tickRate()));
});`;

const WITH_EXPECTATION = { ...JSON.parse(SCENE), seconds: 3, expect: [{ signal: "base.pos.z", min: 88 }] };

/** The number of pixels in the view that have the ghost's violet colour. */
async function ghostPixels(page) {
  const picture = (await page.locator("#view").screenshot()).toString("base64");
  return page.evaluate(async (data) => {
    const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${data}`)).blob());
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context.drawImage(image, 0, 0);
    const { data: bytes } = context.getImageData(0, 0, image.width, image.height);
    return bytes.filter((red, i) => i % 4 === 0 && red > bytes[i + 1] + 8 && bytes[i + 2] > red + 15).length;
  }, picture);
}

test("a replay with no edit reaches the same hash, drags and sliders included; after an edit, the ghost shows", async () => {
  const { page, text, click, fill, tick, reach, restart, inspect, replaceAll } = await edit(
    { "a.ts": HOVER, "a.scene.json": SCENE },
    { drawsPixels: true },
  );
  await restart();
  const { x, y, width, height } = await page.locator("#view").boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width / 2 + 60, y + height / 2, { steps: 4 });
  await reach((await tick()) + 20);
  await page.mouse.up();
  await fill("pilot.Height value", 120);
  await reach((await tick()) + 100);
  await click("Pause");
  await text("#hash").toMatch(/^\w{16}$/);
  const [end, hash] = [await tick(), await page.innerText("#hash")];

  await page.getByLabel("Time", { exact: true }).fill("3");
  await expect.poll(tick).toBe(3);
  await text("#hash").not.toBe(hash);
  await click("Rewind and compare");
  await text("#log .good").toContain(`the same hash as before, ${hash}`);

  await click("Forget the ghost");
  await click("Pause");
  expect(await ghostPixels(page)).toBe(0);
  await page.getByLabel("Time", { exact: true }).fill("3");
  await expect.poll(tick).toBe(3);
  await replaceAll(HOVER.replace('"P", 20', '"P", 100'));
  await click("Rewind and compare");
  await reach(end - 30);
  await page.getByLabel("Time", { exact: true }).fill(String(end - 30));
  await expect.poll(tick).toBe(end - 30);
  // In both runs the body settles g / P below the height of 120 that the slider set.
  const shown = async (selector) => Number(/[\d.]+/.exec(await page.innerText(selector))[0]);
  await expect.poll(() => shown(".now")).toBeCloseTo(114, 0);
  expectNear(await shown(".then"), 86, 5);
  expect(await ghostPixels(page)).toBeGreaterThan(300);
  await inspect("base");
  await expect.poll(() => shown('dd[title="base.pos.x"]')).toBeGreaterThan(0);
});

test.each([30, 144])("at %i frames a second, a scene reaches the same hash as on the command line", async (rate) => {
  const prepare = `window.requestAnimationFrame = (call) => setTimeout(() => call(performance.now()), 1000 / ${rate});
    window.cancelAnimationFrame = clearTimeout;
    const { getContext } = HTMLCanvasElement.prototype;
    // Drawing in software could not keep up.
    HTMLCanvasElement.prototype.getContext = function (kind) { return kind === "2d" ? getContext.call(this, kind) : null; };`;
  const scene = {
    ...WITH_EXPECTATION,
    timeline: [{ at: 1, push: "base", impulse: [9000, 0, 0], torque: [0, 9e5, 0] }],
  };
  const { folder, text } = await edit({ "a.ts": HOVER, "a.scene.json": scene }, { prepare, tolerated: /WebGL/ });
  const { hash } = JSON.parse((await tickchip(folder, "run", "a.scene.json", "--json")).stdout);
  await text("#log").toContain(`0 of 1 expectations met. Hash ${hash}.`);
});

test("the time controls change the speed, and step one tick forward or back", async () => {
  const { page, click, tick, reach } = await edit({ "a.ts": SAGGING, "a.scene.json": SCENE });
  await page.getByLabel("Speed").selectOption("8");
  await reach(1500);
  await page.keyboard.press("Alt+p");
  await page.waitForSelector("#hash:not(:empty)");
  const paused = await tick();
  await click("One tick forward");
  await expect.poll(tick).toBe(paused + 1);
  for (let i = 0; i < 3; i++) await page.keyboard.press("Alt+,");
  await expect.poll(tick).toBe(paused - 2);
});

test("a slider changes a param in the simulation and in the code; a persisted value can be plotted and exported", async () => {
  const { page, text, shows, fill, inspect, click } = await edit({ "a.ts": HOVER, "a.scene.json": SCENE });
  await page.getByRole("slider", { name: "pilot.P" }).fill("1000");
  await text(".view-line").toContain('param("P", 100,');
  await fill("pilot.Height value", 56);
  await shows("base.pos.z", "50.00");
  await inspect("pilot");
  await page.click('dd[title="pilot.persist:ticks"] button');
  await text('[data-signal="pilot.persist:ticks"] .now').toMatch(/^\d+\.00/);
  const [download] = await Promise.all([page.waitForEvent("download"), click("CSV")]);
  const rows = readFileSync(await download.path(), "utf8")
    .trim()
    .split("\n")
    .map((row) => row.split(","));
  const last = (name) => Number(rows.at(-1)[rows[0].indexOf(`"${name}"`)]);
  expectNear(
    [last("base.pos.z"), last("pilot.persist:ticks"), rows.length],
    [50, last("tick"), last("tick") + 2],
    0.01,
  );
});

test("the tuner runs from a button, and the command line uses the params that it saves", async () => {
  const { page, folder, text, click } = await edit({ "a.ts": HOVER, "a.scene.json": WITH_EXPECTATION });
  await click("Tune the params");
  await text("#tuner").toContain("all expectations met");
  const overflowing = () =>
    [...document.querySelectorAll("#tuner, #tuner *")].filter((each) => each.scrollWidth > each.clientWidth + 1).length;
  expect(await page.evaluate(overflowing)).toBe(0);
  await click("Use these");
  await page.waitForSelector(".unsaved");
  await page.keyboard.press("Control+s");
  await expect.poll(() => readFileSync(join(folder, "a.ts"), "utf8")).not.toBe(HOVER);
  expect((await tickchip(folder, "test")).code).toBe(0);
});
