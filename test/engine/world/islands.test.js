import { expect, test } from "vitest";
import { DT, expectNear, SPACE, simulate } from "../../support/simulation";

const crane = (x, name) => ({
  bodies: {
    [`${name}Hook`]: { sphere: 3, pos: [x + 20, 0, 200], mass: 1 },
    [`${name}Load`]: { sphere: 3, pos: [x + 40, 0, 200], mass: x > 0 ? 1000 : 200 },
  },
  joints: {
    [`${name}Upper`]: { type: "rope", a: `${name}Hook`, to: [x, 0, 200] },
    [`${name}Lower`]: { type: "rope", a: `${name}Load`, b: `${name}Hook` },
  },
});

const NEAR = {
  bodies: {
    ball: { sphere: 5, pos: [500, 0, 1000], vel: [100, 0, 0] },
    ...Object.fromEntries(
      [0, 1, 2, 3, 4].map((i) => [
        `crate${i}`,
        { box: [20, 24, 16], pos: [5 * i, 3 * i, 140 - 30 * i], angles: [10 * i, 20 * i, 5], mass: 10 },
      ]),
    ),
    ...crane(-500, "near").bodies,
  },
  joints: crane(-500, "near").joints,
};

const bullet = (x, speed) => ({ sphere: 1, pos: [x, 9000, 500], vel: [speed, 0, 0], gravity: false });

const FAR = {
  "a crane with a heavy load": crane(9000, "far"),
  "a body with its own maxTimeStep": {
    bodies: { far: { box: [8, 8, 8], pos: [9000, 0, 900], maxTimeStep: 0.004 } },
  },
  "two bullets that meet": { bodies: { left: bullet(0, 4000), right: bullet(5000, -4000) } },
};

async function pathsWith(far) {
  const sim = await simulate({ bodies: { ...NEAR.bodies, ...far.bodies }, joints: { ...NEAR.joints, ...far.joints } });
  const read = () =>
    Object.keys(NEAR.bodies).flatMap((name) => ["x", "y", "z"].map((axis) => sim.signal(`${name}.pos.${axis}`)));
  return Array.from({ length: 20 }, () => sim.step(10) ?? read());
}

test.each(Object.keys(FAR))(
  "%s, far away, changes no trajectory of a ball, a pile or a mechanism by a single bit",
  async (name) => {
    expect(await pathsWith(FAR[name])).toEqual(await pathsWith({}));
  },
);

test("only the island that needs substeps takes them", async () => {
  const bodies = {
    fine: { sphere: 5, maxTimeStep: 0.006 },
    beside: { sphere: 5, pos: [11, 0, 0] },
    far: { sphere: 5, pos: [500, 0, 0] },
  };
  const sim = await simulate({ world: { ...SPACE, gravity: 600 }, bodies });
  sim.step(10);
  const fall = (count) => (-600 * (DT / count) ** 2 * 10 * count * (10 * count + 1)) / 2;
  expectNear(
    Object.keys(bodies).map((name) => sim.signal(`${name}.pos.z`)),
    [fall(3), fall(3), fall(1)],
    1e-4,
  );
});

test("islands with their own substeps continue bit for bit after a restore", async () => {
  const far = FAR["a crane with a heavy load"];
  const sim = await simulate({ bodies: { ...NEAR.bodies, ...far.bodies }, joints: { ...NEAR.joints, ...far.joints } });
  sim.step(50);
  const saved = sim.snapshot();
  sim.step(100);
  const hash = sim.hash();
  sim.restore(saved);
  sim.step(100);
  expect(sim.hash()).toBe(hash);
});
