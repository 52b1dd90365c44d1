import { describe, expect, test } from "vitest";
import { DEG, DT, evaluate, expectNear, expectRatio, SPACE, simulate, T, vectorOf } from "../support/simulation";

const withPlayer = (bob, { parts, ...scene } = {}) =>
  simulate({ ...scene, parts: { bob: { type: "player", ...bob }, ...parts } });

function tap(sim, key) {
  for (const value of [1, 0]) {
    sim.set(`bob.${key}`, value);
    sim.step();
  }
}

describe("a player", () => {
  test("has its own gravity, no drag, and a limit of 3,500", async () => {
    const sim = await withPlayer({ gravity: 1000 }, { world: { gravity: 50, ground: false, airDensity: 100 } });
    sim.step(100);
    expectRatio(sim.signal("bob.vel.z"), -1000 * 100 * DT, 1e-5);
    sim.step(200);
    expectRatio(sim.signal("bob.vel.z"), -3500, 1e-5);
  });

  test.each([33, 66, 100])("walks and runs where it aims, and stops, at tick rate %i", async (tickrate) => {
    const timeline = [
      { at: 0, set: { "bob.Forward": 1 } },
      { at: 1, set: { "bob.Sprint": 1, "bob.Left": 1 } },
      { at: 3, set: { "bob.Forward": 0, "bob.Left": 0 } },
    ];
    const sim = await withPlayer({ aim: [30, 90, 0] }, { world: { tickrate, combine: "average" }, timeline });
    sim.step(tickrate);
    expectNear(vectorOf(sim, "bob.vel"), [0, 200, 0], 2);
    sim.step(2 * tickrate);
    expectNear(vectorOf(sim, "bob.vel"), [-400 / Math.SQRT2, 400 / Math.SQRT2, 0], 2);
    sim.step(2 * tickrate);
    expectNear(
      [vectorOf(sim, "bob.vel"), sim.signal("bob.asleep"), sim.signal("bob.OnGround"), sim.signal("bob.Eye.z")],
      [0, 0, 0, 1, 1, 64],
      0.06,
    );
  });

  test("jumps v²/2g high, once for each press", async () => {
    const sim = await withPlayer({ inputs: { Jump: 1 } });
    const heights = Array.from({ length: 100 }, () => sim.step() ?? sim.signal("bob.pos.z") - 36);
    expectNear(Math.max(...heights), 200 ** 2 / 1200 - 100 * DT, 0.1);
    expectNear(heights.slice(50), Array(50).fill(0), 0.06);
  });

  test.each([
    [17, 17],
    [20, 0],
  ])("at a step of %i units ends %i up", async (height, wanted) => {
    const sim = await withPlayer(
      { inputs: { Forward: 1 } },
      { bodies: { step: { box: [400, 99, height], pos: [260, 0, height / 2], frozen: true } } },
    );
    sim.step(66);
    expectNear(sim.signal("bob.pos.z") - 36, wanted, 0.1);
  });

  test.each([
    [30, true],
    [60, false],
  ])("on a slope of %i° stands still: %s", async (angle, stands) => {
    const rise = 500 * Math.tan(angle / DEG);
    const land = { heightField: { size: [1000, 500], heights: Array(2).fill([-rise, 0, rise]) } };
    const sim = await withPlayer({ at: [0, 0, 30] }, { world: { ground: false }, bodies: { land } });
    sim.step(60);
    const x = sim.signal("bob.pos.x");
    sim.step(30);
    expect(Math.abs(sim.signal("bob.pos.x") - x) < 0.1).toBe(stands);
  });

  test("walks over the seams of terrain at full speed", async () => {
    const land = { heightField: { size: [1000, 500], heights: Array(21).fill(Array(41).fill(0)) } };
    const sim = await withPlayer(
      { inputs: { Forward: 1 }, aim: [0, 10, 0] },
      { world: { ground: false }, bodies: { land } },
    );
    sim.step(40);
    const speeds = Array.from({ length: 80 }, () => sim.step() ?? Math.hypot(...vectorOf(sim, "bob.vel")));
    expectNear(speeds, Array(80).fill(200), 1);
  });

  test("rides a moving floor", async () => {
    const sim = await withPlayer(
      { at: [0, 0, 10] },
      { bodies: { belt: { box: [300, 300, 10], pos: [0, 0, 5], kinematic: true, vel: [80, 0, 0] } } },
    );
    sim.step(100);
    expectNear(sim.signal("bob.vel.x"), 80, 0.01);
  });

  test("swims along its aim at half its speed", async () => {
    const sim = await withPlayer(
      { aim: [-30, 0, 0], inputs: { Forward: 1 } },
      { world: { ground: false, water: [{ level: 999 }] } },
    );
    sim.step(100);
    expectNear(vectorOf(sim, "bob.vel"), [100 * Math.cos(30 / DEG), 0, 50], 0.1);
  });

  test("stays in the world when dead, and presses no keys until it is healed", async () => {
    const sim = await withPlayer({ inputs: { Forward: 1 } });
    sim.set("bob.health", 0);
    sim.step(30);
    expectNear([sim.signal("bob.Alive"), sim.signal("bob.pos.x")], [0, 0], 1e-3);
    sim.set("bob.health", 50);
    sim.step(66);
    expectNear([sim.signal("bob.Alive"), sim.signal("bob.vel.x")], [1, 200], 2);
  });

  test("shows its aim and keys to scripts", async () => {
    const parts = {
      them: { type: "player", at: [500, 0, 0], owner: "them" },
      bob: { type: "player", at: [200, 0, 0], aim: [45, 90, 0], inputs: { Use: 1 } },
    };
    const found = await evaluate(
      `((p) => [p.body.name(), p.keyDown("Use"), p.keyDown("Jump"), player("them").body.name(), player("base"), p.isOnGround(), p.eyePos(), p.aim(), p.eyeAngles(), p.look().pos])(player())`,
      { world: { ground: "concrete" }, parts },
    );
    expect(found.slice(0, 6)).toEqual(["bob", true, false, "them", null, true]);
    expectNear(found.slice(6), [200, 0, 64, 0, Math.SQRT1_2, -Math.SQRT1_2, 45, 90, 0, 200, 64, 0], 1e-3);
  });
});

describe("the physgun", () => {
  const crate = { box: [20, 20, 20], pos: [110, 0, 64], mass: 30, frozen: true };

  test("unfreezes a body, makes it 45,678 kg, and swings it round with the aim", async () => {
    const sim = await withPlayer({ weapon: "physgun", inputs: { Attack: 1 } }, { bodies: { crate } });
    sim.step(2);
    expect([sim.signal("crate.mass"), sim.signal("bob.Held")]).toEqual([45_678, "crate"]);
    sim.set("bob.Aim.yaw", 90);
    sim.step(66);
    expectNear([vectorOf(sim, "crate.pos"), sim.signal("crate.angles.yaw")], [0, 110, 64, 90], 0.1);
    sim.set("bob.Attack", 0);
    sim.step(100);
    expectNear([sim.signal("crate.mass"), sim.signal("crate.pos.z")], [30, 10], 0.1);
  });

  test("freezes the held body, and releases it when its player is removed", async () => {
    const sim = await withPlayer({ weapon: "physgun", inputs: { Attack: 1 } }, { bodies: { crate } });
    sim.step(2);
    tap(sim, "Attack2");
    expect([sim.signal("crate.frozen"), sim.signal("crate.mass"), sim.signal("bob.Held")]).toEqual([1, 30, ""]);
    tap(sim, "Attack");
    sim.set("bob.Attack", 1);
    sim.step();
    expect(sim.signal("crate.mass")).toBe(45_678);
    sim.remove("bob");
    expect(sim.signal("crate.mass")).toBe(30);
  });

  test("as a joint, moves a point to its target, and scales the inertia with the mass", async () => {
    const setup = { joints: { hand: { type: "physgun", a: "base", at: [24, 0, 100] } } };
    expectRatio(await evaluate("body().inertia().z", setup), 45_678 * 240 * 0.0254 ** 2, 1e-9);
    expect(await evaluate("body().mass()", { ...setup, base: { mass: 48_000 } })).toBe(48_000);
    const sim = await simulate({ bodies: { base: { box: [48, 24, 12], pos: [0, 0, 100], mass: 5 } }, ...setup });
    sim.set("hand.Target", [100, 50, 200]);
    sim.step(66);
    expectNear(vectorOf(sim, "base.pos"), [76, 50, 200], 0.01);
    expectRatio(sim.signal("hand.force"), 45_678 * 600, 1e-3);
    sim.set("hand.broken", 1);
    expect(sim.signal("base.mass")).toBe(5);
  });
});

describe("the gravity gun", () => {
  const armed = (mass) =>
    withPlayer(
      { weapon: "gravityGun", gravity: 0 },
      { world: SPACE, bodies: { crate: { sphere: 10, pos: [200, 0, 64], mass } } },
    );

  test.each([
    [250, "crate", 42],
    [251, "", 200],
  ])("lifts up to 250 kg: %i", async (mass, held, x) => {
    const sim = await armed(mass);
    tap(sim, "Attack2");
    sim.step(66);
    expect([sim.signal("bob.Held"), sim.signal("crate.mass")]).toEqual([held, mass]);
    expectNear(sim.signal("crate.pos.x"), x, 0.01);
  });

  test.each([
    [10, 1000],
    [1000, 250],
  ])("punts %i kg at %i units/s", async (mass, speed) => {
    const sim = await armed(mass);
    tap(sim, "Attack");
    expectNear(vectorOf(sim, "crate.vel"), [speed, 0, 0], 0.01);
  });
});

describe("the bouncy ball", () => {
  test("has no drag, and keeps 0.9 of its speed at a bounce", async () => {
    const sim = await simulate({
      world: { gravity: 0, airDensity: 50 },
      parts: { ball: { type: "bouncyBall", at: [0, 0, 100] } },
    });
    sim.set("ball.vel", [300, 0, -400]);
    sim.step(T | 0);
    expectNear(vectorOf(sim, "ball.vel"), [270, 0, 360], 0.01);
  });

  test("is eaten for 5 health", async () => {
    const sim = await withPlayer(
      {},
      { world: { gravity: 0 }, parts: { ball: { type: "bouncyBall", at: [60, 0, 64] } } },
    );
    tap(sim, "Use");
    expect([sim.bodies().length, sim.signal("bob.health")]).toEqual([1, 105]);
  });
});
