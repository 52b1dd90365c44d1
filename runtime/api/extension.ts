import type { Chip } from "../chip/chip";
import type { ChipRuntime } from "../chip/chip-runtime";
import type { Extension } from "../chip/extension";
import type { Run } from "../chip/run";
import type { ApiSchema, ApiSignature, ChipEvent } from "../protocol/index";
import { InputError, SceneError } from "../text/errors";
import { API_CALLS, type ApiDraft, callerOf, type QueuedCommand } from "./calls";
import { eventNamed } from "./implementation";
import { signaturesOf } from "./schema";
import { convertFields, toGuest } from "./values";

/** An event that the game has emitted. Its fields are in the guest's form. */
type PendingEvent = Extract<ChipEvent, { 0: "api" }>;

export interface ApiState {
  /** The names of the events that the script has handlers for. */
  readonly subscribed: readonly string[];
  /** Oldest first. */
  readonly pending: readonly PendingEvent[];
}

/** Delivering an event costs the chip fuel, so a burst of events is spread over several ticks. */
const MAX_EVENTS_PER_RUN = 64;
const MAX_PENDING_EVENTS = 1024;

function requireIdleSandbox({ sandbox }: ChipRuntime): void {
  if (sandbox.busy) throw new Error("A host function or a query may read the state, but may not change it.");
}

/** Gives chips a game's API: its queries, its commands and its events. */
export class ApiExtension implements Extension<ApiState, ApiDraft & Pick<ApiState, "pending">> {
  readonly name = "api";
  readonly calls = API_CALLS;
  readonly initial: ApiState = { subscribed: [], pending: [] };
  readonly #signatures: ReadonlyMap<string, ApiSignature>;
  /** The commands of committed top levels, while the `add` that loaded them may still fail. */
  #held: (() => void)[] | undefined;
  readonly #deferred: [caller: Chip, change: () => void][] = [];
  /** The chip whose command the game is running now, if any. */
  #commandCaller: Chip | undefined;

  constructor(private readonly schema: ApiSchema) {
    this.#signatures = signaturesOf(schema);
  }

  begin(run: Run, { subscribed, pending }: ApiState): ApiDraft & Pick<ApiState, "pending"> {
    return { run, signatures: this.#signatures, commands: [], subscribed, pending };
  }

  stateAfter({ subscribed, pending }: ApiState): ApiState {
    return subscribed.length + pending.length === 0 ? this.initial : { subscribed, pending };
  }

  stateForReload({ pending }: ApiState): ApiState {
    return this.stateAfter({ subscribed: [], pending });
  }

  commit({ run, commands }: ApiDraft): void {
    this.runAsCommand(run.chip, () => this.#execute(run.chip, commands));
  }

  /** Calls the game's code for a committed run. `holdingCommands` and `changeOrDefer` apply to that code. */
  runAsCommand(chip: Chip, effect: () => void): void {
    if (this.#held) {
      this.#held.push(() => this.runAsCommand(chip, effect));
      return;
    }
    this.#commandCaller = chip;
    try {
      effect();
    } finally {
      this.#commandCaller = undefined;
    }
  }

  /** An event that the script has no handler for is dropped. */
  events(_: Chip, { subscribed, pending }: ApiState): [ChipEvent[], ApiState] | undefined {
    if (pending.length === 0) return undefined;
    const wanted = pending.filter(([, name]) => subscribed.includes(name));
    return [wanted.slice(0, MAX_EVENTS_PER_RUN), { subscribed, pending: wanted.slice(MAX_EVENTS_PER_RUN) }];
  }

  /** Checks an event whose fields are in the plain form, and returns a function that queues it. Throws `InputError`. */
  prepareEmit(chip: Chip, name: string, fields: object): () => void {
    const declared = eventNamed(this.schema, name).fields;
    const event: PendingEvent = [
      "api",
      name,
      convertFields(declared, fields, toGuest(chip.runtime.namespace), `${name}.`),
    ];
    return () => {
      if (chip.fault) return;
      const { subscribed, pending } = chip.stateOf(this);
      if (pending.length >= MAX_PENDING_EVENTS)
        chip.warnOnce(
          "apiEvents",
          `At most ${MAX_PENDING_EVENTS} events can wait for a chip; the oldest were dropped.`,
        );
      chip.setState(this, { subscribed, pending: [...pending.slice(1 - MAX_PENDING_EVENTS), event] });
    };
  }

  /**
   * Runs `load`, and calls the commands of the top levels that it commits only after it has returned. `load` can drop
   * the commands so far with its argument.
   */
  holdingCommands<T>(load: (drop: () => void) => T): T {
    const held: (() => void)[] = [];
    this.#held = held;
    let result: T;
    try {
      result = load(() => void held.splice(0));
    } finally {
      this.#held = undefined;
    }
    for (const effect of held) effect();
    return result;
  }

  /** Throws if the game's code for a query, a command or a host function is running. */
  requireBetweenTicks(runtime: ChipRuntime): void {
    requireIdleSandbox(runtime);
    if (this.#commandCaller)
      throw new Error("A command cannot call this method. Call it between ticks, or from a listener.");
  }

  /**
   * Makes a change now, unless a command has asked for it. A command runs between two chips, where a replay could not
   * repeat its changes, so those wait for `runDeferred`.
   */
  changeOrDefer(runtime: ChipRuntime, change: () => void): void {
    requireIdleSandbox(runtime);
    if (this.#commandCaller) this.#deferred.push([this.#commandCaller, change]);
    else change();
  }

  /** Makes the changes that commands have asked for. A script may have caused an invalid one, so that is only logged. */
  runDeferred(): void {
    while (!this.#commandCaller && this.#deferred.length > 0) {
      for (const [chip, change] of this.#deferred.splice(0)) {
        try {
          change();
        } catch (error) {
          if (!(error instanceof InputError || error instanceof SceneError)) throw error;
          chip.warnOnce(error.message, `A change that a command asked for was skipped. ${error.message}`);
        }
      }
    }
  }

  /** A command that throws halts its chip, and cancels the run's later commands. */
  #execute(chip: Chip, commands: readonly QueuedCommand[]): void {
    for (const { name, args } of commands) {
      const { error, stale } = chip.runtime.functions.api.call(name, args, callerOf(chip.settings));
      if (stale) chip.warnOnce(`stale ${name}`, `The command ${name} was skipped. ${error}.`);
      else if (error !== undefined) {
        const location = chip.program.locateText(`${name.split(".").at(-1)}(`);
        chip.halt({ kind: "error", message: `${name}: ${error}`, ...location, stack: [] });
        return;
      }
    }
  }
}
