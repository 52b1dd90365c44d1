import type { ReadonlySignal } from "@preact/signals";

/** Paths are from the project's folder, with `/`. */
export type Files = Readonly<Record<string, string>>;

/** The id of the project that is kept in the browser. */
export const BROWSER_PROJECT = "browser";

/** What `tickchip edit` serves at `api/project`. */
export interface Project {
  /** Tells this project's saves and drafts from another's. */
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

/** Renames a file or a folder. A folder's path has no `/` at its end. */
export interface MoveRequest {
  readonly from: string;
  readonly to: string;
}

export type SaveResult =
  | { readonly status: "saved" }
  | { readonly status: "conflict"; readonly current: string | null }
  | { readonly status: "failed"; readonly reason: string };

/** An edit that is not saved yet. */
export interface Draft {
  readonly text: string;
  /** The saved text that the edit began from, or null for a new file. */
  readonly base: string | null;
  /** Set for a file of an example or a link that the user has opened and not changed. */
  readonly preview?: "example" | "link";
}

/** A draft as it is stored. The project, the tab and the path together identify it. */
export interface DraftRecord {
  readonly version: number;
  readonly project: string;
  readonly tab: string;
  readonly path: string;
  /** In milliseconds since 1970. A record never replaces a later one. */
  readonly time: number;
  /** Null deletes the stored draft. */
  readonly draft: Draft | null;
}

export interface DraftListing {
  readonly records: readonly DraftRecord[];
  /** The ids of the tabs that are still open. */
  readonly openTabs: readonly string[];
}

/** Keeps drafts outside the browser, whose own storage is separate for each port. Both methods may reject. */
export interface DraftServer {
  list(): Promise<DraftListing>;
  put(record: DraftRecord): Promise<void>;
}

/** Why a folder's server cannot save this project at present. */
export type Outage = { readonly kind: "stopped" } | { readonly kind: "other project"; readonly name: string };

/** Where a project's files are kept. */
export interface Store {
  readonly kind: "folder" | "browser";
  readonly draftServer?: DraftServer;
  readonly outage?: ReadonlySignal<Outage | undefined>;
  load(): Promise<Project>;
  save(request: SaveRequest): Promise<SaveResult>;
  move(request: MoveRequest): Promise<SaveResult>;
  /** Calls back when something else may have changed the files. Returns the function that ends the watch. */
  watch(tab: string, changed: () => void): () => void;
}
