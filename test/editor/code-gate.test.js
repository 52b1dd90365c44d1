import { expect, test } from "vitest";
import { CodeGate } from "../../editor/status/code-gate";
import { compile } from "../../editor/worker/loaded";

const RUNNING = { "a.ts": 'import "./lib";', "b.ts": 'import "./lib";', "c.ts": "", "lib.ts": "" };

const sceneOf = (scripts = {}) =>
  JSON.stringify({
    version: 1,
    chips: Object.fromEntries(["a", "b", "c"].map((chip) => [chip, { script: scripts[chip] ?? `${chip}.ts` }])),
  });

/** The files whose running text the gate keeps after these edits. `TYPO` stands for a type error. */
async function heldAfter(edits, { stopped } = {}) {
  const files = { ...RUNNING, "s.scene.json": sceneOf(), ...edits };
  const chips = ["a", "b", "c"].map((chip) => ({
    chip,
    script: `${chip}.ts`,
    language: "ts",
    sources: { [`${chip}.ts`]: RUNNING[`${chip}.ts`], ...(chip !== "c" && { "lib.ts": "" }) },
    fault: chip === stopped ? { message: "stopped" } : undefined,
  }));
  const gate = new CodeGate({
    read: (path) => files[path],
    compile,
    typeErrors: async (paths) =>
      paths.filter((path) => files[path].includes("TYPO")).map((path) => ({ path, line: 1, message: "typo" })),
  });
  const world = { entry: "s.scene.json", folder: "", scene: sceneOf(), chips, models: {} };
  return Object.keys((await gate.check(world, { entry: world.entry, files }, "")).held).sort();
}

test("a chip keeps its old code if it shares an edited import with a script that has errors", async () => {
  const edits = { "a.ts": 'import "./lib"; TYPO;', "c.ts": "1;" };
  expect(await heldAfter({ ...edits, "lib.ts": "1;" })).toEqual(["a.ts", "b.ts", "lib.ts"]);
  expect(await heldAfter(edits)).toEqual(["a.ts", "lib.ts"]);
});

test("a scene is not applied if it gives a running chip a script that has errors", async () => {
  const edits = { "s.scene.json": sceneOf({ c: "./d.ts" }) };
  expect(await heldAfter({ ...edits, "d.ts": "TYPO;" })).toEqual(["c.ts", "s.scene.json"]);
  expect(await heldAfter({ ...edits, "d.ts": "1;" })).toEqual([]);
});

test("a stopped chip accepts code that has errors", async () => {
  expect(await heldAfter({ "c.ts": "TYPO;" }, { stopped: "c" })).toEqual([]);
});

test("changed line endings and a byte order mark do not count as an edit", async () => {
  const gate = new CodeGate({
    read: () => "\uFEFFTYPO;\r\n",
    compile,
    typeErrors: async () => [{ path: "a.ts", line: 1 }],
  });
  const world = { folder: "", chips: [{ chip: "a", script: "a.ts", language: "ts", sources: { "a.ts": "TYPO;\n" } }] };
  expect((await gate.check(world, { entry: "a.ts", files: {} }, "")).chipErrors).toEqual([]);
});
