import { FaultError } from "../../../sandbox/fault";

/** A position in the original source text. Lines and columns count from 1. */
export interface Location {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

export interface Warning {
  readonly at: Location;
  readonly message: string;
}

export function compileError(at: Location, message: string): never {
  throw new FaultError("syntax", message, at);
}

/** Receives an error. If the function returns, the caller recovers from the error. `compileError` never returns. */
export type ErrorHandler = (at: Location, message: string) => void;
