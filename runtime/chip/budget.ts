/**
 * Shares one tick's fuel among chips, in two passes. The result depends only on fuel counts, so it is the same on every
 * machine.
 *
 * In the first pass, the chips run in their usual order, and each is limited to its **share**: the budget is divided
 * equally among the owners, and each owner's part equally among that owner's chips. A chip that fits in its share
 * therefore runs in every tick, whatever the others do.
 *
 * In the second pass, the chips that need more than their share take turns at the fuel that is left. The owner that has
 * used the least fuel recently goes first, with its chip that has used the least. This is fair queueing.
 */
import type { Chip } from "./chip";

/** The scheduler's record of a chip. */
export interface BudgetHistory {
  /** The chip's past use of fuel, of which `DECAY` is kept in each tick. */
  recentFuel: number;
  /** The fuel of the last run, which is a lower bound if that run was cut short. */
  demand: number;
  /** The fuel of the last run that finished. */
  lastFinished: number;
  /** Whether the chip skips the first pass, where its run would probably be cut short. */
  exceedsShare: boolean;
  /** For how many consecutive ticks the chip has had a run due that it could not finish. */
  ticksPutOff: number;
}

export const newBudgetHistory = (): BudgetHistory => ({
  recentFuel: 0,
  demand: 0,
  lastFinished: 0,
  exceedsShare: false,
  ticksPutOff: 0,
});

const DECAY = 63 / 64;

const WARN_AFTER_TICKS = 100;

interface Owner {
  chipCount: number;
  recentFuel: number;
  readonly waiting: Chip[];
}

function fuelOutsideRuns(chip: Chip): number {
  let fuel = 0;
  for (const extension of chip.runtime.extensions) fuel += extension.fuelOutsideRuns?.(chip.stateOf(extension)) ?? 0;
  return fuel;
}

export class BudgetedTick {
  readonly #owners = new Map<string, Owner>();
  /** The fuel that chips have cost the host outside their runs in the last tick, as for their bodies' collisions. */
  readonly #spentOutside = new Map<Chip, number>();
  #fuelLeft: number;

  constructor(
    private readonly budget: number,
    chips: Iterable<Chip>,
  ) {
    this.#fuelLeft = budget;
    for (const chip of chips) {
      chip.clearFuel();
      chip.budgetHistory.recentFuel *= DECAY;
      if (!chip.isActive) continue;
      const owner = this.#owners.get(chip.settings.owner) ?? { chipCount: 0, recentFuel: 0, waiting: [] };
      this.#owners.set(chip.settings.owner, owner);
      owner.chipCount++;
      owner.recentFuel += chip.budgetHistory.recentFuel;
      const outside = fuelOutsideRuns(chip);
      if (outside > 0) this.#spentOutside.set(chip, outside);
    }
    for (const [chip, fuel] of this.#spentOutside) this.#chargeSpent(chip, fuel, this.#shareOf(chip));
  }

  /** The first pass, for one chip that has no run due. Its listeners may still have cost fuel. */
  chargeIdle(chip: Chip): void {
    if (chip.usage.fuel > 0) this.#chargeSpent(chip, chip.usage.fuel, this.#shareLeft(chip));
  }

  /** The first pass, for one chip that has a run due. */
  runWithinShare(chip: Chip): void {
    if (!chip.budgetHistory.exceedsShare && this.#run(chip, this.#shareLeft(chip))) return;
    chip.budgetHistory.ticksPutOff++;
    this.#ownerOf(chip).waiting.push(chip);
  }

  /** The second pass. `afterRun` may remove chips. */
  runWaiting(afterRun?: () => void): void {
    const owners = [...this.#owners.values()].filter(({ waiting }) => waiting.length > 0);
    for (const { waiting } of owners) waiting.sort((p, q) => p.budgetHistory.recentFuel - q.budgetHistory.recentFuel);
    let isFirst = true;
    while (owners.length > 0) {
      const owner = owners.reduce((least, each) => (each.recentFuel < least.recentFuel ? each : least));
      const chip = owner.waiting.shift() as Chip;
      if (owner.waiting.length === 0) owners.splice(owners.indexOf(owner), 1);
      if (chip.runtime.chips.get(chip.name) !== chip) continue;
      // A chip's demand may have fallen, so the first chip tries with any more fuel than it has had in this tick.
      if (this.#fuelLeft > (isFirst ? chip.usage.fuel : chip.budgetHistory.demand)) {
        isFirst = false;
        this.#run(chip, this.#fuelLeft);
        afterRun?.();
      }
      if (chip.budgetHistory.ticksPutOff === WARN_AFTER_TICKS) this.#warn(chip);
    }
  }

  /** Returns false if the limit cut the run short. */
  #run(chip: Chip, limit: number): boolean {
    const history = chip.budgetHistory;
    const before = chip.usage.fuel;
    const finished = chip.run(limit);
    const used = chip.usage.fuel - before;
    const share = this.#shareOf(chip);
    this.#fuelLeft -= used;
    this.#ownerOf(chip).recentFuel += used;
    history.recentFuel += used;
    // One expensive run does not cost a chip its place in the first pass.
    history.exceedsShare = !finished || (used > share && history.lastFinished > share);
    history.demand = used;
    if (finished) [history.lastFinished, history.ticksPutOff] = [used, 0];
    return finished;
  }

  /** Fuel outside a run is spent before it is known. So no more than `share` of it is taken from the other chips. */
  #chargeSpent(chip: Chip, fuel: number, share: number): void {
    this.#fuelLeft -= Math.min(fuel, share);
    this.#ownerOf(chip).recentFuel += fuel;
    chip.budgetHistory.recentFuel += fuel;
  }

  #shareLeft(chip: Chip): number {
    return Math.max(0, this.#shareOf(chip) - (this.#spentOutside.get(chip) ?? 0));
  }

  #ownerOf(chip: Chip): Owner {
    return this.#owners.get(chip.settings.owner) as Owner;
  }

  #shareOf(chip: Chip): number {
    return Math.floor(this.budget / this.#owners.size / this.#ownerOf(chip).chipCount);
  }

  #warn(chip: Chip): void {
    chip.warnOnce(
      "budget",
      `The chip has not finished a run for ${WARN_AFTER_TICKS} ticks. A run needs more than the chip's share of the budget, which is ${this.#shareOf(chip)} fuel.`,
    );
  }
}

/** One owner's chips, and what they used in the last tick. */
export interface OwnerUsage {
  readonly chips: number;
  /** The fuel of the last tick, including runs that the budget cut short. */
  readonly fuel: number;
  /** The bytes that the chips hold. */
  readonly memory: number;
  /** The number of chips that had a run due in the last tick, and that the budget did not let finish. */
  readonly putOff: number;
}

export function usageByOwner(chips: Iterable<Chip>): Record<string, OwnerUsage> {
  const owners = new Map<string, OwnerUsage>();
  for (const { settings, usage, isActive, budgetHistory } of chips) {
    const { chips, fuel, memory, putOff } = owners.get(settings.owner) ?? { chips: 0, fuel: 0, memory: 0, putOff: 0 };
    owners.set(settings.owner, {
      chips: chips + 1,
      fuel: fuel + usage.fuel,
      memory: memory + usage.memory,
      putOff: putOff + Number(isActive && budgetHistory.ticksPutOff > 0),
    });
  }
  return Object.fromEntries(owners);
}
