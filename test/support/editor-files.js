// Set-up for the browser tests of the editor's files, which stop and start servers.
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { expect } from "vitest";
import { start } from "./cli";

/** Runs `tickchip edit` on a folder, on a free port or on the port of `address`. */
export async function serveFolder(folder, address = "http://127.0.0.1:0") {
  const { child, exit } = start(folder, ["edit", ".", "--no-open", "--port", new URL(address).port]);
  const stop = () => child.kill() && exit;
  return { address: String((await once(child.stdout, "data"))[0]).trim(), stop };
}

export function filesOnDisk(folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map(({ parentPath, name }) => join(parentPath, name));
  return Object.fromEntries(paths.map((path) => [relative(folder, path), readFileSync(path, "utf8")]));
}

export const expectOnDisk = (folder) => expect.poll(() => filesOnDisk(folder));

/** The texts of the drafts that a server has for its folder. */
export const expectServerDrafts = (address) =>
  expect.poll(async () => {
    const { records } = await (await fetch(`${address}api/drafts`)).json();
    return records.map(({ draft }) => draft.text).sort();
  });

/** Puts a sample from test/formats/stored/ into an origin's storage, through a blank page. */
export async function fillStorage(profile, address, { local = {}, databases }) {
  const page = await profile.newPage();
  await page.route("**/blank", (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await page.goto(`${address}blank`);
  await page.evaluate(
    async ([values, all]) => {
      for (const [key, value] of Object.entries(values)) localStorage.setItem(key, JSON.stringify(value));
      for (const [name, records] of Object.entries(all)) {
        const opening = Object.assign(indexedDB.open(name), {
          onupgradeneeded: () => opening.result.createObjectStore("records"),
        });
        await new Promise((done) => opening.addEventListener("success", done));
        const writing = opening.result.transaction("records", "readwrite");
        for (const [key, record] of Object.entries(records)) writing.objectStore("records").put(record, key);
        await new Promise((done) => writing.addEventListener("complete", done));
      }
    },
    [local, databases],
  );
  await page.close();
}
