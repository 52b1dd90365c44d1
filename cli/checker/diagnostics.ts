import { normalize } from "node:path";
import { formatProblem, type Problem } from "../../runtime/text/index";

type Position = Pick<Problem, "line" | "column">;

/** The kinds of finding that fail neither their file nor the files that depend on it. */
export type Advisory = "warning" | "note";

/** The files that `check` has visited, with the problems and the dependencies of each. */
export class Diagnostics {
  readonly #problems = new Map<string, Problem[]>();
  /** For each file, its warnings or its notes by their text. */
  readonly #advisories: Record<Advisory, Map<string, Map<string, Problem>>> = { warning: new Map(), note: new Map() };
  readonly #dependencies = new Map<string, Map<string, Position>>();

  get files(): string[] {
    return [...this.#problems.keys()];
  }

  /** Each problem once, under the file that contains it. */
  get problems(): Problem[] {
    return [...this.#problems.values()].flat();
  }

  has(file: string): boolean {
    return this.#problems.has(normalize(file));
  }

  add(file: string, problem?: Omit<Problem, "file">): void {
    const problems = this.#problems.get(normalize(file)) ?? [];
    this.#problems.set(normalize(file), problems);
    const found = problem && { line: 1, column: 1, ...problem, file };
    if (found && !problems.some((known) => formatProblem(known) === formatProblem(found))) problems.push(found);
  }

  addAdvisory(kind: Advisory, file: string, advisory: Omit<Problem, "file">): void {
    const found = { line: 1, column: 1, ...advisory, file };
    const known = this.#advisories[kind].get(normalize(file)) ?? new Map<string, Problem>();
    this.#advisories[kind].set(normalize(file), known.set(formatProblem(found), found));
  }

  advisoriesOf(kind: Advisory, file: string): Problem[] {
    return [...(this.#advisories[kind].get(file)?.values() ?? [])];
  }

  /** Records that `file` imports, includes or runs `dependency`, and refers to it at `position`. */
  addDependency(file: string, dependency: string, position: Position): void {
    const dependencies = this.#dependencies.get(normalize(file)) ?? new Map<string, Position>();
    this.#dependencies.set(normalize(file), dependencies.set(normalize(dependency), position));
  }

  /** A file's own problems. A file without any gets one at each reference that leads to a file with problems. */
  problemsOf(file: string): Problem[] {
    const own = this.#problems.get(file) ?? [];
    if (own.length) return own;
    const inherited = new Map<string, Problem>();
    for (const [dependency, { line = 1, column = 1 }] of this.#dependencies.get(file) ?? []) {
      const cause = this.#firstProblemFrom(dependency);
      const key = `${line}:${column}`;
      if (cause && !inherited.has(key)) inherited.set(key, { file, line, column, message: formatProblem(cause) });
    }
    return [...inherited.values()];
  }

  #firstProblemFrom(start: string): Problem | undefined {
    const reached = new Set([start]);
    for (const file of reached) {
      const [problem] = this.#problems.get(file) ?? [];
      if (problem) return problem;
      for (const dependency of this.#dependencies.get(file)?.keys() ?? []) reached.add(dependency);
    }
    return undefined;
  }
}
