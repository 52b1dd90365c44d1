import { batch, signal } from "@preact/signals";
import { formatProblem, InputError, isSceneName } from "../../runtime/text/index";
import { folderOf } from "../project/paths";
import type { Files } from "../project/project";
import type { Workbench } from "../workbench/workbench";
import type { LoadedScene, TrialLoadResult } from "../worker/trial-load";
import type { Plan, Project } from "./refactor/project-edits";
import { kindOf, readScene } from "./refactor/scene-references";
import { type Direction, History, planReplay, type Step } from "./undo";

type Source = Workbench["source"];

/** What the last change did besides the obvious, or why it was refused. */
export interface Notice {
  readonly ok: boolean;
  readonly text: string;
  readonly details: readonly string[];
}

export interface Question {
  readonly title: string;
  readonly warnings: readonly string[];
  answer(goAhead: boolean): void;
}

/** How many of a notice's details the status line repeats. */
const MAX_IN_STATUS = 4;

const isSameSource = (p: Source, q: Source): boolean =>
  p.entry === q.entry && Object.keys({ ...p.files, ...q.files }).every((path) => p.files[path] === q.files[path]);

const withFiles = ({ entry, files }: Source, plan: Plan): Source => ({
  entry,
  files: Object.fromEntries(
    Object.entries({ ...files, ...plan.files }).filter(([, text]) => text !== undefined),
  ) as Files,
});

function sentenceOf({ summary, details = [] }: Plan): string {
  const more = details.length > MAX_IN_STATUS ? `; and ${details.length - MAX_IN_STATUS} more` : "";
  return summary ? `${summary}${details.length ? ": " : ""}${details.slice(0, MAX_IN_STATUS).join("; ")}${more}.` : "";
}

/** Makes Build's changes one at a time. A change is written and saved only if the scene loads with it. */
export class Transactions {
  /** The last trial load that succeeded, and of which scene. */
  readonly #loaded = signal<{ readonly entry: string; readonly scene: LoadedScene } | undefined>(undefined);
  readonly notice = signal<Notice | undefined>(undefined);
  readonly question = signal<Question | undefined>(undefined);
  readonly #histories = new Map<string, History>();
  #lastTrial: { readonly source: Source; readonly result: TrialLoadResult } | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly bench: Workbench) {}

  get loaded(): LoadedScene | undefined {
    return this.#loaded.value?.entry === this.bench.entry.value ? this.#loaded.value.scene : undefined;
  }

  get history(): History {
    const entry = this.bench.entry.value;
    if (!this.#histories.has(entry)) this.#histories.set(entry, new History());
    return this.#histories.get(entry) as History;
  }

  /** Brings `loaded` up to date with the files. */
  refresh(): Promise<boolean> {
    return this.#inTurn(async (entry) => {
      const scene = await this.#trial(this.bench.source);
      if (!("problems" in scene)) this.#loaded.value = { entry, scene };
      return true;
    });
  }

  /**
   * Plans a change when its turn comes, and resolves to whether the change was made. `plan` throws `InputError` to refuse.
   * `onWrite` runs together with the write.
   */
  commit(plan: (source: Source) => Plan | Promise<Plan>, onWrite?: () => void): Promise<boolean> {
    return this.#inTurn(() =>
      this.#attempt(plan, (step) => {
        if (step.length) this.history.push(step);
        onWrite?.();
      }),
    );
  }

  undoOrRedo(direction: Direction): Promise<boolean> {
    return this.#inTurn(async () => {
      const { history } = this;
      const step = history.next(direction);
      if (!step) return false;
      return this.#attempt(
        ({ files }) => planReplay(step, direction, files),
        () => history.advance(direction),
      );
    });
  }

  /** A scene that does not load has no known scripts. Removing the thing at fault may still mend that scene. */
  async projectOf(source: Source): Promise<Project> {
    const result = await this.#trial(source);
    return { ...source, loaded: "problems" in result ? (this.loaded ?? { scripts: [], bodyInputs: [] }) : result };
  }

  /** The scripts that another scene with a thing of this name also runs, each with that scene's path. */
  async scriptsSharedOver(name: string): Promise<Map<string, string>> {
    const { workspace, folder, entry } = this.bench;
    const shared = new Map<string, string>();
    for (const path of workspace.paths.value) {
      const own = folderOf(path);
      const isNear = own.startsWith(folder) || folder.startsWith(own);
      if (path === entry.value || !isSceneName(path) || !isNear) continue;
      if (!kindOf(readScene(workspace.text(path) ?? "") ?? {}, name)) continue;
      const result = await this.#trial({ entry: path.slice(own.length), files: workspace.filesIn(own) });
      for (const script of "scripts" in result ? result.scripts : [])
        if (!script.path.startsWith("<") && (own + script.path).startsWith(folder))
          shared.set((own + script.path).slice(folder.length), path);
    }
    return shared;
  }

  async #attempt(makePlan: (source: Source) => Plan | Promise<Plan>, onWrite: (step: Step) => void): Promise<boolean> {
    const { bench } = this;
    const [source, entry] = [bench.source, bench.entry.value];
    const plan = await makePlan(source);
    const step = Object.entries(plan.files)
      .map(([path, after]) => ({ path, before: source.files[path], after }))
      .filter(({ before, after }) => before !== after);
    const earlier = plan.question ? await this.#trial(source) : undefined;
    const scene = await this.#load(withFiles(source, plan), source);
    if (plan.question && !(await this.#confirm(plan, earlier as TrialLoadResult, scene))) return false;
    if (entry !== bench.entry.value) return false;
    // The user may have typed during the trial load.
    if (!isSameSource(source, bench.source)) return this.#attempt(makePlan, onWrite);
    const { summary, details = [] } = plan;
    batch(() => {
      for (const { path, after } of step) if (after !== undefined) bench.workspace.edit(bench.folder + path, after);
      this.#loaded.value = { entry, scene };
      this.notice.value = summary && details.length ? { ok: true, text: `${summary}:`, details } : undefined;
      onWrite(step);
    });
    if (step.length) await this.#save(step, sentenceOf(plan));
    return step.length > 0;
  }

  /** A file is removed only once the saved scene has no need of it. */
  async #save(step: Step, note: string): Promise<void> {
    const { bench } = this;
    const { folder, workspace, documents } = bench;
    await bench.rebuild(note);
    for (const { path, before, after } of step) {
      if (after !== undefined || workspace.text(folder + path) !== before) continue;
      documents.close(folder + path);
      const problem = await workspace.remove(folder + path);
      if (problem) bench.report(problem, false);
    }
  }

  #confirm(
    { question = "", warnings = [] }: Plan,
    before: TrialLoadResult,
    after: LoadedScene,
  ): boolean | Promise<boolean> {
    const known = Object.values("faults" in before ? before.faults : after.faults);
    const stops = Object.entries(after.faults)
      .filter(([, { message, line }]) => !known.some((fault) => fault.message === message && fault.line === line))
      .map(([chip, { file, line, message }]) => `${chip} would stop at ${file}:${line}: ${message}`);
    if (stops.length + warnings.length === 0) return true;
    return new Promise((resolve) => {
      const answer = (goAhead: boolean): void => {
        this.question.value = undefined;
        resolve(goAhead);
      };
      this.question.value = { title: question, warnings: [...warnings, ...stops], answer };
    });
  }

  async #trial(source: Source): Promise<TrialLoadResult> {
    if (this.#lastTrial && isSameSource(this.#lastTrial.source, source)) return this.#lastTrial.result;
    const result = await this.bench.worker.call<TrialLoadResult>((service) => service.trialLoad(source));
    if (!result) throw new InputError("The simulation crashed while it tried the scene.");
    this.#lastTrial = { source, result };
    return result;
  }

  /** Throws `InputError` with the first problem. Its line is given only if the problem is in the present text too. */
  async #load(changed: Source, present: Source): Promise<LoadedScene> {
    const result = await this.#trial(changed);
    if (!("problems" in result)) return result;
    const [{ message }] = result.problems;
    const now = await this.#trial(present);
    const old = "problems" in now ? now.problems.find((problem) => problem.message === message) : undefined;
    throw new InputError(old ? `Mend the scene first: ${formatProblem(old)}` : `The scene would not load: ${message}`);
  }

  /** Work is dropped if the user has opened something else before its turn. */
  #inTurn(work: (entry: string) => Promise<boolean>): Promise<boolean> {
    const entry = this.bench.entry.peek();
    const done = this.#queue
      .then(() => entry === this.bench.entry.value && isSceneName(entry) && work(entry))
      .catch((error) => {
        if (!(error instanceof InputError)) throw error;
        this.notice.value = { ok: false, text: `Nothing was changed. ${error.message}`, details: [] };
        this.bench.report(this.notice.value.text, false);
        return false;
      });
    this.#queue = done.catch(() => {});
    return done;
  }
}
