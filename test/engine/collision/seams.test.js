import { describe, expect, test } from "vitest";
import { SLABS } from "../../support/meshes";
import { DEG, expectNear, expectRatio, RATES, rotated, simulate, vectorOf } from "../../support/simulation";

const WORLD = { ground: false, airDensity: 0 };
const TILE = [97, 300, 10];
const PLACES = Array.from({ length: 8 }, (_, i) => [97 * i, 0, -5]);

const named = (list, prefix) => Object.fromEntries(list.map((each, i) => [`${prefix}${i}`, each]));

/** A row of tiles whose tops are at z = 0. They take the kinds in turn; an undefined kind leaves a hole. */
const row = (kinds, more = { frozen: true }) =>
  named(
    PLACES.flatMap((pos, i) => {
      const kind = kinds[i % kinds.length];
      return kind ? [{ ...SLABS[kind](TILE), pos, ...more }] : [];
    }),
    "tile",
  );

const onBase = (tiles) => ({ ...tiles, base: { box: [2000, 400, 10], pos: [400, 0, -15], frozen: true } });

const FLOORS = {
  "frozen boxes": { bodies: row(["box"]) },
  "the shapes of one body": { bodies: { floor: { frozen: true, shapes: PLACES.map((at) => ({ box: TILE, at })) } } },
  "every kind of shape": { bodies: row(["box", "field", "mesh", "sheet", "hull", "mesh", "mesh"]) },
  "shapes sunk in the ground": { world: { ground: true }, bodies: row(["box", undefined, "mesh", undefined, "field"]) },
  "rising platforms": { bodies: row(["box"], { kinematic: true, vel: [-50, 0, 100] }), drift: [-50, 0, 100] },
  "dynamic boxes": { bodies: onBase(row(["box"], { mass: 50_000 })) },
  "welded boxes": {
    bodies: onBase(row(["box"], { mass: 3000 })),
    joints: named(
      PLACES.slice(1).map((_, i) => ({ type: "weld", a: `tile${i}`, b: `tile${i + 1}` })),
      "weld",
    ),
  },
};

/** Each shape extends 12 units below its origin. */
const SLIDERS = [
  { box: [24, 24, 24] },
  { box: [40, 20, 24], angles: [0, 30, 0] },
  { sphere: 12 },
  { cylinder: { radius: 12, height: 8 }, angles: [0, 0, 90] },
  { cylinder: { radius: 15, height: 24 } },
  { shapes: [-10, 10].map((x) => ({ box: [20, 20, 24], at: [x, 0, 0] })) },
];

/** A material with no friction. */
const SLICK = { material: "slick" };
const materials = { slick: { friction: 0 } };

/** The largest difference between each body's velocity and the expected one. */
function velocityErrors(sim, names, ticks, wanted) {
  const gaps = Array.from({ length: ticks }, (_, tick) => {
    sim.step();
    return names.map((name) => Math.hypot(...vectorOf(sim, `${name}.vel`).map((v, i) => v - wanted(tick + 1)[i])));
  });
  return names.map((_, i) => Math.max(...gaps.map((each) => each[i])));
}

describe.each([
  [40, 66, 1],
  [400, 100, 5000],
  [3000, 33, 50],
])("at %d units/s, %d ticks/s and %d kg", (speed, tickrate, mass) => {
  test.each(Object.keys(FLOORS))("a body with no friction keeps its velocity over %s", async (name) => {
    const { world, bodies, joints = {}, drift = [0, 0, 0] } = FLOORS[name];
    const vel = [speed + drift[0], 0, drift[2]];
    // Each starts as deep in the floor as the solver lets a body rest.
    const sliders = named(
      SLIDERS.map((shape, i) => ({ ...shape, ...SLICK, mass, vel, pos: [25, 48 * i - 120, 11.96] })),
      "slider",
    );
    const scene = { world: { ...WORLD, tickrate, ...world }, materials, joints, bodies: { ...bodies, ...sliders } };
    const ticks = Math.floor(Math.min(1, 600 / speed) * tickrate);
    expectNear(
      velocityErrors(await simulate(scene), Object.keys(sliders), ticks, () => vel),
      SLIDERS.map(() => 0),
      3,
    );
  });
});

test.each([
  ["a slope", [20, 30, 0], 600],
  ["a wall", [0, 40, 90], 0],
  ["a ceiling", [10, 70, 170], 0],
])("the shapes of %s are flush too", async (_, angles, gravity) => {
  const tiles = Object.values(row(["box", "mesh", "hull"])).map((tile) => ({
    ...tile,
    angles,
    pos: rotated(angles, tile.pos),
  }));
  const crate = {
    ...SLIDERS[0],
    ...SLICK,
    angles,
    pos: rotated(angles, [0, 0, 11.96]),
    vel: rotated(angles, [400, 0, 0]),
  };
  const sim = await simulate({ world: { ...WORLD, gravity }, materials, bodies: { ...named(tiles, "tile"), crate } });
  const wanted = (tick) => rotated(angles, [400 + (gravity * Math.sin(angles[0] / DEG) * tick) / RATES[66], 0, 0]);
  expectNear(velocityErrors(sim, ["crate"], 66, wanted), 0, 3);
});

test.each([100, 300])("a ball rolls over flush boxes at %d units/s and loses nothing", async (speed) => {
  const ball = { sphere: 8, pos: [0, 0, 8], vel: [speed, 0, 0], angVelVector: [0, (speed / 8) * DEG, 0] };
  const sim = await simulate({ world: WORLD, bodies: { ...row(["box"]), ball } });
  expectNear(
    velocityErrors(sim, ["ball"], 130, () => [speed, 0, 0]),
    0,
    0.5,
  );
});

test("a car drives over flush shapes as it does over the ground", async () => {
  const wheels = [-25, 25].flatMap((x) =>
    [-25, 25].map((y) => ({ type: "wheel", on: "car", at: [x, y, 0], direction: [0, 1, 0], inputs: { Go: 1 } })),
  );
  const car = { box: [70, 30, 6], pos: [0, 0, 15], mass: 100 };
  const [flat, tiled] = await Promise.all(
    [{ world: { ground: true } }, FLOORS["every kind of shape"]].map(({ world, bodies }) =>
      simulate({ world: { ...WORLD, ...world }, bodies: { ...bodies, car }, parts: named(wheels, "wheel") }),
    ),
  );
  const wanted = Array.from({ length: 300 }, () => flat.step() ?? vectorOf(flat, "car.vel"));
  expectNear(
    velocityErrors(tiled, ["car"], 300, (tick) => wanted[tick - 1]),
    0,
    2,
  );
  expect(tiled.signal("car.pos.x")).toBeGreaterThan(2 * 97);
});

test("a player walks over flush shapes at full speed", async () => {
  const parts = { bob: { type: "player", inputs: { Forward: 1 } } };
  const sim = await simulate({ ...FLOORS["every kind of shape"], world: WORLD, parts });
  sim.step(20);
  expectNear(
    velocityErrors(sim, ["bob"], 180, () => [200, 0, 0]),
    0,
    1,
  );
});

describe("a ramp of 15°", () => {
  const angles = [-15, 0, 0];
  const top = rotated(angles, [200, 0, 0]);
  const bodies = {
    floor: { box: [400, 100, 10], pos: [-200, 0, -5], frozen: true },
    ramp: { box: [200, 100, 10], angles, pos: rotated(angles, [100, 0, -5]), frozen: true },
    landing: { box: [2000, 100, 10], pos: [top[0] + 1000, 0, top[2] - 5], frozen: true },
  };

  test.each([0, 2, 3])("causes no ghost collision at its foot or at its top: slider %d", async (i) => {
    const slider = { ...SLIDERS[i], ...SLICK, pos: [-50, 0, 11.96], vel: [400, 0, 0] };
    const sim = await simulate({ world: WORLD, materials, bodies: { ...bodies, slider } });
    sim.step(60);
    // The foot takes the part of the velocity that is across the ramp, and the climb takes m·g·h.
    const cosine = Math.cos(15 / DEG);
    expectRatio(sim.signal("slider.vel.x"), Math.sqrt((400 * cosine) ** 2 - 2 * 600 * top[2]) * cosine, 0.06);
  });
});

describe.each(["box", "mesh"])("among flush shapes, of a %s", (kind) => {
  const floor = row([kind]);

  test.each([
    [0.5, 60],
    [3, 400],
    [60, 3000],
  ])("a step of %d units stops a crate at %d units/s", async (height, speed) => {
    const tile2 = { ...floor.tile2, ...SLABS[kind]([97, 300, 10 + 2 * height]) };
    const crate = { box: [60, 24, 8], ...SLICK, fixedRotation: true, pos: [80, 0, 4], vel: [speed, 0, 0] };
    const sim = await simulate({ world: WORLD, materials, bodies: { ...floor, tile2, crate } });
    sim.step(50);
    expect(sim.signal("crate.pos.x")).toBeLessThan(1.5 * 97 - 30 + 0.1);
    expect(sim.signal("crate.vel.x")).toBeLessThanOrEqual(0.01);
  });

  test("the last edge tips a plank whose middle is past it, and holds one whose middle is not", async () => {
    const plank = (y, overhang) => ({ box: [60, 10, 2], pos: [7.5 * 97 + overhang, y, 1] });
    const sim = await simulate({ world: WORLD, bodies: { ...floor, falls: plank(-50, 2), stays: plank(50, -2) } });
    sim.step(150);
    expect(sim.signal("falls.pos.z")).toBeLessThan(-50);
    expectNear(sim.signal("stays.pos.z"), 1, 0.06);
  });

  test("a seam holds a small ball that rests in it, or is shot at it", async () => {
    const marble = (y, z, speed) => ({ sphere: 1, material: "sand", pos: [48.5, y, z], vel: [0, 0, -speed] });
    const sim = await simulate({
      world: WORLD,
      bodies: { ...floor, rests: marble(0, 1, 0), shot: marble(9, 99, 4000) },
    });
    sim.step(100);
    expectNear(
      ["rests", "shot"].map((name) => vectorOf(sim, `${name}.pos`, ["x", "z"])),
      [48.5, 1, 48.5, 1],
      0.1,
    );
  });
});

test.each([0, 1e5, -9e6])("the ground holds a crate and stops a fast ball at x = y = %d", async (x) => {
  const bodies = {
    crate: { box: [24, 24, 24], pos: [x, x, 50] },
    ball: { sphere: 5, material: "sand", pos: [x + 99, x, 50], vel: [0, 0, -4000] },
  };
  const sim = await simulate({ bodies });
  sim.step(150);
  expectNear([sim.signal("crate.pos.z"), sim.signal("ball.pos.z")], [12, 5], 0.1);
});

test("a body that slides past the largest coordinate stays on the ground", async () => {
  const puck = { box: [99, 99, 20], ...SLICK, pos: [1e7 - 100, 0, 10], vel: [3000, 0, 0] };
  const sim = await simulate({ world: { airDensity: 0 }, materials, bodies: { puck } });
  sim.step(66);
  expect(sim.signal("puck.pos.x")).toBeGreaterThan(1e7 + 2000);
  expectNear(sim.signal("puck.pos.z"), 10, 0.1);
});
