/** The text of the portable layer, which is plain JSON. */
import { InputError } from "../text/errors";

/** A small file can expand to enough empty objects to exhaust the memory, so values are counted before parsing. */
const MAX_VALUES = 8_000_000;

const TOO_MANY_VALUES = `The save's portable layer has more than the limit of ${MAX_VALUES} values.`;

const [QUOTE, BACKSLASH, COMMA, BRACKET, BRACE] = Array.from('"\\,[{', (character) => character.charCodeAt(0));

/** Counts the commas and the opening brackets outside strings, which is at least one for each value but the root. */
function hasTooManyValues(json: Uint8Array): boolean {
  let count = 0;
  let isInString = false;
  for (let i = 0; i < json.length; i++) {
    const byte = json[i];
    if (byte === QUOTE) isInString = !isInString;
    else if (isInString) i += Number(byte === BACKSLASH);
    else if ((byte === COMMA || byte === BRACKET || byte === BRACE) && ++count > MAX_VALUES) return true;
  }
  return false;
}

/** JSON would write these numbers as null, which no schema of a number accepts. */
const toFinite = (_: string, value: unknown): unknown =>
  typeof value === "number" && !Number.isFinite(value) ? Math.sign(value) * Number.MAX_VALUE || 0 : value;

/** Throws `RangeError` for a layer that `decodePortable` would refuse as too large. */
export function encodePortable(layer: object): Uint8Array {
  const json = new TextEncoder().encode(JSON.stringify(layer, toFinite));
  if (hasTooManyValues(json)) throw new RangeError(TOO_MANY_VALUES);
  return json;
}

/** Throws `InputError`. */
export function decodePortable(json: Uint8Array): unknown {
  if (hasTooManyValues(json)) throw new InputError(TOO_MANY_VALUES);
  try {
    return JSON.parse(new TextDecoder().decode(json));
  } catch {
    throw new InputError("The save is damaged: its portable layer is not JSON.");
  }
}
