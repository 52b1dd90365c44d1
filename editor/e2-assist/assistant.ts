import { type Remote, wrap } from "comlink";
import { isE2Name, isSceneName } from "../../runtime/text/index";
import { WorkerClient } from "../worker/client";
import type { Workspace } from "../workspace/workspace";
import type { e2Service } from "./service";

type Service = typeof e2Service;

function startE2Worker(): [Worker, Remote<Service>] {
  const worker = new Worker(new URL("./main.ts", import.meta.url), { type: "module" });
  return [worker, wrap<Service>(worker)];
}

/**
 * The page's client of E2's language service, for the files as they are in the editor.
 * The worker starts at the first call.
 */
export class E2Assistant {
  #worker: WorkerClient<Service> | undefined;
  /** The files as last sent to the worker. */
  #sent = new Map<string, string>();

  constructor(private readonly workspace: Workspace) {}

  /**
   * The E2 files and the scenes. Includes resolve from a scene's folder, so only a scene's path matters, and its text
   * is left empty.
   */
  get files(): Map<string, string> {
    const { workspace } = this;
    const paths = workspace.paths.value.filter((path) => isE2Name(path) || isSceneName(path));
    return new Map(paths.map((path) => [path, isE2Name(path) ? (workspace.text(path) as string) : ""]));
  }

  /** Sends the changed files, then makes the call. Resolves to undefined if the worker crashes. */
  call<T>(request: (service: Remote<Service>) => Promise<T>): Promise<T | undefined> {
    this.#worker ??= Object.assign(new WorkerClient(startE2Worker), { onCrash: () => this.#sent.clear() });
    const [before, now] = [this.#sent, this.files];
    const changed = [...new Set([...before.keys(), ...now.keys()])].filter(
      (path) => before.get(path) !== now.get(path),
    );
    this.#sent = now;
    return this.#worker.call((service) => {
      service.update(changed.map((path) => [path, now.get(path)]));
      return request(service);
    });
  }
}
