import type { Store } from "./project";

/** A folder on disk, through `tickchip edit`. */
export const folderStore: Store = {
  kind: "folder",

  async load() {
    const response = await fetch("api/project");
    const body = await response.json();
    if (!response.ok) throw new Error(body.error);
    return body;
  },

  async save(request) {
    try {
      const response = await fetch("api/file", { method: "PUT", body: JSON.stringify(request) });
      const { error, current } = await response.json();
      if (response.ok) return { status: "saved" };
      return response.status === 409 ? { status: "conflict", current } : { status: "failed", reason: error };
    } catch {
      return { status: "failed", reason: "tickchip edit is no longer running" };
    }
  },

  watch(changed) {
    new EventSource("api/changes").onmessage = changed;
  },
};
