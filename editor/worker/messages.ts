/** The messages between the page and the simulation worker. */
import type { Motion } from "../../runtime/debug/index";
import type { BodyView, Fault, MarkerView, ShapeView, SignalValue, VisualView } from "../../runtime/index";
import type {
  Beam,
  ChipCode,
  Control,
  DebugGeometry,
  DeviceView,
  DriverView,
  Layouts,
  Meter,
  Reading,
  WireTarget,
} from "../../runtime/inspect/index";
import type { Evaluation, ParamValues, PlotAnnotation, TunableParam, Variation } from "../../runtime/lab/index";
import type { Triple, UnpackedSave } from "../../runtime/simulation/index";
import type { Language, Problem } from "../../runtime/text/index";
import type { Files } from "../project/project";
import type {
  DebugSettings,
  DebugState,
  SourcedProfile,
  VariableNode,
  VariablesQuery,
  VariableTrees,
} from "./debug-messages";
import type { ScreenUpdate } from "./screen-feed";
import type { ScreenPoint } from "./screen-pointer";
import type { TrialLoadResult } from "./trial-load";
import type { VisualMesh } from "./visual-meshes";

/** How far "Rewind and compare" goes back from the latest tick. */
export const REWIND_SECONDS = 10;

/** An entry file and the files that it may read. Paths are relative to the entry's folder. */
export interface SourceSet {
  /** The path, among `files`, of a scene, a recording, or a script to run in the default scene. */
  readonly entry: string;
  readonly files: Files;
  /** The whole save that the entry's recording starts from, if its exact layer may be loaded. */
  readonly trustedSave?: Uint8Array;
}

export interface LogEntry {
  readonly tick: number;
  /** The chip's name. Absent for the simulation's own messages. */
  readonly chip?: string;
  readonly level: "info" | "good" | "warning" | "fault";
  readonly text: string;
  readonly fault?: Fault;
}

/** A body, with an id in place of its appearance. An appearance is sent only once. */
export type BodyPose = Omit<BodyView, "shapes" | "visuals"> & { readonly shapesId: number };

/** A visual. A model has the id of its file's mesh. */
export type DrawnVisual =
  Exclude<VisualView, { type: "model" }> | (Extract<VisualView, { type: "model" }> & { readonly meshId: number });

export interface Appearance {
  readonly shapes: readonly ShapeView[];
  /** Absent if the body has no visuals, or if the file of one cannot be read. */
  readonly visuals?: readonly DrawnVisual[];
}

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

/** A pitch and a yaw, in degrees. */
export type Turn = readonly [pitch: number, yaw: number];

/** The largest pitch of a player's aim, in degrees. */
const MAX_PITCH = 89;

export const clampPitch = (pitch: number): number => Math.max(-MAX_PITCH, Math.min(MAX_PITCH, pitch));

/** The keys that are down: by Garry's Mod's names for the player, and by the browser's for keyboard parts. */
export interface DriveKeys {
  readonly game: readonly string[];
  readonly typed: readonly string[];
}

export type DriveResult = { readonly player: string } | { readonly reason: string };

export interface DrivenView extends DriverView {
  /** The part of the mouse's whole movement that is already in `aim`. */
  readonly appliedTurn: Turn;
}

/** The poses to draw for one tick. */
export interface RenderState {
  readonly bodies: BodyPose[];
  readonly devices: DeviceView[];
  readonly ghosts: GhostPose[];
  readonly screens: ScreenPlacement[];
  /** Present while the user drives a seated player. */
  readonly driverView?: DrivenView;
}

/** The parts of a screen's state that the view interpolates. */
export type ScreenPlacement = Pick<ScreenUpdate, "name" | "pos" | "quat" | "targets">;

export interface Clock {
  readonly tick: number;
  readonly tickRate: number;
  /** The earliest tick that a seek can reach, and the latest tick that has been simulated. */
  readonly first: number;
  readonly last: number;
  /** Whether an earlier run is shown as the ghost. */
  readonly hasGhost: boolean;
  /** The tick at which the replay of the ghost's disturbances began. Absent once that replay has ended. */
  readonly comparedFrom?: number;
}

/** The scene, scripts, models and prefabs that are loaded at one tick. */
export interface LoadedContent {
  /** The scene's text. */
  readonly scene: string;
  readonly chips: readonly ChipCode[];
  readonly models: Files;
  /** The text of each prefab's file. */
  readonly prefabs: Files;
  /** Whether the scene has a keyboard part or a player. */
  readonly usesKeys: boolean;
  /** The first player, whom the keys and the Screens panel control. */
  readonly player: string | undefined;
  /** Whether this is a recording that plays from a game's recorded answers, and so cannot be continued. */
  readonly isReadOnly: boolean;
}

export interface CompileResult {
  /** The script, and the imports that the compiler reached. */
  readonly files: readonly string[];
  readonly fault: Fault | undefined;
}

export interface ViewUpdate {
  readonly clock: Clock;
  /** Undefined if it is the same as in the last view update. */
  readonly loaded: LoadedContent | undefined;
  /** Absent if nothing has changed. The view interpolates from `before` to `now` by `fraction`. */
  readonly world?: {
    readonly before: RenderState;
    readonly now: RenderState;
    readonly markers: MarkerView[];
    readonly screens: ScreenUpdate[];
    readonly beams: Beam[];
    readonly debugGeometry: DebugGeometry | undefined;
  };
  readonly fraction: number;
  /** The shape lists that no earlier view update has sent. */
  readonly newShapes: [shapesId: number, appearance: Appearance][];
  readonly newMeshes: [meshId: number, mesh: VisualMesh][];
  readonly log: LogEntry[];
  /** Present if the debugger is attached, and its state has changed since the last view update. */
  readonly debug?: DebugState;
}

export interface SceneOverview {
  readonly hasGround: boolean;
  readonly water: readonly WaterView[];
  /** The body that the camera follows at first. */
  readonly followedBody: string | undefined;
  /** Signals to plot at first. */
  readonly mainSignals: string[];
}

export interface ReloadOutcome {
  readonly chip: string;
  /** The fault that made the reload fail. The chip then keeps its old code. */
  readonly fault?: Fault;
}

export type ApplyResult =
  | { readonly problems: readonly Problem[] }
  | {
      /** Present if the simulation has restarted. */
      readonly overview?: SceneOverview;
      /** A sentence that tells the user how a change to the scene was applied. */
      readonly note?: string;
      readonly reloads: ReloadOutcome[];
      readonly loaded: LoadedContent;
      readonly tick: number;
    };

export interface ReadoutQuery {
  /** The name of the body, device or chip whose signals to read. */
  readonly inspected: string | undefined;
  readonly plotted: readonly string[];
  /** The time span of the plots. */
  readonly seconds: number;
  readonly withHash: boolean;
}

/** One sample for each tick from `Readouts.plotFrom`. A missing sample is NaN. */
export interface Series {
  readonly signal: string;
  readonly unit: string;
  readonly values: Float64Array;
  readonly ghost: Float64Array | undefined;
  readonly annotations: PlotAnnotation[];
}

export interface Readouts {
  readonly meters: Meter[];
  readonly controls: Control[];
  readonly owners: string[];
  readonly readings: Reading[];
  /** Changes when the simulation restarts or a part of its history is replaced. */
  readonly branchId: number;
  readonly plotFrom: number;
  readonly series: Series[];
  readonly hash: string | undefined;
}

export interface TuningJob extends SourceSet {
  readonly variations: readonly Variation[];
  readonly params: readonly TunableParam[];
}

export interface SimulationService {
  /** Starts from the entry's first tick. If the scene is invalid, the old simulation keeps running. */
  open(source: SourceSet): Promise<ApplyResult>;
  /**
   * Like `open`, but suspends the current simulation.
   * The suspended simulation is kept until the new one restarts or takes its first step.
   */
  suspend(source: SourceSet): Promise<ApplyResult>;
  /** Returns to the suspended simulation, if it is still kept. */
  resume(): ApplyResult | undefined;
  /**
   * Applies edits to the running simulation, and restarts only if an edit needs that.
   * A recording continues live, with the source's entry.
   */
  apply(source: SourceSet): Promise<ApplyResult>;
  /** Rewinds, applies the edits, and replays the same disturbances. The old run becomes the ghost. */
  compare(source: SourceSet): Promise<ApplyResult>;
  /** Compiles a script and its imports without running them. */
  compile(script: string, language: Language, files: Files): Promise<CompileResult>;
  advance(seconds: number, withDebugGeometry: boolean): ViewUpdate | undefined;
  /** Goes to a tick, at most one past the latest that has been simulated. */
  seek(tick: number): void;
  forgetGhost(): void;
  /** Starts to debug, or changes the settings. They also apply to later simulations. Undefined ends the debugging. */
  debug(settings: DebugSettings | undefined): Promise<void>;
  /** Starts a step or a backward search, which `advance` carries out. To continue forwards, advance the time. */
  debugMove(motion: Motion): Promise<void>;
  debugPause(): void;
  variables(query: VariablesQuery): VariableTrees | undefined;
  /** An expression's value and members. Undefined if the expression fails. */
  evaluate(expression: string, frame: number): VariableNode | undefined;
  /** The fuel of the second before the current tick. */
  profile(): SourcedProfile | undefined;
  /** Returns the reason if the signal rejects the value. */
  set(signal: string, value: SignalValue, kind: Control["kind"]): string | undefined;
  /**
   * Sets keyboard parts and the player's inputs from the keys that are down. `aim` is the camera's pitch, yaw and roll.
   */
  press(keys: string[], aim: Triple): void;
  /** Moves the cursor of a screen, or with `undefined` takes the mouse off it. The inputs change at the next step. */
  pointAtScreen(point: ScreenPoint | undefined): void;
  /** Lets the user drive as the seat's driver. An empty seat gets a player first. */
  enterSeat(seat: string): DriveResult | undefined;
  driveKeys(keys: DriveKeys): void;
  /** Takes the mouse's whole movement since `enterSeat`. */
  driveTurn(turn: Turn): void;
  leaveSeat(staysSeated: boolean): void;
  /** Attaches the physgun to a point in the body's frame. */
  grab(body: string, local: Triple): void;
  drag(target: Triple): void;
  release(): void;
  readouts(query: ReadoutQuery): Readouts | undefined;
  wireTargets(owner: string): WireTarget[];
  /** Every traced signal over the whole history, followed by the ghost's signals. */
  csv(): string;
  recording(): string | undefined;
  /** A save of the world at the current tick. */
  save(): Uint8Array | { readonly reason: string } | undefined;
  /** Opens a save's portable layer in a separate simulation. `name` is the file's. */
  unpackSave(bytes: Uint8Array, name: string): Promise<UnpackedSave | { readonly problems: readonly Problem[] }>;
  sceneSchema(): object;
  /** Loads a scene in a separate simulation, without touching the running one. */
  trialLoad(source: SourceSet): Promise<TrialLoadResult>;
  /** The poses of a scene's bodies and devices. Undefined if the scene does not load. */
  layouts(source: SourceSet): Promise<Layouts | undefined>;
  prepareTuning(source: SourceSet): Promise<TuningJob | { readonly reason: string }>;
  evaluateTuning(job: TuningJob, values: ParamValues): Promise<Evaluation>;
}
