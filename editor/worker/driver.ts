import type { Command } from "../../runtime/history/index";
import type { Simulation } from "../../runtime/index";
import { candidateDriver, seatNameOf, viewOfDriver } from "../../runtime/inspect/index";
import { keyboardPartChanges } from "./keyboard";
import type { LiveRun } from "./live-run";
import type { DriveKeys, DrivenView, DriveResult, Turn } from "./messages";
import { clampPitch } from "./messages";

/** The name of the player that the editor adds to a scene that has none to spare. Stored recordings contain it. */
const EDITOR_PLAYER = "editor_driver";

/** The shortest time between two entries for the mouse in the journal, in seconds. */
const AIM_INTERVAL = 0.04;
/** The most changes of the keys that wait for their ticks. */
const MAX_QUEUED_KEYS = 8;

const NO_KEYS: DriveKeys = { game: [], typed: [] };

const hundredths = (degrees: number): number => Math.round(degrees * 100) / 100;

/** Turns the user's keys and mouse into the inputs of a seated player, as commands that recordings and rewinds keep. */
export class Driver {
  #player: string | undefined;
  /** The players that the user has put into seats. The scene's own drivers stay seated when the user leaves. */
  readonly #boarded = new Set<string>();
  /** Each change lasts at least one tick, so that the shortest tap is seen. */
  #queue: DriveKeys[] = [];
  #keys = NO_KEYS;
  /** The mouse's whole movement, and the part of it that is already in `Aim`. */
  #turn: Turn = [0, 0];
  #appliedTurn: Turn = [0, 0];
  #aimedAt = -Infinity;

  constructor(
    private readonly live: LiveRun,
    /** Returns the reason if the simulation rejects the command. */
    private readonly execute: (command: Command) => string | undefined,
  ) {}

  enter(seat: string): DriveResult {
    const candidate = candidateDriver(this.#sim, seat);
    if (!candidate) return { reason: "The seat has been removed." };
    if (candidate.isLocked) return { reason: `The seat ${seat} is locked.` };
    const { player = EDITOR_PLAYER, owner } = candidate;
    if (seatNameOf(this.#sim, player) !== seat) {
      const reason = this.#board(seat, player, candidate.player === undefined ? owner : undefined);
      if (reason) return { reason };
    }
    this.#player = player;
    [this.#turn, this.#appliedTurn, this.#aimedAt] = [[0, 0], [0, 0], -Infinity];
    return { player };
  }

  press(keys: DriveKeys): void {
    if (this.#player) this.#queue = [...this.#queue, keys].slice(-MAX_QUEUED_KEYS);
  }

  turn(turn: Turn): void {
    this.#turn = turn;
  }

  /** Call this between ticks, before each step. */
  applyInputs(): void {
    if (!this.#player) return;
    const keys = this.#queue.shift();
    // A click must act on the point that the user sees, so a key does not wait for the mouse's interval.
    if (keys || this.#sim.ticks - this.#aimedAt >= AIM_INTERVAL * this.#sim.tickRate) this.#applyTurn(this.#player);
    if (keys) this.#applyKeys(this.#player, keys);
  }

  /** Releases the keys. Unless `staysSeated`, a player that the user has put into the seat also leaves it. */
  leave(staysSeated: boolean): void {
    const player = this.#player;
    if (!player) return;
    this.#applyKeys(player, NO_KEYS);
    [this.#player, this.#queue] = [undefined, []];
    if (staysSeated) return;
    const seat = seatNameOf(this.#sim, player);
    if (player === EDITOR_PLAYER) this.execute({ do: "remove", name: player });
    else if (this.#boarded.delete(player) && seat) this.#set(`${seat}.Driver`, "");
  }

  /** Undefined if nobody drives, or if the player has lost the seat. */
  view(): DrivenView | undefined {
    const view = this.#player ? viewOfDriver(this.#sim, this.#player) : undefined;
    return view && { ...view, appliedTurn: this.#appliedTurn };
  }

  get #sim(): Simulation {
    return this.live.sim;
  }

  /** With an owner, the player is first added. Returns the reason for a refusal. */
  #board(seat: string, player: string, owner: string | undefined): string | undefined {
    if (owner !== undefined) {
      // An earlier drive may have left the editor's player dead, or in another seat.
      this.execute({ do: "remove", name: player });
      const reason = this.execute({
        do: "add",
        contents: { parts: { [player]: { type: "player", owner } } },
        files: {},
      });
      if (reason) return reason;
    }
    const reason = this.#set(`${seat}.Driver`, player);
    if (reason && owner !== undefined) this.execute({ do: "remove", name: player });
    if (reason) return reason;
    this.#boarded.add(player);
    if (owner === undefined) this.#set(`${player}.Aim`, [0, 0, 0]);
    return undefined;
  }

  /** The movement is added to `Aim`, so a script that sets the aim is not overruled. */
  #applyTurn(player: string): void {
    const [pitch, yaw] = this.#turn.map((each, i) => each - this.#appliedTurn[i]);
    const aim = pitch || yaw ? viewOfDriver(this.#sim, player)?.aim : undefined;
    if (!aim) return;
    const turned = aim[1] + yaw;
    const angles = [clampPitch(aim[0] + pitch), turned - 360 * Math.round(turned / 360), 0];
    this.#set(`${player}.Aim`, angles.map(hundredths));
    [this.#appliedTurn, this.#aimedAt] = [this.#turn, this.#sim.ticks];
  }

  #applyKeys(player: string, keys: DriveKeys): void {
    const [before, now] = [this.#keys, keys].map(({ game }) => game.join(" "));
    if (now !== before) this.#set(`${player}.Keys`, now);
    for (const [signal, value] of keyboardPartChanges(this.live.scene, this.#keys.typed, keys.typed))
      this.#set(signal, value);
    this.#keys = keys;
  }

  /** The simulation rejects an input that is wired, and the user then has no control of it. */
  #set(signal: string, value: unknown): string | undefined {
    return this.execute({ do: "set", signal, value: value as never });
  }
}
