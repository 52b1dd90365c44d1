/**
 * A closing page aborts its IndexedDB writes, so it backs up its pending draft records in `localStorage`, which is
 * synchronous. The next page to open stores the records, and removes the backup.
 */
import type { DraftRecord } from "../project/project";

/** Users' browsers hold keys with this prefix, so it cannot change. */
const prefixFor = (project: string): string => `tickchip.journal.${project}.`;

export function backUpRecords(project: string, tab: string, records: readonly DraftRecord[]): void {
  try {
    if (records.length > 0) localStorage.setItem(prefixFor(project) + tab, JSON.stringify(records));
  } catch {
    // Storage is full or disabled. The page is already closing, so nothing can be reported.
  }
}

export function readBackups(project: string): { records: DraftRecord[]; remove(): void }[] {
  try {
    return Object.entries(localStorage)
      .filter(([key]) => key.startsWith(prefixFor(project)))
      .map(([key, text]) => ({ records: JSON.parse(text), remove: () => localStorage.removeItem(key) }));
  } catch {
    return [];
  }
}
