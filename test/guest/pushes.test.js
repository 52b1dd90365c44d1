import fc from "fast-check";
import { expect, test } from "vitest";
import {
  DEG,
  DT,
  evaluate,
  expectNear,
  logOf,
  RATES,
  rotated,
  SEEDED,
  SLAB_MOMENTS,
  T,
  vectorOf,
  withScript,
} from "../support/simulation";

const triple = (min, max) => fc.tuple(...Array(3).fill(fc.integer({ min, max })));

test("one applyTorque(angVelVector·inertia·−27.053) stops any tumble at any orientation", async () => {
  const script = "const b = body(); after(0.1, () => b.applyTorque(b.angVelVector().mul(b.inertia()).mul(-27.053)));";
  await fc.assert(
    fc.asyncProperty(
      triple(-180, 180),
      triple(-2000, 2000),
      triple(1, 200),
      fc.constantFrom(0.001, 1, 100, 50000),
      async (angles, angVelVector, box, mass) => {
        const sim = await withScript(script, { base: { angles, angVelVector, box, mass } });
        sim.step(7);
        const before = Math.hypot(...vectorOf(sim, "base.angVelVector"));
        sim.step();
        // 27.053 is 1550.0031·π/180 to one part in 70,000; the remaining error is from single precision.
        expectNear(vectorOf(sim, "base.angVelVector"), [0, 0, 0], before * 1e-4);
        sim.dispose();
      },
    ),
    SEEDED,
  );
});

test.each(Object.keys(RATES))(
  "applyForce is an impulse, Δv = J/m, and calls add up (tick rate %s)",
  async (tickrate) => {
    const sim = await withScript(
      "after(0, () => { body().applyForce(vec(300, 0, 0)); body().applyForce(vec(200, -100, 0)); });",
      {
        world: { tickrate: Number(tickrate) },
        base: { mass: 20, angles: [10, 20, 30] },
      },
    );
    sim.step(5);
    expectNear(vectorOf(sim, "base.vel"), [25, -5, 0], 1e-4);
  },
);

test("applyTorque is local: Δω = T/I, even for the smallest and lightest body", async () => {
  const sim = await withScript("body().applyTorque(vec(0, 0, 1e-6));", {
    base: { box: [0.1, 0.2, 0.3], mass: 0.001, angles: [20, 50, -30] },
  });
  sim.step();
  expectNear(vectorOf(sim, "base.angVelVector"), [0, 0, (1e-6 / ((0.001 * 0.05) / 12)) * DEG], 1e-3);
});

test("applyAngForce(ang(p, y, r)) is applyTorque(vec(r, p, y)), and angVel is ang(ωy, ωz, ωx)", async () => {
  const [spin, rates] = await evaluate(
    "(body().applyAngForce(ang(2000, 3000, 1000)), [body().angVelVector(), body().angVel()])",
  );
  const [x, y, z] = [1000, 2000, 3000].map((impulse, i) => (impulse / SLAB_MOMENTS[i]) * DEG);
  expectNear([spin, rates], [x, y, z, y, z, x], 1e-6);
});

test("applyOffsetForce takes a world point, and adds r × J", async () => {
  const sim = await withScript("body().applyOffsetForce(vec(0, 0, 500), vec(10, 0, 100));", {
    base: { angles: [0, 90, 0] },
  });
  sim.step();
  // r × J = (0, −5000, 0) in the world, which is along local −X after a quarter turn left.
  expectNear(
    [vectorOf(sim, "base.vel"), vectorOf(sim, "base.angVelVector")],
    [0, 0, 5, (-5000 / 6000) * DEG, 0, 0],
    1e-3,
  );
});

test("each push is clamped to m·speedLimit, before the sum", async () => {
  const vel = await evaluate("(body().applyForce(vec(1e308, 0, 0)), body().applyForce(vec(-1e5, 0, 0)), body().vel())");
  expectNear(vel, [3000, 0, 0], 1e-6);
});

test("a chip sees its own push at once, and another chip sees it after the step", async () => {
  const reader = "const v = output('V', 0); onTick(() => { v.value = body().vel().x; });";
  const sim = await withScript(`after(0, () => body().applyForce(vec(700, 0, 0))); ${reader}`, {
    chips: { other: { on: "base", source: reader } },
  });
  sim.step();
  expectNear([sim.signal("chip.V"), sim.signal("other.V")], [7, 0], 1e-5);
  sim.step();
  expectNear([sim.signal("chip.V"), sim.signal("other.V")], [7, 7], 1e-5);
});

test("a push that is not finite is dropped, with one warning that names its line", async () => {
  const sim = await withScript(
    "onTick(() => {\n  body().applyForce(vec(100, 0, 0));\n  body().applyForce(vec(0 / 0, 5, 5));\n});",
  );
  sim.step(10);
  expectNear(vectorOf(sim, "base.vel"), [10, 0, 0], 1e-4);
  expect(logOf(sim)).toEqual([expect.stringMatching(/^warning: chip\.ts:3: .*not finite/)]);
});

test("a push wakes a sleeping body, and a body that is pushed does not sleep", async () => {
  const sim = await withScript("after(2, () => onTick(() => body().applyForce(vec(0.01, 0, 0))));");
  sim.step(100);
  expect(sim.signal("base.asleep")).toBe(1);
  sim.step(200);
  expect(sim.signal("base.asleep")).toBe(0);
  expectNear(sim.signal("base.vel.x"), (0.01 / 100) * (300 - Math.ceil(2 * T)), 1e-6);
});

test.each([
  [150, 52, true],
  [150, 54, false],
  [5000, 16, true],
  [5000, 17, false],
])("the attitude controller (%d, %d) is stable exactly when a + 2b < 4", async (P, D, stable) => {
  expect(0.036965 * (P * DT + 2 * D) < 4).toBe(stable);
  const sim = await withScript(
    `const b = body();
    onTick(() => b.applyTorque(rotationVector(b.quat().inv()).mul(${P}).sub(b.angVelVector().mul(${D})).mul(b.inertia())));`,
    { base: { angles: [0, 1, 0] } },
  );
  sim.step(2000);
  expect(Math.hypot(...vectorOf(sim, "base.angVelVector")) < 0.01).toBe(stable);
});

test("reads are in the documented frames", async () => {
  const angles = [20, 50, -30];
  const vel = rotated(angles, [1, 2, 3]);
  const point = rotated(angles, [10, -10, 10]).map((part, i) => part + [0, 0, 100][i]);
  const [b, p] = ["body()", `vec(${point})`];
  const read = await evaluate(
    `[${b}.angles(), ${b}.forward(), ${b}.right(), ${b}.up(), ${b}.velL(), ${b}.toLocal(${p}), ${b}.toWorld(vec(10, -10, 10)),
      ${b}.toWorldAxis(vec(1, 2, 3)), ${b}.quat().rotate(vec(1, 2, 3)), ${b}.massCenter(), ${b}.toWorld(ang(0, 0, 10)), ${b}.toLocal(ang(20, 50, 0)),
      ${b}.bearing(${p}), ${b}.elevation(${p}), ${b}.heading(${p}), heading(vec(0, 0, 100), ang(${angles}), ${p})]`,
    { base: { angles, vel } },
  );
  const axes = [
    [1, 0, 0],
    [0, -1, 0],
    [0, 0, 1],
  ].flatMap((axis) => rotated(angles, axis));
  const up = Math.asin(1 / Math.sqrt(3)) * DEG;
  expectNear(
    read,
    [
      angles,
      axes,
      [1, 2, 3],
      [10, -10, 10],
      point,
      vel,
      vel,
      [0, 0, 100],
      [20, 50, -20],
      [0, 0, 30],
      45,
      up,
      [up, 45, 0],
      [up, 45, 0],
    ],
    1e-4,
  );
});
