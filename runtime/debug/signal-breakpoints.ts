import type { Signals } from "../chip/signals";
import { InputError } from "../text/errors";
import { quote } from "../text/suggestions";
import { attempt } from "./attempt";
import type { SignalBreakpoint } from "./messages";

type Operand = number | string;

const COMPARISONS: Readonly<Record<string, (left: Operand, right: Operand) => boolean>> = {
  "<": (left, right) => left < right,
  "<=": (left, right) => left <= right,
  ">": (left, right) => left > right,
  ">=": (left, right) => left >= right,
  "==": (left, right) => left === right,
  "!=": (left, right) => left !== right,
};

const MAX_CONDITION = 1000;

/** A text in double quotes, an operator, or a word. Any other character is a token of its own, which no rule accepts. */
const TOKEN = /"[^"]*"|&&|\|\||[<>]=?|[=!]==?|[^\s"&|<>=!]+|\S/g;

/** Splits a list at each `separator`. */
function split(tokens: readonly string[], separator: string): string[][] {
  const parts: string[][] = [[]];
  for (const token of tokens) {
    if (token === separator) parts.push([]);
    else parts[parts.length - 1].push(token);
  }
  return parts;
}

/**
 * Parses comparisons of signals, numbers and texts, joined by `&&` and `||`. Throws `InputError`. The result throws too,
 * for a signal that does not exist.
 */
function parseCondition(condition: string, signals: Signals): () => boolean {
  if (condition.length > MAX_CONDITION) throw new InputError(`A condition has at most ${MAX_CONDITION} characters.`);
  const operand = (token: string): (() => Operand) => {
    if (token.length > 1 && token.startsWith('"')) return () => token.slice(1, -1);
    return Number.isNaN(Number(token)) ? () => signals.read(token) : () => Number(token);
  };
  const comparison = (tokens: string[]): (() => boolean) => {
    const operator = tokens[1]?.slice(0, 2);
    if (tokens.length !== 3 || !Object.hasOwn(COMPARISONS, operator))
      throw new InputError(`Expected a comparison such as base.pos.z < 10, not ${quote(tokens.join(" "))}.`);
    const [left, right] = [operand(tokens[0]), operand(tokens[2])];
    return () => COMPARISONS[operator](left(), right());
  };
  const alternatives = split(condition.match(TOKEN) ?? [], "||").map((each) => split(each, "&&").map(comparison));
  // Every comparison is made, so that a misspelt signal is always noticed.
  return () => alternatives.map((all) => all.map((test) => test()).every(Boolean)).some(Boolean);
}

interface Entry {
  readonly id: number;
  readonly condition: string;
  readonly test: () => boolean;
}

/** A condition is false while one of its signals does not exist. A script may yet spawn the body. */
export class SignalBreakpoints {
  #entries: Entry[] = [];
  /** The entries whose conditions held at the tick that was reached last. */
  #held: { readonly tick: number; readonly entries: readonly Entry[] } | undefined;

  constructor(
    private readonly signals: Signals,
    private readonly nextId: () => number,
  ) {}

  set(conditions: readonly string[]): SignalBreakpoint[] {
    const old = this.#entries;
    this.#entries = [];
    this.#held = undefined;
    return conditions.map((condition) => {
      const index = old.findIndex((each) => each.condition === condition);
      const id = index < 0 ? this.nextId() : old.splice(index, 1)[0].id;
      const { error } = attempt(() => {
        const test = parseCondition(String(condition), this.signals);
        this.#entries.push({ id, condition, test });
        test();
      });
      return error === undefined
        ? { id, condition, verified: true }
        : { id, condition, verified: false, message: error };
    });
  }

  /**
   * Call this before a series of ticks. If the series continues the last one, the state from before this tick's commands is
   * kept, so that a condition which a command makes true counts too. No condition holds before the scene exists.
   */
  startAt(tick: number, sceneExists: boolean): void {
    if (tick !== this.#held?.tick) this.#held = { tick, entries: sceneExists ? this.#holding() : [] };
  }

  /** Call this when `tick` has been reached. Returns the breakpoints whose conditions have become true. */
  reach(tick: number): { readonly id: number; readonly condition: string }[] {
    const [before, entries] = [this.#held?.entries, this.#holding()];
    this.#held = { tick, entries };
    return entries.filter((entry) => !before?.includes(entry));
  }

  #holding(): Entry[] {
    return this.#entries.filter(({ test }) => attempt(test).value);
  }
}
