import { describe, test } from "vitest";
import { DEG, DT, expectNear, expectRatio, simulate, T, withScript } from "../../support/simulation";

const TILE = { box: [48, 48, 4], pos: [0, 0, 2], mass: 100 };

async function frictionOf(material, ground, { world, materials } = {}) {
  const sim = await simulate({
    world: { airDensity: 0, ground, ...world },
    materials,
    bodies: { base: { ...TILE, material, vel: [900, 0, 0] } },
  });
  sim.step(20);
  return (900 - sim.signal("base.vel.x")) / (600 * 20 * DT);
}

test.each(Object.entries({ iron: 7500, lead: 11400, gold: 19300, water: 1000, mud: 1600, slime: 2000 }))(
  "a cubic metre of %s weighs %i kg",
  async (material, mass) => {
    const sim = await simulate({ bodies: { cube: { box: Array(3).fill(1 / 0.0254), material } } });
    expectRatio(sim.signal("cube.mass"), mass, 1e-9);
  },
);

test.each([
  ["aluminium", "aluminium", 1.9],
  ["aluminium", "steel", 0.61],
  ["steel", "aluminium", 0.61],
  ["brick", "brick", 0.65],
  ["diamond", "diamond", 0.1],
  ["gold", "gold", (2.5 + 4) / 2],
  ["steel", "steel", 0.74],
  ["wood", "stone", 0.4],
  ["stone", "stone", (0.4 + 0.7) / 2],
])("%s on %s has the tabled friction", async (material, ground, friction) => {
  expectRatio(await frictionOf(material, ground), friction, 0.01);
});

test.each([
  ["glass", "glass", 0.25, 0.94],
  ["glass", "metal", 0.4, 0.6],
  ["ice", "ice", 0.01, 0.1],
  ["rubber", "concrete", 0.64, 2.5],
  ["wood", "wood", 0.64, 0.375],
])("%s on %s multiplies, unless the scene asks for the table", async (material, ground, product, tabled) => {
  expectRatio(await frictionOf(material, ground), product, 0.01);
  expectRatio(await frictionOf(material, ground, { world: { frictionTable: true } }), tabled, 0.01);
});

test("a scene's materials can extend others, override built-in ones, and set values for pairs", async () => {
  const materials = {
    felt: { friction: 0.9, against: { ice: { friction: 0.3 } } },
    waxed: { like: "ice" },
    steel: { friction: 0.5 },
  };
  const pairs = [
    ["felt", "glass"],
    ["felt", "ice"],
    ["ice", "felt"],
    ["waxed", "felt"],
    ["steel", "steel"],
    ["aluminium", "steel"],
  ];
  const found = [];
  for (const [a, b] of pairs) found.push(await frictionOf(a, b, { materials }));
  expectNear(found, [0.45, 0.3, 0.3, 0.09, 0.25, 0.4], 0.003);
});

test("friction can be the average", async () => {
  expectRatio(await frictionOf("ice", "glass", { world: { combine: "average" } }), 0.3, 0.01);
});

describe("with a static friction of 0.9 and a sliding one of 0.4", () => {
  const pushed = (push) =>
    withScript(`after(0.2, () => onTick(() => body().${push}));`, {
      world: { gravity: 600, ground: "rubbertire" },
      materials: { sticky: { friction: 0.4, staticFriction: 0.9 } },
      base: { ...TILE, material: "sticky" },
    });

  test.each([
    [0.87, 0],
    [0.93, 0.53],
  ])("a push of %s g gives %s g", async (fraction, acceleration) => {
    const sim = await pushed(`applyForce(vec(${fraction * 60_000 * DT}, 0, 0))`);
    sim.step(40);
    const before = sim.signal("base.vel.x");
    sim.step(20);
    expectNear((sim.signal("base.vel.x") - before) / (600 * 20 * DT), acceleration, 0.005);
  });

  test.each([
    [0.87, 0],
    [0.93, 0.53],
  ])("a torque of %s times N·r gives %s of that, for r the distance of the corners", async (fraction, net) => {
    const unit = 60_000 * 24 * Math.SQRT2;
    const sim = await pushed(`applyTorque(vec(0, 0, ${fraction * unit * DT}))`);
    sim.step(40);
    const before = sim.signal("base.angVelVector.z");
    sim.step(10);
    expectNear((((sim.signal("base.angVelVector.z") - before) / DEG) * (T / 10) * 100 * 384) / unit, net, 0.01);
  });
});

test("each shape has its own material", async () => {
  const shapes = [
    { box: [48, 48, 2], at: [0, 0, -1], material: "ice" },
    { box: [48, 48, 2], at: [0, 0, 1], material: "rubber" },
  ];
  const tile = (y, roll) => ({ shapes, pos: [0, y, 2], angles: [0, 0, roll], vel: [900, 0, 0] });
  const sim = await simulate({ world: { airDensity: 0 }, bodies: { up: tile(0, 0), down: tile(99, 180) } });
  sim.step(20);
  expectNear(
    ["up", "down"].map((name) => (900 - sim.signal(`${name}.vel.x`)) / (12_000 * DT)),
    [0.08, 0.64],
    0.005,
  );
});
