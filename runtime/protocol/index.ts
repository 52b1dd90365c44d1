/**
 * What the script API and the host agree on. This is the only guest file that the host imports.
 * The host trusts none of it: every call is checked as if a stranger had written the API.
 */

/** The first argument of `host(…)`. Those from `Warn` on serve E2 alone. Bodies travel as ids, vectors as three numbers, anything else as JSON. */
export const enum Call {
  /** (body, whether it may be gone) Fills the body window. */
  ReadBody,
  /** (name) → body */
  FindBody,
  /** (body) → JSON `BodyFacts`, or nothing if it is gone. */
  DescribeBody,
  /** (body, x, y, z) */
  Force,
  /** (body, x, y, z, pointX, pointY, pointZ) */
  OffsetForce,
  /** (body, x, y, z) */
  Torque,
  /** (flags, from ×3, to ×3, hull ×3, …bodies) → material. Fills the result. */
  Ranger,
  /** (direction, name, type, …value) → port */
  DeclarePort,
  /** (port) → JSON for a string; else it fills the result. */
  ReadPort,
  /** (port, …value) */
  WritePort,
  /** (level, JSON text) */
  Log,
  /** (`Gauge`) → number */
  ReadGauge,
  /** (`Topic`, port), or (`Topic`, body, change) */
  Listen,
  /** () → JSON `Event`, or nothing when none is left. */
  NextEvent,
  /** (name, JSON arguments) → JSON */
  HostFunction,
  /** (body, `Survey`) → JSON, or fills the result. */
  SurveyContraption,
  /** (pattern, centre ×3, radius) → JSON bodies. With a pattern for the class and a box's half size too, JSON `FoundBodies`. */
  FindBodies,
  /** (JSON options) → body */
  Spawn,
  /** (body, `Edit` or "inertia", "buoyancy", "material" or "worldOnly", …value) */
  EditBody,
  /** (body, body or 0, force limit, "parent" or nothing) */
  Weld,
  /** (body, body or 0, another type of joint or nothing) */
  Unweld,
  /** (name, JSON marker or nothing) */
  Mark,
  /** (body, body or 0, whether) */
  NoCollide,
  /** (body, JSON course) */
  MoveBody,
  /** (body, amount) */
  Damage,
  /** (body, seconds) */
  Ignite,
  /** (name or nothing) → the player's body, or 0 */
  FindPlayer,
  /** (body) → JSON `PlayerFacts` */
  DescribePlayer,
  /** (name) → JSON `ThrusterFacts` */
  DescribeThruster,
  /** (port, JSON options) */
  DescribePort,
  /** (name, value, JSON options) → number */
  DeclareParam,
  /** (JSON text) Warns once for each line of the script. */
  Warn,
  /** (body), (body, "state"), (0) for the world, or (0, "contents", point ×3) → JSON, as in E2's `measure-types.ts`. */
  MeasureBody,
  /** () → JSON bodies */
  ListPlayers,
  /** (`Subject`), or (`Subject`, body, whether) Its news comes through `NewsPort`. */
  Follow,
  /** (port) → JSON bodies */
  ListWires,
  /** (name, or a body for its first part; with ports) → JSON `LinkFacts`, or nothing. */
  DescribeLink,
  /** (name, port's name, type) → as `ReadPort`, but 1 for a filled result and nothing for no such output. */
  ReadLink,
  /** (name, port's name, type, …value) */
  WriteLink,
  /** (slot, `FrameCode`, pos ×3, quat ×4), or (slot) to remove it. */
  PlaceHologram,
  /** (slot, shape, scale ×3, colour, opacity, shaded) */
  DressHologram,
  /** (slot, clip, `FrameCode`, point ×3, normal ×3), or (slot, clip) to remove it. */
  ClipHologram,
}

export const enum Survey {
  Mass,
  Bodies,
  Joints,
}

export const enum Edit {
  Remove,
  Frozen,
  Mass,
  Pos,
  Angles,
  Vel,
  AngVel,
  Gravity,
  Drag,
  Collide,
}

export const enum Gauge {
  FuelUsed,
  FuelLeft,
  BudgetLeft,
  MemoryLeft,
  /** The fuel at which `BudgetLeft` begins. */
  Budget,
}

export const enum Subject {
  Chat,
  Players,
  Bodies,
  Collisions,
}

/** E2's library declares an input with no name, which is no signal. Each `News` comes as a change of its value. */
export const enum NewsPort {
  Index = -1,
}

/** What a hologram is fixed to. Above 0 it is a body; the holograms' slots count down. */
export const enum HologramFrame {
  World = 0,
  Chip = -1,
  FirstHologram = -2,
}

export const enum Topic {
  Collision,
  Input,
  CollisionEnd,
  Damage,
  Body,
}

export const enum LogLevel {
  Info,
  Warning,
}

export const enum RangerFlag {
  /** `from` and `to` are in the chip's frame. */
  Local = 1,
  Hull = 2,
  HitSelf = 4,
  IgnoreBodies = 8,
  IgnoreWorld = 16,
  /** The bodies listed are the only ones to hit, not ones to skip. */
  Whitelist = 32,
  ZeroOnMiss = 64,
  HitWater = 128,
}

/** Places in the shared numbers. The guest writes only `Due`. */
export const enum Slot {
  /** Steps done. */
  Tick,
  /** The value that `Tick` will have at the chip's next chance to run. */
  NextRun,
  /** The first `Tick` at which a handler or timer needs a run. */
  Due,
  HasEvents,
  TickRate,
  Gravity,
  /** The body whose state is in the window that follows. */
  Window,
  /** The same, or −1 once a push has made the velocities there stale. */
  MotionWindow,
  Pos,
  MassCentre = Pos + 3,
  Quat = MassCentre + 3,
  Vel = Quat + 4,
  AngVel = Vel + 3,
  Mass = AngVel + 3,
  Inertia,
  Forward = Inertia + 3,
  Left = Forward + 3,
  Up = Left + 3,
  /** A port's value, or the start of a ranger's result. */
  Result = Up + 3,
  RangerNormal = Result + 3,
  RangerDistance = RangerNormal + 3,
  RangerFraction,
  /** A body, 0 for the ground, or −1 for a miss. */
  RangerBody,
  RangerStartSolid,
  /** A survey of mass puts the mass centre and three rows of inertia in the result, and then this. */
  TotalMass = Result + 12,
  Count,
}

export type ValueType = "number" | "vector" | "angle" | "string" | "body";

export interface Signature {
  readonly params: readonly ValueType[];
  readonly returns?: ValueType;
}

/** What `start` is given, as JSON. */
export interface Start {
  /** 0 for a chip on the world. */
  readonly carrier: number;
  /** The code is compiled E2, whose library may use the bridge. */
  readonly forE2: boolean;
  /** What `exportPersisted` gave in the code that this replaces. */
  readonly persisted: string | undefined;
  readonly functions: Readonly<Record<string, Signature>>;
}

export interface BodyInfo {
  readonly name: string;
  readonly material: string;
  readonly owner: string;
  readonly frozen: boolean;
  readonly mine: boolean;
  readonly collides: boolean;
  readonly asleep: boolean;
  readonly burning: boolean;
  readonly wet: boolean;
  readonly health: number | undefined;
}

type Triple = [number, number, number];

export type JointInfo = [name: string, type: string, a: number, b: number];

/** In the world. The force is for a throttle of 1. */
export type ThrusterInfo = [pos: Triple, force: Triple, min: number, max: number];

export interface PlayerInfo {
  readonly eye: Triple;
  readonly aim: Triple;
  readonly angles: Triple;
  readonly keys: Readonly<Record<string, boolean>>;
  readonly onGround: boolean;
}

type Contact = [
  own: number,
  other: number,
  pos: Triple,
  normal: Triple,
  speed: number,
  impulse: number,
  sensor: boolean,
];

/** The last number of most is 1 for a beginning and 0 for an end. A speaker of 0 is the chip's owner. */
export type GameEvent =
  | [kind: "chat", speaker: number, text: string]
  | [kind: "key", player: number, key: string, down: number]
  | [kind: "use", player: number, body: number]
  | [kind: "hold", player: number, body: number, weapon: string, holds: number]
  | [kind: "join", player: number, isThere: number]
  | [kind: "life", player: number, alive: number]
  | [kind: "body", body: number, isThere: number]
  | [kind: "collision", body: number, other: number, pos: Triple, normal: Triple, speed: number];

export interface WirelinkInfo {
  readonly name: string;
  readonly body: number;
  readonly ports: [name: string, type: ValueType, direction: "input" | "output"][];
}

export type Event =
  | [topic: Topic.Collision | Topic.CollisionEnd, ...Contact]
  | [topic: Topic.Input, port: number, news?: GameEvent]
  | [topic: Topic.Damage, body: number, kind: string, amount: number]
  | [topic: Topic.Body, body: number, change: string];

export const ENTRIES = ["start", "run", "exportPersisted"] as const;

export const enum Limit {
  Handlers = 256,
  Timers = 1024,
  RangerFilter = 250,
  /** Bodies whose changes a chip listens to. */
  WatchedBodies = 64,
  /** Characters in a log line or a string port. */
  Text = 1000,
}

/** More limits, which E2's library keeps within by itself. */
export const enum Limit {
  /** Ports and params together. */
  Ports = 256,
  Holograms = 1024,
  HologramClips = 5,
  /** Bodies whose collisions an E2 chip tracks. */
  TrackedBodies = 128,
  /** Of one `Subject`, in a tick. */
  GameEvents = 64,
}
