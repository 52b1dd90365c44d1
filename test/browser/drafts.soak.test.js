import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { project } from "../support/cli";
import { hostStatically, useEditor, WITHOUT_VIEW } from "../support/editor";
import { expectOnDisk, expectServerDrafts, filesOnDisk, fillStorage, serveFolder } from "../support/editor-files";

const { edit, visit, newProfile } = useEditor();

const CODE = "#code .view-line";

/** Returns a function that opens another tab of one browser. */
async function newBrowser(options = WITHOUT_VIEW) {
  const profile = await newProfile();
  return Object.assign((address) => visit(address, { ...options, profile }), { ...WITHOUT_VIEW, profile });
}

/** A server that stops also cuts off the workers that Monaco is loading, whose errors have no text. */
const STOPPING = { ...WITHOUT_VIEW, tolerated: /WebGL|412|net::ERR_|^$|^An error with no stack/ };

const save = ({ page }) => page.keyboard.press("Control+s");

test("each tab has its own draft, follows another tab's save, and can restore a closed tab's draft", async () => {
  const [folder, openTab] = [project({ "a.ts": "// old" }), await newBrowser()];
  const { address } = await serveFolder(folder);
  const a = await openTab(address);
  await a.replaceAll("// first");
  await expectServerDrafts(address).toEqual(["// first"]);
  const b = await openTab(address);
  await b.text(".notice p").toBe("Another tab has unsaved text in a.ts.");
  await b.text(CODE).toBe("// old");
  await a.replaceAll("// second");
  await save(a);
  await b.text(CODE).toBe("// second");
  await b.text(".notice").toBe("");

  await a.replaceAll("// from A");
  await b.replaceAll("// from B");
  await expectServerDrafts(address).toEqual(["// from A", "// from B"]);
  await a.page.reload();
  await a.text(CODE).toBe("// from A");

  const listing = async () => (await fetch(`${address}api/drafts`)).json();
  const { tab } = (await listing()).records.find(({ draft }) => draft.text === "// from B");
  await b.page.close();
  await expect.poll(async () => (await listing()).openTabs).not.toContain(tab);
  await a.page.reload();
  await a.text(CODE).toBe("// from A");
  await a.click("Restore");
  await a.text(CODE).toBe("// from B");
  await save(a);
  await expectOnDisk(folder).toEqual({ "a.ts": "// from A", "a-restored.ts": "// from B" });
  await expectServerDrafts(address).toEqual([]);
});

test("a draft survives a server's stop, follows its project to another port, and never enters another project", async () => {
  const [mine, other, openTab] = [
    project({ "a.ts": "// old" }),
    project({ "a.ts": "// old" }),
    await newBrowser(STOPPING),
  ];
  const first = await serveFolder(mine);
  const old = await openTab(first.address);
  await first.stop();
  await old.replaceAll("// typed with no server");
  await save(old);
  await old.text("#status").toContain("no longer running");

  const second = await serveFolder(other, first.address);
  await old.text(".notice p").toContain(`another folder, ${basename(other)}`);
  await save(old);
  await old.text("#status").toContain("a.ts was not saved: this address now serves another folder");
  expect([filesOnDisk(mine), filesOnDisk(other)]).toEqual([{ "a.ts": "// old" }, { "a.ts": "// old" }]);

  const third = await serveFolder(mine);
  await expectServerDrafts(third.address).toEqual(["// typed with no server"]);
  const moved = await openTab(third.address);
  await moved.text(CODE).toBe("// typed with no server");
  await moved.page.close();

  await second.stop();
  await serveFolder(mine, first.address);
  await old.text("#status").toContain("tickchip edit is running again");
  await save(old);
  await expectOnDisk(mine).toEqual({ "a.ts": "// typed with no server" });
  await old.text(".notice").toBe("");
});

test("text that is typed while the server is stopped survives closing the tab", async () => {
  const [folder, openTab] = [project({ "a.ts": "// old" }), await newBrowser(STOPPING)];
  const { address, stop } = await serveFolder(folder);
  const first = await openTab(address);
  await stop();
  await first.replaceAll("// kept");
  await first.text(".notice p").toContain("Your unsaved text is kept.");
  await first.page.close();
  await serveFolder(folder, address);
  await (await openTab(address)).text(CODE).toBe("// kept");
});

test("a conflict does not take the keyboard focus, shows a diff, and keeps both versions", async () => {
  const editor = await edit({ "a.ts": "// old" }, WITHOUT_VIEW);
  const { page, folder, click, text, replaceAll } = editor;
  await replaceAll("// mine");
  await page.waitForSelector(".unsaved");
  writeFileSync(join(folder, "a.ts"), "// theirs");
  await text(".notice p").toContain("a.ts was changed elsewhere");
  await page.keyboard.type(" and more");
  await text(CODE).toBe("// mine and more");
  await click("Compare");
  await page.waitForSelector("#diff .line-insert");
  await text("#diff .view-line").toBe("// theirs\n// mine and more");
  await click("Keep mine");
  await expectOnDisk(folder).toEqual({ "a.ts": "// mine and more", "a-theirs.ts": "// theirs" });

  await replaceAll("// second");
  await page.waitForSelector(".unsaved");
  writeFileSync(join(folder, "a.ts"), "// theirs again");
  await click("Compare");
  await text("#diff .view-line").toBe("// theirs again\n// second");
  await click("Take theirs");
  await expectOnDisk(folder).toMatchObject({ "a.ts": "// theirs again", "a-mine.ts": "// second" });
  // The code pane's own widgets still open after the diff editor has closed.
  await page.locator(CODE).first().click();
  await page.keyboard.press("Control+f");
  await page.waitForSelector(".find-widget.visible");
  await page.keyboard.press("Escape");

  await replaceAll("// third");
  await page.waitForSelector(".unsaved");
  rmSync(join(folder, "a.ts"));
  await text(".notice p").toContain("a.ts was removed elsewhere");
  await click("Take theirs");
  await text('#source [role="tab"]').toBe("a-mine2.ts");
  await text(CODE).toBe("// third");
});

test("full storage is reported, and the text is stored once there is room", async () => {
  const [address, openTab] = [await hostStatically(), await newBrowser()];
  const editor = await openTab(address);
  const devtools = await openTab.profile.newCDPSession(editor.page);
  const limit = (quotaSize) =>
    devtools.send("Storage.overrideQuotaForOrigin", { origin: new URL(address).origin, quotaSize });
  await limit(1);
  await editor.replaceAll("// too much");
  await editor.text(".notice p").toContain("storage is full");
  await save(editor);
  await editor.text("#status").toContain("hover/hover.ts was not saved: this browser's storage is full.");
  await limit(undefined);
  await save(editor);
  await editor.text("footer span").toBe("Saved in this browser");
  await editor.text(".notice").toBe("");
});

// Files in stored/ are never rewritten, because they represent data that users already have.
const sample = (version) => JSON.parse(readFileSync(`test/formats/stored/version-${version}.storage.json`, "utf8"));

test("browser storage of version 1 migrates once, and a newer version is reported and not changed", async () => {
  const [address, openTab] = [await hostStatically(), await newBrowser()];
  await fillStorage(openTab.profile, address, sample(1));
  const { page, text, replaceAll } = await openTab(address);
  await text("#log span").toBe("draft");
  expect(await page.getAttribute("html", "data-theme")).toBe("dark");
  await replaceAll("print('later');");
  await page.reload();
  await text("#log span").toBe("later");
  await text(".notice").toBe("");
  await fillStorage(openTab.profile, address, { databases: { "tickchip-files": { "new.ts": { version: 2 } } } });
  await page.reload();
  await text("#app").toContain("new.ts was stored by a newer Tickchip");
});

test("a folder's drafts of version 1 move to its server", async () => {
  const [{ address }, openTab] = [await serveFolder(project({ "mine/c.ts": "print('saved');" })), await newBrowser()];
  const { id } = await (await fetch(`${address}api/project`)).json();
  const databases = { [`tickchip-drafts-${id}`]: sample(1).databases["tickchip-drafts-browser"] };
  await fillStorage(openTab.profile, address, { databases });
  await (await openTab(address)).text(CODE).toBe("print('draft');");
  await expectServerDrafts(address).toEqual(["print('draft');"]);
});

test("browser storage of version 2 opens with the latest draft, and offers the other", async () => {
  const [address, openTab] = [await hostStatically(), await newBrowser()];
  await fillStorage(openTab.profile, address, sample(2));
  const { text } = await openTab(address);
  await text("#log span").toBe("last keys");
  await text(".notice p").toBe("A closed tab left unsaved text in mine/c.ts.");
  await text("#scene option").toContain("shared-a/a.ts");
});
