import { expect, test } from "vitest";
import { toFragment } from "../../editor/transfer/share-link";
import { Simulation } from "../../runtime/index";
import { SUMMER } from "../support/dap";
import { hostStatically, useEditor } from "../support/editor";

const { edit, visit, newProfile } = useEditor();

function debuggerOn({ page, text }) {
  const lineWith = (code) => page.locator(".view-line:visible", { hasText: code }).last();
  const topOf = async (locator) => Math.round((await locator.boundingBox())?.y);
  return {
    lineWith,
    async clickGutter(code, button = "left") {
      const [line, margin] = [
        await lineWith(code).boundingBox(),
        await page.locator(".glyph-margin").last().boundingBox(),
      ];
      await page.mouse.click(margin.x + 8, line.y + 6, { button });
    },
    /** Waits until the mark is beside the line with this code. */
    marks: (selector, code) =>
      expect.poll(async () => (await topOf(page.locator(selector).first())) - (await topOf(lineWith(code)))).toBe(0),
    async press(key, place) {
      await page.keyboard.press(key);
      await text("#stack li:first-child small").toBe(place);
    },
    shows: (name, value) =>
      expect
        .poll(() =>
          page
            .locator(".variable", { has: page.getByText(name, { exact: true }) })
            .locator("code")
            .allInnerTexts(),
        )
        .toContain(value),
  };
}

test("breakpoints, steps, watches and hovers work, and nothing of the debugger loads before its first use", async () => {
  const profile = await newProfile();
  const requests = [];
  profile.on("request", (request) => requests.push(request.url()));
  const editor = await edit(SUMMER, { profile });
  const { page, text, click, fill, reach, tick, address } = editor;
  const { clickGutter, lineWith, marks, press, shows } = debuggerOn(editor);
  await reach(12);
  expect(requests.filter((url) => /debug|code-layer/.test(url))).toEqual([]);

  await clickGutter("const doubled");
  await text("#status").toContain("Paused on a breakpoint at a.ts:6");
  await marks(".stop-line", "const doubled");
  const n = (await tick()) + 1;
  await fill("Add a watch", "state.n * 10");
  await shows("state.n * 10", String(10 * n));
  await press("F11", "twice.ts:2");
  await press("F10", "twice.ts:3");
  await shows("result", String(2 * n));
  await lineWith("return result").getByText("result").hover();
  await text(".monaco-hover").toContain(`result = ${2 * n}`);
  await press("Shift+F10", "twice.ts:2");
  await press("Alt+F5", "a.ts:6");
  await page.keyboard.press("Alt+F5");
  await shows("state.n * 10", String(10 * (n - 1)));
  await expect.poll(tick).toBe(n - 2);

  await click("Profile the last second");
  await text('[aria-label="Fuel of one"]').toContain("twice");
  await expect.poll(() => page.locator(".heat").count()).toBeGreaterThan(2);

  // An invalid hit count keeps the form open, and a mistyped name stops with its error.
  await clickGutter("const doubled", "right");
  await fill("Hit count", "five");
  await text('[aria-label="Breakpoint"] .error').toContain("not a hit count");
  await page.getByLabel("Hit count").clear();
  await fill("Condition", "stat.n === 3");
  await page.keyboard.press("F5");
  await text('[aria-label="Stop"] .error').toContain("stat");
  await click("Edit a.ts:6");
  await fill("Condition", "state.n === 3");
  await click("Restart and continue");
  await shows("state.n * 10", "30");

  // An edit at a stop moves the marks, and the steps still follow the running code.
  await lineWith("import").click();
  for (const key of ["End", "Enter", "Enter"]) await page.keyboard.press(key);
  await marks(".breakpoint.conditional", "const doubled");
  await press("F10", "a.ts:7");
  await marks(".stop-line", "state.sum += doubled");

  // The second tab has the saved text, and the first keeps its draft over a reload.
  const second = await visit(address, { profile });
  await second.text("#status").toContain("Paused on a breakpoint at a.ts:6");
  await page.bringToFront();
  await page.reload();
  await text("#status").toContain("Paused on a breakpoint at a.ts:8");
  await shows("state.n * 10", "30");
  await click("Remove a.ts:8");
  await expect.poll(() => second.page.locator(".breakpoint").count()).toBe(0);

  await fill("Add a signal condition", "one.Out > 50");
  await page.keyboard.press("F5");
  await text("#status").toContain("Paused on a signal condition, before the chips run in tick 7.");
  await page.keyboard.press("Shift+F5");
  await reach(15);
});

test("a crash that was shared as a link is debugged in the recording's own code", async () => {
  const sim = await Simulation.create(SUMMER["a.scene.json"], { files: SUMMER, set: { "one.Limit": 4 }, record: true });
  sim.step(10);
  const files = { ...SUMMER, "a.ts": SUMMER["a.ts"].replace(/ {2}if .*\n/, "") };
  const fragment = toFragment({ entry: "a.scene.json", files, recording: sim.recording() });
  sim.dispose();
  const editor = await visit((await hostStatically()) + fragment);
  const { page, text, click } = editor;
  const { marks, press, shows } = debuggerOn(editor);
  await text("#status").toContain("one has stopped");
  await click("Debug", "tab");
  await click("Run back to the fault");
  await text('[aria-label="Stop"]').toContain("Paused on a fault at a.ts:8");
  await shows("doubled", "10");
  await text("#running-source .bar").toContain("read-only");
  await marks("#running-source .stop-line", "if (state.n");
  await press("Shift+F10", "a.ts:7");
  await expect.poll(() => page.locator("#running-source").count()).toBe(0);
});
