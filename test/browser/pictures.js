// Takes the gallery's thumbnails and the manual's screenshots from the built editor: `npm run pictures`.
// With a folder as its argument, it instead puts a screenshot of every example there, in both themes.
// Further arguments name the examples. With "" for the folder, only their thumbnails are taken.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync } from "node:fs";
import { launchChromium, openPage } from "../support/chromium.js";

const [folder, ...only] = process.argv.slice(2);
const names = only.length ? only : readdirSync("scripts").filter((name) => !name.includes("."));
const server = spawn(process.execPath, ["dist/cli.js", "edit", "--no-open", "--port", "0"]);
process.on("exit", () => server.kill());
const browser = await launchChromium();
const page = await openPage(browser, String((await once(server.stdout, "data"))[0]).trim());
const button = (name) => page.getByRole("button", { name, exact: true });
const reach = (seconds) =>
  page.waitForFunction((s) => Number.parseFloat(document.querySelector("#clock").textContent) >= s, seconds);

async function runExample(name, seconds) {
  await page.selectOption("#scene", `${name}/${name}.scene.json`);
  await page.waitForSelector(`[role="tab"][title^="${name}/"]`);
  await page.waitForFunction(() => Number.parseFloat(document.querySelector("#clock").textContent) < 1);
  await reach(seconds);
  await button("Pause").click();
  await page.waitForTimeout(300);
}

async function withTheme(theme) {
  if (await button(`${theme} theme`).count()) await button(`${theme} theme`).click();
  await page.waitForTimeout(300);
}

await page.waitForSelector(".view-line");
mkdirSync(folder || "editor/thumbnails", { recursive: true });
for (const name of names) {
  await withTheme("Dark");
  await runExample(name, 2.5);
  if (folder) {
    await page.screenshot({ path: `${folder}/${name}-dark.png` });
    await withTheme("Light");
    await page.screenshot({ path: `${folder}/${name}-light.png` });
    continue;
  }
  const { x, y, width, height } = await page.locator("#view").boundingBox();
  const clip = { x: x + width / 2 - 208, y: y + height / 2 - 130, width: 416, height: 260 };
  await page.screenshot({ path: `editor/thumbnails/${name}.jpg`, clip, quality: 70 });
}
if (!folder && only.length === 0) {
  await runExample("e2-hovercar", 0.5);
  // A headless browser's pointer lock floods the page with mouse events.
  await page.evaluate(() => delete Element.prototype.requestPointerLock);
  await button("Drive").click();
  await page.keyboard.down("w");
  await reach(1.5);
  await page.screenshot({ path: "docs/driving.png" });
  await page.keyboard.up("w");
  await page.keyboard.press("Escape");
  await runExample("quadcopter", 6);
  await page.getByLabel("pilot.Approach value").fill("1.2");
  await page.keyboard.press("Enter");
  await page.waitForSelector(".unsaved");
  await button("Rewind and compare").click();
  await page.waitForSelector(".then");
  await reach(3.6);
  await button("Pause").click();
  await page.waitForTimeout(500);
  await page.screenshot({ path: "docs/editor.png" });
  await page.locator(".view-line").first().click();
  for (const key of ["Control+End", ...Array(11).fill("ArrowUp"), "F9", "F5"]) await page.keyboard.press(key);
  await page.waitForSelector(".stop-line");
  await button("Profile the last second").click();
  await page.waitForSelector(".heat");
  await page.locator("#side > .scroll").evaluate((panel) => panel.scrollTo(0, 0));
  await page.screenshot({ path: "docs/debugger.png" });
}
if (page.problems.length) console.error(page.problems.join("\n"));
await browser.close();
server.kill();
