import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { SCENE, useEditor, WITHOUT_VIEW } from "../support/editor";
import { withPortable } from "../support/save-files";

const { edit } = useEditor();

const COUNTER = `const kept = persist({ n: 0 }), lost = output("Lost", 0);
let local = 0;
onTick(() => { lost.value = ++kept.n - ++local; });`;

test("the editor continues its own save bit for bit, restarts a stranger's chips, and refuses a cut save", async () => {
  const { page, text, click, tick, reach, shows } = await edit(
    { "a.ts": COUNTER, "a.scene.json": SCENE },
    WITHOUT_VIEW,
  );
  const open = (name, buffer) => page.locator("input[type=file]").setInputFiles({ name, mimeType: "", buffer });
  await reach(10);
  await click("Pause");
  await text("#hash").toMatch(/^\w{16}$/);
  const [download] = await Promise.all([page.waitForEvent("download"), click("Download a save of the running world")]);
  const [save, savedTick] = [readFileSync(await download.path()), await tick()];
  expect(download.suggestedFilename()).toBe("a.save");

  await open("cut.save", save.subarray(0, 200));
  await text("#status").toMatch(/Nothing was imported\. cut\.save.*cut short/);

  // The same contents in other bytes are not a file that this browser wrote.
  const strangers = withPortable(save, () => {});
  for (const [name, bytes, note, lost] of [
    ["own.save", save, /exactly as it was/, 0],
    ["other.save", strangers, /as after a hot reload/, savedTick],
  ]) {
    await open(name, bytes);
    await text("#status").toContain(`Opened ${name}`);
    await text("#log").toMatch(note);
    await reach(savedTick + 5);
    await shows("pilot.Lost", lost.toFixed(2));
  }
});
