import { once } from "node:events";
import { createServer } from "node:http";
import sirv from "sirv";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { launchChromium, openPage } from "./chromium";
import { project, startEditor } from "./cli";

/** The built editor on a plain file server, below the root, as any host might serve it. */
export async function hostStatically() {
  const files = sirv("dist/editor");
  const server = createServer((request, response) =>
    files(Object.assign(request, { url: request.url.replace("/lab", "") }), response),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/lab/`;
}

/** Options for a page without WebGL, which is much quicker where the 3D view does not matter. */
export const WITHOUT_VIEW = {
  prepare: () => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
      return kind.startsWith("webgl") ? null : getContext.call(this, kind, ...rest);
    };
  },
  tolerated: /WebGL|409/,
};

function handsOn(page) {
  const text = (selector) =>
    expect.poll(async () => (await page.locator(selector).allInnerTexts()).join("\n").replaceAll("\u00a0", " "));
  const click = (name, role = "button") => page.getByRole(role, { name, exact: true }).click();
  // Pasted, since typing would close brackets and quotes.
  const paste = async (content) => {
    await page.evaluate((each) => navigator.clipboard.writeText(each), content);
    await page.keyboard.press("Control+v");
  };
  const tick = async () => Number((await page.innerText("#clock")).split("tick ")[1]);
  const inspect = async (name) => {
    await click("Inspect", "tab");
    await page.getByLabel("Object to inspect").selectOption(name);
  };
  return {
    page,
    text,
    click,
    tick,
    inspect,
    reach: (wanted) => expect.poll(tick).toBeGreaterThanOrEqual(wanted),
    /** Waits for a signal to show a value. It leaves the focus where it is, if the signal is already shown. */
    async shows(signal, value) {
      if (!(await page.locator(`dd[title="${signal}"]`).count())) await inspect(signal.split(".")[0]);
      await text(`dd[title="${signal}"]`).toBe(value);
    },
    async fill(label, value) {
      await page.getByLabel(label, { exact: true }).fill(String(value));
      await page.keyboard.press("Enter");
    },
    async replaceLine(containing, line) {
      await page.locator(".view-line", { hasText: containing }).first().click();
      for (const key of ["End", "Shift+Home"]) await page.keyboard.press(key);
      await paste(line);
    },
    async replaceAll(content) {
      await page.locator(".view-line").first().click();
      await page.keyboard.press("Control+a");
      await paste(content);
    },
  };
}

/** Call it at the top of a test file. It gives ways to open the editor, whose pages must end with no errors. */
export function useEditor() {
  let browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser.close());

  async function newProfile() {
    const profile = await browser.newContext({
      viewport: { width: 1280, height: 720 },
      permissions: ["clipboard-read", "clipboard-write"],
    });
    onTestFinished(() => profile.close());
    return profile;
  }

  /** `prepare` runs in the page before its own scripts. `tolerated` matches the errors that the test causes. */
  async function visit(address, { profile, prepare, tolerated = /409/ } = {}) {
    const context = profile ?? (await newProfile());
    if (prepare) await context.addInitScript(prepare);
    const page = await openPage({ newPage: () => context.newPage() }, address);
    onTestFinished(() => expect(page.problems.filter((problem) => !tolerated.test(problem))).toEqual([]));
    await page.waitForSelector(".view-line");
    return handsOn(page);
  }

  /** With no files, it is `tickchip edit` without a folder. */
  async function edit(files, options) {
    const folder = project(files);
    const address = await startEditor(folder, files ? ["."] : []);
    return { folder, address, ...(await visit(address, options)) };
  }

  return { edit, visit, newProfile };
}

// With no gravity term, this hangs g / P below its target. It watches its own flight, at every tick.
export const SAGGING = `const P = 20;
const b = body(), state = persist({ ticks: 0, lowest: 70 });
const missed = output("Missed", 0), lowest = output("Lowest", 70);
onTick(() => {
  b.applyForce(vec(0, 0, (P * (100 - b.pos().z) - 16 * b.vel().z) * b.mass() / tickRate()));
  missed.value = Math.round(curtime() * tickRate()) - state.ticks++;
  lowest.value = state.lowest = Math.min(state.lowest, b.pos().z);
});
print("<b>loaded</b> at", Math.round(b.pos().z));
`;

export const SCENE = JSON.stringify(
  {
    version: 1,
    bodies: { base: { box: [24, 24, 24], pos: [0, 0, 70] } },
    chips: { pilot: { script: "a.ts", on: "base" } },
  },
  null,
  1,
);
