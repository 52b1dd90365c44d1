import { randomUUID } from "node:crypto";
import { existsSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { UsageError } from "./exit";

const real = (path: string): string => (existsSync(path) ? realpathSync(path) : resolve(path));

/** Finds before a run what would otherwise lose its results, or its own files, at the end. */
export function checkOutputs(outputs: readonly (string | undefined)[], inputs: Iterable<string>): void {
  const taken = new Set(Array.from(inputs, real));
  for (const output of outputs) {
    if (output === undefined) continue;
    if (!existsSync(dirname(output))) throw new UsageError(`${output}: there is no such folder to write it in`);
    if (taken.has(real(output)))
      throw new UsageError(`${output}: this run uses that file, so it will not write over it`);
    taken.add(real(output));
  }
}

/** Writes a file in one step, so that a crash cannot leave half of it. A link is followed, and permissions are kept. */
export function replaceFile(path: string, content: string | Uint8Array): void {
  const target = real(path);
  const draft = join(dirname(target), `.${randomUUID()}.tmp`);
  try {
    writeFileSync(draft, content, { flag: "wx", mode: statSync(target, { throwIfNoEntry: false })?.mode });
    renameSync(draft, target);
  } finally {
    rmSync(draft, { force: true });
  }
}
