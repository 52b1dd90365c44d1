import type { BodyView, Fault, MarkerView, ShapeView } from "../runtime/index";
import type { Problem } from "../runtime/tooling";

/** Scripts by their paths from the scene's folder. */
export type Scripts = Record<string, string>;

export interface LogEntry {
  readonly time: number;
  /** A chip's name, or nothing for the simulation's own messages. */
  readonly chip?: string;
  readonly level: "info" | "warning" | "fault";
  readonly text: string;
  readonly fault?: Fault;
}

/** A body, with a number in place of its shapes, which are sent only once. */
export type BodyPose = Omit<BodyView, "shapes"> & { readonly look: number };

export interface WaterView {
  readonly level: number;
  readonly min?: readonly [number, number];
  readonly max?: readonly [number, number];
  readonly normal: { x: number; y: number; z: number };
}

export interface Frame {
  readonly ticks: number;
  readonly time: number;
  /** The bodies one tick ago and now, to be drawn `fraction` of the way between. Absent if no tick has passed. */
  readonly poses?: { readonly before: BodyPose[]; readonly now: BodyPose[] };
  /** The shapes of the looks that are new. */
  readonly looks: [look: number, shapes: readonly ShapeView[]][];
  readonly fraction: number;
  readonly markers: MarkerView[];
  readonly signals: Record<string, number | string>;
  readonly log: LogEntry[];
}

export interface Overview {
  readonly hasGround: boolean;
  readonly water: readonly WaterView[];
  /** The body that the camera follows. */
  readonly subject: string | undefined;
  /** The scripts that the chips use, first chip first. */
  readonly files: string[];
}

export type OpenResult = { readonly overview: Overview } | { readonly problems: readonly Problem[] };

export interface ReloadOutcome {
  readonly chip: string;
  /** Why the old code goes on, if it does. */
  readonly fault?: Fault;
}

/** What the simulation's worker does. */
export interface SimulationService {
  /** `scene` is a scene's text; without it, `name` is a script for the bench. A bad scene leaves the old one running. */
  open(name: string, scene: string | undefined, scripts: Scripts): Promise<OpenResult>;
  /** Reloads each chip whose files have changed, or that has faulted. */
  reload(scripts: Scripts): { outcomes: ReloadOutcome[]; files: string[] };
  /** The keys that are down now, for keyboard parts. */
  press(keys: string[]): void;
  advance(seconds: number): Frame | undefined;
}
