import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { determinismApp, resultInNode } from "../support/determinism-app";
import { launchFirefox } from "../support/firefox";
import { collectProblems } from "../support/page-problems";
import { serveViteApp } from "../support/vite-app";

let browser;
beforeAll(async () => {
  browser = await launchFirefox();
});
afterAll(() => browser?.close());

async function open(address) {
  const page = await browser.newPage();
  onTestFinished(() => page.close());
  page.setDefaultTimeout(0);
  collectProblems(page);
  await page.goto(address);
  return page;
}

test("a Firefox worker reaches the pinned hash, Node's hash before and after a restore, and Node's faults on every runaway script", async () => {
  const page = await open(await serveViteApp(determinismApp(1000)));
  const inNode = await resultInNode(1000);
  expect(await page.evaluate(() => globalThis.result)).toEqual(inNode);
  expect(page.problems).toEqual([]);
});
