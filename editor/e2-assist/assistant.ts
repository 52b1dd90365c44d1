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

/** Answers questions about the E2 files as they are in the editor. Nothing is loaded until the first. */
export class E2Assistant {
  #link: WorkerClient<Service> | undefined;
  /** What the worker has. */
  #sent = new Map<string, string>();

  constructor(private readonly workspace: Workspace) {}

  /** The E2 files; and the scenes, which count only by where they are. */
  get files(): Map<string, string> {
    const { workspace } = this;
    const paths = workspace.paths.value.filter((path) => isE2Name(path) || isSceneName(path));
    return new Map(paths.map((path) => [path, isE2Name(path) ? (workspace.text(path) as string) : ""]));
  }

  /** Undefined if the worker fails. */
  ask<T>(question: (service: Remote<Service>) => Promise<T>): Promise<T | undefined> {
    this.#link ??= Object.assign(new WorkerClient(startE2Worker), { onCrash: () => this.#sent.clear() });
    const [before, now] = [this.#sent, this.files];
    const changed = [...new Set([...before.keys(), ...now.keys()])].filter(
      (path) => before.get(path) !== now.get(path),
    );
    this.#sent = now;
    return this.#link.call((service) => {
      service.update(changed.map((path) => [path, now.get(path)]));
      return question(service);
    });
  }
}
