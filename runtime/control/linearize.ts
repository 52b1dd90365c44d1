/** Linearises a plant by finite differences along its degrees of freedom, and converts the result to named signals. */

import { inverse, Matrix } from "ml-matrix";
import { z } from "zod";
import type { Assembly } from "../../engine/body/assembly";
import { RADIANS_PER_DEGREE } from "../../engine/math/trig";
import { addRate, type DegreeOfFreedom, displace, mobilityOf } from "../../engine/world/degrees-of-freedom";
import type { Simulation } from "../simulation/simulation";
import { InputError } from "../text/errors";
import { formatNumber } from "../text/numbers";
import { quote } from "../text/suggestions";
import { validateOptions } from "../text/validate";
import { type Derivative, differentiate, type OutputScales, stepFor } from "./differences";
import { independent, norm, pivotsOf } from "./independence";
import { Plant } from "./plant";
import { type Pole, polesOf } from "./poles";
import { assembliesOf, candidateStates, reachOf, type StateSignal, stateSignal } from "./state-signals";

export interface LinearizeOptions {
  /** The model's inputs: inputs of joints and parts, or components of a body's `appliedForce` or `appliedTorque`. */
  readonly inputs: readonly string[];
  /** The signals that make up the state. The default is a minimal state. */
  readonly states?: readonly string[];
}

/** x′ = A·x + B·u + drift over one tick, where x and u are deviations from `x0` and `u0`, in the signals' own units. */
export interface LinearModel {
  /** The length of a tick, in seconds. */
  readonly dt: number;
  readonly states: readonly string[];
  readonly inputs: readonly string[];
  readonly x0: readonly number[];
  readonly u0: readonly number[];
  /** By rows. */
  readonly A: readonly (readonly number[])[];
  readonly B: readonly (readonly number[])[];
  /** The continuous-time poles in 1/s, with the least stable first. */
  readonly poles: readonly Pole[];
  /** The change of each state in one tick from `x0` and `u0`. It is zero at an equilibrium. */
  readonly drift: readonly number[];
  /** The estimated error of the worst entry of A − I and B, as a fraction of the largest entry in its row. */
  readonly error: number;
  readonly warnings: readonly string[];
}

/** A model, with the sizes that make its states and its inputs comparable. */
export interface ScaledModel {
  readonly model: LinearModel;
  readonly stateUnits: readonly number[];
  readonly inputUnits: readonly number[];
}

const signalNames = z.array(z.string());

export const linearizeKeys = {
  inputs: signalNames.min(1, "A model needs at least one input.").max(64),
  states: signalNames.min(1).optional(),
};

/** The time grows with the square of this number. */
const MAX_DEGREES_OF_FREEDOM = 100;

/** The first steps of the differences: in units, in radians, and as rates per second of both. */
const STEP = { length: 0.25, angle: RADIANS_PER_DEGREE, perSecond: 16 };
/** A step in position is at least this fraction of the distance from the origin. */
const STEP_PER_REACH = 5e-4;
/** Twice the relative precision of a 32-bit float. */
const EPSILON = 1.2e-7;

/** Above these values, the model gets a warning: a drift as a fraction of a state's unit, and the `error`. */
const MAX_IMBALANCE = 2e-3;
const MAX_ERROR = 0.02;
/** The states are incomplete if a motion outside them changes one by more than this fraction of its unit in a tick. */
const MAX_OMITTED = 1e-3;
/** The error of a row is relative to at least this size, so that a row of zeros has a finite one. */
const MIN_ROW_SIZE = 0.01;

/** One variable of the differences, scaled so that the first step is 1. */
interface Variable {
  apply(amount: number): void;
}

function variablesOf({ world }: Plant, freedoms: readonly DegreeOfFreedom[], reach: number): Variable[] {
  const stepOf = (freedom: DegreeOfFreedom): number =>
    freedom[0].screw.isAngular ? STEP.angle : Math.max(STEP.length, STEP_PER_REACH * reach);
  return [
    ...freedoms.map((each) => ({ apply: (amount: number) => displace(world, each, amount * stepOf(each)) })),
    ...freedoms.map((each) => ({
      apply: (amount: number) => addRate(world, each, amount * stepOf(each) * STEP.perSecond),
    })),
  ];
}

/** The slope of each signal (a row) in each variable (a column), without a step of time. */
function sensitivities(plant: Plant, signals: readonly StateSignal[], variables: readonly Variable[]): number[][] {
  const columns = variables.map((variable) => {
    const [up, down] = [0.5, -0.5].map((amount) => {
      plant.reset(() => variable.apply(amount));
      return signals.map(({ read }) => read());
    });
    return up.map((value, i) => value - down[i]);
  });
  return signals.map((_, i) => columns.map((column) => (Math.abs(column[i]) < 1e-3 * STEP.length ? 0 : column[i])));
}

function checkDistinct(names: readonly string[]): void {
  const repeated = names.find((name, i) => names.indexOf(name) !== i);
  if (repeated) throw new InputError(`${quote(repeated)} is given twice.`);
}

/** The model's bodies, states and variables. They do not depend on the inputs' values. */
export class Linearization {
  readonly #assemblies: readonly Assembly[];
  readonly #variables: readonly Variable[];
  readonly #states: readonly StateSignal[];
  /** The slope of each state in each variable. */
  readonly #present: Matrix;
  readonly #scales: OutputScales;
  readonly #x0: readonly number[];
  readonly #bodyIds: readonly number[];
  /** The inputs' values in the scene. */
  readonly u0: readonly number[];

  constructor(
    private readonly plant: Plant,
    private readonly options: LinearizeOptions,
  ) {
    const { inputs, states } = options;
    checkDistinct([...inputs, ...(states ?? [])]);
    for (const input of inputs) plant.checkInput(input);
    this.u0 = inputs.map((input) => plant.read(input));
    // A step shows which bodies are lying on something, even before the scene's first tick.
    plant.reset();
    plant.world.step();
    const named = [...inputs, ...(states ?? [])].flatMap((signal) => plant.bodiesOf(signal));
    this.#bodyIds = assembliesOf(plant, named, !states).flatMap(({ members }) => members.map(({ id }) => id));
    plant.reset();
    this.#assemblies = [...new Set(this.#bodyIds.flatMap((id) => plant.world.body(id)?.assembly ?? []))];
    const tooMany = (): never => {
      throw new InputError(
        `A model has at most ${MAX_DEGREES_OF_FREEDOM} degrees of freedom. Name the states of a smaller machine.`,
      );
    };
    if (this.#assemblies.length > 2 * MAX_DEGREES_OF_FREEDOM) tooMany();
    const mobility = mobilityOf(this.#assemblies);
    const { length } = mobility.degreesOfFreedom;
    if (length > MAX_DEGREES_OF_FREEDOM) tooMany();
    if (length === 0)
      throw new InputError("Nothing in the model can move. Its bodies are frozen, or fixed to the world.");
    const reach = reachOf(this.#assemblies);
    const candidates = states?.map((name) => stateSignal(plant, name)) ?? candidateStates(plant, mobility);
    this.#variables = variablesOf(plant, mobility.degreesOfFreedom, reach);
    const rows = sensitivities(plant, candidates, this.#variables);
    const chosen = this.#choose(candidates, rows);
    this.#states = chosen.map((i) => candidates[i]);
    this.#present = new Matrix(chosen.map((i) => rows[i]));
    plant.reset();
    this.#x0 = this.#states.map(({ read }) => read());
    const units = chosen.map((i) => norm(rows[i]));
    // A position's rounding grows with its distance from the origin, and a direction's does not.
    const rounding = units.map(
      (unit, i) => EPSILON * (Math.abs(this.#x0[i]) + (unit / STEP.length) * Math.min(reach, 15)),
    );
    this.#scales = { units, rounding };
  }

  /** The change of each state in one tick, with the inputs at `u`. */
  drift(u: readonly number[], change?: () => void): number[] {
    const { plant } = this;
    plant.reset(change);
    const before = this.#states.map(({ read }) => read());
    for (const [i, input] of this.options.inputs.entries()) plant.setInput(input, u[i]);
    plant.world.step();
    return this.#states.map(({ read }, i) => read() - before[i]);
  }

  /** The columns of B, and the step that suits each input. */
  inputDerivatives(u: readonly number[]): (Derivative & { step: number })[] {
    const drift = this.drift(u);
    return u.map((value, j) => {
      const respond = (amount: number): number[] =>
        this.drift(u.with(j, value + amount)).map((each, i) => each - drift[i]);
      const step = stepFor(respond, value, this.#scales);
      return { ...differentiate(respond, step, this.#scales), step };
    });
  }

  get stateNames(): string[] {
    return this.#states.map(({ name }) => name);
  }

  get stateUnits(): readonly number[] {
    return this.#scales.units;
  }

  /** `onProgress` receives the fraction of the work that is done. */
  at(u: readonly number[], onProgress?: (fraction: number) => void): ScaledModel {
    const { world } = this.plant;
    const { units } = this.#scales;
    const drift = this.drift(u);
    const touching = this.#bodyIds.filter((id) => world.contacts.isTouching(id)).map((id) => world.body(id)?.name);
    const ofStates = this.#variables.map((variable, k, { length }) => {
      onProgress?.(k / (length + u.length));
      const respond = (amount: number): number[] =>
        this.drift(u, () => variable.apply(amount)).map((each, i) => each - drift[i]);
      return differentiate(respond, 1, this.#scales);
    });
    const ofInputs = this.inputDerivatives(u);
    const toMatrix = (columns: readonly Derivative[]): Matrix =>
      new Matrix(columns.map(({ slopes }) => [...slopes])).transpose();
    const [change, rows] = [toMatrix(ofStates), [...units.keys()]];
    // There is one pivot for each state. The other variables stay fixed, and so are no part of the model.
    const pivots = pivotsOf(this.#present.to2DArray());
    const aMinusI = change.selection(rows, pivots).mmul(inverse(this.#present.selection(rows, pivots)));
    const A = Matrix.add(aMinusI, Matrix.eye(rows.length));
    const columns = [
      ...pivots.map((k, i) => ({ ...ofStates[k], step: 1, name: this.#states[i].name })),
      ...ofInputs.map((column, j) => ({ ...column, name: this.options.inputs[j] })),
    ];
    const rowSizes = rows.map((i) =>
      Math.max(MIN_ROW_SIZE * units[i], ...columns.map(({ slopes, step }) => Math.abs(slopes[i]) * step)),
    );
    const errors = columns.map((column) =>
      Math.max(...rows.map((i) => (column.errors[i] * column.step) / rowSizes[i])),
    );
    const error = Math.max(...errors);
    const omitted = Matrix.sub(change, aMinusI.mmul(this.#present)).abs();
    const drifts = drift.map((value, i) => Math.abs(value) / units[i]);
    const imbalance = Math.max(...drifts);
    const [states, dt] = [this.stateNames, world.tickInterval];
    const [drifting, incomplete] = [
      drifts.indexOf(imbalance),
      rows.find((i) => omitted.maxRow(i) > MAX_OMITTED * units[i]),
    ];
    const warnings = [
      imbalance > MAX_IMBALANCE &&
        `This point is no equilibrium: ${states[drifting]} changes by ${formatNumber(drift[drifting] / dt)} per second.`,
      touching.length > 0 &&
        `The model is unreliable, because contacts open, close and slip. These bodies touch something: ${touching.slice(0, 8).join(", ")}.`,
      error > MAX_ERROR &&
        `The response to ${columns[errors.indexOf(error)].name} is not smooth here, so entries may be wrong by ${formatNumber(100 * error, 2)}%. Look for a limit, friction or a contact.`,
      incomplete !== undefined &&
        `${states[incomplete]} also depends on motions that the states leave out. The model holds those fixed.`,
      ...ofInputs.map(
        ({ slopes }, j) =>
          slopes.every((slope) => slope === 0) && `${this.options.inputs[j]} has no effect on the states here.`,
      ),
    ].filter((warning) => warning !== false);
    const scaled = Matrix.diag(units.map((unit) => 1 / unit))
      .mmul(A)
      .mmul(Matrix.diag([...units]));
    const B = toMatrix(ofInputs).to2DArray();
    const inputs = [...this.options.inputs];
    return {
      model: {
        dt,
        states,
        inputs,
        x0: this.#x0,
        u0: u,
        A: A.to2DArray(),
        B,
        poles: polesOf(scaled, dt),
        drift,
        error,
        warnings,
      },
      stateUnits: units,
      inputUnits: ofInputs.map(({ step }) => step),
    };
  }

  /** The indices of the states among the candidates. Throws `InputError` if a named state is unsuitable. */
  #choose(candidates: readonly StateSignal[], rows: readonly (readonly number[])[]): number[] {
    if (!this.options.states) {
      // A signal that is nearly a combination of others makes a poor state, and is used only if it must be.
      const wellPosed = independent(rows, 0.05);
      return wellPosed.length === this.#variables.length ? wellPosed : independent(rows, 1e-3);
    }
    const chosen = independent(rows, 1e-3);
    const unsuitable = candidates.findIndex((_, i) => !chosen.includes(i));
    if (unsuitable < 0) return chosen;
    const cause =
      norm(rows[unsuitable]) === 0 ? "does not change when the bodies move" : "follows from the states before it";
    throw new InputError(`${quote(candidates[unsuitable].name)} cannot be a state, because it ${cause}.`);
  }
}

/**
 * The linear model of a simulation's world about its present state, with the chips left out. Wired inputs keep the values
 * that the chips would give them in the next tick. The simulation is not changed. Throws `InputError` for an unsuitable signal.
 */
export function linearize(sim: Simulation, options: LinearizeOptions): LinearModel {
  return linearizeWithProgress(sim, options);
}

export function linearizeWithProgress(
  sim: Simulation,
  options: LinearizeOptions,
  onProgress?: (fraction: number) => void,
): LinearModel {
  const checked = validateOptions("linearize", options, z.strictObject(linearizeKeys));
  return Plant.of(sim, (plant) => {
    const linearization = new Linearization(plant, checked);
    return linearization.at(linearization.u0, onProgress).model;
  });
}
