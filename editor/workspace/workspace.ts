import { batch, computed, signal } from "@preact/signals";
import { isProjectPath, isRecordingName, isSceneName, isScriptName } from "../../runtime/text/index";
import { firstUnusedName, folderOf, isWithin, movedPath, nameOf, stemOf, topOf } from "../project/paths";
import type { Draft, Files, MoveRequest, Project, SaveResult, Store } from "../project/project";
import { DraftStore } from "./draft-store";
import { OtherTabs } from "./other-tabs";
import { claimTab } from "./tab";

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

const reasonOf = (result: SaveResult): string | undefined =>
  result.status === "failed" ? result.reason : result.status === "conflict" ? "it has changed elsewhere" : undefined;

/** The project's files: as they are saved, and as they are in this tab. */
export class Workspace {
  readonly otherTabs: OtherTabs;
  readonly #saved = signal<ReadonlyMap<string, string>>(new Map());
  readonly #drafts = signal<ReadonlyMap<string, Draft>>(new Map());
  /** The top folder of the entry. Of all previews, only one in this folder counts as unsaved. */
  readonly #visited = signal("");
  /** One save or look at the store at a time, or the second would take the first for someone else's change. */
  #queue: Promise<unknown> = Promise.resolve();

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
    readonly draftStore: DraftStore,
  ) {
    this.otherTabs = new OtherTabs(this, draftStore);
  }

  /** Loads the files, and the drafts that this tab had before a reload. */
  static async open(store: Store): Promise<Workspace> {
    const project = await store.load();
    const tab = await claimTab(project.id);
    const workspace = new Workspace(store, project, await DraftStore.open(project.id, tab, store.draftServer));
    const listing = await workspace.draftStore.list();
    const own = listing.records.filter((record) => record.tab === tab.id);
    workspace.#drafts.value = new Map(own.map(({ path, draft }) => [path, draft as Draft]));
    workspace.#setSaved(project.files);
    workspace.otherTabs.update(listing);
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

  /** The files that `save` writes. */
  get unsaved(): string[] {
    return [...this.#drafts.value]
      .filter(([path, { preview }]) => this.isUnsaved(path) && (!preview || topOf(path) === this.#visited.value))
      .map(([path]) => path);
  }

  isUnsaved(path: string): boolean {
    return this.text(path) !== this.savedText(path);
  }

  text(path: string): string | undefined {
    return this.#drafts.value.get(path)?.text ?? this.savedText(path);
  }

  savedText(path: string): string | undefined {
    return this.#saved.value.get(path);
  }

  edit(path: string, text: string): void {
    const saved = this.savedText(path) ?? null;
    const old = this.#drafts.value.get(path);
    batch(() => {
      this.#keep(path, text === saved ? undefined : { text, base: old && old.text !== saved ? old.base : saved });
      this.#endPreview(topOf(path));
    });
  }

  /** Adds a file that is not the user's own until something in its top folder is edited or saved. */
  preview(path: string, text: string, preview: Draft["preview"]): void {
    if (this.text(path) === undefined) this.#keep(path, { text, base: null, preview });
  }

  /** Notes the entry that is now open, and drops the examples that the user has left unchanged. */
  visit(entry: string): void {
    batch(() => {
      this.#visited.value = topOf(entry);
      for (const [path, { preview }] of this.#drafts.value)
        if (preview === "example" && topOf(path) !== topOf(entry)) this.#keep(path, undefined);
    });
  }

  /** Takes in another tab's draft. If the file has a draft here too, the other becomes a copy beside it. */
  restore(original: string, draft: Draft): { path: string; stored: Promise<boolean> } {
    const path = this.isUnsaved(original) ? this.#copyPath(original, "restored") : original;
    return { path, stored: this.#keep(path, path === original ? draft : { text: draft.text, base: null }) };
  }

  /** Stores the drafts that could not be stored earlier, and looks at the drafts of other tabs. */
  async syncDrafts(): Promise<void> {
    const { draftStore } = this;
    await draftStore.retry();
    const listing = await draftStore.list();
    const stored = new Set(listing.records.flatMap(({ tab, path }) => (tab === draftStore.tab.id ? path : [])));
    // While this tab has no server, a tab on another port counts it as closed, and takes its drafts.
    for (const [path, draft] of this.#drafts.value) if (!stored.has(path)) draftStore.put(path, draft);
    this.otherTabs.update(listing);
  }

  /** The files in a folder and below, by their paths from it. */
  filesIn(folder: string): Files {
    const inside = this.paths.value.filter((path) => path.startsWith(folder));
    return Object.fromEntries(inside.map((path) => [path.slice(folder.length), this.text(path) as string]));
  }

  /** Whether a file or a folder has this path, in any case of letters, as some disks would see it. */
  isTaken(path: string, ignored: readonly string[] = []): boolean {
    return [...this.paths.value, ...Object.keys(this.project.unreadable)].some(
      (each) => isWithin(path.toLowerCase(), each.toLowerCase()) && !ignored.includes(each),
    );
  }

  /** Puts files, unsaved, into a folder that is new or holds just these, and returns it. Nothing is overwritten. */
  adopt(name: string, files: Files, preview?: Draft["preview"]): string {
    const holdsThem = (folder: string): boolean =>
      Object.entries(files).every(([path, text]) => this.text(`${folder}/${path}`) === text);
    const folder = firstUnusedName(
      (n) => (n ? `${name}-${n}` : name),
      (each) => this.isTaken(each) && !holdsThem(each),
    );
    batch(() => {
      for (const [path, text] of Object.entries(files)) {
        if (preview) this.preview(`${folder}/${path}`, text, preview);
        else this.edit(`${folder}/${path}`, text);
      }
    });
    return `${folder}/`;
  }

  /** Saves the changed files in a folder, and gives a sentence for each that failed. A conflict shows in `conflicts`. */
  save(folder = ""): Promise<string[]> {
    return this.#inTurn(async () => {
      const problems: string[] = [];
      for (const path of this.unsaved.filter((each) => each.startsWith(folder))) {
        const draft = this.#drafts.value.get(path);
        if (draft?.preview) this.#endPreview(topOf(path));
        const reason = draft && (await this.#write(path, draft.text, draft.base));
        if (reason) problems.push(`${path} was not saved: ${reason}.`);
      }
      return problems;
    });
  }

  /** Gives a sentence if the file could not be removed. */
  remove(path: string): Promise<string | undefined> {
    return this.#inTurn(async () => {
      const saved = this.savedText(path);
      if (saved === undefined) return void this.#keep(path, undefined);
      const reason = await this.#write(path, null, saved);
      return reason && `${path} was not removed: ${reason}.`;
    });
  }

  /** Renames a file or a folder. Unsaved text goes along, and stays unsaved. Gives a sentence if that failed. */
  move(request: MoveRequest): Promise<string | undefined> {
    return this.#inTurn(async () => {
      const moved = this.paths.value.filter((path) => isWithin(request.from, path));
      const isSaved = moved.some((path) => this.#saved.value.has(path));
      const reason = this.#objectionTo(request, moved) ?? (isSaved && reasonOf(await this.store.move(request)));
      if (reason) return `${request.from} was not renamed: ${reason}.`;
      batch(() => {
        this.#saved.value = new Map(Array.from(this.#saved.value, ([path, text]) => [movedPath(request, path), text]));
        for (const [path, { text, base }] of this.#drafts.value) {
          if (!moved.includes(path)) continue;
          this.#keep(movedPath(request, path), { text, base });
          this.#keep(path, undefined);
        }
        this.#endPreview(topOf(request.from));
      });
      return undefined;
    });
  }

  /** Keeps one side under the file's name, and the other beside it. It returns that copy's path. */
  settle({ path, theirs }: Conflict, keep: "mine" | "theirs"): string | undefined {
    const mine = this.text(path) as string;
    const other = keep === "mine" ? theirs : mine;
    const copy = this.#copyPath(path, keep === "mine" ? "theirs" : "mine");
    if (other !== null) this.edit(copy, other);
    this.#keep(path, keep === "mine" ? { text: mine, base: theirs } : undefined);
    return other === null ? undefined : copy;
  }

  /** Takes in what has changed elsewhere, and gives the paths whose text in the editor is now different. */
  refresh(): Promise<string[]> {
    return this.#inTurn(async () => {
      const { files } = await this.store.load();
      const before = new Map(this.paths.value.map((path) => [path, this.text(path)]));
      this.#setSaved(files);
      return [...new Set([...before.keys(), ...this.paths.value])].filter(
        (path) => before.get(path) !== this.text(path),
      );
    });
  }

  /** Also drops each draft that is now saved, and each unchanged example that another tab has saved. */
  #setSaved(files: Files): void {
    batch(() => {
      this.#saved.value = new Map(Object.entries(files));
      for (const [path, { preview }] of this.#drafts.value)
        if (!this.isUnsaved(path) || (preview === "example" && Object.hasOwn(files, path))) this.#keep(path, undefined);
    });
  }

  #objectionTo(request: MoveRequest, moved: readonly string[]): string | undefined {
    const { from, to } = request;
    if (!moved.every((path) => isProjectPath(movedPath(request, path))))
      return moved.includes(from)
        ? `${to} is no name for a scene, a script, a model or a recording`
        : `${to} is no name for a folder`;
    if (isWithin(from, to)) return `${to} is inside it`;
    return this.isTaken(to, moved) ? `${to} is taken` : undefined;
  }

  #copyPath(path: string, label: string): string {
    const suffix = nameOf(path).slice(stemOf(path).length);
    return firstUnusedName(
      (n) => `${folderOf(path)}${stemOf(path)}-${label}${n}${suffix}`,
      (each) => this.isTaken(each),
    );
  }

  #endPreview(top: string): void {
    for (const [path, { preview, ...draft }] of this.#drafts.value)
      if (preview && topOf(path) === top) this.#keep(path, draft);
  }

  /** Gives the reason if the store refuses. */
  async #write(path: string, text: string | null, base: string | null): Promise<string | undefined> {
    const result = await this.store.save({ path, text, base });
    // The user may have typed on meanwhile, even back to the text that was saved before.
    const now = this.text(path);
    batch(() => {
      if (result.status === "conflict") this.#saved.value = changed(this.#saved.value, path, result.current);
      if (result.status !== "saved") return;
      this.#saved.value = changed(this.#saved.value, path, text);
      this.#keep(path, now === undefined || text === null || now === text ? undefined : { text: now, base: text });
    });
    return reasonOf(result);
  }

  #keep(path: string, draft: Draft | undefined): Promise<boolean> {
    this.#drafts.value = changed(this.#drafts.value, path, draft);
    return this.draftStore.put(path, draft);
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const done = this.#queue.then(work);
    this.#queue = done.catch(() => {});
    return done;
  }
}
