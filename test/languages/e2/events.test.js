import { describe, expect, test } from "vitest";
import { Simulation } from "../../../runtime/index";
import { internalsOf } from "../../../runtime/simulation/internals";
import { valueInE2, withE2 } from "../../support/e2";
import { expectNear, faultOf, logOf, T } from "../../support/simulation";

const ALICE = { parts: { alice: { type: "player", at: [-60, 0, 0], aim: [45, 0, 0] } } };

describe("chat", () => {
  const ECHO = "runOnChat(1) if (chatClk(owner())) { print(owner():lastSaid()) }";

  test("each write to world.chat is a message, even with the same text in one tick", async () => {
    const sim = await withE2(ECHO, { timeline: [{ tick: 1, set: { "world.chat": "später" } }] });
    for (const line of ["a", "a", "b"]) sim.set("world.chat", line);
    sim.step(5);
    expect(logOf(sim)).toEqual(["a", "a", "b", "später"]);
  });

  test("a snapshot and a recording keep a message that has not been delivered yet", async () => {
    const scene = { version: 1, chips: { chip: { source: ECHO, language: "e2" } } };
    const sim = await Simulation.create(scene, { record: true, set: { "world.chat": "first" } });
    const before = sim.snapshot();
    sim.set("world.chat", "lost");
    sim.step();
    sim.restore(before);
    sim.step();
    sim.set("world.chat", "second");
    sim.step();
    const replay = await Simulation.replay(sim.recording());
    replay.step(2);
    for (const each of [sim, replay]) expect(logOf(each)).toEqual(["first", "second"]);
    for (const each of [sim, replay]) each.dispose();
  });

  test("a message from a player has that player as its speaker", async () => {
    const parts = { ...ALICE.parts, bob: { type: "player", at: [99, 0, 0], owner: "bob" } };
    const sim = await withE2("event chat(Who:entity, Text:string, _) { print(Who:name(), Text) }", { parts });
    sim.set("bob.chat", "hi");
    sim.set("world.chat", "ho");
    sim.step();
    expect(logOf(sim)).toEqual(["bob\thi", "alice\tho"]);
  });
});

test("a player's keys fire the event, and run the script if they pass the runOnKeys filter", async () => {
  const sim = await withE2(
    `runOnKeys(owner(), 1, array("reload")) if (keyClk()) { print(keyClkPressed(), keyClk(owner())) }
    event keyPressed(_:entity, Key:string, Down, Bind:string) { print(Key + Down + Bind) }
    event chipUsed(Who:entity) { print(Who:name()) }`,
    ALICE,
  );
  for (const [key, down] of [
    ["Reload", 1],
    ["Reload", 0],
    ["Use", 1],
  ]) {
    sim.set(`alice.${key}`, down);
    sim.step(2);
  }
  expect(logOf(sim)).toEqual(["r1reload", "r\t1", "r0reload", "r\t-1", "e1use", "alice"]);
});

test("a tracked body reports its collision with the ground, at the speed √(2gh)", async () => {
  const sim = await withE2(
    `@inputs E:entity\n@outputs Speed Down\nif (first()) { trackCollision(E) }
    event entityCollision(_:entity, Hit:entity, C:collision) {
      if (Hit:isWorld()) { Speed = C:speed() Down = C:hitNormal():z() stopTrackingCollision(E) } }`,
    { world: { airDensity: 0 }, bodies: { box: { box: [8, 8, 8], pos: [99, 0, 79] } }, chip: { inputs: { E: "box" } } },
  );
  sim.step(100);
  expectNear(sim.signal("chip.Speed"), Math.sqrt(2 * 600 * 75), 15);
  expectNear(sim.signal("chip.Down"), -1, 1e-3);
});

test("a player that is added connects and spawns, and one that is removed disconnects", async () => {
  const names = ["Connected", "Spawn", "Disconnected"];
  const sim = await withE2(names.map((name) => `event player${name}(_:entity) { print("${name}") }`).join("\n"));
  sim.add(ALICE);
  sim.step();
  sim.remove("alice");
  sim.step();
  expect(logOf(sim)).toEqual(names);
});

test("adding and removing a body fire entityCreated and entityRemoved", async () => {
  const sim = await withE2(
    "event entityCreated(E:entity) { print(E:name()) } event entityRemoved(E:entity) { print(!E) }",
  );
  sim.add({ bodies: { crate: { box: [8, 8, 8], pos: [99, 0, 4] } } });
  sim.step(2);
  sim.remove("crate");
  sim.step(2);
  expect(logOf(sim)).toEqual(["crate", "1"]);
});

describe("reset and selfDestruct", () => {
  test("reset restarts the script in the next tick, after the last runs", async () => {
    const sim = await withE2(`@persist N\nrunOnLast(1) event removed(Resetting) { print("removed " + Resetting) }
      N++ print(format("%d%d%d%d", N, first(), last(), changed(1))) interval(10) if (N == 2) { reset() }`);
    sim.step(3);
    expect(logOf(sim)).toEqual(["1101", "2000", "removed 1", "3010", "1101"]);
  });

  test("reset clears runOnLast, and works again after the restart", async () => {
    const sim = await withE2(`if (curtime() == 0) { runOnLast(1) }
      print(first() ? "first" : last() ? "last" : "timer") interval(10) if (clk()) { reset() }`);
    sim.step(5);
    expect(logOf(sim).slice(0, 6)).toEqual(["first", "timer", "last", "first", "timer", "first"]);
  });

  test("after selfDestruct the run ends, and nothing runs again", async () => {
    const sim =
      await withE2(`@inputs A\n@outputs N\nrunOnTick(1) interval(10) runOnChat(1) timer(0, 0, function() { N++ })
      event tick() { N++ } selfDestruct() N++`);
    sim.set("chip.A", 1);
    sim.set("world.chat", "hello");
    sim.step(5);
    expect([sim.signal("chip.N"), faultOf(sim), logOf(sim)]).toEqual([
      1,
      undefined,
      [expect.stringMatching(/destroyed/)],
    ]);
  });

  test("reset removes a prop that was spawned after propSpawnUndo(0)", async () => {
    const sim = await withE2(
      '@inputs A\nif (first()) { propSpawnUndo(0) propSpawn("a.mdl", vec(99), 1) } if (~A) { reset() }',
    );
    sim.set("chip.A", 1);
    sim.step(3);
    expect([faultOf(sim), sim.bodies().length]).toEqual([undefined, 2]);
  });

  test("selfDestructAll removes the contraption", async () => {
    const sim = await withE2("@inputs A\nif (A) { selfDestructAll() }");
    sim.set("chip.A", 1);
    sim.step();
    expect(sim.bodies()).toEqual([]);
  });
});

test.each(["perf()", "perf(99)", "minquota() > 500", "maxquota() > 100", "opcounter() < softQuota() * 0.95"])(
  "a loop limited by while (%s) builds no fuel debt, even if it moves holograms",
  async (condition) => {
    const sim = await withE2(`@outputs N\nrunOnTick(1) if (first()) { for (I = 0, 999) { holoCreate(I) } exit() }
      while (${condition}) { N++ holoPos(N % 1000, vec(N)) }`);
    sim.step(5);
    expect([faultOf(sim), internalsOf(sim).live.runtime.chipNamed("chip").usage.debt]).toEqual([undefined, 0]);
    expect(sim.signal("chip.N")).toBeGreaterThan(5 * 100);
  },
);

describe("timers", () => {
  const countAfter = async (seconds, source, startAt = 0) => {
    const sim = await withE2("");
    internalsOf(sim).live.world.tickCount = Math.round(startAt * T);
    sim.reload("chip", `@outputs N\n${source}`);
    sim.step(Math.ceil(seconds * T));
    expect(faultOf(sim)).toBeUndefined();
    return sim.signal("chip.N");
  };

  test.each([
    'N += clk("t") stoptimer("t") timer("t", 100)',
    'function again() { stoptimer("t") timer("t", 0.1, function() { N++ "again"() }) } again()',
    'timer("t", 0.1, function() { N++ timerRestart("t") })',
  ])("a timer that is restarted in its own run keeps firing: %s", async (source) => {
    expect(await countAfter(2, source)).toBe(Math.floor((2 * T) / Math.ceil(0.1 * T)));
  });

  test.each([0, 30 * 86_400])(
    "interval(100) fires every seventh tick with the clock started at %d s",
    async (start) => {
      expect(await countAfter(10, "interval(100) N += clk()", start)).toBe(Math.floor((10 * T) / 7));
    },
  );

  test("a timer reports its configured number of calls, and timerRestart makes that many again", async () => {
    expect(await valueInE2("number", 'timerGetReps("t")', 'timer("t", 1, 3, function() {})')).toBe(3);
    const source = 'timer("t", 0.1, 3, function() { N++ }) timer(0.25, function() { timerRestart("t") })';
    expect(await countAfter(2, source)).toBe(2 + 3);
  });

  test("a resumed timer waits for the remainder of its delay", async () => {
    const source = `timer("t", 1, function() { N = curtime() })
      timer(0.4, function() { timerPause("t") }) timer(0.9, function() { timerResume("t") })`;
    expectNear(await countAfter(2, source), 1.5, 2 / T);
  });

  test("date and time are inverses", async () => {
    const date = "D = date(1e9)";
    const parts = ["year", "month", "day", "hour", "min", "sec", "wday", "yday"].map((key) => `D["${key}", number]`);
    expect(await valueInE2("string", `array(${parts}):concat(" ")`, date)).toBe("2001 9 9 1 46 40 1 252");
    expect(await valueInE2("number", "time(D)", date)).toBe(1e9);
  });
});

test("every kind of entity can be printed, joined, and sent through vON and JSON", async () => {
  const sim = await withE2(`R = array(entity(), entity():isWeldedTo(), holoCreate(1), owner())
    Back = vonDecode(vonEncode(R)) foreach (I, E:entity = R) { assert(Back[I, entity] == E) }
    print(R:concat("|")) print(R[3, entity], noentity(), jsonEncode(table(R, owner())), invert(R):count())`);
  expect(faultOf(sim)).toBeUndefined();
  expect(logOf(sim)).toEqual([
    expect.stringMatching(/^Entity .*expression2\]\|Entity .*prop_physics\]\|Entity .*hologram\]\|Player /),
    expect.stringMatching(/hologram\]\t\(null\)\t\[\[\]\]\t4$/),
  ]);
});
