import type { ApiSchema } from "../protocol/index";
import type { Fault } from "../sandbox/fault";
import type { FileReader, Language } from "../text/files";
import { openProgram } from "./open-program";
import { DEFAULT_QUOTA } from "./quota";
import { scriptSandbox } from "./shared-sandbox";

/** Compiles a script and its imports as a chip would, and runs none of it. */
export async function compileScript(
  file: string,
  source: string,
  language: Language,
  read: FileReader,
  api?: ApiSchema,
): Promise<Fault | undefined> {
  const sandbox = await scriptSandbox();
  const { load, memory } = DEFAULT_QUOTA;
  const modules = openProgram({ file, language, quota: DEFAULT_QUOTA, api }, source, read);
  sandbox.enter(sandbox.template, { fuel: load, memory, now: 0, modules, call: () => undefined });
  return sandbox.catchFault(() => sandbox.compile());
}
