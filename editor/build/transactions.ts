import { batch, signal } from "@preact/signals";
import type { JsonSchema } from "../../runtime/scene/index";
import { formatProblem, InputError, isInlineScript, isSceneName } from "../../runtime/text/index";
import { folderOf } from "../project/paths";
import type { Files } from "../project/project";
import { areSameFiles } from "../project/project";
import { SerialQueue } from "../scheduling/serial-queue";
import type { Workbench } from "../workbench/workbench";
import type { LoadedScene, TrialLoadResult } from "../worker/trial-load";
import { SceneGeometry } from "./geometry/scene-geometry";
import type { ProjectEdit, RefactorTarget } from "./refactor/project-edits";
import { kindOf, readScene } from "./refactor/scene-json";
import { type Direction, planUndoOrRedo, UndoStack, type UndoStep } from "./undo";

type Source = Workbench["source"];

/** The side effects of the last change, or the reason why it was rejected. */
export interface Notice {
  readonly ok: boolean;
  readonly text: string;
  readonly details: readonly string[];
}

export interface Question {
  readonly title: string;
  readonly warnings: readonly string[];
  answer(confirmed: boolean): void;
}

/** How many of a notice's details the status line repeats. */
const MAX_IN_STATUS = 4;

const isSameSource = (p: Source, q: Source): boolean => p.entry === q.entry && areSameFiles(p.files, q.files);

const withFiles = ({ entry, files }: Source, plan: ProjectEdit): Source => ({
  entry,
  files: Object.fromEntries(
    Object.entries({ ...files, ...plan.files }).filter(([, text]) => text !== undefined),
  ) as Files,
});

function statusTextOf({ summary, details = [] }: ProjectEdit): string {
  const more = details.length > MAX_IN_STATUS ? `; and ${details.length - MAX_IN_STATUS} more` : "";
  return summary ? `${summary}${details.length ? ": " : ""}${details.slice(0, MAX_IN_STATUS).join("; ")}${more}.` : "";
}

/** Makes the Build panel's changes one at a time. A change is written and saved only if the changed scene loads. */
export class Transactions {
  /** The last trial load that succeeded, with the path of its scene. */
  readonly #loaded = signal<{ readonly entry: string; readonly scene: LoadedScene } | undefined>(undefined);
  readonly notice = signal<Notice | undefined>(undefined);
  readonly question = signal<Question | undefined>(undefined);
  readonly #undoStacks = new Map<string, UndoStack>();
  #lastTrialLoad: { readonly source: Source; readonly result: TrialLoadResult } | undefined;
  readonly #queue = new SerialQueue();

  constructor(private readonly workbench: Workbench) {}

  get loaded(): LoadedScene | undefined {
    return this.#loaded.value?.entry === this.workbench.entry.value ? this.#loaded.value.scene : undefined;
  }

  get undoStack(): UndoStack {
    const entry = this.workbench.entry.value;
    if (!this.#undoStacks.has(entry)) this.#undoStacks.set(entry, new UndoStack());
    return this.#undoStacks.get(entry) as UndoStack;
  }

  /** Brings `loaded` up to date with the files. */
  refresh(): Promise<boolean> {
    return this.#enqueue(async (entry) => {
      const scene = await this.#trialLoad(this.workbench.source);
      if (!("problems" in scene)) this.#loaded.value = { entry, scene };
      return true;
    });
  }

  /**
   * Queues a change, and resolves to whether the change was made. `plan` runs after all earlier changes, and throws
   * `InputError` to reject this one. `onWrite` runs in the same batch as the write.
   */
  commit(plan: (source: Source) => ProjectEdit | Promise<ProjectEdit>, onWrite?: () => void): Promise<boolean> {
    return this.#enqueue(() =>
      this.#attempt(plan, (step) => {
        if (step.length) this.undoStack.push(step);
        onWrite?.();
      }),
    );
  }

  undoOrRedo(direction: Direction): Promise<boolean> {
    return this.#enqueue(async () => {
      const { undoStack } = this;
      const step = undoStack.next(direction);
      if (!step) return false;
      return this.#attempt(
        ({ files }) => planUndoOrRedo(step, direction, files),
        () => undoStack.advance(direction),
      );
    });
  }

  /** The scene's annotated JSON Schema. A change may be requested before the workbench has fetched it. */
  async schema(): Promise<JsonSchema> {
    const { sceneSchema, worker } = this.workbench;
    const schema = sceneSchema.value ?? (await worker.call((service) => service.sceneSchema()));
    if (!schema) throw new InputError("The simulation has crashed.");
    return schema;
  }

  /** Undefined if the scene does not load. */
  async geometryIfLoads(source: Source): Promise<SceneGeometry | undefined> {
    const scene = readScene(source.files[source.entry]);
    const layouts = scene && (await this.workbench.worker.call((service) => service.layouts(source)));
    return scene && layouts && new SceneGeometry(scene, layouts);
  }

  /** Throws `InputError` if the scene does not load. */
  async geometry(source: Source): Promise<SceneGeometry> {
    const geometry = await this.geometryIfLoads(source);
    if (geometry) return geometry;
    await this.#load(source, source);
    throw new InputError("The simulation crashed while it loaded the scene.");
  }

  /** A scene that does not load can still be refactored, since removing the faulty entity may fix it. */
  async refactorTarget(source: Source): Promise<RefactorTarget> {
    const result = await this.#trialLoad(source);
    const { scripts = [], bodyInputs = [], layout } = ("problems" in result ? this.loaded : result) ?? {};
    const names = [
      ...(layout?.bodies.keys() ?? []),
      ...(layout?.devices.keys() ?? []),
      ...scripts.map(({ chip }) => chip),
    ];
    const innerNames = [...new Set(names.filter((name) => name.includes("/")))];
    return { ...source, scripts, bodyInputs, innerNames, schema: await this.schema() };
  }

  /** Maps each script that is also run by another scene with an entity of this name to that scene's path. */
  async sharedScripts(name: string): Promise<Map<string, string>> {
    const { workspace, folder, entry } = this.workbench;
    const shared = new Map<string, string>();
    for (const path of workspace.paths.value) {
      const own = folderOf(path);
      const isNested = own.startsWith(folder) || folder.startsWith(own);
      if (path === entry.value || !isSceneName(path) || !isNested) continue;
      if (!kindOf(readScene(workspace.text(path) ?? "") ?? {}, name)) continue;
      const result = await this.#trialLoad({ entry: path.slice(own.length), files: workspace.filesIn(own) });
      for (const script of "scripts" in result ? result.scripts : [])
        if (!isInlineScript(script.path) && (own + script.path).startsWith(folder))
          shared.set((own + script.path).slice(folder.length), path);
    }
    return shared;
  }

  async #attempt(
    makePlan: (source: Source) => ProjectEdit | Promise<ProjectEdit>,
    onWrite: (step: UndoStep) => void,
  ): Promise<boolean> {
    const { workbench } = this;
    const [source, entry] = [workbench.source, workbench.entry.value];
    const plan = await makePlan(source);
    const step = Object.entries(plan.files)
      .map(([path, after]) => ({ path, before: source.files[path], after }))
      .filter(({ before, after }) => before !== after);
    const earlier = plan.question ? await this.#trialLoad(source) : undefined;
    const scene = await this.#load(withFiles(source, plan), source);
    if (plan.question && !(await this.#confirm(plan, earlier as TrialLoadResult, scene))) return false;
    if (entry !== workbench.entry.value) return false;
    // The user may have typed during the trial load.
    if (!isSameSource(source, workbench.source)) return this.#attempt(makePlan, onWrite);
    const { summary, details = [] } = plan;
    batch(() => {
      for (const { path, after } of step)
        if (after !== undefined) workbench.workspace.edit(workbench.folder + path, after);
      this.#loaded.value = { entry, scene };
      this.notice.value = summary && details.length ? { ok: true, text: `${summary}:`, details } : undefined;
      onWrite(step);
    });
    if (step.length) await this.#save(step, statusTextOf(plan));
    return step.length > 0;
  }

  /** A file is removed only after the scene that no longer needs it has been saved. */
  async #save(step: UndoStep, note: string): Promise<void> {
    const { workbench } = this;
    const { folder, workspace, documents } = workbench;
    await workbench.rebuild(
      note,
      step.map(({ path }) => folder + path),
    );
    for (const { path, before, after } of step) {
      if (after !== undefined || workspace.text(folder + path) !== before) continue;
      documents.close(folder + path);
      const problem = await workspace.remove(folder + path);
      if (problem) workbench.report(problem, false);
    }
  }

  #confirm(
    { question = "", warnings = [] }: ProjectEdit,
    before: TrialLoadResult,
    after: LoadedScene,
  ): boolean | Promise<boolean> {
    const known = Object.values("faults" in before ? before.faults : after.faults);
    const newFaults = Object.entries(after.faults)
      .filter(([, { message, line }]) => !known.some((fault) => fault.message === message && fault.line === line))
      .map(([chip, { file, line, message }]) => `${chip} would fault at ${file}:${line}: ${message}`);
    if (newFaults.length + warnings.length === 0) return true;
    return new Promise((resolve) => {
      const answer = (confirmed: boolean): void => {
        this.question.value = undefined;
        resolve(confirmed);
      };
      this.question.value = { title: question, warnings: [...warnings, ...newFaults], answer };
    });
  }

  async #trialLoad(source: Source): Promise<TrialLoadResult> {
    if (this.#lastTrialLoad && isSameSource(this.#lastTrialLoad.source, source)) return this.#lastTrialLoad.result;
    const result = await this.workbench.worker.call<TrialLoadResult>((service) => service.trialLoad(source));
    if (!result) throw new InputError("The simulation crashed while it loaded the changed scene.");
    this.#lastTrialLoad = { source, result };
    return result;
  }

  /** Throws `InputError` with the first problem. Its line is given only if the problem is in the current text too. */
  async #load(changed: Source, current: Source): Promise<LoadedScene> {
    const result = await this.#trialLoad(changed);
    if (!("problems" in result)) return result;
    const [{ message }] = result.problems;
    const now = await this.#trialLoad(current);
    const old = "problems" in now ? now.problems.find((problem) => problem.message === message) : undefined;
    throw new InputError(old ? `Fix the scene first: ${formatProblem(old)}` : `The scene would not load: ${message}`);
  }

  /** Queued work is dropped if the user opens another entry before the work starts. */
  #enqueue(work: (entry: string) => Promise<boolean>): Promise<boolean> {
    const entry = this.workbench.entry.peek();
    return this.#queue
      .run(async () => entry === this.workbench.entry.value && isSceneName(entry) && work(entry))
      .catch((error) => {
        if (!(error instanceof InputError)) throw error;
        this.notice.value = { ok: false, text: `Nothing was changed. ${error.message}`, details: [] };
        this.workbench.report(this.notice.value.text, false);
        return false;
      });
  }
}
