import type { Chip } from "../chip/chip";
import type { Run } from "../chip/run";
import { quote } from "../text/suggestions";
import type { DebugSandbox } from "./debug-sandbox";
import { FrameInspector } from "./frame-inspector";
import type { Breakpoint, BreakpointRequest } from "./messages";
import { isBefore, type Position } from "./position";
import type { RunTrace } from "./run-trace";
import type { ScriptSymbols, SymbolCache } from "./script-symbols";

const HIT_TESTS: Readonly<Record<string, (count: number, given: number) => boolean>> = {
  "": (count, given) => count === given,
  "=": (count, given) => count === given,
  "==": (count, given) => count === given,
  ">": (count, given) => count > given,
  ">=": (count, given) => count >= given,
  "<": (count, given) => count < given,
  "<=": (count, given) => count <= given,
  "%": (count, given) => count % given === 0,
};

/**
 * Numbers a breakpoint's hits, from the position at which it was set. A tick is always run from its start, so a hit has the
 * same number in both directions.
 */
class HitCounter {
  /** The count at the end of each tick that has changed it, in order. */
  #totals: { readonly tick: number; readonly count: number }[] = [];
  #count = 0;

  constructor(
    private origin: Position,
    private readonly accepts: (count: number) => boolean,
  ) {}

  /** A forward motion that starts before the origin counts from its own start. */
  startForwardAt(position: Position): void {
    if (!isBefore(position, this.origin)) return;
    this.origin = position;
    this.#totals = [];
  }

  beginTick(tick: number): void {
    this.#count = this.#totals.findLast((each) => each.tick < tick)?.count ?? 0;
  }

  /** Counts a hit, and returns whether it meets the hit condition. */
  count(position: Position): boolean {
    return isBefore(this.origin, position) && this.accepts(++this.#count);
  }

  completeTick(tick: number): void {
    const totals = this.#totals;
    while ((totals.at(-1)?.tick ?? -Infinity) >= tick) totals.pop();
    if (this.#count !== (totals.at(-1)?.count ?? 0)) totals.push({ tick, count: this.#count });
  }
}

interface Entry extends BreakpointRequest {
  readonly id: number;
  readonly file: string;
  readonly counter?: HitCounter;
  /** Why the request is invalid. Such a breakpoint is never hit. */
  readonly problem?: string;
}

/** The effect of the breakpoints on one line. */
export interface Hits {
  /** The breakpoints that stop the run. */
  readonly ids: number[];
  /** The error of a condition. It stops the run too, so that the author sees it. */
  error?: string;
  /** The messages of the log points. */
  readonly messages: (() => string)[];
}

const keyOf = ({ line, condition, hitCondition, logMessage }: BreakpointRequest): string =>
  JSON.stringify([line, condition, hitCondition, logMessage]);

/** Replaces each `{expression}`. An expression may contain balanced braces. */
function interpolate(message: string, evaluate: (expression: string) => string): string {
  let [text, depth, start] = ["", 0, 0];
  for (let i = 0; i < message.length; i++) {
    if (message[i] === "{" && depth++ === 0) {
      text += message.slice(start, i);
      start = i;
    } else if (message[i] === "}" && depth > 0 && --depth === 0) {
      text += evaluate(message.slice(start + 1, i));
      start = i + 1;
    }
  }
  return text + message.slice(start);
}

export class SourceBreakpoints {
  readonly #byFile = new Map<string, Entry[]>();
  #counters: HitCounter[] = [];
  /** The breakpoints at each line with code. Versions of a script may have their code on different lines. */
  #placed = new WeakMap<ScriptSymbols, Map<string, Map<number, Entry[]>>>();

  constructor(
    private readonly chips: ReadonlyMap<string, Chip>,
    private readonly symbols: SymbolCache,
    private readonly scratch: DebugSandbox,
    private readonly nextId: () => number,
  ) {}

  /** New hit counts start at `position`. */
  set(file: string, requests: readonly BreakpointRequest[], position: Position): Breakpoint[] {
    const old = new Map(this.#byFile.get(file)?.map((entry) => [keyOf(entry), entry]));
    const entries = requests.map((request) => {
      const kept = old.get(keyOf(request));
      old.delete(keyOf(request));
      return kept ?? this.#create(file, request, position);
    });
    if (entries.length > 0) this.#byFile.set(file, entries);
    else this.#byFile.delete(file);
    this.#counters = [...this.#byFile.values()].flat().flatMap(({ counter }) => counter ?? []);
    this.#placed = new WeakMap();
    return entries.map((entry) => this.#verify(entry));
  }

  all(): Breakpoint[] {
    return [...this.#byFile.values()].flat().map((entry) => this.#verify(entry));
  }

  /** A top level has not yet read its imports when it starts. */
  mayBeHitIn({ kind, modules }: Run): boolean {
    for (const file of this.#byFile.keys()) if (kind === "load" || modules.sources.has(file)) return true;
    return false;
  }

  startForwardAt(position: Position): void {
    for (const counter of this.#counters) counter.startForwardAt(position);
  }

  beginTick(tick: number): void {
    for (const counter of this.#counters) counter.beginTick(tick);
  }

  /** Call this after a forward motion has passed the whole tick. */
  completeTick(tick: number): void {
    for (const counter of this.#counters) counter.completeTick(tick);
  }

  /** Call this at the start of each line in a tick. Where the result is not `isNeeded`, hits are only counted. */
  hitsAt(trace: RunTrace, isNeeded: boolean): Hits | undefined {
    const { frame } = trace;
    const entries = this.#placedIn(trace.symbols, frame.site.file)?.get(frame.site.line);
    if (!entries) return undefined;
    const inspector = (): FrameInspector => new FrameInspector(trace, frame, this.scratch);
    const hits: Hits = { ids: [], messages: [] };
    for (const { id, condition, counter, logMessage } of entries) {
      if (!isNeeded && !counter) continue;
      const test = condition?.trim() ? inspector().test(condition) : { value: true };
      if (test.error !== undefined) {
        hits.error = `The condition ${quote(condition as string)} has failed. ${test.error}`;
        hits.ids.push(id);
      } else if (!test.value || counter?.count(trace.position) === false) continue;
      else if (logMessage) hits.messages.push(() => interpolate(logMessage, (each) => inspector().print(each)));
      else hits.ids.push(id);
    }
    return isNeeded ? hits : undefined;
  }

  #create(file: string, { line, condition, hitCondition, logMessage }: BreakpointRequest, position: Position): Entry {
    const entry = { id: this.nextId(), file, line, condition, hitCondition, logMessage };
    if (!Number.isInteger(line) || line < 1) return { ...entry, problem: "A line is a whole number from 1." };
    if ([condition, hitCondition, logMessage].some((each) => typeof (each ?? "") !== "string"))
      return { ...entry, problem: "A condition, a hit count and a log message are text." };
    if (!hitCondition?.trim()) return entry;
    const [, operator, digits] = /^(==?|[<>]=?|%|)\s*(\d+)$/.exec(hitCondition.trim()) ?? [];
    if (!digits) return { ...entry, problem: `${quote(hitCondition)} is not a hit count, such as 5, >= 5 or % 5.` };
    return { ...entry, counter: new HitCounter(position, (count) => HIT_TESTS[operator](count, Number(digits))) };
  }

  #verify({ id, file, line, problem }: Entry): Breakpoint {
    let message = problem ?? "No chip has loaded this file.";
    for (const { program, settings } of problem ? [] : this.chips.values()) {
      if (!program.sources.has(file)) continue;
      const symbols = this.symbols.of(program, settings);
      const moved = symbols.lineWithCode(file, line);
      if (moved !== undefined) return { id, file, line: moved, verified: true };
      message = symbols.compiles ? "There is no code at or after this line." : "The script does not compile.";
    }
    return { id, file, line, verified: false, message };
  }

  #placedIn(symbols: ScriptSymbols, file: string): Map<number, Entry[]> | undefined {
    const entries = this.#byFile.get(file);
    if (!entries) return undefined;
    const files = this.#placed.get(symbols) ?? new Map<string, Map<number, Entry[]>>();
    const known = files.get(file);
    if (known) return known;
    const lines = new Map<number, Entry[]>();
    for (const entry of entries) {
      const line = entry.problem ? undefined : symbols.lineWithCode(file, entry.line);
      if (line !== undefined) lines.set(line, [...(lines.get(line) ?? []), entry]);
    }
    this.#placed.set(symbols, files.set(file, lines));
    return lines;
  }
}
