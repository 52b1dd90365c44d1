import { signal } from "@preact/signals";
import type {
  DraftServer,
  MoveRequest,
  Project,
  SaveRequest,
  SaveResult,
  ServerOutage,
  Store,
} from "../project/project";

const RECONNECT_MS = 1000;

export const describeOutage = (outage: ServerOutage): string =>
  outage.kind === "stopped"
    ? "tickchip edit is no longer running"
    : `this address now serves another folder, ${outage.name}`;

/** A folder on disk, served by `tickchip edit`. The store is bound to the project that it loads first. */
export class FolderStore implements Store {
  readonly kind = "folder";
  readonly outage = signal<ServerOutage | undefined>(undefined);
  #project = "";

  readonly draftServer: DraftServer = {
    list: () => this.#request(`api/drafts?project=${this.#project}`),
    put: (record) => this.#request("api/draft", record),
  };

  async load(): Promise<Project> {
    const project = await this.#request<Project>("api/project");
    this.#project ||= project.id;
    if (project.id !== this.#project) this.#fail({ kind: "other project", name: project.name });
    this.outage.value = undefined;
    return project;
  }

  save(request: SaveRequest): Promise<SaveResult> {
    return this.#change("api/file", request);
  }

  move(request: MoveRequest): Promise<SaveResult> {
    return this.#change("api/move", request);
  }

  /** The server sends an event on every new connection, and counts the tab as open while it is connected. */
  watch(tab: string, changed: () => void): () => void {
    let events: EventSource;
    let timer: ReturnType<typeof setTimeout>;
    const connect = (): void => {
      events = new EventSource(`api/changes?project=${this.#project}&tab=${tab}`);
      events.onmessage = changed;
      // An EventSource gives up if another program answers at this address, so the store does its own reconnecting.
      events.onerror = () => {
        events.close();
        if (this.outage.value?.kind !== "stopped") this.outage.value = { kind: "stopped" };
        timer = setTimeout(connect, RECONNECT_MS);
      };
    };
    connect();
    return () => {
      events.close();
      clearTimeout(timer);
    };
  }

  async #change(route: string, request: object): Promise<SaveResult> {
    try {
      await this.#request(route, { ...request, project: this.#project });
      this.outage.value = undefined;
      return { status: "saved" };
    } catch (error) {
      const { message, cause } = error as Error & { cause?: { current?: string | null } };
      const current = cause?.current;
      return current === undefined ? { status: "failed", reason: message } : { status: "conflict", current };
    }
  }

  /** Sends a GET, or a PUT of `body`. An error status is thrown, with the server's response as its cause. */
  async #request<T>(route: string, body?: object): Promise<T> {
    const [{ ok, status }, answer] = await fetch(route, body && { method: "PUT", body: JSON.stringify(body) })
      .then(async (response) => [response, await response.json()] as const)
      .catch(() => this.#fail({ kind: "stopped" }));
    if (status === 412) this.#fail({ kind: "other project", name: answer.name });
    if (!ok) throw new Error(answer.error, { cause: answer });
    return answer;
  }

  #fail(outage: ServerOutage): never {
    this.outage.value = outage;
    throw new Error(describeOutage(outage));
  }
}
