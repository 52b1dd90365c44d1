import type { Motion } from "../../runtime/debug/index";
import type { DebugSettings } from "./debug-messages";
import type { LiveDebugger } from "./live-debugger";
import type { LiveRun } from "./live-run";

interface Attachment {
  /** Resolves when the debugger is attached, or has failed to load. */
  readonly done: Promise<void>;
  attached?: LiveDebugger;
  hasFailed?: boolean;
}

/** Loads the debugger on demand, and attaches it to whichever simulation is running. */
export class LazyDebugger {
  #settings: DebugSettings | undefined;
  #live: LiveRun | undefined;
  #attachment: Attachment | undefined;
  /** The keys and the physgun's movements that wait for the stopped tick to complete. Only the latest of a kind is kept. */
  readonly #heldInputs = new Map<string, () => void>();

  /** Undefined while nobody debugs, and while the debugger loads. */
  get attached(): LiveDebugger | undefined {
    const attached = this.#attachment?.attached;
    if (this.#settings) attached?.configure(this.#settings);
    return attached;
  }

  /** The simulation must wait while this is true, or it would run past the first breakpoints. */
  get isLoading(): boolean {
    return this.#attachment !== undefined && !this.#attachment.attached && !this.#attachment.hasFailed;
  }

  /** Undefined settings end the debugging. Resolves once the debugger is attached. */
  async configure(settings: DebugSettings | undefined): Promise<void> {
    this.#settings = settings;
    if (!settings) this.#detach();
    else if (!this.#attachment) this.#attach();
    await this.#attachment?.done;
  }

  /** Call this before the previous simulation is disposed of. */
  follow(live: LiveRun): void {
    this.#detach();
    this.#heldInputs.clear();
    this.#live = live;
    if (this.#settings) this.#attach();
  }

  async move(motion: Motion): Promise<void> {
    await this.#attachment?.done;
    this.attached?.startSearch(motion);
  }

  /** Applies an input now, or once the debugger has left the tick that it is in. */
  betweenTicks(kind: string, apply: () => void): void {
    this.#heldInputs.set(kind, apply);
    this.applyHeldInputs();
  }

  applyHeldInputs(): void {
    if (this.#attachment?.attached?.isInsideTick) return;
    for (const apply of this.#heldInputs.values()) apply();
    this.#heldInputs.clear();
  }

  #detach(): void {
    this.#attachment?.attached?.detach();
    this.#attachment = undefined;
  }

  #attach(): void {
    const live = this.#live;
    if (!live) return;
    const load = async (): Promise<void> => {
      try {
        const { LiveDebugger } = await import("./live-debugger");
        if (this.#attachment !== attachment) return;
        const attached = await LiveDebugger.attach(live);
        if (this.#attachment === attachment) attachment.attached = attached;
        else attached.detach();
      } catch (error) {
        attachment.hasFailed = true;
        const text = `The debugger could not be loaded: ${(error as Error).message}`;
        live.addToLog({ tick: live.history.lastTick, level: "fault", text });
      }
    };
    const attachment: Attachment = { done: load() };
    this.#attachment = attachment;
  }
}
