import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/**
 * @typedef {object} BrowserLocations
 * @property {string} name
 * @property {string} variable The environment variable that overrides the search.
 * @property {string[]} commands The executable's names on the PATH, the best first.
 * @property {string[]} macApps The executable's paths under /Applications.
 * @property {string} windowsProgram The executable's path under a programs folder.
 * @property {string} aptArguments The arguments of `apt-get install` on Debian.
 * @property {{ command: string, path: string }} [download] An installation that needs no root, and its executable.
 */

/** @param {BrowserLocations} browser */
export function findBrowser({ variable, commands, macApps, windowsProgram, download }) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return [
    process.env[variable],
    ...commands.flatMap((command) => folders.map((folder) => join(folder, command))),
    ...macApps.map((path) => `/Applications/${path}`),
    ...["PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"].map((name) => `${process.env[name]}\\${windowsProgram}`),
    download?.path,
  ].find((path) => path && existsSync(path));
}

/**
 * Returns the browser's executable, and installs the browser if it is missing. Root on Debian gets Debian's package.
 * @param {BrowserLocations} browser
 */
export async function ensureBrowser(browser) {
  const isDebianRoot = process.getuid?.() === 0 && existsSync("/etc/debian_version");
  const apt = `apt-get update -qq && apt-get install -y -qq ${browser.aptArguments} fonts-dejavu-core`;
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  for (const command of [isDebianRoot && apt, browser.download?.command]) {
    if (!command || findBrowser(browser)) continue;
    console.log(`${browser.name} was not found. Running: ${command}`);
    await once(spawn(command, { shell: true, stdio: "inherit", env }), "close");
  }
  const path = findBrowser(browser);
  if (!path) throw new Error(`Install ${browser.name}, or set ${browser.variable} to its executable.`);
  return path;
}
