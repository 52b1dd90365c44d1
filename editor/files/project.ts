/** Paths are from the project's folder, with `/`. */
export type Files = Readonly<Record<string, string>>;

/** What `tickchip edit` serves at `api/project`. */
export interface Project {
  /** Tells this project's unsaved edits from another's. */
  readonly id: string;
  readonly name: string;
  /** The scene or script to open first. */
  readonly first?: string;
  readonly files: Files;
  /** Why each of the other files could not be read. */
  readonly unreadable: Files;
}

export interface SaveRequest {
  readonly path: string;
  /** Null removes the file. */
  readonly text: string | null;
  /** The text that this replaces, or null for a new file. If the store has something else, the save is refused. */
  readonly base: string | null;
}

export type SaveResult =
  | { readonly status: "saved" }
  | { readonly status: "conflict"; readonly current: string | null }
  | { readonly status: "failed"; readonly reason: string };

/** Where a project's files are kept. */
export interface Store {
  readonly kind: "folder" | "browser";
  load(): Promise<Project>;
  save(request: SaveRequest): Promise<SaveResult>;
  /** Calls back when something else may have changed the files. */
  watch(changed: () => void): void;
}
