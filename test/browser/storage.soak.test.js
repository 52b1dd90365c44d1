import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import { fromFragment } from "../../editor/transfer/share-link";
import { project } from "../support/cli";
import { hostStatically, SAGGING, SCENE, useEditor, WITHOUT_VIEW } from "../support/editor";
import { expectOnDisk, filesOnDisk } from "../support/editor-files";

const { edit, visit, newProfile } = useEditor();

async function exported({ page, click }) {
  const [download] = await Promise.all([page.waitForEvent("download"), click("Export this scene's folder")]);
  const files = Object.entries(unzipSync(readFileSync(await download.path()))).filter(([name]) => name[0] !== ".");
  return [Object.fromEntries(files.map(([name, bytes]) => [name, strFromU8(bytes)])), await download.path()];
}

async function linkFrom({ page, click }) {
  await click("Share");
  const link = await page.getByLabel("Link", { exact: true }).inputValue();
  await click("Close");
  return new URL(link).hash;
}

test("an edit by another program is hot-reloaded", async () => {
  const { folder, text, shows } = await edit({ "a.ts": SAGGING, "a.scene.json": SCENE }, WITHOUT_VIEW);
  writeFileSync(join(folder, "a.ts"), SAGGING.replace("P = 20", "P = 60"));
  await text(".view-line").toContain("const P = 60;");
  await shows("base.pos.z", "90.00");
  await shows("pilot.Missed", "0.00");
});

test("the static build keeps saved, unsaved and broken code across a closed tab", async () => {
  const [address, profile] = [await hostStatically(), await newProfile()];
  const first = await visit(address, { ...WITHOUT_VIEW, profile });
  await first.replaceAll('print("saved");');
  await first.page.keyboard.press("Control+s");
  await first.text("footer span").toBe("Saved in this browser");
  await first.replaceAll("broken((");
  await first.text("footer span").toBe("1 unsaved");
  await first.page.close();
  const second = await visit(address, { ...WITHOUT_VIEW, profile });
  await second.text(".view-line").toBe("broken((");
  await second
    .text("#status.error")
    .toMatch(/^Restored the unsaved text of hover\/hover\.ts\. pilot has stopped\. hover\.ts:1/);
  await second.replaceAll('print("saved");');
  await second.text("footer span").toBe("Saved in this browser");
});

test("a share link opens in a clean profile and runs, byte for byte, and overwrites nothing", async () => {
  const files = {
    "a.ts": `${SAGGING.replaceAll("\n", "\r\n")}import "./lib/é.js"; // 🚁\t\n`,
    "lib/é.js": "\n",
    "a.scene.json": `${SCENE} // kept`,
    "private.ts": "// not used",
  };
  const sender = await edit(files, WITHOUT_VIEW);
  await sender.reach(100);
  const link = (await hostStatically()) + (await linkFrom(sender));
  await sender.page.close();

  const profile = await newProfile();
  const receiver = await visit(link, { ...WITHOUT_VIEW, profile });
  await receiver.text("#log .good").toContain("the same hash");
  await receiver.shows("base.pos.z", "70.00");
  const [{ "a.recording.json": recording, ...got }] = await exported(receiver);
  const { "private.ts": _, ...used } = files;
  expect([got, JSON.parse(recording).scene]).toEqual([used, files["a.scene.json"]]);

  await receiver.replaceAll("// my own");
  await receiver.page.keyboard.press("Control+s");
  await receiver.text("footer span").toMatch(/^Saved/);
  await receiver.page.goto(link);
  await receiver.text("#status").toContain("files are in shared-a-2/");
  await receiver.page.selectOption("#scene", "shared-a/a.scene.json");
  await receiver.text(".view-line").toBe("// my own");
  await receiver.page.goto(link.slice(0, -40));
  await receiver.text("#status.error").toContain("damaged, or was cut short");
});

test("a share link contains its whole project, mesh included, when a script or the scene is broken", async () => {
  const scene = { ...JSON.parse(SCENE), bodies: { base: { hull: { file: "wedge.obj", scale: 10 }, pos: [0, 0, 70] } } };
  const files = {
    "a.scene.json": JSON.stringify(scene),
    "a.ts": 'import { P } from "./gains";\nprint(P;',
    "gains.ts": "export const P = 42;",
    "wedge.obj": readFileSync("test/formats/stored/version-1.scene/wedge.obj", "utf8"),
  };
  const broken = { "b.scene.json": '{ "chips": { "c": { "script": b.ts', "b.ts": "// b" };
  const other = Object.fromEntries(Object.entries(broken).map(([path, text]) => [`b/${path}`, text]));
  const sender = await edit({ ...files, ...other }, WITHOUT_VIEW);
  const link = await linkFrom(sender);
  expect(fromFragment(link).files).toEqual(files);
  await sender.page.selectOption("#scene", "b/b.scene.json");
  await sender.text("#status.error").toContain("b.scene.json:1");
  expect(fromFragment(await linkFrom(sender))).toEqual({ entry: "b.scene.json", files: broken });
  await sender.page.close();

  const receiver = await visit((await hostStatically()) + link, WITHOUT_VIEW);
  await receiver.page.selectOption("#scene", "shared-a/a.scene.json");
  await receiver.replaceAll('import { P } from "./gains";\nprint(P, "on the wedge");');
  await receiver.page.keyboard.press("Control+s");
  await receiver.text("#log").toContain("42 on the wedge");
});

test("an exported zip file or a dropped folder is imported into a new folder, and its entry runs", async () => {
  const editor = await edit({ "a.ts": SAGGING, "a.scene.json": SCENE, "b.scene.json": SCENE }, WITHOUT_VIEW);
  const { page, text, folder } = editor;
  await page.selectOption("#scene", "b.scene.json");
  const [, zip] = await exported(editor);
  await page.setInputFiles('input[type="file"]', {
    name: "copy.zip",
    mimeType: "application/zip",
    buffer: readFileSync(zip),
  });
  await text("#status").toContain("Imported into copy/.");
  expect([await page.inputValue("#scene"), filesOnDisk(folder)["copy/a.ts"]]).toEqual(["copy/b.scene.json", SAGGING]);

  const outside = project({
    "rig/main.txt": '@name Main\n#include "lib/pd"',
    "rig/lib/pd.txt": 'print("from the library")',
    "rig/photo.png": "",
    "rig/.git/hook.js": "",
  });
  const devtools = await page.context().newCDPSession(page);
  const data = { items: [], files: [join(outside, "rig")], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await devtools.send("Input.dispatchDragEvent", { type, x: 200, y: 200, data });
  await text("#status").toContain("Imported into rig/, without rig/photo.png.");
  await text("#log").toContain("from the library");
  expect(Object.keys(filesOnDisk(join(folder, "rig"))).sort()).toEqual(["lib/pd.txt", "main.txt"]);
});

test("an example is written to the folder only once the user has changed or saved it", async () => {
  const { page, folder, click, text, replaceAll } = await edit({ "a.ts": "// old" }, WITHOUT_VIEW);
  const look = async (name) => {
    await click("Examples");
    await page.locator("#gallery button", { has: page.getByText(name, { exact: true }) }).click();
    await text('#source [aria-selected="true"]').toBe(`${name}.ts`);
  };
  const returnAndSave = async (content) => {
    await page.selectOption("#scene", "a.ts");
    await text('#source [aria-selected="true"]').toBe("a.ts");
    await replaceAll(content);
    await page.keyboard.press("Control+s");
    await text("footer span").toMatch(/^Saved/);
  };
  await look("hover");
  await returnAndSave("// new");
  await expectOnDisk(folder).toEqual({ "a.ts": "// new" });
  await look("hover");
  await replaceAll("// my hover");
  await returnAndSave("// newer");
  await expectOnDisk(folder).toEqual({
    "a.ts": "// newer",
    "hover/hover.ts": "// my hover",
    "hover/hover.scene.json": readFileSync("scripts/hover/hover.scene.json", "utf8"),
  });
});

test("files and folders are renamed and removed, with their unsaved text", async () => {
  const { page, folder, click, text, replaceAll } = await edit(
    { "rig/hover.ts": "// old", "z.ts": "// z" },
    WITHOUT_VIEW,
  );
  const act = async (label, answer) => {
    page.once("dialog", (dialog) => dialog.accept(answer));
    await page.getByLabel(label, { exact: true }).dispatchEvent("click");
  };
  await replaceAll("// unsaved");
  await page.setViewportSize({ width: 1024, height: 680 });
  await click("Files");
  const widthOf = async (selector) => (await page.locator(selector).boundingBox()).width;
  expect(await widthOf("#code")).toBe(await widthOf("#source"));
  await act("Rename rig/hover.ts", "z.ts");
  await text("#status").toContain("rig/hover.ts was not renamed: z.ts already exists.");
  await act("Rename rig/hover.ts", "rig/Hover.ts");
  await text("#status").toContain("is now rig/Hover.ts");
  await act("Rename rig", "craft");
  await text("#status").toContain("rig is now craft");
  await text(".view-line").toBe("// unsaved");
  expect(await page.inputValue("#scene")).toBe("craft/Hover.ts");
  expect(filesOnDisk(folder)).toEqual({ "craft/Hover.ts": "// old", "z.ts": "// z" });
  await act("Remove craft");
  await text(".view-line").toBe("// z");
  expect(readdirSync(folder)).toEqual(["z.ts"]);
});

test("imports are type-checked against the current text of the project's files", async () => {
  const main = 'import { P } from "./gains";\nimport { D } from "./zeta.js";\nexport const f = () => P + D + misspelt;';
  const { folder, page } = await edit(
    { "a.ts": main, "gains.ts": "export const P = 1;", "zeta.js": "export const D = 2;", "a.scene.json": SCENE },
    WITHOUT_VIEW,
  );
  // The misspelt name shows that the check has run.
  const underlines = () => expect.poll(() => page.locator("#code .squiggly-error").count());
  await underlines().toBe(1);
  writeFileSync(join(folder, "gains.ts"), "export const P = {};");
  await underlines().toBe(2);
});
