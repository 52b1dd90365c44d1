import { describe, expect, test } from "vitest";
import { expectNear, listen, SLAB, SPACE, simulate, vectorOf } from "../../support/simulation";

const rig = (part, { base, bodies, parts, world, ...rest } = {}) =>
  simulate({
    world: { ...SPACE, ...world },
    bodies: { base: { ...SLAB, ...base }, ...bodies },
    parts: { ...parts, part: { on: "base", ...part } },
    ...rest,
  });

const read = (sim, ...ports) => ports.map((port) => sim.signal(`part.${port}`));
const crate = (pos, more) => ({ box: [20, 20, 20], pos, mass: 10, ...more });

describe("wireRanger", () => {
  const ranger = (more, scene) => rig({ type: "wireRanger", period: 0, ...more }, scene);

  test("describes the body that it hits, from a mount inside its carrier", async () => {
    const top = crate([0, 0, 200], { vel: [1, 2, 0], angles: [0, 30, 0], color: "#ff8001" });
    const parts = { label: { type: "wireValue", on: "top", values: [7, "text", 8] } };
    const sim = await ranger({ inputs: { SelectValue: 2 } }, { bodies: { top }, parts });
    sim.step();
    const ports = ["Dist", "Pos Z", "Vel Y", "Ang Yaw", "HitNormal Z", "Col R", "Col G", "Col B", "Val", "ValSize"];
    expectNear(read(sim, ...ports), [90, 190, 2, 30, -1, 255, 128, 1, 8, 2], 1e-3);
    expect(read(sim, "Entity", "SteamID")).toEqual(["top", ""]);
  });

  test("numbers a player as E2 does", async () => {
    const source =
      "@inputs Id Steam:string\n@outputs Found:entity Same\nFound = entity(Id), Same = Found:steamID() == Steam";
    const sim = await ranger(
      {},
      {
        parts: { bob: { type: "player", at: [0, 0, 200], gravity: 0 } },
        chips: { chip: { language: "e2", source } },
        wires: { "chip.Id": "part.EntID", "chip.Steam": "part.SteamID" },
      },
    );
    sim.step(2);
    expect([sim.signal("chip.Found"), sim.signal("chip.Same")]).toEqual(["bob", 1]);
  });

  test("ignores the bodies that a scene lists by name", async () => {
    const bodies = { near: crate([0, 0, 200]), far: crate([0, 0, 300]) };
    const sim = await ranger({ inputs: { Ignore: '[7, null, {"entity": "near"}]' } }, { bodies });
    sim.step();
    expect(read(sim, "Entity")).toEqual(["far"]);
  });

  test("hits its own carrier from outside", async () => {
    expectNear(read(await ranger({ at: [0, 0, 50], direction: [0, 0, -1] }), "Dist"), [44], 1e-3);
  });

  test("does not read the ports of another owner's parts", async () => {
    const parts = { label: { type: "wireValue", on: "top", values: [7] } };
    const bodies = { top: crate([0, 0, 200], { owner: "other" }) };
    const sim = await ranger({ inputs: { SelectValue: 1 } }, { bodies, parts });
    sim.step();
    expect(read(sim, "Entity", "Val", "ValSize")).toEqual(["top", 0, 0]);
  });

  const DOWN = { direction: [0, 0, -1] };
  test.each([
    [{}, 0, [0, 0, 0]],
    [{ zeroOnMiss: false }, 1500, [0, 0, 0]],
    [{ zeroOnMiss: false, inputs: { Length: 1e6 } }, 64000, [0, 0, 0]],
    [{ at: [5, 0, 0], ...DOWN }, 100, [5, 0, 0]],
    [{ at: [5, 0, 0], ...DOWN, ignoreWorld: true, zeroOnMiss: false }, 1500, [0, 0, 0]],
    [{ inputs: { Target: [30, 0, 60] } }, 125, [75, 0, 0]],
    [{ inputs: { X: 0.75, Length: -200 } }, -125, [0, 75, 0]],
  ])("with %j reads a Dist of %d and a Pos of %j", async (settings, dist, pos) => {
    const sim = await ranger(settings, { world: { ground: "default" } });
    sim.step();
    expectNear([read(sim, "Dist"), vectorOf(sim, "part.Pos")], [dist, pos], 1e-3);
  });
});

test("a sensor samples at the whole number of ticks that is nearest to 0.04 s", async () => {
  const sim = await rig({ type: "wireGps" }, { base: { vel: [66.566669, 0, 0] } });
  const samples = Array.from({ length: 9 }, () => {
    sim.step();
    return sim.signal("part.X");
  });
  expectNear(samples, [0, 0, 3, 3, 3, 6, 6, 6, 9], 1e-3);
});

test.each([
  [false, [340, 40, 270]],
  [true, [-20, 40, -90]],
])("a gyroscope with signed %s reads %j", async (signed, angles) => {
  const sim = await rig({ type: "wireGyroscope", signed }, { base: { angles: [-20, 40, -90] } });
  expectNear(read(sim, "Pitch", "Yaw", "Roll", "Angle.roll"), [...angles, angles[2]], 1e-3);
});

test("a speedometer takes a unit to be 0.75 inch", async () => {
  const base = { angles: [0, 90, 0], vel: [300, 400, 0], angVelVector: [0, 0, 20] };
  const sim = await rig({ type: "wireSpeedometer" }, { base });
  // 375 inches a second is 9.525 m/s.
  const wanted = [500, 9.525 * 3.6, 9.525 / 0.44704, 300, 400, 20];
  expectNear(read(sim, "Out", "KPH", "MPH", "X", "Y", "AngVel_Y"), wanted, 1e-3);
});

test("a GPS stores, cycles through and removes positions", async () => {
  const sim = await rig({ type: "wireGps", period: 0 });
  const press = (input, x = 0) => {
    sim.set("base.pos", [x, 0, 100]);
    for (const value of [1, 0]) {
      sim.set(`part.${input}`, value);
      sim.step();
    }
    return read(sim, "Current Memory", "Recall X");
  };
  const [store, remove] = ["Store/Save Pos", "Remove Save Position"];
  const steps = [["Next"], [store, 10], [store, 20], [store, 30], ["Next"], [remove], ["Next"], [remove], [remove]];
  const wanted = [0, 0, 1, 10, 2, 20, 3, 30, 1, 10, 1, 20, 2, 30, 1, 20, 0, 0];
  expectNear(
    steps.map((step) => press(...step)),
    wanted,
    1e-3,
  );
});

describe("wireTargetFinder", () => {
  const bodies = { near: crate([100, 0, 100]), middle: crate([0, 200, 100]), far: crate([-300, 0, 100]) };
  const finder = (more, scene) =>
    rig({ type: "wireTargetFinder", props: true, period: 0, ...more }, { bodies, ...scene });
  const stepWith = (sim, changes, port = "1_Ent") => {
    for (const [signal, value] of Object.entries(changes)) sim.set(signal, value);
    sim.step();
    return sim.signal(`part.${port}`);
  };

  test("takes a nearer target unless it is held", async () => {
    const sim = await finder();
    expect([
      stepWith(sim, {}),
      stepWith(sim, { "far.pos.x": -60 }),
      stepWith(sim, { "part.1-HoldTarget": 1, "far.pos.x": -5000 }),
      stepWith(sim, { "part.1-HoldTarget": 0, "part.Hold": 1 }),
      stepWith(sim, { "part.Hold": 0 }),
    ]).toEqual(["near", "far", "far", "far", "near"]);
  });

  test("scans once a second by default", async () => {
    const sim = await finder({ period: undefined });
    sim.set("far.pos.x", -60);
    sim.step(65);
    expect([stepWith(sim, {}), stepWith(sim, {})]).toEqual(["near", "far"]);
  });

  test("keeps each target in its channel while it is among the nearest", async () => {
    const sim = await finder({ maxTargets: 2, range: 250 });
    const targets = (changes) => [stepWith(sim, changes), ...read(sim, "2_Ent", "2")];
    expect(targets({ "middle.pos.y": 50 })).toEqual(["near", "middle", 1]);
    expect(targets({ "far.pos.x": -70 })).toEqual(["far", "middle", 1]);
    expect(targets({ "near.pos.x": 900, "middle.pos.y": 900 })).toEqual(["far", "", 0]);
  });

  test("NextTarget steps through the bogeys and holds each", async () => {
    const sim = await finder({ maxBogeys: 5 });
    const next = () => [1, 0].map((value) => stepWith(sim, { "part.1-NextTarget": value }))[1];
    expect([next(), next(), next()]).toEqual(["middle", "far", "near"]);
  });

  test.each([
    [{ minRange: 150 }, "middle"],
    [{ matchProps: "f*" }, "far"],
    [{ ignoreOwned: true }, ""],
    [{ props: false, players: true }, "bob"],
    [{ props: false, players: true, ignoreOwner: true }, ""],
    [{ props: false, hoverballs: true }, "ball"],
    [{ props: false, thrusters: true }, "middle"],
    [{ props: false, classes: ["gmod_wire_hoverball"] }, "ball"],
  ])("with %j finds %j", async (settings, target) => {
    const parts = {
      bob: { type: "player", at: [0, -60, 0] },
      ball: { type: "wireHoverball", at: [0, 0, 140] },
      jet: { type: "wireThruster", on: "middle" },
    };
    expect(read(await finder(settings, { parts }), "1_Ent")).toEqual([target]);
  });

  test("warns once if it looks for nothing", async () => {
    const sim = await finder({ props: false });
    const warnings = listen(sim, "warning");
    sim.step(3);
    expect(warnings).toHaveLength(1);
    expect(JSON.stringify(warnings)).toContain("part looks for nothing");
  });
});

describe("wireButton", () => {
  test.each([
    [true, [5, 5, 0, 5]],
    [false, [0, 0, 5, 5]],
  ])("with toggle %s, Set and Pressed give %j", async (toggle, wanted) => {
    const sim = await rig({ type: "wireButton", toggle, valueOn: 5 });
    const changes = [
      ["Set", 1],
      ["Pressed", 0],
      ["Pressed", 1],
      ["Set", 2],
    ];
    const outputs = changes.map(([input, value]) => {
      sim.set(`part.${input}`, value);
      sim.step();
      return sim.signal("part.Out");
    });
    expect(outputs).toEqual(wanted);
  });

  test("a player holds down the button that is nearest to the aim", async () => {
    const parts = {
      bob: { type: "player", at: [-70, 0, 36], gravity: 0, inputs: { Use: 1 } },
      other: { type: "wireButton", on: "base", at: [24, 0, 0] },
      id: { type: "gate", action: "entity_entid", inputs: { A: "bob" } },
    };
    const sim = await rig({ type: "wireButton", at: [-24, 0, 0] }, { parts });
    sim.step(3);
    expect([...read(sim, "Out", "Entity"), sim.signal("other.Out")]).toEqual([1, "bob", 0]);
    expect(read(sim, "EntID")).toEqual([sim.signal("id.Out")]);
    sim.set("bob.Use", 0);
    sim.step();
    expect(read(sim, "Out", "Entity", "EntID")).toEqual([0, "", 0]);
  });
});

test("a player's Use key reverses a wheel", async () => {
  const parts = { bob: { type: "player", at: [200, 0, 36], gravity: 0 } };
  const wheel = { type: "wireWheel", on: "world", at: [260, 0, 100], friction: 0, inputs: { "A: Go": 1 } };
  const sim = await rig(wheel, { parts });
  sim.step(4);
  sim.set("bob.Use", 1);
  sim.step(4);
  expectNear(read(sim, "speed"), [0], 0.01);
});
