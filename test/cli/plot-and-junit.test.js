import { readFileSync } from "node:fs";
import { join } from "node:path";
import { XMLParser, XMLValidator } from "fast-xml-parser";
import { expect, test } from "vitest";
import { Trace } from "../../cli/reports/traces";
import { project, tickchip } from "../support/cli";
import { expectNear } from "../support/simulation";

const MARKUP = '</text><script>&"\u0001';

/** The box coasts upwards at 10 units/s for 10 s. */
const SCENE = {
  version: 1,
  world: { gravity: 0, airDensity: 0, ground: false, tickrate: 10 },
  bodies: { base: { sphere: 1, vel: [0, 0, 10] } },
  chips: { c: { source: `output("Odd", 5, { unit: ${JSON.stringify(MARKUP)} });` } },
  expect: [{ signal: "base.pos.z", target: 80, overshoot: 30 }],
};

function readXml(path) {
  const text = readFileSync(path, "utf8");
  expect(XMLValidator.validate(text)).toBe(true);
  const lists = ["testsuite", "testcase", "polyline", "line", "text"];
  const options = {
    ignoreAttributes: false,
    attributeNamePrefix: "",
    htmlEntities: true,
    isArray: (name) => lists.includes(name),
  };
  return new XMLParser(options).parse(text);
}

test("a plot has the signal to scale, with its unit, its set-point and its metrics", async () => {
  const folder = project({ "a.scene.json": SCENE });
  const { code } = await tickchip(folder, "run", "a.scene.json", "--plot", "a.svg", "--signal", "base.pos.z,c.Odd");
  const { svg } = readXml(join(folder, "a.svg"));
  const words = svg.text.map((text) => String(text["#text"]));
  expect([code, svg.script]).toEqual([0, undefined]);
  expect(words).toEqual(expect.arrayContaining(["base.pos.z (units)", "time (s)", 'c.Odd (</text><script>&"\\u0001)']));
  expect(words.join()).toMatch(/set-point 80: overshoot 25%, rise time 6\.[345] s/);
  const points = svg.polyline[0].points.split(" ").map((point) => point.split(",").map(Number));
  const setPoint = svg.line.find((line) => line["stroke-dasharray"] === "6 4");
  expect(points).toHaveLength(101);
  expectNear(Number(setPoint.y1), points[80][1], 0.11);
});

test("a chart is printed into a pipe only with --chart", async () => {
  const folder = project({ "a.scene.json": SCENE });
  const { stdout } = await tickchip(folder, "run", "a.scene.json", "--chart");
  expect(stdout).toMatch(/base\.pos\.z \(units\)\n +100.*─\n(.*\n){5} +0┼─.*\n +0 +10\.0 s\n.*overshoot 25%/);
  expect((await tickchip(folder, "run", "a.scene.json")).stdout).not.toContain("┼");
});

test.each([
  [["--plot", "a.scene.json"], "will not overwrite it"],
  [["--plot", "a.png"], "A plot is written as SVG"],
  [["--plot", "nowhere/a.svg"], "no such folder to write it in"],
  [["--plot", "a.svg", "--signal", "base.pos.w"], 'has no signal "pos.w"'],
])("run %j is refused", async (flags, message) => {
  expect(await tickchip(project({ "a.scene.json": SCENE }), "run", "a.scene.json", ...flags)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(message),
  });
});

test("a long trace is downsampled, and keeps its peaks", () => {
  const trace = new Trace("x");
  for (let tick = 0; tick < 100_000; tick++)
    trace.add([tick, tick === 33_333 ? 9 : tick === 33_334 ? -9 : Math.sin(tick)]);
  expect(trace.samples.length).toBeLessThanOrEqual(8000);
  expect(trace.samples.filter(([, value]) => Math.abs(value) > 1)).toEqual([
    [33_333, 9],
    [33_334, -9],
  ]);
});

test("test repeats a scene over seeds, tick rates and a range, and writes JUnit XML", async () => {
  const folder = project({
    "a.scene.json": SCENE,
    "b.scene.json": "{",
    "c.scene.json": { ...SCENE, chips: { c: { source: `throw ${JSON.stringify(MARKUP)}` } } },
  });
  const flags = ["--seeds", "2", "--tickrates", "10,20", "--vary", "base.vel.z=9:11:3", "--junit", "out.xml"];
  const { code, stdout } = await tickchip(folder, "test", ...flags);
  expect(code).toBe(2);
  expect(stdout).toContain("FAIL a.scene.json [world.seed=2, world.tickrate=20, base.vel.z=11]");
  expect(stdout).toContain("wanted overshoot at most 30%, but it was 37.5%\n     4 of 12 runs failed");
  const { testsuites } = readXml(join(folder, "out.xml"));
  expect(testsuites).toMatchObject({ tests: "49", failures: "8", errors: "13" });
  expect(testsuites.testsuite.at(-1).testcase[0].error.message).toContain("</text><script>&");
});

test("test runs the variations in a scene's vary without a flag", async () => {
  const folder = project({ "a.scene.json": { ...SCENE, vary: { "base.mass": [1, 2, 3] } } });
  expect(await tickchip(folder, "test")).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("(1 expectation, 3 runs)"),
  });
});

test.each([
  ["base.mass=1:2", "FROM:TO:COUNT"],
  ["base.mas=1", 'Did you mean "mass"?'],
  ["base.mass=-1", "more than 0"],
])("--vary %s is refused", async (setting, message) => {
  expect(await tickchip(project({ "a.scene.json": SCENE }), "test", "--vary", setting)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(message),
  });
});
