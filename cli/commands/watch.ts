import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { SceneError } from "../../runtime/index";
import { Pacer } from "../../runtime/simulation/index";
import { InputError, isScriptName } from "../../runtime/text/index";
import { FileWatch } from "../files/file-watcher";
import { isInside } from "../files/folder";
import type { Opened } from "../loading/open-file";
import { benchPlace } from "../loading/script-root";
import { UsageError } from "../terminal/exit";
import { describeFault } from "../terminal/output";

const POLL_MS = 40;

export interface Watched {
  readonly file: string;
  readonly first: Opened;
  /** When to stop, in ticks of the current simulation. */
  limit(opened: Opened): number;
  reopen(): Promise<Opened>;
  step(opened: Opened): void;
  /** Called after each batch of steps. */
  flush(): Promise<void>;
  tell(text: string): void;
}

/** Runs in real time until the limit or Ctrl+C. A saved script is hot-reloaded; a saved scene starts again. */
export async function watch({ file, first, limit, reopen, step, flush, tell }: Watched): Promise<Opened> {
  let opened = first;
  /** Chips whose last reload failed. Any change may be the cure, such as a missing import's arrival. */
  const stale = new Set<string>();
  const note = (text: string): void => tell(`[${(opened.sim.ticks / opened.sim.tickRate).toFixed(2)} s] ${text}`);

  const listen = (): void => {
    opened.sim.on("log", ({ chip, level, text }) => note(`${chip}: ${level === "warning" ? "warning: " : ""}${text}`));
    opened.sim.on("fault", ({ chip, fault }) => note(`${chip} faulted at ${describeFault(fault, opened.folder)}`));
    opened.sim.on("warning", ({ text }) => note(`warning: ${text}`));
  };

  const restart = async (): Promise<void> => {
    const next = await reopen();
    opened.sim.dispose();
    opened = next;
    stale.clear();
    listen();
    note(`${file} changed; started again`);
  };

  const reload = (changed: string[]): void => {
    for (const [chip, { status, files }] of Object.entries(opened.sim.report().chips)) {
      const affected = files.some((name) => changed.includes(join(opened.folder, name)));
      if (!affected && status === "running" && !stale.has(chip)) continue;
      const result = opened.sim.reload(chip);
      if (result.ok) stale.delete(chip);
      else stale.add(chip);
      note(result.ok ? `${chip} reloaded` : `${chip} not reloaded: ${describeFault(result.fault, opened.folder)}`);
    }
  };

  /** An E2 script on the bench has come to include a file from further up. */
  const needsWiderFolder = (): boolean => existsSync(file) && !isInside(opened.folder, benchPlace(file).folder);

  let interrupted = false;
  const interrupt = (): void => {
    interrupted = true;
  };
  process.once("SIGINT", interrupt).once("SIGTERM", interrupt);
  const files = new FileWatch();
  files.note(opened.paths);
  listen();
  tell(`Watching ${file}. Save a script to reload it; Ctrl+C stops.`);

  let pacer = new Pacer(opened.sim.tickRate);
  for (let last = performance.now(); !interrupted && opened.sim.ticks < limit(opened); await delay(POLL_MS)) {
    const changed = files.poll(opened.paths);
    try {
      if (changed.includes(file) && (!isScriptName(file) || needsWiderFolder())) {
        await restart();
        pacer = new Pacer(opened.sim.tickRate);
      } else if (changed.length) reload(changed);
    } catch (error) {
      if (!(error instanceof SceneError || error instanceof InputError || error instanceof UsageError)) throw error;
      note(error.message);
    }
    files.note(opened.paths);
    const now = performance.now();
    const due = Math.min(pacer.advance((now - last) / 1000), limit(opened) - opened.sim.ticks);
    last = now;
    for (let i = 0; i < due; i++) step(opened);
    await flush();
  }
  process.off("SIGINT", interrupt).off("SIGTERM", interrupt);
  return opened;
}
