/** Encodes the exact layer, which is a snapshot's own data. Only the build that wrote an exact layer reads it. */
import { parse, stringify } from "devalue";

/** The objects that code compares by identity, or that are not data, each under a name that is the same in every process. */
export type Constants = ReadonlyMap<string, unknown>;

export interface EncodedExact {
  /** The object graph, as devalue writes it. */
  readonly exact: Uint8Array;
  /** The contents of the graph's byte arrays, one after another. An array that is shared appears once. */
  readonly binary: Uint8Array;
}

/** UTF-8 cannot hold a lone surrogate. */
const escapeSurrogates = (json: string): string =>
  json.replace(/\p{Cs}/gu, (unit) => `\\u${unit.charCodeAt(0).toString(16)}`);

export function encodeExact(state: object, constants: Constants): EncodedExact {
  const names = new Map(Array.from(constants, ([name, value]) => [value, name]));
  const arrays: Uint8Array[] = [];
  let size = 0;
  const text = stringify(state, {
    Constant: (value) => typeof value === "object" && value !== null && names.get(value),
    Bytes(value) {
      if (!(value instanceof Uint8Array)) return undefined;
      arrays.push(value);
      size += value.length;
      return [size - value.length, size];
    },
  });
  const binary = new Uint8Array(size);
  let end = 0;
  for (const array of arrays) {
    binary.set(array, end);
    end += array.length;
  }
  return { exact: new TextEncoder().encode(escapeSurrogates(text)), binary };
}

/** Throws for anything that `encodeExact` cannot have written. */
export const decodeExact = ({ exact, binary }: EncodedExact, constants: Constants): unknown =>
  parse(new TextDecoder().decode(exact), {
    Constant(name: string) {
      if (!constants.has(name)) throw new Error("it names an unknown constant");
      return constants.get(name);
    },
    Bytes([start, end]: [number, number]) {
      if (!(start >= 0 && start <= end && end <= binary.length)) throw new Error("it refers to bytes that it lacks");
      return binary.slice(start, end);
    },
  });
