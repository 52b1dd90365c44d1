import { describe, expect, test } from "vitest";
import { CONDITIONS, GRAVITY, stepFor } from "../support/devices";
import { anglesOf, DEG, expectNear, vectorOf } from "../support/simulation";

describe.each(CONDITIONS)("at tick rate $tickrate with $mass kg", ({ mass, t, dt, Iz, rig }) => {
  const other = (more) => ({ other: { box: [12, 12, 12], pos: [100, 0, 100], mass: 3 * mass, ...more } });
  const joint = (type, more) => ({ joint: { type, a: "base", ...more } });
  const hung = (type, more, scene) =>
    rig({ world: GRAVITY, joints: joint(type, { to: [0, 0, 300], ...more }), ...scene });

  test("a weld keeps momentum and angular momentum, and each body keeps its own mass", async () => {
    const sim = await rig({ base: { vel: [0, 40, 0] }, bodies: other(), joints: joint("weld", { b: "other" }) });
    // The mass centre is at x = 75.
    const spin = (-75 * mass * 40) / (Iz + mass * 75 ** 2 + 3 * mass * (24 + 25 ** 2));
    expectNear(
      [sim.signal("base.angVelVector.z"), sim.signal("base.vel.y"), sim.signal("other.vel.y")],
      [spin * DEG, 10 - 75 * spin, 10 + 25 * spin],
      1e-3,
    );
    sim.step(100);
    const [p, q] = [vectorOf(sim, "base.pos"), vectorOf(sim, "other.pos")];
    expectNear([Math.hypot(...p.map((part, i) => part - q[i])), sim.signal("base.mass")], [100, mass], 1e-6);
  });

  test("a weld can be broken and restored during a simulation", async () => {
    const sim = await rig({
      world: GRAVITY,
      joints: joint("weld"),
      timeline: [
        { tick: 5, set: { "joint.broken": 1 } },
        { tick: 15, set: { "joint.broken": 0 } },
      ],
    });
    sim.step(40);
    expectNear([sim.signal("base.pos.z"), sim.signal("base.vel.z")], [100 - 600 * dt * dt * 55, 0], 1e-3);
  });

  test.each([
    [0.98, 1],
    [1.02, 0],
  ])(
    "a forceweld at %d of forceLimit·30.325·√m has broken = %d, alone or as one of three",
    async (fraction, broken) => {
      const weld = { type: "weld", a: "base", forceLimit: (fraction * 600 * mass) / (30.325 * Math.sqrt(mass)) };
      for (const joints of [{ one: weld }, { one: weld, two: weld, three: { ...weld, a: "world", b: "base" } }]) {
        const sim = await rig({ world: GRAVITY, joints });
        sim.step(10);
        expect(Object.keys(joints).map((name) => sim.signal(`${name}.broken`))).toEqual(
          Object.keys(joints).map(() => broken),
        );
        expectNear(sim.signal("one.force") / (600 * mass), 1 - broken, 0.001);
      }
    },
  );

  test("a forceweld takes m from the lighter body, and ignores torque", async () => {
    const broken = async (push) => {
      const sim = await rig({
        bodies: other(),
        joints: joint("weld", { b: "other", forceLimit: 100 }),
        timeline: [{ tick: 1, push: "base", ...push }],
      });
      sim.step(4);
      return sim.signal("joint.broken");
    };
    // The weld passes on three quarters of a push on the lighter body.
    const limit = (100 * 30.325 * Math.sqrt(mass) * dt) / 0.75;
    expect([
      await broken({ impulse: [0.97 * limit, 0, 0] }),
      await broken({ impulse: [1.03 * limit, 0, 0] }),
      await broken({ torque: [50 * limit, 0, 0] }),
    ]).toEqual([0, 1, 0]);
  });

  test("an axis with friction f slows at 27012.1·f / I, and reports its angle", async () => {
    const friction = mass / 200;
    const sim = await rig({ base: { angVelVector: [0, 0, 100] }, joints: joint("axis", { friction }) });
    sim.step(20);
    const slowing = ((27012.1 * friction) / Iz) * DEG;
    expectNear(
      [sim.signal("joint.speed"), sim.signal("joint.angle")],
      [100 - slowing * 20 * dt, 100 * 20 * dt - slowing * dt * dt * 210],
      0.02,
    );
  });

  test.each([
    [1.03, false],
    [0.97, true],
  ])("static friction at %d of the load: it slips = %s", async (fraction, slips) => {
    const sim = await rig({
      world: GRAVITY,
      joints: joint("axis", { at: [-20, 0, 100], axis: [0, 1, 0], friction: (fraction * 600 * mass * 20) / 27012.1 }),
    });
    stepFor(sim, 1);
    expect(Math.abs(sim.signal("joint.angle")) > 1).toBe(slips);
  });

  test("an axis stops at its limit", async () => {
    const sim = await rig({
      world: GRAVITY,
      joints: joint("axis", { at: [-20, 0, 100], axis: [0, 1, 0], min: -10, max: 30 }),
    });
    stepFor(sim, 3);
    expectNear([sim.signal("joint.angle"), sim.signal("base.angles.pitch")], [30, 30], 0.2);
  });

  test("a clutch transmits the torque 18900·Friction, with a reaction", async () => {
    const sim = await rig({
      base: { angVelVector: [0, 0, 200] },
      bodies: other({ box: [48, 24, 12] }),
      joints: joint("clutch", { b: "other", inputs: { Friction: mass / 100 } }),
    });
    sim.step(10);
    const change = ((189 * mass) / Iz) * DEG * 10 * dt;
    expectNear(
      [sim.signal("base.angVelVector.z"), sim.signal("other.angVelVector.z")],
      [200 - change, change / 3],
      0.01,
    );
  });

  test("a ball socket swings with the period 2π√(I / m·g·r), and lets the body spin", async () => {
    const sim = await rig({
      world: GRAVITY,
      base: { box: undefined, sphere: 10, vel: [20, 0, 0], angVelVector: [0, (-20 / 200) * DEG, 30] },
      joints: joint("ballSocket", { at: [0, 0, 300] }),
    });
    const rate = Math.sqrt((600 * 200) / (200 ** 2 + 40));
    stepFor(sim, 1.5);
    expectNear(
      [sim.signal("base.pos.x"), sim.signal("base.angVelVector.z")],
      [(20 / rate) * Math.sin(rate * sim.ticks * dt), 30],
      0.3,
    );
  });

  test("a slider at 30° accelerates at g/2 less friction/m, up to its limit", async () => {
    const sim = await rig({
      world: GRAVITY,
      joints: joint("slider", { axis: [Math.sqrt(3), 0, 1], friction: 100 * mass, min: -50 }),
    });
    sim.step(10);
    expectNear([sim.signal("joint.length"), anglesOf(sim, "base")], [-200 * dt * dt * 55, 0, 0, 0], 0.01);
    stepFor(sim, 2);
    expectNear(sim.signal("joint.length"), -50, 0.05);
  });

  test("a rope is slack until its length, and then carries m·g", async () => {
    const sim = await hung("rope", { length: 250 });
    sim.step(5);
    expect(sim.signal("joint.force")).toBe(0);
    stepFor(sim, 2);
    expectNear([sim.signal("base.pos.z"), sim.signal("joint.force") / (600 * mass)], [50, 1], 0.01);
  });

  test("a rigid rope pushes", async () => {
    const sim = await hung("rope", { to: [0, 0, 0], rigid: true });
    sim.step(20);
    expectNear(sim.signal("base.pos.z"), 100, 0.01);
  });

  test("an elastic pulls with k·(L − L₀) + c·dL/dt", async () => {
    const sim = await rig({
      base: { vel: [0, 0, -50] },
      joints: joint("elastic", { to: [0, 0, 300], length: 150, constant: 10 * mass, damping: mass }),
    });
    sim.step();
    expectNear([sim.signal("base.vel.z"), sim.signal("joint.force") / mass], [-50 + 550 * dt, 550], 1e-3);
  });

  test("a stretch-only elastic does not push", async () => {
    const sim = await rig({ joints: joint("elastic", { to: [0, 0, 300], length: 400, stretchOnly: true }) });
    sim.step(5);
    expect(sim.signal("base.vel.z")).toBe(0);
  });

  test("a stiff elastic stays stable, and its constant is capped at 50,000", async () => {
    const sim = await hung("elastic", { constant: 1e7, damping: 6 * mass });
    stepFor(sim, 3);
    expectNear(sim.signal("joint.length") - 200, (600 * mass) / 50_000, 0.03 * ((600 * mass) / 50_000));
  });

  test.each([
    [true, 100],
    [false, 50],
  ])("a hydraulic (fixed: %s) sags g/%d, and ramps at its speed", async (fixed, k) => {
    const sim = await hung("hydraulic", { fixed, max: 500 });
    stepFor(sim, 4);
    expectNear(sim.signal("joint.length"), 200 + 600 / k, 0.2);
    sim.set("joint.On", 1);
    stepFor(sim, 3);
    expectNear(sim.signal("base.vel.z"), -64, 0.2);
    stepFor(sim, 6);
    expectNear(sim.signal("joint.length"), 500 + 600 / k, 0.2);
  });

  test("a fixed hydraulic holds its body on its line", async () => {
    const sim = await hung("hydraulic", { to: [-100, 0, 100] });
    stepFor(sim, 1);
    expectNear([vectorOf(sim, "base.pos"), anglesOf(sim, "base")], [0, 0, 100, 0, 0, 0], 0.05);
  });

  test("a wire hydraulic follows Length with k = 100m, or with Constant", async () => {
    const sim = await hung("wireHydraulic", { inputs: { Length: 120 } });
    stepFor(sim, 3);
    expectNear(sim.signal("joint.length"), 126, 0.1);
    sim.set("joint.Constant", 30 * mass);
    sim.set("joint.Damping", 11 * mass);
    stepFor(sim, 4);
    expectNear(sim.signal("joint.length"), 140, 0.15);
  });

  test("a muscle follows min + A·(1 + sin(π·period·time))/2, through its spring", async () => {
    const sim = await rig({ joints: joint("muscle", { to: [0, 0, 300], amplitude: 40, period: 0.5 }) });
    stepFor(sim, 5.3);
    // Critically damped at 10 rad/s, so at ω it has the gain 100/(100 + ω²) and the lag 2·atan(ω/10).
    const w = Math.PI / 2;
    const wave = (100 / (100 + w * w)) * Math.sin(w * sim.ticks * dt - 2 * Math.atan(w / 10));
    expectNear(sim.signal("joint.length"), 220 + 20 * wave, 0.3);
  });

  test("a winch winds at its speed, sags g/50, and does not push", async () => {
    const sim = await hung("winch", { min: 100, speed: 30, inputs: { Go: -1 } });
    stepFor(sim, 3);
    expectNear(sim.signal("base.vel.z"), 30, 0.2);
    stepFor(sim, 5);
    expectNear(sim.signal("joint.length"), 112, 0.2);
    const weightless = await rig({ joints: joint("winch", { to: [0, 0, 300], inputs: { Go: 1 } }) });
    weightless.step(20);
    expectNear(weightless.signal("base.pos.z"), 100, 1e-3);
  });

  test("a motor gains 0.017426·torque·(1 + SpeedMod/100) rad/s² with no reaction, and Break stops it", async () => {
    const sim = await rig({
      bodies: other({ pos: [0, 0, 130] }),
      joints: joint("motor", { b: "other", torque: 100, inputs: { Go: -1, SpeedMod: 50 } }),
    });
    sim.step(20);
    expectNear(
      [sim.signal("base.angVelVector.z"), sim.signal("other.angVelVector.z")],
      [-1.7426 * 1.5 * 20 * dt * DEG, 0],
      0.01,
    );
    sim.set("joint.Break", 1000);
    sim.step(5);
    expectNear(sim.signal("joint.speed"), 0, 0.01);
  });

  test("keep-upright changes the spin by at most its limit a tick, rights the body, and leaves yaw free", async () => {
    const sim = await rig({ joints: joint("keepUpright", { limit: 200 }) });
    sim.set("base.angles.pitch", 20);
    sim.step();
    expectNear(vectorOf(sim, "base.angVelVector"), [0, -200, 0], 0.01);
    stepFor(sim, 3);
    sim.set("base.angVelVector", [0, 0, 45]);
    sim.step(10);
    expectNear([sim.signal("joint.angle"), sim.signal("base.angVelVector.z")], [0, 45], 0.01);
  });

  test("no-collide lets two bodies, or one and the ground, pass through each other", async () => {
    const sim = await rig({
      world: { ground: true },
      base: { vel: [3000, 0, 0] },
      bodies: { ...other(), sinker: { sphere: 5, pos: [0, 900, 9], vel: [0, 0, -50] } },
      joints: { ...joint("noCollide", { b: "other" }), sink: { type: "noCollide", a: "sinker" } },
    });
    sim.step(Math.ceil(t));
    expectNear([sim.signal("base.vel.x"), sim.signal("other.vel.x"), sim.signal("sinker.vel.z")], [3000, 0, -50], 1e-3);
  });

  test("a parented body follows, adds no mass, and does not collide", async () => {
    const sim = await rig({
      bodies: { ...other(), wall: { box: [50, 9, 50], pos: [100, 15, 100], frozen: true } },
      joints: { joint: { type: "parent", a: "other", b: "base" } },
      timeline: [{ tick: 0, push: "base", impulse: [0, 100 * mass, 0] }],
    });
    sim.step(30);
    expectNear([vectorOf(sim, "other.pos"), sim.signal("base.angVelVector.z")], [100, 3000 * dt, 100, 0], 1e-3);
  });
});
