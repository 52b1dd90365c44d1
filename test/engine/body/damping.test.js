import { describe, expect, test } from "vitest";
import { CONDITIONS, GRAVITY } from "../../support/devices";
import { expectNear, expectRatio, simulate, T, vectorOf } from "../../support/simulation";

describe.each(CONDITIONS)("at tick rate $tickrate and $mass kg", ({ rig, mass, dt }) => {
  const MOVING = { vel: [200, 0, 0], angVelVector: [0, 0, 100] };
  const fractionLeftAfter = async (ticks, world, base) => {
    const sim = await rig({ world, base: { ...MOVING, ...base } });
    sim.step(ticks);
    return [sim.signal("base.vel.x") / 200, sim.signal("base.angVelVector.z") / 100];
  };
  const left = (rate, ticks) => (1 - rate * dt) ** ticks;
  const SLIDING = { pos: [0, 0, 6], material: "metal_bouncy" };

  test("linear and angular damping each remove their fraction of the velocity per second", async () => {
    expectNear(
      await fractionLeftAfter(20, {}, { linearDamping: 2, angularDamping: 0.5 }),
      [left(2, 20), left(0.5, 20)],
      1e-5,
    );
  });

  test("free-fall damping acts off the floor, and floor damping on it", async () => {
    const both = { freeFallDamping: 0.1, floorDamping: 3 };
    expectNear(await fractionLeftAfter(20, {}, both), [left(0.1, 20), left(0.1, 20)], 1e-5);
    // The first step finds the floor.
    const onFloor = left(0.1, 1) * left(3, 19);
    expectNear(
      await fractionLeftAfter(20, { ...GRAVITY, ground: "ice" }, { ...both, ...SLIDING }),
      [onFloor, onFloor],
      1e-3,
    );
  });

  test("water damping is proportional to the submerged fraction", async () => {
    const half = await fractionLeftAfter(20, { water: [{ level: 100 }] }, { waterDamping: 4, drag: false });
    expectNear(half, [left(2, 20), left(2, 20)], 1e-4);
  });

  test("mud damps a touching body at 6/s, and slime stops it", async () => {
    const on = async (ground) => (await fractionLeftAfter(10, { ...GRAVITY, ground }, SLIDING))[0];
    expectNear([await on("mud"), await on("slime"), await on("dirt")], [left(6, 9), 0, 1], 1e-3);
  });

  describe("HoverEX", () => {
    const craft = (force, base) =>
      rig({
        world: GRAVITY,
        base: { gravity: false, fixedRotation: true, groundFriction: 0.1, ...base },
        parts: { jet: { type: "thruster", on: "base", direction: [1, 0, 0], gain: 1, force, inputs: { A: 1 } } },
      });

    test("the top speed is where thrust meets m·g·μ + C·v²", async () => {
      const sim = await craft(460 * mass, { dragCoefficient: mass / 100 });
      sim.step(Math.round(5 / dt));
      expectRatio(sim.signal("base.vel.x"), 200, 1e-4);
    });

    test("friction slows a craft at μ·g to a full stop, with no contact", async () => {
      const sim = await craft(0, { vel: [30, 40, 0] });
      sim.step(10);
      expectNear(Math.hypot(...vectorOf(sim, "base.vel")), 50 - 600 * dt, 1e-3);
      sim.step(Math.ceil(50 / 60 / dt) - 10);
      expectNear(vectorOf(sim, "base.vel"), [0, 0, 0], 1e-6);
    });

    test("a thrust under the friction moves nothing", async () => {
      const sim = await craft(59 * mass);
      sim.step(50);
      expectNear(sim.signal("base.pos.x"), 0, 1e-6);
    });
  });
});

test("HoverEX's craft collide with no loss and no spin", async () => {
  const craft = { sphere: 10, mass: 50, material: "hull", fixedRotation: true };
  const sim = await simulate({
    world: { gravity: 0, airDensity: 0, ground: false },
    materials: { hull: { elasticity: 1, friction: 0 } },
    bodies: { red: { ...craft, vel: [100, 0, 0] }, blue: { ...craft, pos: [60, 10, 0] } },
  });
  sim.step(T | 0);
  expectRatio(Math.hypot(...vectorOf(sim, "red.vel"), ...vectorOf(sim, "blue.vel")), 100, 1e-3);
  expect(sim.signal("blue.vel.x")).toBeGreaterThan(70);
  expect(vectorOf(sim, "blue.angVelVector")).toEqual([0, 0, 0]);
});

test("contact damping between two bodies conserves their total momentum", async () => {
  const sim = await simulate({
    world: { airDensity: 0, ground: "metal_bouncy" },
    materials: { grease: { friction: 0, damping: 6, elasticity: 0 } },
    bodies: {
      tray: { box: [400, 100, 4], pos: [0, 0, 2], mass: 300 },
      puck: { box: [20, 20, 4], pos: [0, 0, 6], mass: 100, vel: [200, 0, 0], material: "grease" },
    },
  });
  sim.step(120);
  expectNear([sim.signal("tray.vel.x"), sim.signal("puck.vel.x")], [50, 50], 0.05);
});
