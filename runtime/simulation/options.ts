import type { SignalValue } from "../../engine/math/value-schemas";
import type { HostFunction } from "../chip/host-functions";
import type { FileReader } from "../text/files";
import { quote, suggest } from "../text/suggestions";

export interface SimulationOptions {
  /** Scripts by their paths from the scene's folder, or a function that reads one and gives undefined for none. */
  readonly files?: Readonly<Record<string, string>> | FileReader;
  /** What errors call the scene. */
  readonly name?: string;
  /** Signals to set before any script runs. */
  readonly set?: Readonly<Record<string, SignalValue>>;
  /** The embedder's own functions, which scripts see as globals. */
  readonly functions?: Readonly<Record<string, HostFunction>>;
  /** Keep every input, for `recording()`. */
  readonly record?: boolean;
}

const NAMES: readonly string[] = ["files", "name", "set", "functions", "record"] satisfies (keyof SimulationOptions)[];

export function checkOptions(options: SimulationOptions): void {
  const unknown = Object.keys(options).find((name) => !NAMES.includes(name));
  if (unknown)
    throw new TypeError(`There is no option ${quote(unknown)}. ${suggest(unknown, NAMES, { listAll: true })}`);
}
