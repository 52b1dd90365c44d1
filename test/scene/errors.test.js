import fc from "fast-check";
import { expect, test } from "vitest";
import { SceneError, Simulation } from "../../runtime/index";
import { SEEDED, simulate } from "../support/simulation";

const files = { "hover.ts": 'input("Height", 1); output("Error", 0);' };
const BASE = '"bodies": { "base": { "sphere": 5 } }';
const PILOT = `${BASE}, "chips": { "pilot": { "script": "hover.ts" } }`;

const errorOf = (scene) =>
  Simulation.create(scene, { files, name: "a.scene.json" }).then(
    (sim) => sim.dispose(),
    (error) => error,
  );

// ▸ marks the position that the error must give.
test.each([
  ['▸"bodys": {}', /Unknown key\. Did you mean "bodies"\?/],
  ['"bodies": { "a": { "sphere": 1, ▸"Mass": 5 } }', /bodies\.a\.Mass: Unknown key\. Did you mean "mass"\?/],
  ['"bodies": { "a": { "sphere": 1, "mass": ▸"5" } }', /Expected a number, not the text "5"/],
  ['"bodies": { "a": { "box": ▸[1, 2] } }', /three numbers/],
  ['"bodies": { "a": { "box": [1, ▸-2, 3] } }', /at least 0\.1, not -2/],
  ['"bodies": { "a": { "sphere": ▸1e999 } }', /not Infinity/],
  ['"bodies": { ▸"a": {} }', /exactly one shape/],
  ['"bodies": { ▸"a": { "capsule": { "radius": 5, "height": 4 } } }', /twice its radius/],
  ['"bodies": { "a": { "sphere": 1, "material": ▸"metl" } }', /Did you mean "metal"/],
  ['"bodies": { ▸"my body": { "sphere": 1 } }', /A name has up to 64 letters/],
  ['"bodies": { ▸"world": { "sphere": 1 } }', /reserved/],
  ['"bodies": { ▸"__proto__": { "sphere": 1 } }', /reserved/],
  ['"bodies": { "a": { "sphere": 1 }, ▸"a": { "sphere": 2 } }', /given twice/],
  [`${BASE}, "chips": { ▸"base": { "source": "" } }`, /This name is already in use/],
  [`${BASE}, "chips": { "c": { "source": "", "on": ▸"bsae" } }`, /no body "bsae"\. Did you mean "base"\?/],
  ['"chips": { "c": { "script": ▸"hovr.ts" } }', /no file "hovr\.ts"\. Did you mean "hover\.ts"\?/],
  ['"chips": { "c": { "script": ▸"../hover.ts" } }', /scene's folder/],
  ['"chips": { ▸"c": {} }', /either "script" or "source"/],
  ['"seconds": ▸NaN', /must be finite, not NaN/],
  ['"chips": { "c": { "source": "", "language": ▸"typscript" } }', /Did you mean "typescript"/],
  ['"chips": { "c": { "script": "hover.ts", "inputs": { ▸"Hieght": 1 } } }', /Did you mean "Height"/],
  ['"chips": { "c": { "script": "hover.ts", "inputs": { ▸"Height": "tall" } } }', /finite number/],
  ['"world": { "ground": ▸"gras" }', /Did you mean "grass"/],
  ['"world": { "tickrate": ▸0 }', /at least 1/],
  [`${PILOT}, "timeline": [{ "at": 1, "set": { ▸"pilot.Error": 1 } }]`, /cannot be set/],
  [`${PILOT}, "timeline": [{ "at": 1, "push": ▸"bas", "impulse": [1, 0, 0] }]`, /Did you mean "base"/],
  [`${PILOT}, "timeline": [▸{ "set": {} }]`, /"at" or "tick"/],
  [`${PILOT}, "expect": [{ "signal": ▸"base.pos.zz", "min": 0 }]`, /Did you mean "pos\.z"/],
  [`${PILOT}, "expect": [{ "signal": ▸"base.pos", "min": 0 }]`, /three parts/],
  [`${PILOT}, "expect": [▸{ "signal": "base.mass" }]`, /needs "near", "min" or "max"/],
  ['"bodies": { "doll_head": { "sphere": 1 } }, "ragdolls": { ▸"doll": {} }', /generates the name "doll_head"/],
  ['"ragdolls": { "doll": { "gravity": { ▸"haed": false } } }', /Unknown key\. Did you mean "head"\?/],
  ['"seconds": 1 ▸"world": {}', /comma/],
  ["▸seconds: 1", /double quotes/],
])("%s", async (entries, message) => {
  const error = await errorOf(`\uFEFF{ // A comment.\r\n  "version": 1,\r\n${entries.replace("▸", "")},\r\n}`);
  expect(error).toBeInstanceOf(SceneError);
  expect(error.message).toMatch(new RegExp(`^a\\.scene\\.json:3:${entries.indexOf("▸") + 1}: `));
  expect(error.message).toMatch(message);
});

test.each([
  ['{ "version": 2, "novelty": 1 }', /^a\.scene\.json:1:14: .*version 2.*newer Tickchip[^\n]*$/],
  ["{}", /:1:1: The scene needs "version": 1/],
  ["[]", /A scene is an object/],
  ["", /:1:1: The file is empty/],
  ["[".repeat(100_000), /Nested more than 32 deep/],
  [`{ "version": 1 }${" ".repeat(17 << 20)}`, /larger than the limit of 16 MB/],
  [
    { version: 1, bodies: Object.fromEntries(Array.from({ length: 16_001 }, (_, i) => [`b${i}`, {}])) },
    /16001 is too many: the limit is 16000/,
  ],
  [
    { version: 1, chips: Object.fromEntries(Array.from({ length: 4001 }, (_, i) => [`c${i}`, {}])) },
    /the limit is 4000/,
  ],
  [{ version: 1, chips: { c: { source: " ".repeat((1 << 20) + 1) } } }, /chips\.c\.source: .*limit of 1 MB/],
])("content that exceeds a limit or is not a scene is rejected (%#)", async (scene, message) => {
  expect((await errorOf(scene)).message).toMatch(message);
});

test("all schema errors are listed at once, in line order", async () => {
  const error = await errorOf('{ "version": 1,\n"world": { "gravty": 1 },\n"seconds": true }');
  expect(error.problems.map(({ line }) => line)).toEqual([2, 3]);
});

test("a scene of 10 MB with 2,000 chips loads and runs", async () => {
  const source = `// ${"x".repeat(5300)}\nconst n = output("N", 0); onTick(() => { n.value++; });`;
  const text = JSON.stringify({
    version: 1,
    chips: Object.fromEntries(Array.from({ length: 2000 }, (_, i) => [`c${i}`, { source }])),
  });
  expect(text.length).toBeGreaterThan(10 << 20);
  const sim = await simulate(text);
  sim.step(3);
  expect(sim.signal("c1999.N")).toBe(3);
});

test("the names of `Object.prototype` members are ordinary names", async () => {
  const sim = await simulate({
    bodies: { constructor: { sphere: 1, mass: 3 } },
    chips: { toString: { source: 'output("__proto__", 4)' } },
  });
  expect([sim.signal("constructor.mass"), sim.report().signals["toString.__proto__"]]).toEqual([3, 4]);
});

test.each([
  ["scenes/hover.scene.json", 'not the name "scenes/hover.scene.json"'],
  [Buffer.from('{ "version": 1 }'), "not bytes"],
])("passing a file's name or bytes in place of a scene is reported as that mistake (%#)", async (scene, message) => {
  expect(await errorOf(scene)).toMatchObject({ name: "SceneError", message: expect.stringContaining(message) });
});

test("a scene with any value at any path either loads or throws SceneError", async () => {
  const scene = () => ({
    version: 1,
    world: { ground: "ice", quota: { soft: 9 } },
    bodies: { base: { box: [1, 2, 3], mass: 1 } },
    chips: { pilot: { script: "hover.ts", on: "base", inputs: { Height: 1 } } },
    timeline: [{ at: 0, set: { "base.pos": [0, 0, 9] } }],
    expect: [{ signal: "base.mass", min: 0 }],
  });
  const places = (value) =>
    typeof value === "object" ? Object.keys(value).flatMap((key) => [[value, key], ...places(value[key])]) : [];
  await fc.assert(
    fc.asyncProperty(fc.nat(places(scene()).length - 1), fc.jsonValue({ maxDepth: 2 }), async (index, value) => {
      const changed = scene();
      const [parent, key] = places(changed)[index];
      parent[key] = value;
      const error = await errorOf(JSON.stringify(changed));
      if (error)
        expect(error).toMatchObject({
          name: "SceneError",
          problems: expect.arrayContaining([expect.objectContaining({ line: 1 })]),
        });
    }),
    { ...SEEDED, numRuns: 400 },
  );
});
