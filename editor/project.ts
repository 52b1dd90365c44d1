/** What `tickchip edit` serves at `api/project`. Paths are from the project's folder, with `/`. */
export interface Project {
  readonly name: string;
  readonly writable: boolean;
  /** The scene or script to open first. */
  readonly first?: string;
  readonly files: Record<string, string>;
  /** Why each of the other files could not be read. */
  readonly unreadable: Record<string, string>;
}

export interface SaveRequest {
  readonly path: string;
  readonly text: string;
  /** The text that this replaces, or null for a new file. If the disk has something else, the save is refused. */
  readonly base: string | null;
}

export type SaveResult =
  | { readonly status: "saved" }
  | { readonly status: "conflict"; readonly current: string | null }
  | { readonly status: "failed"; readonly reason: string };
