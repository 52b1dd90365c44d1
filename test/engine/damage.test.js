import { describe, expect, test } from "vitest";
import {
  DT,
  expectNear,
  faultOf,
  listen,
  logOf,
  SPACE,
  simulate,
  T,
  vectorOf,
  withScript,
} from "../support/simulation";

const CRATE = { box: [20, 20, 20], mass: 1000, health: 1000 };
const lost = (sim, name, full = 1000) => full - sim.signal(`${name}.health`);
const names = (sim) => sim.bodies().map(({ name }) => name);

describe("an explosive", () => {
  async function blast(bodies, settings, world) {
    const sim = await simulate({
      world: { ...SPACE, ...world },
      bodies,
      parts: { bomb: { type: "explosive", inputs: { Detonate: 1 }, ...settings } },
    });
    sim.step();
    return sim;
  }

  test("does damage·(1 − range/radius), to the nearest surface, once", async () => {
    const sim = await blast({
      near: { ...CRATE, pos: [70, 0, 0] },
      far: { ...CRATE, pos: [0, 280, 0] },
      out: { ...CRATE, pos: [0, 0, 311] },
    });
    sim.step(5);
    expectNear(
      ["near", "far", "out"].map((name) => lost(sim, name)),
      [160, 20, 0],
      1e-3,
    );
  });

  test("pushes outwards with min(300·damage, 30000), times 0.85 to 1.15 by the seed", async () => {
    const impulseFactors = async (seed) => {
      const sim = await blast(
        { near: { ...CRATE, pos: [70, 0, 0] }, far: { ...CRATE, pos: [0, 280, 0] } },
        {},
        { seed },
      );
      expectNear(vectorOf(sim, "near.vel").slice(1), [0, 0], 1e-6);
      return [sim.signal("near.vel.x") / 30, sim.signal("far.vel.y") / 6];
    };
    const draws = [];
    for (let seed = 0; seed < 20; seed++) draws.push(...(await impulseFactors(seed)));
    expectNear(draws, Array(40).fill(1), 0.15);
    expect(Math.max(...draws) - Math.min(...draws)).toBeGreaterThan(0.24);
    expect(await impulseFactors(0)).toEqual(draws.slice(0, 2));
  });

  test.each([
    [35, (200 * 0.5 - 80) * 0.9],
    [175, (200 * 0.5 - 80) * 0.5],
    [400, 0],
  ])("is weakened by a shield of %i kg", async (mass, damage) => {
    const sim = await blast({
      target: { ...CRATE, pos: [160, 0, 0] },
      shield: { box: [2, 50, 50], pos: [50, 0, 0], mass },
    });
    expectNear(lost(sim, "target"), damage, 1e-3);
  });

  test("waits for its delay, and sets off another by destroying its body", async () => {
    const sim = await simulate({
      world: SPACE,
      bodies: { barrel: { ...CRATE, health: 50, pos: [110, 0, 0] }, victim: { ...CRATE, pos: [420, 0, 0] } },
      parts: {
        bomb: { type: "explosive", delay: 0.1, inputs: { Detonate: 1 } },
        fuel: { type: "explosive", on: "barrel", radius: 600 },
      },
    });
    sim.step(7);
    expect(sim.signal("bomb.Blasts")).toBe(0);
    sim.step();
    expect([names(sim), sim.signal("barrel.health")]).toEqual([["victim"], 0]);
    expectNear(lost(sim, "victim"), 100, 0.3);
  });

  test("that destroys its own body goes off only once", async () => {
    const sim = await blast(
      { shell: { ...CRATE, health: 1 }, victim: { ...CRATE, pos: [160, 0, 0] } },
      { on: "shell" },
    );
    expectNear([lost(sim, "victim"), sim.signal("shell.health")], [100, 0], 1e-3);
  });
});

test("bullets do damage, and pop a balloon", async () => {
  const gun = (y) => ({
    type: "turret",
    at: [-100, y, 64],
    direction: [1, 0, 0],
    damage: 7,
    delay: 0.1,
    force: 0,
    inputs: { Fire: 1 },
  });
  const sim = await simulate({
    world: SPACE,
    bodies: { crate: { ...CRATE, pos: [0, 0, 64] } },
    parts: { gun: gun(0), other: gun(99), party: { type: "balloon", at: [0, 99, 0] } },
  });
  const events = listen(sim, "damage");
  sim.step(30);
  expect([lost(sim, "crate"), names(sim)]).toEqual([7 * sim.signal("gun.Shots"), ["crate"]]);
  expect(events[0]).toEqual({ event: "damage", tick: 1, body: "crate", kind: "bullet", amount: 7, health: 993 });
});

describe("fire", () => {
  test("does 5 damage per second while it burns, and spreads to flammable bodies that touch it", async () => {
    const at = (x, flammable) => ({ ...CRATE, pos: [x, 0, 10], flammable });
    const sim = await simulate({
      bodies: { log: at(0), dry: at(20, true), stone: at(-20, false), apart: at(99, true) },
      timeline: [{ at: 1, set: { "log.burning": 2 } }],
    });
    sim.step(300);
    expectNear(
      ["log", "dry", "stone", "apart"].map((name) => lost(sim, name)),
      [10, 10, 0, 0],
      6 * DT,
    );
    expect(sim.signal("log.burning")).toBe(0);
  });

  test("is lit by a blast, and put out by water", async () => {
    const sim = await simulate({
      world: { ...SPACE, water: [{ level: -50 }] },
      bodies: {
        log: { ...CRATE, flammable: true, pos: [99, 0, 0] },
        wet: { ...CRATE, flammable: true, pos: [0, 0, -99] },
      },
      parts: { bomb: { type: "explosive", inputs: { Detonate: 1 } } },
    });
    sim.step(2);
    expectNear([sim.signal("log.burning"), sim.signal("wet.burning")], [10, 0], 3 * DT);
  });
});

describe("glass", () => {
  async function breaks(mass, speed) {
    const plate = {
      box: [24, 24, 1],
      angles: [0, 45, 0],
      mass,
      material: "glass",
      breakable: true,
      vel: [speed, 0, 0],
    };
    const sim = await simulate({
      world: SPACE,
      bodies: { plate, wall: { box: [10, 200, 200], pos: [100, 0, 0], frozen: true } },
    });
    sim.step(10);
    return sim.signal("plate.health") === 0;
  }

  test.each([
    [0.5, 1709],
    [1, 1709],
    [2, 1662],
    [3, 1656],
    [26.5, 1623.5],
    [50, 1591],
    [94, 1589],
    [50_000, 1589],
  ])("of %s kg, corner first, breaks at %s units/s", async (mass, speed) => {
    expect([await breaks(mass, speed - 0.5), await breaks(mass, speed + 0.5)]).toEqual([false, true]);
  });

  test("stalls a body that breaks through it for 0.1 s, and takes a tenth of that body's speed", async () => {
    const sim = await simulate({
      world: { ...SPACE, gravity: 600 },
      bodies: {
        brick: { sphere: 4, mass: 5, vel: [800, 0, 0] },
        pane: { box: [1, 99, 99], pos: [20, 0, 0], frozen: true, breakable: 500 },
      },
    });
    const events = listen(sim, "collision");
    while (names(sim).includes("pane")) sim.step();
    const stopped = vectorOf(sim, "brick.pos");
    sim.step(Math.ceil(0.1 * T));
    expectNear(vectorOf(sim, "brick.pos"), stopped, 1e-3);
    sim.step();
    expectNear(sim.signal("brick.vel.x"), 720, 0.01);
    expect(events).toMatchObject([{ a: "brick", b: "pane" }]);
  });
});

describe("a moving prop", () => {
  async function damage(mass, speed) {
    const sim = await simulate({
      world: SPACE,
      bodies: { prop: { box: [20, 20, 20], mass, pos: [-30, 0, 36], vel: [speed, 0, 0] } },
      parts: { bob: { type: "player", gravity: 0, health: 1000 } },
    });
    sim.step(12);
    return lost(sim, "bob");
  }

  test.each([
    [12_832, 63, 0],
    [12_832, 63.2, 5],
    [12_832, 105.5, 5],
    [12_832, 105.7, 10],
    [50_000, 63, 0],
    [100, 700, 0],
    [100, 720, 5],
    [12_832, 63.14 * 3.01, 20],
    [12_832, 63.14 * 6.7, 500],
  ])("of %i kg at %s units/s does %i damage", async (mass, speed, wanted) => {
    expect(await damage(mass, speed)).toBe(wanted);
  });

  test("does no damage to a player who runs into it", async () => {
    const sim = await simulate({
      bodies: { safe: { box: [50, 99, 99], pos: [300, 0, 49.5], mass: 50_000 } },
      parts: { bob: { type: "player", inputs: { Forward: 1, Sprint: 1 } } },
    });
    sim.step(100);
    expectNear([sim.signal("bob.health"), sim.signal("bob.pos.x")], [100, 259], 0.3);
  });
});

describe("crushing", () => {
  const under = (press) =>
    simulate({
      bodies: { press: { box: [60, 60, 10], pos: [0, 0, 77], ...press } },
      parts: { bob: { type: "player", health: 1000 } },
    });

  test("does 10 damage for each unit that a press closes", async () => {
    const sim = await under({ kinematic: true, vel: [0, 0, -20] });
    const events = listen(sim, "damage");
    sim.step(20);
    expectNear(lost(sim, "bob"), 10 * 20 * 20 * DT, 4);
    expect(new Set(events.map(({ kind }) => kind))).toEqual(new Set(["crush"]));
  });

  test("cannot be done by weight alone", async () => {
    const sim = await under({ mass: 2000 });
    sim.step(200);
    expectNear([lost(sim, "bob"), sim.signal("press.pos.z")], [0, 77], 0.5);
  });
});

describe("a script", () => {
  test("damages and ignites its body, receives the damage event, and is removed with the body", async () => {
    const source = `const b = body();
      b.damage(30); b.ignite(1); print(b.health(), b.isOnFire(), body("rock").health());
      const stop = onDamage(({ kind, amount, body }) => { print(kind, amount, body === b); stop(); });
      after(2, () => { print(Math.round(b.health()), b.isOnFire()); b.damage(1e6); });`;
    const sim = await withScript(source, { base: { health: 100 }, bodies: { rock: { sphere: 1 } } });
    const events = listen(sim, "log");
    sim.step(150);
    expect(events.map(({ text }) => text)).toEqual(["70 true Infinity", "direct 30 true", "65 false"]);
    expect([names(sim), sim.report().chips, sim.signals()["base.health"]]).toEqual([["rock"], {}, 0]);
  });

  test.each(["damage(1)", "ignite(1)", "setCollide(false)", "moveTo(vec())"])(
    "cannot call %s on another owner's body",
    async (call) => {
      const sim = await withScript(`body("theirs").${call}`, {
        bodies: { theirs: { ...CRATE, kinematic: true, owner: "them" } },
      });
      expect([faultOf(sim).message, logOf(sim)]).toEqual([expect.stringContaining("another owner"), []]);
    },
  );
});
