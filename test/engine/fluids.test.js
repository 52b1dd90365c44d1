import { describe, expect, test } from "vitest";
import { CONDITIONS } from "../support/devices";
import {
  anglesOf,
  DEG,
  DT,
  evaluate,
  expectNear,
  expectRatio,
  SPACE,
  simulate,
  T,
  vectorOf,
} from "../support/simulation";

const [AIR, AIR_SPIN, WATER] = [8.18205e-6, 8.1205e-6, 3.2737e-5];
const DEEP = [{ level: 10_000 }];
const SEA = { airDensity: 0, ground: false, water: [{ level: 0 }] };

// The slab is 48 × 24 × 12, so its projected area along X is 288 unit².
describe.each(CONDITIONS)("at tick rate $tickrate and $mass kg", ({ rig, mass, dt, Iz }) => {
  const slowing = async (world, base) => {
    const sim = await rig({ world, base: { vel: [300, 0, 0], ...base } });
    sim.step();
    return ((300 - sim.signal("base.vel.x")) * mass) / dt;
  };
  const braking = async (world, base) => {
    const sim = await rig({ world, base: { angVelVector: [0, 0, 20 * DEG], ...base } });
    sim.step();
    return ((20 - sim.signal("base.angVelVector.z") / DEG) * Iz) / dt;
  };

  test("drag is c·A·v², and air acts under water too", async () => {
    expectRatio(await slowing({ water: DEEP }), WATER * 288 * 300 ** 2, 0.005);
    expectRatio(await slowing({ water: DEEP, airDensity: 3 }), (WATER + 3 * AIR) * 288 * 300 ** 2, 0.005);
  });

  test("drag against spin is c·h·ω²·S⁴/32", async () => {
    const paddle = (12 * 400 * 48 ** 4) / 32;
    expectRatio(await braking({ airDensity: 3 }), 3 * AIR_SPIN * paddle, 0.002);
    expectRatio(await braking({ water: DEEP }), WATER * paddle, 0.002);
  });

  test("wind, wind areas and flow shift the velocity that drag sees", async () => {
    const windAreas = [
      { min: [-50, -50, 0], max: [50, 50, 200], wind: [-150, 0, 0] },
      { min: [60, -50, 0], max: [99, 50, 200], wind: [999, 0, 0] },
    ];
    expectRatio(await slowing({ airDensity: 2, wind: [-50, 0, 0], windAreas }), 2 * AIR * 288 * 500 ** 2, 0.005);
    expectRatio(await slowing({ water: [{ ...DEEP[0], flow: [700, 0, 0] }] }), -WATER * 288 * 400 ** 2, 0.005);
  });

  test("the water's resistance and the body's scale multiply", async () => {
    const force = await slowing({ water: [{ ...DEEP[0], resistance: 6 }] }, { waterResistanceScale: 0.5 });
    expectRatio(force, 3 * WATER * 288 * 300 ** 2, 0.005);
  });

  test("drag can be switched off, for all motion or for all but spin", async () => {
    const world = { water: DEEP, airDensity: 2 };
    expectNear([await slowing(world, { drag: false }), await slowing(world, { drag: "spin" })], [0, 0], 2);
    expectNear(await braking(world, { drag: false }), 0, mass / 4);
    expect(await braking(world, { drag: "spin" })).toBeGreaterThan(WATER * 150 * 48 ** 4);
  });

  test("drag under the threshold is skipped", async () => {
    const acceleration = (2 * AIR * 288 * 300 ** 2) / mass;
    expectNear(await slowing({ airDensity: 2, dragThreshold: 1.01 * acceleration }), 0, 2);
    expectRatio(await slowing({ airDensity: 2, dragThreshold: 0.99 * acceleration }), acceleration * mass, 0.01);
  });

  test.each([
    ["by its material", { material: "wood" }, {}, () => 1000 / 700],
    ["by its own density", { material: "wood", density: 250, mass: undefined }, {}, () => 4],
    ["by its volume", { buoyancy: "volume" }, {}, () => (1000 * 48 * 24 * 12 * 0.0254 ** 3) / mass],
    ["with the water scaled", { material: "wood", waterDensityScale: 0.9 }, { density: 100 }, () => 90 / 700],
  ])("buoyancy is m·g times the ratio of densities, %s", async (_, base, water, ratio) => {
    const sim = await rig({ world: { gravity: 600, water: [{ ...DEEP[0], ...water }] }, base });
    sim.step();
    expectRatio(sim.signal("base.vel.z"), 600 * (Math.min(ratio(), 12 / (600 * dt * dt)) - 1) * dt, 1e-4);
  });

  test("air gives buoyancy when airBuoyancy is set", async () => {
    const sim = await rig({ world: { gravity: 600, airBuoyancy: 70 }, base: { material: "wood" } });
    sim.step();
    expectRatio(sim.signal("base.vel.z"), -540 * dt, 1e-5);
  });
});

describe("floating", () => {
  const cone = [[0, 0, -20], ...[0, 90, 180, 270].map((a) => [20 * Math.cos(a / DEG), 20 * Math.sin(a / DEG), 10])];

  test.each([
    ["a box", { box: [40, 30, 20], pos: [0, 0, 4] }, 0.3],
    ["a box on edge", { box: [20, 20, 20], angles: [0, 0, 45], pos: [0, 0, 5] }, (10 * Math.SQRT2 - 5) ** 2 / 400],
    ["a sphere", { sphere: 10, pos: [0, 0, 4] }, (36 * (30 - 6)) / 4000],
    [
      "a lying cylinder",
      { cylinder: { radius: 10, height: 30 }, angles: [90, 0, 0], pos: [0, 0, 5] },
      1 / 3 - Math.sqrt(3) / (4 * Math.PI),
    ],
    ["a standing capsule", { capsule: { radius: 5, height: 30 }, pos: [0, 0, 5] }, (5 + 10 / 3) / (20 + 20 / 3)],
    ["a pyramid on its tip", { hull: cone }, (20 / 30) ** 3],
  ])("%s has buoyancy in proportion to its submerged fraction", async (_, shape, fraction) => {
    const sim = await simulate({ world: SEA, bodies: { base: { ...shape, density: 500 } } });
    sim.step();
    expectNear((sim.signal("base.vel.z") * T + 600) / 1200, fraction, 0.003);
  });

  test("a raft that is tipped rocks with the period of its metacentre, and damping brings it level", async () => {
    const raft = { box: [60, 200, 10], density: 500, angles: [2, 0, 0] };
    const sim = await simulate({
      world: SEA,
      bodies: { raft, damped: { ...raft, pos: [500, 0, 0], angles: [40, 0, 0], waterDamping: 4 } },
    });
    // GM = B²/(12·draught) − draught/2, and ω² = g·GM/k².
    const omega = Math.sqrt((600 * (3600 / 60 - 2.5)) / (3700 / 12));
    const half = Math.round((Math.PI / omega) * T);
    sim.step(half);
    expectNear(sim.signal("raft.angles.pitch"), 2 * Math.cos(omega * (half + 0.5) * DT), 0.03);
    sim.step(600);
    expectNear([anglesOf(sim, "damped")[0], sim.signal("damped.pos.z"), sim.signal("damped.asleep")], [0, 0, 1], 0.15);
  });

  test("a boat with a lead keel rights itself from upside down", async () => {
    const shapes = [
      { box: [100, 24, 24], density: 200 },
      { box: [40, 3, 6], at: [0, 0, -30], material: "lead" },
    ];
    const sim = await simulate({ world: SEA, bodies: { boat: { shapes, angles: [0, 0, 170], waterDamping: 2 } } });
    sim.step(1000);
    expectNear(sim.signal("boat.angles.roll"), 0, 1);
  });

  test("a body far lighter than the water it displaces floats on top, and stays there", async () => {
    const sim = await simulate({
      world: { ...SEA, airDensity: 2 },
      bodies: { foam: { box: [48, 48, 48], pos: [0, 0, -100], mass: 0.01, buoyancy: "volume" } },
    });
    sim.step(1500);
    expectNear(sim.signal("foam.pos.z"), 24, 1);
  });

  test("a body floats on a tilted water surface", async () => {
    const water = [{ level: 0, normal: [-1, 0, 2] }];
    const sim = await simulate({
      world: { ...SEA, water },
      bodies: { ball: { sphere: 10, density: 500, pos: [200, 0, 100] } },
    });
    sim.step(30);
    expectNear(vectorOf(sim, "ball.pos"), [200, 0, 100], 0.01);
  });
});

describe("volumes", () => {
  const pool = { ...SEA, water: [{ level: 0, min: [-100, -100], max: [100, 100], depth: 200 }] };
  const wood = (pos, rest) => ({ box: [10, 10, 10], material: "wood", pos, ...rest });

  test("water ends at its sides and its bottom, and the later of two overlapping volumes applies", async () => {
    const water = [...pool.water, { level: 0, min: [-100, 50], max: [100, 100], density: 1400 }];
    const bodies = {
      inside: wood([0, 0, -50]),
      beside: wood([120, 0, -50]),
      below: wood([0, 0, -250]),
      salty: wood([0, 70, -50]),
    };
    const sim = await simulate({ world: { ...pool, water }, bodies });
    sim.step();
    expectNear(
      Object.keys(bodies).map((name) => sim.signal(`${name}.vel.z`) * T),
      [(600 * 3) / 7, -600, -600, 600],
      0.01,
    );
  });

  test("with samplePerShape, each shape samples the water at its own centre", async () => {
    const shapes = [
      { box: [10, 10, 10], at: [-40, 0, 0] },
      { box: [10, 10, 10], at: [40, 0, 0] },
    ];
    const straddling = (y, samplePerShape) => ({ shapes, material: "wood", pos: [110, y, -50], samplePerShape });
    const sim = await simulate({ world: pool, bodies: { whole: straddling(0, false), apart: straddling(50, true) } });
    sim.step();
    expectNear([sim.signal("whole.vel.z") * T, sim.signal("apart.vel.z") * T], [-600, 600 * (5 / 7 - 1)], 0.01);
  });
});

describe("entering water", () => {
  const dive = async (mass, water) => {
    const sim = await simulate({
      world: { ...SPACE, water: [{ level: 0, ...water }] },
      bodies: { base: { box: [24, 24, 24], pos: [0, 0, 20], vel: [0, 0, -1000], mass } },
    });
    return [1, 2, 3].map(() => {
      sim.step();
      return -sim.signal("base.vel.z");
    });
  };

  test("costs `entry` seconds of drag, once", async () => {
    const [free, splashed, later] = await dive(1000, { entry: 2 });
    expectNear([free, splashed], [1000, 1000 - 2 * WATER * 576 * 1000], 0.2);
    expectNear(later, splashed, 0.3);
  });

  test("can stop a body, and never reverses it", async () => {
    expectNear((await dive(1)).slice(1), [0, 0], 0.01);
  });
});

test.each([0.001, 0.05, 1])("air, water and damping together never reverse %s kg, nor its spin", async (mass) => {
  const motion = { mass, vel: [3000, 500, 0], angVelVector: [0, 0, 3000], linearDamping: 50, angularDamping: 50 };
  const sim = await simulate({
    world: { ...SPACE, airDensity: 50, water: DEEP },
    bodies: { base: { box: [48, 48, 48], ...motion } },
  });
  for (let i = 0; i < 5; i++) {
    sim.step();
    expect(Math.min(...vectorOf(sim, "base.vel"), ...vectorOf(sim, "base.angVelVector"))).toBeGreaterThan(-0.01);
  }
});

test("the drag on a light sail welded to a heavy boat uses the sail's full area", async () => {
  const sim = await simulate({
    world: { ...SPACE, airDensity: 2, wind: [1000, 0, 0] },
    bodies: { boat: { sphere: 1, mass: 999, drag: false }, sail: { box: [1, 100, 100], mass: 1 } },
    joints: { mast: { type: "weld", a: "sail", b: "boat" } },
  });
  sim.step();
  expectRatio(sim.signal("boat.vel.x"), (2 * AIR * 1e4 * 1e6 * DT) / 1000, 1e-4);
});

test("a gust wakes a sleeping body, and a slow current keeps one awake", async () => {
  const sim = await simulate({
    world: { ground: "ice", water: [{ level: 900, min: [500, -99], max: [999, 99], depth: 800, flow: [30, 0, 0] }] },
    bodies: {
      leaf: { box: [20, 20, 20], pos: [0, 0, 10], mass: 1 },
      whale: { sphere: 20, pos: [600, 0, 500], density: 1000 },
    },
    timeline: [{ at: 2, set: { "world.wind": [0, 400, 0] } }],
  });
  sim.step(130);
  expect([sim.signal("leaf.asleep"), sim.signal("whale.asleep")]).toEqual([1, 0]);
  sim.step(66);
  expect(sim.signal("leaf.vel.y")).toBeGreaterThan(100);
});

test("a ranger hits water with hitWater, and reports the material that it hits", async () => {
  const look = (x, options) =>
    `((r) => [r.distance, r.material, r.hitWorld])(rangerOffset(vec(${x}, 0, 100), vec(${x}, 0, -50), ${options}))`;
  const shapes = [
    { box: [10, 10, 10], material: "wood" },
    { box: [10, 10, 10], at: [10, 0, 0], material: "gold" },
  ];
  const setup = {
    world: { ground: "sand", water: [{ level: 30, min: [-50, -50], max: [50, 50] }] },
    bodies: { pair: { shapes, pos: [200, 0, 5], frozen: true } },
  };
  const [wet, dry, beside, hull, wood, gold] = await evaluate(
    `[${[look(0, "{ hitWater: true }"), look(0, "{}"), look(60, "{ hitWater: true }"), look(0, "{ hitWater: true, hull: vec(8) }"), look(200, "{}"), look(210, "{}")]}]`,
    setup,
  );
  expect([wet, dry, beside, hull].map(([distance, ...rest]) => [Math.round(distance), ...rest])).toEqual([
    [70, "water", true],
    [100, "sand", true],
    [100, "sand", true],
    [66, "water", true],
  ]);
  expect([wood[1], gold[1]]).toEqual(["wood", "gold"]);
});

test("a ranger part hits water with hitWater, and reports its material", async () => {
  const sim = await simulate({
    world: { water: [{ level: 30 }] },
    parts: { sonar: { type: "ranger", at: [0, 0, 100], direction: [0, 0, -1], hitWater: true } },
  });
  expectNear(sim.signal("sonar.Dist"), 70, 1e-6);
  expect(sim.signal("sonar.Material")).toBe("water");
});

test("a fin in a wind gets the same force as a fin that moves through still air", async () => {
  const fin = { type: "fin", on: "wing", law: "guide" };
  const gain = async (wind, vel) => {
    const sim = await simulate({
      world: { ...SPACE, wind },
      bodies: { wing: { box: [9, 9, 1], vel } },
      parts: { fin },
    });
    sim.step();
    return sim.signal("wing.vel.z") - vel[2];
  };
  const lift = Math.atan2(10, 300) * DEG * Math.hypot(300, 10) * DT;
  expectNear([await gain([-300, 0, 10], [0, 0, 0]), await gain([0, 0, 0], [300, 0, -10])], [lift, lift], 1e-4);
});
