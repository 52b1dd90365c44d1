import { computed, effect, type Signal, untracked } from "@preact/signals";
import type { BreakpointRequest } from "../../runtime/debug/index";
import { lineMap, linesOf } from "../project/line-map";
import { movedPath } from "../project/paths";
import type { MoveRequest } from "../project/project";
import type { TextReader } from "../status/running-world";

/** The oldest breakpoints are forgotten beyond this number, since those of removed files are never shown again. */
const MAX_STORED = 500;

export interface SourceBreakpoint extends BreakpointRequest {
  readonly path: string;
  /** The line's trimmed text. With it, the breakpoint finds its line in a file that has changed elsewhere. */
  readonly code: string;
  readonly isDisabled?: boolean;
}

export interface Place {
  readonly path: string;
  readonly line: number;
}

export const isAt = (a: Place, b: Place): boolean => a.path === b.path && a.line === b.line;

function isBreakpoint(stored: unknown): stored is SourceBreakpoint {
  const { path, line, code, condition = "", hitCondition = "", logMessage = "" } = Object(stored);
  const texts = [path, code, condition, hitCondition, logMessage];
  return Number.isInteger(line) && line > 0 && texts.every((each) => typeof each === "string");
}

/** The nearest line that has the breakpoint's code, or else the line with its number. */
function findLine({ line, code }: SourceBreakpoint, lines: readonly string[]): number {
  if (lines[line - 1]?.trim() === code) return line;
  const matches = code ? lines.flatMap((text, i) => (text.trim() === code ? i + 1 : [])) : [];
  return matches.sort((a, b) => Math.abs(a - line) - Math.abs(b - line))[0] ?? Math.min(line, lines.length);
}

/** Of the breakpoints that share a line, only the first is kept. */
const onePerLine = (all: readonly SourceBreakpoint[]): SourceBreakpoint[] =>
  all.filter((breakpoint, i) => all.findIndex((other) => isAt(other, breakpoint)) === i);

/** A project's source breakpoints. Each follows its line when the file's text changes, by whatever means. */
export class Breakpoints {
  /** The breakpoints of the files that exist, at their lines in the editor's text. */
  readonly all = computed(() => {
    const stored = this.stored.value.filter(isBreakpoint);
    const texts = this.#textsOf(stored);
    const lines = new Map(Array.from(texts, ([path, text]) => [path, linesOf(text)]));
    return onePerLine(
      stored.flatMap((each) =>
        lines.has(each.path) ? { ...each, line: findLine(each, lines.get(each.path) as string[]) } : [],
      ),
    );
  });

  /** Other tabs may change `stored`, and may have other text for the same files. */
  constructor(
    private readonly stored: Signal<readonly unknown[]>,
    private readonly read: TextReader,
  ) {
    let before = new Map<string, string>();
    effect(() => {
      const [previous, now] = [before, this.#textsOf(stored.value.filter(isBreakpoint))];
      before = now;
      for (const [path, text] of now) {
        const old = previous.get(path) ?? text;
        if (old !== text) untracked(() => this.#followEdit(path, old, text));
      }
    });
  }

  at(place: Place): SourceBreakpoint | undefined {
    return this.all.value.find((each) => isAt(each, place));
  }

  toggle(place: Place): void {
    if (this.at(place)) this.remove(place);
    else this.set(place);
  }

  /** Adds a breakpoint, or changes the one that is there. `changes.line` moves it. */
  set(place: Place, changes: Partial<Omit<SourceBreakpoint, "path" | "code">> = {}): void {
    const { path, line } = { ...place, ...changes };
    const code = linesOf(this.read(path) ?? "")[line - 1]?.trim() ?? "";
    const changed = { ...this.at(place), ...changes, path, line, code };
    this.#replace(path, [...this.#in(path).filter((each) => !isAt(each, place)), changed]);
  }

  remove(place: Place): void {
    this.#replace(
      place.path,
      this.#in(place.path).filter((each) => !isAt(each, place)),
    );
  }

  followRename(request: MoveRequest): void {
    this.stored.value = this.stored.value
      .filter(isBreakpoint)
      .map((each) => ({ ...each, path: movedPath(request, each.path) }));
  }

  #in(path: string): SourceBreakpoint[] {
    return this.all.value.filter((each) => each.path === path);
  }

  #textsOf(breakpoints: readonly SourceBreakpoint[]): Map<string, string> {
    const entries = breakpoints.map(({ path }) => [path, this.read(path)]);
    return new Map(entries.filter((entry): entry is [string, string] => entry[1] !== undefined));
  }

  #replace(path: string, breakpoints: readonly SourceBreakpoint[]): void {
    const others = this.stored.value.filter((each) => isBreakpoint(each) && each.path !== path);
    this.stored.value = [...others, ...onePerLine(breakpoints)].slice(-MAX_STORED);
  }

  #followEdit(path: string, old: string, text: string): void {
    const [toNew, oldLines, newLines] = [lineMap(old, text), linesOf(old), linesOf(text)];
    const own = this.stored.value.filter(isBreakpoint).filter((each) => each.path === path);
    const moved = own.map((each) => {
      const { line } = toNew(findLine(each, oldLines));
      return { ...each, line, code: newLines[line - 1].trim() };
    });
    this.#replace(path, moved);
  }
}
