import type { PlayerInfo } from "../../protocol/index";
import { Ang } from "../math/ang";
import { Vec } from "../math/vec";
import { type Body, bodyById } from "./body";
import { host, parse } from "./bridge";
import { type RangerResult, rangerOffset } from "./ranger";

const KEYS =
  "Forward, Back, Left, Right, Jump, Sprint, Duck, Use, Attack, Attack2, Reload, Zoom, Walk, Noclip, TurnLeft, TurnRight, PrevWeapon, NextWeapon, Light";

const infoOf = ({ body }: Player): PlayerInfo => parse(host.describePlayer(body.id));

function playerWithId(id: number): Player | null {
  const body = bodyById(id);
  return body && new Player(body);
}

function seatWithId(id: number): Seat | null {
  const body = bodyById(id);
  return body && new Seat(body);
}

/** A player in the world, with its aim and the state of its keys. */
class Player {
  /** The player's body, which gives its position, velocity and health. */
  declare readonly body: Body;

  constructor(body: Body) {
    this.body = body;
  }

  /** The position of the player's eye in the world frame, in units. */
  eyePos(): Vec {
    return new Vec(...infoOf(this).eye);
  }

  /** The aim direction, as a unit vector in the world frame. */
  aim(): Vec {
    return new Vec(...infoOf(this).aim);
  }

  /** The aim direction, as angles in the world frame, in degrees. */
  eyeAngles(): Ang {
    return new Ang(...infoOf(this).angles);
  }

  /** Casts a ranger from the eye along the aim direction, for 32,768 units. It passes through the player's seat. */
  look(): RangerResult {
    const { eye, aim, seat = 0 } = infoOf(this);
    const ignore = [this.body, bodyById(seat) ?? this.body];
    return rangerOffset(32_768, new Vec(...eye), new Vec(...aim), { hitSelf: true, ignore });
  }

  /** Whether a key is down. */
  keyDown(key: PlayerKey): boolean {
    if (!`, ${KEYS},`.includes(`, ${key},`)) throw new Error(`There is no key "${key}". The keys: ${KEYS}`);
    return infoOf(this).keys.includes(key);
  }

  /** The keys that are down. A key of the keyboard that presses no `PlayerKey` has its own name, such as `"t"`. */
  keysDown(): string[] {
    return [...infoOf(this).keys];
  }

  /** Whether the player is standing on something. */
  isOnGround(): boolean {
    return infoOf(this).onGround;
  }

  /** The seat that the player sits in, or null. */
  seat(): Seat | null {
    return seatWithId(infoOf(this).seat ?? 0);
  }

  /**
   * Sets the view that the editor shows while the user drives as this player. Null restores the seat's view. The player
   * or the player's seat must have the chip's owner.
   */
  setCamera(camera: CameraOptions | null): void {
    if (!camera) {
      host.clearCamera(this.body.id);
      return;
    }
    const { pos, angles = new Ang(0, 0, 0), on, fov = 0 } = camera;
    host.setCamera(this.body.id, on?.id ?? 0, pos.x, pos.y, pos.z, angles.pitch, angles.yaw, angles.roll, fov);
  }
}

/** A seat, which holds one player. */
class Seat {
  /** The seat's own body. The seat faces that body's +Y axis. */
  declare readonly body: Body;

  constructor(body: Body) {
    this.body = body;
  }

  /** The player in the seat, or null. */
  driver(): Player | null {
    return playerWithId(host.findDriver(this.body.id));
  }

  /** Makes the driver leave before this tick's physics step. */
  eject(): void {
    host.ejectDriver(this.body.id, false);
  }

  /** A locked seat takes no new driver. Its driver can still leave. */
  setLocked(locked: boolean): void {
    host.lockSeat(this.body.id, locked);
  }
}

// Only the types are exported, so that the classes do not become globals.
export type { Player, Seat };

/** A player's keys. */
export type PlayerKey =
  | "Forward"
  | "Back"
  | "Left"
  | "Right"
  | "Jump"
  | "Sprint"
  | "Duck"
  | "Use"
  | "Attack"
  | "Attack2"
  | "Reload"
  | "Zoom"
  | "Walk"
  | "Noclip"
  | "TurnLeft"
  | "TurnRight"
  | "PrevWeapon"
  | "NextWeapon"
  | "Light";

/** A camera for `Player.setCamera`. It looks along its X axis. */
export interface CameraOptions {
  /** The body that the camera follows. `pos` and `angles` are then in that body's frame, and otherwise in the world's. */
  on?: Body;
  /** The camera's position, in units. */
  pos: Vec;
  /** The camera's orientation, in degrees. The default is zero. */
  angles?: Ang;
  /** The horizontal field of view for a 4:3 picture, in degrees. The default is 90. */
  fov?: number;
}

/**
 * The player with the given name or, without a name, the first player that has the chip's owner. Returns null if there
 * is no such player.
 */
export function player(name?: string): Player | null {
  return playerWithId(name === undefined ? host.findOwnPlayer() : host.findPlayer(name));
}

/**
 * The seat with the given name or, without a name, the first seat in the chip's contraption. Returns null if there is no
 * such seat.
 */
export function seat(name?: string): Seat | null {
  return seatWithId(host.findSeat(name ?? ""));
}
