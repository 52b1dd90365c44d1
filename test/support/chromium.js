import { chromium } from "playwright-core";
import { findBrowser } from "./find-browser.js";
import { collectProblems } from "./page-problems.js";

export const CHROMIUM = {
  name: "Chrome or Chromium",
  variable: "CHROME_PATH",
  // The headless shell comes first, because it uses less CPU time than the full browser.
  commands: [
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
  ],
  macApps: ["Google Chrome", "Chromium"].map((name) => `${name}.app/Contents/MacOS/${name}`),
  windowsProgram: "Google\\Chrome\\Application\\chrome.exe",
  aptArguments: "chromium-headless-shell",
  download: { command: "npx playwright-core install chromium", path: chromium.executablePath() },
};

export const launchChromium = (...flags) =>
  chromium.launch({
    executablePath: findBrowser(CHROMIUM),
    args: ["--disable-quic", "--enable-unsafe-swiftshader", ...flags],
  });

/** Opens a page, whose errors are in `page.problems`. */
export async function openPage(browser, url) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  collectProblems(page);
  await page.goto(url);
  return page;
}
