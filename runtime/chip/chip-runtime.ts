import type { Fault } from "../sandbox/fault";
import { InputError } from "../text/errors";
import { quote, suggest } from "../text/suggestions";
import { type CallTable, createCallTable } from "./call-table";
import { Chip, type ChipState } from "./chip";
import type { Extension } from "./extension";
import { DryRunner, type FunctionTable } from "./host-functions";
import type { LogLine } from "./log";
import { EMPTY_NAMESPACE, type Namespace } from "./namespace";
import type { Run } from "./run";
import type { ChipSettings } from "./settings";
import type { ScriptSandbox } from "./shared-sandbox";
import { Signals } from "./signals";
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
}

export interface ChipRuntimeState {
  readonly chips: readonly ChipState[];
  readonly wires: ReadonlyMap<string, string>;
}

/** Runs a set of chips, and connects their signals by wires. It reaches the outside only through its extensions. */
export class ChipRuntime {
  readonly sandbox: ScriptSandbox;
  readonly clock: Clock;
  readonly seed: number;
  readonly extensions: readonly Extension[];
  readonly functions: DryRunner;
  readonly listener: ChipListener;
  readonly calls: CallTable;
  /** The extensions' `beforeRun` hooks. */
  readonly runHooks: readonly ((run: Run) => void)[];
  readonly namespace: Namespace;
  readonly signals: Signals;
  readonly wires: Wires;
  readonly #chips = new Map<string, Chip>();

  constructor({ sandbox, clock, seed, extensions, functions, listener }: ChipRuntimeOptions) {
    this.sandbox = sandbox;
    this.clock = clock;
    this.seed = seed;
    this.extensions = extensions;
    this.functions = new DryRunner(functions);
    this.listener = listener;
    this.calls = createCallTable(extensions);
    this.runHooks = extensions.flatMap((extension) => extension.beforeRun?.bind(extension) ?? []);
    this.namespace = extensions.find(({ namespace }) => namespace)?.namespace ?? EMPTY_NAMESPACE;
    this.signals = new Signals(this.namespace, this.#chips, (input) => this.wires.sources.get(input));
    this.wires = new Wires(this.signals, (owner, input) => this.#chips.get(owner)?.noteRewired(input));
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
    for (const extension of this.extensions) extension.removed?.(chip.stateOf(extension));
  }

  /** Runs each chip once, after copying its wired inputs. `afterChip` may remove chips. */
  runChips(afterChip?: () => void): void {
    for (const chip of this.#chips.values()) {
      this.wires.copyTo(chip.name);
      chip.tick();
      afterChip?.();
    }
  }

  save(): ChipRuntimeState {
    return { chips: Array.from(this.#chips.values(), (chip) => chip.save()), wires: this.wires.save() };
  }

  /** The wires carry nothing until the next `wires.connect`. */
  load({ chips, wires }: ChipRuntimeState): void {
    this.wires.replace(wires);
    this.#chips.clear();
    for (const state of chips) this.#chips.set(state.settings.name, Chip.restore(this, state));
  }
}
