import { describe, expect, test } from "vitest";
import { pendulum } from "../../support/mechanics";
import { DEG, DT, expectNear, expectRatio, simulate } from "../../support/simulation";

describe("no body sleeps while it is out of equilibrium", () => {
  test.each([0.1, 0.002])("a hinged rod that is %f degrees off upright leans by θ·cosh(λt)", async (lean) => {
    const pos = [50 * Math.sin(lean / DEG), 0, 50 * Math.cos(lean / DEG)];
    const sim = await simulate({
      world: { ground: false, airDensity: 0 },
      bodies: { rod: { box: [4, 4, 100], pos, angles: [lean, 0, 0], mass: 10 } },
      joints: { pivot: { type: "axis", a: "rod", at: [0, 0, 0], axis: [0, 1, 0] } },
    });
    sim.step(100);
    // The first step starts half a tick before the clock does.
    const rate = Math.sqrt((600 * 50) / ((100 ** 2 + 4 ** 2) / 12 + 50 ** 2));
    expectRatio(sim.signal("rod.angles.pitch"), lean * Math.cosh(rate * 100.5 * DT), 0.02);
  });

  test("a capsule that stands on its end, a little off upright, topples", async () => {
    const sim = await simulate({
      bodies: { a: { capsule: { radius: 8, height: 100 }, pos: [0, 0, 50], angles: [0.02, 0, 0] } },
    });
    sim.step(400);
    expectNear(sim.signal("a.pos.z"), 8, 0.5);
  });

  test("a ball on a slope of 0.2 degrees rolls at 5/7·g·sin θ", async () => {
    const sim = await simulate({
      world: { ground: false, airDensity: 0 },
      bodies: {
        slope: { box: [400, 400, 10], pos: [0, 0, -5], angles: [0.2, 0, 0], frozen: true },
        ball: { sphere: 60, pos: [0, 0, 60] },
      },
    });
    sim.step(600);
    expectRatio(sim.signal("ball.vel.x"), (5 / 7) * 600 * Math.sin(0.2 / DEG) * 600 * DT, 0.05);
  });

  test("a pendulum that swings slower than the sleep speed keeps swinging, and a damped one sleeps at the bottom", async () => {
    const scene = (linearDamping) => ({
      world: { ground: false, airDensity: 0 },
      bodies: { bob: { sphere: 2, pos: [1, 0, -1000], linearDamping } },
      joints: { line: { type: "rope", a: "bob", to: [0, 0, 0] } },
    });
    const [free, damped] = [await simulate(scene(0)), await simulate(scene(1.5))];
    for (const sim of [free, damped]) sim.step(800);
    expect([free.signal("bob.asleep"), damped.signal("bob.asleep")]).toEqual([0, 1]);
    expectNear(damped.signal("bob.pos.x"), 0, 0.2);
  });

  test("a pendulum that friction holds level sleeps", async () => {
    const scene = pendulum(1);
    scene.joints.j0.friction = 20;
    const sim = await simulate(scene);
    sim.step(60);
    expect(sim.signal("b0.asleep")).toBe(1);
  });
});

describe("a sleeping body wakes when the other end of its joint moves", () => {
  const JOINTS = [
    { type: "rope" },
    { type: "elastic", constant: 50_000, damping: 2000 },
    { type: "axis", axis: [0, 1, 0] },
    { type: "wireHydraulic" },
  ];
  const MOVES = {
    "is set elsewhere": [{ frozen: true }, { at: 8, set: { "hook.pos": [0, 0, 220] } }],
    "is kinematic": [{ kinematic: true }, { at: 8, move: "hook", pos: [0, 0, 220], over: 1 }],
  };

  test.each(JOINTS.flatMap((joint) => Object.keys(MOVES).map((how) => [joint, how])))(
    "%j, on a plate whose hook %s",
    async (joint, how) => {
      const [traits, entry] = MOVES[how];
      const sim = await simulate({
        bodies: {
          hook: { box: [10, 10, 10], pos: [0, 0, 200], ...traits },
          plate: { box: [10, 10, 2], pos: [0, 0, 190] },
          load: { box: [20, 20, 20], pos: [0, 0, 120], mass: 20, linearDamping: 3 },
        },
        joints: { mount: { type: "weld", a: "plate", b: "hook" }, line: { ...joint, a: "load", b: "plate" } },
        timeline: [entry],
      });
      sim.step(500);
      const [asleep, before] = [sim.signal("load.asleep"), sim.signal("load.pos.z")];
      sim.step(400);
      expect([asleep, sim.report().warnings]).toEqual([1, []]);
      expectNear(sim.signal("load.pos.z") - before, 20, 0.5);
    },
  );
});
