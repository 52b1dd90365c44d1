import { FaultError } from "../../../sandbox/fault";

/** Lines and columns count from 1, in the text as the user wrote it. */
export interface Place {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

export interface Warning {
  readonly at: Place;
  readonly message: string;
}

export function refuse(at: Place, message: string): never {
  throw new FaultError("syntax", message, at);
}
