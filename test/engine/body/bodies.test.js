import { describe, expect, test } from "vitest";
import {
  anglesOf,
  DEG,
  DT,
  evaluate,
  expectNear,
  RATES,
  rotated,
  SLAB,
  SLAB_MOMENTS,
  SPACE,
  simulate,
  T,
  vectorOf,
  withScript,
} from "../../support/simulation";
import { IS_SOAK } from "../../support/soak";

const VACUUM = { airDensity: 0 };

/** Each shape, with a test of whether a point is inside it. */
const SHAPES = [
  [{ box: [20, 12, 30] }, (x, y, z) => Math.abs(x) < 10 && Math.abs(y) < 6 && Math.abs(z) < 15, 15],
  [{ sphere: 12 }, (x, y, z) => Math.hypot(x, y, z) < 12, 12],
  [{ cylinder: { radius: 12, height: 10 } }, (x, y, z) => Math.hypot(x, y) < 12 && Math.abs(z) < 5, 5],
  [{ capsule: { radius: 8, height: 30 } }, (x, y, z) => Math.hypot(x, y, Math.max(0, Math.abs(z) - 7)) < 8, 15],
];

/** Volume and moments per kilogram, by summing over a fine grid. */
function integrate(inside) {
  const step = 0.25;
  const sums = [0, 0, 0];
  let cells = 0;
  for (let x = -16 + step / 2; x < 16; x += step) {
    for (let y = -16 + step / 2; y < 16; y += step) {
      for (let z = -16 + step / 2; z < 16; z += step) {
        if (!inside(x, y, z)) continue;
        cells++;
        sums[0] += y * y + z * z;
        sums[1] += x * x + z * z;
        sums[2] += x * x + y * y;
      }
    }
  }
  return { volume: cells * step ** 3, moments: sums.map((sum) => sum / cells) };
}

describe.each(SHAPES)("%j", (shape, inside, halfHeight) => {
  const base = { box: undefined, ...shape };

  test("mass is density times volume, and inertia is ∫r² dm in kg·m²", async () => {
    const { volume, moments } = integrate(inside);
    const [mass, inertia] = await evaluate("[body().mass(), body().inertia()]", {
      base: { ...base, mass: undefined, material: "wood" },
    });
    expectNear(mass / (700 * volume * 0.0254 ** 3), 1, 0.003);
    expectNear(
      inertia.map((moment, i) => moment / (mass * moments[i] * 0.0254 ** 2)),
      [1, 1, 1],
      0.003,
    );
  });

  test("the body comes to rest on the ground at half its height, and sleeps", async () => {
    const sim = await simulate({ bodies: { base: { ...shape, pos: [0, 0, halfHeight + 2] } } });
    sim.step(200);
    expectNear(sim.signal("base.pos.z"), halfHeight, 0.06);
    expect(sim.signal("base.asleep")).toBe(1);
  });
});

test.each([...Object.entries(RATES), ["50", 50]])(
  "at tick rate %s, a fall is v = −g·n·dt and z = −g·dt²·n(n+1)/2",
  async (tickrate, t) => {
    const sim = await simulate({
      world: { ...SPACE, gravity: 600, tickrate: Number(tickrate) },
      bodies: { base: SLAB },
    });
    sim.step(40);
    expectNear(
      [sim.signal("base.vel.z"), sim.signal("base.pos.z")],
      [(-600 * 40) / t, 100 - (600 * 820) / t ** 2],
      0.002,
    );
  },
);

test("mass is clamped to 0.001–50,000 kg", async () => {
  const sim = await simulate({
    bodies: { light: { sphere: 1, mass: 1e-9 }, heavy: { sphere: 1, mass: 1e9, pos: [9, 0, 0] } },
  });
  expect([sim.signal("light.mass"), sim.signal("heavy.mass")]).toEqual([0.001, 50000]);
});

test("a frozen body ignores gravity, pushes and impacts", async () => {
  const sim = await withScript("onTick(() => body().applyOffsetForce(vec(1e5, 0, 0), vec(0, 9, 0)))", {
    world: { gravity: 600 },
    base: { frozen: true, vel: [5, 0, 0] },
    bodies: { ball: { sphere: 5, pos: [0, 0, 130], mass: 9000 } },
  });
  sim.step(100);
  expectNear([vectorOf(sim, "base.pos"), anglesOf(sim, "base")], [0, 0, 100, 0, 0, 0], 1e-5);
  expectNear(sim.signal("ball.pos.z"), 111, 0.06);
});

test("the speed and spin limits are settings, and bound the length of each vector", async () => {
  const sim = await simulate({
    world: { ...SPACE, speedLimit: 500, spinLimit: 100 },
    bodies: { base: { sphere: 5, vel: [3000, 4000, 0], angVelVector: [0, 600, 800] } },
  });
  sim.step();
  expectNear([vectorOf(sim, "base.vel"), vectorOf(sim, "base.angVelVector")], [300, 400, 0, 0, 60, 80], 0.001);
});

test("a free symmetric top precesses at ωz·(Iz − Ix)/Ix in its own frame", async () => {
  const sim = await simulate({
    world: SPACE,
    bodies: { top: { box: [40, 40, 4], mass: 10, angVelVector: [10, 0, 90] } },
  });
  sim.step(66);
  const phase = ((90 * (3200 - 1616)) / 1616 / DEG) * 66 * DT;
  expectNear(vectorOf(sim, "top.angVelVector"), [10 * Math.cos(phase), 10 * Math.sin(phase), 90], 0.25);
});

test("a tumbling body keeps the length of its angular momentum, and nearly its direction", async () => {
  const sim = await simulate({ world: SPACE, bodies: { base: { ...SLAB, angVelVector: [30, 90, 20] } } });
  const momentum = () =>
    rotated(
      anglesOf(sim, "base"),
      vectorOf(sim, "base.angVelVector").map((w, i) => w * SLAB_MOMENTS[i]),
    );
  const before = momentum();
  sim.step(200);
  const size = Math.hypot(...before);
  expectNear(Math.hypot(...momentum()) / size, 1, 1e-4);
  expectNear(momentum(), before, 0.02 * size);
});

test("air drag gives a terminal speed of √(m·g / (8.18205e-6·A·ρ)), with A the projected area", async () => {
  const sim = await simulate({
    world: { ground: false, airDensity: 4 },
    bodies: {
      ball: { sphere: 20, mass: 1 },
      edge: { box: [40, 40, 40], angles: [45, 0, 0], pos: [200, 0, 0], mass: 1 },
    },
  });
  sim.step(300);
  const terminal = (area) => -Math.sqrt(600 / (8.18205e-6 * area * 4));
  expectNear(
    [sim.signal("ball.vel.z"), sim.signal("edge.vel.z")],
    [terminal(Math.PI * 400), terminal(1600 * Math.SQRT2)],
    0.01,
  );
});

test("drag stops a light body and does not reverse it", async () => {
  const sim = await simulate({ world: { gravity: 0 }, bodies: { base: { ...SLAB, mass: 0.001, vel: [4000, 0, 0] } } });
  sim.step();
  expectNear(sim.signal("base.vel.x"), 0, 0.001);
});

test("friction multiplies: a sliding box slows at μ₁·μ₂·g", async () => {
  const sim = await simulate({
    world: { ...VACUUM, ground: "glass" },
    bodies: { base: { box: [48, 48, 4], pos: [0, 0, 2], vel: [600, 0, 0], material: "wood" } },
  });
  sim.step(50);
  expectNear(sim.signal("base.vel.x"), 600 - (0.5 * 0.8 * 600 * 50) / T, 0.5);
});

test.each([
  ["metal", 0.25 * 0.2],
  ["gmod_bouncy", 1],
])("elasticity multiplies, up to 1: %s on concrete", async (material, bounce) => {
  const sim = await simulate({
    world: { ...VACUUM, gravity: 0 },
    bodies: { ball: { sphere: 6, pos: [0, 0, 50], vel: [0, 0, -300], material } },
  });
  sim.step(30);
  expectNear(sim.signal("ball.vel.z"), 300 * bounce, 0.1);
});

test("a body at the speed limit does not pass through a thin wall", async () => {
  const sim = await simulate({
    world: SPACE,
    bodies: { ball: { sphere: 3, vel: [4000, 0, 0] }, wall: { box: [1, 99, 99], pos: [150, 0, 0], frozen: true } },
  });
  sim.step(10);
  expect(sim.signal("ball.pos.x")).toBeLessThan(150);
});

test("a sleeping body falls when its support is removed", async () => {
  const sim = await simulate({
    bodies: { table: { box: [40, 40, 40], pos: [0, 0, 20], frozen: true }, cup: { box: [4, 4, 4], pos: [0, 0, 42] } },
  });
  sim.step(100);
  expect(sim.signal("cup.asleep")).toBe(1);
  sim.remove("table");
  sim.step(100);
  expectNear(sim.signal("cup.pos.z"), 2, 0.06);
});

test.runIf(IS_SOAK)("10,000 boxes all rest on the ground", async () => {
  const entries = Array.from({ length: 10_000 }, (_, i) => [
    `b${i}`,
    { box: [4, 4, 4], pos: [(i % 100) * 8, Math.floor(i / 100) * 8, 3] },
  ]);
  const sim = await simulate({ bodies: Object.fromEntries(entries) });
  sim.step(20);
  expectNear(
    sim.bodies().map(({ pos }) => pos[2]),
    Array(10_000).fill(2),
    0.1,
  );
});
