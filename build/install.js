// Installs the packages if any is missing or stale. This runs first, so it is plain JavaScript with no dependencies.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

/** @param {string} path */
const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

const { dependencies, devDependencies } = readJson("package.json");
const locked = readJson("package-lock.json").packages;

const missing = Object.keys({ ...dependencies, ...devDependencies }).some((name) => {
  const manifest = `node_modules/${name}/package.json`;
  return !existsSync(manifest) || readJson(manifest).version !== locked[`node_modules/${name}`].version;
});

if (missing) {
  const { status } = spawnSync("npm ci --include=dev --ignore-scripts", { stdio: "inherit", shell: true });
  process.exit(status ?? 1);
}
