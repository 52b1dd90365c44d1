import { describe, expect, test } from "vitest";
import { CONDITIONS, GRAVITY, stepFor } from "../support/devices";
import { DEG, expectNear, rotated, vectorOf } from "../support/simulation";

const unit = (v) => v.map((part) => part / Math.hypot(...v));
const plus = (a, b, k = 1) => a.map((part, i) => part + k * b[i]);

describe.each(CONDITIONS)("at tick rate $tickrate with $mass kg", ({ mass, t, dt, Iz, rig }) => {
  const part = (type, more) => ({ part: { type, on: "base", ...more } });
  const aimed = (type, more) => ({ type, at: [-90, 0, 100], direction: [1, 0, 0], ...more });

  test.each([
    [{ inputs: { A: 2 } }, 2],
    [{ inputs: { A: -9 }, max: 3 }, -3],
    [{ inputs: { A: 0.4 }, min: 0.5 }, 0],
    [{ inputs: { A: -1 }, reversible: false }, 0],
  ])("a thruster with %j pushes with 68.57·force·%d, at its mount", async (settings, throttle) => {
    const sim = await rig({ parts: part("thruster", { force: 5, at: [10, 0, 0], direction: [0, 1, 0], ...settings }) });
    sim.step();
    const impulse = 68.57 * 5 * throttle * dt;
    expectNear(
      [sim.signal("base.vel.y"), sim.signal("base.angVelVector.z")],
      [impulse / mass, ((10 * impulse) / Iz) * DEG],
      1e-4,
    );
  });

  test.each([
    ["local", [0, 0.6, 0.8]],
    ["world", [0.6, 0, 0.8]],
  ])("a vector thruster in the %s frame pushes along the unit vector", async (frame, direction) => {
    const sim = await rig({
      base: { angles: [0, 90, 0] },
      parts: part("vectorThruster", { force: 5, frame, inputs: { Vector: [30, 0, 0], Z: 40, Mul: 2 } }),
    });
    sim.step();
    expectNear(
      vectorOf(sim, "base.vel"),
      direction.map((d) => (d * 685.7 * dt) / mass),
      1e-4,
    );
  });

  test("a wheel gains 0.017426·torque·(1 + SpeedMod/100) rad/s², with no reaction", async () => {
    const sim = await rig({
      parts: part("wheel", { direction: [0, 1, 0], mass, torque: 100, inputs: { Go: 1, SpeedMod: -25 } }),
    });
    sim.step(20);
    expectNear([sim.signal("part.speed"), sim.signal("base.angVelVector.y")], [1.7426 * 0.75 * 20 * dt * DEG, 0], 0.01);
  });

  test("a hoverball's push is dt·(300·d·|d| − 600·(R + 1)·v) and −R·v, on 150·strength kg without gravity", async () => {
    const sim = await rig({
      world: GRAVITY,
      base: { vel: [40, 0, 10] },
      parts: part("hoverball", { strength: 2, resistance: 0.5, inputs: { ZTarget: 108 } }),
    });
    sim.step();
    const fraction = 300 / (300 + mass);
    const lift = dt * (300 * 64 - 900 * 10);
    expectNear(
      vectorOf(sim, "base.vel"),
      [40 - 20 * fraction * dt, 0, 10 + (lift * fraction - 600 * (1 - fraction)) * dt],
      1e-3,
    );
  });

  test("a hoverball hangs √(m·g / (300·dt·m_ball)) low, follows ZVelocity, and falls when off", async () => {
    const sim = await rig({ world: GRAVITY, parts: part("hoverball", { strength: 3 }) });
    stepFor(sim, 10);
    expectNear(sim.signal("base.pos.z"), 100 - Math.sqrt((mass * 600) / (300 * dt * 450)), 0.05);
    sim.set("part.ZVelocity", 20);
    stepFor(sim, 6);
    expectNear(sim.signal("base.vel.z"), 20, 0.1);
    sim.set("part.On", 0);
    sim.step(5);
    expectNear(sim.signal("base.vel.z"), 20 - 3000 * dt, 0.1);
  });

  test("a balloon that barely lifts its load does not fall asleep", async () => {
    const sim = await rig({
      world: GRAVITY,
      parts: part("balloon", { force: (600 * mass + 0.5 * (mass + 100)) / 75 }),
    });
    stepFor(sim, 2);
    expectNear(sim.signal("base.vel.z"), 0.5 * sim.ticks * dt, 0.01);
  });

  test("a balloon lifts 75·force, and adds 100 kg without weight, until it is popped", async () => {
    const force = 10 * mass;
    const sim = await rig({ world: GRAVITY, parts: part("balloon", { force }) });
    sim.step(20);
    const speed = ((75 * force - 600 * mass) / (mass + 100)) * 20 * dt;
    expectNear(sim.signal("base.vel.z"), speed, 0.01);
    sim.set("part.Pop", 1);
    sim.step();
    expect(sim.bodies().map(({ name }) => name)).toEqual(["base"]);
  });

  test.each([
    [{ Force: 40 }, () => [80 / mass, 0]],
    [{ OffsetForce: 40 }, () => [80 / mass, ((-5 * 80) / Iz) * DEG]],
    [{ Velocity: 70 }, () => [70, 0]],
    [{ Force: 40, Length: 60 }, () => [0, 0]],
  ])("a forcer with %j", async (inputs, wanted) => {
    const sim = await rig({ parts: { part: aimed("forcer", { at: [-90, 5, 100], multiplier: 2, inputs }) } });
    sim.step();
    expectNear([sim.signal("base.vel.x"), sim.signal("base.angVelVector.z")], wanted(), 1e-3);
  });

  const [v, n] = [
    [300, 0, -40],
    [0, 0, 1],
  ];
  const s = Math.hypot(...v);
  const c = -40 / s;
  const atSameSpeed = (u) => unit(u).map((part) => part * s);
  test.each([
    ["flat", {}, atSameSpeed(plus(v, unit([300, 0, 40 - 10]), 70))],
    ["lift by normal", { flat: false, lift: "normal" }, atSameSpeed(plus(v, n, ((1 - Math.abs(c)) * s * 70) / 700))],
    [
      "Bernoulli",
      { flat: false, lift: "bernoulli", efficiency: 35 },
      atSameSpeed(plus(v, n, ((-1 - c) * s * 35) / 700)),
    ],
    ["wind", { flat: false, wind: [200, 0, 50] }, plus(v, [-200, 0, 50], (50 * 70) / 500000)],
    ["thermal", { flat: false, thermal: true }, plus(v, [0, 0, 100], (100 * 70) / 50000)],
    ["the guide's law", { law: "guide" }, plus(v, n, Math.min(40, Math.atan2(40, 300) * DEG * s * dt))],
  ])("a fin: %s", async (_, settings, wanted) => {
    const sim = await rig({ base: { vel: v }, parts: part("fin", settings) });
    sim.step();
    expectNear(vectorOf(sim, "base.vel"), wanted, 1e-3);
  });

  test.each([
    ["metal", 1.03, 1],
    ["metal", 0.97, 0],
    ["wood", 9, 0],
  ])("a magnet under %s with %d of the strength needed holds %d", async (material, fraction, held) => {
    const sim = await rig({
      world: GRAVITY,
      base: { vel: [0, 0, 600 * dt + 1], material },
      bodies: { roof: { box: [99, 99, 10], pos: [0, 0, 111], frozen: true } },
      parts: { part: { type: "magnet", on: "roof", strength: (fraction * 600 * mass) / 100 } },
    });
    sim.step(20);
    expect([sim.signal("part.Held"), Number(sim.signal("base.pos.z") > 99)]).toEqual([held, held]);
    sim.set("part.On", 0);
    sim.step(20);
    expect(sim.signal("base.pos.z")).toBeLessThan(99);
  });

  test("a bullet pushes with 44464.7·force for a tick, at most one bullet per body per tick, and a turret fires once per delay", async () => {
    const gun = aimed("turret", { force: 0.1, delay: 0.25, inputs: { Fire: 1 } });
    const sim = await rig({ parts: { gun, twin: gun } });
    stepFor(sim, 2.1);
    expect([sim.signal("gun.Shots"), sim.signal("twin.Entity")]).toEqual([9, "base"]);
    expectNear(sim.signal("base.vel.x"), (9 * 4446.47 * dt) / mass, 1e-3);
  });

  test("buttons, keys and constants drive their wired inputs in the same tick", async () => {
    const thruster = { type: "vectorThruster", on: "base", gain: 1, force: mass * t };
    const sim = await rig({
      parts: {
        hold: { type: "button", valueOn: 3 },
        latch: { type: "keyboard", key: "w", toggle: true },
        east: { type: "constant", value: [1, 0, 0] },
        one: { type: "constant", value: 1 },
        p: thruster,
        q: thruster,
      },
      wires: { "p.Mul": "hold.Out", "p.Vector": "east.Out", "q.Mul": "latch.Out", "q.Y": "one.Out" },
      timeline: [
        [0, 1],
        [2, 0],
        [5, 1],
        [6, 0],
      ].map(([tick, down]) => ({ tick, set: { "hold.Pressed": down, "latch.Pressed": down } })),
    });
    sim.step(9);
    expectNear(vectorOf(sim, "base.vel"), [3 * 3, 5, 0], 1e-4);
  });

  test("the gyroscope, speedometer and GPS read their own frame and point", async () => {
    const angles = [20, 50, -30];
    const at = { on: "base", at: [10, 0, 0] };
    const sim = await rig({
      base: { angles, vel: rotated(angles, [1, 2, 3]), angVelVector: [0, 0, DEG] },
      parts: { gyro: { type: "gyroscope", ...at }, speed: { type: "speedometer", ...at }, gps: { type: "gps", ...at } },
    });
    const read = (name, ports) => vectorOf(sim, name, ports.split(" "));
    expectNear(
      [read("gyro", "Pitch Yaw Roll Angle.yaw"), read("speed", "X Y Z Out AngVel_P AngVel_Y AngVel_R")],
      [angles, 50, -12, 1, 3, Math.hypot(1, 12, 3), 0, DEG, 0],
      1e-4,
    );
    expectNear(read("gps", "X Y Z"), plus([0, 0, 100], rotated(angles, [10, 0, 0])), 1e-4);
  });

  test("the ranger ignores its own contraption, and follows its skew and length inputs", async () => {
    const sim = await rig({
      bodies: {
        roof: { box: [900, 900, 20], pos: [0, 0, 230], vel: [7, 0, 0] },
        mast: { box: [9, 9, 9], pos: [0, 0, 130] },
      },
      joints: { joint: { type: "axis", a: "mast", b: "base" } },
      parts: part("ranger"),
    });
    expect(sim.signal("part.Entity")).toBe("roof");
    sim.set("part.X", 0.75);
    sim.step();
    expectNear(
      [sim.signal("part.Dist"), vectorOf(sim, "part.Pos"), sim.signal("part.Vel.x"), sim.signal("part.HitNormal.z")],
      [150, 0, -90, 220, 7, -1],
      1e-3,
    );
    sim.set("part.Length", 99);
    sim.step();
    expectNear(sim.signal("part.Dist"), 99, 1e-6);
  });

  test("the target finder keeps its target until it is lost", async () => {
    const ball = (x, speed) => ({ sphere: 1, pos: [x, 0, 100], vel: [speed, 0, 0] });
    const sim = await rig({
      bodies: { foe1: ball(100, 100), foe2: ball(-150, 0), friend: ball(50, 0) },
      parts: part("targetFinder", { range: 300, match: "foe*" }),
    });
    stepFor(sim, 1.5);
    expect(sim.signal("part.Entity")).toBe("foe1");
    stepFor(sim, 1);
    expect(sim.signal("part.Entity")).toBe("foe2");
    expectNear(sim.signal("part.Dist"), 150, 1e-3);
  });

  test("a sensor samples every period, and outputs each sample after its delay", async () => {
    const sim = await rig({
      base: { vel: [100 * t, 0, 0].map((v) => v / 10) },
      parts: part("gps", { period: 0.1, delay: 0.2 }),
    });
    const [seen, wanted] = [[], []];
    for (let tick = 1; tick <= 60; tick++) {
      sim.step();
      seen.push(sim.signal("part.X") / 10);
      wanted.push(
        Math.max(
          0,
          ...Array.from({ length: 60 }, (_, k) => Math.ceil(k * 0.1 * t)).filter(
            (at) => at + Math.ceil(0.2 * t) <= tick,
          ),
        ),
      );
    }
    expectNear(seen, wanted, 1e-3);
  });

  test("a sensor's noise has the set standard deviation, and depends on the seed", async () => {
    const draws = async (seed) => {
      const sim = await rig({ world: { seed }, parts: part("gps", { noise: 2 }) });
      return Array.from({ length: 2000 }, () => sim.step() ?? sim.signal("part.X"));
    };
    const [one, again, other] = [await draws(1), await draws(1), await draws(2)];
    const mean = (values) => values.reduce((a, b) => a + b) / values.length;
    // Four standard errors, for the mean, the deviation and the correlation of neighbours.
    expectNear(
      [mean(one) / 2, Math.sqrt(mean(one.map((x) => x * x))) / 2, mean(one.slice(1).map((x, i) => x * one[i])) / 4],
      [0, 1, 0],
      4 / Math.sqrt(2000),
    );
    expect([again[9] === one[9], other[9] === one[9]]).toEqual([true, false]);
  });
});
