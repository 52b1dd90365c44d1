import { readdirSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import { defineConfig } from "vitest/config";
import { BaseSequencer } from "vitest/node";

const FILES = readdirSync("test", { recursive: true })
  .filter((path) => path.endsWith(".test.js"))
  .map((path) => `test/${path.replaceAll("\\", "/")}`);

const containing = (pattern) => (file) => pattern.test(readFileSync(file, "utf8"));
const hasLongRuns = containing(/support\/soak"/);
const isSoakOnly = (file) => file.endsWith(".soak.test.js");
const usesMocks = containing(/\bvi\.(mock|spyOn)\(/);

/** docs/game/ imports the package by name. In a test, it gets the sources. */
const PUBLIC_ENTRIES = {
  "tickchip/chips": resolve("runtime/standalone/index.ts"),
  "tickchip/rapier": resolve("runtime/rapier/index.ts"),
};

/** The slowest files run first, so that no core is left with a long file at the end. A fresh clone has no timings. */
const SLOW = [
  "game/browser",
  "package/",
  "browser/storage",
  "browser/editor",
  "browser/",
  "sandbox/runaway",
  "sandbox/isolation",
  "cli/",
  "examples",
];

class SlowFirst extends BaseSequencer {
  async sort(files) {
    const rank = ({ moduleId }) => [...SLOW, ""].findIndex((start) => moduleId.includes(`/test/${start}`));
    const sorted = await super.sort(files);
    // Vitest reuses a worker only for consecutive files of one project.
    return sorted.sort((a, b) => a.project.config.isolate - b.project.config.isolate || rank(a) - rank(b));
  }
}

export default defineConfig(({ mode }) => {
  const files = FILES.filter((file) => (mode === "soak" ? isSoakOnly(file) || hasLongRuns(file) : !isSoakOnly(file)));
  const project = (name, isolate, include) => ({
    mode,
    // After `npm install` in docs/game/, the game would otherwise get a second copy of Rapier, which no test initialises.
    resolve: { alias: PUBLIC_ENTRIES, dedupe: ["@dimforge/rapier3d-compat"] },
    test: {
      name,
      isolate,
      include,
      // These limits only end a test that hangs. No test measures time.
      testTimeout: 480_000,
      hookTimeout: 600_000,
      expect: { poll: { timeout: 150_000, interval: 100 } },
    },
  });
  return {
    test: {
      globalSetup: "test/support/global-setup.js",
      // Browser tests spend part of their time waiting, and one extra worker uses that time.
      maxWorkers: availableParallelism() + 1,
      sequence: { sequencer: SlowFirst },
      projects: [
        // These files share each worker's modules, so Jolt and QuickJS are compiled once for each worker.
        project(
          "shared",
          false,
          files.filter((file) => !usesMocks(file)),
        ),
        // A mock would leak into later files, so each of these files gets a worker of its own.
        project("isolated", true, files.filter(usesMocks)),
      ],
    },
  };
});
