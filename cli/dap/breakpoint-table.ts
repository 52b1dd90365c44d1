import type { BreakpointRequest, Debugger } from "../../runtime/debug/index";
import type { ClientSource } from "./arguments";

export interface BreakpointState {
  readonly id: number;
  readonly line: number;
  readonly verified: boolean;
  readonly message?: string;
}

interface Entry {
  readonly source: ClientSource;
  readonly request: BreakpointRequest;
  state: BreakpointState;
  /** The debugger's own id, which differs after a restart. */
  debuggerId?: number;
}

const keyOf = ({ path, sourceReference }: ClientSource): unknown => sourceReference || path;

/** The client's source breakpoints. They may arrive before the launch, and they outlive a restart. */
export class BreakpointTable {
  readonly #bySource = new Map<unknown, Entry[]>();
  /** Every file that has had breakpoints. A file must be cleared in the debugger when its last one is removed. */
  readonly #files = new Set<string>();
  #lastId = 0;

  replace(source: ClientSource, requests: readonly BreakpointRequest[]): void {
    const old = new Map(this.#bySource.get(keyOf(source))?.map((entry) => [JSON.stringify(entry.request), entry]));
    const entries = requests.map((request): Entry => {
      const key = JSON.stringify(request);
      const id = old.get(key)?.state.id ?? ++this.#lastId;
      old.delete(key);
      return { source, request, state: { id, line: request.line, verified: false, message: "No program is running." } };
    });
    this.#bySource.set(keyOf(source), entries);
  }

  statesOf(source: ClientSource): BreakpointState[] {
    return (this.#bySource.get(keyOf(source)) ?? []).map(({ state }) => state);
  }

  /** Gives all the breakpoints to the debugger, and returns those whose state has changed. */
  install(target: Debugger, fileOf: (source: ClientSource) => string | undefined): BreakpointState[] {
    // Two sources may be one script: its file on disk, and an earlier version that the adapter serves.
    const byFile = new Map(Array.from(this.#files, (file): [string, Entry[]] => [file, []]));
    for (const entries of this.#bySource.values()) {
      const file = entries.length ? fileOf(entries[0].source) : undefined;
      if (file !== undefined) byFile.set(file, [...(byFile.get(file) ?? []), ...entries]);
    }
    return [...byFile].flatMap(([file, entries]) => {
      this.#files.add(file);
      const requests = entries.map(({ request }) => request);
      return target.setBreakpoints(file, requests).flatMap(({ id, line, verified, message }, i) => {
        const { state: before } = entries[i];
        const state = { id: before.id, line, verified, message };
        Object.assign(entries[i], { state, debuggerId: id });
        return JSON.stringify(state) === JSON.stringify(before) ? [] : state;
      });
    });
  }

  clientIdsOf(debuggerIds: readonly number[]): number[] {
    return [...this.#bySource.values()]
      .flat()
      .flatMap(({ debuggerId, state }) => (debuggerIds.includes(debuggerId as number) ? state.id : []));
  }
}
