/** The values that cross between the host and the guest as JSON. A body is its id. */

import type { ApiArities } from "./api-schema";

type Triple = [number, number, number];

export type ValueType = "number" | "vector" | "angle" | "string" | "body";

export interface Signature {
  readonly params: readonly ValueType[];
  readonly returns?: ValueType;
}

/** The argument of the guest's `start`. */
export interface Start {
  /** Whether the script is compiled E2, whose library makes host calls of its own. */
  readonly forE2: boolean;
  /** The result of `exportPersisted` in the script that this one replaces. */
  readonly persisted: string | undefined;
  readonly functions: Readonly<Record<string, Signature>>;
  readonly api: ApiArities;
}

export interface BodyInfo {
  readonly name: string;
  readonly material: string;
  readonly owner: string;
  readonly frozen: boolean;
  /** Whether the body has the chip's owner. */
  readonly mine: boolean;
  readonly collides: boolean;
  readonly asleep: boolean;
  readonly burning: boolean;
  readonly wet: boolean;
  readonly health: number | undefined;
}

/** The properties of a body that never change. Points are in the body's frame. */
export interface BodyGeometryInfo {
  /** The body's class in Garry's Mod. */
  readonly className: string;
  readonly model?: string;
  readonly isOwned: boolean;
  readonly min: Triple;
  readonly max: Triple;
  readonly volume: number;
  readonly area: number;
  readonly color?: string;
  readonly maxHealth: number;
}

export interface BodyPhysicsInfo {
  readonly gravity: boolean;
  readonly drag: boolean;
  readonly solid: boolean;
  readonly worldOnly: boolean;
  readonly held: boolean;
  /** Each unbroken joint: its type, the body at its other end or 0, and whether this body is the joint's `a`. */
  readonly joints: [type: string, other: number, isFirst: boolean][];
}

export interface WorldInfo {
  readonly airDensity: number;
  readonly speedLimit: number;
  /** In deg/s. */
  readonly spinLimit: number;
  /** How many more bodies the chip may spawn. */
  readonly spawnsLeft: number;
}

export interface FoundBodies {
  /** Oldest first. */
  readonly ids: number[];
  /** The class of each body that is not a "prop_physics", by id. */
  readonly classes: Record<number, string>;
}

/** `key` is the name that host calls take, if it differs from `name`. */
export type JointInfo = [name: string, type: string, a: number, b: number, key?: string];

/** The vectors are in the world frame. The force is for a throttle of 1. */
export type ThrusterInfo = [pos: Triple, force: Triple, min: number, max: number];

export interface PlayerInfo {
  readonly eye: Triple;
  readonly aim: Triple;
  readonly angles: Triple;
  /** The keys that are down. */
  readonly keys: readonly string[];
  readonly onGround: boolean;
  /** The value of `Weapon`, unless it is empty. */
  readonly weapon?: string;
  /** For a seated player: the seat's body, and the view angles in the seat's frame. */
  readonly seat?: number;
  readonly localAngles?: Triple;
}

/** The parts of a player's law that scripts can change. The speeds are in units/s. */
export interface PlayerModesInfo {
  readonly god?: boolean;
  readonly noclip?: boolean;
  readonly walkSpeed: number;
  readonly runSpeed: number;
  readonly jumpSpeed: number;
  readonly gravityScale: number;
}

/** The chip, part or joint that a wirelink refers to. */
export interface WirelinkInfo {
  readonly name: string;
  readonly body: number;
}

/** `type` is a `ValueType`, or the E2 type that a string port encodes. */
export type WirelinkPort = [name: string, type: string, direction: "input" | "output"];

type Contact = [
  own: number,
  other: number,
  pos: Triple,
  normal: Triple,
  speed: number,
  impulse: number,
  sensor: boolean,
];

/** The events that only E2 subscribes to. A flag is 1 or 0. A speaker of 0 is the chip's owner. */
export type GameEvent =
  | [kind: "chat", speaker: number, text: string]
  | [kind: "key", player: number, key: string, isDown: number]
  | [kind: "hold", player: number, body: number, weapon: string, isHeld: number]
  | [kind: "seat", player: number, seat: number, hasEntered: number]
  /** The values of the player's `Weapon`. */
  | [kind: "weapon", player: number, before: string, now: string]
  | [kind: "use", player: number, body: number]
  | [kind: "life", player: number, isAlive: number]
  /** A player can already be dead, or be using a body, when a chip first sees it. `used` is that body, or 0. */
  | [kind: "join", player: number, isAlive: number, used: number]
  | [kind: "leave", player: number]
  | [kind: "screenDrawn", screen: string]
  | [kind: "hudConnect", screen: string, player: number, isConnected: number]
  /** Messages from chips of the same owner are due. The guest takes them with `nextMessage`. */
  | [kind: "messages"]
  /** The JSON of a `ReceivedMessage` from another owner's chip. A run that faults is repeated without these events. */
  | [kind: "foreignMessage", text: string]
  | [kind: "readCell", address: number]
  | [kind: "writeCell", address: number, value: number]
  | [kind: "bodyAdded" | "bodyRemoved", body: number]
  | [kind: "trackedCollision", body: number, other: number, pos: Triple, normal: Triple, speed: number];

/** An item of the queue that the guest empties at the start of a run. */
export type ChipEvent =
  /** With a value, the input reads as that value during the event. The value stays on the host. */
  | [kind: "input", port: number, value?: number | string | { x: number; y: number; z: number }]
  | [kind: "collision", ...Contact]
  | [kind: "collisionEnd", ...Contact]
  | [kind: "damage", body: number, cause: string, amount: number]
  | [kind: "bodyChange", body: number, change: string]
  /** An event of the game's API. Its fields may contain tagged values. */
  | [kind: "api", name: string, fields: object]
  | GameEvent;
