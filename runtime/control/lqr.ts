/** Designs a linear-quadratic regulator about an equilibrium. */
import { Matrix, pseudoInverse } from "ml-matrix";
import { z } from "zod";
import { ticksIn } from "../../engine/math/units";
import { splitSignal } from "../chip/signals";
import type { Simulation } from "../simulation/simulation";
import { InputError } from "../text/errors";
import { validateOptions } from "../text/validate";
import { Linearization, type LinearizeOptions, type LinearModel, linearizeKeys, type ScaledModel } from "./linearize";
import { Plant } from "./plant";
import { formatPole, type Pole, poleOf, polesOf } from "./poles";
import { type Mode, optimalGain, uncontrollableModes } from "./riccati";

export interface LqrOptions extends LinearizeOptions {
  /** The diagonal of Q: a weight of at least 0 for each state. */
  readonly q: readonly number[];
  /** The diagonal of R: a weight above 0 for each input. */
  readonly r: readonly number[];
}

/** The model is taken at the inputs `u0` that come nearest to holding the state still. The control law is u = u0 − K·(x − x0). */
export interface LqrDesign extends LinearModel {
  /** A row for each input. */
  readonly K: readonly (readonly number[])[];
  /** The continuous-time poles of A − B·K, in 1/s. */
  readonly closedLoopPoles: readonly Pole[];
  /** The ticks by which each state's sensor is late. With a delay, K applies to the state that the model predicts. */
  readonly delays: readonly number[];
}

const optionsSchema = z.strictObject({ ...linearizeKeys, q: z.array(z.number()), r: z.array(z.number()) });

const MAX_TRIM_STEPS = 8;
/** The search for the equilibrium stops at this drift, as a fraction of the states' units. */
const TRIMMED = 1e-5;
/** A pole within this many 1/s of the imaginary axis neither grows nor decays, as far as the model can tell. */
const MARGINAL = 2e-3;
/** In the scaled model, a weaker coupling than this is noise. */
const MIN_COUPLING = 2e-5;

/** The Gauss–Newton method, for the inputs that minimise the drift. */
function trim(linearization: Linearization): number[] {
  const { stateUnits } = linearization;
  const driftAt = (u: readonly number[]): Matrix =>
    Matrix.columnVector(linearization.drift(u).map((value, i) => value / stateUnits[i]));
  let u = [...linearization.u0];
  let drift = driftAt(u);
  for (let i = 0; i < MAX_TRIM_STEPS && drift.norm() > TRIMMED; i++) {
    const columns = linearization.inputDerivatives(u);
    const B = new Matrix(
      columns.map(({ slopes, step }) => slopes.map((slope, k) => (slope * step) / stateUnits[k])),
    ).transpose();
    const change = pseudoInverse(B, 1e-6).mmul(drift).to1DArray();
    const better = [1, 0.5, 0.25]
      .map((fraction) => u.map((value, j) => value - fraction * change[j] * columns[j].step))
      .find((next) => driftAt(next).norm() < 0.9 * drift.norm());
    if (!better) break;
    [u, drift] = [better, driftAt(better)];
  }
  return u;
}

function checkWeights(letter: "q" | "r", weights: readonly number[], names: readonly string[]): void {
  const noun = letter === "q" ? "state" : "input";
  if (weights.length !== names.length)
    throw new InputError(
      `${letter} needs ${names.length === 1 ? "1 weight" : `${names.length} weights`}, one for each ${noun}, but has ${weights.length}. The ${noun}s: ${names.join(", ")}.`,
    );
  const wrong = weights.findIndex((weight) => (letter === "q" ? weight < 0 : weight <= 0));
  if (wrong >= 0)
    throw new InputError(
      `The weight of ${names[wrong]} in ${letter} is ${weights[wrong]}, but must be ${letter === "q" ? "at least" : "above"} 0.`,
    );
  if (weights.every((weight) => weight === 0)) throw new InputError("At least one weight in q must be above 0.");
}

const statesIn = ({ shape }: Mode): number[] => [...shape.keys()].filter((i) => shape[i] > 0.1 * Math.max(...shape));

function gainFor(
  { model, stateUnits, inputUnits }: ScaledModel,
  q: readonly number[],
  r: readonly number[],
): [K: Matrix, poles: Pole[]] {
  const { dt, states, inputs } = model;
  const [toStates, fromStates] = [Matrix.diag([...stateUnits]), Matrix.diag(stateUnits.map((unit) => 1 / unit))];
  const toInputs = Matrix.diag([...inputUnits]);
  const A = fromStates.mmul(new Matrix(model.A as number[][])).mmul(toStates);
  const B = fromStates.mmul(new Matrix(model.B as number[][])).mmul(toInputs);
  const modes = uncontrollableModes(A, B, MIN_COUPLING).sort(
    (p, s) => poleOf(s.re, s.im, dt)[0] - poleOf(p.re, p.im, dt)[0],
  );
  for (const mode of modes) {
    const pole = poleOf(mode.re, mode.im, dt);
    const isWeighted = statesIn(mode).some((i) => q[i] > 0);
    if (pole[0] < -MARGINAL || (pole[0] < MARGINAL && !isWeighted)) continue;
    const names = statesIn(mode)
      .map((i) => states[i])
      .join(", ");
    const remedy =
      pole[0] < MARGINAL
        ? "Add an input that acts on it, or leave it out of the states."
        : "Add an input that acts on it.";
    throw new InputError(
      `The mode of ${names}, with the pole ${formatPole(pole)}, cannot be stabilised: it does not respond to ${inputs.join(", ")}. ${remedy}`,
    );
  }
  const weights = (values: readonly number[], units: readonly number[]): Matrix =>
    Matrix.diag(values.map((value, i) => value * units[i] * units[i]));
  const K = optimalGain(A, B, weights(q, stateUnits), weights(r, inputUnits));
  if (!K) throw new InputError("No gain gives a finite cost. A weighted state responds too weakly to the inputs.");
  return [toInputs.mmul(K).mmul(fromStates), polesOf(Matrix.sub(A, B.mmul(K)), dt)];
}

/** A sample that is held for `period` is late by half of it, on average. */
function delayOf({ world }: Plant, signal: string): number {
  const sensor = world.devices.named(splitSignal(signal)[0]);
  const { delay = 0, period = 0 } = (sensor?.type.measureIdeally ? sensor.settings : {}) as {
    delay?: number;
    period?: number;
  };
  return ticksIn(delay, world.tickRate) + Math.round(Math.max(0, period * world.tickRate - 1) / 2);
}

/**
 * Designs a regulator that holds a simulation's world in its present state. The simulation is not changed. Throws
 * `InputError` for unsuitable signals or weights, and for a mode that cannot be stabilised.
 */
export function lqr(sim: Simulation, options: LqrOptions): LqrDesign {
  return lqrWithProgress(sim, options);
}

export function lqrWithProgress(
  sim: Simulation,
  options: LqrOptions,
  onProgress?: (fraction: number) => void,
): LqrDesign {
  const { q, r, ...signals } = validateOptions("lqr", options, optionsSchema);
  return Plant.of(sim, (plant) => {
    const linearization = new Linearization(plant, signals);
    checkWeights("q", q, linearization.stateNames);
    checkWeights("r", r, signals.inputs);
    const scaled = linearization.at(trim(linearization), onProgress);
    const { model } = scaled;
    const [K, closedLoopPoles] = gainFor(scaled, q, r);
    const [worst] = closedLoopPoles;
    const unweighted =
      worst[0] > -MARGINAL &&
      `The closed loop keeps the pole ${formatPole(worst)}, because no weight in q acts on its mode.`;
    const warnings = [...model.warnings, ...(unweighted ? [unweighted] : [])];
    return {
      ...model,
      K: K.to2DArray(),
      closedLoopPoles,
      delays: model.states.map((state) => delayOf(plant, state)),
      warnings,
    };
  });
}
