import { effect, signal, untracked } from "@preact/signals";
import type { LineMarker } from "../status/line-marker";
import type { Workspace } from "../workspace/workspace";

/** The files that are open in the code pane. */
export class Documents {
  readonly tabs = signal<readonly string[]>([]);
  /** A new object at each request, so that the same line can be shown twice. */
  readonly shown = signal<{ readonly path: string; readonly line?: number } | undefined>(undefined);
  readonly markers = signal<readonly LineMarker[]>([]);

  constructor(private readonly workspace: Workspace) {
    // A tab closes when its file is removed, by any means.
    effect(() => {
      const paths = workspace.paths.value;
      untracked(() => {
        for (const path of this.tabs.value) if (!paths.includes(path)) this.close(path);
      });
    });
  }

  show(path: string, line?: number): void {
    if (this.workspace.text(path) === undefined) return;
    if (!this.tabs.value.includes(path)) this.tabs.value = [...this.tabs.value, path];
    this.shown.value = { path, line };
  }

  /** Replaces all tabs with these files, and shows the first. */
  reset(paths: readonly string[]): void {
    this.tabs.value = [...new Set(paths)].filter((path) => this.workspace.text(path) !== undefined);
    this.shown.value = this.tabs.value.length ? { path: this.tabs.value[0] } : undefined;
  }

  /** The file's unsaved edits are kept. */
  close(path: string): void {
    const at = this.tabs.value.indexOf(path);
    this.tabs.value = this.tabs.value.filter((other) => other !== path);
    const next = this.tabs.value[Math.max(0, at - 1)];
    if (this.shown.value?.path === path) this.shown.value = next === undefined ? undefined : { path: next };
  }
}
