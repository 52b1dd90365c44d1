import { describe, expect, test } from "vitest";
import { CapacityError } from "../../../runtime/index";
import { DT, expectNear, SPACE, simulate, T } from "../../support/simulation";

const many = (count, entry) => Object.fromEntries(Array.from({ length: count }, (_, i) => [`b${i}`, entry(i)]));

describe("sleep", () => {
  async function sleepsAt(sleep, motion, world) {
    const sim = await simulate({ world: { ...SPACE, sleep, ...world }, bodies: { a: { sphere: 5, ...motion } } });
    while (sim.ticks < 200 && !sim.signal("a.asleep")) sim.step();
    return sim.signal("a.asleep") ? sim.ticks : "never";
  }

  test.each([
    [undefined, { vel: [1.3, 0, 0] }, Math.ceil(0.5 * T)],
    [undefined, { vel: [1.36, 0, 0] }, "never"],
    [{ speed: 10, time: 2 }, { vel: [9, 0, 0] }, Math.ceil(2 * T)],
    [{ spin: 20 }, { angVelVector: [0, 19, 0] }, Math.ceil(0.5 * T)],
    [{ spin: 20 }, { angVelVector: [0, 21, 0] }, "never"],
    [{ time: 0 }, { vel: [2, 0, 0] }, "never"],
    [false, {}, "never"],
  ])("with %j, %j sleeps at tick %s", async (sleep, motion, tick) => {
    expect(await sleepsAt(sleep, motion)).toBe(tick);
  });

  test("nothing sleeps in mid-air, however weak the gravity", async () => {
    expect(await sleepsAt(undefined, {}, { gravity: 0.1 })).toBe("never");
  });
});

describe("substeps", () => {
  test.each([
    [{ maxTimeStep: 0.004 }, {}, 4],
    [{}, { maxTimeStep: 0.006 }, 3],
    [{ maxTimeStep: 0.0001, maxSubsteps: 5 }, {}, 5],
  ])("%j and %j split a tick in %i, and a fall is then x = g·h²·n(n + 1)/2", async (world, body, count) => {
    const sim = await simulate({ world: { ...SPACE, gravity: 600, ...world }, bodies: { a: { sphere: 5, ...body } } });
    sim.step(10);
    const n = 10 * count;
    expectNear(
      [sim.signal("world.substeps"), sim.signal("a.pos.z")],
      [count, (-600 * (DT / count) ** 2 * n * (n + 1)) / 2],
      1e-4,
    );
  });

  test("a sleeping body needs no substeps", async () => {
    const sim = await simulate({ bodies: { a: { box: [8, 8, 8], pos: [0, 0, 4], maxTimeStep: 0.005 } } });
    sim.step(100);
    expect(sim.signal("world.substeps")).toBe(1);
  });
});

describe("iterations", () => {
  const stack = many(10, (i) => ({ box: [12, 12, 12], pos: [0, 0, 6 + 12.1 * i], mass: 100 }));
  const settles = async (world, bodies) => {
    const sim = await simulate({ world, bodies });
    sim.step(600);
    return (
      sim.signal("world.awake") === 0 &&
      Object.entries(bodies).every(([name, { pos }]) => Math.abs(sim.signal(`${name}.pos.z`) - pos[2]) < 2)
    );
  };

  test("a stack gets extra iterations, and falls without them", async () => {
    const few = { stackIterations: 2, iterations: 2 };
    expect([
      await settles({}, stack),
      await settles(few, stack),
      await settles({ ...few, iterations: 80 }, stack),
    ]).toEqual([true, false, true]);
  });

  test.each([33, 100])("the stack stands at tick rate %i", async (tickrate) => {
    expect(await settles({ tickrate }, stack)).toBe(true);
  });

  test("a light body bears one 100 times its mass", async () => {
    expect(
      await settles(
        {},
        many(2, (i) => ({ box: [24, 24, 24], pos: [0, 0, 12 + 24 * i], mass: i ? 1000 : 10 })),
      ),
    ).toBe(true);
  });
});

test("contacts and awake bodies are signals, and the time spent on physics is measured", async () => {
  const sim = await simulate({
    bodies: { ...many(3, (i) => ({ box: [8, 8, 8], pos: [20 * i, 0, 4] })), high: { sphere: 1, pos: [0, 0, 9999] } },
  });
  const counts = () => [sim.signal("world.contacts"), sim.signal("world.awake")];
  expect(sim.physicsTime).toBe(0);
  sim.step(5);
  expect(counts()).toEqual([3, 4]);
  sim.step(100);
  expect(counts()).toEqual([0, 1]);
  expect(sim.physicsTime).toBeGreaterThan(0);
});

describe("exceeding the capacity", () => {
  test.each([
    ["contacts", many(330, (i) => ({ sphere: 50, pos: [i / 10, 0, 500] })), "more than 49152 contacts"],
    ["pairs", many(900, (i) => ({ sphere: 50, pos: [i / 100, 0, 500], mask: [] })), "pairs of bodies overlap"],
  ])("for %s is an error, after which the world can be restored and edited", async (_, bodies, message) => {
    const sim = await simulate({ bodies });
    const saved = sim.snapshot();
    expect(() => sim.step(3)).toThrow(
      expect.objectContaining({ constructor: CapacityError, message: expect.stringContaining(message) }),
    );
    expect(sim.ticks).toBe(1);
    sim.restore(saved);
    for (const name of Object.keys(bodies).slice(20)) sim.remove(name);
    sim.step(3);
    expect(sim.ticks).toBe(3);
  });

  test("for bodies is refused before any is added", async () => {
    const sim = await simulate({ bodies: many(10, () => ({ sphere: 1 })) });
    const more = Object.fromEntries(Array.from({ length: 15_995 }, (_, i) => [`c${i}`, { sphere: 1 }]));
    expect(() => sim.add({ bodies: more })).toThrow("16005 is too many: the limit is 16000");
  });
});
