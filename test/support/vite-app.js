import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import sirv from "sirv";
import { build } from "vite";
import { onTestFinished } from "vitest";
import { launchChromium, openPage } from "./chromium";

/** Builds the folder as a Vite app with no configuration, and opens it. */
export async function openViteApp(root) {
  await build({ root, configFile: false, logLevel: "error" });
  const server = createServer(sirv(join(root, "dist"))).listen(0, "127.0.0.1");
  await once(server, "listening");
  const browser = await launchChromium();
  onTestFinished(async () => {
    await browser.close();
    server.close();
  });
  return openPage(browser, `http://127.0.0.1:${server.address().port}/`);
}
