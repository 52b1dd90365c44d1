import type { SignalValue } from "../../engine/math/value-schemas";
import type { AnyEvents, Api } from "../api/declaration";
import { budgetSchema } from "../chip/embedding/options";
import type { HostFunction } from "../chip/host-functions";
import type { FileReader } from "../text/files";
import { quote, suggest } from "../text/suggestions";

export interface SimulationOptions<Events = AnyEvents> {
  /**
   * The scripts, keyed by their paths relative to the scene's folder. A function may be given instead, which returns a
   * file's text, or undefined if there is no such file.
   */
  readonly files?: Readonly<Record<string, string>> | FileReader;
  /** The scene's name in error messages. */
  readonly name?: string;
  /** Signals to set before any script runs. */
  readonly set?: Readonly<Record<string, SignalValue>>;
  /** The host functions: the embedder's own functions, which scripts call as globals. */
  readonly functions?: Readonly<Record<string, HostFunction>>;
  /** The game's functions, events and handle types, from `defineApi`. Scripts in both languages can use them. */
  readonly api?: Api<Events>;
  /** The most fuel for all chips together in one tick. Without it, only each chip's own quotas apply. */
  readonly budget?: number;
  /** Whether to log every input. `recording()` requires this. */
  readonly record?: boolean;
}

const NAMES: readonly string[] = [
  "files",
  "name",
  "set",
  "functions",
  "api",
  "budget",
  "record",
] satisfies (keyof SimulationOptions)[];

/** `others` are the names of the caller's further options. */
export function checkOptions(options: SimulationOptions, others: readonly string[] = []): void {
  const names = [...NAMES, ...others];
  const unknown = Object.keys(options).find((name) => !names.includes(name));
  if (unknown)
    throw new TypeError(`There is no option ${quote(unknown)}. ${suggest(unknown, names, { listAll: true })}`);
  if (!budgetSchema.optional().safeParse(options.budget).success)
    throw new RangeError("The budget is a whole number of fuel, from 1 to 1e12.");
}
