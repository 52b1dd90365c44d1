import { resolve } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { expect, test } from "vitest";
import { execute, project } from "../support/cli";

const checkImports = (files) => execute(project(files), process.execPath, [resolve("build/check-imports.js")]);

const LEAF = "export type T = number;";
const importing = (path) => `import type { T } from "${path}";\nexport type U = T;`;

test("imports that run from later layers to earlier ones pass", async () => {
  const files = {
    "engine/math/a.ts": LEAF,
    "runtime/text/index.ts": importing("../../engine/math/a"),
    // The two parent folders are not in a cycle, since a subfolder counts apart from its parent.
    "editor/one/a.ts": LEAF,
    "editor/two/a.ts": importing("../one/a"),
    "editor/one/inner/a.ts": importing("../../two/a"),
    "cli/a.ts": `import "node:fs";\n${importing("../runtime/text/index")}`,
  };
  expect(await checkImports(files)).toMatchObject({ code: 0, stdout: expect.stringContaining("No violations") });
});

test.each([
  ["two sibling folders", "editor/one", "editor/two", "../two", "../one"],
  ["a folder and its subfolder", "editor/one", "editor/one/inner", "./inner", ".."],
])("a type-only cycle between %s fails, though no file is in a cycle", async (_, first, second, there, back) => {
  const { code, stdout } = await checkImports({
    [`${first}/leaf.ts`]: LEAF,
    [`${second}/leaf.ts`]: LEAF,
    [`${first}/a.ts`]: importing(`${there}/leaf`),
    [`${second}/a.ts`]: importing(`${back}/leaf`),
  });
  expect([code, stdout.match(/error .*/g)]).toEqual([1, [`error no-folder-cycle: ${first}, ${second}`]]);
});

test("each rule reports the type-only import that breaks it", async () => {
  const violations = [
    ["no-upward-import", "runtime/chip/a.ts", "runtime/world/leaf.ts"],
    ["no-upward-import", "engine/math/a.ts", "engine/world/leaf.ts"],
    ["no-unlisted-layer", "runtime/inspect/a.ts", "runtime/novel/leaf.ts"],
    ["jolt-only-in-engine-jolt", "engine/world/a.ts", "engine/generated/leaf.ts"],
    ["engine-math-only", "runtime/lab/a.ts", "engine/world/leaf.ts"],
    ["no-jolt-layer-in-runtime", "runtime/world/a.ts", "engine/jolt/leaf.ts"],
    ["no-generated-runtime-in-engine", "engine/world/b.ts", "runtime/generated/leaf.ts"],
    ["tools-use-runtime-indexes", "cli/a.ts", "runtime/world/leaf.ts"],
    ["tools-use-runtime-indexes", "editor/a.ts", "engine/math/index.ts"],
    ["no-guest-in-host", "runtime/chip/b.ts", "runtime/guest/leaf.ts"],
    ["no-guest-in-host", "runtime/chip/c.ts", "runtime/languages/e2/library/leaf.ts"],
    ["guest-stands-alone", "runtime/guest/a.ts", "runtime/text/leaf.ts"],
    ["sandbox-stands-alone", "runtime/sandbox/a.ts", "runtime/protocol/leaf.ts"],
  ];
  const files = violations.flatMap(([, from, to]) => [
    [from, importing("../".repeat(from.split("/").length - 1) + to)],
    [to, LEAF],
  ]);
  const { code, stdout } = await checkImports({
    ...Object.fromEntries(files),
    "editor/node.ts": importing("node:fs"),
    "editor/lost.ts": importing("./nowhere"),
  });
  const expected = [
    ...violations,
    ["no-node-module", "editor/node.ts", "fs"],
    ["no-unresolved-import", "editor/lost.ts", "./nowhere"],
  ].map(([rule, from, to]) => `error ${rule}: ${from} → ${to}`);
  expect([
    code,
    stripVTControlCharacters(stdout)
      .match(/error .*/g)
      .sort(),
  ]).toEqual([1, expected.sort()]);
});
