import { type Remote, wrap } from "comlink";
import type { ApiSchema } from "../../runtime/protocol/index";
import { WorkerClient } from "../worker/client";
import type { e2Service } from "./service";

type Service = typeof e2Service;

/** The input of E2's language service. */
export interface E2Project {
  /** The text of each file as it is in the editor, by path. */
  readonly files: ReadonlyMap<string, string>;
  readonly api?: ApiSchema;
}

const EMPTY: E2Project = { files: new Map() };

/** The page's client of E2's language service. The worker starts at the first call. */
export class E2Assistant {
  #worker: WorkerClient<Service> | undefined;
  /** The project as last sent to the worker. */
  #sent = EMPTY;

  /** `readProject` reads from signals, so an effect that calls it runs again when the project changes. */
  constructor(
    private readonly startWorker: () => Worker,
    readonly readProject: () => E2Project,
  ) {}

  /** Sends the project's changes, then makes the call. Resolves to undefined if the worker crashes. */
  call<T>(request: (service: Remote<Service>) => Promise<T>): Promise<T | undefined> {
    this.#worker ??= this.#connect();
    const [before, now] = [this.#sent, this.readProject()];
    const changed = [...new Set([...before.files.keys(), ...now.files.keys()])].filter(
      (path) => before.files.get(path) !== now.files.get(path),
    );
    this.#sent = now;
    return this.#worker.call((service) => {
      if (now.api !== before.api) service.setApi(now.api);
      service.update(changed.map((path) => [path, now.files.get(path)]));
      return request(service);
    });
  }

  #connect(): WorkerClient<Service> {
    const client = new WorkerClient<Service>(() => {
      const worker = this.startWorker();
      return [worker, wrap<Service>(worker)];
    });
    client.onCrash = () => {
      this.#sent = EMPTY;
    };
    return client;
  }
}
