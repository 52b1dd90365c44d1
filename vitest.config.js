import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.js"],
    globalSetup: "test/support/global-setup.js",
    maxWorkers: "100%",
    // These only end a test that hangs. No test measures time.
    testTimeout: 180_000,
    hookTimeout: 600_000,
    expect: { poll: { timeout: 40_000 } },
  },
});
