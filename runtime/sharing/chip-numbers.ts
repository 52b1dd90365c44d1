/** The numbers by which E2 chips refer to each other. */
import type { Chip } from "../chip/chip";
import { digest } from "../chip/digest";
import { SCAN_FUEL } from "../chip/quota";
import type { Run } from "../chip/run";
import { ChipNumber } from "../protocol/index";

const numbers = new WeakMap<Chip, number>();

/** The number comes from the chip's name, so it needs no state, and is the same after a reload or a resume. */
export function numberOfChip(chip: Chip): number {
  const known = numbers.get(chip);
  if (known) return known;
  const hash = Number.parseInt(digest(chip.name).slice(0, 12), 16);
  const number = ChipNumber.First + (hash % (ChipNumber.Last - ChipNumber.First + 1));
  numbers.set(chip, number);
  return number;
}

/** Every chip of the runtime, for a search that the run pays for. */
export function chipsToSearch(run: Run): Chip[] {
  const { chips } = run.chip.runtime;
  run.charge(SCAN_FUEL * chips.size);
  return [...chips.values()];
}
