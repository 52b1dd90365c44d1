import { type Action, action, type Family } from "../action/action";
import { flag, number } from "../action/ports";
import { edgeLatch, hasRisen, levelLatch } from "../action/templates";

const OUT = number("Out");

/** The number of cells along each side of `ram64x64`. */
const SIDE = 64;

const isOnSide = (index: number): boolean => index >= 0 && index < SIDE;

const ram = (size: number): Action =>
  action(
    `${size} cells of RAM.`,
    [...flag("Clk"), ...number("AddrRead", "AddrWrite", "Data"), ...flag("Reset")],
    OUT,
    ([clock, read, write, data, reset], gate) => {
      if (reset) gate.clearCells();
      if (clock) gate.store(Math.floor(write), data);
      return gate.load(Math.floor(read));
    },
    { cells: { size } },
  );

export const MEMORY: Family = {
  latch: edgeLatch(number, "Data", 0),
  dlatch: levelLatch(number, "Data", 0),
  srlatch: action(
    "Becomes 1 when only S is on, and 0 when only R is on.",
    flag("S", "R"),
    flag("Out"),
    ([set, reset], { variables }) => {
      if (set !== reset) variables.on = set;
      return variables.on;
    },
    { variables: { on: false } },
  ),
  rslatch: action(
    "Becomes 1 when S is on and R is below 1. Otherwise, becomes 0 when R is on.",
    [...flag("S"), ...number("R")],
    flag("Out"),
    ([set, reset], { variables }) => {
      if (set && reset < 1) variables.on = true;
      else if (reset > 0) variables.on = false;
      return variables.on;
    },
    { variables: { on: false } },
  ),
  toggle: action(
    "Switches between `OffValue` and `OnValue` when `Clk` rises.",
    [...flag("Clk"), ...number("OnValue", "OffValue")],
    OUT,
    ([clock, onValue, offValue], { variables }) => {
      if (hasRisen(variables, "clock", clock)) variables.on = !variables.on;
      return variables.on ? onValue : offValue;
    },
    { variables: { on: false, clock: false } },
  ),
  togglewhile: action(
    "As `toggle`, but stays at `OffValue` unless `While` is on.",
    [...flag("Clk"), ...number("OnValue", "OffValue"), ...flag("While")],
    OUT,
    ([clock, onValue, offValue, isEnabled], { variables }) => {
      const switches = hasRisen(variables, "clock", clock && isEnabled);
      variables.on = isEnabled && variables.on !== switches;
      return variables.on ? onValue : offValue;
    },
    { variables: { on: false, clock: false } },
  ),
  udcounter: action(
    "Counts the rises of `Increment` up and those of `Decrement` down, while `Clk` is on. `Reset` holds the count at 0.",
    flag("Increment", "Decrement", "Clk", "Reset"),
    OUT,
    ([up, down, clock, reset], { variables }) => {
      // As in the game, the levels are sampled only while the clock is on, so a second clock pulse alone does not count.
      if (clock) {
        if (up !== variables.up || down !== variables.down) variables.count += Number(up) - Number(down);
        Object.assign(variables, { up, down });
      }
      if (reset) variables.count = 0;
      return variables.count;
    },
    { variables: { count: 0, up: false, down: false } },
  ),
  wom4: action(
    "Write-only memory: the output is always 0.",
    [...flag("Clk"), ...number("AddrWrite", "Data")],
    OUT,
    () => 0,
  ),
  ram8: ram(8),
  ram64: ram(64),
  ram1k: ram(1024),
  ram32k: ram(32_768),
  ram128k: ram(131_072),
  ram64x64: action(
    "A grid of RAM, 64 cells on a side. A cell's address is X + 64·Y.",
    [...flag("Clk"), ...number("AddrReadX", "AddrReadY", "AddrWriteX", "AddrWriteY", "Data"), ...flag("Reset")],
    OUT,
    ([clock, readX, readY, writeX, writeY, data, reset], gate) => {
      const addressOf = (x: number, y: number): number => Math.floor(x) + SIDE * Math.floor(y);
      if (reset) gate.clearCells();
      // As in the game, a write needs only one of its coordinates to be in range.
      if (clock && (isOnSide(writeX) || isOnSide(writeY))) gate.store(addressOf(writeX, writeY), data);
      return isOnSide(readX) && isOnSide(readY) ? gate.load(addressOf(readX, readY)) : 0;
    },
    { cells: { size: SIDE * SIDE } },
  ),
};
