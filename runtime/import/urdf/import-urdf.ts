import { InputError } from "../../text/errors";
import type { ImportSource } from "../input/source";
import type { ImportOutput } from "../output/import-output";

/** Returns the scene's text. */
export function importUrdf(_source: ImportSource, _output: ImportOutput): string {
  throw new InputError("URDF files cannot be imported yet.");
}
