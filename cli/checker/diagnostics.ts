import { normalize } from "node:path";
import { formatProblem, type Problem } from "../../runtime/text/index";

type Place = Pick<Problem, "line" | "column">;

/** Each file that `check` has looked at, what is wrong with it, and which files it uses. */
export class Findings {
  readonly #problems = new Map<string, Problem[]>();
  readonly #uses = new Map<string, Map<string, Place>>();

  get files(): string[] {
    return [...this.#problems.keys()];
  }

  /** Each problem once, in the file where it stands. */
  get problems(): Problem[] {
    return [...this.#problems.values()].flat();
  }

  has(file: string): boolean {
    return this.#problems.has(normalize(file));
  }

  note(file: string, problem?: Omit<Problem, "file">): void {
    const problems = this.#problems.get(normalize(file)) ?? [];
    this.#problems.set(normalize(file), problems);
    const found = problem && { line: 1, column: 1, ...problem, file };
    if (found && !problems.some((known) => formatProblem(known) === formatProblem(found))) problems.push(found);
  }

  /** `file` imports, includes or runs `used`, and names it at `place`. */
  noteUse(file: string, used: string, place: Place): void {
    const uses = this.#uses.get(normalize(file)) ?? new Map<string, Place>();
    this.#uses.set(normalize(file), uses.set(normalize(used), place));
  }

  /** A file's own problems. If it has none, it gets one at each place that leads to a broken file. */
  problemsOf(file: string): Problem[] {
    const own = this.#problems.get(file) ?? [];
    if (own.length) return own;
    const inherited = new Map<string, Problem>();
    for (const [used, { line = 1, column = 1 }] of this.#uses.get(file) ?? []) {
      const cause = this.#firstProblemFrom(used);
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
      for (const used of this.#uses.get(file)?.keys() ?? []) reached.add(used);
    }
    return undefined;
  }
}
