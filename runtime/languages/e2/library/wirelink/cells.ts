/** The memory cells of a wirelink's target, and the events in which this chip serves its own. */
import { host } from "../core/bridge";
import { arrayEntries, arrayLength, tableNumberKeys } from "../core/collections";
import { addGameEventHandlers, type GameEventHandlers } from "../core/game-events";
import { currentRun, fireEvent } from "../core/run";
import { decodeUtf8 } from "../core/utf8";
import { type E2Array, type Table, Vector } from "../core/values";
import { type Wirelink, wirelinkTarget } from "../port/wirelink-value";

/** NaN if the target has no such cell. */
function cellOrNaN(wirelink: Wirelink, address: number): number {
  const name = wirelinkTarget(wirelink);
  return name ? host.readCell(name, currentRun.count, address) : Number.NaN;
}

/**
 * 1 if the target can have memory cells, as a memory gate and an E2 chip do.
 * @e2 wirelink:isHiSpeed(): number
 */
export function hasMemoryCells(wirelink: Wirelink): number {
  const name = wirelinkTarget(wirelink);
  return name ? host.hasCells(name) : 0;
}

/**
 * The number in one of the target's memory cells, or 0 if there is no such cell. An E2 chip gives the answer from its
 * previous `event readCell` for that address.
 * @e2 operator get(wirelink, number): number
 * @e2 wirelink:readCell(number): number
 */
export function cellRead(wirelink: Wirelink, address: number): number {
  return cellOrNaN(wirelink, address) || 0;
}

/**
 * Stores a number in one of the target's memory cells. Returns 1 if the target takes the number.
 * @e2 operator set(wirelink, number, number)
 * @e2 wirelink:writeCell(number, number): number
 */
export function cellWrite(wirelink: Wirelink, address: number, value: number): number {
  const name = wirelinkTarget(wirelink);
  return name ? host.writeCell(name, currentRun.count, address, value) : 0;
}

/**
 * Three consecutive memory cells, as a vector.
 * @e2 operator get(wirelink, number): vector
 */
export function cellReadVector(wirelink: Wirelink, address: number): Vec {
  return new Vector(cellRead(wirelink, address), cellRead(wirelink, address + 1), cellRead(wirelink, address + 2));
}

/**
 * Stores a vector in three consecutive memory cells.
 * @e2 operator set(wirelink, number, vector)
 */
export function cellWriteVector(wirelink: Wirelink, address: number, { x, y, z }: Vec): void {
  for (const [i, value] of [x, y, z].entries()) cellWrite(wirelink, address + i, value);
}

/**
 * The string whose bytes are in the memory cells from an address up to the next 0. Empty if the memory ends first.
 * @e2 operator get(wirelink, number): string
 * @e2 wirelink:readString(number): string
 */
export function cellReadString(wirelink: Wirelink, address: number): string {
  let text = "";
  while (text.length <= 16_384) {
    const byte = cellOrNaN(wirelink, address + text.length);
    if (Number.isNaN(byte)) return "";
    if (byte < 1) break;
    text += String.fromCharCode(byte < 256 ? byte : 32);
  }
  return text;
}

/**
 * Stores a string's bytes and a final 0 in the memory cells from an address. Returns the next free address, or 0 if the
 * string does not fit.
 * @e2 operator set(wirelink, number, string)
 * @e2 wirelink:writeString(number, string): number
 */
export function cellWriteString(wirelink: Wirelink, address: number, text: string): number {
  if (!cellWrite(wirelink, address + text.length, 0)) return 0;
  for (let i = 0; i < text.length; i++) if (!cellWrite(wirelink, address + i, text.charCodeAt(i))) return 0;
  return address + text.length + 1;
}

/**
 * An array of a number of memory cells, from an address. A cell that does not exist leaves a gap, and a gap of 16 cells
 * ends the array.
 * @e2 wirelink:readArray(number, number): array
 */
export function cellReadArray(wirelink: Wirelink, address: number, count: number): E2Array {
  const array: E2Array = [undefined];
  if (!hasMemoryCells(wirelink)) return array;
  for (let i = 1; i <= count && i < array.length + 16; i++) {
    const value = cellOrNaN(wirelink, address + i - 1);
    if (!Number.isNaN(value)) array[i] = value;
  }
  return array;
}

/** The values under a table's number keys, at the same indices. */
function numberedItems(items: E2Array | Table): E2Array {
  if (Array.isArray(items)) return items;
  const array: E2Array = [undefined];
  for (const key of tableNumberKeys(items)) array[key] = items.get(key)?.[1];
  return array;
}

/** `stored` has the address of each nested list that has been written. */
function writeItems(wirelink: Wirelink, address: number, items: E2Array, stored: Map<unknown, number>): number {
  const length = arrayLength(items);
  if (!cellWrite(wirelink, address + length - 1, 0)) return 0;
  cellWrite(wirelink, address + length, 0);
  let free = address + length + 1;
  for (let i = 1; free !== 0 && items[i] !== undefined; i++) {
    const item = items[i];
    const list = item instanceof Vector ? [item.x, item.y, item.z] : Array.isArray(item) ? item : undefined;
    const cell = typeof item === "number" ? item : (stored.get(item) ?? free);
    if (typeof item !== "number" && typeof item !== "string" && !list) continue;
    if (!cellWrite(wirelink, address + i - 1, cell)) return 0;
    if (typeof item === "string") free = cellWriteString(wirelink, free, item);
    else if (list && !stored.has(item)) {
      if (list === item) stored.set(item, free);
      free = writeItems(wirelink, free, list[0] === undefined ? list : [undefined, ...list], stored);
    }
  }
  return free;
}

/**
 * Stores the items from index 1 in the memory cells from an address, and then a 0. A string, a vector or a nested array
 * is stored after those, and its cell holds its address. Returns the next free address, or 0 if the items do not fit.
 * @e2 wirelink:writeArray(number, array): number
 * @e2 wirelink:writeTable(number, table): number
 */
export function cellWriteItems(wirelink: Wirelink, address: number, items: E2Array | Table): number {
  return writeItems(wirelink, address, numberedItems(items), new Map());
}

/**
 * Stores only the numbers among the items, with index 1 at the address. Returns their count, or 0 if one does not fit.
 * @e2 wirelink:writeArraySimple(number, array): number
 * @e2 wirelink:writeTableSimple(number, table): number
 */
export function cellWriteNumbers(wirelink: Wirelink, address: number, items: E2Array | Table): number {
  const numbers = arrayEntries(numberedItems(items)).filter(([, item]) => typeof item === "number");
  return numbers.every(([index, item]) => cellWrite(wirelink, address + index - 1, item as number))
    ? numbers.length
    : 0;
}

/** A colour as three decimal digits, for red, green and blue. */
function consoleColor(color: number | Vec): number {
  const within = (value: number, max: number): number => Math.min(Math.max(Math.floor(value), 0), max);
  if (typeof color === "number") return within(color, 999);
  return 100 * within(color.x / 28, 9) + 10 * within(color.y / 28, 9) + within(color.z / 28, 9);
}

/**
 * Stores text at a column and a row in the layout of a console screen: 18 rows of 30 characters, each with one cell for
 * its byte and one for its colours. The optional arguments are the text's colour, the background's, and 1 for flashing.
 * @e2 wirelink:writeString(string, number, number)
 * @e2 wirelink:writeString(string, number, number, number)
 * @e2 wirelink:writeString(string, number, number, vector)
 * @e2 wirelink:writeString(string, number, number, number, number)
 * @e2 wirelink:writeString(string, number, number, number, number, number)
 * @e2 wirelink:writeString(string, number, number, number, vector)
 * @e2 wirelink:writeString(string, number, number, number, vector, number)
 * @e2 wirelink:writeString(string, number, number, vector, number)
 * @e2 wirelink:writeString(string, number, number, vector, number, number)
 * @e2 wirelink:writeString(string, number, number, vector, vector)
 * @e2 wirelink:writeString(string, number, number, vector, vector, number)
 */
export function consoleWrite(
  wirelink: Wirelink,
  text: string,
  column: number,
  row: number,
  color: number | Vec = 999,
  background: number | Vec = 0,
  flashes = 0,
): void {
  if (!hasMemoryCells(wirelink)) return;
  const style = (flashes ? 1e6 : 0) + 1000 * consoleColor(background) + consoleColor(color);
  let [x, y] = [column, row];
  for (const character of text) {
    if (character === "\n" || x >= 30) [x, y] = [character === "\n" ? column : 0, y + 1];
    if (character === "\n") continue;
    const address = 2 * (30 * y + x++);
    if (!(address >= 0 && address < 1080)) return;
    cellWrite(wirelink, address, character.codePointAt(0) as number);
    cellWrite(wirelink, address + 1, style);
  }
}

/**
 * As `writeString` with a column and a row, but each cell holds a code point of the UTF-8 text.
 * @e2 wirelink:writeUnicodeString(string, number, number)
 * @e2 wirelink:writeUnicodeString(string, number, number, number)
 * @e2 wirelink:writeUnicodeString(string, number, number, vector)
 * @e2 wirelink:writeUnicodeString(string, number, number, number, number)
 * @e2 wirelink:writeUnicodeString(string, number, number, number, number, number)
 * @e2 wirelink:writeUnicodeString(string, number, number, number, vector)
 * @e2 wirelink:writeUnicodeString(string, number, number, number, vector, number)
 * @e2 wirelink:writeUnicodeString(string, number, number, vector, number)
 * @e2 wirelink:writeUnicodeString(string, number, number, vector, number, number)
 * @e2 wirelink:writeUnicodeString(string, number, number, vector, vector)
 * @e2 wirelink:writeUnicodeString(string, number, number, vector, vector, number)
 */
export function consoleWriteUnicode(
  wirelink: Wirelink,
  text: string,
  column: number,
  row: number,
  color?: number | Vec,
  background?: number | Vec,
  flashes?: number,
): void {
  consoleWrite(wirelink, decodeUtf8(text), column, row, color, background, flashes);
}

const cellAnswer = { value: 0, isError: false };

const CELL_EVENT_HANDLERS: GameEventHandlers = {
  readCell([, address]) {
    setCellAnswer(0);
    fireEvent("readCell", address);
    host.answerCell(address, cellAnswer.isError ? Number.NaN : cellAnswer.value);
  },
  writeCell: ([, address, value]) => fireEvent("writeCell", address, value),
};

export function subscribeToCellReads(): void {
  addGameEventHandlers(CELL_EVENT_HANDLERS);
  host.subscribeToCells(false);
}

export function subscribeToCellWrites(): void {
  addGameEventHandlers(CELL_EVENT_HANDLERS);
  host.subscribeToCells(true);
}

/**
 * In `event readCell`, sets the cell's value and clears any error.
 * @e2 hispeedReturnValue(number)
 */
export function setCellAnswer(value: number): void {
  cellAnswer.value = value;
  cellAnswer.isError = false;
}

/**
 * In `event readCell`, a nonzero argument says that the cell does not exist. The writer of a cell never sees this error.
 * @e2 hispeedSetError(number)
 */
export function setCellError(isError: number): void {
  cellAnswer.isError = isError !== 0;
}
