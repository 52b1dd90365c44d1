import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { boxMoments, conservationErrors, norm, times, VACUUM } from "../support/mechanics";
import {
  anglesOf,
  DEG,
  DT,
  expectNear,
  expectRatio,
  SEEDED,
  SPACE,
  simulate,
  vectorOf,
  withScript,
} from "../support/simulation";
import { runLength } from "../support/soak";

const within = (min, max) => fc.double({ min, max, noNaN: true });
const triple = (min, max) => fc.tuple(within(min, max), within(min, max), within(min, max));

/** The highest spin on a free body's orbit, by its energy and angular momentum. It is reached where ωy is 0. */
function peakSpin(moments, spin) {
  const [a, c] = [Math.min(...moments), Math.max(...moments)];
  const sum = (power) => moments.reduce((total, moment, i) => total + moment ** power * spin[i] ** 2, 0);
  return Math.sqrt(((a + c) * sum(1) - sum(2)) / (a * c));
}

describe("a free body", () => {
  test("keeps its energy and its angular momentum within 0.5% for a minute, up to the spin limit", async () => {
    const direction = triple(-1, 1).filter((v) => norm(v) > 0.1);
    const check = async (box, heading, peak, angles, tickrate) => {
      const body = { box, mass: 10, angles };
      const angVelVector = times(heading, peak / peakSpin(boxMoments(body), heading));
      const scene = { world: { ...SPACE, tickrate }, bodies: { a: { ...body, angVelVector } } };
      const sim = await simulate(scene);
      const { gain, loss, angular } = conservationErrors(sim, scene, 60, { every: 7 });
      sim.dispose();
      expect(Math.max(gain, loss, angular)).toBeLessThan(0.005);
    };
    const peak = fc.constantFrom(20, 1000, 3490);
    await fc.assert(
      fc.asyncProperty(triple(1, 100), direction, peak, triple(-180, 180), fc.constantFrom(33, 66, 100), check),
      {
        ...SEEDED,
        numRuns: runLength({ quick: 6, soak: 25 }),
      },
    );
  });

  test("that is a symmetric top has an angular velocity that precesses about its axis at (C − A)/A times the axial spin", async () => {
    const [radius, height] = [20, 2];
    const [across, axial] = [(3 * radius ** 2 + height ** 2) / 12, radius ** 2 / 2];
    const sim = await simulate({
      world: SPACE,
      bodies: { a: { cylinder: { radius, height }, angVelVector: [100, 0, 3000] } },
    });
    sim.step(100);
    const phase = (((axial - across) / across) * 3000 * 100 * DT) / DEG;
    expectNear(vectorOf(sim, "a.angVelVector"), [100 * Math.cos(phase), 100 * Math.sin(phase), 3000], 0.1);
  });

  test.each([300, 3000])(
    "that spins at %i deg/s about its middle axis flips with the period of Euler's equations",
    async (spin) => {
      const body = { box: [48, 24, 12], mass: 10, angVelVector: [spin / 100, spin, 0] };
      const [a, b, c] = boxMoments(body);
      const [x, y] = times(body.angVelVector, 1 / DEG);
      const [twiceEnergy, squared] = [a * x * x + b * y * y, (a * x) ** 2 + (b * y) ** 2];
      // The spin is a Jacobi elliptic function of rate·t. A flip takes 2K, with K from the arithmetic-geometric mean.
      const rate = Math.sqrt(((b - a) * (twiceEnergy * c - squared)) / (a * b * c));
      const modulus = ((c - b) * (squared - twiceEnergy * a)) / ((b - a) * (twiceEnergy * c - squared));
      let [mean, geometric] = [1, Math.sqrt(1 - modulus)];
      for (let i = 0; i < 20; i++) [mean, geometric] = [(mean + geometric) / 2, Math.sqrt(mean * geometric)];

      const sim = await simulate({ world: SPACE, bodies: { a: body } });
      const flips = [];
      for (let before = spin; flips.length < 9 && sim.ticks < 5000; ) {
        sim.step();
        const now = sim.signal("a.angVelVector.y");
        if (now * before < 0) flips.push((sim.ticks - now / (now - before)) * DT);
        before = now;
      }
      expectRatio((flips[8] - flips[0]) / 8, Math.PI / mean / rate, 0.005);
    },
  );

  test("has its tumble cancelled by one torque", async () => {
    const source =
      "after(1, () => body().applyTorque(body().angVelVector().mul(body().inertia()).mul(-1 / 0.036965)));";
    const sim = await withScript(source, { base: { angVelVector: [1500, 2000, -900] } });
    sim.step(80);
    expectNear(vectorOf(sim, "base.angVelVector"), [0, 0, 0], 0.5);
  });

  test.each([
    [1000, 0.05, { box: [2, 2, 2] }],
    [1000, 0.002, { box: [2, 4, 8] }],
    [66, 0.001, { sphere: 2, kinematic: true }],
  ])("at tick rate %i turns at %f deg/s, from any heading", async (tickrate, spin, shape) => {
    const bodies = { a: { ...shape, angles: [0, 100, 0], angVelVector: [0, 0, spin] } };
    const sim = await simulate({ world: { ...SPACE, tickrate, sleep: false }, bodies });
    sim.step(2000);
    expectRatio(anglesOf(sim, "a")[1] - 100, (spin * 2000) / sim.tickRate, 0.01);
  });
});

test.each([1, 2, 3, 4, 5, 6, 7, 8])("a thin rod gains no energy by tumbling onto the ground (%i)", async (k) => {
  const rod = {
    box: [100, 2, 2],
    mass: 10,
    pos: [0, 0, 200],
    angles: [30 * k, 20, 10 * k],
    angVelVector: [250 * k, 500, 800 - 90 * k],
  };
  const scene = { world: { ...VACUUM, ground: true }, bodies: { rod } };
  expect(conservationErrors(await simulate(scene), scene, 3).gain).toBeLessThan(0.005);
});
