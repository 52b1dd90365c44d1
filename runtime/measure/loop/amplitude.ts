/** Chooses an amplitude that is above the loop's noise and friction, and below its saturation. */
import { agreementOf, type ResponsePair } from "./closed-loop";
import { Experiment, type LoopState, type Sampling, type Sliced } from "./experiment";
import { rms } from "./spectrum";
import { growthOf, MAX_SWEEP_RESPONSE } from "./stability";
import { sweep } from "./sweep";

/** Two experiments with the same sweep. The weaker has a third of the amplitude, and the opposite sign. */
export interface Probe {
  readonly stronger: Experiment;
  readonly weaker: Experiment;
  /** The relative difference of their responses per unit of amplitude. It is 0 for a linear loop without noise. */
  readonly distortion: number;
  /** Whether no amplitude that was tried had any effect on the loop's signal. */
  readonly isSilent: boolean;
}

export const PROBE_SAMPLES = 256;

const RATIO = 3;
/** The search covers a factor of half a million to each side of its guess. */
const MAX_STEPS = 12;
const NEGLIGIBLE_DISTORTION = 0.003;
/** Above this, a distortion says little about the direction in which the better amplitudes lie. */
const LARGE_DISTORTION = 0.4;
/** Above this distortion, little room is left between noise and saturation, so the search takes half steps too. */
const NARROW_RANGE = 0.15;
/** A smaller response than this, per unit of amplitude, is rounding. */
const SILENCE = 1e-7;

/**
 * A movement that is too small for a sensor or a 32-bit position leaves only the loop's other paths, and those respond
 * linearly. So the search starts from a clear movement, and counts a position's rounding as distortion. Both are in units
 * or degrees.
 */
const CLEAR_DISPLACEMENT = 2;
const POSITION_ROUNDING = 3e-5;

export const responsesOf = (
  { stronger, weaker }: Pick<Probe, "stronger" | "weaker">,
  baseline: Experiment,
): ResponsePair => [stronger.responseOver(baseline), weaker.responseOver(baseline)];

/** The distortion of each neighbouring pair, by descending amplitude. A silent or a failed pair ranks below all others. */
function* distortionsAlong(ladder: readonly Experiment[], baseline: Experiment): Sliced<number[]> {
  for (const experiment of ladder) yield* experiment.extendTo(PROBE_SAMPLES);
  return ladder.slice(1).map((weaker, i) => {
    const stronger = ladder[i];
    if (stronger.error !== undefined || weaker.error !== undefined) return 4;
    const pair = responsesOf({ stronger, weaker }, baseline);
    // No other amplitude can show more than a pair that proves the loop unstable.
    if (growthOf(pair, MAX_SWEEP_RESPONSE) !== undefined) return 0;
    const size = Math.max(...pair.map(rms));
    if (size < SILENCE) return 3;
    const displacement = stronger.displacementFrom(baseline);
    const rounding = displacement && Math.min(POSITION_ROUNDING / displacement, 1);
    return Math.max(rounding, (2 * agreementOf(pair, 0, PROBE_SAMPLES).differing) / size);
  });
}

/** Tries amplitudes around `guess`, or only `guess` itself if `isFixed`. `baseline` must have `PROBE_SAMPLES` samples. */
export function* chooseAmplitude(
  state: LoopState,
  sampling: Sampling,
  baseline: Experiment,
  guess: number,
  isFixed: boolean,
): Sliced<Probe> {
  const shape = sweep(PROBE_SAMPLES);
  const start = (amplitude: number): Experiment => new Experiment(state, sampling, shape, amplitude);
  let first = start(guess);
  for (let i = 0; i < 2 && !isFixed; i++) {
    yield* first.extendTo(PROBE_SAMPLES);
    const displacement = first.displacementFrom(baseline);
    if (displacement === 0 || displacement > CLEAR_DISPLACEMENT / 5) break;
    const larger = start(first.amplitude * Math.min(CLEAR_DISPLACEMENT / displacement, 1e4));
    yield* larger.extendTo(PROBE_SAMPLES);
    if (larger.error !== undefined || larger.displacementFrom(baseline) < 2 * displacement) break;
    first = larger;
  }
  /** By descending amplitude. */
  const ladder = [first, start(-first.amplitude / RATIO)];
  let [up, down] = [0, 0];
  for (;;) {
    const distortions = yield* distortionsAlong(ladder, baseline);
    const distortion = Math.min(...distortions);
    const best = distortions.indexOf(distortion);
    // The search goes two steps past the best pair on each side.
    const isLost = distortion > LARGE_DISTORTION;
    const mayRise = up < MAX_STEPS && (isLost || best < 2) && ladder[0].error === undefined;
    const mayFall = down < MAX_STEPS && (isLost || best > distortions.length - 3);
    if (isFixed || distortion < NEGLIGIBLE_DISTORTION || !(mayRise || mayFall)) {
      const isSilent = ladder.every((experiment) => rms(experiment.responseOver(baseline)) < SILENCE);
      const probe = { stronger: ladder[best], weaker: ladder[best + 1], distortion, isSilent };
      if (isFixed || distortion < NARROW_RANGE || distortion >= 1) return probe;
      const between = [1, -1 / RATIO, 1 / RATIO / RATIO].map((share) =>
        start(share * Math.sqrt(RATIO) * probe.stronger.amplitude),
      );
      return (yield* distortionsAlong(between, baseline))
        .map((each, i) => ({ stronger: between[i], weaker: between[i + 1], distortion: each, isSilent }))
        .reduce((a, b) => (b.distortion < a.distortion ? b : a), probe);
    }
    if (mayFall && (down <= up || !mayRise)) {
      ladder.push(start(-ladder[ladder.length - 1].amplitude / RATIO));
      down++;
    } else {
      ladder.unshift(start(-ladder[0].amplitude * RATIO));
      up++;
    }
  }
}
