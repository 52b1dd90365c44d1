// Builds the first release from this repository's history.
import { execFileSync, execSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

export const RELEASE = "f4aad78";

/** Returns a folder with the release's `dist` and `scripts`. The first call builds them from the release's lockfile. */
export function buildRelease() {
  const cache = resolve("node_modules/.cache/tickchip", `release-${RELEASE}`);
  if (existsSync(cache)) return cache;
  console.error(`Building ${RELEASE}, once, into ${cache}…`);
  const work = mkdtempSync(join(tmpdir(), "tickchip-release-"));
  const inWork = { cwd: work, stdio: ["ignore", "ignore", "inherit"] };
  try {
    exportRelease(join(work, "source.tar"));
    execSync("tar -xf source.tar && node build/install.js && npx tsx build/index.ts library", inWork);
    // An interrupted copy must not be mistaken for a complete build.
    for (const part of ["dist", "scripts", "package.json"])
      cpSync(join(work, part), join(`${cache}.partial`, part), { recursive: true });
    renameSync(`${cache}.partial`, cache);
  } finally {
    rmSync(work, { recursive: true, force: true });
  }
  return cache;
}

function exportRelease(archive) {
  try {
    execFileSync("git", ["archive", "--output", archive, RELEASE], { stdio: "pipe" });
  } catch (cause) {
    const advice = "Run it in a git clone that has that commit; in a shallow clone, run git fetch --unshallow first.";
    throw new Error(`This section builds the commit ${RELEASE}. ${advice}`, { cause });
  }
}
