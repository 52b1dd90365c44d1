import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import { hostStatically, SAGGING, SCENE, useEditor } from "../support/editor";

const { edit, visit, newProfile } = useEditor();

async function exported({ page, click }) {
  const [download] = await Promise.all([page.waitForEvent("download"), click("Export this scene's folder")]);
  const files = Object.entries(unzipSync(readFileSync(await download.path())));
  return [Object.fromEntries(files.map(([name, bytes]) => [name, strFromU8(bytes)])), await download.path()];
}

test("an edit made elsewhere is reloaded in flight", async () => {
  const { folder, text, shows } = await edit({ "a.ts": SAGGING, "a.scene.json": SCENE });
  writeFileSync(join(folder, "a.ts"), SAGGING.replace("P = 20", "P = 60"));
  await text(".view-line").toContain("const P = 60;");
  await shows("base.pos.z", "90.00");
  await shows("pilot.Missed", "0.00");
});

test.each([
  ["Keep mine", { "a.ts": "mine", "a-theirs.ts": "theirs" }],
  ["Take theirs", { "a.ts": "theirs", "a-mine.ts": "mine" }],
])("a conflict asks, and %s loses neither side", async (choice, wanted) => {
  const { page, folder, click, replaceAll } = await edit({ "a.ts": "// old" });
  await replaceAll("// mine");
  await page.waitForSelector(".unsaved");
  writeFileSync(join(folder, "a.ts"), "// theirs");
  await page.getByRole("dialog", { name: "a.ts was changed elsewhere" }).waitFor();
  expect(readdirSync(folder)).toEqual(["a.ts"]);
  await click(choice);
  const onDisk = () =>
    Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "utf8").slice(3)]));
  await expect.poll(onDisk).toEqual(wanted);
});

test("the static build keeps saved, unsaved and broken code across a closed tab", async () => {
  const [address, profile] = [await hostStatically(), await newProfile()];
  const first = await visit(address, { profile });
  await first.replaceAll('print("saved");');
  await first.page.keyboard.press("Control+s");
  await first.text("footer span").toBe("Saved in this browser");
  await first.replaceAll("broken((");
  await first.text("footer span").toBe("1 unsaved");
  await first.page.close();
  const second = await visit(address, { profile });
  await second.text(".view-line").toBe("broken((");
  await second.text("#status.error").toMatch(/^pilot has stopped\. hover\.ts:1/);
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
  const sender = await edit(files);
  await sender.reach(100);
  await sender.click("Share");
  await expect.poll(() => sender.page.getByLabel("Link", { exact: true }).inputValue()).toContain("#share=1.");
  const link =
    (await hostStatically()) + new URL(await sender.page.getByLabel("Link", { exact: true }).inputValue()).hash;
  await sender.page.close();

  const profile = await newProfile();
  const receiver = await visit(link, { profile });
  await receiver.text("#log .good").toContain("the same hash");
  await receiver.shows("base.pos.z", "70.00");
  const [{ "a.recording.json": recording, ...got }] = await exported(receiver);
  const { "private.ts": _, ...used } = files;
  expect([got, JSON.parse(recording).scene]).toEqual([used, files["a.scene.json"]]);

  await receiver.replaceAll("// my own");
  await receiver.page.keyboard.press("Control+s");
  await receiver.text("footer span").toMatch(/^Saved/);
  await receiver.page.goto(link);
  await receiver.text("#status").toContain("shared-a-2/");
  await receiver.page.selectOption("#scene", "shared-a/a.scene.json");
  await receiver.text(".view-line").toBe("// my own");
  await receiver.page.goto(link.slice(0, -40));
  await receiver.text("#status.error").toContain("damaged, or was cut short");
});

test("what is exported can be imported, beside what is there", async () => {
  const editor = await edit({ "a.ts": SAGGING, "a.scene.json": SCENE });
  const [, zip] = await exported(editor);
  await editor.page.setInputFiles('input[type="file"]', {
    name: "copy.zip",
    mimeType: "application/zip",
    buffer: readFileSync(zip),
  });
  await editor.text("#status").toBe("Imported into copy/.");
  expect(readFileSync(join(editor.folder, "copy/a.ts"), "utf8")).toBe(SAGGING);
});

// Files in stored/ are never rewritten: they stand for what users have kept.
test("browser storage of version 1 opens, and a later version is left alone", async () => {
  const [address, profile] = [await hostStatically(), await newProfile()];
  const stored = JSON.parse(readFileSync("test/formats/stored/version-1.storage.json", "utf8"));
  const store = (page, databases) =>
    page.evaluate(
      async ([{ local }, all]) => {
        for (const [key, value] of Object.entries(local)) localStorage.setItem(key, JSON.stringify(value));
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
      [stored, databases],
    );
  const blank = await profile.newPage();
  await blank.route("**/blank", (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await blank.goto(`${address}blank`);
  await store(blank, stored.databases);
  const { page, text } = await visit(address, { profile });
  await text("#log span").toBe("draft");
  expect(await page.getAttribute("html", "data-theme")).toBe("dark");
  await store(blank, { "tickchip-files": { "new.ts": { version: 2 } } });
  await page.reload();
  await text("#app").toContain("new.ts was stored by a newer Tickchip");
});
