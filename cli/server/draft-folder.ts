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

/** The unsaved text of all projects, in the user's state folder. Every `tickchip edit` of one user shares it. */
export class DraftFolder {
  readonly #root = join(process.env.XDG_STATE_HOME || join(homedir(), ".local", "state"), "tickchip");
  /** Holds an empty file, `TAB.PID.RANDOM`, for each connection of a tab to a server. */
  readonly #tabs = join(this.#root, "tabs");
  readonly #ownMarks = new Set<string>();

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
    const mark = `${tab}.${process.pid}.${randomUUID()}`;
    try {
      makeFolder(this.#tabs);
      writeFileSync(join(this.#tabs, mark), "");
      this.#ownMarks.add(mark);
    } catch {
      // A state folder that takes no mark takes no drafts either, and the browser then keeps them.
    }
    return () => {
      try {
        if (this.#ownMarks.delete(mark)) rmSync(join(this.#tabs, mark));
      } catch {
        // The next listing removes the mark.
      }
    };
  }

  /** Also removes the marks of servers that have ended. One of those may have had this process's id. */
  #openTabs(): string[] {
    return namesIn(this.#tabs).flatMap((mark) => {
      const [tab, pid] = mark.split(".");
      if (Number(pid) === process.pid ? this.#ownMarks.has(mark) : isRunning(Number(pid))) return tab;
      rmSync(join(this.#tabs, mark), { force: true });
      return [];
    });
  }

  #folderOf(project: string): string {
    return join(this.#root, "drafts", project);
  }
}
