/**
 * Measures a loop without opening it. A signal d is added at one point, and the loop returns −T·d there, where T is the
 * closed loop L / (1 + L). T is stable even if the plant is not, so its response to a sweep dies away, and the ratio of
 * the two spectra is exact at every frequency. One sweep rises and a weaker one falls. Noise, distortion and variation
 * in time affect the two differently, so their difference estimates the error.
 */

import { DEGREES_PER_RADIAN } from "../../../engine/math/trig";
import { InputError } from "../../text/errors";
import { formatNumber } from "../../text/numbers";
import { chooseAmplitude, PROBE_SAMPLES, type Probe, responsesOf } from "./amplitude";
import { ClosedLoop, type ResponsePair } from "./closed-loop";
import { EVERY_TICK, Experiment, type Loop, type LoopState, type Sliced, samplingOf } from "./experiment";
import { decibels, type Margins, marginsOf } from "./margins";
import type { LoopMeasurement } from "./response";
import { deconvolve, rms, spectrumOf } from "./spectrum";
import { decayOf, growthAfterPulse, type Settling, settle } from "./stability";
import { type Envelope, FLAT, sweep, tiltedEnvelopes } from "./sweep";

/** The relative errors of L that amount to 2° and to 0.5 dB. A larger error gets a warning. */
const MAX_PHASE_ERROR = 0.035;
const MAX_GAIN_ERROR = 0.059;
/** A longer sweep is tried unless the errors are below this fraction of those limits. */
const GOOD_ENOUGH = 0.3;
/** The lengths of the longer sweeps, which average more noise, in samples. */
const [LONG, LONGEST] = [1024, 4096];
/** The probe's amplitude is on the edge of saturation, so the longer sweeps take this fraction of it. */
const BACK_OFF = 0.75;
const MAX_SWEEP_TICKS = 16_384;
/** The wait for a response to die away ends after the longer of these. */
const MAX_TAIL = { ticks: 16_384, seconds: 120 };
/** A probe with more distortion than this may come from an unstable loop. */
const SUSPECT_DISTORTION = 0.1;
/** Above this distortion, a longer sweep would not help. */
const HOPELESS_DISTORTION = 0.5;
/** A gain margin that noise hides is worth a warning only below this, in dB. */
const AMPLE_GAIN_MARGIN = 30;

interface Estimate extends Margins {
  readonly amplitude: number;
  readonly envelope: Envelope;
  /** The largest error, as a fraction of its limit. */
  readonly badness: number;
  readonly mayHideGainMargin: boolean;
  /** The relative error with which the response to one sweep predicts the response to the other. */
  readonly mismatch: number;
}

function mismatchOf([a, b]: ResponsePair, shape: readonly number[]): number {
  const weights = spectrumOf(shape, a.length);
  const [difference, whole] = [a.map((value, i) => value - b[i]), a].map((samples) => {
    const { re, im } = spectrumOf(samples, a.length);
    const power = (x: number, y: number): number => x * x + y * y;
    return re.reduce((sum, x, i) => sum + power(x, im[i]) * power(weights.re[i], weights.im[i]), 0);
  });
  return Math.sqrt(difference / whole);
}

class Measurement {
  /** The progress at the start and the end of the current stage, and the ticks that the stage typically takes. */
  stage = { from: 0, to: 0.1, ticks: 300 };
  #sampling = EVERY_TICK;
  #settling!: Settling;
  /** The loop without injection, from the settled state. */
  #baseline!: Experiment;
  #amplitude = 1;

  constructor(
    private readonly loop: Loop,
    private readonly fixedAmplitude: number | undefined,
  ) {}

  *run(): Sliced<LoopMeasurement> {
    const { loop } = this;
    const settling = yield* settle(loop);
    this.#settling = settling;
    this.#amplitude = this.fixedAmplitude ?? loop.amplitude ?? Math.max(settling.level / 10, 0.1);
    if (settling.error !== undefined) return yield* this.#explainFailure(settling.error);
    const departure = settling.hasDeparted ? yield* this.#growthFrom(this.loop.start) : undefined;
    if (departure !== undefined) return this.#unstable(departure);

    this.#beginStage(0.4, 1000);
    let probe = yield* this.#probe(this.#amplitude);
    const sampling = probe.isSilent ? EVERY_TICK : samplingOf(probe.stronger.responseOver(this.#baseline));
    if (sampling.period > 1) {
      this.#sampling = sampling;
      probe = yield* this.#probe(Math.abs(probe.stronger.amplitude));
    }
    if (probe.isSilent || this.#baseline.error !== undefined) return yield* this.#explainFailure(this.#baseline.error);

    this.#beginStage(0.55, 600);
    // A large amplitude can drown an unstable loop's limit cycle, and so make the loop seem merely nonlinear.
    let growth = probe.distortion > SUSPECT_DISTORTION ? yield* this.#growthFrom(settling.state) : undefined;
    if (probe.distortion > HOPELESS_DISTORTION && this.fixedAmplitude === undefined && settling.state !== loop.start)
      growth ??= yield* this.#growthFrom(loop.start);
    if (growth !== undefined) return this.#unstable(growth);
    const maxTail = Math.max(MAX_TAIL.ticks, MAX_TAIL.seconds * loop.tickRate) / sampling.period;
    for (let tail = PROBE_SAMPLES / 2; ; tail *= 2) {
      const experiments = [this.#baseline, probe.stronger, probe.weaker];
      for (const experiment of experiments) yield* experiment.extendTo(PROBE_SAMPLES + tail);
      if (experiments.some(({ error }) => error !== undefined)) return yield* this.#explainLasting(probe);
      const decay = decayOf(responsesOf(probe, this.#baseline), PROBE_SAMPLES, tail >= maxTail);
      if (decay.status === "decayed") return yield* this.#measure(probe, PROBE_SAMPLES + tail);
      if (decay.status !== "lasting") continue;
      this.#amplitude = Math.abs(probe.stronger.amplitude);
      if (decay.growth === undefined) return yield* this.#explainLasting(probe);
      // A pulse gives the better rate, since nothing drives the loop while it grows.
      const afterPulse = decay.growth > 0 ? yield* this.#growthFrom(settling.state) : undefined;
      return this.#unstable(afterPulse ?? decay.growth * this.#sampleRate);
    }
  }

  get #sampleRate(): number {
    return this.loop.tickRate / this.#sampling.period;
  }

  #beginStage(to: number, ticks: number): void {
    this.stage = { from: this.stage.to, to, ticks };
  }

  *#probe(guess: number): Sliced<Probe> {
    const { state } = this.#settling;
    this.#baseline = new Experiment(state, this.#sampling);
    yield* this.#baseline.extendTo(PROBE_SAMPLES);
    const isFixed = this.fixedAmplitude !== undefined || this.#baseline.error !== undefined;
    return yield* chooseAmplitude(state, this.#sampling, this.#baseline, guess, isFixed);
  }

  /** The loop's response dies away within `duration` samples. Tries harder sweeps for as long as the error is large. */
  *#measure(probe: Probe, duration: number): Sliced<LoopMeasurement> {
    const first = yield* this.#estimate({ length: PROBE_SAMPLES, envelope: FLAT }, duration, probe.stronger);
    if (!first) return yield* this.#explainLasting(probe);
    const isFixed = this.fixedAmplitude !== undefined;
    const amplitude = probe.stronger.amplitude * (isFixed ? 1 : BACK_OFF);
    if (probe.distortion > HOPELESS_DISTORTION) return this.#result(first, probe, first.mismatch);
    let best = first;
    for (const [length, isTilted, maxBadness] of [
      [LONG, false, GOOD_ENOUGH],
      [LONG, true, 1],
      [LONGEST, false, GOOD_ENOUGH],
    ] as const) {
      if (length * this.#sampling.period > MAX_SWEEP_TICKS || (isTilted && isFixed)) continue;
      const crossover = (best.curve.crossover ?? 0) / this.#sampleRate;
      for (const envelope of isTilted ? tiltedEnvelopes(crossover) : [best.envelope]) {
        if (best.badness < maxBadness) break;
        const estimate = yield* this.#estimate({ length, envelope }, duration, amplitude);
        if (estimate && estimate.badness < best.badness) best = estimate;
      }
    }
    return this.#result(best, probe, first.mismatch);
  }

  /** `rise` is the rising sweep's amplitude, or an experiment that has begun it. Undefined after an experiment's error. */
  *#estimate(
    { length, envelope }: { length: number; envelope: Envelope },
    duration: number,
    rise: Experiment | number,
  ): Sliced<Estimate | undefined> {
    this.#beginStage((1 + this.stage.to) / 2, length + duration);
    const { state } = this.#settling;
    const shape = sweep(length, envelope);
    const shapes = [shape, shape.toReversed()];
    const stronger = typeof rise === "number" ? new Experiment(state, this.#sampling, shape, rise) : rise;
    const { amplitude } = stronger;
    const experiments = [stronger, new Experiment(state, this.#sampling, shapes[1], -amplitude / 2)];
    for (const experiment of [this.#baseline, ...experiments]) {
      yield* experiment.extendTo(length + duration);
      if (experiment.error !== undefined) return undefined;
    }
    const [rising, falling] = experiments.map((experiment, i) =>
      deconvolve(experiment.responseOver(this.#baseline), shapes[i]).map((value) => -value),
    );
    const margins = marginsOf(new ClosedLoop([rising, falling], duration), this.#sampleRate);
    const { curve, crossoverError, phaseCrossoverError, hidden } = margins;
    const mayHideGainMargin = hidden.gainMargin < Math.min(AMPLE_GAIN_MARGIN, Math.abs(curve.gainMargin ?? Infinity));
    const badness = Math.max(
      crossoverError / MAX_PHASE_ERROR,
      phaseCrossoverError / MAX_GAIN_ERROR,
      mayHideGainMargin ? 3 + 1 / (1 + hidden.gainMargin) : 0,
    );
    const mismatch = mismatchOf([rising, falling], shapes[0]);
    return { ...margins, amplitude: Math.abs(amplitude), envelope, badness, mayHideGainMargin, mismatch };
  }

  #result(estimate: Estimate, { distortion }: Probe, mismatch: number): LoopMeasurement {
    const { curve, crossoverError, phaseCrossoverError, hidden, amplitude, mayHideGainMargin } = estimate;
    const phaseDoubt = crossoverError > MAX_PHASE_ERROR ? Math.min(180, crossoverError * DEGREES_PER_RADIAN) : 0;
    const gainDoubt = phaseCrossoverError > MAX_GAIN_ERROR ? decibels(1 + phaseCrossoverError) : 0;
    const doubts = [phaseDoubt && `${formatNumber(phaseDoubt, 2)}°`, gainDoubt && `${formatNumber(gainDoubt, 2)} dB`]
      .filter(Boolean)
      .join(" and ");
    const variesInTime = mismatch > Math.max(0.05, 5 * distortion);
    // Two responses that are both saturated can agree at the crossovers by chance.
    const isNonlinear = distortion > HOPELESS_DISTORTION || (doubts !== "" && !variesInTime);
    const range = this.#baselineRange();
    const warnings = [
      curve.crossover === null && noCrossover(estimate),
      (isNonlinear || doubts !== "") &&
        range > 2 * amplitude &&
        `The loop is not steady: with nothing injected, ${this.loop.signal} varies by ${formatNumber(range, 3)}.`,
      isNonlinear &&
        `Saturation, friction or noise spoils the measurement: the response at an amplitude of ${formatNumber(amplitude, 3)} is out of proportion to a weaker one by ${formatNumber(100 * Math.min(distortion, 1), 2)}%.${this.fixedAmplitude === undefined ? " No other amplitude did better." : " Try another amplitude, or leave it out."}`,
      variesInTime &&
        "The loop varies in time, so its margins are averages. If a chip or a sensor in the loop skips ticks, measure at its output.",
      doubts !== "" && `The margins may be wrong by ${doubts}.`,
      mayHideGainMargin &&
        `Noise hides the phase near ${formatNumber(hidden.frequency, 2)} Hz, so the gain margin may be as small as ${hidden.gainMargin.toFixed(1)} dB.`,
    ].filter((warning) => warning !== false);
    const error = Math.max(crossoverError, phaseCrossoverError);
    return {
      response: { loop: this.loop.signal, ...curve, stable: true, amplitude, start: this.#start, error, warnings },
      phaseDoubt,
      gainDoubt,
      hiddenGainMargin: hidden.gainMargin,
    };
  }

  get #start(): number {
    return this.#settling.state.tick / this.loop.tickRate;
  }

  #baselineRange(): number {
    const { returned } = this.#baseline;
    return returned.reduce((a, b) => Math.max(a, b)) - returned.reduce((a, b) => Math.min(a, b));
  }

  /** An unstable loop may have crashed or saturated while it settled, so a failure is explained from the loop's start. */
  *#growthFrom(state: LoopState): Sliced<number | undefined> {
    return yield* growthAfterPulse(state, this.loop.tickRate, this.loop.amplitude ?? this.#amplitude);
  }

  /** For a loop that has stopped with `error`, or else returns nothing. Throws `InputError` unless it is unstable. */
  *#explainFailure(error: string | undefined): Sliced<LoopMeasurement> {
    const growth = yield* this.#growthFrom(this.loop.start);
    if (growth !== undefined) return this.#unstable(growth);
    const { signal, stoppedChip } = this.loop;
    if (error !== undefined) throw new InputError(`The loop cannot be measured, even with nothing injected. ${error}`);
    const cause =
      stoppedChip ??
      `No chip feeds it back at ${formatNumber(this.#start, 3)} s, or the controller is switched off or saturated.`;
    throw new InputError(
      `The loop has no crossover, because nothing that is added to ${signal} returns to it. ${cause}`,
    );
  }

  *#explainLasting({ stronger, weaker }: Probe): Sliced<LoopMeasurement> {
    if (this.#baseline.error !== undefined) return yield* this.#explainFailure(this.#baseline.error);
    const growth = yield* this.#growthFrom(this.loop.start);
    if (growth !== undefined) return this.#unstable(growth);
    this.#amplitude = Math.abs(stronger.amplitude);
    const [range, error] = [this.#baselineRange(), stronger.error ?? weaker.error];
    const injection = `an injection with an amplitude of ${formatNumber(this.#amplitude, 3)}`;
    if (error !== undefined) return this.#failure(`The loop did not survive ${injection}. ${error}`);
    const lastSwing = rms(stronger.responseOver(this.#baseline).slice(-PROBE_SAMPLES / 4)) * this.#amplitude;
    return this.#failure(
      range > lastSwing / 4
        ? `The loop is not steady: with nothing injected, ${this.loop.signal} varies by ${formatNumber(range, 3)}, and a disturbance does not die away. The loop is unstable, saturated in a limit cycle, or too noisy to measure.`
        : `The loop did not return to its steady state after ${injection}. It is unstable, or saturation or friction holds it elsewhere.`,
    );
  }

  /** `growthRate` is in 1/s. */
  #unstable(growthRate: number): LoopMeasurement {
    const warning =
      growthRate > 0
        ? `The loop is unstable: a small disturbance doubles about every ${formatNumber(Math.LN2 / growthRate, 2)} s.`
        : "The loop is unstable or undamped: a small disturbance does not die away.";
    return { ...this.#failure(warning), growthRate };
  }

  #failure(warning: string): LoopMeasurement {
    const response = {
      loop: this.loop.signal,
      ...{ frequencies: [], gain: [], phase: [] },
      ...{ crossover: null, phaseMargin: null, gainMargin: null, delayMargin: null, phaseCrossover: null },
      ...{ gainCrossings: [], phaseCrossings: [] },
      ...{ stable: false, amplitude: this.#amplitude, start: this.#start, error: 0, warnings: [warning] },
    };
    return { response, phaseDoubt: 0, gainDoubt: 0, hiddenGainMargin: 0 };
  }
}

function noCrossover({ curve: { frequencies, gain } }: Margins): string {
  const nearest = gain.reduce((best, value, i) => (Math.abs(value) < Math.abs(gain[best]) ? i : best), 0);
  const [side, extreme] = gain[nearest] < 0 ? ["below", "highest"] : ["above", "lowest"];
  return `The loop has no crossover, and so no phase margin: its gain stays ${side} 0 dB. The ${extreme} gain is ${gain[nearest].toFixed(1)} dB, at ${formatNumber(frequencies[nearest], 3)} Hz.`;
}

/**
 * Yields the progress, from 0 to 1, after each slice of work. Throws `InputError` if the signal is in no loop, or if the
 * simulation fails with nothing injected.
 */
export function* measureLoop(loop: Loop, amplitude?: number): Generator<number, LoopMeasurement, void> {
  const measurement = new Measurement(loop, amplitude);
  const slices = measurement.run();
  let [stage, ticks] = [measurement.stage, 0];
  for (;;) {
    const slice = slices.next();
    if (slice.done) return slice.value;
    if (stage !== measurement.stage) [stage, ticks] = [measurement.stage, 0];
    ticks += slice.value;
    // A stage's length is not known in advance, so its progress only approaches its end.
    yield stage.from + ((stage.to - stage.from) * ticks) / (ticks + stage.ticks);
  }
}

/** Runs sliced work to its end. */
export function finish<Result>(slices: Generator<number, Result, void>): Result {
  for (;;) {
    const slice = slices.next();
    if (slice.done) return slice.value;
  }
}
