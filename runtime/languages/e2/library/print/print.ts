/** Everything that Wiremod shows to a chip's owner goes to the chip's log. */

import { arrayLength, itemComponents } from "../core/collections";
import { decodeUtf8 } from "../core/utf8";
import type { E2Array, TypeName } from "../core/values";
import { luaValueText, valueText } from "../string/value-text";

/**
 * Writes the arguments to the log on one line, separated by tabs.
 * @e2 print(...)
 */
export function printValues(values: unknown[], types: TypeName[]): void {
  print(decodeUtf8(values.map((value, i) => valueText(value, types[i])).join("\t")));
}

/**
 * Writes the arguments to the log. Vectors are colours, which the log cannot show, so they are skipped.
 * @e2 printColor(...)
 * @e2 printColorC(...)
 */
export function printWithoutColors(values: unknown[], types: TypeName[]): void {
  const isColor = (type: TypeName): boolean => type === "vector" || type === "vector4";
  print(decodeUtf8(values.map((value, i) => (isColor(types[i]) ? "" : valueText(value, types[i]))).join("")));
}

/**
 * Writes the array's items to the log. Vectors are colours, which the log cannot show, so they are skipped.
 * @e2 printColor(array)
 * @e2 printColorC(array)
 */
export function printItemsWithoutColors(array: E2Array): void {
  const items = array.slice(1, arrayLength(array) + 1).filter((item) => !itemComponents(item));
  print(decodeUtf8(items.map(luaValueText).join("")));
}

/**
 * Writes the text to the log. The numbers are ignored.
 * @e2 hint(string, number)
 * @e2 printCaption(string, number)
 * @e2 printCaption(string, number, number)
 */
export function printNotice(text: string): void {
  print(decodeUtf8(text));
}

/**
 * The `print` destination for the corner of the screen. The text goes to the log.
 * @e2 _HUD_PRINTNOTIFY: number
 */
export const PRINT_IN_CORNER = 1;

/**
 * The `print` destination for the console. The text goes to the log.
 * @e2 _HUD_PRINTCONSOLE: number
 */
export const PRINT_IN_CONSOLE = 2;

/**
 * The `print` destination for the chat. The text goes to the log.
 * @e2 _HUD_PRINTTALK: number
 */
export const PRINT_IN_CHAT = 3;

/**
 * The `print` destination for the centre of the screen. The text goes to the log.
 * @e2 _HUD_PRINTCENTER: number
 */
export const PRINT_IN_CENTER = 4;

/**
 * Writes the text to the log, if the number is one of the `_HUD_PRINT` constants.
 * @e2 print(number, string)
 */
export function printToDestination(destination: number, text: string): void {
  if ([PRINT_IN_CORNER, PRINT_IN_CONSOLE, PRINT_IN_CHAT, PRINT_IN_CENTER].includes(destination)) printNotice(text);
}

/**
 * Always 1: printing has no rate limit.
 * @e2 playerCanPrint(): number
 */
export function mayPrint(): number {
  return 1;
}

/**
 * Does nothing: a chip has no overlay, and has no access to the clipboard.
 * @e2 setOverlayText(string)
 * @e2 setClipboardText(string)
 * @noEffect
 */
export function overlayNoOp(): void {}
