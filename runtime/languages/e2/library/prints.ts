/** All that the game shows to a chip's owner goes to the log. */

import { itemNumbers, listCount } from "./array-sequences";
import { bytesAsText } from "./core-language";
import { type Entity, entityIsValid } from "./entity";
import { complain, warnOnce } from "./errors";
import { luaValueText, valueText } from "./string-values";
import type { List, TypeName } from "./values";

/**
 * Writes its arguments to the log, on one line.
 * @e2 print(...)
 */
export function printValues(values: unknown[], types: TypeName[]): void {
  print(bytesAsText(values.map((value, i) => valueText(value, types[i])).join("\t")));
}

/**
 * Writes its arguments to the log, but for the vectors: those are colours, which the log does not have.
 * @e2 printColor(...)
 * @e2 printColorC(...)
 */
export function printWithoutColours(values: unknown[], types: TypeName[]): void {
  const isColour = (type: TypeName): boolean => type === "vector" || type === "vector4";
  print(bytesAsText(values.map((value, i) => (isColour(types[i]) ? "" : valueText(value, types[i]))).join("")));
}

/**
 * Writes the items to the log, but for the vectors, which are colours.
 * @e2 printColor(array)
 * @e2 printColorC(array)
 */
export function printItemsWithoutColours(list: List): void {
  const items = list.slice(1, listCount(list) + 1).filter((item) => !itemNumbers(item));
  print(bytesAsText(items.map(luaValueText).join("")));
}

/**
 * Writes the text to the log. The numbers are not used.
 * @e2 hint(string, number)
 * @e2 printCaption(string, number)
 * @e2 printCaption(string, number, number)
 */
export function printNotice(text: string): void {
  print(bytesAsText(text));
}

/**
 * For `print`: the screen's corner.
 * @e2 _HUD_PRINTNOTIFY: number
 */
export const PRINT_IN_CORNER = 1;

/**
 * For `print`: the console.
 * @e2 _HUD_PRINTCONSOLE: number
 */
export const PRINT_IN_CONSOLE = 2;

/**
 * For `print`: the chat.
 * @e2 _HUD_PRINTTALK: number
 */
export const PRINT_IN_CHAT = 3;

/**
 * For `print`: the screen's centre.
 * @e2 _HUD_PRINTCENTER: number
 */
export const PRINT_IN_CENTRE = 4;

/**
 * Writes the text to the log, if the number is one of the `_HUD_PRINT` constants.
 * @e2 print(number, string)
 */
export function printInPlace(place: number, text: string): void {
  if ([PRINT_IN_CORNER, PRINT_IN_CONSOLE, PRINT_IN_CHAT, PRINT_IN_CENTRE].includes(place)) printNotice(text);
}

/**
 * Always 1: printing has no delay.
 * @e2 playerCanPrint(): number
 */
export function mayPrint(): number {
  return 1;
}

/**
 * There are no vehicles, so it prints nothing.
 * @e2 entity:printDriver(string): number
 * @e2 entity:printDriver(number, string): number
 * @e2 entity:hintDriver(string, number): number
 * @e2 entity:printColorDriver(...)
 * @e2 entity:printColorDriver(array)
 */
export function printToDriver(entity: Entity): number {
  return complain(entityIsValid(entity) ? "This entity is no vehicle" : "Invalid entity!", 0);
}

/**
 * There is no console, so it does nothing but warn once, and gives 0.
 * @e2 concmd(string): number
 */
export function runConsoleCommand(): number {
  warnOnce("concmd does nothing: there is no console.");
  return 0;
}

/**
 * There is no console, so it is always empty.
 * @e2 convar(string): string
 */
export function consoleText(): string {
  return "";
}

/**
 * There is no console, so it is always 0.
 * @e2 convarnum(string): number
 */
export function consoleNumber(): number {
  return 0;
}

/**
 * Does nothing: a chip has no overlay, and cannot reach the clipboard.
 * @e2 setOverlayText(string)
 * @e2 setClipboardText(string)
 */
export function showNothing(): void {}
