/** What passes between the page and the simulation's worker. */
import type { BodyView, Fault, MarkerView, ShapeView, SignalValue } from "../../runtime/index";
import type {
  Beam,
  ChipCode,
  Control,
  DebugGeometry,
  DeviceView,
  Meter,
  Reading,
  WireTarget,
} from "../../runtime/inspect/index";
import type { Evaluation, ParamValues, PlotAnnotation, TunableParam, Variation } from "../../runtime/lab/index";
import type { Triple } from "../../runtime/simulation/index";
import type { Language, Problem } from "../../runtime/text/index";
import type { Files } from "../project/project";
import type { TrialLoadResult } from "./trial-load";

/** Something to run. Paths are from its folder. */
export interface Source {
  /** A scene, a recording, or a script for the bench. It is one of the files. */
  readonly entry: string;
  readonly files: Files;
}

export interface LogEntry {
  readonly tick: number;
  /** A chip's name, or nothing for the simulation's own messages. */
  readonly chip?: string;
  readonly level: "info" | "good" | "warning" | "fault";
  readonly text: string;
  readonly fault?: Fault;
}

/** A body, with a number in place of its shapes, which are sent only once. */
export type BodyPose = Omit<BodyView, "shapes"> & { readonly look: number };

export interface GhostPose {
  readonly name: string;
  readonly pos: Triple;
  readonly angles: Triple;
}

export interface WaterView {
  readonly level: number;
  readonly min?: readonly [number, number];
  readonly max?: readonly [number, number];
  readonly normal: { x: number; y: number; z: number };
}

/** The world at one tick. */
export interface Picture {
  readonly bodies: BodyPose[];
  readonly devices: DeviceView[];
  readonly ghosts: GhostPose[];
}

export interface Clock {
  readonly tick: number;
  readonly tickRate: number;
  /** The earliest tick that can be returned to, and the latest that has been reached. */
  readonly first: number;
  readonly last: number;
  /** Whether there is an earlier run to show. */
  readonly hasGhost: boolean;
  /** The tick at which the replay of the ghost's disturbances began, until that replay ends. */
  readonly comparedFrom?: number;
}

/** What the world is running at one tick. */
export interface Loaded {
  /** The scene's text. */
  readonly scene: string;
  readonly chips: readonly ChipCode[];
  readonly models: Files;
  /** Whether anything in the world listens to keys. */
  readonly takesKeys: boolean;
}

export interface Compiled {
  /** The script, and the imports that the compiler reached. */
  readonly files: readonly string[];
  readonly fault: Fault | undefined;
}

export interface Frame {
  readonly clock: Clock;
  /** Absent if it is the same as at the last frame. */
  readonly loaded: Loaded | undefined;
  /** Absent if nothing has changed. The view is drawn `fraction` of the way from `before` to `now`. */
  readonly world?: {
    readonly before: Picture;
    readonly now: Picture;
    readonly markers: MarkerView[];
    readonly beams: Beam[];
    readonly workings: DebugGeometry | undefined;
  };
  readonly fraction: number;
  /** The shapes of the looks that are new. */
  readonly looks: [look: number, shapes: readonly ShapeView[]][];
  readonly log: LogEntry[];
}

export interface Overview {
  readonly hasGround: boolean;
  readonly water: readonly WaterView[];
  /** The body that the camera follows at first. */
  readonly subject: string | undefined;
  /** Signals to plot at first. */
  readonly main: string[];
}

export interface ReloadOutcome {
  readonly chip: string;
  /** Why the old code goes on, if it does. */
  readonly fault?: Fault;
}

export type Applied =
  | { readonly problems: readonly Problem[] }
  | {
      /** Present if the world has started again. */
      readonly overview?: Overview;
      /** What became of a change to the scene, in a sentence. */
      readonly note?: string;
      readonly reloads: ReloadOutcome[];
      readonly loaded: Loaded;
      readonly tick: number;
    };

export interface Wishes {
  /** Whose signals to read. */
  readonly inspected: string | undefined;
  readonly plotted: readonly string[];
  /** How far back the plots reach. */
  readonly seconds: number;
  readonly withHash: boolean;
}

/** Samples are one for each tick from `Readouts.plotFrom`, and NaN where there is none. */
export interface Series {
  readonly signal: string;
  readonly unit: string;
  readonly values: Float64Array;
  readonly ghost: Float64Array | undefined;
  readonly goals: PlotAnnotation[];
}

export interface Readouts {
  readonly meters: Meter[];
  readonly controls: Control[];
  readonly owners: string[];
  readonly readings: Reading[];
  /** Two readouts with the same id show the same run. */
  readonly runId: number;
  readonly plotFrom: number;
  readonly series: Series[];
  readonly hash: string | undefined;
}

export interface TuningJob extends Source {
  readonly variations: readonly Variation[];
  readonly knobs: readonly TunableParam[];
}

export interface SimulationService {
  /** Starts from tick 0. A bad scene leaves the old one running. */
  open(source: Source): Promise<Applied>;
  /** Like `open`, but sets the present run aside, until the new world starts again or takes its first step. */
  park(source: Source): Promise<Applied>;
  /** Brings back the run that was set aside, if it is still kept. */
  resume(): Applied | undefined;
  /** Puts edits into the running world, and starts again only if it must. A recording goes on live as the source's entry. */
  apply(source: Source): Promise<Applied>;
  /** Goes back, and on from there with these edits and the same disturbances. The old run becomes the ghost. */
  compare(source: Source): Promise<Applied>;
  /** Compiles a script and its imports, and runs none of it. */
  compile(script: string, language: Language, files: Files): Promise<Compiled>;
  advance(seconds: number, withWorkings: boolean): Frame | undefined;
  /** Goes to a tick, in the past or a little ahead. */
  seek(tick: number): void;
  forgetGhost(): void;
  /** It gives the reason if the signal cannot take the value. */
  set(signal: string, value: SignalValue, kind: Control["kind"]): string | undefined;
  /** The keys that are down now, and where the camera looks, for keyboard parts and the player. */
  press(keys: string[], aim: Triple): void;
  /** Takes hold of a point in a body's own frame with the physgun. */
  grab(body: string, local: Triple): void;
  drag(target: Triple): void;
  release(): void;
  readouts(wishes: Wishes): Readouts | undefined;
  sockets(owner: string): WireTarget[];
  /** Every signal that has been kept, as far back as the history goes; and then the ghost's. */
  csv(): string;
  recording(): string | undefined;
  sceneSchema(): object;
  /** Loads a scene on its own, and leaves the running world as it is. */
  trialLoad(source: Source): Promise<TrialLoadResult>;
  prepareTuning(source: Source): Promise<TuningJob | { readonly reason: string }>;
  trial(job: TuningJob, values: ParamValues): Promise<Evaluation>;
}
