import type { ApiArities, ApiSchema, ApiSignature } from "../protocol/index";
import type { Fault } from "../sandbox/fault";
import { InputError } from "../text/errors";
import { quote, suggest } from "../text/suggestions";
import { BudgetedTick } from "./budget";
import { type CallTable, createCallTable } from "./call-table";
import { Chip, type ChipState } from "./chip";
import type { Extension, SharedStates } from "./extension";
import { DryRunner, type FunctionTable } from "./host-functions";
import type { LogLine } from "./log";
import { EMPTY_NAMESPACE, type Namespace } from "./namespace";
import { type Quota, withQuotas } from "./quota";
import type { Run } from "./run";
import type { ChipSettings } from "./settings";
import type { ScriptSandbox } from "./shared-sandbox";
import { Signals } from "./signals";
import { Transfers } from "./transfers";
import { Wires } from "./wires";

export interface Clock {
  /** The number of completed ticks. */
  readonly tickCount: number;
  /** Ticks per simulated second. */
  readonly tickRate: number;
}

export interface ChipListener {
  onLog(chip: Chip, line: LogLine): void;
  onFault(chip: Chip, fault: Fault): void;
  /** Setting a param's signal has reloaded a chip, which may have changed its ports and the world. */
  onParamSet(): void;
}

export interface ChipRuntimeOptions {
  readonly sandbox: ScriptSandbox;
  /** The runtime's owner advances the clock. */
  readonly clock: Clock;
  /** Seeds each chip's `Math.random`. */
  readonly seed: number;
  /** A chip receives their events in this order. */
  readonly extensions: readonly Extension[];
  readonly functions: FunctionTable;
  readonly listener: ChipListener;
  /** The most fuel for all chips together in one tick. */
  readonly budget?: number;
}

export interface ChipRuntimeState {
  readonly chips: readonly ChipState[];
  readonly shared?: SharedStates;
  readonly wires: ReadonlyMap<string, string>;
}

function aritiesOf({ functions, handles }: ApiSchema): ApiArities {
  const arities = (signatures: Readonly<Record<string, ApiSignature>>): Record<string, number> =>
    Object.fromEntries(Object.entries(signatures).map(([name, { params }]) => [name, Object.keys(params).length]));
  const types = Object.entries(handles).map(([type, { methods }]) => [type, arities(methods)]);
  return { functions: arities(functions), handles: Object.fromEntries(types) };
}

/** Runs a set of chips, and connects their signals by wires. It reaches the outside only through its extensions. */
export class ChipRuntime {
  /** A debugger replaces the sandbox and the listener while it is attached. */
  sandbox: ScriptSandbox;
  listener: ChipListener;
  readonly clock: Clock;
  readonly seed: number;
  readonly extensions: readonly Extension[];
  readonly functions: DryRunner;
  readonly budget: number | undefined;
  readonly calls: CallTable;
  /** The extensions' `beforeRun` hooks. */
  readonly runHooks: readonly ((run: Run) => void)[];
  readonly apiArities: ApiArities;
  readonly namespace: Namespace;
  readonly signals: Signals;
  readonly wires: Wires;
  readonly transfers: Transfers;
  readonly #chips = new Map<string, Chip>();

  constructor({ sandbox, clock, seed, extensions, functions, listener, budget }: ChipRuntimeOptions) {
    this.sandbox = sandbox;
    this.clock = clock;
    this.seed = seed;
    this.extensions = extensions;
    this.functions = new DryRunner(functions);
    this.listener = listener;
    this.budget = budget;
    this.apiArities = aritiesOf(functions.api.schema);
    this.calls = createCallTable(extensions);
    this.runHooks = extensions.flatMap((extension) => extension.beforeRun?.bind(extension) ?? []);
    this.namespace = extensions.find(({ namespace }) => namespace)?.namespace ?? EMPTY_NAMESPACE;
    this.signals = new Signals(this.namespace, this.#chips, (input) => this.wires.sources.get(input));
    this.wires = new Wires(this.signals, (owner, input) => this.#chips.get(owner)?.noteRewired(input));
    const receiverNamed = (owner: string) => {
      const chip = this.#chips.get(owner);
      if (!chip) return this.namespace.listenerNamed?.(owner);
      return chip.settings.language === "e2" ? chip.ports : undefined;
    };
    this.transfers = new Transfers(this.wires, receiverNamed, (owner) => !this.#chips.get(owner)?.isActive);
  }

  /** By name, in the order in which they run. */
  get chips(): ReadonlyMap<string, Chip> {
    return this.#chips;
  }

  /** Throws `InputError` if there is no such chip. */
  chipNamed(name: string): Chip {
    const chip = this.#chips.get(name);
    if (!chip)
      throw new InputError(`There is no chip ${quote(String(name))}. ${suggest(String(name), this.#chips.keys())}`);
    return chip;
  }

  /** Adds a chip that has no script yet. */
  addChip(settings: ChipSettings): Chip {
    const chip = new Chip(this, settings);
    this.#chips.set(settings.name, chip);
    return chip;
  }

  removeChip(chip: Chip): void {
    this.#chips.delete(chip.name);
    for (const extension of this.extensions) extension.removed?.(chip.stateOf(extension), chip);
  }

  /**
   * Runs each chip that has a run due, after copying its wired inputs. `afterChip` may remove chips.
   * `beforeChip` is called before the copy, whether or not a run is due.
   */
  runChips(afterChip?: () => void, beforeChip?: (chip: Chip) => void): void {
    const budgeted = this.budget === undefined ? undefined : new BudgetedTick(this.budget, this.#chips.values());
    for (const chip of this.#chips.values()) {
      beforeChip?.(chip);
      this.wires.copyTo(chip.name);
      if (!chip.prepareRun()) {
        budgeted?.chargeIdle(chip);
        continue;
      }
      if (budgeted) budgeted.runWithinShare(chip);
      else chip.run();
      afterChip?.();
    }
    budgeted?.runWaiting(afterChip);
  }

  /** Throws `InputError` if there is no such chip. */
  setPaused(name: string, isPaused: boolean): void {
    const chip = this.chipNamed(name);
    chip.isPaused = isPaused;
    if (isPaused) chip.clearFuel();
  }

  /** Throws `InputError` if there is no such chip. */
  setQuota(name: string, changes: Partial<Quota>): void {
    const chip = this.chipNamed(name);
    chip.settings = { ...chip.settings, quota: withQuotas(chip.settings.quota, changes) };
  }

  /** The extensions' states that belong to no chip. Undefined if there are none. */
  saveShared(): SharedStates | undefined {
    let states: SharedStates | undefined;
    for (const { name, shared } of this.extensions) {
      const state = shared?.save();
      if (state) states = { ...states, [name]: state };
    }
    return states;
  }

  loadShared(states: SharedStates | undefined): void {
    for (const { name, shared } of this.extensions) shared?.load(states?.[name]);
  }

  save(): ChipRuntimeState {
    const chips = Array.from(this.#chips.values(), (chip) => chip.save());
    return { chips, wires: this.wires.save(), shared: this.saveShared() };
  }

  /** The wires carry nothing until the next `wires.connect`. */
  load({ chips, wires, shared }: ChipRuntimeState): void {
    this.loadShared(shared);
    this.wires.replace(wires);
    this.#chips.clear();
    for (const state of chips) this.#chips.set(state.settings.name, Chip.restore(this, state));
  }
}
