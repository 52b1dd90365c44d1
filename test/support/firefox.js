// Playwright needs its own patched Firefox, so Puppeteer drives the stock one.
import puppeteer from "puppeteer-core";
import { ensureBrowser } from "./find-browser.js";

const FIREFOX = {
  name: "Firefox",
  variable: "FIREFOX_PATH",
  commands: ["firefox-esr", "firefox"],
  macApps: ["Firefox.app/Contents/MacOS/firefox"],
  windowsProgram: "Mozilla Firefox\\firefox.exe",
  aptArguments: "--no-install-recommends firefox-esr",
};

/** Installs Firefox if it is missing, and starts it with these preferences. Rejects if it cannot be installed. */
export const launchFirefox = async (preferences = {}) =>
  puppeteer.launch({
    browser: "firefox",
    executablePath: await ensureBrowser(FIREFOX),
    defaultViewport: { width: 1280, height: 720 },
    extraPrefsFirefox: preferences,
    // The test's own time limit ends a hang. Puppeteer's shorter limits would fail on a loaded machine.
    timeout: 0,
    protocolTimeout: 0,
  });
