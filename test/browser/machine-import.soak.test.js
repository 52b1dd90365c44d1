import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { project } from "../support/cli";
import { CUT_DUPE, ROBOT_PACKAGE } from "../support/dropped-robot";
import { useEditor, WITHOUT_VIEW } from "../support/editor";
import { filesOnDisk } from "../support/editor-files";

const { edit } = useEditor();

async function drop(page, path) {
  const devtools = await page.context().newCDPSession(page);
  const data = { items: [], files: [path], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await devtools.send("Input.dispatchDragEvent", { type, x: 200, y: 200, data });
}

test("a robot's file and then its folder are imported once, with a report, and a cut dupe leaves nothing", async () => {
  const { page, folder, text, click, shows } = await edit({ "crane/mine.ts": "// mine" }, WITHOUT_VIEW);
  const outside = project({ ...ROBOT_PACKAGE, "car.txt": CUT_DUPE });
  await drop(page, join(outside, "car.txt"));
  await text("#machine-import").toMatch(/Nothing was imported\. car\.txt: .*cut/);
  await click("Done");
  expect(filesOnDisk(folder)).toEqual({ "crane/mine.ts": "// mine" });

  await drop(page, join(outside, "rig/urdf/crane.urdf"));
  await text("#machine-import").toContain("no mesh files");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), click("Add a folder…")]);
  await chooser.setFiles(join(outside, "rig"));
  await text("#machine-import").toContain("1 mesh file.");
  await page.getByLabel("Fixed to the world").check();
  await click("Import");
  await text("#machine-import").toMatch(/Imported rig\/urdf\/crane\.urdf into crane-2\/.*<marquee>/s);
  const [download] = await Promise.all([page.waitForEvent("download"), click("Download the report")]);
  expect(readFileSync(await download.path(), "utf8")).toContain("<marquee>");
  const imported = filesOnDisk(folder);
  expect(imported).toMatchObject({
    "crane/mine.ts": "// mine",
    "crane-2/crane.scene.json": expect.stringContaining("<marquee>"),
  });

  await click("Import again…");
  await click("Import");
  await text("#machine-import").toContain("crane-2/ already has this import");
  await click("Done");
  expect(filesOnDisk(folder)).toEqual(imported);
  await shows("base.frozen", "1.00");
});

/** Makes the browser's storage refuse the last file of the import. */
function refuseScenes() {
  const { put } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.put = function (record, key) {
    if (String(key).endsWith("crane.scene.json")) throw new DOMException("full", "QuotaExceededError");
    return put.call(this, record, key);
  };
}

test("an import that the browser's storage cannot hold leaves no file", async () => {
  const prepare = `(${WITHOUT_VIEW.prepare})(); (${refuseScenes})();`;
  const { page, text, click } = await edit(undefined, { prepare, tolerated: /WebGL|full/ });
  await drop(page, join(project(ROBOT_PACKAGE), "rig"));
  await click("Import");
  await text("#machine-import").toMatch(/Nothing was imported\. crane.*crane\.scene\.json was not saved/);
  const stored = await page.evaluate(async () => {
    const result = (request) => new Promise((done) => request.addEventListener("success", () => done(request.result)));
    const database = await result(indexedDB.open("tickchip-files"));
    return result(database.transaction("records").objectStore("records").getAllKeys());
  });
  expect(stored).toEqual([]);
});
