import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  DT,
  evaluate,
  expectNear,
  listen,
  logOf,
  SEEDED,
  SPACE,
  simulate,
  vectorOf,
  withScript,
} from "../../support/simulation";

const WALL = { box: [2, 200, 200], pos: [100, 0, 0], frozen: true };
const BALL = { sphere: 5, mass: 10, vel: [300, 0, 0] };

async function passes(ball, wall) {
  const sim = await simulate({ world: SPACE, bodies: { ball: { ...BALL, ...ball }, wall: { ...WALL, ...wall } } });
  sim.step(40);
  return sim.signal("ball.pos.x") > 100;
}

describe("layers", () => {
  test.each([
    [{}, {}, false],
    [{ layers: ["ghost"], mask: [] }, {}, true],
    [{ layers: ["ghost"] }, {}, false],
    [{ layers: ["ghost"], mask: [] }, { mask: ["ghost"] }, false],
    [{ layers: ["a"], mask: ["b"] }, { layers: ["a"], mask: ["b"] }, true],
    [{ layers: ["a"], mask: ["c", "b"] }, { layers: ["b"], mask: [] }, false],
  ])("%j passes through %j: %s", async (ball, wall, wanted) => {
    expect(await passes(ball, wall)).toBe(wanted);
  });

  test("the ground is in `world`, and each shape has its own layers", async () => {
    const shapes = [{ box: [30, 30, 2] }, { box: [4, 4, 40], at: [0, 0, -20], mask: [] }];
    const sim = await simulate({ bodies: { a: { shapes, pos: [0, 0, 50], layers: ["debris"], mask: ["world"] } } });
    sim.step(100);
    expectNear(sim.signal("a.pos.z"), 1, 0.06);
  });
});

describe("switching collisions off", () => {
  test.each([
    [false, true, true],
    ["whileFree", true, true],
    ["whileFree", false, false],
    ["whileFrozen", true, false],
    ["whileFrozen", false, true],
  ])("collide: %s, frozen: %s", async (collide, frozen, wanted) => {
    expect(await passes({}, { collide, frozen, mass: 50_000 })).toBe(wanted);
  });

  test("a sleeping body lets other bodies through if it collides only while awake, unless it has a joint", async () => {
    const crate = (y) => ({ box: [20, 20, 20], pos: [0, y, 10], mass: 5000, collide: "whileAwake" });
    const sim = await simulate({
      bodies: { loose: crate(0), tied: crate(100) },
      joints: { tie: { type: "rope", a: "tied", to: [0, 100, 99] } },
    });
    sim.step(100);
    expect([sim.signal("loose.collides"), sim.signal("tied.collides")]).toEqual([0, 1]);
    sim.add({ bodies: { p: { ...BALL, pos: [-30, 0, 5] }, q: { ...BALL, pos: [-30, 100, 5] } } });
    sim.step(30);
    expect([sim.signal("p.pos.x") > 20, sim.signal("q.pos.x") > 20]).toEqual([true, false]);
    sim.push("loose", { impulse: [0, 0, -1e5] });
    sim.step(10);
    expectNear([sim.signal("loose.collides"), sim.signal("loose.pos.z")], [1, 10], 0.1);
  });

  test("a sleeping body falls when its support's collisions are switched off", async () => {
    const sim = await simulate({
      bodies: { shelf: { box: [40, 40, 2], pos: [0, 0, 40], frozen: true }, cup: { box: [4, 4, 4], pos: [0, 0, 43] } },
    });
    sim.step(100);
    sim.set("shelf.collides", 0);
    sim.step(100);
    expectNear(sim.signal("cup.pos.z"), 2, 0.06);
  });

  test.each([
    ['noCollide(body(), body("wall"))', 150],
    ['noCollide(body(), body("wall")); noCollide(body("wall"), body(), false)', 100],
    ["body().setCollide(false)", 250],
  ])("a script does %s", async (source, reach) => {
    const sim = await withScript(source, {
      base: { ...BALL, box: undefined, pos: [0, 0, 0] },
      bodies: { wall: WALL, far: { ...WALL, pos: [150, 0, 0] } },
    });
    sim.step(50);
    expectNear(sim.signal("base.pos.x"), reach - 20, 20);
  });
});

describe("a sensor", () => {
  const ZONE = { box: [40, 40, 40], pos: [50, 0, 0], frozen: true, sensor: true };

  test("reports when a body enters and leaves, and does not slow it", async () => {
    const sim = await simulate({ world: SPACE, bodies: { zone: ZONE, ball: BALL } });
    const events = listen(sim, "collision", "collisionEnd");
    sim.step(30);
    expect(events).toMatchObject([
      { event: "collision", tick: Math.ceil(25 / (300 * DT)), a: "zone", b: "ball", sensor: true, impulse: 0 },
      { event: "collisionEnd", tick: Math.ceil(75 / (300 * DT)), sensor: true },
    ]);
    expectNear([events[0].normal, sim.signal("ball.vel.x")], [-1, 0, 0, 300], 1e-3);
  });

  test("detects a body that crosses it within a tick, and hides no wall behind it", async () => {
    const sim = await simulate({
      world: SPACE,
      bodies: {
        zone: { ...ZONE, box: [1, 40, 40], pos: [80, 0, 0] },
        wall: WALL,
        ball: { ...BALL, sphere: 1, vel: [4000, 0, 0] },
        far: { ...ZONE, box: [1, 9, 9], pos: [30, 50, 0] },
        shot: { sphere: 1, pos: [0, 50, 0], vel: [4000, 0, 0] },
      },
    });
    const events = listen(sim, "collision");
    sim.step(2);
    expect(sim.signal("ball.pos.x")).toBeLessThan(100);
    expect(events.filter(({ sensor }) => sensor).map(({ a, b }) => [a, b])).toEqual([
      ["far", "shot"],
      ["zone", "ball"],
    ]);
  });

  test("keeps its overlap with a body that falls asleep in it", async () => {
    const sim = await simulate({ bodies: { zone: ZONE, crate: { box: [8, 8, 8], pos: [50, 0, 5] } } });
    const events = listen(sim, "collision", "collisionEnd");
    sim.step(100);
    expect([sim.signal("crate.asleep"), events.filter(({ sensor }) => sensor).length]).toEqual([1, 1]);
  });

  test("on a body adds no mass, is not seen by rangers, and reaches its chip", async () => {
    const base = {
      box: undefined,
      mass: undefined,
      vel: [300, 0, 0],
      pos: [0, 0, 0],
      shapes: [
        { sphere: 5, mass: 7 },
        { capsule: { radius: 3, height: 60 }, at: [30, 0, 0], angles: [90, 0, 0], sensor: true },
      ],
    };
    expectNear(
      await evaluate(
        "[body().mass(), body().massCenter(), rangerOffset(vec(30, 0, 50), vec(30, 0, -50), { hitSelf: true }).fraction]",
        { base },
      ),
      [7, 0, 0, 0, 1],
      1e-6,
    );
    const sim = await withScript(
      "onCollision(({ other, sensor }) => print(other.name(), sensor, body().pos().x < 50))",
      { base, bodies: { wall: WALL } },
    );
    sim.step(12);
    expect(logOf(sim)).toEqual(["wall true true"]);
  });
});

describe("nothing tunnels at 4,000 units/s", () => {
  const SHAPES = [
    { sphere: 0.5 },
    { box: [1, 1, 1] },
    { box: [1, 30, 30] },
    { box: [12, 12, 12] },
    { capsule: { radius: 1, height: 20 } },
    { cylinder: { radius: 4, height: 2 } },
  ];
  const shape = fc.constantFrom(...SHAPES);
  const gap = fc.integer({ min: 40, max: 400 });
  const tickrate = fc.constantFrom(33, 66, 100);

  test("against a thin wall, frozen or dynamic", async () => {
    const check = async (shape, x, tickrate, frozen) => {
      const sim = await simulate({
        world: { ...SPACE, tickrate },
        bodies: {
          shot: { ...shape, mass: 10, vel: [4000, 0, 0] },
          wall: { box: [0.2, 300, 300], pos: [x, 0, 0], mass: 5000, frozen },
        },
      });
      sim.step(15);
      expect(sim.signal("shot.pos.x")).toBeLessThan(sim.signal("wall.pos.x"));
      sim.dispose();
    };
    await fc.assert(fc.asyncProperty(shape, gap, tickrate, fc.boolean(), check), SEEDED);
  });

  test("head-on, at any speeds", async () => {
    const speed = fc.oneof(fc.constant(4000), fc.integer({ min: 0, max: 4000 }));
    const check = async (left, right, x, tickrate, u, v, kinematic) => {
      const sim = await simulate({
        world: { ...SPACE, tickrate },
        bodies: {
          left: { ...left, mass: 10, vel: [u, 0, 0], fixedRotation: true, kinematic },
          right: { ...right, mass: 10, pos: [x, 0, 0], vel: [-v, 0, 0], fixedRotation: true, speedLimit: 20_000 },
        },
      });
      sim.step(12);
      // Round shapes may glance off each other, but they do meet.
      if (sim.signal("left.pos.x") > sim.signal("right.pos.x"))
        expect(Math.abs(sim.signal("right.vel.x") + v)).toBeGreaterThan((u + v) / 4);
      sim.dispose();
    };
    await fc.assert(fc.asyncProperty(shape, shape, gap, tickrate, speed, speed, fc.boolean(), check), {
      ...SEEDED,
      numRuns: 150,
    });
  });

  test("and only the tick of the impact is split into substeps", async () => {
    const sim = await simulate({
      world: SPACE,
      bodies: { a: { ...BALL, vel: [4000, 0, 0] }, b: { ...BALL, pos: [340, 0, 0], vel: [-4000, 0, 0] } },
    });
    const steps = Array.from({ length: 5 }, () => sim.step() ?? sim.signal("world.substeps"));
    expect(steps).toEqual([1, 1, 2, 1, 1]);
    expectNear(vectorOf(sim, "a.vel"), [-4000 / 16, 0, 0], 1);
  });
});
