import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { expect, test } from "vitest";
import { project, startEditor, tickchip } from "../support/cli";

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

test("the server gives the folder's scenes and scripts, and no others", async () => {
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

test("a port that is taken is a clear error", async () => {
  const { address, outer } = await serve();
  const result = await tickchip(outer, "edit", "inner", "--no-open", "--port", new URL(address).port);
  expect(result).toMatchObject({ code: 2, stderr: expect.stringMatching(/port \d+: it is in use/) });
});

test("a save makes its folders, and null removes a file", async () => {
  const { save, read, outer } = await serve();
  expect((await save({ path: "new/deep/b.ts", text: "made", base: null })).status).toBe(200);
  expect((await save({ path: "door/c.ts", text: "made", base: null })).status).toBe(400);
  expect((await save({ path: "a.ts", text: null, base: "other" })).status).toBe(409);
  expect([read("inner/new/deep/b.ts"), read("inner/a.ts")]).toEqual(["made", "one"]);
  expect((await save({ path: "a.ts", text: null, base: "one" })).status).toBe(200);
  expect(["inner/a.ts", "c.ts"].filter((path) => existsSync(join(outer, path)))).toEqual([]);
});
