import type { Location } from "../syntax/location";
import type { FileRange } from "./results";

/** The range of `length` characters on one line. `root` is put before the location's file. */
export const rangeAt = ({ file, line, column }: Location, length: number, root = ""): FileRange => ({
  file: root + file,
  start: { line, column },
  end: { line, column: column + length },
});
