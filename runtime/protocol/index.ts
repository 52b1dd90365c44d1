/**
 * The data that the host and the guest exchange. The host trusts none of it: every host call is checked as if a
 * stranger had written the script API.
 */

// biome-ignore-all lint/suspicious/noDuplicateEnumValues: different limits may be equal.

export type { HostStubs } from "../generated/host-calls";
export * from "./api-schema";
export type * from "./debug";
export type * from "./messages";
export * from "./screens";
export * from "./sharing";

/** The guest functions that the host invokes. */
export const ENTRIES = ["start", "run", "exportPersisted"] as const;

/** Indices into the `Float64Array` that the host and the guest share. The guest writes only `Due`. */
export const enum Slot {
  /** The number of completed ticks. */
  Tick,
  /** The value that `Tick` will have at the chip's next chance to run. */
  NextRun,
  /** The first `Tick` at which a handler or a timer needs a run. */
  Due,
  HasEvents,
  TickRate,
  Gravity,
  /**
   * The id of the chip's carrier, or 0. In `Start`, the id's length would shift the heap's layout, and chips with the same
   * script would share less of their base image.
   */
  Carrier,
  /** The id of the body whose state is in the body window, which is the slots from `Pos` to `Up`. */
  Window,
  /** The same id, or −1 after a push has made the window's velocities stale. */
  MotionWindow,
  Pos,
  MassCentre = Pos + 3,
  /** Four numbers, with w first. */
  Quat = MassCentre + 3,
  Vel = Quat + 4,
  /** About the local axes, in deg/s. */
  AngVel = Vel + 3,
  Mass = AngVel + 3,
  /** The moments about the local axes, in kg·m². */
  Inertia,
  Forward = Inertia + 3,
  Left = Forward + 3,
  Up = Left + 3,
  /** A port's value, a joint's reading, or the point where a ranger stopped. */
  Result = Up + 3,
  RangerNormal = Result + 3,
  RangerDistance = RangerNormal + 3,
  RangerFraction,
  /** A body's id, 0 for the ground, or −1 for a miss. */
  RangerBody,
  RangerStartSolid,
  /** `measureContraption` writes a mass centre and three rows of inertia from `Result` on, and the mass here. */
  TotalMass = Result + 12,
  Count,
}

export const enum RangerFlag {
  /** `from` and `to` are in the chip's frame. */
  Local = 1,
  Hull = 2,
  HitSelf = 4,
  IgnoreBodies = 8,
  IgnoreWorld = 16,
  /** The listed bodies are the only ones to hit. Without this flag, they are the ones to skip. */
  Whitelist = 32,
  ZeroOnMiss = 64,
  HitWater = 128,
}

/** The value that `readJoint` fetches. */
export const enum JointReading {
  Angle,
  Length,
  Speed,
  Torque,
  Force,
  Limits,
  Anchor,
  Axis,
}

/** The frame that a hologram is fixed to. A positive frame is a body's id. Holograms count down by their slots. */
export const enum HologramFrame {
  World = 0,
  Chip = -1,
  FirstHologram = -2,
}

/** Limits for one chip that the guest also knows. */
export const enum Limit {
  Handlers = 256,
  Timers = 1024,
  /** Bodies in a ranger's list. */
  RangerFilter = 250,
  /** Bodies whose changes a chip subscribes to. */
  WatchedBodies = 64,
  /** Characters in a log line, or in a string port of a TypeScript chip. */
  Text = 1000,
  /** Characters in any string port. E2's arrays and tables travel as text. */
  PortText = 65_536,
  /** Ports and params together. */
  Ports = 256,
  Holograms = 1024,
  /** Clip planes on one hologram. */
  HologramClips = 5,
  /** Bodies whose collisions an E2 chip tracks. */
  TrackedBodies = 128,
  /** Game events of one kind in a tick. */
  GameEvents = 64,
}
