import { batch, computed, signal } from "@preact/signals";
import {
  isProjectPath,
  isRecordingName,
  isSceneName,
  isScriptName,
  MAX_FOLDER_FILES,
  MAX_FOLDER_SIZE,
} from "../../runtime/text/index";
import { firstUnusedName, folderOf, isWithin, movedPath, nameOf, stemOf, topFolderOf } from "../project/paths";
import type { Draft, Files, MoveRequest, Project, SaveResult, Store } from "../project/project";
import { SerialQueue } from "../scheduling/serial-queue";
import { DraftStore } from "./draft-store";
import { OtherTabs } from "./other-tabs";
import { claimTab } from "./tab";

/** A file that has changed both in this tab and in the store. `theirs` is null if the store's file was removed. */
export interface Conflict {
  readonly path: string;
  readonly theirs: string | null;
}

const withEntry = <V>(map: ReadonlyMap<string, V>, key: string, value: V | null | undefined): Map<string, V> => {
  const copy = new Map(map);
  if (value === null || value === undefined) copy.delete(key);
  else copy.set(key, value);
  return copy;
};

const failureOf = (result: SaveResult): string | undefined =>
  result.status === "failed" ? result.reason : result.status === "conflict" ? "it has changed elsewhere" : undefined;

/** The project's files: the saved text of each, and this tab's drafts. */
export class Workspace {
  readonly otherTabs: OtherTabs;
  readonly #saved = signal<ReadonlyMap<string, string>>(new Map());
  readonly #drafts = signal<ReadonlyMap<string, Draft>>(new Map());
  /** The entry's top folder. A preview counts as unsaved only if it is in this folder. */
  readonly #openFolder = signal("");
  /** Serialises access to the store. Otherwise one operation could mistake another's write for an external change. */
  readonly #queue = new SerialQueue();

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
    const records = listing.records.filter((record) => record.tab === tab.id);
    workspace.#drafts.value = new Map(records.map(({ path, draft }) => [path, draft as Draft]));
    workspace.#setSaved(project.files);
    workspace.otherTabs.update(listing);
    return workspace;
  }

  /** The possible entries: scenes, recordings, and the scripts that are under no scene's folder. */
  get runnable(): string[] {
    const paths = this.paths.value;
    const scenes = paths.filter(isSceneName);
    const isStandalone = (path: string): boolean =>
      path === this.project.first || !scenes.some((scene) => path.startsWith(folderOf(scene)));
    return [
      ...scenes,
      ...paths.filter(isRecordingName),
      ...paths.filter((path) => isScriptName(path) && !path.endsWith(".d.ts") && isStandalone(path)),
    ];
  }

  /** The files that `save` writes. */
  get unsaved(): string[] {
    return [...this.#drafts.value]
      .filter(
        ([path, { preview }]) => this.isUnsaved(path) && (!preview || topFolderOf(path) === this.#openFolder.value),
      )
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
      this.#setDraft(path, text === saved ? undefined : { text, base: old && old.text !== saved ? old.base : saved });
      this.#endPreview(topFolderOf(path));
    });
  }

  /** Adds a file as a preview, which becomes an ordinary draft when any file in its top folder is edited or saved. */
  preview(path: string, text: string, preview: Draft["preview"]): void {
    if (this.text(path) === undefined) this.#setDraft(path, { text, base: null, preview });
  }

  /** Records which entry is open, and drops the unchanged examples in other folders. */
  setOpenEntry(entry: string): void {
    batch(() => {
      this.#openFolder.value = topFolderOf(entry);
      for (const [path, { preview }] of this.#drafts.value)
        if (preview === "example" && topFolderOf(path) !== topFolderOf(entry)) this.#setDraft(path, undefined);
    });
  }

  /** Adds another tab's draft. If this tab has a draft of the same file, the other draft becomes a copy beside it. */
  restore(original: string, draft: Draft): { path: string; stored: Promise<boolean> } {
    const path = this.isUnsaved(original) ? this.#copyPath(original, "restored") : original;
    return { path, stored: this.#setDraft(path, path === original ? draft : { text: draft.text, base: null }) };
  }

  /** Retries the drafts that could not be stored earlier, and refreshes the list of other tabs' drafts. */
  async syncDrafts(): Promise<void> {
    const { draftStore } = this;
    await draftStore.retry();
    const listing = await draftStore.list();
    const stored = new Set(listing.records.flatMap(({ tab, path }) => (tab === draftStore.tab.id ? path : [])));
    // While this tab's server is down, a tab on another port sees this one as closed and may take its drafts.
    // Any draft that is missing from the listing is therefore stored again.
    for (const [path, draft] of this.#drafts.value) if (!stored.has(path)) draftStore.put(path, draft);
    this.otherTabs.update(listing);
  }

  /** The files in a folder and below, by their paths from it. */
  filesIn(folder: string): Files {
    const inside = this.paths.value.filter((path) => path.startsWith(folder));
    return Object.fromEntries(inside.map((path) => [path.slice(folder.length), this.text(path) as string]));
  }

  /** Whether a file or folder has this path. The comparison ignores case, as some file systems do. */
  isTaken(path: string, ignored: readonly string[] = []): boolean {
    return [...this.paths.value, ...Object.keys(this.project.unreadable)].some(
      (each) => isWithin(path.toLowerCase(), each.toLowerCase()) && !ignored.includes(each),
    );
  }

  /**
   * Adds unsaved files to a new folder, or to one that already has the same files. Nothing is overwritten.
   * Returns the folder.
   */
  addFolder(name: string, files: Files, preview?: Draft["preview"]): string {
    const folder = this.#folderFor(name, files);
    batch(() => {
      for (const [path, text] of Object.entries(files)) {
        if (preview) this.preview(`${folder}/${path}`, text, preview);
        else this.edit(`${folder}/${path}`, text);
      }
    });
    return `${folder}/`;
  }

  /**
   * Saves files in a new folder, unless a folder already has the same files. Nothing is overwritten. If a file cannot be
   * saved, the others are removed again, and the promise rejects with the reason.
   */
  createFolder(name: string, files: Files): Promise<{ folder: string; isNew: boolean }> {
    return this.#queue.run(async () => {
      const folder = `${this.#folderFor(name, files)}/`;
      if (this.isTaken(folder.slice(0, -1))) return { folder, isNew: false };
      this.#checkRoomFor(Object.values(files));
      // Scenes go last, so that a page that closes part of the way leaves no scene that lacks its files.
      const entries = Object.entries(files)
        .map(([path, text]) => [folder + path, text] as const)
        .sort(([a], [b]) => Number(isSceneName(a)) - Number(isSceneName(b)));
      for (const [i, [path, text]] of entries.entries()) {
        const reason = failureOf(await this.store.save({ path, text, base: null }));
        if (!reason) continue;
        let left = 0;
        for (const [saved, base] of entries.slice(0, i))
          if (failureOf(await this.store.save({ path: saved, text: null, base }))) left++;
        throw new Error(
          `${path} was not saved: ${reason}.${left ? ` Some files could not be removed from ${folder}.` : ""}`,
        );
      }
      this.#saved.value = new Map([...this.#saved.value, ...entries]);
      return { folder, isNew: true };
    });
  }

  /**
   * Saves the changed files in a folder. Returns a message for each failure. A conflict also appears in `conflicts`.
   */
  save(folder = ""): Promise<string[]> {
    return this.#queue.run(async () => {
      const problems: string[] = [];
      for (const path of this.unsaved.filter((each) => each.startsWith(folder))) {
        const draft = this.#drafts.value.get(path);
        if (draft?.preview) this.#endPreview(topFolderOf(path));
        const reason = draft && (await this.#write(path, draft.text, draft.base));
        if (reason) problems.push(`${path} was not saved: ${reason}.`);
      }
      return problems;
    });
  }

  /** Returns a message if the file could not be removed. */
  remove(path: string): Promise<string | undefined> {
    return this.#queue.run(async () => {
      const saved = this.savedText(path);
      if (saved === undefined) return void this.#setDraft(path, undefined);
      const reason = await this.#write(path, null, saved);
      return reason && `${path} was not removed: ${reason}.`;
    });
  }

  /** Renames a file or folder. Drafts move with their files, and stay unsaved. Returns a message on failure. */
  move(request: MoveRequest): Promise<string | undefined> {
    return this.#queue.run(async () => {
      const moved = this.paths.value.filter((path) => isWithin(request.from, path));
      const isSaved = moved.some((path) => this.#saved.value.has(path));
      const reason = this.#moveError(request, moved) ?? (isSaved && failureOf(await this.store.move(request)));
      if (reason) return `${request.from} was not renamed: ${reason}.`;
      batch(() => {
        this.#saved.value = new Map(Array.from(this.#saved.value, ([path, text]) => [movedPath(request, path), text]));
        for (const [path, { text, base }] of this.#drafts.value) {
          if (!moved.includes(path)) continue;
          this.#setDraft(movedPath(request, path), { text, base });
          this.#setDraft(path, undefined);
        }
        this.#endPreview(topFolderOf(request.from));
      });
      return undefined;
    });
  }

  /** Keeps one version under the file's name, and the other in a copy beside it. Returns the copy's path. */
  resolveConflict({ path, theirs }: Conflict, keep: "mine" | "theirs"): string | undefined {
    const mine = this.text(path) as string;
    const other = keep === "mine" ? theirs : mine;
    const copy = this.#copyPath(path, keep === "mine" ? "theirs" : "mine");
    if (other !== null) this.edit(copy, other);
    this.#setDraft(path, keep === "mine" ? { text: mine, base: theirs } : undefined);
    return other === null ? undefined : copy;
  }

  /** Reloads the files from the store. Returns the paths whose text in the editor has changed. */
  refresh(): Promise<string[]> {
    return this.#queue.run(async () => {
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
        if (!this.isUnsaved(path) || (preview === "example" && Object.hasOwn(files, path)))
          this.#setDraft(path, undefined);
    });
  }

  /** The first folder of this name, with any number, that is unused or already has these files. */
  #folderFor(name: string, files: Files): string {
    const hasSameFiles = (folder: string): boolean =>
      Object.entries(files).every(([path, text]) => this.text(`${folder}/${path}`) === text);
    return firstUnusedName(
      (n) => (n ? `${name}-${n}` : name),
      (each) => this.isTaken(each) && !hasSameFiles(each),
    );
  }

  /** Throws if more files would make the project's folder too large for the editor to open. */
  #checkRoomFor(added: readonly string[]): void {
    if (this.store.kind !== "folder") return;
    const texts = [...this.#saved.value.values(), ...added];
    if (texts.length > MAX_FOLDER_FILES || texts.reduce((sum, { length }) => sum + length, 0) > MAX_FOLDER_SIZE)
      throw new Error(
        `${this.project.name} would have more than the ${MAX_FOLDER_FILES} files or ${MAX_FOLDER_SIZE >> 20} MB that the editor opens.`,
      );
  }

  #moveError(request: MoveRequest, moved: readonly string[]): string | undefined {
    const { from, to } = request;
    if (!moved.every((path) => isProjectPath(movedPath(request, path))))
      return moved.includes(from)
        ? `${to} is not a valid name for a scene, a script, a model or a recording`
        : `${to} is not a valid folder name`;
    if (isWithin(from, to)) return `${to} is inside ${from}`;
    return this.isTaken(to, moved) ? `${to} already exists` : undefined;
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
      if (preview && topFolderOf(path) === top) this.#setDraft(path, draft);
  }

  /** Returns the reason if the store rejects the write. */
  async #write(path: string, text: string | null, base: string | null): Promise<string | undefined> {
    const result = await this.store.save({ path, text, base });
    // The user may have edited the file during the save, even back to its old saved text.
    const now = this.text(path);
    batch(() => {
      if (result.status === "conflict") this.#saved.value = withEntry(this.#saved.value, path, result.current);
      if (result.status !== "saved") return;
      this.#saved.value = withEntry(this.#saved.value, path, text);
      this.#setDraft(path, now === undefined || text === null || now === text ? undefined : { text: now, base: text });
    });
    return failureOf(result);
  }

  #setDraft(path: string, draft: Draft | undefined): Promise<boolean> {
    this.#drafts.value = withEntry(this.#drafts.value, path, draft);
    return this.draftStore.put(path, draft);
  }
}
