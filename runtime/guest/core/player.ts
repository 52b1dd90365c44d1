import type { PlayerInfo } from "../../protocol/index";
import { Ang } from "../math/ang";
import { Vec } from "../math/vec";
import { type Body, bodyById } from "./body";
import { host, parse } from "./bridge";
import { type RangerResult, rangerOffset } from "./ranger";

/** A player's keys. */
export type PlayerKey =
  "Forward" | "Back" | "Left" | "Right" | "Jump" | "Sprint" | "Duck" | "Use" | "Attack" | "Attack2" | "Reload";

const infoOf = ({ body }: Player): PlayerInfo => parse(host.describePlayer(body.id));

/** A player: where it looks, and what it presses. */
export class Player {
  /** Its body, which has its place, velocity and health. */
  declare readonly body: Body;

  constructor(body: Body) {
    this.body = body;
  }

  /** Its eye's place in the world, in units. */
  eyePos(): Vec {
    return new Vec(...infoOf(this).eye);
  }

  /** The unit vector in the world along which it looks. */
  aim(): Vec {
    return new Vec(...infoOf(this).aim);
  }

  /** The same as world angles, in degrees. */
  eyeAngles(): Ang {
    return new Ang(...infoOf(this).angles);
  }

  /** What it looks at, within 32,768 units. */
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

  /** Whether it stands on something. */
  isOnGround(): boolean {
    return infoOf(this).onGround;
  }
}

/** The player of a given name; or without one, the first that has the chip's owner. Null if there is none. */
export function player(name?: string): Player | null {
  const body = bodyById(name === undefined ? host.findOwnPlayer() : host.findPlayer(name));
  return body && new Player(body);
}
