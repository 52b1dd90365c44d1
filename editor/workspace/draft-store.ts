import { signal } from "@preact/signals";
import { BROWSER_PROJECT, type Draft, type DraftListing, type DraftRecord, type DraftServer } from "../project/project";
import { SerialQueue } from "../scheduling/serial-queue";
import { checkVersion, emptyIfUnavailable, VersionedStore } from "../storage/versioned-store";
import { newTabId, openTabs, type Tab } from "./tab";
import { backUpRecords, readBackups } from "./unload-backup";

const VERSION = 2;

const keyOf = ({ project, tab, path }: DraftRecord): string => `${project}/${tab}/${path}`;

function checkVersions(records: readonly DraftRecord[]): void {
  for (const { path, version } of records) checkVersion(`A draft of ${path}`, version, VERSION);
}

/**
 * Stores the drafts of one project, separately for each tab. Every record is written to the browser first. With a
 * server, the browser is only an outbox: a record is deleted from it once the server has the record.
 */
export class DraftStore {
  /** The keys of the drafts that neither the browser nor the server would store. */
  readonly unstored = signal<readonly string[]>([]);
  readonly #browserStore = new VersionedStore<DraftRecord>("drafts", VERSION);
  /**
   * The latest record of each key that has not yet reached its destination.
   * The destination is the server if there is one, and otherwise the browser.
   */
  readonly #pending = new Map<string, DraftRecord>();
  readonly #requests = new SerialQueue();
  #time = 0;

  private constructor(
    private readonly project: string,
    readonly tab: Tab,
    private readonly server: DraftServer | undefined,
  ) {}

  /** Throws `NewerFormatError`. */
  static async open(project: string, tab: Tab, server?: DraftServer): Promise<DraftStore> {
    const store = new DraftStore(project, tab, server);
    await store.#migrate();
    if (server) await store.#sendOutbox();
    addEventListener("pagehide", () => backUpRecords(project, tab.id, [...store.#pending.values()]));
    return store;
  }

  /** Stores or deletes this tab's draft of a file. Returns whether that succeeded. */
  put(path: string, draft: Draft | undefined): Promise<boolean> {
    this.#time = Math.max(Date.now(), this.#time + 1);
    const { project, tab } = this;
    return this.#write({ version: VERSION, project, tab: tab.id, path, time: this.#time, draft: draft ?? null });
  }

  /** Deletes another tab's draft, unless that tab has changed it since. */
  async delete(record: DraftRecord): Promise<void> {
    await this.#write({ ...record, draft: null });
  }

  async retry(): Promise<void> {
    await Promise.all(Array.from(this.#pending.values(), (record) => this.#write(record)));
  }

  /** The drafts of all this project's tabs, latest first. Throws `NewerFormatError`. */
  async list(): Promise<DraftListing> {
    await this.#restoreBackups();
    // The browser is read before the server, so a record on its way from one to the other is not missed.
    const inBrowser = await this.#browserStore.all().catch(emptyIfUnavailable);
    const onServer = await this.server?.list().catch(() => undefined);
    const all = [...(onServer?.records ?? []), ...inBrowser.values(), ...this.#pending.values()];
    checkVersions(all);
    const own = all.filter(({ project }) => project === this.project).sort((a, b) => a.time - b.time);
    // The system clock may have been set back since the last record was written.
    this.#time = Math.max(this.#time, own.at(-1)?.time ?? 0);
    const latest = [...new Map(own.map((record) => [keyOf(record), record])).values()];
    return {
      records: latest.filter(({ draft }) => draft).sort((a, b) => b.time - a.time),
      openTabs: [...(await openTabs()), ...(onServer?.openTabs ?? [])],
    };
  }

  /** Version 1 had one draft for each path, in a database for each project. Each becomes a closed tab's draft. */
  async #migrate(): Promise<void> {
    const old = new VersionedStore<Draft>(`drafts-${this.project}`, 1);
    const common = { version: VERSION, project: this.project, tab: newTabId(), time: Date.now() };
    for (const [path, { text, base }] of await old.all().catch(emptyIfUnavailable)) {
      if (await this.#write({ ...common, path, draft: { text, base } }))
        await old.change(path, (now) => (now?.text === text ? undefined : now)).catch(() => {});
    }
  }

  async #restoreBackups(): Promise<void> {
    for (const { records, remove } of readBackups(this.project)) {
      checkVersions(records);
      if ((await Promise.all(records.map((record) => this.#write(record)))).every(Boolean)) remove();
    }
  }

  /** Sends the records that closed pages left in the outbox. A server accepts the records of any folder. */
  async #sendOutbox(): Promise<void> {
    const others = (await openTabs()).filter((id) => id !== this.tab.id);
    for (const [key, record] of await this.#browserStore.all().catch(emptyIfUnavailable))
      if (record.project !== BROWSER_PROJECT && !others.includes(record.tab)) this.#pending.set(key, record);
    await this.#send();
  }

  async #write(record: DraftRecord): Promise<boolean> {
    const key = keyOf(record);
    if ((this.#pending.get(key)?.time ?? 0) > record.time) return true;
    this.#pending.set(key, record);
    const inBrowser = await this.#writeToBrowser(record, this.server || record.draft ? record : undefined);
    if (inBrowser) this.#setUnstored(key, false);
    if (this.server) await this.#send();
    else if (inBrowser) this.#finish(record);
    const stored = inBrowser || this.#pending.get(key) !== record;
    if (!stored) this.#setUnstored(key, record.draft !== null);
    return stored;
  }

  /**
   * Replaces the browser's record of the same key, unless the stored record is later.
   * Returns whether the browser allowed the write.
   */
  #writeToBrowser(record: DraftRecord, replacement: DraftRecord | undefined): Promise<boolean> {
    return this.#browserStore
      .change(keyOf(record), (old) => (old && old.time > record.time ? old : replacement))
      .then(
        () => true,
        () => false,
      );
  }

  /** Sends one request at a time, so fast typing skips the texts in between. */
  #send(): Promise<void> {
    return this.#requests.run(async () => {
      for (const record of [...this.#pending.values()]) {
        try {
          await this.server?.put(record);
        } catch {
          continue;
        }
        this.#finish(record);
        await this.#writeToBrowser(record, undefined);
      }
    });
  }

  #finish(record: DraftRecord): void {
    const key = keyOf(record);
    if (this.#pending.get(key) !== record) return;
    this.#pending.delete(key);
    this.#setUnstored(key, false);
  }

  #setUnstored(key: string, isUnstored: boolean): void {
    const keys = this.unstored.peek();
    if (keys.includes(key) !== isUnstored)
      this.unstored.value = isUnstored ? [...keys, key] : keys.filter((other) => other !== key);
  }
}
