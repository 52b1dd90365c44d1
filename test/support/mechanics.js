// Frictionless mechanisms, and the textbook formulas for their energy and momenta. Every body is a box.
import { seededRandom } from "./seeded-random.js";

export const DEG = 180 / Math.PI;

export const plus = (p, q) => p.map((x, i) => x + q[i]);
export const times = (p, k) => p.map((x) => x * k);
export const minus = (p, q) => plus(p, times(q, -1));
export const dot = (p, q) => p.reduce((sum, x, i) => sum + x * q[i], 0);
export const cross = (p, q) => [p[1] * q[2] - p[2] * q[1], p[2] * q[0] - p[0] * q[2], p[0] * q[1] - p[1] * q[0]];
export const norm = (p) => Math.hypot(...p);

export const boxMoments = ({ box: [x, y, z], mass }) => times([y * y + z * z, x * x + z * z, x * x + y * y], mass / 12);

export const vectorOf = (sim, name, parts = ["x", "y", "z"]) => parts.map((part) => sim.signal(`${name}.${part}`));
export const anglesOf = (sim, name) => vectorOf(sim, `${name}.angles`, ["pitch", "yaw", "roll"]);

/** Rz(yaw)·Ry(pitch)·Rx(roll) applied to a vector. */
export function rotated([pitch, yaw, roll], [x, y, z]) {
  const turn = (a, b, degrees) => {
    const [c, s] = [Math.cos(degrees / DEG), Math.sin(degrees / DEG)];
    return [a * c - b * s, a * s + b * c];
  };
  [y, z] = turn(y, z, roll);
  [z, x] = turn(z, x, pitch);
  [x, y] = turn(x, y, yaw);
  return [x, y, z];
}

/** The kinetic energy, the sum of mass times height, the momentum, and the angular momentum about the mass centre. */
function totals(sim, { bodies }) {
  const states = Object.entries(bodies)
    .filter(([, { frozen }]) => !frozen)
    .map(([name, body]) => {
      const spin = times(vectorOf(sim, `${name}.angVelVector`), 1 / DEG);
      const own = boxMoments(body).map((moment, i) => moment * spin[i]);
      const angles = anglesOf(sim, name);
      const [pos, vel] = [vectorOf(sim, `${name}.pos`), vectorOf(sim, `${name}.vel`)];
      const kinetic = (body.mass * dot(vel, vel) + dot(own, spin)) / 2;
      return { mass: body.mass, pos, momentum: times(vel, body.mass), own: rotated(angles, own), kinetic };
    });
  const sum = (term) => states.map(term).reduce(plus);
  const [mass, kinetic] = sum((state) => [state.mass, state.kinetic]);
  const moment = sum((state) => times(state.pos, state.mass));
  const centre = times(moment, 1 / mass);
  return {
    kinetic,
    moment: moment[2],
    momentum: sum((state) => state.momentum),
    angular: sum(({ pos, momentum, own }) => plus(own, cross(minus(pos, centre), momentum))),
  };
}

/**
 * Runs a scene, and returns the largest relative change in each total after the first step. The gain and the loss of
 * energy are fractions of the highest kinetic energy. A velocity lags its position by half a step, so the potential
 * energy is taken at that earlier time.
 */
export function conservationErrors(sim, scene, seconds, { every = 1 } = {}) {
  const gravity = scene.world.gravity ?? 600;
  const samples = [];
  while (sim.ticks < seconds * sim.tickRate) {
    sim.step(samples.length ? every : 1);
    const now = totals(sim, scene);
    const lag = 0.5 / sim.tickRate / sim.signal("world.substeps");
    samples.push({ ...now, energy: now.kinetic + gravity * (now.moment - now.momentum[2] * lag) });
  }
  const [first] = samples;
  const worst = (measure) => samples.reduce((most, sample) => Math.max(most, measure(sample)), 0);
  const peak = worst(({ kinetic }) => kinetic);
  return {
    gain: worst(({ energy }) => energy - first.energy) / peak,
    loss: worst(({ energy }) => first.energy - energy) / peak,
    momentum: worst(({ momentum }) => norm(minus(momentum, first.momentum))) / norm(first.momentum),
    angular: worst(({ angular }) => norm(minus(angular, first.angular))) / norm(first.angular),
  };
}

export const VACUUM = { airDensity: 0, ground: false };

/**
 * Two to seven boxes of 1 to 100 kg on joints of any rigid type. An anchored mechanism hangs from the world.
 * A free mechanism drifts without gravity, and its bodies are thrown. `loops` adds that many rods between its bodies.
 */
export function randomMechanism(seed, { isAnchored, loops = 0, tickrate = 66 }) {
  const random = seededRandom(seed);
  const pick = (list) => list[Math.floor(random(0, list.length))];
  const triple = (size) => [random(-size, size), random(-size, size), random(-size, size)];
  const scene = { version: 1, world: { ...VACUUM, tickrate, gravity: isAnchored ? 600 : 0 }, bodies: {}, joints: {} };
  const count = Math.floor(random(2 + 2 * loops, 8));
  for (let i = 0; i < count; i++) {
    const b = pick(Object.keys(scene.bodies)) ?? "world";
    const at = plus(scene.bodies[b]?.pos ?? [0, 0, 0], triple(30));
    const pos = plus(at, triple(30));
    scene.bodies[`b${i}`] = {
      box: [random(20, 80), random(3, 20), random(3, 20)],
      pos,
      angles: triple(180),
      mass: 10 ** random(0, 2),
      collide: false,
      ...(!isAnchored && { vel: plus([20, 0, 0], triple(150)), angVelVector: triple(400) }),
    };
    // A slider has no stop, so under gravity it would let its body fall for ever.
    const joints = [
      { type: "axis", at, axis: triple(1) },
      { type: "ballSocket", at },
      { type: "rope", rigid: true, at: plus(pos, triple(10)), to: plus(at, [0, 0, 20]) },
      ...(b === "world" ? [] : [{ type: "weld", at, forceLimit: 1e9 }]),
      ...(isAnchored ? [] : [{ type: "slider", at, axis: triple(1) }]),
    ];
    if (isAnchored || b !== "world") scene.joints[`j${i}`] = { a: `b${i}`, b, ...pick(joints) };
  }
  for (let i = 0; i < loops; i++)
    scene.joints[`loop${i}`] = { type: "rope", rigid: true, a: `b${count - 1 - i}`, b: `b${i}` };
  return scene;
}

/** Rods of 100 units and 10 kg on hinges, released from horizontal. */
export function pendulum(count, world) {
  const scene = { version: 1, world: { ...VACUUM, ...world }, bodies: {}, joints: {} };
  for (let i = 0; i < count; i++) {
    scene.bodies[`b${i}`] = { box: [100, 4, 4], pos: [50 + 100 * i, 0, 0], mass: 10, collide: false };
    scene.joints[`j${i}`] = {
      type: "axis",
      a: `b${i}`,
      b: i ? `b${i - 1}` : "world",
      at: [100 * i, 0, 0],
      axis: [0, 1, 0],
    };
  }
  return scene;
}

/** A closed loop of rods between these points in the plane y = 0, with its first and last points fixed in the world. */
export function linkage(points, type = "axis") {
  const scene = { version: 1, world: VACUUM, bodies: {}, joints: {} };
  const corners = points.map(([x, z]) => [x, 0, z]);
  const nameOf = (i) => (i >= 0 && i < corners.length - 1 ? `b${i}` : "world");
  for (const [i, at] of corners.entries()) {
    const [a, b] = i ? [nameOf(i - 1), nameOf(i)] : ["b0", "world"];
    scene.joints[`j${i}`] = { type, a, b, at, ...(type === "axis" && { axis: [0, 1, 0] }) };
    if (i === corners.length - 1) break;
    const along = minus(corners[i + 1], at);
    const angles = [-Math.atan2(along[2], along[0]) * DEG, 0, 0];
    const pos = plus(at, times(along, 0.5));
    scene.bodies[`b${i}`] = { box: [norm(along), 4, 4], pos, angles, mass: 5 + 3 * i, collide: false };
  }
  return scene;
}

/** Rotates a scene about the Z axis and moves it, so that nothing lies along an axis. The bodies must have no yaw or roll. */
export function offAxis(scene, yaw = 37, offset = [300, -200, 500]) {
  const turn = (v) => rotated([0, yaw, 0], v);
  const each = (entries, change) =>
    Object.fromEntries(Object.entries(entries).map(([name, entry]) => [name, { ...entry, ...change(entry) }]));
  return {
    ...scene,
    bodies: each(scene.bodies, ({ pos, angles = [0] }) => ({
      pos: plus(turn(pos), offset),
      angles: [angles[0], yaw, 0],
    })),
    joints: each(scene.joints, ({ at, axis }) => ({ at: plus(turn(at), offset), ...(axis && { axis: turn(axis) }) })),
  };
}
