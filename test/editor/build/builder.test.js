import { expect, test } from "vitest";
import { mentionsInScript } from "../../../editor/build/refactor/script-mentions";
import { BODY_TEMPLATES } from "../../../editor/build/templates";
import { JOINT_TYPES, PART_TYPES } from "../../../engine/world/catalogue";
import { Simulation } from "../../../runtime/index";
import { annotatedSceneJsonSchema, schemaAt } from "../../../runtime/scene/index";
import { build, SCENE } from "../../support/builder";

const CRATE = { box: [8, 8, 8], pos: [0, 0, 40] };
const withChip = (script) => ({ bodies: { crate: CRATE }, chips: { pilot: { script } } });

const GEARABLE = {
  bodies: { left: CRATE, right: { ...CRATE, pos: [50, 0, 40] } },
  joints: { first: { type: "axis", a: "left" }, second: { type: "slider", a: "right" } },
};

test.each([0, 1, 2])(
  "every entity that Build can add to %i bodies gives a scene that loads and runs",
  async (count) => {
    const bodies = Object.fromEntries([0, 1].slice(0, count).map((i) => [`b${i}`, { ...CRATE, pos: [50 * i, 0, 40] }]));
    const offers = [
      ...Object.keys(BODY_TEMPLATES).map((type) => [type, (builder) => builder.addBody(type)]),
      ...Object.keys(PART_TYPES).map((type) => [type, (builder) => builder.addPart(type)]),
      ...Object.keys(count ? JOINT_TYPES : {}).map((type) => [type, (builder) => builder.addJoint(type)]),
      ["chip", (builder) => builder.addChip()],
      ["chip", (builder) => builder.addChip(), { "open.e2": "@name Open" }],
    ];
    for (const [name, add, scripts] of offers) {
      const { builder, files, reports } = build(
        { bodies, ...(["gear", "encoder"].includes(name) && GEARABLE) },
        scripts,
      );
      expect([name, await add(builder), await builder.duplicate(), reports]).toEqual([name, true, true, ["", ""]]);
      const sim = await Simulation.create(files.value[SCENE], { files: files.value });
      sim.step(2);
      expect(Object.values(sim.report().chips).filter(({ fault }) => fault)).toEqual([]);
      sim.dispose();
    }
  },
);

test("each list's `newItem` is a valid item", async () => {
  const { builder } = build({ bodies: { crate: { shapes: [{ sphere: 1 }] } } });
  for (const list of [
    ["bodies", "crate", "shapes"],
    ["world", "water"],
    ["world", "windAreas"],
  ])
    expect(await builder.append(list, schemaAt(annotatedSceneJsonSchema(), {}, list).newItem)).toBe(true);
});

test("a change that breaks the scene is rejected with its cause, and adds no undo step", async () => {
  const { builder, files, reports } = build({
    bodies: { crate: CRATE },
    joints: { pin: { type: "axis", a: "crate" } },
  });
  const before = files.value;
  await builder.set(["bodies", "crate", "mass"], 0);
  await builder.set(["joints", "pin", "b"], "crate");
  expect(reports).toEqual([
    expect.stringMatching(/mass: Must be more than 0/),
    expect.stringMatching(/two different ends/),
  ]);
  expect([files.value, builder.transactions.undoStack.next("undo")]).toEqual([before, undefined]);
});

test("setting a density removes the mass, and Build reports that", async () => {
  const { builder, scene, reports } = build({ bodies: { crate: { ...CRATE, mass: 7 } } });
  await builder.set(["bodies", "crate", "density"], 500);
  expect([scene().bodies.crate, reports]).toEqual([{ ...CRATE, density: 500 }, [expect.stringContaining('"mass": 7')]]);
});

test("concurrent changes are all made, and text typed meanwhile is kept", async () => {
  const { builder, files, type, scene } = build({ bodies: { crate: CRATE } });
  const changes = [1, 2].map((n) => builder.set(["bodies", "crate", "vel", n], n, [0, 0, 0]));
  await Promise.resolve();
  type(SCENE, `// typed\n${files.value[SCENE]}`);
  await Promise.all(changes);
  expect([scene().bodies.crate.vel, files.value[SCENE].split("\n")[0]]).toEqual([[0, 1, 2], "// typed"]);
});

test("the settings in effect include those that the engine computes", async () => {
  const { builder } = build({
    world: { speedLimit: 900 },
    bodies: { crate: { ...CRATE, density: 1000 }, anvil: { ...CRATE, pos: [30, 40, 40], mass: 1e6 } },
    joints: { line: { type: "rope", a: "crate", b: "anvil" }, pin: { type: "axis", a: "crate" } },
  });
  await builder.transactions.refresh();
  expect(builder.transactions.loaded.settings).toMatchObject({
    // A unit is an inch.
    crate: { mass: expect.closeTo(1000 * (8 * 0.0254) ** 3, 3), speedLimit: 900, material: "default" },
    anvil: { mass: 50_000 },
    line: { collide: true, length: expect.closeTo(50, 3) },
    pin: { collide: false, at: [0, 0, 40] },
  });
});

test("a rename updates scripts, imports, includes, inline sources and body inputs, and one undo reverts it", async () => {
  const scripts = {
    "a.ts": 'import "./lib";\nconst b = body("crate"); // body("crate")\noutput("crate", 0);\ninput("Target", b);',
    "lib.ts": "body('crate');",
    "b.e2": '@name "crate\n#include "inc"\n# findByName("crate")',
    "inc.e2": 'findByName("Crate")',
    "unused.ts": 'body("crate");',
  };
  const chips = {
    one: { script: "a.ts", inputs: { Target: "crate" } },
    two: { script: "b.e2" },
    three: { source: 'body("crate");' },
  };
  const { select, files, scene, reports, warnings, undoOrRedo } = build({ bodies: { crate: CRATE }, chips }, scripts);
  const before = files.value;
  await select("crate").rename("chest");
  const after = files.value;
  expect([warnings, reports[0]]).toEqual([
    [],
    expect.stringMatching(/a\.ts:2; lib\.ts:1; inc\.e2:1; the source of three/),
  ]);
  expect(after).toMatchObject({
    ...scripts,
    "a.ts": scripts["a.ts"].replace("crate", "chest"),
    "lib.ts": "body('chest');",
    "inc.e2": 'findByName("chest")',
  });
  expect(scene().chips).toMatchObject({ one: { inputs: { Target: "chest" } }, three: { source: 'body("chest");' } });
  await undoOrRedo("undo");
  expect(files.value).toEqual(before);
  await undoOrRedo("redo");
  expect(files.value).toEqual(after);
});

test("renaming or removing a ragdoll also applies to its bones", async () => {
  const { select, files, scene } = build(
    { ragdolls: { doll: {} }, joints: { line: { type: "rope", a: "doll_head" } }, chips: { c: { script: "a.ts" } } },
    { "a.ts": 'body("doll_chest");' },
    true,
  );
  await select("doll").rename("bob");
  expect([scene().joints.line.a, files.value["a.ts"]]).toEqual(["bob_head", 'body("bob_chest");']);
  await select("bob").remove();
  expect(scene().joints).toEqual({});
});

test.each([
  ['["crate"].map((name) => () => body(name));', false, 1],
  ['() => body("cr" + end);', false, 1],
  ['findByName("cra*");', false, 1],
  ['findByName("c*"); findByName("*");', false, 0],
  ['const quote = /"/; body("crate"); /* "crate" */', false, 1],
  [`print(\`at \${body("crate").pos()} "crate" \${{ a: 1 }.a}\`); body(\`cra\${end}\`)`, false, 2],
  ['if (E:name() == "crate") { findClipToName("rat") }', true, 2],
  ['#[ "crate"\n ]# print("crate")', true, 0],
])("a rename of crate to chest finds the strings that may name the body in %s", (code, isE2, count) => {
  expect(mentionsInScript(code, isE2, new Map([["crate", "chest"]]))).toHaveLength(count);
});

test("Build asks first if a script may name the entity or a chip would fault, and cancelling changes nothing", async () => {
  const cases = [
    ['body("crate");', (builder) => builder.remove(), /^a\.ts:1: body\("crate"\)/],
    ['const NAMES = ["crate"];', (builder) => builder.rename("chest"), /^a\.ts:1: const NAMES/],
    [
      'onTick(() => { body(hidden()); });\nconst hidden = () => [..."etarc"].reverse().join("");',
      (builder) => builder.rename("chest"),
      /pilot would fault at a\.ts:1/,
    ],
  ];
  for (const [code, change, warning] of cases) {
    const { select, files, warnings } = build(withChip("a.ts"), { "a.ts": code });
    const before = files.value;
    expect([await change(select("crate")), warnings[0], files.value]).toEqual([
      false,
      expect.stringMatching(warning),
      before,
    ]);
  }
});

test("a script that another scene also runs keeps the old name", async () => {
  const scripts = { "a.ts": 'body("crate");', "b.scene.json": JSON.stringify({ version: 1, ...withChip("a.ts") }) };
  const { select, files, warnings } = build(withChip("a.ts"), scripts, true);
  await select("crate").rename("chest");
  expect([warnings[0], files.value]).toMatchObject([expect.stringContaining("b.scene.json uses this script"), scripts]);
});

test("undoing a new chip removes its script, unless the user has typed in it", async () => {
  const { builder, files, type, scene, reports, undoOrRedo } = build({});
  const before = files.value;
  await builder.addChip();
  await undoOrRedo("undo");
  expect(files.value).toEqual(before);
  await undoOrRedo("redo");
  type("chip.ts", `${files.value["chip.ts"]}// mine`);
  await undoOrRedo("undo");
  expect([scene().chips, reports.at(-1)]).toEqual([undefined, expect.stringContaining("chip.ts stays")]);
  await undoOrRedo("redo");
  expect([scene().chips.chip.script, files.value["chip.ts"]]).toEqual([
    "chip.ts",
    expect.stringMatching(/onTick.*mine$/s),
  ]);
});

test("undo keeps what was typed since, and fails if the two edits conflict", async () => {
  const { select, files, type, reports, undoOrRedo } = build(withChip("a.ts"), {
    "a.ts": 'body("crate"); const P = 1;\n',
  });
  const start = files.value[SCENE];
  await select("crate").rename("chest");
  type("a.ts", '// top\nbody("chest"); const P = 2;\n');
  type(SCENE, `${files.value[SCENE]} // end`);
  await undoOrRedo("undo");
  expect(files.value).toEqual({ [SCENE]: `${start} // end`, "a.ts": '// top\nbody("crate"); const P = 2;\n' });
  type("a.ts", 'body("other");');
  const typed = files.value;
  await undoOrRedo("redo");
  expect([files.value, reports.at(-1)]).toEqual([typed, expect.stringContaining("a.ts has been edited")]);
});

test("a thruster's rename updates a mixer's list", async () => {
  const jet = { type: "thruster", on: "crate" };
  const { select, files } = build(
    { bodies: { crate: CRATE }, parts: { left: jet, right: jet }, chips: { pilot: { script: "a.ts", on: "crate" } } },
    { "a.ts": 'mixer(["left", "right"]);' },
  );
  await select("right").rename("starboard");
  expect(files.value["a.ts"]).toBe('mixer(["left", "starboard"]);');
});

test("a scene that does not load accepts only a change that fixes it", async () => {
  const { builder, reports } = build({ bodies: { crate: { ...CRATE, mass: 0 } } });
  expect(await builder.addBody("box")).toBe(false);
  expect(reports[0]).toMatch(/Fix the scene first: a\.scene\.json:\d+:\d+: bodies\.crate\.mass/);
  expect(await builder.set(["bodies", "crate", "mass"], 1)).toBe(true);
});
