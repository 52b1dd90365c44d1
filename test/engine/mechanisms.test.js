import { describe, expect, test } from "vitest";
import { chain } from "../support/contraptions";
import { conservationErrors, linkage, offAxis, pendulum, randomMechanism, VACUUM } from "../support/mechanics";
import { DEG, DT, expectNear, expectRatio, SPACE, simulate, vectorOf } from "../support/simulation";
import { runLength } from "../support/soak";

const SEEDS = runLength({ quick: [1, 2], soak: [1, 2, 3, 4, 5, 6] });
const LOOP_SEEDS = runLength({ quick: [7], soak: [7, 8, 9] });

/** A light body can be whipped past the game's spin limit, and the clamp then removes energy. */
const unlimited = (scene) => ({ ...scene, world: { ...scene.world, spinLimit: 100_000 } });

const driftsOf = async (scene, seconds = 10) => conservationErrors(await simulate(scene), scene, seconds);

async function expectEnergyKept(scene) {
  const { gain, loss } = await driftsOf(scene);
  expect(gain + loss).toBeLessThan(0.01);
}

const FOUR_BAR = [
  [0, 0],
  [20, 30],
  [90, 60],
  [100, 0],
];

describe("a frictionless mechanism keeps its energy within 1% for 10 s", () => {
  test.each([
    [1, 66],
    [2, 33],
    [2, 100],
    [5, 66],
  ])("a pendulum of %i rods at tick rate %i", (count, tickrate) => expectEnergyKept(pendulum(count, { tickrate })));

  test.each([
    ["axis", 20, 1],
    ["axis", 2, 50],
    ["rope", 2, 1000],
  ])("a chain on the joint %s, of %i links with a load of %i", (type, count, load) => {
    const { bodies, joints } = chain(type, count, load).scene;
    for (const body of Object.values(bodies)) body.collide = false;
    return expectEnergyKept(unlimited({ world: VACUUM, bodies, joints }));
  });

  test.each([
    ["four hinges", linkage(FOUR_BAR)],
    ["four hinges in a slanted plane", offAxis(linkage(FOUR_BAR))],
    ["four sockets", linkage(FOUR_BAR, "ballSocket")],
    [
      "a parallelogram, which swings through its dead centre",
      offAxis(
        linkage([
          [0, 0],
          [30, 40],
          [130, 40],
          [100, 0],
        ]),
      ),
    ],
    [
      "five hinges",
      linkage([
        [0, 0],
        [-10, 50],
        [40, 90],
        [80, 50],
        [60, 0],
      ]),
    ],
  ])("a closed loop of %s", (_, scene) => expectEnergyKept(scene));

  test.each(SEEDS)("a random tree that hangs from the world (%i)", (seed) =>
    expectEnergyKept(unlimited(randomMechanism(seed, { isAnchored: true, tickrate: [33, 66, 100][seed % 3] }))),
  );

  test.each(LOOP_SEEDS)("a random mechanism with a loop (%i)", (seed) =>
    expectEnergyKept(unlimited(randomMechanism(seed, { isAnchored: true, loops: 1 }))),
  );

  test.each(SEEDS)("a free mechanism, which also keeps its linear and angular momentum (%i)", async (seed) => {
    const { gain, loss, momentum, angular } = await driftsOf(
      unlimited(randomMechanism(seed, { isAnchored: false, loops: seed % 2 })),
    );
    expect(gain + loss).toBeLessThan(0.01);
    expect(Math.max(momentum, angular)).toBeLessThan(0.001);
  });

  test.each([0, 0.8])("a pendulum on a stand that rests on ground of friction %f", async (friction) => {
    const scene = {
      world: { airDensity: 0 },
      materials: { foot: { friction } },
      bodies: {
        stand: { box: [200, 200, 10], pos: [0, 0, 5], mass: 100, material: "foot" },
        rod: { box: [100, 4, 4], pos: [50, 0, 150], mass: 10 },
      },
      joints: { pivot: { type: "axis", a: "rod", b: "stand", at: [0, 0, 150], axis: [0, 1, 0] } },
    };
    const sim = await simulate(scene);
    const { gain, loss } = conservationErrors(sim, scene, 10);
    expect(gain + loss).toBeLessThan(0.01);
    // Friction keeps the stand in place. Without friction, the common mass centre stays in place.
    const [stand, rod] = [sim.signal("stand.pos.x"), sim.signal("rod.pos.x")];
    expectNear(friction ? stand : (100 * stand + 10 * (rod - 50)) / 110, 0, 0.1);
  });
});

test.each(SEEDS)("a mechanism that reaches the spin limit gains no energy (%i)", async (seed) => {
  expect((await driftsOf(randomMechanism(seed, { isAnchored: true }), 5)).gain).toBeLessThan(0.002);
});

/** A rod of 10 kg that spins about its end. Its moment there is m·(100² + 4²)/12 + m·50². */
const spinningRod = (speed, joint) => ({
  world: SPACE,
  bodies: {
    rod: { box: [100, 4, 4], pos: [50, 0, 0], mass: 10, vel: [0, (50 * speed) / DEG, 0], angVelVector: [0, 0, speed] },
  },
  joints: { pivot: { type: "axis", a: "rod", at: [0, 0, 0], ...joint } },
});
const ROD_MOMENT = (10 * (100 ** 2 + 4 ** 2)) / 12 + 10 * 50 ** 2;

describe("a spinning joint", () => {
  test.each([360, 3400])(
    "at %i deg/s reports its speed, and the mean centripetal force over the step",
    async (speed) => {
      const sim = await simulate(spinningRod(speed));
      sim.step(300);
      const half = (speed * DT) / DEG / 2;
      expectRatio(sim.signal("pivot.speed"), speed, 0.001);
      expectRatio(sim.signal("pivot.force"), (10 * 50 * (speed / DEG) ** 2 * Math.sin(half)) / half, 0.02);
      const [pos, vel] = [vectorOf(sim, "rod.pos"), vectorOf(sim, "rod.vel")];
      expectNear(vel, [(-pos[1] * speed) / DEG, (pos[0] * speed) / DEG, 0], speed / 1000);
    },
  );
});

describe("physical losses are kept", () => {
  test("friction slows a hinge by its torque divided by the moment of inertia", async () => {
    const sim = await simulate(spinningRod(720, { friction: 2 }));
    sim.step(200);
    expectRatio(sim.signal("pivot.speed"), 720 - ((2 * 27012.1) / ROD_MOMENT) * DEG * 200 * DT, 0.005);
  });

  test("a ball whose rope becomes taut keeps only its tangential speed", async () => {
    const sim = await simulate({
      world: SPACE,
      bodies: { ball: { sphere: 2, pos: [60, 0, 0], vel: [0, 200, 0] } },
      joints: { line: { type: "rope", a: "ball", to: [0, 0, 0], length: 100 } },
    });
    sim.step(300);
    expectRatio(Math.hypot(...vectorOf(sim, "ball.vel")), (200 * 60) / 100, 0.001);
  });

  test("friction holds a bead on a spinning rail, against the centrifugal force", async () => {
    const spin = [0, 0, 180];
    const sim = await simulate({
      world: SPACE,
      bodies: {
        rail: { box: [200, 4, 4], mass: 50, angVelVector: spin },
        bead: { sphere: 2, mass: 1, pos: [50, 0, 0], vel: [0, 50 * Math.PI, 0], angVelVector: spin },
      },
      joints: {
        pivot: { type: "axis", a: "rail" },
        slide: { type: "slider", a: "bead", b: "rail", axis: [1, 0, 0], friction: 1000 },
      },
    });
    sim.step(600);
    expectNear(sim.signal("slide.length"), 0, 0.1);
    expectRatio(sim.signal("slide.force"), 50 * Math.PI ** 2, 0.01);
  });
});

describe.each([33, 66])("at tick rate %i, no joint passes its limit", (tickrate) => {
  async function extremes(body, joint, read, world) {
    const bodies = { a: { box: [60, 4, 4], mass: 20, pos: [0, 0, 2], ...body } };
    const sim = await simulate({
      world: { ...SPACE, tickrate, ...world },
      bodies,
      joints: { j: { a: "a", ...joint } },
    });
    const values = Array.from({ length: 30 }, () => sim.step() ?? read(sim));
    return [Math.min(...values), Math.max(...values)];
  }

  test.each([
    [3400, -170, 170, 0],
    [-3400, -179, 179, 0],
    [3400, -5, 5, 0],
    [-3000, -170, 180, 0.5],
  ])("a hinge at %i deg/s, from %i to %i, with friction %f", async (speed, min, max, friction) => {
    const range = await extremes({ angVelVector: [0, 0, speed] }, { type: "axis", min, max, friction }, (sim) =>
      sim.signal("j.angle"),
    );
    expectNear(range[speed > 0 ? 1 : 0], speed > 0 ? max : min, 0.05);
    expect(Math.sign(range[0])).toBe(Math.sign(range[1]));
  });

  test("a hinge whose body slides on the ground", async () => {
    const bar = { angVelVector: [0, 0, 3400], material: "gmod_ice" };
    const range = await extremes(bar, { type: "axis", min: -170, max: 170 }, (sim) => sim.signal("j.angle"), {
      ground: true,
    });
    expectNear(range[1], 170, 0.05);
    expect(range[0]).toBeGreaterThan(0);
  });

  test.each([0, 5000])("a slider with friction %i", async (friction) => {
    const joint = { type: "slider", min: -10, max: 25, friction };
    expectNear((await extremes({ vel: [0, 0, 3000] }, joint, (sim) => sim.signal("j.length")))[1], 25, 0.05);
  });

  test("a socket's swing and twist", async () => {
    const joint = { type: "ballSocket", swing: 40, twist: 170 };
    expectNear(
      (await extremes({ angVelVector: [0, 3000, 0] }, joint, (sim) => sim.signal("a.angles.pitch")))[1],
      40,
      0.05,
    );
    const twists = await extremes({ angVelVector: [0, 0, 3000] }, joint, (sim) => sim.signal("a.angles.yaw"));
    expectNear(twists[1], 170, 0.05);
    expect(twists[0]).toBeGreaterThan(0);
  });

  test("a rope and a socket whose body slides on the ground", async () => {
    const ground = { ground: true, gravity: 600 };
    const rope = { type: "rope", to: [-10, 0, 2], length: 130 };
    const lengths = await extremes(
      { vel: [1000, 0, 0], material: "gmod_ice" },
      rope,
      (sim) => sim.signal("j.length"),
      ground,
    );
    expectNear(lengths[1], 130, 0.3);
    const bar = { angVelVector: [0, 0, 1500], material: "gmod_ice" };
    const twists = await extremes(bar, { type: "ballSocket", twist: 170 }, (sim) => sim.signal("a.angles.yaw"), ground);
    expectNear(twists[1], 170, 0.6);
    expect(twists[0]).toBeGreaterThan(0);
  });

  test("a rope", async () => {
    const joint = { type: "rope", to: [0, 0, 50], length: 80 };
    expectNear((await extremes({ vel: [500, 0, -3000] }, joint, (sim) => sim.signal("j.length")))[1], 80, 0.05);
  });
});

describe("an elastic with no damping keeps its amplitude", () => {
  test.each([
    [500, 10],
    [50_000, 10],
    [50_000, 0.5],
  ])("at %i kg/s² between two bodies of %f kg", async (constant, mass) => {
    const sim = await simulate({
      world: SPACE,
      bodies: { a: { sphere: 2, mass: 2 * mass, pos: [-30, 0, 0] }, b: { sphere: 2, mass: 2 * mass, pos: [30, 0, 0] } },
      joints: { spring: { type: "elastic", a: "a", b: "b", constant, damping: 0, length: 55 } },
    });
    sim.step(600);
    const widest = Math.max(...Array.from({ length: 200 }, () => sim.step() ?? sim.signal("spring.length")));
    // Semi-implicit Euler swings wider than its first stretch, by 1/√(1 − (ωh/2)²).
    const phase = (Math.sqrt(constant / mass) * DT) / sim.signal("world.substeps");
    expectRatio(widest - 55, 5 / Math.sqrt(1 - (phase / 2) ** 2), 0.01);
  });
});

test("two spinning bodies that a script's forceweld joins keep their spin", async () => {
  const half = (side) => ({
    box: [40, 4, 4],
    pos: [20 * side, 0, 0],
    mass: 10,
    vel: [0, (side * 20 * 1500) / DEG, 0],
    angVelVector: [0, 0, 1500],
  });
  const chips = { welder: { on: "a", source: 'weld(body("a"), body("b"), 1e6);' } };
  const sim = await simulate({ world: SPACE, bodies: { a: half(1), b: half(-1) }, chips });
  sim.step(600);
  expectRatio(sim.signal("a.angVelVector.z"), 1500, 0.005);
  expectNear(Math.hypot(...vectorOf(sim, "a.pos")), 20, 0.01);
});
