import { host } from "./bridge";

/**
 * True while this run is within the soft quota: the fuel that a chip may use in every tick indefinitely. A script that
 * stops its work when this becomes false builds up no fuel debt.
 */
export function perf(): boolean {
  return host.perfLeft() > 0;
}

/**
 * The fuel that this run has used so far. One unit of fuel is a few nanoseconds of work. The count is the same on every
 * computer.
 */
export function fuelUsed(): number {
  return host.fuelUsed();
}

/** The units of fuel that this run can still use before the chip faults. */
export function fuelLeft(): number {
  return host.fuelLeft();
}

/**
 * The number of bytes that the chip can still allocate under its memory quota. Heap fragmentation can reduce the usable
 * amount.
 */
export function memoryLeft(): number {
  return host.memoryLeft();
}
