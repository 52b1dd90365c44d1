import type { PlayerInfo } from "../../protocol/index";
import { Ang } from "../math/ang";
import { Vec } from "../math/vec";
import { type Body, bodyById } from "./body";
import { host, parse } from "./bridge";
import { type RangerResult, rangerOffset } from "./ranger";

const infoOf = ({ body }: Player): PlayerInfo => parse(host.describePlayer(body.id));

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

  /** Casts a ranger from the eye along the aim direction, for 32,768 units. */
  look(): RangerResult {
    return rangerOffset(32_768, this.eyePos(), this.aim(), { hitSelf: true, ignore: [this.body] });
  }

  /** Whether a key is down. */
  keyDown(key: PlayerKey): boolean {
    const { keys } = infoOf(this);
    if (typeof keys[key] !== "boolean")
      throw new Error(`There is no key "${key}". The keys: ${Object.keys(keys).join(", ")}`);
    return keys[key];
  }

  /** Whether the player is standing on something. */
  isOnGround(): boolean {
    return infoOf(this).onGround;
  }
}

// Only the type is exported, so that the class does not become a global.
export type { Player };

/** A player's keys. */
export type PlayerKey =
  "Forward" | "Back" | "Left" | "Right" | "Jump" | "Sprint" | "Duck" | "Use" | "Attack" | "Attack2" | "Reload";

/**
 * The player with the given name or, without a name, the first player that has the chip's owner. Returns null if there
 * is no such player.
 */
export function player(name?: string): Player | null {
  const body = bodyById(name === undefined ? host.findOwnPlayer() : host.findPlayer(name));
  return body && new Player(body);
}
