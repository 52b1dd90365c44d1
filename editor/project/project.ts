import type { ReadonlySignal } from "@preact/signals";

/** Text by path. Paths are relative to the project's folder, and use `/`. */
export type Files = Readonly<Record<string, string>>;

export function areSameFiles(a: Files, b: Files): boolean {
  const paths = Object.keys(a);
  return paths.length === Object.keys(b).length && paths.every((path) => a[path] === b[path]);
}

/** The id of the project that is kept in the browser. */
export const BROWSER_PROJECT = "browser";

/** The response of `tickchip edit` at `api/project`. */
export interface Project {
  /** Distinguishes this project's saves and drafts from another's. */
  readonly id: string;
  readonly name: string;
  /** The scene or script to open first. */
  readonly first?: string;
  readonly files: Files;
  /** The reason that each unreadable file could not be read, by path. */
  readonly unreadable: Files;
}

export interface SaveRequest {
  readonly path: string;
  /** Null removes the file. */
  readonly text: string | null;
  /**
   * The text that the save replaces, or null for a new file. If the store has any other text, the save is a conflict.
   */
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
  /** Set for a file from an example or a share link that the user has opened and not changed. */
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

/** Stores drafts outside the browser, because browser storage is separate for each port. Both methods may reject. */
export interface DraftServer {
  list(): Promise<DraftListing>;
  put(record: DraftRecord): Promise<void>;
}

/** Why a folder's server cannot save this project at present. */
export type ServerOutage = { readonly kind: "stopped" } | { readonly kind: "other project"; readonly name: string };

/** Where a project's files are kept. */
export interface Store {
  readonly kind: "folder" | "browser";
  readonly draftServer?: DraftServer;
  readonly outage?: ReadonlySignal<ServerOutage | undefined>;
  load(): Promise<Project>;
  save(request: SaveRequest): Promise<SaveResult>;
  move(request: MoveRequest): Promise<SaveResult>;
  /**
   * Calls `changed` when another tab or program may have changed the files. Returns the function that ends the watch.
   */
  watch(tab: string, changed: () => void): () => void;
}
