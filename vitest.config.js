import { defineConfig } from "vitest/config";
import { BaseSequencer } from "vitest/node";

/** Slowest first, so that no core is left with a long file at the end. A fresh clone has no timings to go by. */
const SLOW = [
  "world/random-scenes",
  "package/",
  "browser/editor",
  "browser/",
  "sandbox/runaway",
  "sandbox/isolation",
  "cli/",
  "examples",
  "sandbox/",
];

class SlowFirst extends BaseSequencer {
  async sort(files) {
    const rank = ({ moduleId }) => [...SLOW, ""].findIndex((start) => moduleId.includes(`/test/${start}`));
    return (await super.sort(files)).sort((a, b) => rank(a) - rank(b));
  }
}

export default defineConfig({
  test: {
    include: ["test/**/*.test.js"],
    globalSetup: "test/support/global-setup.js",
    maxWorkers: "100%",
    sequence: { sequencer: SlowFirst },
    // These only end a test that hangs. No test measures time.
    testTimeout: 180_000,
    hookTimeout: 600_000,
    expect: { poll: { timeout: 40_000 } },
  },
});
