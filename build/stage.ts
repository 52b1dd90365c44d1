import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const STAMPS = "node_modules/.cache/tickchip";

function filesUnder(path: string): string[] {
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path).flatMap((name) => filesUnder(join(path, name)));
}

export interface Stage {
  readonly name: string;
  /** The files and folders that the stage reads, its own code included. */
  readonly inputs: readonly string[];
  readonly output: string;
  /** `digest` is a hash of the inputs. */
  run(digest: string): Promise<void>;
}

/** Runs a stage, unless its output exists and its inputs are unchanged since it last ran. */
export async function runStage({ name, inputs, output, run }: Stage): Promise<void> {
  const hash = createHash("sha256");
  for (const file of [...inputs, "build/index.ts", "package-lock.json"].flatMap(filesUnder)) {
    hash.update(file).update(readFileSync(file));
  }
  const stamp = join(STAMPS, name);
  const digest = hash.digest("hex");
  if (existsSync(output) && existsSync(stamp) && readFileSync(stamp, "utf8") === digest) return;
  console.error(`Building the ${name}…`);
  await run(digest);
  mkdirSync(STAMPS, { recursive: true });
  writeFileSync(stamp, digest);
}
