import { InputError } from "../../text/errors";

/** Lines and columns count from 1. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

/** A fault at a known place in a text file. */
export class LocatedError extends InputError {
  constructor(
    readonly position: Position,
    message: string,
  ) {
    super(message);
  }
}
