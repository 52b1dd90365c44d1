import { createHash, randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { z } from "zod";
import type { DraftListing, DraftRecord } from "../../editor/project/project";
import { isProjectPath } from "../../runtime/text/index";
import { replaceFile } from "../files/output-files";

export const tabId = z.string().regex(/^[0-9a-f]{1,32}$/);

export const draftRecord = z.strictObject({
  version: z.literal(2),
  project: z.string().regex(/^[0-9a-f]{64}$/),
  tab: tabId,
  path: z.string().refine(isProjectPath),
  time: z.number(),
  draft: z
    .strictObject({ text: z.string(), base: z.string().nullable(), preview: z.enum(["example", "link"]).optional() })
    .nullable(),
});

const namesIn = (folder: string): string[] => (existsSync(folder) ? readdirSync(folder) : []);

/** Drafts may be private, so only their owner may read the folders. */
const makeFolder = (folder: string): unknown => mkdirSync(folder, { recursive: true, mode: 0o700 });

function readRecord(file: string): DraftRecord | undefined {
  try {
    return JSON.parse(readFileSync(file, "utf8"));
  } catch {
    return undefined;
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/**
 * Stores the unsaved edits of all projects in the user's state folder. All of a user's `tickchip edit` processes share
 * that folder.
 */
export class DraftFolder {
  readonly #root = join(process.env.XDG_STATE_HOME || join(homedir(), ".local", "state"), "tickchip");
  /** Contains one empty marker file, `TAB.PID.RANDOM`, for each connection from a browser tab to a server. */
  readonly #tabs = join(this.#root, "tabs");
  readonly #ownMarkers = new Set<string>();

  list(project: string): DraftListing {
    const folder = this.#folderOf(project);
    const files = namesIn(folder).filter((name) => name.endsWith(".json"));
    return { records: files.flatMap((name) => readRecord(join(folder, name)) ?? []), openTabs: this.#openTabs() };
  }

  put(record: DraftRecord): void {
    const folder = this.#folderOf(record.project);
    const file = join(folder, `${record.tab}-${createHash("sha256").update(record.path).digest("hex")}.json`);
    if ((readRecord(file)?.time ?? 0) > record.time) return;
    if (record.draft) {
      makeFolder(folder);
      replaceFile(file, JSON.stringify(record));
    } else rmSync(file, { force: true });
  }

  /** Marks a tab as open, until the returned function is called or this process ends. */
  markOpen(tab: string): () => void {
    const marker = `${tab}.${process.pid}.${randomUUID()}`;
    try {
      makeFolder(this.#tabs);
      writeFileSync(join(this.#tabs, marker), "");
      this.#ownMarkers.add(marker);
    } catch {
      // If the state folder is not writable, drafts cannot be stored there either, and the browser keeps them.
    }
    return () => {
      try {
        if (this.#ownMarkers.delete(marker)) rmSync(join(this.#tabs, marker));
      } catch {
        // The next listing removes the marker.
      }
    };
  }

  /** Also removes the markers of servers that have exited. An exited server may have had this process's id. */
  #openTabs(): string[] {
    return namesIn(this.#tabs).flatMap((marker) => {
      const [tab, pid] = marker.split(".");
      if (Number(pid) === process.pid ? this.#ownMarkers.has(marker) : isRunning(Number(pid))) return tab;
      rmSync(join(this.#tabs, marker), { force: true });
      return [];
    });
  }

  #folderOf(project: string): string {
    return join(this.#root, "drafts", project);
  }
}
