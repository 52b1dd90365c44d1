import { computed, type Signal, untracked } from "@preact/signals";
import { filesOf } from "../status/running-world";
import type { Workbench } from "../workbench/workbench";
import { Analysis } from "./analysis";
import { type Choices, choicesIn, typedNumber } from "./choices";
import { defaultWeights } from "./weights";
import type { OperatingPoint } from "./worker/service";
import type { RunJob } from "./worker-pool";

/** The latest operating point, in seconds. */
const MAX_AT = 600;
/** With more driven signals than this, no input is chosen by default. */
const MAX_DEFAULT_INPUTS = 16;

/** The state of the Control panel for one entry. Its analyses follow the running code, the sliders and the user's choices. */
export class ControlDesign {
  readonly signals: Analysis<"signals">;
  readonly response: Analysis<"loop">;
  readonly model: Analysis<"model">;
  readonly regulator: Analysis<"design">;

  readonly #choices = computed(() => choicesIn(this.stored));

  /** The running files, over the rest of their folder. Typing in a file changes nothing until the file is applied. */
  readonly #source = computed(() => {
    const { world } = this.workbench;
    if (!world.value) return undefined;
    const { entry, folder, scene } = world.value;
    const files = { ...untracked(() => this.workbench.source.files), ...filesOf(world.value) };
    return { name: entry.slice(folder.length), scene, files };
  });

  /** The values of the chips' sliders, as JSON. The readouts are replaced ten times a second, and this text is not. */
  readonly #sliders = computed(() => {
    const { controls, meters = [] } = this.workbench.playback.readouts.value ?? {};
    const ofChips = controls?.filter(({ signal }) => meters.some(({ chip }) => signal.startsWith(`${chip}.`)));
    return ofChips && JSON.stringify(Object.fromEntries(ofChips.map(({ signal, value }) => [signal, value])));
  });

  /** The weights that apply where the user has typed none. */
  readonly defaultWeights = computed(() => {
    const { value } = this.model.outcome;
    return value && defaultWeights(value);
  });

  constructor(
    private readonly workbench: Workbench,
    private readonly stored: Signal<Choices>,
    readonly run: RunJob,
  ) {
    const jobWith = <Options>(
      options: Options | undefined,
    ): { point: OperatingPoint; options: Options } | undefined => {
      const point = this.#point;
      return point && options !== undefined ? { point, options } : undefined;
    };
    this.signals = new Analysis(run, "signals", () => {
      const point = this.#point;
      return point && { point: { ...point, sliders: {}, at: 0 }, options: undefined };
    });
    this.response = new Analysis(run, "loop", () => jobWith(this.loop || undefined));
    this.model = new Analysis(run, "model", () => {
      const { inputs } = this;
      return jobWith(inputs.length ? { inputs, states: this.choices.states } : undefined);
    });
    // The design starts from the model's own job, because only the model can name the states that the weights belong to.
    this.regulator = new Analysis(run, "design", () => {
      const { job, outcome, state } = this.model;
      if (!job || !outcome.value || state === "unwanted" || this.weightError) return undefined;
      const [q, r] = [outcome.value.states, outcome.value.inputs].map((names) =>
        names.map((name) => this.weightOf(name)),
      );
      return { point: job.point, options: { ...job.options, q, r } };
    });
  }

  get choices(): Choices {
    return this.#choices.value;
  }

  choose(change: Choices): void {
    this.stored.value = { ...this.choices, ...change };
  }

  /** The empty string if no loop is to be measured. */
  get loop(): string {
    return this.choices.loop ?? this.signals.outcome.value?.driven[0] ?? "";
  }

  get inputs(): readonly string[] {
    const driven = this.signals.outcome.value?.driven ?? [];
    return this.choices.inputs ?? (driven.length > MAX_DEFAULT_INPUTS ? [] : driven);
  }

  get states(): readonly string[] {
    return this.choices.states ?? (this.inputs.length ? this.model.outcome.value?.states : undefined) ?? [];
  }

  weightOf(signal: string): number {
    return typedNumber(this.choices.weights?.[signal]) ?? this.defaultWeights.value?.get(signal) ?? 1;
  }

  get weightError(): string | undefined {
    const signal = [...this.inputs, ...this.states].find((each) => Number.isNaN(this.weightOf(each)));
    return (
      signal &&
      `The weight of ${signal} is "${this.choices.weights?.[signal]}", but must be a number, such as 0.5 or 1e-4.`
    );
  }

  get timeError(): string | undefined {
    const at = typedNumber(this.choices.at) ?? 0;
    return at >= 0 && at <= MAX_AT ? undefined : `The time must be a number of seconds from 0 to ${MAX_AT}.`;
  }

  dispose(): void {
    for (const analysis of [this.signals, this.response, this.model, this.regulator]) analysis.dispose();
  }

  get #point(): OperatingPoint | undefined {
    const [source, sliders] = [this.#source.value, this.#sliders.value];
    return source && sliders && !this.timeError
      ? { ...source, sliders: JSON.parse(sliders), at: typedNumber(this.choices.at) ?? 0 }
      : undefined;
  }
}
