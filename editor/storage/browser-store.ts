import { EXAMPLE_FILES, FIRST_EXAMPLE } from "../project/examples";
import { isWithin, movedPath } from "../project/paths";
import { BROWSER_PROJECT, type SaveResult, type Store } from "../project/project";
import { emptyIfUnavailable, VersionedStore } from "./versioned-store";

/** A null text marks an example's file as removed. */
const savedFiles = new VersionedStore<{ text: string | null }>("files", 1);

const tabs = new BroadcastChannel("tickchip-files");

const exampleText = (path: string): string | null => (Object.hasOwn(EXAMPLE_FILES, path) ? EXAMPLE_FILES[path] : null);

const reasonFor = (error: Error | null): string =>
  error?.name === "QuotaExceededError"
    ? "this browser's storage is full"
    : `the browser refused to store it (${error?.message})`;

/** The examples, overlaid with the files that the user has saved in this browser. */
export const browserStore: Store = {
  kind: "browser",

  async load() {
    const unreadable: Record<string, string> = {};
    const saved = await savedFiles.all().catch((error) => {
      unreadable["Your saved work"] = "this browser's storage is disabled";
      return emptyIfUnavailable(error);
    });
    const texts = new Map([
      ...Object.entries(EXAMPLE_FILES),
      ...Array.from(saved, ([path, { text }]) => [path, text] as const),
    ]);
    const files = Object.fromEntries([...texts].filter((entry): entry is [string, string] => entry[1] !== null));
    return { id: BROWSER_PROJECT, name: "This browser", first: FIRST_EXAMPLE, files, unreadable };
  },

  async save({ path, text, base }) {
    let result: SaveResult = { status: "saved" };
    try {
      await savedFiles.change(path, (old) => {
        const current = old ? old.text : exampleText(path);
        if (current === base || current === text)
          return text === null && exampleText(path) === null ? undefined : { text };
        result = { status: "conflict", current };
        return old;
      });
    } catch (error) {
      return { status: "failed", reason: reasonFor(error as Error | null) };
    }
    tabs.postMessage(path);
    return result;
  },

  /** The old files are removed only after all the new ones are stored. */
  async move(request) {
    const moved = Object.entries((await this.load()).files).filter(([path]) => isWithin(request.from, path));
    const saves = [
      ...moved.map(([path, text]) => ({ path: movedPath(request, path), text, base: null })),
      ...moved.map(([path, base]) => ({ path, text: null, base })),
    ];
    for (const save of saves) {
      const result = await this.save(save);
      if (result.status !== "saved") return result;
    }
    return { status: "saved" };
  },

  watch(_tab, changed) {
    tabs.addEventListener("message", changed);
    // Another tab may have saved since the files were loaded.
    queueMicrotask(changed);
    return () => tabs.removeEventListener("message", changed);
  },
};
