import type { Snapshot } from "../chip/embedding/snapshots";
import type { Fault } from "../sandbox/fault";
import { internalsOf } from "../simulation/internals";
import type { Journal, JournalEntry } from "../simulation/recording";
import type { Simulation } from "../simulation/simulation";
import { applyCommand, type Command, type CommandKind, isRejection, type TimedCommand } from "./commands";
import type { TrackedFiles } from "./tracked-files";

/** The data that a replay needs about a journal entry, besides the entry's input. */
interface Annotation {
  readonly tick: number;
  readonly kind: CommandKind;
  /** Present if the entry's input does not describe the command, or if the entry has no input. */
  readonly command?: Command;
}

function commandOf({ input, annotation }: JournalEntry): TimedCommand | undefined {
  if (!annotation) return undefined;
  const { tick, kind, command = input as Command } = annotation as Annotation;
  return { ...command, tick, kind };
}

/**
 * A simulation's commands in order. The executed ones are stored only in the simulation's journal, which also makes
 * its recordings. Restoring a snapshot rewinds the journal, and the commands that it loses become pending again.
 */
export class CommandLog {
  readonly #journal: Journal;
  /** The commands that are still to be replayed, the next one last. */
  #pending: TimedCommand[];

  /** `sim` needs the `record` option, and must read its files from `files`. */
  constructor(
    private readonly sim: Simulation,
    private readonly files: TrackedFiles,
    pending: readonly TimedCommand[],
  ) {
    this.#journal = internalsOf(sim).journal;
    if (!this.#journal.setup) throw new Error("Create the simulation with { record: true } to keep its history.");
    this.#journal.keepOutcomes();
    this.#pending = pending.toReversed();
  }

  get hasPending(): boolean {
    return this.#pending.length > 0;
  }

  /** The executed commands, and then the pending ones. */
  all(): TimedCommand[] {
    const executed = this.#journal.entries().flatMap((entry) => commandOf(entry) ?? []);
    return [...executed, ...this.#pending.toReversed()];
  }

  /** The commands of `tick` and later ticks that have been executed, the latest first. */
  executedSince(tick: number): TimedCommand[] {
    const commands: TimedCommand[] = [];
    for (let entry = this.#journal.last; entry; entry = entry.previous) {
      const command = commandOf(entry);
      if (command && command.tick < tick) break;
      if (command) commands.push(command);
    }
    return commands;
  }

  /** The latest executed command that `matches` accepts. */
  findLast(matches: (command: Command) => boolean): TimedCommand | undefined {
    for (let entry = this.#journal.last; entry; entry = entry.previous) {
      const annotation = entry.annotation as Annotation | undefined;
      if (annotation && matches(annotation.command ?? (entry.input as Command))) return commandOf(entry);
    }
    return undefined;
  }

  /** Returns the fault of a failed reload, and throws for a rejected command. Neither is logged. */
  execute(command: Command, kind: CommandKind): Fault | undefined {
    const fault = applyCommand(this.sim, this.files, command);
    if (fault) return fault;
    const tick = this.sim.ticks;
    if (command.do === "scene") this.#journal.append({ annotation: { tick, kind, command } });
    else this.#journal.annotateLast(command.do === "grab" ? { tick, kind, command } : { tick, kind });
    return undefined;
  }

  /** Returns whether the command succeeded. */
  tryExecute(command: Command, kind: CommandKind): boolean {
    try {
      return !this.execute(command, kind);
    } catch (error) {
      if (!isRejection(error)) throw error;
      return false;
    }
  }

  /**
   * Executes the pending commands whose tick has come. An edit may have made one invalid, for example by removing its
   * body. That command is skipped, but stays in the log, because a later edit may make it valid again.
   */
  replayDue(): void {
    const { ticks } = this.sim;
    while ((this.#pending.at(-1)?.tick ?? Infinity) <= ticks) {
      const command = this.#pending.pop() as TimedCommand;
      const { kind } = command;
      if (this.tryExecute(command, kind)) continue;
      this.#journal.append({ annotation: { tick: ticks, kind, command } });
      // A refused reload may have called host functions, and the journal has dropped those outcomes.
      this.#journal.dropLaterOutcomes();
    }
  }

  /** The snapshot must have been taken before any command of its tick. That tick may be in the past or the future. */
  restore(snapshot: Snapshot): void {
    const { ticks } = snapshot;
    const pending = this.#pending.filter(({ tick }) => tick >= ticks).concat(this.executedSince(ticks));
    this.sim.restore(snapshot);
    this.#pending = pending;
  }

  filterPending(keep: (command: TimedCommand) => boolean): void {
    this.#pending = this.#pending.filter(keep);
  }
}
