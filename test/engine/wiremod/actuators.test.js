import { describe, expect, test } from "vitest";
import { CONDITIONS, GRAVITY, stepFor } from "../../support/devices";
import { DEG, expectNear, expectRatio, vectorOf } from "../../support/simulation";

const WATER = { water: [{ level: 500, resistance: 0 }] };
const CRATE = { box: [24, 24, 24], mass: 50 };

describe.each([CONDITIONS[0], CONDITIONS[3]])("at tick rate $tickrate with $mass kg", ({ mass, t, dt, Iz, rig }) => {
  const part = (type, more) => ({ part: { type, on: "base", ...more } });
  const aimed = (type, more) => ({ part: { type, at: [-90, 0, 100], direction: [1, 0, 0], ...more } });

  test("a thruster pushes against its direction with gain·force·min(A, max), outside its dead zone", async () => {
    const cases = [
      [{}, 2, 2],
      [{ max: 3 }, 9, 3],
      [{ max: 3 }, -9, -9],
      [{ min: 0.5 }, 0.5, 0],
      [{}, 0.01, 0],
      [{ reversible: false }, -1, 0],
      [{ inAir: false }, 1, 0],
      [{ inWater: false }, 1, 1],
    ];
    for (const [settings, A, throttle] of cases) {
      const mount = { at: [10, 0, 0], direction: [0, 1, 0] };
      const sim = await rig({ parts: part("wireThruster", { force: 5, ...mount, ...settings, inputs: { A } }) });
      sim.step();
      const impulse = -68.57 * 5 * throttle * dt;
      const motion = [sim.signal("base.vel.y"), sim.signal("base.angVelVector.z")];
      expectNear(motion, [impulse / mass, ((10 * impulse) / Iz) * DEG], 1e-3);
      sim.dispose();
    }
  });

  test.each([true, false])("a thruster under water pushes only with inWater (%s)", async (inWater) => {
    const settings = { force: 5, direction: [-1, 0, 0], inWater, inAir: !inWater, inputs: { A: 1 } };
    const sim = await rig({ world: WATER, base: { drag: false }, parts: part("wireThruster", settings) });
    sim.step();
    expectNear(sim.signal("base.vel.x"), inWater ? (68.57 * 5 * dt) / mass : 0, 1e-4);
  });

  test("a vector thruster pushes with 50·min(force·Mul, max) against its vector, in each frame", async () => {
    const Vector = [3, 0, 4];
    // A pitch of 90° turns local +X to −Z, and local +Z to +X.
    const cases = [
      [{ inputs: { Vector, Mul: 2 } }, [0.8, 0, -0.6], 10],
      [{ frame: "world", max: 7, inputs: { Vector, Mul: 2 } }, [0.6, 0, 0.8], 7],
      [{ frame: "world", max: 7, inputs: { Vector, Mul: -2 } }, [0.6, 0, 0.8], -10],
      [{ frame: "localXY", inputs: { Vector, Mul: 2 } }, [Math.SQRT1_2, 0, Math.SQRT1_2], 10],
      [{ frame: "world", lengthIsMul: true, inputs: { Vector } }, [0.6, 0, 0.8], 25],
      [{ frame: "world", angleInputs: true, inputs: { Pitch: 30, Yaw: 90, Mul: 1 } }, [0, 0.5, Math.sqrt(0.75)], 5],
      [{ min: 2, inputs: { Vector, Mul: 2 } }, [1, 0, 0], 0],
    ];
    for (const [settings, exhaust, level] of cases) {
      const parts = part("wireVectorThruster", { force: 5, ...settings });
      const sim = await rig({ base: { angles: [90, 0, 0] }, parts });
      sim.step();
      const wanted = exhaust.map((each) => (-50 * level * each * dt) / mass);
      expectNear(vectorOf(sim, "base.vel"), wanted, 1e-4);
      sim.dispose();
    }
  });

  test("of a vector thruster's Vector and Z, the one that changed last wins", async () => {
    const sim = await rig({ parts: part("wireVectorThruster", { force: 5, inputs: { Z: 1, Mul: 1 } }) });
    sim.step();
    sim.set("part.Vector", [3, 0, 0]);
    sim.step();
    sim.set("part.Z", 4);
    sim.step();
    const step = (-250 * dt) / mass;
    expectNear(vectorOf(sim, "base.vel"), [1.6 * step, 0, 1.8 * step], 1e-4);
  });

  test("a hoverball follows its recurrence, with a target that rises at 5000·dt·speed·ZVelocity", async () => {
    const settings = { at: [200, 0, 100], speed: 0.5, resistance: 0.5, inputs: { ZVelocity: 1, ZTarget: 110 } };
    const sim = await rig({ world: GRAVITY, parts: { ball: { type: "wireHoverball", ...settings } } });
    sim.set("ball.vel", [40, 0, 0]);
    let target = 110;
    for (let tick = 0; tick < 20; tick++) {
      const [z, [vx, , vz]] = [sim.signal("ball.Z"), vectorOf(sim, "ball.vel")];
      target += 5000 * dt * 0.5 * dt;
      const lift = dt * (300 * (target - z) * Math.abs(target - z) - 600 * 1.5 * vz);
      sim.step();
      expectNear(vectorOf(sim, "ball.vel"), [vx * (1 - 0.5 * dt), 0, vz + Math.min(lift, 5000) * dt], 1e-2);
      expectNear(sim.signal("ball.Distance"), target - sim.signal("ball.pos.z"), 1e-9);
    }
  });

  test("a hoverball weighs 1 kg and falls while it is off, and returns to its target", async () => {
    const parts = { ball: { type: "wireHoverball", at: [200, 0, 100], strength: 2, startOn: false } };
    const sim = await rig({ world: GRAVITY, parts });
    sim.step(5);
    expectNear([sim.signal("ball.mass"), sim.signal("ball.vel.z")], [1, -3000 * dt], 1e-3);
    sim.set("ball.On", 1);
    stepFor(sim, 6);
    expect(sim.signal("ball.mass")).toBe(300);
    expectNear(sim.signal("ball.Z"), 100, 1);
  });

  test("hoverballs carry a load at the sag where 300·dt·d² times their mass equals its weight", async () => {
    const ball = (x) => ({ type: "wireHoverball", on: "base", at: [x, 0, 0], mass, startOn: false, inputs: { On: 1 } });
    const sim = await rig({ world: GRAVITY, parts: { left: ball(-20), right: ball(20) } });
    stepFor(sim, 8);
    expectRatio(sim.signal("left.Distance"), Math.sqrt(600 / (2 * 300 * dt)), 0.01);
  });

  test("a hoverball makes an existing body hover, and leaves the body when it is removed", async () => {
    const sim = await rig({ world: GRAVITY, parts: { part: { type: "wireHoverball", body: "base", mass: 70 } } });
    sim.step(10);
    expectNear([sim.signal("base.pos.z"), sim.signal("base.mass"), sim.signal("part.Z")], [100, 70, 100], 1e-4);
    sim.remove("part");
    expect(sim.signal("base.mass")).toBe(70);
  });

  const wheel = (more) => ({ part: { type: "wireWheel", at: [200, 0, 100], friction: 0, ...more } });
  const spinPerTick = (torque) => 0.017426 * torque * dt * DEG;

  test("a wheel is driven only by its three commands, and any other value changes nothing", async () => {
    const sim = await rig({ parts: wheel({ forward: 5, reverse: 0, stop: 2, inputs: { "C: SpeedMod": 50 } }) });
    const speeds = [2, 5, 1, 2, 0].map((go) => {
      sim.set("part.A: Go", go);
      sim.step();
      return sim.signal("part.speed") / spinPerTick(4500);
    });
    expectNear(speeds, [0, 1, 2, 2, 1], 1e-3);
  });

  test.each([
    [{ sphere: 9, mass: 3 }, 3000],
    [{ box: [9, 20, 4], flipped: true }, -3000],
    [{ body: "base", at: [0, 0, 100], torque: 900 }, 900],
  ])("a wheel with %j accelerates at 0.017426·%d rad/s²", async (settings, torque) => {
    const sim = await rig({ parts: wheel({ ...settings, inputs: { "A: Go": 1 } }) });
    sim.step(2);
    expectRatio(sim.signal("part.speed"), 2 * spinPerTick(torque), 1e-3);
  });

  test.each([25, 150])("a Break of %d cuts the wheel's level momentum, and leaves the drive on", async (percent) => {
    const parts = wheel({ on: "base", at: [0, 0, 0], inputs: { "B: Break": percent, "A: Go": 1 } });
    const sim = await rig({ base: { vel: [100, -50, 30] }, parts });
    sim.step();
    const kept = 1 - (Math.min(percent, 100) / 100) * (20 / (20 + mass));
    expectNear(vectorOf(sim, "base.vel"), [100 * kept, -50 * kept, 30], 0.01);
    expectRatio(sim.signal("part.speed"), spinPerTick(3000), 1e-3);
  });

  test("a motor's torque is proportional to Mul, less the default friction", async () => {
    const sim = await rig({ joints: { motor: { type: "wireMotor", a: "base", inputs: { Mul: -4 } } } });
    sim.step();
    expectRatio(sim.signal("motor.speed"), -spinPerTick(2000) + (27012.1 / Iz) * dt * DEG, 1e-3);
  });

  test("a forcer pushes a body, and with reaction conserves momentum", async () => {
    const settings = { direction: [1, 0, 0], multiplier: 2, reaction: true, inputs: { Force: 30, OffsetForce: 20 } };
    const sim = await rig({ bodies: { crate: { ...CRATE, pos: [80, 0, 100] } }, parts: part("wireForcer", settings) });
    sim.step();
    expectNear([sim.signal("crate.vel.x"), sim.signal("base.vel.x")], [100 / 50, -100 / mass], 1e-4);
  });

  test.each([
    [65.4, 0],
    [65.6, 70],
  ])("a forcer rounds a Length of %d, and sets the speed to %d", async (Length, speed) => {
    const sim = await rig({ parts: aimed("wireForcer", { at: [-89.8, 0, 100], inputs: { Velocity: 70, Length } }) });
    sim.step(2);
    expectNear(sim.signal("base.vel.x"), speed, 1e-3);
  });

  test("a forcer only adds Velocity to a player", async () => {
    const forcer = aimed("wireForcer", { at: [200, 0, 130], inputs: { Force: 1e4, Velocity: 40 } });
    const sim = await rig({ parts: { ...forcer, bob: { type: "player", at: [260, 0, 100], gravity: 0 } } });
    sim.step(2);
    expectNear(sim.signal("bob.vel.x"), 80, 1e-3);
  });

  test("a turret fires NumBullets at the first tick after each Delay, and clamps its inputs", async () => {
    const parts = aimed("wireTurret", { force: 0, inputs: { Fire: 1, NumBullets: 2.9, Damage: 400 } });
    const sim = await rig({ base: { health: 1e5 }, parts });
    sim.step(30);
    const shots = Math.ceil(30 / Math.ceil(0.05 * t));
    expect([sim.signal("base.health"), sim.signal("part.HitEntity")]).toEqual([1e5 - shots * 200, "base"]);
  });

  test.each([1, -1])("a turret with a Fire of %d pushes with 44464.7·Force only if it is positive", async (Fire) => {
    const sim = await rig({ parts: aimed("wireTurret", { inputs: { Fire, Force: 0.5 } }) });
    sim.step();
    expectNear(sim.signal("base.vel.x"), Fire > 0 ? (44464.7 * 0.5 * dt) / mass : 0, 1e-3);
  });

  const ram = (more) => ({ ram: { type: "wireHydraulic", a: "base", to: [0, 0, 200], ...more } });

  test("In and Out move a hydraulic's rest length at speed, until Length changes", async () => {
    const sim = await rig({ joints: ram() });
    expect([sim.signal("ram.constant"), sim.signal("ram.damping")]).toEqual([100 * mass, 20 * mass]);
    const stepWith = (input, value) => {
      sim.set(`ram.${input}`, value);
      sim.step(10);
      return sim.signal("ram.Target Length");
    };
    const lengths = [
      stepWith("Out", 2),
      stepWith("In", 1),
      stepWith("In", 0),
      stepWith("Length", 90),
      stepWith("In", 1e4),
    ];
    expectNear(lengths, [100 + 320 * dt, 100 + 160 * dt, 100 + 160 * dt, 90, 1], 1e-6);
  });

  test.each([true, false])("a hydraulic pushes unless it has stretchOnly (%s)", async (stretchOnly) => {
    const sim = await rig({ joints: ram({ stretchOnly, inputs: { Length: 120 } }) });
    stepFor(sim, 2);
    expectNear(sim.signal("ram.length"), stretchOnly ? 100 : 120, 0.1);
  });
});

test("a turret's bullets scatter within Spread, as the sum of two uniform draws does", async () => {
  const wall = { box: [10, 400, 400], pos: [305, 0, 100], frozen: true };
  const settings = { at: [200, 0, 100], direction: [1, 0, 0], spread: 0.5, delay: 0, inputs: { Fire: 1 } };
  const sim = await CONDITIONS[0].rig({ bodies: { wall }, parts: { gun: { type: "wireTurret", ...settings } } });
  const radii = Array.from({ length: 300 }, () => {
    sim.step();
    const [, y, z] = JSON.parse(sim.signal("gun.Bullet")).pos.vector;
    return Math.hypot(y, z - 100) / 50;
  });
  expect(Math.max(...radii)).toBeLessThanOrEqual(1);
  // Each axis has the variance 1/6. Rejecting the points outside the disc lowers their sum to about 0.31.
  expectNear(radii.reduce((sum, radius) => sum + radius * radius, 0) / 300, 0.31, 0.04);
});
