import { expect, test } from "vitest";
import { determinismApp, resultInNode } from "../support/determinism-app";
import { runLength } from "../support/soak";
import { openViteApp } from "../support/vite-app";

const TICKS = runLength({ quick: 1000, soak: 10_000 });

test("a Chromium worker reaches the pinned hash, Node's hash before and after a restore, and Node's faults on every runaway script", async () => {
  const page = await openViteApp(determinismApp(TICKS));
  const inNode = await resultInNode(TICKS);
  expect(await page.evaluate(() => globalThis.result)).toEqual(inNode);
  expect(page.problems).toEqual([]);
});
