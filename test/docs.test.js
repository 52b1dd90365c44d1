import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { referencePages } from "../build/reference-pages";
import { defaultScene } from "../runtime/scene/index";
import { ChipRuntime, defineApi } from "../runtime/standalone/index";
import { blocksIn } from "./support/manual";
import { faultOf, simulate, withScript } from "./support/simulation";

const AsyncFunction = (async () => {}).constructor;

const PAGES = [
  "README.md",
  "docs/game/README.md",
  ...readdirSync("docs")
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];

test("the reference pages are what `npm run docs` would write", () => {
  for (const [path, text] of Object.entries(referencePages())) expect(readFileSync(path, "utf8")).toBe(text);
});

test("every link leads to a file", () => {
  const links = PAGES.flatMap((page) =>
    Array.from(readFileSync(page, "utf8").matchAll(/\]\((?!https?:)([^)#]+)/g), (match) =>
      join(dirname(page), match[1]),
    ),
  );
  expect(links.length).toBeGreaterThan(10);
  expect(links.filter((path) => !existsSync(path))).toEqual([]);
});

test("the README links to every page", () => {
  const readme = readFileSync("README.md", "utf8");
  expect(PAGES.slice(1).filter((page) => !readme.includes(`](${page})`))).toEqual([]);
});

test("every link to a section leads to a heading", () => {
  const anchorOf = (heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-");
  const anchorsIn = (page) =>
    Array.from(readFileSync(page, "utf8").matchAll(/^#+ (.*)/gm), ([, text]) => anchorOf(text));
  const broken = PAGES.flatMap((page) =>
    Array.from(readFileSync(page, "utf8").matchAll(/\]\((?!https?:)([^)#]*)#([^)]+)\)/g))
      .filter(([, path, anchor]) => !anchorsIn(path ? join(dirname(page), path) : page).includes(anchor))
      .map(([link]) => `${page}: ${link}`),
  );
  expect(broken).toEqual([]);
});

const SOURCE_FOLDERS = ["engine", "runtime", "cli", "editor"];

/** The paths that a page writes as code, such as `engine/jolt/` or `run.ts`. Each may start from any folder. */
const pathsIn = (page) => readFileSync(`docs/${page}.md`, "utf8").match(/(?<=`)[\w./-]+(\/|\.tsx?|\.js)(?=`)/g);

test.each(["architecture", "development", "extending"])("each file and folder that %s.md names exists", (page) => {
  const paths = [...SOURCE_FOLDERS, "build", "vscode", "test", "scripts", "docs/game/src"]
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((path) => `/${folder}/${path}/`))
    .join("\n")
    .replaceAll("\\", "/");
  const exists = (path) => existsSync(path) || paths.includes(`/${path}`);
  // The stored formats are named without their prefix.
  expect(pathsIn(page).filter((path) => !exists(path) && !paths.includes(`.${path}`))).toEqual([]);
});

test("the architecture page names every folder of the source's top level", () => {
  const named = pathsIn("architecture");
  const missing = SOURCE_FOLDERS.flatMap((root) =>
    readdirSync(root, { withFileTypes: true })
      .filter((entry) => entry.isDirectory() && entry.name !== "generated")
      .filter(({ name }) => !named.includes(`${root}/${name}/`) && !named.includes(`${name}/`))
      .map(({ name }) => `${root}/${name}`),
  );
  expect(missing).toEqual([]);
});

test("the README's script flies the scene in the manual, which meets its expectations", async () => {
  const sim = await simulate(blocksIn("docs/scenes.md", "jsonc")[0], {
    files: { "hover.ts": blocksIn("README.md", "ts")[0] },
  });
  sim.step(sim.length);
  expect(sim.report().expectations.map(({ status }) => status)).toEqual(["passed", "passed"]);
});

test("the manual's machine meets its expectation", async () => {
  const sim = await simulate(blocksIn("docs/machines.md", "jsonc")[0]);
  sim.step(sim.length);
  expect([...sim.report().expectations.map(({ status }) => status), ...sim.report().warnings]).toEqual(["passed"]);
});

test("the manual's contraption meets its expectation", async () => {
  const [scene, source] = ["jsonc", "ts"].map((language) => blocksIn("docs/contraptions.md", language)[0]);
  const sim = await simulate(scene, { files: { "aim.ts": source } });
  sim.step(sim.length);
  expect(sim.report()).toMatchObject({ expectations: [{ status: "passed" }], warnings: [] });
});

test("the manual's prefab meets its expectations, and can be added and removed", async () => {
  const [leg, scene] = blocksIn("docs/prefabs.md", "jsonc");
  const sim = await simulate(scene, {
    files: { "leg.scene.json": leg, "swing.ts": blocksIn("docs/prefabs.md", "ts")[0] },
  });
  const signals = Object.keys(sim.signals());
  sim.step(50);
  expect(sim.report()).toMatchObject({ expectations: [{ status: "passed" }, { status: "passed" }], warnings: [] });
  new Function("sim", blocksIn("docs/prefabs.md", "js")[0])(sim);
  expect(Object.keys(sim.signals())).toEqual(signals);
});

test.each(blocksIn("docs/world.md", "jsonc"))("a world in the manual meets its expectations (%#)", async (scene) => {
  const sim = await simulate(scene);
  sim.step(sim.length);
  const { expectations, warnings } = sim.report();
  expect([new Set(expectations.map(({ status, message }) => message ?? status)), warnings]).toEqual([
    new Set(["passed"]),
    [],
  ]);
});

const isForArm = (source) => source.includes('"shoulder"');

test.each(
  ["scripts", "control", "saves"]
    .flatMap((page) => blocksIn(`docs/${page}.md`, "ts"))
    .filter((each) => !isForArm(each)),
)("a script in the manual runs (%#)", async (source) => {
  const sim = await withScript(source);
  sim.step(200);
  expect(faultOf(sim)).toBeUndefined();
});

test.each([
  ["scripts", "ts", "elbow.angle", 60 + 20 * Math.sin(1.5)],
  ["e2", "e2", "elbow.angle", 60 + 20 * Math.sin(1.5)],
  ["control", "ts", "hand.pos.y", 30],
])("the script for the arm in %s.md moves it", async (page, language, signal, expected) => {
  const scene = readFileSync("scripts/robot-arm/robot-arm.scene.json", "utf8")
    .replace("robot-arm.ts", `arm.${language}`)
    .replace('"magnet.On": "control.Grip"', "")
    .replace(/,\s*"expect":.*/s, "}");
  const sim = await simulate(scene, { files: () => blocksIn(`docs/${page}.md`, language).find(isForArm) });
  sim.step(100);
  expect(Math.abs(sim.signal(signal) - expected)).toBeLessThan(0.5);
});

test("the manual's E2 script hovers at its height", async () => {
  const sim = await simulate(defaultScene("hover.e2"), { files: { "hover.e2": blocksIn("docs/e2.md", "e2")[0] } });
  sim.step(400);
  expect(sim.signal("base.pos.z")).toBeCloseTo(100, 1);
});

test.each(["embedding", "api", "saves"])("the example in %s.md prints what its last comment says", async (page) => {
  const [example] = blocksIn(`docs/${page}.md`, "js");
  const printed = [];
  const run = new AsyncFunction("ChipRuntime", "defineApi", "console", example.replace(/^import .*/, ""));
  await run(ChipRuntime, defineApi, { log: (value) => printed.push(String(value)) });
  expect(printed).toEqual([example.trim().split("// ").at(-1)]);
});

test("the simulation library's page shows the example that is tested", () => {
  expect(blocksIn("docs/simulation.md", "js")[0]).toBe(readFileSync("docs/embedding-example/game.js", "utf8"));
});
