// These tests read dist/, which is what the package ships.
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { execute } from "../support/cli";

const { exports } = JSON.parse(readFileSync("package.json", "utf8"));

/** The bundler writes each static import on a line of its own. */
const IMPORT = /^(?:import|export)\b(?:.* from)? "([^"]+)";$|\bimport\("([^"]+)"\)/gm;

/** The text of an entry's file and of every file that it can load, by path. */
function filesOf(entry) {
  const files = new Map([[join(exports[entry].default), ""]]);
  for (const path of files.keys()) {
    files.set(path, readFileSync(path, "utf8"));
    for (const [, eager, lazy] of files.get(path).matchAll(IMPORT)) {
      const specifier = eager ?? lazy;
      expect(specifier, `${path} imports only the package's own files`).toMatch(/^\./);
      const imported = join(dirname(path), specifier);
      if (!files.has(imported)) files.set(imported, "");
    }
  }
  return files;
}

const countIn = (entry, pattern) => [...filesOf(entry).values()].join("").match(pattern)?.length ?? 0;

const SANDBOX = /^const QUICKJS_DEFLATED =/gm;
const JOLT = /JoltInterface/g;

test("tickchip/chips is under 800 KB gzipped, with everything that it imports", () => {
  const bytes = [...filesOf("./chips").values()].reduce((sum, text) => sum + gzipSync(text).length, 0);
  expect(bytes).toBeLessThan(800_000);
});

test("tickchip/chips holds E2's compiler, but not its language service", () => {
  expect(countIn("./chips", /class StatementParser\b|StatementParser = class/g)).toBe(1);
  expect(countIn("./chips", /E2_MANUALS/g)).toBe(0);
  expect(
    countIn("./chips", /class (RecoveringParser|Recorder|E2Service)\b|(RecoveringParser|E2Service) = class/g),
  ).toBe(0);
});

test("only the main entry holds Jolt, and it shares its sandbox with tickchip/chips", () => {
  expect(countIn(".", JOLT)).toBeGreaterThan(0);
  for (const entry of ["./chips", "./rapier", "./editor"]) expect(countIn(entry, JOLT), entry).toBe(0);
  expect([countIn(".", SANDBOX), countIn("./chips", SANDBOX)]).toEqual([1, 1]);
  const [sandbox] = [...filesOf("./chips")].find(([, text]) => text.match(SANDBOX));
  expect([...filesOf(".").keys()]).toContain(sandbox);
});

test("no entry holds the debug build of QuickJS", () => {
  for (const entry of [".", "./chips", "./rapier", "./editor"])
    expect(countIn(entry, /DEBUG_QUICKJS_DEFLATED/g), entry).toBe(0);
});

test("tickchip/editor holds no sandbox, and only a small part of it loads before an editor is mounted", () => {
  expect(countIn("./editor", SANDBOX)).toBe(0);
  const entry = readFileSync(exports["./editor"].default, "utf8");
  expect(entry).not.toMatch(/^import /m);
  expect(entry.length).toBeLessThan(30_000);
});

test("an API from either entry works with the other's runtime, and both throw the same SceneError", async () => {
  const program = `
    import * as main from "tickchip";
    import * as chips from "tickchip/chips";
    import "tickchip/editor";
    import "tickchip/rapier";
    const declaration = { functions: { answer: { returns: "number", query: () => 42 } } };
    const asker = { source: "print(answer());" };
    const runtime = await chips.ChipRuntime.create({ tickRate: 60, api: main.defineApi(declaration) });
    runtime.add("asker", asker);
    const sim = await main.Simulation.create({ version: 1, chips: { asker } }, { api: chips.defineApi(declaration) });
    console.log(...[runtime, sim].flatMap((each) => each.report().chips.asker.log), chips.SceneError === main.SceneError);`;
  const { stdout, stderr } = await execute(".", process.execPath, ["--input-type=module", "-e", program]);
  expect(stdout + stderr).toBe("42 42 true\n");
});
