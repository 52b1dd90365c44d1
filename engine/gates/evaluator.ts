import type { DeviceContext } from "../device/context";
import type { Device } from "../device/device";
import { EMPTY_VALUE, type Port, type PortValue, sameValue } from "../math/ports";
import { type Action, type ActionContext, KEEP_OUTPUTS, type Variables } from "./action/action";
import { finiteValue, MAX_BYTES } from "./action/ports";
import { GATE_ACTIONS } from "./catalogue";
import { cellAt, NO_PAGES, type Pages, withCell } from "./cells";
import { STEPS_PER_TICK, type WorkBudget, workBudgetOf } from "./work-budget";

export interface GateState {
  /** The inputs' values at the last evaluation. Undefined while an evaluation is due whatever the values are. */
  inputs: readonly PortValue[] | undefined;
  /** The optional inputs that have a wire, with one bit for each input. */
  wired: number;
  /** The optional inputs that have been set in another way. */
  set: number;
  variables: Readonly<Variables>;
  pages: Pages;
}

export type Gate = Device<{ readonly action: string }, GateState>;

/** As in the game, an action is given at least this many optional inputs. The missing ones have the empty value. */
const MIN_OPTIONAL = 2;

/** The cost of evaluating a metered gate, apart from its strings. */
const STEPS_PER_EVALUATION = 20;

const NO_VARIABLES: Variables = {};

/** Runs one gate's action. Everything that outlasts a tick is in the device's state. */
export class Evaluator implements ActionContext {
  readonly action: Action;
  readonly world: DeviceContext;
  variables = NO_VARIABLES;
  readonly #inputs: readonly Port[];
  readonly #outputs: readonly Port[];
  readonly #hasOptional: boolean;
  /** Undefined unless the action is metered. */
  readonly #budget: WorkBudget | undefined;
  /** The tick of the last evaluation. */
  #tick = -1;

  constructor(readonly device: Gate) {
    this.action = GATE_ACTIONS[device.settings.action];
    this.world = device.world;
    const { inputs, outputs, isMetered } = this.action;
    this.#inputs = inputs.map(({ name }) => device.ports.get(name) as Port);
    this.#outputs = outputs.map(({ name }) => device.ports.get(name) as Port);
    this.#hasOptional = inputs.some(({ isOptional }) => isOptional);
    const hasString = [...inputs, ...outputs].some(({ type }) => type === "string");
    this.#budget = isMetered || hasString ? workBudgetOf(device.world) : undefined;
  }

  /** Gives the device its initial state, and the outputs that belong to empty inputs. */
  start(): GateState {
    const { variables = NO_VARIABLES, schedule } = this.action;
    this.device.state = { inputs: undefined, wired: 0, set: 0, variables, pages: NO_PAGES };
    if (!schedule) this.#evaluate();
    return this.device.state;
  }

  /** Whether the action's schedule calls for an evaluation now. */
  get isDue(): boolean {
    const { schedule } = this.action;
    if (schedule && this.#tick !== this.world.tickCount) return true;
    if (schedule === "timed") return false;
    const last = this.device.state.inputs;
    if (!last) return true;
    const inputs = this.#inputs;
    for (let i = 0; i < inputs.length; i++) {
      const { value } = inputs[i];
      if (value !== last[i] && !sameValue(value, last[i])) return true;
    }
    return false;
  }

  /** Evaluates the action, unless the tick's budget is spent. Returns whether an output has changed. */
  evaluate(): boolean {
    if (!this.#budget?.isSpent) return this.#evaluate();
    this.world.onWarning(
      `The gates needed more than ${STEPS_PER_TICK} steps in one tick for strings, arrays and traces, so some had to wait.`,
    );
    return false;
  }

  /** Records that an input has been given a value, which puts an optional input in use. */
  markSet(input: string): void {
    if (!this.#hasOptional) return;
    const { wired, set } = this.device.state;
    this.#setUsage(wired, set | (1 << this.#inputs.findIndex(({ name }) => name === input)));
  }

  markWired(isWired: (input: string) => boolean): void {
    if (!this.#hasOptional) return;
    const wired = this.#inputs.reduce((bits, { name }, i) => (isWired(name) ? bits | (1 << i) : bits), 0);
    this.#setUsage(wired, this.device.state.set);
  }

  applyEffect(): void {
    this.#openVariables();
    this.action.effect?.apply(this.#decodeInputs(), this);
    this.#closeVariables();
  }

  readCell(address: number): number {
    this.variables = this.device.state.variables;
    return this.action.cells?.read?.(address, this) ?? this.load(address);
  }

  writeCells(values: ReadonlyMap<number, number>): void {
    const write = this.action.cells?.write;
    let isDue = false;
    this.#openVariables();
    for (const [address, value] of values) {
      if (!write) this.store(address, value);
      else if (write(address, value, this)) isDue = true;
    }
    this.#closeVariables();
    if (!isDue) return;
    this.device.state.inputs = undefined;
    this.evaluate();
  }

  load(address: number): number {
    return cellAt(this.device.state.pages, address);
  }

  store(address: number, value: number): void {
    const { state } = this.device;
    if (address >= 0 && address < (this.action.cells?.size ?? 0))
      state.pages = withCell(state.pages, address, finiteValue(value));
  }

  clearCells(): void {
    this.device.state.pages = NO_PAGES;
  }

  charge(steps: number): void {
    this.#budget?.charge(steps);
  }

  warn(cause: string): void {
    this.world.onWarning(`The gate "${this.device.name}" cannot do its work: ${cause}.`);
  }

  /** A wire replaces the value that was set, so the input is out of use once the wire is removed. */
  #setUsage(wired: number, set: number): void {
    const { state } = this.device;
    if ((wired | set) !== (state.wired | state.set)) state.inputs = undefined;
    state.wired = wired;
    state.set = set & ~wired;
  }

  #evaluate(): boolean {
    this.#tick = this.world.tickCount;
    this.device.state.inputs = this.#inputs.map(({ value }) => value);
    this.#openVariables();
    const result = this.action.evaluate(this.#decodeInputs(), this);
    this.#closeVariables();
    const hasChanged = result !== KEEP_OUTPUTS && this.#writeOutputs(result);
    if (this.#budget) {
      const ports = [...this.#inputs, ...this.#outputs];
      this.charge(
        ports.reduce(
          (steps, { value }) => steps + (typeof value === "string" ? value.length : 0),
          STEPS_PER_EVALUATION,
        ),
      );
    }
    return hasChanged;
  }

  #decodeInputs(): unknown[] {
    const { world } = this;
    const specs = this.action.inputs;
    if (!this.#hasOptional) return this.#inputs.map(({ value }, i) => specs[i].decode(value, world));
    const inUse = this.device.state.wired | this.device.state.set;
    const values: unknown[] = [];
    let missing = MIN_OPTIONAL;
    for (let i = 0; i < specs.length; i++) {
      const { value, initial } = this.#inputs[i];
      if (specs[i].isOptional) {
        if (!(inUse & (1 << i)) && sameValue(value, initial)) continue;
        missing--;
      }
      values.push(specs[i].decode(value, world));
    }
    const last = specs[specs.length - 1];
    for (; missing > 0; missing--) values.push(last.decode(EMPTY_VALUE[last.type], world));
    return values;
  }

  #writeOutputs(result: unknown): boolean {
    const specs = this.action.outputs;
    let hasChanged = false;
    for (let i = 0; i < specs.length; i++) {
      const port = this.#outputs[i];
      const value = specs.length === 1 ? result : (result as unknown[] | undefined)?.[i];
      const encoded = value === undefined ? EMPTY_VALUE[port.type] : (specs[i].encode(value) ?? this.#refuse(port));
      hasChanged ||= !sameValue(encoded, port.value);
      port.value = encoded;
    }
    return hasChanged;
  }

  #refuse({ name }: Port): PortValue {
    this.charge(MAX_BYTES);
    this.warn(`its output ${name} would be longer than ${MAX_BYTES} bytes`);
    return "";
  }

  /** Snapshots share the state's variables, so the action changes a copy. */
  #openVariables(): void {
    if (this.action.variables) this.variables = { ...this.device.state.variables };
  }

  #closeVariables(): void {
    const { variables } = this;
    if (!this.action.variables) return;
    for (const key in variables) variables[key] = finiteValue(variables[key]);
    this.device.state.variables = variables;
  }
}

const evaluators = new WeakMap<object, Evaluator>();

export function evaluatorOf(gate: Device<{ readonly action: string }, unknown>): Evaluator {
  let evaluator = evaluators.get(gate);
  if (!evaluator) {
    evaluator = new Evaluator(gate as Gate);
    evaluators.set(gate, evaluator);
  }
  return evaluator;
}
