// browser/determinism.test.js checks the same hash in Chromium, and browser/firefox.soak.test.js in Firefox.
import { expect, test } from "vitest";
import { Simulation } from "../runtime/index";
import { PINNED_HASH, pinnedReport } from "./support/busy-scene";

test("a scene with contacts, joints, parts, fluids and chips in both languages reaches the pinned hash", async () => {
  const { hash, chips, signals, warnings } = await pinnedReport(Simulation);
  expect(Object.values(chips).map(({ status }) => status)).toEqual(["running", "running", "running"]);
  expect(signals["third.Hits"]).toBeGreaterThan(0);
  expect(warnings).toEqual([]);
  expect(hash).toBe(PINNED_HASH);
});
