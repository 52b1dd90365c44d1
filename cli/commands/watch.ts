import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { Pacer } from "../../runtime/simulation/index";
import { isScriptName } from "../../runtime/text/index";
import { FileWatcher } from "../files/file-watcher";
import { isInside } from "../files/paths";
import type { OpenedFile } from "../loading/open-file";
import { prefabPathsOf } from "../loading/prefab-files";
import { scriptRootOf } from "../loading/script-root";
import { isUserError } from "../terminal/exit";
import { describeFault } from "../terminal/output";

const POLL_MS = 40;

export interface WatchOptions {
  readonly file: string;
  readonly first: OpenedFile;
  /** When to stop, in ticks of the current simulation. */
  limit(current: OpenedFile): number;
  reopen(): Promise<OpenedFile>;
  step(current: OpenedFile): void;
  /** Called after each batch of steps. */
  flush(): Promise<void>;
  printStatus(text: string): void;
}

/**
 * Simulates in real time until the limit or Ctrl+C. Saving a script hot-reloads it; saving the scene or a prefab's
 * file restarts the simulation.
 */
export async function watch({
  file,
  first,
  limit,
  reopen,
  step,
  flush,
  printStatus,
}: WatchOptions): Promise<OpenedFile> {
  let current = first;
  /** Chips whose last reload failed. Any file change retries them, since the change may add a missing import. */
  const failedReloads = new Set<string>();
  const printAtTime = (text: string): void =>
    printStatus(`[${(current.sim.ticks / current.sim.tickRate).toFixed(2)} s] ${text}`);

  const listen = (): void => {
    current.sim.on("log", ({ chip, level, text }) =>
      printAtTime(`${chip}: ${level === "warning" ? "warning: " : ""}${text}`),
    );
    current.sim.on("fault", ({ chip, fault }) =>
      printAtTime(`${chip} faulted at ${describeFault(fault, current.folder)}`),
    );
    current.sim.on("warning", ({ text }) => printAtTime(`warning: ${text}`));
  };

  /** The prefabs that the scene's text names now. They differ from the simulation's after a restart that failed. */
  let prefabs = prefabPathsOf(file);
  const watchedPaths = (): Set<string> => new Set([...current.paths, ...prefabs]);

  const restart = async (cause: string): Promise<void> => {
    prefabs = prefabPathsOf(file);
    const next = await reopen();
    current.sim.dispose();
    current = next;
    failedReloads.clear();
    listen();
    printAtTime(`${cause} changed; started again`);
  };

  const reload = (changed: string[]): void => {
    for (const [chip, { status, files }] of Object.entries(current.sim.report().chips)) {
      const affected = files.some((name) => changed.includes(join(current.folder, name)));
      if (!affected && status === "running" && !failedReloads.has(chip)) continue;
      const result = current.sim.reload(chip);
      if (result.ok) failedReloads.delete(chip);
      else failedReloads.add(chip);
      printAtTime(
        result.ok ? `${chip} reloaded` : `${chip} not reloaded: ${describeFault(result.fault, current.folder)}`,
      );
    }
  };

  /** Whether an E2 script without a scene includes a file above its present root folder. */
  const needsWiderFolder = (): boolean => existsSync(file) && !isInside(current.folder, scriptRootOf(file).folder);

  let interrupted = false;
  const interrupt = (): void => {
    interrupted = true;
  };
  process.once("SIGINT", interrupt).once("SIGTERM", interrupt);
  const files = new FileWatcher();
  files.add(watchedPaths());
  listen();
  printStatus(`Watching ${file}. Save a script to reload it; Ctrl+C stops.`);

  let pacer = new Pacer(current.sim.tickRate);
  for (let last = performance.now(); !interrupted && current.sim.ticks < limit(current); await delay(POLL_MS)) {
    const changed = files.poll(watchedPaths());
    try {
      const isSceneChanged = changed.includes(file) && (!isScriptName(file) || needsWiderFolder());
      const cause = isSceneChanged ? file : changed.find((path) => prefabs.includes(path));
      if (cause !== undefined) {
        await restart(cause);
        pacer = new Pacer(current.sim.tickRate);
      } else if (changed.length) reload(changed);
    } catch (error) {
      if (!isUserError(error)) throw error;
      printAtTime(error.message);
    }
    files.add(watchedPaths());
    const now = performance.now();
    const due = Math.min(pacer.advance((now - last) / 1000), limit(current) - current.sim.ticks);
    last = now;
    for (let i = 0; i < due; i++) step(current);
    await flush();
  }
  process.off("SIGINT", interrupt).off("SIGTERM", interrupt);
  return current;
}
