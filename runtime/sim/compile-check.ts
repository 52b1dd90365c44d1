import type { Fault } from "../sandbox/fault";
import type { FileReader } from "../script/files";
import { type Language, Program } from "../script/program";
import { DEFAULT_QUOTA } from "./quota";
import { scriptSandbox } from "./script-sandbox";

/** Compiles a script and its imports as a chip would, and runs none of it. */
export async function compileScript(
  file: string,
  source: string,
  language: Language,
  read: FileReader,
): Promise<Fault | undefined> {
  const sandbox = await scriptSandbox();
  const { load, memory, size } = DEFAULT_QUOTA;
  const modules = new Program(file, source, language, read, size);
  sandbox.enter(sandbox.template, { fuel: load, memory, now: 0, modules, call: () => undefined });
  return sandbox.attempt(() => sandbox.compile());
}
