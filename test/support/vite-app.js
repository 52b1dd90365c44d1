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

/** Serves a folder as a static site, and opens it. */
export async function openSite(folder, initScripts) {
  const server = createServer(sirv(folder)).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close());
  return open(`http://127.0.0.1:${server.address().port}/`, initScripts);
}

/** Builds the folder as a Vite app with no configuration, and opens it. */
export async function openViteApp(root) {
  await vite.build({ root, configFile: false, logLevel: "error" });
  return openSite(join(root, "dist"));
}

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
