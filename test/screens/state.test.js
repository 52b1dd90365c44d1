import { expect, onTestFinished, test } from "vitest";
import { Simulation } from "../../runtime/index";
import { faultOf, simulate } from "../support/simulation";
import { drawnBy, e2Chip, itemsOf, printedBy, sceneWith, warningsOf } from "./scene";

const BOX = "S:egpBox(1, vec2(100, 50), vec2(40, 20))";
const MOVING = `@persist N\nrunOnTick(1)\nif (tickClk()) { N++ S:egpBox(1, vec2(N, 0), vec2(2, 2)) }`;

test("a faulted run, a refused reload and a trial run draw nothing", async () => {
  const sim = await drawnBy(`${BOX}\nevent tick() { S:egpClear() error("no") }`);
  const before = itemsOf(sim);
  sim.step();
  expect(faultOf(sim).message).toBe("no");
  expect(sim.reload("chip", '@inputs S:wirelink\nS:egpClear()\nevent tick() { error("no") }').ok).toBe(false);
  expect(sim.reload("chip", "@inputs S:wirelink\nevent tick() { S:egpClear() }").ok).toBe(true);
  expect([before.length, itemsOf(sim)]).toEqual([1, before]);
});

test("a reload's trial run sees what the new top level has drawn", async () => {
  const sim = await drawnBy("");
  expect(sim.reload("chip", `@inputs S:wirelink\n${BOX}\nevent tick() { assert(S:egpHasObject(1)) }`).ok).toBe(true);
});

test("a snapshot restores the drawing, and the run then repeats", async () => {
  const sim = await drawnBy(MOVING);
  sim.step(3);
  const [snapshot, early] = [sim.snapshot(), itemsOf(sim)];
  sim.step(3);
  const late = itemsOf(sim);
  sim.restore(snapshot);
  expect(itemsOf(sim)).toEqual(early);
  sim.step(3);
  expect([itemsOf(sim), late[0].points[0] - early[0].points[0]]).toEqual([late, 3]);
});

test.each([true, false])(
  "a save keeps objects, hidden objects, frames and the scale (trusted: %s)",
  async (trusted) => {
    const sim = await drawnBy(`@persist Done
    if (!Done) {
      Done = 1 S:egpResolution(vec2(), vec2(64, 64)) S:egpText(2, "a" + toChar(255), vec2(1 / 0, 0 / 0)) S:egpSaveFrame("f")
      S:egpTriangle(3, vec2(), vec2(1, 0), vec2(0, 1)) ${BOX}:hide()
    }
    event tick() { print(S:egpPos(1):x(), S:egpSize():x()) S:egpLoadFrame("f") }`);
    const resumed = await Simulation.resume(sim.save(), { trusted });
    onTestFinished(() => resumed.dispose());
    expect([resumed.resumed, itemsOf(resumed)]).toEqual([trusted ? "exact" : "portable", itemsOf(sim)]);
    resumed.step();
    expect([printedBy(resumed).at(-1).split(/\s+/), itemsOf(resumed).length]).toEqual([["100", "64"], 1]);
  },
);

test("several chips draw on one screen, and its objects outlive them", async () => {
  const sim = await simulate(sceneWith({ a: e2Chip(BOX), b: e2Chip("S:egpCopy(2, 1)") }));
  sim.remove("a");
  sim.remove("b");
  expect(itemsOf(sim).map(({ index }) => index)).toEqual([1, 2]);
});

test.each([
  ["has another owner", { owner: "eve" }, ["another owner"]],
  ["lacks the find family", { disable: ["find"] }, ["switched off"]],
  ["lacks the marker family", { disable: ["marker"] }, []],
])("a chip that %s neither draws nor reads", async (_, settings, warnings) => {
  const source = "S:egpCircle(2, vec2(), vec2(1, 1)) S:egpClear() print(S:egpNumObjects(), S:egpPos(1):x())";
  const sim = await simulate(sceneWith({ a: e2Chip(BOX), chip: e2Chip(source, settings) }));
  expect([itemsOf(sim).length, printedBy(sim)[0].split(/\s+/)]).toEqual([1, ["-1", "-1"]]);
  expect(warningsOf(sim)).toEqual(warnings.map((text) => expect.stringContaining(text)));
});

test("each instance of a prefab draws on its own screen", async () => {
  const { world, ...unit } = sceneWith({ chip: e2Chip("S:egpBox(1, vec2(entity():pos():y(), 0), vec2(2, 2))") });
  const instances = { a: { of: "unit" }, b: { of: "unit", pos: [0, 100, 0] } };
  const sim = await simulate({ world, prefabs: { unit }, instances });
  expect(sim.screens().map(({ name, items }) => [name, Math.round(items[0].points[0])])).toEqual([
    ["a/panel", -1],
    ["b/panel", 99],
  ]);
});
