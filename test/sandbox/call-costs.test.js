import { describe, expect, test } from "vitest";
import { scriptNameOf } from "../../runtime/chip/call-names";
import { defineApi } from "../../runtime/index";
import { internals } from "../../runtime/simulation/internals";
import { listBodies } from "../../runtime/world/events/body-list";
import { LISTENER_FUEL } from "../../runtime/world/events/game-events";
import { faultOf, logOf, SPACE, simulate, withScript } from "../support/simulation";

const entries = (count, entry) => Object.fromEntries(Array.from({ length: count }, (_, i) => entry(i)));

describe("a fuel fault", () => {
  const options = {
    functions: { pathfind: { fuel: 300_000, call: () => {} } },
    api: defineApi({ functions: { scanArea: { returns: "number", fuel: 2e6, query: () => 1 } } }),
  };

  test.each([
    ["ts", "for (;;);", /endless loop/],
    ["ts", "while (fuelUsed() >= 0);", /endless loop/],
    ["ts", "body().setPos(vec()); for (;;);", /endless loop/],
    ["ts", "for (;;) { body().applyForce(vec()); body().setPos(vec()); }", /Calls of setPos took 9\d% /],
    ["ts", "for (;;) spawn({ sphere: 1, name: 'a' });", /Calls of spawn took/],
    ["ts", "for (;;) pathfind();", /Calls of pathfind took 100% /],
    ["ts", "scanArea();", /One call of scanArea needs more/],
    [
      "e2",
      "while (1) { rangerOffsetHull(vec(), vec(9), vec(4)) }",
      /Calls of rangerOffsetHull took .*while \(perf\(\)\)/,
    ],
  ])("in %s, `%s` says %s", async (language, code, message) => {
    const source = language === "e2" ? `event tick() { ${code} }` : `onTick(() => { ${code} })`;
    const sim = await withScript(source, { chip: { language }, options });
    sim.step();
    expect(faultOf(sim)).toMatchObject({ kind: "fuel", message: expect.stringMatching(message) });
    expect(faultOf(sim).message.includes("endless")).toBe(message.source.includes("endless"));
  });

  test("prefers the function on the fault's line, then one elsewhere, then a phrase", () => {
    const nameIn = (text) => scriptNameOf("castRanger", { sources: new Map([["a", text]]) }, { file: "a", line: 2 });
    expect(["ranger(1)\nrangerAngle(1)", "ranger(1)\nf()", "f()"].map(nameIn)).toEqual([
      "rangerAngle",
      "ranger",
      "a ranger",
    ]);
  });

  test("says so when compiling took the fuel", async () => {
    const source = `let ${Array.from({ length: 4000 }, (_, i) => `a${i}`)};`;
    const sim = await withScript(source, { chip: { quota: { load: 100_000 } } });
    expect(faultOf(sim)).toMatchObject({ kind: "fuel", message: expect.stringContaining("too complex to compile") });
  });
});

test("setVel costs the same on 300 welded plates as on one", async () => {
  const fuelOn = async (count) => {
    const sim = await simulate({
      world: SPACE,
      bodies: entries(count, (i) => [`p${i}`, { box: [24, 24, 2], pos: [24 * (i % 20), 24 * Math.floor(i / 20), 0] }]),
      joints: entries(count - 1, (i) => [`w${i}`, { type: "weld", a: `p${i}`, b: `p${i + 1}` }]),
      chips: { chip: { on: "p0", source: "onTick(() => body().setVel(vec(10, 0, 0)))" } },
    });
    sim.step(3);
    return sim.signal("chip.quota.fuel");
  };
  expect(await fuelOn(300)).toBe(await fuelOn(1));
});

test("a search of 2,000 bodies fits in a run, and the usual ones in the soft quota", async () => {
  // Body i is at (30 (i mod 50), 30 floor(i / 50)).
  const at = (i) => [30 * (i % 50), 30 * Math.floor(i / 50), 5];
  const sim = await simulate({ bodies: entries(2000, (i) => [`p${i}`, { box: [9, 9, 9], pos: at(i), frozen: true }]) });
  const all = 'findByClass("prop_physics")';
  const cases = [
    ["e2", `print(${all} + " " + findResult(1234):name())`, "2000 p1233", 250_000],
    ["e2", `${all} print(findClosest(vec(61, 29, 0)):name())`, "p52", 500_000],
    ["e2", `${all} findSortByDistance(vec(9000, 9000, 0)) print(find():name())`, "p1999", 1e6],
    ["e2", `${all} print(findToArray():count())`, "2000", 1e6],
    ["e2", `${all} print(findClipToBox(vec(-1), vec(61)), findClipFromSphere(vec(), 31))`, "9\t6", 500_000],
    ["e2", `findIncludeClass("prop") findExcludeEntity(entity(3)) print(findInBox(vec(), vec(60)))`, "8", 250_000],
    ["e2", "print(findInCone(vec(-1, 0, 5), vec(1, 0, 0), 9000, 1))", "50", 600_000],
    ["ts", 'print(findByName("p19*").length)', "111", 100_000],
    ["ts", "print(findInSphere(vec(31, 0, 5), 40).map((each) => each.name()).join())", "p1,p2,p51,p0", 100_000],
    ["ts", 'print(findByName("*").length)', "2000", 1e6],
  ];
  for (const [language, code, printed, limit] of cases) {
    const source = language === "e2" ? `event tick() { ${code} }` : `onTick(() => { ${code} })`;
    sim.add({ chips: { chip: { language, source } } });
    sim.step();
    expect([code, faultOf(sim), logOf(sim).find((line) => !line.startsWith("warning"))]).toEqual([
      code,
      undefined,
      printed,
    ]);
    expect(sim.signal("chip.quota.fuel"), code).toBeLessThan(limit);
    sim.remove("chip");
  }
});

test("an E2 listener pays for each player in every tick, and for the bodies only when one comes or goes", async () => {
  const fuelIn = async (count) => {
    const sim = await simulate({
      bodies: entries(count, (i) => [`p${i}`, { sphere: 1, pos: [9 * i, 500, 1], frozen: true }]),
      parts: entries(count / 50, (i) => [`player${i}`, { type: "player", at: [100 * i, 0, 0], owner: `o${i}` }]),
      chips: {
        bodies: { language: "e2", source: "event entityCreated(E:entity) { }" },
        players: { language: "e2", source: "event playerDeath(V:entity, I:entity, A:entity) { }" },
      },
    });
    sim.step(3);
    const quiet = ["players", "bodies"].map((chip) => sim.signal(`${chip}.quota.fuel`));
    sim.add({ bodies: { ball: { sphere: 1, pos: [0, 900, 9] } } });
    sim.step();
    return [...quiet, sim.signal("bodies.quota.fuel")];
  };
  const [few, many] = [await fuelIn(50), await fuelIn(150)];
  expect(many[0] - few[0]).toBe(2 * LISTENER_FUEL.player);
  expect(many[1]).toBe(0);
  expect(many[2] - few[2]).toBeGreaterThanOrEqual(100 * LISTENER_FUEL.body);
});

test("E2 chips that listen for entities share one list of the bodies", async () => {
  const listener = { language: "e2", source: 'event entityCreated(E:entity) { print("new " + E:name()) }' };
  const sim = await simulate({ bodies: { old: { sphere: 1 } }, chips: { chip: listener, other: listener } });
  sim.add({ bodies: { ball: { sphere: 1 } } });
  sim.step();
  const { world, runtime } = internals.get(sim).live;
  for (const chip of runtime.chips.values()) {
    expect(logOf(sim, chip.name)).toEqual(["new ball"]);
    expect(chip.stateOf({ name: "gameEvents" }).bodies).toBe(listBodies(world));
  }
});
