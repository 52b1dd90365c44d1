// Feedback loops, with their exact discrete transfer functions.
import { Matrix, solve } from "ml-matrix";
import { expect } from "vitest";
import { DT, expectNear, expectRatio, withScript } from "./simulation.js";

export const PUSH = "base.appliedForce.z";

const add = (a, b) => [a[0] + b[0], a[1] + b[1]];
const times = (a, b) => [a[0] * b[0] - a[1] * b[1], a[0] * b[1] + a[1] * b[0]];
const scale = (a, k) => [a[0] * k, a[1] * k];
const over = (a, b) => scale(times(a, [b[0], -b[1]]), 1 / (b[0] ** 2 + b[1] ** 2));
const unit = (angle) => [Math.cos(angle), Math.sin(angle)];

/** Defines `control(x, v)`, a PID law for 100 kg, whose force is limited and then delayed by whole ticks. */
const controlLaw = ({ P, D, I = 0, delay = 0, limit = 1e9, differences = false }) => `
  const gain = param("Gain", 1, { min: 0.01, max: 100 });
  const queue = Array(${delay}).fill(0);
  let [integral, last] = [0, 0];
  function control(x, v) {
    const rate = ${differences ? "(x - last) / tickInterval()" : "v"};
    last = x;
    integral += x * tickInterval();
    queue.push(100 * clamp(-gain * (${P} * x + ${D} * rate + ${I} * integral), -${limit}, ${limit}));
    return queue.shift();
  }`;

/** Holds a weightless slab at z = 100 by pushing it. */
export const hoverScript = (gains) => `${controlLaw(gains)}
  const base = body();
  onTick(() => base.applyForce(vec(0, 0, control(base.pos().z - 100, base.vel().z) * tickInterval())))`;

/** The slab on a rail, driven through a wire. A second chip gives the plant a spring of −`repulsion`, and friction. */
export const thrustedSlab = ({ repulsion = 0, friction = 0, sensor, ...gains }) =>
  withScript(
    `${controlLaw(gains)}
    const [position, force] = [input("Position", 0), output("Force", 0)];
    onTick(() => { force.value = control(position.value, body().vel().z); })`,
    {
      joints: { rail: { type: "linearServo", a: "base", axis: [0, 0, 1], stiffness: 0 } },
      parts: { encoder: { type: "encoder", joint: "rail", ...sensor } },
      wires: { "chip.Position": "encoder.Length", "rail.Force": "chip.Force" },
      chips: repulsion ? { plant: { script: "plant.ts", on: "base" } } : {},
      files: {
        "plant.ts": `const base = body();
          const accel = () => ${repulsion} * (base.pos().z - 100) - ${friction} * base.vel().z;
          onTick(() => base.applyForce(vec(0, 0, 100 * accel() * tickInterval())))`,
      },
    },
  );

/**
 * L at z = exp(iθ) for both of those scenes. A tick is semi-implicit Euler: v′ = v + a·dt and x′ = x + v′·dt. So
 * V = A·dt / (z − 1) and X = V·dt·z / (z − 1).
 */
export const hoverLoop =
  ({ P, D, I = 0, delay = 0, differences = false, repulsion = 0, friction = 0 }) =>
  (angle) => {
    const z = unit(angle);
    const speed = over([DT, 0], add(z, [-1, 0]));
    const sum = times(z, speed);
    const position = times(sum, speed);
    const rate = differences ? over(position, sum) : speed;
    const control = add(add(scale(position, P), scale(rate, D)), scale(times(sum, position), I));
    const plant = add([1, 0], add(scale(position, -repulsion), scale(speed, friction)));
    return times(over(control, plant), unit(-delay * angle));
  };

/** L = K·(zI − A)⁻¹·B for a design with one input, as a real system of twice the size. */
export const modelLoop =
  ({ A, B, K }) =>
  (angle) => {
    const n = A.length;
    const [real, imaginary] = [Matrix.eye(n, n, Math.cos(angle)).sub(A), Matrix.eye(n, n, Math.sin(angle))];
    const system = new Matrix(2 * n, 2 * n)
      .setSubMatrix(real, 0, 0)
      .setSubMatrix(real, n, n)
      .setSubMatrix(imaginary, n, 0)
      .setSubMatrix(Matrix.mul(imaginary, -1), 0, n);
    const x = solve(system, new Matrix([...B, ...B.map(() => [0])])).getColumn(0);
    return [0, n].map((offset) => K[0].reduce((sum, gain, i) => sum + gain * x[offset + i], 0));
  };

const gainOf = (value) => 20 * Math.log10(Math.hypot(...value));
const phaseOf = ([re, im]) => (Math.atan2(im, re) * 180) / Math.PI;
const wrapped = (degrees) => degrees - 360 * Math.round(degrees / 360);
const worst = (values) => values.reduce((a, b) => (Math.abs(b) < Math.abs(a) ? b : a), Number.POSITIVE_INFINITY);

/** The margins of a transfer function, by bisection from a fine grid. */
export function exactMargins(loop) {
  const grid = Array.from({ length: 400 }, (_, i) => Math.PI * 10 ** ((i - 400) / 90));
  const values = grid.map(loop);
  const roots = (isAbove) =>
    grid.slice(1).flatMap((end, i) => {
      if (isAbove(values[i]) === isAbove(values[i + 1])) return [];
      let [low, high] = [grid[i], end];
      while (high - low > 1e-7 * high)
        if (isAbove(loop((low + high) / 2)) === isAbove(values[i])) low = (low + high) / 2;
        else high = (low + high) / 2;
      return low;
    });
  const crossings = roots((value) => gainOf(value) > 0).map((angle) => ({ angle, lag: phaseOf(loop(angle)) + 180 }));
  const negative = [...roots(([, im]) => im > 0), Math.PI].map(loop).filter(([re]) => re < 0);
  return {
    phaseMargin: worst(crossings.map(({ lag }) => wrapped(lag))),
    gainMargin: worst(negative.map((value) => -gainOf(value))),
    delayMargin: Math.min(...crossings.map(({ angle, lag }) => ((lag * Math.PI) / 180 / angle) * DT)),
    peak: Math.max(...values.map(gainOf)),
  };
}

/** Expects the margins, and the curve within 30 dB of the crossover, to be within 2° and 0.5 dB. */
export function expectExactLoop(response, loop, { withCurve = true } = {}) {
  const exact = exactMargins(loop);
  expect(response.warnings).toEqual([]);
  expectNear(response.phaseMargin, exact.phaseMargin, 2);
  expectNear(response.gainMargin, exact.gainMargin, 0.5);
  expectRatio(response.delayMargin, exact.delayMargin, 0.05);
  if (!withCurve) return;
  for (const [i, frequency] of response.frequencies.entries()) {
    const value = loop(2 * Math.PI * frequency * DT);
    if (Math.abs(gainOf(value)) > 30) continue;
    expectNear(response.gain[i], gainOf(value), 0.5);
    expectNear(wrapped(response.phase[i] - phaseOf(value)), 0, 2);
  }
}
