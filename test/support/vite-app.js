import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import sirv from "sirv";
import * as vite from "vite";
import { onTestFinished } from "vitest";
import { launchChromium, openPage } from "./chromium";

/** Opens the address in a new browser. Further tabs of `page.context()` share the page's storage and `initScripts`. */
async function open(address, initScripts = []) {
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const context = await browser.newContext({ viewport: { width: 1280, height: 720 } });
  for (const script of initScripts) await context.addInitScript(script);
  return openPage(context, address);
}

/** Serves a folder as a static site, and returns its address. */
async function serveSite(folder) {
  const server = createServer(sirv(folder)).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close());
  return `http://127.0.0.1:${server.address().port}/`;
}

export const openSite = async (folder, initScripts) => open(await serveSite(folder), initScripts);

/** Builds the folder as a Vite app with no configuration, serves it, and returns its address. */
export async function serveViteApp(root) {
  await vite.build({ root, configFile: false, logLevel: "error" });
  return serveSite(join(root, "dist"));
}

export const openViteApp = async (root) => open(await serveViteApp(root));

/** Opens the folder in Vite's dev server, with no configuration. */
export async function openViteDevServer(root) {
  const server = await vite.createServer({
    root,
    configFile: false,
    logLevel: "error",
    server: { host: "127.0.0.1", port: 0 },
  });
  onTestFinished(() => server.close());
  return open((await server.listen()).resolvedUrls.local[0]);
}
