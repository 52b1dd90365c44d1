/** The rules. This file knows nothing of chips or of the page. */
import { type RigidBody, World } from "@dimforge/rapier3d-compat";
import {
  ARENA,
  createArena,
  DOOR,
  FLIGHT_HEIGHT,
  type Handles,
  PAD_RADIUS,
  PADS,
  type Point,
  type Team,
} from "./arena";

export const WINNING_SCORE = 50;
export const MAX_CARGO = 3;
const COIN_COUNT = 8;
/** In metres. */
const GRAB_RANGE = 1;
const KNOCK_RANGE = 3;

export interface Coin {
  /** An id is never reused, so a script's handle to a coin that has been taken stays stale. */
  readonly id: number;
  readonly value: number;
  readonly pos: Point;
}

/** Everything that is not in Rapier's world. The state is plain data, so it can be saved as JSON. */
export interface MatchState {
  readonly handles: Handles;
  readonly score: Record<Team, number>;
  /** The values of the coins that each drone carries. */
  readonly cargo: Record<Team, number[]>;
  /** The knocks that the door has not yet been told of. */
  readonly knocks: Team[];
  coins: Coin[];
  nextCoinId: number;
}

export interface MatchSave {
  readonly world: Uint8Array;
  /** The `MatchState`, as JSON. */
  readonly state: string;
  readonly checksum: number;
}

/** A polynomial hash with an odd multiplier, so a change to any one byte changes the result. */
const checksumOf = (world: Uint8Array, state: string): number =>
  [...world, ...new TextEncoder().encode(state)].reduce((sum, byte) => (Math.imul(sum, 257) + byte) | 0, 1);

const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);

/** Places coins by a low-discrepancy sequence: they spread evenly, and every match has the same ones. */
function coinWithId(id: number): Coin {
  const x = (((id * 0.7549) % 1) - 0.5) * (ARENA.width - 2);
  const z = -1.8 - ((id * 0.5698) % 1) * (ARENA.depth / 2 - 2.8);
  return { id, value: id % 3 === 0 ? 5 : 1, pos: { x, y: FLIGHT_HEIGHT, z } };
}

export class Match {
  private constructor(
    readonly world: World,
    readonly state: MatchState,
  ) {}

  static create(): Match {
    const { world, handles } = createArena();
    const coins = Array.from({ length: COIN_COUNT }, (_, i) => coinWithId(i + 1));
    return new Match(world, {
      handles,
      score: { red: 0, blue: 0 },
      cargo: { red: [], blue: [] },
      knocks: [],
      coins,
      nextCoinId: COIN_COUNT + 1,
    });
  }

  /** Throws if the save is damaged. Rapier would accept some damaged snapshots, and crash in a later step. */
  static resume(save: MatchSave | undefined): Match {
    if (!(save?.world instanceof Uint8Array) || save.checksum !== checksumOf(save.world, save.state))
      throw new Error("The arena's state is damaged.");
    return new Match(World.restoreSnapshot(save.world), JSON.parse(save.state));
  }

  save(): MatchSave {
    const [world, state] = [this.world.takeSnapshot(), JSON.stringify(this.state)];
    return { world, state, checksum: checksumOf(world, state) };
  }

  drone(team: Team): RigidBody {
    return this.world.getRigidBody(this.state.handles.drones[team]);
  }

  get isDoorOpen(): boolean {
    return !this.world.getCollider(this.state.handles.door).isEnabled();
  }

  set isDoorOpen(open: boolean) {
    this.world.getCollider(this.state.handles.door).setEnabled(!open);
  }

  /** The team that has reached the winning score with more points than the other. */
  get winner(): Team | undefined {
    const { red, blue } = this.state.score;
    if (Math.max(red, blue) < WINNING_SCORE || red === blue) return undefined;
    return red > blue ? "red" : "blue";
  }

  knock(team: Team): void {
    const isNear = distance(this.drone(team).translation(), DOOR.centre) <= KNOCK_RANGE;
    if (isNear && !this.state.knocks.includes(team)) this.state.knocks.push(team);
  }

  /** Moves a coin into a drone's cargo, if the coin is in reach and the drone has room. A new coin then appears. */
  grab(team: Team, coin: Coin): void {
    const { state } = this;
    if (state.cargo[team].length >= MAX_CARGO || distance(this.drone(team).translation(), coin.pos) > GRAB_RANGE)
      return;
    state.cargo[team].push(coin.value);
    state.coins = [...state.coins.filter((other) => other !== coin), coinWithId(state.nextCoinId++)];
  }

  /** Turns the cargo of a drone that is above its own pad into points, and returns those points. */
  bank(team: Team): number {
    if (distance(this.drone(team).translation(), PADS[team]) > PAD_RADIUS) return 0;
    const points = this.state.cargo[team].splice(0).reduce((sum, value) => sum + value, 0);
    this.state.score[team] += points;
    return points;
  }
}
