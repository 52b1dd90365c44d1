// Measures the editor's latency from opening to the first tick, and from a save to the new code running.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { launchChromium } from "../support/chromium.js";
import { median, table } from "./timing.js";

const SAVE_TARGET_MS = 100;

/** Runs in the page, and records when the clock first moves, when a save is requested, and when new code prints. */
function observe() {
  const times = { saves: [] };
  Object.assign(window, { times });
  addEventListener("keydown", ({ key, timeStamp }) => key === "s" && times.saves.push({ requested: timeStamp }), true);
  new MutationObserver(() => {
    if (/tick [1-9]/.test(document.querySelector("#clock")?.textContent)) times.motion ??= performance.now();
    if (document.querySelector(".squiggly-error")) times.checked ??= performance.now();
    const save = times.saves.at(-1);
    if (save && document.querySelector("#log").textContent.includes(`version ${times.saves.length}.`))
      save.running ??= performance.now();
  }).observe(document, { subtree: true, childList: true, characterData: true });
}

const VALID = "onTick(() => body().applyForce(vec(0, 0, 900)));";
/** The editor does not reload a script with a type error, so only the first version has one. */
const WITH_TYPE_ERROR = `const flaw: number = "text"; ${VALID}`;

async function measureSession(browser, address, withView) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, permissions: ["clipboard-write"] });
  await page.addInitScript(observe);
  if (!withView)
    await page.addInitScript(`const { getContext } = HTMLCanvasElement.prototype;
      HTMLCanvasElement.prototype.getContext = function (kind) { return kind === "2d" ? getContext.call(this, kind) : null; };`);
  await page.goto(address);
  await page.waitForFunction(() => times.motion && times.checked, null, { polling: 200 });
  await page.locator(".view-line").first().click();
  for (let version = 1; version <= 9; version++) {
    const code = `${VALID} let printed = false; onTick(() => { if (!printed) print("version ${version}."); printed = true; });`;
    await page.evaluate((text) => navigator.clipboard.writeText(text), code);
    for (const key of ["Control+a", "Control+v"]) await page.keyboard.press(key);
    await page.waitForTimeout(1000);
    await page.keyboard.press("Control+s");
    await page.waitForFunction((i) => times.saves[i]?.running, version - 1, { polling: 200 });
  }
  const { motion, checked, saves } = await page.evaluate(() => times);
  await page.close();
  return { motion, checked, save: median(saves.map(({ requested, running }) => running - requested)) };
}

export async function editor() {
  const folder = mkdtempSync(join(tmpdir(), "tickchip-"));
  const server = spawn(process.execPath, ["dist/cli.js", "edit", folder, "--no-open", "--port", "0"]);
  const address = String((await once(server.stdout, "data"))[0]).trim();
  const browser = await launchChromium();
  const rows = [];
  try {
    for (const withView of [true, false]) {
      const sessions = [];
      for (let i = 0; i < 3; i++) {
        writeFileSync(join(folder, "chip.ts"), WITH_TYPE_ERROR);
        sessions.push(await measureSession(browser, address, withView));
      }
      const [save, motion, checked] = ["save", "motion", "checked"].map((key) =>
        median(sessions.map((each) => each[key])),
      );
      const figures = [
        save.toFixed(0),
        (save / SAVE_TARGET_MS).toFixed(2),
        motion.toFixed(0),
        (motion / checked).toFixed(2),
      ];
      rows.push([withView ? "With the 3D view" : "Without WebGL", ...figures]);
    }
  } finally {
    await browser.close();
    server.kill();
    rmSync(folder, { recursive: true });
  }
  table(
    "The editor",
    ["", "save to running, ms", "of the target", "open to motion, ms", "of the first type check"],
    rows,
  );
}
