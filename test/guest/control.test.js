import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  anglesOf,
  DEG,
  DT,
  evaluate,
  expectNear,
  expectRatio,
  faultOf,
  SEEDED,
  SLAB_MOMENTS,
  vectorOf,
  withScript,
} from "../support/simulation";

const run = (body) => evaluate(`(() => { ${body} })()`);

describe("pid", () => {
  test("is feedforward + kp·e + ki·∫e − kd·(rate of the measurement)", async () => {
    const outputs = await run(`const c = pid("c", { kp: 2, ki: 3, kd: 5 });
      return [c.update(10, 4, { dt: 0.5, feedforward: 100 }), c.update(10, 6, { dt: 0.5 }), c.update(10, 6, { dt: 1, rate: 1 })];`);
    expect(outputs).toEqual([100 + 12 + 9, 8 + 15 - 20, 8 + 27 - 5]);
  });

  test("has no derivative kick when the target changes", async () => {
    expect(await run('const c = pid("c", { kd: 9 }); return [c.update(0, 3), c.update(1000, 3)];')).toEqual([0, 0]);
  });

  test("filters its rate with the time constant 1/(2π·f)", async () => {
    const output = await run(`const c = pid("c", { kd: 1, filter: 2 }); let u;
      for (let i = 0; i <= 10; i++) u = c.update(0, 0.07 * i, { dt: 0.01 }); return u;`);
    expectNear(output, -7 * (1 - Math.exp(-4 * Math.PI * 0.1)), 1e-9);
  });

  test.each([1, -1])(
    "stays within its limits, and leaves saturation as soon as the error changes sign (%i)",
    async (sign) => {
      const found = await run(`const c = pid("c", { kp: 1, ki: 10, min: -5, max: 5 }); let u;
      for (let i = 0; i < 1000; i++) u = c.update(${2 * sign}, 0, { dt: 0.1 });
      return [u, c.integral, c.update(${-sign}, 0, { dt: 0.1 })];`);
      expectNear(found, [5 * sign, 3 * sign, sign], 1e-9);
    },
  );

  test("returns to its initial state after a reset", async () => {
    const [used, fresh] =
      await run(`const options = { kp: 1, ki: 2, kd: 3, filter: 1 }, a = pid("a", options), b = pid("b", options);
      for (let i = 0; i < 9; i++) a.update(50, i * i);
      a.reset();
      return [a, b].map((c) => [c.update(1, -70), c.update(1, -69)]);`);
    expect(used).toEqual(fresh);
  });

  test("at dt = 0 returns a number and does not change its state", async () => {
    const outputs = await run(`const c = pid("c", { kp: 1, ki: 1, kd: 1, filter: 1e9 });
      return [c.update(5, 0, { dt: 0 }), c.update(5, 1, { dt: 0 }), c.update(5, 2, { dt: 1 })];`);
    expect(outputs).toEqual([5, 4, 3 + 3 - 2]);
  });

  test("wraps an angular error to the shorter direction", async () => {
    expect(
      await run(
        'const c = pid("c", { kp: 1, kd: 1, wrap: 360 }); return [c.update(-170, 179), c.update(-170, -179, { dt: 1 })];',
      ),
    ).toEqual([11, 9 - 2]);
  });

  test("an invalid number throws, and leaves the state unchanged", async () => {
    expect(
      await run('const c = pid("c", { ki: 1 }); try { c.update(NaN, 0); } catch { return c.update(2, 0, { dt: 1 }); }'),
    ).toBe(2);
  });
});

test("the library's state survives a reload, and a change of ki is bumpless", async () => {
  const source = (
    ki,
  ) => `const c = pid("c", { ki: ${ki} }), slow = rateLimiter("slow", 10, 0), soft = lowPass("soft", 0.1, vec());
    const out = output("Out", vec());
    onTick(() => { out.value = vec(c.update(1, 0), slow.update(99), soft.update(vec(1)).x); });`;
  const sim = await withScript(source(2));
  sim.step(50);
  expect(sim.reload("chip", source(4)).ok).toBe(true);
  sim.step(10);
  expectNear(vectorOf(sim, "chip.Out"), [(100 + 40) * DT, 600 * DT, 1 - Math.exp(-0.2 * Math.PI * 60 * DT)], 1e-9);
});

test("filters start at their first input, hold their value at dt = 0, and can be reset", async () => {
  const found = await run(`const a = lowPass("a", 1), b = rateLimiter("b", 5);
    const first = [a.update(7), a.update(0, 0), b.update(vec(1, 1, 0)), b.update(vec(7, 9, 0), 1), b.update(vec(7, 9, 0), 9)];
    a.reset(); b.reset(2);
    return [...first, a.update(3), b.update(-9, 0.2)];`);
  expectNear(found, [7, 7, 1, 1, 0, 4, 5, 0, 7, 9, 0, 3, 1], 1e-12);
});

test("gains are m·ω² and 2·ζ·m·ω", async () => {
  const { kp, kd } = await evaluate("gains(2, 0.7, 10)");
  expectNear([kp, kd], [10 * (4 * Math.PI) ** 2, 14 * 4 * Math.PI], 1e-9);
});

describe("attitude", () => {
  test("returns I·kp·error, about the local axes", async () => {
    const torque = await evaluate("attitude({ kp: 3, kd: 1 }).torque(ang(20, 90, 0))", {
      base: { angles: [0, 90, 0] },
    });
    expectNear(torque, [0, (SLAB_MOMENTS[1] * 60) / DEG, 0], 0.05);
  });

  test("reaches any orientation from any other, with a welded load", async () => {
    const angles = fc.tuple(
      fc.integer({ min: -89, max: 89 }),
      fc.integer({ min: -179, max: 179 }),
      fc.integer({ min: -179, max: 179 }),
    );
    const check = async (from, to) => {
      const sim = await withScript(`const a = attitude(gains(1.5)); onTick(() => a.hold(ang(${to})));`, {
        world: { sleep: false },
        base: { angles: from, angVelVector: [200, -100, 50] },
        bodies: { load: { sphere: 5, pos: [40, 30, 130], mass: 200 } },
        joints: { weld: { type: "weld", a: "load", b: "base" } },
      });
      sim.step(130);
      expectNear(anglesOf(sim, "base"), to, 0.1);
      sim.dispose();
    };
    await fc.assert(fc.asyncProperty(angles, angles, check), { ...SEEDED, numRuns: 12 });
  });

  test("takes the shorter rotation, no faster than maxSpin", async () => {
    const sim = await withScript(
      "const a = attitude({ ...gains(2), maxSpin: 30 }); onTick(() => a.hold(ang(0, -120, 0)));",
      { base: { angles: [0, 150, 0] } },
    );
    sim.step(66);
    expectNear(sim.signal("base.angVelVector.z"), 30, 0.01);
  });
});

describe("mixer", () => {
  const CROSS = "[[10, 0], [0, 10], [-10, 0], [0, -10]].map(([x, y]) => ({ at: vec(x, y, 0), force: vec(0, 0, 100) }))";
  const mix = (force, torque) => evaluate(`mixer(${CROSS}).mix(vec(${force}), vec(${torque}))`);

  test("divides the force, and produces torque by differential thrust", async () => {
    expectNear(await mix("0, 0, 200", "400, -200, 0"), [0.6, 0.7, 0.4, 0.3], 1e-5);
  });

  test("prioritises torque over force when it saturates", async () => {
    const [front, left, back, right] = await mix("0, 0, 400", "500, 0, 0");
    // The mixer minimises d² + 100·(0.5 − d)², for the drop d of the right thruster.
    expectNear([front, left, back, right], [1, 1, 1, 1 - 50 / 101], 1e-5);
  });

  test("finds the optimal throttles within the limits", async () => {
    const triple = (size) => fc.array(fc.integer({ min: -size, max: size }), { minLength: 3, maxLength: 3 });
    const thrusters = fc.array(fc.record({ at: triple(20), force: triple(100), min: fc.constantFrom(0, -1) }), {
      minLength: 1,
      maxLength: 8,
    });
    const cross = (a, b) => a.map((_, i) => a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3]);
    const check = async (list, force, torque) => {
      const written = list.map(({ at, force, min }) => `{ at: vec(${at}), force: vec(${force}), min: ${min} }`);
      const found = await evaluate(`mixer([${written}]).mix(vec(${force}), vec(${torque}))`);
      const weight = 10 / Math.max(1, ...list.map(({ at }) => Math.hypot(...at)));
      const columns = list.map(({ at, force }) => [...force, ...cross(at, force).map((x) => x * weight)]);
      const wanted = [...force, ...torque.map((x) => x * weight)];
      const miss = (u) =>
        Math.hypot(...wanted.map((w, k) => w - columns.reduce((sum, column, i) => sum + column[k] * u[i], 0)));
      for (const [i, { min }] of list.entries()) {
        expect(found[i] >= min && found[i] <= 1).toBe(true);
        for (const step of [-0.01, 0.01])
          expect(miss(found.with(i, Math.min(1, Math.max(min, found[i] + step))))).toBeGreaterThan(miss(found) - 0.01);
      }
    };
    await fc.assert(fc.asyncProperty(thrusters, triple(200), triple(2000), check), SEEDED);
  });

  test("gives the body the requested impulse with the scene's thrusters", async () => {
    const names = ["a", "b", "c"];
    const places = [
      [20, 0, 0],
      [-10, 10, 0],
      [-10, -10, 0],
    ];
    const sim = await withScript(
      `const all = mixer(["a", "b", "c"]).mix(vec(0, 0, 5000), vec(6000, 0, 0));
      ["a", "b", "c"].forEach((name, i) => output(name, all[i]));`,
      {
        base: { angles: [0, 40, 0] },
        parts: Object.fromEntries(
          names.map((name, i) => [name, { type: "thruster", on: "base", at: places[i], force: 1 + i }]),
        ),
        wires: Object.fromEntries(names.map((name) => [`${name}.A`, `chip.${name}`])),
      },
    );
    sim.step();
    expectRatio(sim.signal("base.vel.z"), 50 * DT, 1e-4);
    expectNear(vectorOf(sim, "base.angVelVector"), [DT * DEG, 0, 0], 1e-3);
  });
});

test.each([
  ["pid({ kp: 1 }, {})", "The first argument is a name"],
  ['pid("a", { p: 1 })', 'There is no option "p"'],
  ['pid("a", { kp: NaN })', "kp must be a finite number"],
  ['pid("a", { min: 1, max: 0 })', "no greater than max"],
  ['pid("a", {}); pid("a", {})', "persisted twice"],
  ['lowPass("a", -1)', "The cut-off must be"],
  ['lowPass("a", 1).update(NaN)', "The input must be a finite number"],
  ["attitude({ kp: 1 })", "kd must be a finite number"],
  ['mixer(["jet"])', 'There is no thruster "jet"'],
  ["mixer([])", "1 to 16 thrusters"],
])("%s is refused", async (source, message) => {
  expect(faultOf(await withScript(source))).toMatchObject({
    kind: "error",
    line: 1,
    message: expect.stringContaining(message),
  });
});
