import { EXAMPLE_FILES, FIRST_EXAMPLE } from "./examples";
import type { SaveResult, Store } from "./project";
import { NewerFormat, Shelf } from "./shelf";

/** A null text stands for a file that has been removed. */
const shelf = new Shelf<{ text: string | null }>("files");

const tabs = new BroadcastChannel("tickchip-files");

const original = (path: string): string | null => (Object.hasOwn(EXAMPLE_FILES, path) ? EXAMPLE_FILES[path] : null);

/** The examples, and over them whatever the user has saved in this browser. */
export const browserStore: Store = {
  kind: "browser",

  async load() {
    const unreadable: Record<string, string> = {};
    const own = await shelf.all().catch((error) => {
      if (error instanceof NewerFormat) throw error;
      unreadable["Your saved work"] = "this browser's storage is switched off";
      return new Map<string, { text: string | null }>();
    });
    const texts = new Map([
      ...Object.entries(EXAMPLE_FILES),
      ...Array.from(own, ([path, { text }]) => [path, text] as const),
    ]);
    const files = Object.fromEntries([...texts].filter((entry): entry is [string, string] => entry[1] !== null));
    return { id: "browser", name: "This browser", first: FIRST_EXAMPLE, files, unreadable };
  },

  async save({ path, text, base }) {
    let result: SaveResult = { status: "saved" };
    try {
      await shelf.change(path, (old) => {
        const current = old ? old.text : original(path);
        if (current === base || current === text) return { text };
        result = { status: "conflict", current };
        return { text: current };
      });
    } catch (error) {
      return { status: "failed", reason: `the browser would not store it (${(error as Error).message})` };
    }
    tabs.postMessage(path);
    return result;
  },

  watch(changed) {
    tabs.onmessage = changed;
  },
};
