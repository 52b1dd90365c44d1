import { host } from "./bridge";

/** The fuel that this run has used so far. A unit is a few nanoseconds' work, and the count is the same on every machine. */
export function fuelUsed(): number {
  return host.fuelUsed();
}

/** The units of fuel that this run can still use before the chip is stopped. */
export function fuelLeft(): number {
  return host.fuelLeft();
}

/** True while this run is inside the fuel that it may use every tick for ever. Work that stops when it turns false builds no debt. */
export function perf(): boolean {
  return host.perfLeft() > 0;
}

/** The bytes between what the chip holds and its memory cap. Gaps in the heap can make the usable amount less. */
export function memoryLeft(): number {
  return host.memoryLeft();
}
