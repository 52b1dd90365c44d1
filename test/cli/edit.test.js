import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { expect, test } from "vitest";
import { project, startEditor, tickchip } from "../support/cli";
import { filesOnDisk, serveFolder } from "../support/editor-files";

async function serve() {
  const outer = project({
    "secret.ts": "secret",
    "inner/a.ts": "one",
    "inner/notes.txt": "notes",
    "inner/.hidden/b.ts": "hidden",
  });
  symlinkSync(join(outer, "secret.ts"), join(outer, "inner/link.ts"));
  symlinkSync(outer, join(outer, "inner/door"));
  const address = await startEditor(outer, ["inner"]);
  const save = (body, headers) => fetch(`${address}api/file`, { method: "PUT", body: JSON.stringify(body), headers });
  return { address, save, outer, read: (path) => readFileSync(join(outer, path), "utf8") };
}

test("the server lists the folder's scenes and scripts, and no other files", async () => {
  const { address } = await serve();
  expect(address).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
  const { files, unreadable } = await (await fetch(`${address}api/project`)).json();
  expect([files, Object.keys(unreadable)]).toEqual([{ "a.ts": "one" }, ["link.ts"]]);
});

test("a save replaces the file, unless it has changed on disk", async () => {
  const { save, read, outer } = await serve();
  expect((await save({ path: "a.ts", text: "two", base: "one" })).status).toBe(200);
  const stale = await save({ path: "a.ts", text: "three", base: "one" });
  expect([stale.status, (await stale.json()).current, read("inner/a.ts")]).toEqual([409, "two", "two"]);
  expect(readdirSync(join(outer, "inner")).filter((name) => name.endsWith(".tmp"))).toEqual([]);
});

test("nothing is written outside the folder, or to other kinds of file", async () => {
  const { save, read, outer } = await serve();
  for (const path of [
    "../secret.ts",
    join(outer, "secret.ts"),
    "link.ts",
    "door/secret.ts",
    "notes.txt",
    ".hidden/b.ts",
  ]) {
    expect((await save({ path, text: "changed", base: "secret" })).status).toBe(400);
  }
  expect(read("secret.ts")).toBe("secret");
});

test("requests that name another origin or host are refused", async () => {
  const { address, save, read } = await serve();
  expect((await save({ path: "a.ts", text: "two", base: "one" }, { Origin: "http://other.test" })).status).toBe(403);
  const [response] = await once(get(`${address}api/project`, { headers: { Host: "other.test" } }), "response");
  expect([response.statusCode, read("inner/a.ts")]).toEqual([403, "one"]);
});

test("a port that is in use gives a message and exit code 2", async () => {
  const { address, outer } = await serve();
  const result = await tickchip(outer, "edit", "inner", "--no-open", "--port", new URL(address).port);
  expect(result).toMatchObject({ code: 2, stderr: expect.stringMatching(/port \d+: it is in use/) });
});

test("a save creates missing folders, and a save of null removes the file", async () => {
  const { save, read, outer } = await serve();
  expect((await save({ path: "new/deep/b.ts", text: "made", base: null })).status).toBe(200);
  expect((await save({ path: "door/c.ts", text: "made", base: null })).status).toBe(400);
  expect((await save({ path: "a.ts", text: null, base: "other" })).status).toBe(409);
  expect([read("inner/new/deep/b.ts"), read("inner/a.ts")]).toEqual(["made", "one"]);
  expect((await save({ path: "a.ts", text: null, base: "one" })).status).toBe(200);
  expect(["inner/a.ts", "c.ts"].filter((path) => existsSync(join(outer, path)))).toEqual([]);
});

const put = (address, route, body) => fetch(`${address}api/${route}`, { method: "PUT", body: JSON.stringify(body) });

test("a save or a rename that names another project changes nothing", async () => {
  const { address, save, read } = await serve();
  const other = { project: "0".repeat(64) };
  expect((await save({ ...other, path: "a.ts", text: "two", base: "one" })).status).toBe(412);
  expect((await put(address, "move", { ...other, from: "a.ts", to: "b.ts" })).status).toBe(412);
  expect(read("inner/a.ts")).toBe("one");
});

test("a save keeps a byte order mark and its encoding, and otherwise writes UTF-8", async () => {
  const cases = {
    "marked.ts": [Buffer.from("\ufeffé"), "é€", Buffer.from("\ufeffé€")],
    "wide.ts": [Buffer.from("\ufeffé", "utf16le"), "é€", Buffer.from("\ufeffé€", "utf16le")],
    "ansi.ts": [Buffer.of(0xe9), "é🚁", Buffer.from("é🚁")],
  };
  const folder = project(Object.fromEntries(Object.entries(cases).map(([path, [before]]) => [path, before])));
  const { address } = await serveFolder(folder);
  for (const [path, [, text, after]] of Object.entries(cases)) {
    await put(address, "file", { path, text, base: "é" });
    expect(readFileSync(join(folder, path))).toEqual(after);
  }
});

test("a rename moves a whole folder, overwrites nothing, and stays in the project", async () => {
  const folder = project({ "rig/a.ts": "a", "rig/README.md": "notes", "b.ts": "b", "docs/notes.txt": "notes" });
  const { address } = await serveFolder(folder);
  const move = async (from, to) => (await put(address, "move", { from, to })).status;
  for (const to of ["rig/a.ts", "docs/notes.txt", "../b.ts", ".b.ts", "b.md"]) expect(await move("b.ts", to)).toBe(400);
  for (const [from, to] of [
    ["rig", "docs"],
    ["docs", "other"],
    ["", "other"],
  ])
    expect(await move(from, to)).toBe(400);
  expect([await move("rig", "old/rig"), await move("b.ts", "B.ts")]).toEqual([200, 200]);
  expect(filesOnDisk(folder)).toEqual({
    "old/rig/a.ts": "a",
    "old/rig/README.md": "notes",
    "B.ts": "b",
    "docs/notes.txt": "notes",
  });
});

test("two servers of one folder share its drafts and open tabs, and an older record never replaces a newer one", async () => {
  const folder = project({ "a.ts": "one" });
  const [first, second] = await Promise.all([serveFolder(folder), serveFolder(folder)]);
  const { id } = await (await fetch(`${first.address}api/project`)).json();
  const record = { version: 2, project: id, tab: "a1", path: "a.ts", time: 2, draft: { text: "two", base: "one" } };
  await put(first.address, "draft", record);
  await put(second.address, "draft", { ...record, time: 1, draft: null });
  const watch = await fetch(`${first.address}api/changes?project=${id}&tab=a1`);
  const listing = async () => (await fetch(`${second.address}api/drafts`)).json();
  expect(await listing()).toEqual({ records: [record], openTabs: expect.arrayContaining(["a1"]) });
  await Promise.all([watch.text().catch(() => {}), first.stop()]);
  expect((await listing()).openTabs).not.toContain("a1");
  expect(readdirSync(folder)).toEqual(["a.ts"]);
});
