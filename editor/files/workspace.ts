import { computed, signal } from "@preact/signals";
import { isRecordingName, isSceneName, isScriptName } from "../../runtime/tooling";
import { firstFree, folderOf, nameOf, stemOf } from "./paths";
import type { Files, Project, Store } from "./project";
import { NewerFormat, Shelf } from "./shelf";

/** An edit that is not saved yet, and the saved text that it began from. */
interface Draft {
  readonly text: string;
  readonly base: string | null;
}

/** A file that has been changed here and elsewhere. Null means that it was removed there. */
export interface Conflict {
  readonly path: string;
  readonly theirs: string | null;
}

const changed = <V>(map: ReadonlyMap<string, V>, key: string, value: V | null | undefined): Map<string, V> => {
  const copy = new Map(map);
  if (value === null || value === undefined) copy.delete(key);
  else copy.set(key, value);
  return copy;
};

/** The project's files: as they are saved, and as they are in the editor. Drafts outlast the tab. */
export class Workspace {
  readonly #saved = signal<ReadonlyMap<string, string>>(new Map());
  readonly #drafts = signal<ReadonlyMap<string, Draft>>(new Map());
  readonly #shelf: Shelf<Draft>;
  /** One save or look at the store at a time, or the second would take the first for someone else's change. */
  #queue: Promise<unknown> = Promise.resolve();
  /** Whether some draft is in this tab alone, since the browser would not store it. */
  fragile = false;

  readonly paths = computed(() => [...new Set([...this.#saved.value.keys(), ...this.#drafts.value.keys()])].sort());

  readonly conflicts = computed((): Conflict[] =>
    [...this.#drafts.value].flatMap(([path, { text, base }]) => {
      const theirs = this.#saved.value.get(path) ?? null;
      return theirs === base || theirs === text ? [] : { path, theirs };
    }),
  );

  private constructor(
    readonly store: Store,
    readonly project: Project,
  ) {
    this.#shelf = new Shelf(`drafts-${project.id}`);
    this.#saved.value = new Map(Object.entries(project.files));
  }

  static async open(store: Store): Promise<Workspace> {
    const workspace = new Workspace(store, await store.load());
    workspace.#drafts.value = await workspace.#shelf.all().catch((error) => {
      if (error instanceof NewerFormat) throw error;
      return new Map();
    });
    return workspace;
  }

  /** Scenes, recordings, and for the bench, the scripts that lie under no scene's folder. */
  get runnable(): string[] {
    const paths = this.paths.value;
    const scenes = paths.filter(isSceneName);
    const loose = (path: string): boolean =>
      path === this.project.first || !scenes.some((scene) => path.startsWith(folderOf(scene)));
    return [
      ...scenes,
      ...paths.filter(isRecordingName),
      ...paths.filter((path) => isScriptName(path) && !path.endsWith(".d.ts") && loose(path)),
    ];
  }

  get unsaved(): string[] {
    return [...this.#drafts.value.keys()].filter((path) => this.isUnsaved(path));
  }

  isUnsaved(path: string): boolean {
    return this.text(path) !== this.#saved.value.get(path);
  }

  text(path: string): string | undefined {
    return this.#drafts.value.get(path)?.text ?? this.#saved.value.get(path);
  }

  edit(path: string, text: string): void {
    const saved = this.#saved.value.get(path) ?? null;
    const old = this.#drafts.value.get(path);
    this.#keep(path, text === saved ? undefined : { text, base: old && old.text !== saved ? old.base : saved });
  }

  /** The files in a folder and below, by their paths from it. */
  filesIn(folder: string): Files {
    const inside = this.paths.value.filter((path) => path.startsWith(folder));
    return Object.fromEntries(inside.map((path) => [path.slice(folder.length), this.text(path) as string]));
  }

  /** Whether a file or a folder has this path, in any case of letters, as some disks would see it. */
  isTaken(path: string): boolean {
    const wanted = path.toLowerCase();
    return [...this.paths.value, ...Object.keys(this.project.unreadable)].some((each) =>
      `${each.toLowerCase()}/`.startsWith(`${wanted}/`),
    );
  }

  /** Puts files, unsaved, into a folder that is new or holds just these, and returns it. Nothing is overwritten. */
  adopt(name: string, files: Files): string {
    const holdsThem = (folder: string): boolean =>
      Object.entries(files).every(([path, text]) => this.text(`${folder}/${path}`) === text);
    const folder = firstFree(
      (n) => (n ? `${name}-${n}` : name),
      (each) => this.isTaken(each) && !holdsThem(each),
    );
    for (const [path, text] of Object.entries(files)) this.edit(`${folder}/${path}`, text);
    return `${folder}/`;
  }

  /** Saves the changed files in a folder, and gives a sentence for each that failed. A conflict shows in `conflicts`. */
  save(folder = ""): Promise<string[]> {
    return this.#inTurn(async () => {
      const problems: string[] = [];
      for (const path of this.unsaved.filter((each) => each.startsWith(folder))) {
        const draft = this.#drafts.value.get(path);
        const problem = draft && (await this.#write(path, draft.text, draft.base));
        if (problem) problems.push(problem);
      }
      return problems;
    });
  }

  remove(path: string): Promise<string | undefined> {
    return this.#inTurn(async () => {
      const problem = await this.#write(path, null, this.#saved.value.get(path) ?? null);
      if (!problem) this.#keep(path, undefined);
      return problem;
    });
  }

  /** Keeps one side under the file's name, and the other beside it. It returns that copy's path. */
  settle({ path, theirs }: Conflict, keep: "mine" | "theirs"): string | undefined {
    const mine = this.text(path) as string;
    const other = keep === "mine" ? theirs : mine;
    const stem = folderOf(path) + stemOf(path);
    const suffix = nameOf(path).slice(stemOf(path).length);
    const copy = firstFree(
      (n) => `${stem}-${keep === "mine" ? "theirs" : "mine"}${n}${suffix}`,
      (each) => this.isTaken(each),
    );
    if (other !== null) this.edit(copy, other);
    this.#keep(path, keep === "mine" ? { text: mine, base: theirs } : undefined);
    return other === null ? undefined : copy;
  }

  /** Takes in what has changed elsewhere, and gives the paths whose text in the editor is now different. */
  refresh(): Promise<string[]> {
    return this.#inTurn(async () => {
      const { files } = await this.store.load();
      const before = new Map(this.paths.value.map((path) => [path, this.text(path)]));
      for (const path of this.#drafts.value.keys()) if (!this.isUnsaved(path)) this.#keep(path, undefined);
      this.#saved.value = new Map(Object.entries(files));
      return [...new Set([...before.keys(), ...this.paths.value])].filter(
        (path) => before.get(path) !== this.text(path),
      );
    });
  }

  async #write(path: string, text: string | null, base: string | null): Promise<string | undefined> {
    const result = await this.store.save({ path, text, base });
    if (result.status === "failed") return `${path} was not saved: ${result.reason}.`;
    // The user may have typed on meanwhile, even back to the text that was saved before.
    const now = this.text(path);
    this.#saved.value = changed(this.#saved.value, path, result.status === "saved" ? text : result.current);
    if (result.status === "conflict") return `${path} was not saved: it has changed elsewhere.`;
    this.#keep(path, now === undefined || text === null || now === text ? undefined : { text: now, base: text });
    return undefined;
  }

  #keep(path: string, draft: Draft | undefined): void {
    this.#drafts.value = changed(this.#drafts.value, path, draft);
    this.#shelf.put(path, draft).catch(() => {
      this.fragile = true;
    });
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const done = this.#queue.then(work);
    this.#queue = done.catch(() => {});
    return done;
  }
}
