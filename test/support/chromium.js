import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

/** The headless shell comes first, because it uses less CPU time than the full browser. */
const COMMANDS = [
  "chromium-headless-shell",
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
  "chrome",
];

function findChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = COMMANDS.flatMap((name) => folders.map((folder) => join(folder, name)));
  const windows = ["PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"].map(
    (name) => `${process.env[name]}\\Google\\Chrome\\Application\\chrome.exe`,
  );
  const mac = ["Google Chrome", "Chromium"].map((name) => `/Applications/${name}.app/Contents/MacOS/${name}`);
  return [process.env.CHROME_PATH, ...onPath, ...mac, ...windows, chromium.executablePath()].find(
    (path) => path && existsSync(path),
  );
}

/** Installs Debian's package when run as root on Debian. Otherwise installs Playwright's build, which needs no rights. */
export function ensureChromium() {
  const asRoot = process.getuid?.() === 0 && existsSync("/etc/debian_version");
  const commands = [
    ...(asRoot ? ["apt-get update -qq && apt-get install -y -qq chromium-headless-shell fonts-dejavu-core"] : []),
    "npx playwright-core install chromium",
  ];
  for (const command of commands) {
    if (findChromium()) return;
    console.log(`No Chrome or Chromium was found. Running: ${command}`);
    spawnSync(command, { shell: true, stdio: "inherit", env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } });
  }
  if (!findChromium()) throw new Error("Install Chrome or Chromium, or set CHROME_PATH to one.");
}

export const launchChromium = (...flags) =>
  chromium.launch({
    executablePath: findChromium(),
    args: ["--disable-quic", "--enable-unsafe-swiftshader", ...flags],
  });

/** Opens a page, and collects its errors and its requests to other machines in `page.problems`. */
export async function openPage(browser, url) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  page.problems = [];
  page.on("pageerror", (error) => page.problems.push(error.stack || `An error with no stack: ${error.message}`));
  page.on("console", (message) => message.type() === "error" && page.problems.push(message.text()));
  page.on("request", (request) => {
    if (!/^(blob:|data:|http:\/\/127\.0\.0\.1)/.test(request.url())) page.problems.push(request.url());
  });
  await page.goto(url);
  return page;
}
