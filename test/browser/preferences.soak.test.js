import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { hostStatically, useEditor, WITHOUT_VIEW } from "../support/editor";
import { fillStorage } from "../support/editor-files";

const { visit, newProfile } = useEditor();

test("stored breakpoints, watches, signal conditions and Control panel choices of version 1 apply", async () => {
  const [address, profile] = [await hostStatically(), await newProfile()];
  const stored = JSON.parse(readFileSync("test/formats/stored/version-1.preferences.json", "utf8"));
  await fillStorage(profile, address, stored);
  const { page, text, click } = await visit(address, { ...WITHOUT_VIEW, profile });

  // The breakpoint's condition is `state.n === 3`, and the watch is `state.n * 10`.
  await text("#status").toContain("Paused on a breakpoint at count.ts:4");
  await text(".variable code").toContain("30");
  // The signal condition is `counter.N > 6`.
  await page.keyboard.press("F5");
  await text("#status").toContain("Paused on a signal condition, before the chips run in tick 7.");

  await click("Control", "tab");
  const labels = ["Operating point, in seconds from the start", "rail.length weight", "Chip name", "Chip language"];
  await expect
    .poll(() => Promise.all(labels.map((label) => page.getByLabel(label, { exact: true }).inputValue())))
    .toEqual(["0.5", "25", "keeper", "e2"]);
});
