import { computed, signal } from "@preact/signals";
import type { Draft, DraftListing, DraftRecord } from "../project/project";
import type { DraftStore } from "./draft-store";

/** This tab's version of the files. */
interface OwnFiles {
  text(path: string): string | undefined;
  savedText(path: string): string | undefined;
  isUnsaved(path: string): boolean;
  restore(path: string, draft: Draft): { path: string; stored: Promise<boolean> };
}

/** The drafts of another tab that differ from this tab's files. */
export interface OtherTab {
  readonly id: string;
  readonly isOpen: boolean;
  readonly records: readonly DraftRecord[];
}

/** Tracks the drafts of the project's other tabs, both open and closed. */
export class OtherTabs {
  readonly #listing = signal<DraftListing>({ records: [], openTabs: [] });

  /** The tab with the latest edit comes first. */
  readonly all = computed((): OtherTab[] => {
    const { records, openTabs } = this.#listing.value;
    const wanted = records.filter(
      (record) => !this.#isRedundant(record) && !(record.draft?.preview && openTabs.includes(record.tab)),
    );
    return Array.from(new Set(wanted.map(({ tab }) => tab)), (id) => ({
      id,
      isOpen: openTabs.includes(id),
      records: wanted.filter(({ tab }) => tab === id),
    }));
  });

  constructor(
    private readonly workspace: OwnFiles,
    private readonly store: DraftStore,
  ) {}

  /** Replaces the listing, and deletes the redundant drafts of closed tabs. */
  update({ records, openTabs }: DraftListing): void {
    const others = records.filter(({ tab }) => tab !== this.store.tab.id);
    const redundant = others.filter((record) => !openTabs.includes(record.tab) && this.#isRedundant(record));
    this.#listing.value = { records: others.filter((record) => !redundant.includes(record)), openTabs };
    if (this.store.unstored.value.length === 0) for (const record of redundant) this.store.delete(record);
  }

  /**
   * For each file with no draft in this tab, takes over the latest draft from a closed tab. Returns the files' paths.
   */
  async restoreClosed(): Promise<string[]> {
    const restored: string[] = [];
    for (const tab of this.all.value.filter(({ isOpen }) => !isOpen)) {
      const records = tab.records.filter(({ path }) => !this.workspace.isUnsaved(path));
      restored.push(...(await this.restore({ ...tab, records })));
    }
    return restored;
  }

  /** Moves a closed tab's drafts to this tab, or copies an open tab's. Returns their paths in this tab. */
  restore({ isOpen, records }: OtherTab): Promise<string[]> {
    this.#forget(records);
    return Promise.all(
      records.map(async (record) => {
        const { path, stored } = this.workspace.restore(record.path, record.draft as Draft);
        if ((await stored) && !isOpen) await this.store.delete(record);
        return path;
      }),
    );
  }

  discard({ records }: OtherTab): void {
    this.#forget(records);
    for (const record of records) this.store.delete(record);
  }

  #forget(gone: readonly DraftRecord[]): void {
    const { records, openTabs } = this.#listing.value;
    this.#listing.value = { records: records.filter((record) => !gone.includes(record)), openTabs };
  }

  /** A draft is redundant if this tab has its text, or if it is an unchanged example, which can be opened again. */
  #isRedundant({ path, draft }: DraftRecord): boolean {
    const texts = [this.workspace.text(path), this.workspace.savedText(path)];
    return draft?.preview === "example" || texts.includes(draft?.text);
  }
}
