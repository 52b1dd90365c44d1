/** No device has memory cells or a console screen. These functions behave as Wiremod's do for such a device. */
import { type E2Array, Vector } from "../core/values";

/**
 * Does nothing, and returns 0: no device has memory cells.
 * @e2 operator get(wirelink, number): number
 * @e2 wirelink:isHiSpeed(): number
 * @e2 wirelink:readCell(number): number
 * @e2 wirelink:writeCell(number, number): number
 * @e2 wirelink:writeString(number, string): number
 * @e2 wirelink:writeArray(number, array): number
 * @e2 wirelink:writeArraySimple(number, array): number
 * @e2 wirelink:writeTable(number, table): number
 * @e2 wirelink:writeTableSimple(number, table): number
 * @noEffect
 */
export function noCell(): number {
  return 0;
}

/**
 * Always an empty string: no device has memory cells.
 * @e2 operator get(wirelink, number): string
 * @e2 wirelink:readString(number): string
 * @noEffect
 */
export function noCellText(): string {
  return "";
}

/**
 * Always the zero vector: no device has memory cells.
 * @e2 operator get(wirelink, number): vector
 * @noEffect
 */
export function noCellVector(): Vec {
  return new Vector(0, 0, 0);
}

/**
 * Always an empty array: no device has memory cells.
 * @e2 wirelink:readArray(number, number): array
 * @noEffect
 */
export function noCellArray(): E2Array {
  return [undefined];
}

/**
 * Does nothing: no device has memory cells or a console screen.
 * @e2 operator set(wirelink, number, number)
 * @e2 operator set(wirelink, number, string)
 * @e2 operator set(wirelink, number, vector)
 * @e2 hispeedReturnValue(number)
 * @e2 hispeedSetError(number)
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
 * @noEffect
 */
export function writeNoCell(): void {}
