import { effect, signal, untracked } from "@preact/signals";
import type { DriveKeys, DrivenView, DriveResult, Turn, ViewUpdate } from "../worker/messages";
import { clampPitch } from "../worker/messages";
import type { Workbench } from "./workbench";

/** The page's state while the user drives a seated player. */
export class Driving {
  /** The name of the player that the user drives. */
  readonly player = signal<string | undefined>(undefined);
  /** The seats in the world, each with the name of its carrier. */
  readonly seats = signal<readonly { readonly name: string; readonly on: string | undefined }[]>([]);
  readonly hidesHelp = signal(false);
  #view: DrivenView | undefined;
  #turn: Turn = [0, 0];
  #sentTurn = this.#turn;

  constructor(private readonly workbench: Workbench) {
    const { playback, overview, crash } = workbench;
    playback.listeners.add((update) => this.#follow(update));
    // A breakpoint pauses the simulation, and the user then needs the mouse but not an empty seat.
    effect(() => {
      if (playback.paused.value) untracked(() => this.stop({ staysSeated: true }));
    });
    effect(() => {
      void [overview.value, crash.value];
      untracked(() => this.stop({ staysSeated: true }));
    });
  }

  /** The selected seat, or the first on the selected body, or else the first of all. */
  get chosenSeat(): string | undefined {
    const [seats, selected] = [this.seats.value, this.workbench.playback.selected.value];
    const isCarried = ({ on }: (typeof seats)[number]): boolean => on !== undefined && on === selected;
    return (seats.find(({ name }) => name === selected) ?? seats.find(isCarried) ?? seats[0])?.name;
  }

  /** The pitch and the yaw of `Aim`, with the mouse's movement that the simulation has not received yet. */
  aimIn({ aim, appliedTurn }: DrivenView): Turn {
    return [clampPitch(aim[0] + this.#turn[0] - appliedTurn[0]), aim[1] + this.#turn[1] - appliedTurn[1]];
  }

  /** Takes the chosen seat, and plays. Resolves to whether the user now drives. */
  async start(): Promise<boolean> {
    const { workbench, chosenSeat } = this;
    if (!chosenSeat) return false;
    const result = await workbench.worker.call<DriveResult | undefined>((service) => service.enterSeat(chosenSeat));
    if (!result || "reason" in result) {
      if (result) workbench.report(result.reason, false);
      return false;
    }
    this.#view = undefined;
    this.#sentTurn = this.#turn = [0, 0];
    workbench.playback.paused.value = false;
    this.player.value = result.player;
    workbench.report(`You have taken the seat ${chosenSeat}.`);
    return true;
  }

  stop({ staysSeated = false } = {}): void {
    if (!this.player.value) return;
    this.player.value = undefined;
    this.workbench.worker.call((service) => service.leaveSeat(staysSeated));
    if (!staysSeated) this.workbench.report("You have stopped driving.");
  }

  press(keys: DriveKeys): void {
    this.#sendTurn();
    this.workbench.worker.call((service) => service.driveKeys(keys));
  }

  /** In degrees. Movement beyond the limit of the pitch is dropped, so that the view comes back at once. */
  turnBy(pitch: number, yaw: number): void {
    const shown = this.#view ? this.aimIn(this.#view)[0] : 0;
    this.#turn = [this.#turn[0] + clampPitch(shown + pitch) - shown, this.#turn[1] + yaw];
  }

  #sendTurn(): void {
    const turn = this.#turn;
    if (turn !== this.#sentTurn) this.workbench.worker.call((service) => service.driveTurn(turn));
    this.#sentTurn = turn;
  }

  #follow({ world }: ViewUpdate): void {
    if (this.player.value) this.#sendTurn();
    if (!world) return;
    const seats = world.now.devices.flatMap(({ type, name, on }) => (type === "seat" ? { name, on } : []));
    if (JSON.stringify(seats) !== JSON.stringify(this.seats.value)) this.seats.value = seats;
    if (!this.player.value) return;
    // The worker answers in order, so every update after `start` has the view until the player loses the seat.
    this.#view = world.now.driverView;
    this.hidesHelp.value = this.#view?.hidesHelp ?? false;
    if (!this.#view) this.stop();
  }
}
