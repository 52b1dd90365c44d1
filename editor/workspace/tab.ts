/** The identity of a browser tab. A tab keeps its id across a reload, and a duplicated tab gets a new id. */

const LOCK_PREFIX = "tickchip-tab-";

export interface Tab {
  readonly id: string;
  /** False after a reload. */
  readonly isNew: boolean;
  /** The entry that was open before the reload. Set it to the entry that is open now. */
  entry?: string;
}

/** `crypto.randomUUID` exists only on secure origins. */
export const newTabId = (): string => crypto.getRandomValues(new BigUint64Array(1))[0].toString(16);

function withSession<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(sessionStorage);
  } catch {
    // Storage is disabled, so every page load counts as a new tab.
    return undefined;
  }
}

/**
 * A duplicated tab gets a copy of `sessionStorage`, so the id is stored there only from `pagehide` to the next load.
 */
export async function claimTab(project: string): Promise<Tab> {
  const key = `tickchip.tab.${project}`;
  const before = withSession((storage) => JSON.parse(storage.getItem(key) ?? "{}").value);
  const tab: Tab = { id: before?.id ?? newTabId(), isNew: !before, entry: before?.entry };
  const forget = (): void => withSession((storage) => storage.removeItem(key));
  forget();
  addEventListener("pageshow", forget);
  addEventListener("pagehide", () =>
    withSession((storage) =>
      storage.setItem(key, JSON.stringify({ version: 1, value: { id: tab.id, entry: tab.entry } })),
    ),
  );
  // The browser releases the lock when the page closes or crashes.
  await new Promise<unknown>((granted) => {
    const holding = navigator.locks?.request(
      LOCK_PREFIX + tab.id,
      { mode: "shared" },
      () => new Promise(() => granted(true)),
    );
    Promise.resolve(holding).then(granted, granted);
  });
  return tab;
}

/** The ids of this origin's open tabs. The list is empty on an insecure origin, which has no Web Locks. */
export async function openTabs(): Promise<string[]> {
  const locks = await navigator.locks?.query().catch(() => undefined);
  return (locks?.held ?? []).flatMap(({ name = "" }) =>
    name.startsWith(LOCK_PREFIX) ? name.slice(LOCK_PREFIX.length) : [],
  );
}
