import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parse } from "jsonc-parser";
import { expect, test } from "vitest";
import { z } from "zod";
import { execute, project, tickchip } from "../support/cli";
import { IS_SOAK } from "../support/soak";

const tsc = (folder) => execute(folder, process.execPath, [resolve("node_modules/typescript/bin/tsc")]);

test("a new project passes its test, and tsc checks its scripts against the script API", async () => {
  const root = project();
  const folder = join(root, "new/my one");
  expect(await tickchip(root, "init", "new/my one")).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('tickchip run "new/my one/hover.scene.json"\n  tickchip edit "new/my one"'),
  });
  for (const command of ["test", "check"]) expect((await tickchip(folder, command, ".")).code).toBe(0);
  expect(await tsc(folder)).toMatchObject({ code: 0, stdout: "" });
  writeFileSync(join(folder, "other.ts"), "const base = body(); base.applyForce(5);");
  expect((await tsc(folder)).stdout).toMatch(/^other\.ts\(1,38\).*not assignable to parameter of type 'Vec'[^\n]*\n$/);
});

test.runIf(IS_SOAK)("tuning a new project finds gains with a lower cost", async () => {
  const folder = project();
  await tickchip(folder, "init");
  const { met, before, after } = JSON.parse(
    (await tickchip(folder, "tune", "hover.scene.json", "--runs", "25", "--margin", "0", "--json")).stdout,
  );
  expect([met, after.cost < before.cost]).toEqual([true, true]);
});

test("a new project's JSON schema accepts its scene, and rejects an unknown key", async () => {
  const folder = project();
  await tickchip(folder, "init");
  const read = (name) => parse(readFileSync(join(folder, name), "utf8"));
  const schema = z.fromJSONSchema(read(read(".vscode/settings.json")["json.schemas"][0].url));
  const scene = read("hover.scene.json");
  expect([scene, { ...scene, bodies: { a: { bocks: 1 } } }].map((each) => schema.safeParse(each).success)).toEqual([
    true,
    false,
  ]);
});

test("init overwrites nothing", async () => {
  const folder = project({ "hover.ts": "mine", "tsconfig.json": "also mine" });
  const { code, stdout } = await tickchip(folder, "init");
  expect([code, stdout.match(/^kept/gm).length, stdout.match(/^made/gm).length]).toEqual([0, 2, 4]);
  expect(["hover.ts", "tsconfig.json"].map((name) => readFileSync(join(folder, name), "utf8"))).toEqual([
    "mine",
    "also mine",
  ]);
  expect(await tickchip(folder, "init", "hover.ts")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("already exists"),
  });
});
