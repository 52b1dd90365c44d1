import { expect, test } from "vitest";
import { VACUUM } from "../../support/mechanics";
import { DEG, DT, expectNear, expectRatio, SPACE, simulate, vectorOf } from "../../support/simulation";

const DISC = { box: [10, 10, 2], pos: [0, 0, 100], mass: 6 };

const spinning = (parts, world = SPACE) =>
  simulate({ world, bodies: { disc: DISC }, joints: { axle: { type: "axis", a: "disc", speed: 500 } }, parts });

test("an encoder counts revolutions, rounds to its resolution, and is delayed", async () => {
  const sim = await spinning({
    exact: { type: "encoder", joint: "axle" },
    coarse: { type: "encoder", joint: "axle", resolution: 7, delay: 10 * DT },
  });
  sim.step(100);
  expectNear([sim.signal("exact.Angle"), sim.signal("exact.Speed")], [500 * 100 * DT, 500], 0.01);
  expect([sim.signal("coarse.Angle"), sim.signal("coarse.Speed")]).toEqual([7 * Math.round((500 * 90 * DT) / 7), 497]);
});

test("an encoder's noise has the stated deviation", async () => {
  const sim = await spinning({ noisy: { type: "encoder", joint: "axle", noise: 2 } });
  let sum = 0;
  for (let i = 0; i < 1000; i++) {
    sim.step();
    sum += (sim.signal("noisy.Speed") - sim.signal("axle.speed")) ** 2;
  }
  expectRatio(Math.sqrt(sum / 1000), 2, 0.07);
});

test("an encoder starts from a position that is set before the first tick, and reads a slider's length", async () => {
  const sim = await simulate(
    {
      world: SPACE,
      bodies: { disc: DISC },
      joints: { rail: { type: "slider", a: "disc" } },
      parts: { scale: { type: "encoder", joint: "rail", delay: 1 } },
    },
    { set: { "rail.length": 12 } },
  );
  expectNear([sim.signal("scale.Length"), sim.signal("scale.Angle")], [12, 0], 1e-4);
});

test("an encoder needs a hinge or a slider", async () => {
  await expect(spinning({ e: { type: "encoder", joint: "disc" } })).rejects.toThrow(
    'parts.e.joint: There is no hinge, servo or slider "disc".',
  );
});

test("an accelerometer on a turntable reads the centripetal acceleration and the support, in its own axes", async () => {
  const sim = await spinning({ imu: { type: "accelerometer", on: "disc", at: [4, 0, 0] } }, VACUUM);
  sim.step(20);
  expectNear(vectorOf(sim, "imu.Accel"), [-4 * (500 / DEG) ** 2, 0, 600], 0.5);
});

test("an accelerometer reads thrust, but not gravity, and reads the support of a sleeping body", async () => {
  const sim = await simulate({
    world: { airDensity: 0 },
    bodies: { rocket: { ...DISC, pos: [50, 0, 5000], angles: [0, 90, 0] }, crate: { ...DISC, pos: [0, 0, 1] } },
    parts: {
      flying: { type: "accelerometer", on: "rocket" },
      resting: { type: "accelerometer", on: "crate", direction: [0, 0, -1], resolution: 70 },
    },
  });
  sim.step(150);
  sim.push("rocket", { impulse: [0, 6, 0] });
  sim.step();
  expectNear(vectorOf(sim, "flying.Accel"), [1 / DT, 0, 0], 0.05);
  expect([sim.signal("crate.asleep"), ...vectorOf(sim, "resting.Accel")]).toEqual([1, 0, 0, -630]);
});
