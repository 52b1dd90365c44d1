import { once } from "node:events";
import { createServer } from "node:http";
import sirv from "sirv";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { launchChromium, openPage } from "./chromium";
import { project, startEditor } from "./cli";

/** Serves the built editor from a subfolder of a plain file server, and returns its address. */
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

/** Software rasterisation takes most of a page's CPU time. This script skips it, and leaves the rest of WebGL working. */
export function skipDrawCalls() {
  for (const name of ["clear", "drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced"])
    WebGL2RenderingContext.prototype[name] = () => {};
}

/** Lowers the frame rate to 20 frames per second. The simulation still runs in real time. */
export function lowerFrameRate() {
  window.requestAnimationFrame = (callback) => setTimeout(() => callback(performance.now()), 50);
  window.cancelAnimationFrame = (id) => clearTimeout(id);
}

/** Makes each restart, reload and comparison start late, as it does when the type check before it is slow. */
function delayReloads(milliseconds) {
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (message, ...rest) {
    const post = () => postMessage.call(this, message, ...rest);
    if (["open", "apply", "compare", "suspend"].includes(message?.path?.[0])) setTimeout(post, milliseconds);
    else post();
  };
}

const RELOAD_DELAY_MS = Number(process.env.RELOAD_DELAY_MS ?? 0);

/** A page lives for a few seconds, so V8's optimising compilers and frequent garbage collection would waste CPU time. */
const V8_FLAGS = [
  "--liftoff-only --no-turbofan --no-maglev",
  "--min-semi-space-size=64 --max-semi-space-size=128 --initial-old-space-size=512 --single-threaded-gc",
].join(" ");

function actionsOn(page) {
  const text = (selector) =>
    expect.poll(async () => (await page.locator(selector).allInnerTexts()).join("\n").replaceAll("\u00a0", " "));
  const click = (name, role = "button") => page.getByRole(role, { name, exact: true }).click();
  // Typing would close brackets and quotes, so text is pasted.
  const paste = async (content) => {
    await page.evaluate((each) => navigator.clipboard.writeText(each), content);
    await page.keyboard.press("Control+v");
  };
  const tick = async () => Number((await page.innerText("#clock")).split("tick ")[1]);
  const reach = (wanted) => expect.poll(tick).toBeGreaterThanOrEqual(wanted);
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
    reach,
    /** Restarts a running simulation, and returns once the new one is running. */
    async restart() {
      await reach(1);
      await click("Pause");
      await click("Restart");
      await expect.poll(tick).toBe(0);
      await click("Play");
      await reach(1);
    },
    /** Waits for a signal to show a value. The focus does not move if the signal is already shown. */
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

/** Starts a browser for a test file, and returns functions that open the editor. A page's errors fail its test. */
export function useEditor() {
  let browser;
  beforeAll(async () => {
    browser = await launchChromium(`--js-flags=${V8_FLAGS}`);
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

  /**
   * `prepare` runs in the page before the page's own scripts. `tolerated` matches the errors that the test causes.
   * `drawsPixels` makes the 3D view draw its pixels, which is slow.
   */
  async function visit(address, { profile, prepare, drawsPixels, tolerated = /409/ } = {}) {
    const context = profile ?? (await newProfile());
    const newPage = async () => {
      const blank = await context.newPage();
      for (const script of [lowerFrameRate, !drawsPixels && skipDrawCalls, prepare])
        if (script) await blank.addInitScript(script);
      if (RELOAD_DELAY_MS) await blank.addInitScript(delayReloads, RELOAD_DELAY_MS);
      return blank;
    };
    const page = await openPage({ newPage }, address);
    onTestFinished(() => expect(page.problems.filter((problem) => !tolerated.test(problem))).toEqual([]));
    await page.waitForSelector(".view-line");
    return actionsOn(page);
  }

  /** Runs `tickchip edit` on a new folder with these files, or with no folder if there are no files. */
  async function edit(files, options) {
    const folder = project(files);
    const address = await startEditor(folder, files ? ["."] : []);
    return { folder, address, ...(await visit(address, options)) };
  }

  return { edit, visit, newProfile };
}

// This controller has no gravity term, so it hovers g / P below its target. Its outputs show dips and missed ticks.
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
